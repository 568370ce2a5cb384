// The enums and structs of lookout.h, which says what each field means. Their layouts must match it.

using System;
using System.Runtime.InteropServices;

// Only the native library writes to some fields.
#pragma warning disable 169, 649

namespace Lookout
{
    public enum Status : uint { Ok, BadArgument, BadNumber, NoSuchGuard, NoSuchTarget, BadFile, NotFound, Internal }

    /// <summary>Y for Unity and for Godot in 3D. A 2D game uses Z, and leaves z at 0.</summary>
    public enum Up : uint { Y, Z }

    public enum Stance : uint { Stand, Crouch, Prone }

    /// <summary>In order of confidence.</summary>
    public enum Awareness : uint { Unknown, Forgotten, Suspicious, Lost, Detected }

    public enum Effect : uint { Fill, Lift, Confirm }

    public enum Movement : uint { Stay, Patrol, GoTo }

    public enum QueryKind : uint { Other, Line, Visibility, Light, Walls, SoundPath, Floor }

    public enum EventKind : uint
    {
        Other, Awareness, MeterRose, MeterFell, Highest, State, Target, Cue, Heard, Danger,
        RelaySent, RelayReceived, Search, SearchEnd,
    }

    public enum Cause : uint
    {
        Other, Sensed, Told, Unseen, Drained, GraceOver, Crowded, Removed, Command, Action, Timer, Arrived,
        SearchFinished, SquadSearching, Leash, Flag, Counter, Condition, StateGone,
    }

    [Flags]
    public enum Traits : uint { None = 0, Thing = 1, Large = 2, AnswersVisibility = 4 }

    /// <summary>The built-in senses. Any other name is one of the game's own.</summary>
    public static class Senses
    {
        public const string Sight = "Sight", Proximity = "Proximity", Close = "Close", Hearing = "Hearing";
        public const string Hit = "Hit", Danger = "Danger", Ally = "Ally", Squad = "Squad";
    }

    /// <summary>A point or a direction, in the game's own axes and units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    /// <summary>Where a guard's feet are, and the way that it faces.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Pose
    {
        public Vec3 Position, Forward;

        public Pose(Vec3 position, Vec3 forward) { Position = position; Forward = forward; }
    }

    /// <summary>Where a target's feet are. A height of 0 is a person's in that stance.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TargetPose
    {
        public Vec3 Position;
        public Stance Stance;
        public float Height, Speed;

        public TargetPose(Vec3 position, Stance stance = Stance.Stand, float height = 0, float speed = 0)
        {
            Position = position;
            Stance = stance;
            Height = height;
            Speed = speed;
        }
    }

    /// <summary>One question about the level.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Query
    {
        public ulong GuardId, TargetId;
        public QueryKind Kind;
        public Vec3 From, To;
        public float Length;
    }

    /// <summary>What a guard wants its body to do. The game does the moving.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Intent
    {
        /// <summary>The id of the target to attack, or 0.</summary>
        public ulong FightId;
        public Movement Movement;
        public Vec3 Place;
        public float Within, Speed, TurnRate;
        public Vec3 Face;
        byte hasFace;

        /// <summary>Without a point to face, it faces the way that it walks.</summary>
        public bool HasFace => hasFace != 0;
    }

    /// <summary>What a guard remembers of one source. With both ids 0 it is of a place, or there is no record.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Record
    {
        public ulong TargetId, AllyId;
        IntPtr sense;
        public Awareness Awareness;
        public float Meter, Progress;
        public Vec3 LastKnown;
        public float Age;
        byte inContact;

        public bool InContact => inContact != 0;
    }

    /// <summary>The values behind a player's stealth indicator.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Indicator
    {
        public float Opening, SinceHeard;
        byte detected;

        public bool Detected => detected != 0;
    }

    /// <summary>A line of the debug drawing. Its colour is 0xRRGGBB.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Line
    {
        public Vec3 From, To;
        public uint Colour;
    }

    /// <summary>A text of the debug drawing. Its colour is 0xRRGGBB.</summary>
    public struct Label
    {
        public string Text;
        public Vec3 At;
        public uint Colour;
    }

    /// <summary>Something that changed for a guard. Which fields count depends on its kind, as lookout.h lists.</summary>
    public struct GuardEvent
    {
        public EventKind Kind;
        public Guard Guard;
        public Target? Target;
        public Guard? Ally;
        public string Name, Text;
        public Cause Cause;
        public Awareness From, To;
        public Vec3 Place;
        public float Value;
    }

    /// <summary>What became of one watched file, with a line for the log.</summary>
    public struct Reload
    {
        public string Message;
        public bool Failed;
    }

    /// <summary>A call was refused.</summary>
    public sealed class LookoutException : Exception
    {
        public Status Status { get; }

        internal LookoutException(Status status, string message) : base(message) { Status = status; }
    }
}
