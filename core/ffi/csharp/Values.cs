// The values that are not plain copies of lookout.h, and constructors for those in Generated.cs that are.

using System;

namespace Lookout
{
    public partial struct Vec3
    {
        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 it) => new Vec3(it.x, it.y, it.z);

        public static implicit operator UnityEngine.Vector3(Vec3 it) => new UnityEngine.Vector3(it.X, it.Y, it.Z);
#endif
    }

    public partial struct Pose
    {
        public Pose(Vec3 position, Vec3 forward) { Position = position; Forward = forward; }
    }

    public partial struct TargetPose
    {
        public TargetPose(Vec3 position, Stance stance = Stance.Stand, float height = 0, float speed = 0)
        {
            Position = position;
            Stance = stance;
            Height = height;
            Speed = speed;
        }
    }

    public static partial class LookoutVersion
    {
        /// <summary>That of the native library. It serves any binding whose version is no greater.</summary>
        public static uint Library => Native.lookout_version();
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
        /// <summary>The keys of a state event's two states, which outlast a renaming. Otherwise they are empty.</summary>
        public string FromKey, ToKey;
        public Cause Cause;
        public Awareness From, To;
        public Vec3 Place;
        /// <summary>The place that a guard is using or has used. Otherwise it is 0.</summary>
        public ulong PlaceId;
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
