// The enums, structs and functions of lookout.h, whose names the comments use.
// Generated. To update it: UPDATE_BINDINGS=1 cargo test -p lookout-ffi

using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

// Only the native library writes to some fields.
#pragma warning disable 169, 649

namespace Lookout
{
    /// <summary>How far the pathfinder has got with a body's destination.</summary>
    public enum PathStatus : uint
    {
        /// <summary>It is on the way, or still finding one.</summary>
        Walking = 0,
        /// <summary>The path has ended at the destination, or beside it if someone stands there.</summary>
        Arrived = 1,
        /// <summary>The path has ended as near as one can get.</summary>
        Unreachable = 2,
    }

    /// <summary>How a call went. After anything but `LOOKOUT_STATUS_OK`, `lookout_last_error` says more.</summary>
    public enum Status : uint
    {
        Ok = 0,
        /// <summary>A null pointer, text that is not UTF-8, an index past the end, or a number outside its enum.</summary>
        BadArgument = 1,
        /// <summary>NaN, infinite, or negative where it cannot be.</summary>
        BadNumber = 2,
        NoSuchGuard = 3,
        NoSuchTarget = 4,
        /// <summary>A preset, a layer, a layout or a save cannot be read.</summary>
        BadFile = 5,
        /// <summary>There is no such folder, preset, layer, place, zone, lamp or capture.</summary>
        NotFound = 6,
        /// <summary>A bug in Lookout. The world concerned can still be freed, but not trusted.</summary>
        Internal = 7,
    }

    /// <summary>What happened, and so which fields of the event count.</summary>
    public enum EventKind : uint
    {
        /// <summary>A kind that is newer than this header.</summary>
        Other = 0,
        /// <summary>Its awareness of `target` went `from` `to`, for a `cause`. The last known place is `place`.</summary>
        Awareness = 1,
        /// <summary>Its meter for `target` rose past the quarter mark `value`.</summary>
        MeterRose = 2,
        /// <summary>Its meter for `target` fell past the quarter mark `value`.</summary>
        MeterFell = 3,
        /// <summary>Its highest awareness over all targets went `from` `to`.</summary>
        Highest = 4,
        /// <summary>Its state machine entered the state `name` from the state `text`, for a `cause`.
        /// Those are labels; `lookout_step_event_state_keys` gives the keys.</summary>
        State = 5,
        /// <summary>It picked `target` to fight, or with 0 nobody.</summary>
        Target = 6,
        /// <summary>The game should play the cue `name`, whose words are `text`. It has a `cause`.</summary>
        Cue = 7,
        /// <summary>It heard a noise of the kind `name`, made by `target`, and thinks that it was at `place`.</summary>
        Heard = 8,
        /// <summary>It felt a shot from `target` pass, with the Danger level `value`.</summary>
        Danger = 9,
        /// <summary>It sent the relay `name`, with the radius `value`.</summary>
        RelaySent = 10,
        /// <summary>The relay `name` from `ally` reached it.</summary>
        RelayReceived = 11,
        /// <summary>It started or moved its squad's search, round `place` with the radius `value`.</summary>
        Search = 12,
        /// <summary>The search that it started has ended.</summary>
        SearchEnd = 13,
        /// <summary>It has got to the place `name` at `place`, for its tag `text`, and will use it for `value` seconds.
        /// `lookout_step_event_place` gives the id.</summary>
        Using = 14,
        /// <summary>It has finished using that place. The game now does whatever that means.</summary>
        Used = 15,
        /// <summary>The game should carry out its own behaviour `name`, and then call `lookout_guard_task_done`.</summary>
        Task = 16,
    }

    /// <summary>Why something changed.</summary>
    public enum Cause : uint
    {
        /// <summary>The event has none, or one that is newer than this header.</summary>
        Other = 0,
        Sensed = 1,
        Told = 2,
        Unseen = 3,
        Drained = 4,
        GraceOver = 5,
        Crowded = 6,
        Removed = 7,
        Command = 8,
        Action = 9,
        Timer = 10,
        Arrived = 11,
        SearchFinished = 12,
        SquadSearching = 13,
        Leash = 14,
        Flag = 15,
        Counter = 16,
        Condition = 17,
        /// <summary>Its new preset lacks its old state, so it fell to the entry state.</summary>
        StateGone = 18,
        /// <summary>A relay has not reached it for long enough.</summary>
        NoRelay = 19,
        /// <summary>It has sensed nothing of the kind for long enough.</summary>
        Quiet = 20,
        FlagCleared = 21,
        /// <summary>Its behaviour ended well.</summary>
        Done = 22,
        /// <summary>Its behaviour ended badly.</summary>
        Failed = 23,
        /// <summary>One of its own senses picked up a trace.</summary>
        Trace = 24,
        /// <summary>A variable has some value.</summary>
        Variable = 25,
        /// <summary>A countdown is at 0.</summary>
        RanOut = 26,
        /// <summary>It holds a role, or does not.</summary>
        Role = 27,
    }

    /// <summary>What a stimulus does to the meter.</summary>
    public enum Effect : uint
    {
        /// <summary>Fills it as `amount` seconds of plain view would.</summary>
        Fill = 0,
        /// <summary>Lifts it to `amount`, as a noise does.</summary>
        Lift = 1,
        /// <summary>Detects the source at once, as a hit does.</summary>
        Confirm = 2,
    }

    /// <summary>What a query asks. A game with only a ray cast answers the first kind and leaves the rest.</summary>
    public enum QueryKind : uint
    {
        /// <summary>A kind that is newer than this header. Leave it unanswered.</summary>
        Other = 0,
        /// <summary>Is the line `from` `to` clear? Only the level counts, never a character. Use `lookout_answer_clear`.</summary>
        Line = 1,
        /// <summary>How visible is `target` to `guard`, from 0 to 1? Use `lookout_answer_amount`.</summary>
        Visibility = 2,
        /// <summary>How lit is `to`, from 0 to 1? Use `lookout_answer_amount`.</summary>
        Light = 3,
        /// <summary>How many walls does the line `from` `to` cross? Use `lookout_answer_amount`.</summary>
        Walls = 4,
        /// <summary>How far does sound travel `from` `to`, round walls? Use `lookout_answer_amount`,
        /// or `lookout_answer_nowhere` if there is no way within `length`.</summary>
        SoundPath = 5,
        /// <summary>Where within `length` of `to` can one stand, coming on foot from `from`?
        /// Use `lookout_answer_place` or `lookout_answer_nowhere`.</summary>
        Floor = 6,
        /// <summary>Is the line `from` `to` free of anything solid? Smoke does not count. Use `lookout_answer_clear`.
        /// Unanswered, it has the answer to the `Line` between the same points.</summary>
        CloseLine = 7,
        /// <summary>How long is the shortest way on foot `from` `to`? Use `lookout_answer_amount`,
        /// or `lookout_answer_nowhere` if there is no way within `length`.</summary>
        Walk = 8,
    }

    /// <summary>Which `lookout_answer_` call an answer stands for.</summary>
    enum Reply : uint
    {
        /// <summary>The query is left unanswered.</summary>
        None = 0,
        Clear = 1,
        Blocked = 2,
        Amount = 3,
        Place = 4,
        Nowhere = 5,
    }

    /// <summary>Which call an update stands for, and so which of its fields count.</summary>
    enum Change : uint
    {
        /// <summary>`lookout_guard_set_pose`, with `place` and `direction`.</summary>
        GuardPose = 0,
        /// <summary>`lookout_guard_set_home`, with `place` and `direction`.</summary>
        GuardHome = 1,
        /// <summary>`lookout_guard_arrived`.</summary>
        GuardArrived = 2,
        /// <summary>`lookout_guard_unreachable`.</summary>
        GuardUnreachable = 3,
        /// <summary>`lookout_guard_set_flag`, with `name`. It is set unless `value` is 0.</summary>
        GuardFlag = 4,
        /// <summary>`lookout_guard_set_variable`, with `name` and `value`.</summary>
        GuardVariable = 5,
        /// <summary>`lookout_target_set_pose`, with `place`, the stance as `choice`, the height as `length` and the speed as `value`.</summary>
        TargetPose = 6,
        /// <summary>`lookout_target_set_fact`, with `name` and `value`.</summary>
        TargetFact = 7,
        /// <summary>`lookout_report_noise`, with the kind as `name`, `place`, the range as `length` and the strength as `value`.</summary>
        Noise = 8,
        /// <summary>`lookout_report_trace`, with the kind as `name`, `place` and the lifetime as `value`.</summary>
        Trace = 9,
        /// <summary>`lookout_guard_walked`, with `place` and the `LookoutPathStatus` as `choice`.</summary>
        GuardWalked = 10,
        /// <summary>`lookout_guard_set_eye`, with the offset as `direction` and the pitch as `value`.</summary>
        GuardEye = 11,
    }

    /// <summary>How a target holds itself.</summary>
    public enum Stance : uint
    {
        Stand = 0,
        Crouch = 1,
        Prone = 2,
    }

    /// <summary>How sure a guard is of one source, in order of confidence.</summary>
    public enum Awareness : uint
    {
        Unknown = 0,
        /// <summary>Announced once as a record goes.</summary>
        Forgotten = 1,
        Suspicious = 2,
        Lost = 3,
        Detected = 4,
    }

    /// <summary>Where a guard wants to go.</summary>
    public enum Movement : uint
    {
        Stay = 0,
        /// <summary>Along the route that the game has for it, or else to its post.</summary>
        Patrol = 1,
        /// <summary>To within `within` of `place`. Call `lookout_guard_arrived` or `lookout_guard_unreachable` when either is so.</summary>
        GoTo = 2,
    }

    /// <summary>Which axis points up. A 2D game uses Z, and leaves z at 0.</summary>
    public enum Up : uint
    {
        Y = 0,
        Z = 1,
    }

    /// <summary>Whether a game's axes are a mirror image of the editor's. With the wrong one, guards turn the other way.</summary>
    public enum Handedness : uint
    {
        /// <summary>As in the editor, Godot in 3D, and 2D with y up.</summary>
        Right = 0,
        /// <summary>As in Unity, Unreal, and 2D with y down.</summary>
        Left = 1,
    }

    [Flags]
    public enum Traits : uint
    {
        None = 0,
        /// <summary>A thing is never fought, and is seen only by guards whose state machine asks for one of its tags.</summary>
        Thing = 1,
        /// <summary>An input of ranking graphs.</summary>
        Large = 2,
        /// <summary>The game is asked how visible it is, in place of sight lines.</summary>
        AnswersVisibility = 4,
    }

    /// <summary>The built-in senses. Any other name is one of the game's own.</summary>
    public static class Senses
    {
        public const string Sight = "Sight";
        public const string Proximity = "Proximity";
        public const string Close = "Close";
        public const string Hearing = "Hearing";
        public const string Hit = "Hit";
        public const string Danger = "Danger";
        public const string Ally = "Ally";
        public const string Squad = "Squad";
        public const string AlwaysAware = "AlwaysAware";
    }

    public static partial class LookoutVersion
    {
        /// <summary>That of these files, as major * 1,000,000 + minor * 1,000 + patch.</summary>
        public const uint Binding = 1001;
    }

    /// <summary>One point of a patrol.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct PatrolPoint
    {
        /// <summary>On the floor.</summary>
        public Vec3 Position;
        /// <summary>The seconds that the guard stands there.</summary>
        public float Wait;
        /// <summary>The way that it faces meanwhile, or with 0 the way that it came in.</summary>
        public Vec3 Forward;
    }

    /// <summary>Where a body is going, for the game's pathfinder.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Destination
    {
        /// <summary>Find a path all the way to it. The body decides when it is near enough. It may move from step to step.</summary>
        public Vec3 Place;
        /// <summary>In units a second, once it faces the right way.</summary>
        public float Speed;
        byte isGoing;
        /// <summary>Without this it stands, and the rest is 0.</summary>
        public bool IsGoing => isGoing != 0;
    }

    /// <summary>What a body does in this frame.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Steering
    {
        /// <summary>The way that it now faces: level, and one unit long.</summary>
        public Vec3 Forward;
        /// <summary>How fast to move along the path, in units a second. It is 0 while it turns on the spot.</summary>
        public float Speed;
        byte pivoting;
        /// <summary>Whether it is turning on the spot, and so should not step aside for others either.</summary>
        public bool Pivoting => pivoting != 0;
    }

    /// <summary>A footstep that the world has made, for the game to play.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawFootstep
    {
        public ulong TargetId;
        /// <summary>The kind of noise: `walk` or `run`. It lasts as long as the world.</summary>
        internal IntPtr kind;
        public Vec3 Place;
    }

    /// <summary>How much there is to draw.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawDrawing
    {
        public UIntPtr Lines;
        public UIntPtr Labels;
    }

    /// <summary>Part of a cone, a circle, a last known place or a search cell.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Line
    {
        public Vec3 From;
        public Vec3 To;
        /// <summary>As 0xRRGGBB.</summary>
        public uint Colour;
    }

    /// <summary>A guard's state and debug line, over its head.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawLabel
    {
        /// <summary>It lasts until the world's next debug line or label.</summary>
        internal IntPtr text;
        public Vec3 At;
        /// <summary>As 0xRRGGBB.</summary>
        public uint Colour;
    }

    /// <summary>Something that changed for `guard`. The fields that its kind does not name are 0 or empty.
    /// A `target` of 0 in a record's event means that the guard knows only a place.
    /// The texts last as long as the world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawEvent
    {
        public ulong GuardId;
        public ulong TargetId;
        public ulong AllyId;
        internal IntPtr name;
        internal IntPtr text;
        public EventKind Kind;
        public Cause Cause;
        public Awareness From;
        public Awareness To;
        public Vec3 Place;
        public float Value;
    }

    /// <summary>The keys of the two states of a state event. They stay the same when a designer renames a state.
    /// The texts last as long as the world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawStateKeys
    {
        internal IntPtr from;
        internal IntPtr to;
    }

    /// <summary>A line from a lamp to a point that it reaches.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawLampRay
    {
        public Vec3 From;
        public Vec3 To;
    }

    /// <summary>What a level's targets were like in the preview, in one world's units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Figure
    {
        /// <summary>In seconds.</summary>
        public float FootstepInterval;
        /// <summary>A target that is faster than this is running.</summary>
        public float RunAbove;
        public float StandHeight;
        public float CrouchHeight;
        public float ProneHeight;
    }

    /// <summary>One question about the level. The fields that its kind does not name are 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Query
    {
        public ulong GuardId;
        public ulong TargetId;
        public QueryKind Kind;
        public Vec3 From;
        public Vec3 To;
        public float Length;
    }

    /// <summary>One answer. The fields that its `reply` does not name are not read.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawAnswer
    {
        /// <summary>A `LookoutReply`.</summary>
        public Reply Reply;
        public float Amount;
        public Vec3 Place;
    }

    /// <summary>One call's arguments. The fields that its `change` does not name are not read.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawUpdate
    {
        /// <summary>The guard, the target, or the maker of a noise or a trace.</summary>
        public ulong Id;
        internal IntPtr name;
        /// <summary>A `LookoutChange`.</summary>
        public Change Change;
        /// <summary>A value of the enum that `change` names.</summary>
        public uint Choice;
        public Vec3 Place;
        public Vec3 Direction;
        public float Length;
        public float Value;
    }

    /// <summary>A point or a direction, in the game's own axes and units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Vec3
    {
        public float X;
        public float Y;
        public float Z;
    }

    /// <summary>Where a guard stands and looks.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Pose
    {
        /// <summary>Its feet.</summary>
        public Vec3 Position;
        /// <summary>Only the level part counts, and its length does not matter.</summary>
        public Vec3 Forward;
    }

    /// <summary>Where a target is. With all but the position 0, it is a person standing still.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct TargetPose
    {
        /// <summary>Its feet.</summary>
        public Vec3 Position;
        /// <summary>A `LookoutStance`.</summary>
        public Stance Stance;
        /// <summary>From its feet to its top, or 0 for a person's height in that stance.</summary>
        public float Height;
        /// <summary>In units a second.</summary>
        public float Speed;
    }

    /// <summary>What a guard wants its body to do. The game does the moving.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Intent
    {
        /// <summary>Whom to attack, or 0.</summary>
        public ulong FightId;
        public Movement Movement;
        public Vec3 Place;
        public float Within;
        /// <summary>In units a second.</summary>
        public float Speed;
        /// <summary>In degrees a second.</summary>
        public float TurnRate;
        /// <summary>A point to turn toward.</summary>
        public Vec3 Face;
        byte hasFace;
        /// <summary>Without this, it faces the way that it walks.</summary>
        public bool HasFace => hasFace != 0;
    }

    /// <summary>A guard's state of mind.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawMind
    {
        /// <summary>Whom it has picked, or 0.</summary>
        public ulong TargetId;
        /// <summary>The label of its machine state, to show. It lasts as long as the world.
        /// Designers rename labels, so code should compare `lookout_guard_state_key`.</summary>
        internal IntPtr state;
        /// <summary>How many records it has, for `lookout_guard_record`.</summary>
        public UIntPtr Records;
        /// <summary>Over all targets and places.</summary>
        public Awareness Highest;
    }

    /// <summary>What a guard remembers of one source. With no record, everything is 0 or empty.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Record
    {
        /// <summary>With `ally` 0 too, the record is of a place only.</summary>
        public ulong TargetId;
        public ulong AllyId;
        /// <summary>How it was last sensed. The text lasts as long as the world.</summary>
        internal IntPtr sense;
        public Awareness Awareness;
        /// <summary>From 0 to 1.</summary>
        public float Meter;
        /// <summary>For a bar: the meter while Suspicious, full while Detected, and the share of grace left while Lost.</summary>
        public float Progress;
        public Vec3 LastKnown;
        /// <summary>Seconds since it was last sensed.</summary>
        public float Age;
        byte inContact;
        /// <summary>Whether the guard has it in view, or as good as, right now.</summary>
        public bool InContact => inContact != 0;
    }

    /// <summary>The values behind a player's stealth indicator.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Indicator
    {
        /// <summary>From 0 to 1: the most attention that any guard has gained by sight or the close sense.</summary>
        public float Opening;
        /// <summary>Seconds since a guard that still remembers the target last heard it, or infinity.</summary>
        public float SinceHeard;
        byte detected;
        /// <summary>Whether some guard has the target Detected.</summary>
        public bool Detected => detected != 0;
    }

    /// <summary>What became of one file.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawReload
    {
        /// <summary>A line for the log: the revision, or `FILE:LINE:COLUMN: cause`. It lasts until the next poll.</summary>
        internal IntPtr message;
        byte failed;
        /// <summary>Whether the file is broken or gone. What was last loaded from it stays in use.</summary>
        public bool Failed => failed != 0;
    }

    /// <summary>Bytes that the world owns, until its next save or capture.</summary>
    [StructLayout(LayoutKind.Sequential)]
    partial struct RawBytes
    {
        internal IntPtr data;
        public UIntPtr Size;
    }

    /// <summary>Each of these first sends the world the updates that the binding has held back.</summary>
    static partial class Native
    {
        public const long Neutral = -1;

        public static Status lookout_step_queries(World world, UIntPtr count, [Out] Query[] results) =>
            Imports.lookout_step_queries(world.Flushed(), count, results);

        public static Status lookout_step_events(World world, UIntPtr count, [Out] RawEvent[] results) =>
            Imports.lookout_step_events(world.Changing(), count, results);

        public static Status lookout_step_events_state_keys(World world, UIntPtr count, [Out] RawStateKeys[] results) =>
            Imports.lookout_step_events_state_keys(world.Changing(), count, results);

        public static Status lookout_step_events_place(World world, UIntPtr count, [Out] ulong[] results) =>
            Imports.lookout_step_events_place(world.Flushed(), count, results);

        public static Status lookout_guards_intent(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] Intent[] results) =>
            Imports.lookout_guards_intent(world.Flushed(), guards, count, results);

        public static Status lookout_guards_mind(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] RawMind[] results) =>
            Imports.lookout_guards_mind(world.Changing(), guards, count, results);

        public static Status lookout_guards_state_key(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] IntPtr[] results) =>
            Imports.lookout_guards_state_key(world.Changing(), guards, count, results);

        public static Status lookout_guards_task(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] IntPtr[] results) =>
            Imports.lookout_guards_task(world.Changing(), guards, count, results);

        public static Status lookout_guards_memory(World world, [AllowNull] ulong[] guards, UIntPtr count, ulong target, [Out] Record[] results) =>
            Imports.lookout_guards_memory(world.Changing(), guards, count, target, results);

        public static Status lookout_guard_set_body(World world, ulong guard, [AllowNull] PatrolPoint[] patrol, UIntPtr count, bool looped) =>
            Imports.lookout_guard_set_body(world.Changing(), guard, patrol, count, looped);

        public static Status lookout_guard_remove_body(World world, ulong guard) =>
            Imports.lookout_guard_remove_body(world.Changing(), guard);

        public static Status lookout_world_bodies(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_world_bodies(world.Flushed(), results, capacity, out result);

        public static Status lookout_guard_destination(World world, ulong guard, out Destination result) =>
            Imports.lookout_guard_destination(world.Flushed(), guard, out result);

        public static Status lookout_guards_destination(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] Destination[] results) =>
            Imports.lookout_guards_destination(world.Flushed(), guards, count, results);

        public static Status lookout_guard_steer(World world, ulong guard, double seconds, Vec3 course, out Steering result) =>
            Imports.lookout_guard_steer(world.Changing(), guard, seconds, course, out result);

        public static Status lookout_guards_steer(World world, [AllowNull] ulong[] guards, [AllowNull] Vec3[] courses, UIntPtr count, double seconds, [Out] Steering[] results) =>
            Imports.lookout_guards_steer(world.Changing(), guards, courses, count, seconds, results);

        public static Status lookout_guard_walked(World world, ulong guard, Vec3 feet, PathStatus pathStatus) =>
            Imports.lookout_guard_walked(world.Changing(), guard, feet, pathStatus);

        public static Status lookout_target_start_footsteps(World world, ulong target, float interval, float runAbove) =>
            Imports.lookout_target_start_footsteps(world.Changing(), target, interval, runAbove);

        public static Status lookout_target_stop_footsteps(World world, ulong target) =>
            Imports.lookout_target_stop_footsteps(world.Changing(), target);

        public static Status lookout_step_footsteps(World world, [Out] RawFootstep[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_step_footsteps(world.Changing(), results, capacity, out result);

        public static IntPtr lookout_last_error() =>
            Imports.lookout_last_error();

        public static Status lookout_draw(World world, ulong only, out RawDrawing result) =>
            Imports.lookout_draw(world.Changing(), only, out result);

        public static Status lookout_draw_line(World world, UIntPtr index, out Line result) =>
            Imports.lookout_draw_line(world.Flushed(), index, out result);

        public static Status lookout_draw_label(World world, UIntPtr index, out RawLabel result) =>
            Imports.lookout_draw_label(world.Changing(), index, out result);

        public static Status lookout_step_event(World world, UIntPtr index, out RawEvent result) =>
            Imports.lookout_step_event(world.Changing(), index, out result);

        public static Status lookout_step_event_state_keys(World world, UIntPtr index, out RawStateKeys result) =>
            Imports.lookout_step_event_state_keys(world.Changing(), index, out result);

        public static Status lookout_zone_add(World world, [AllowNull] byte[] name, [AllowNull] Vec3[] corners, UIntPtr count, float height, float hidesBelow, float seenWithin, float footsteps, float masking, [AllowNull] byte[] trail, out ulong result) =>
            Imports.lookout_zone_add(world.Changing(), name, corners, count, height, hidesBelow, seenWithin, footsteps, masking, trail, out result);

        public static Status lookout_zone_remove(World world, ulong zone) =>
            Imports.lookout_zone_remove(world.Changing(), zone);

        public static Status lookout_zone_set_fact(World world, ulong zone, [AllowNull] byte[] fact, float value) =>
            Imports.lookout_zone_set_fact(world.Changing(), zone, fact, value);

        public static Status lookout_target_set_fact(World world, ulong target, [AllowNull] byte[] fact, float value) =>
            Imports.lookout_target_set_fact(world.Changing(), target, fact, value);

        public static Status lookout_target_set_hidden(World world, ulong target, bool hidden) =>
            Imports.lookout_target_set_hidden(world.Changing(), target, hidden);

        public static Status lookout_target_attacked(World world, ulong target) =>
            Imports.lookout_target_attacked(world.Changing(), target);

        public static Status lookout_guard_known_fact(World world, ulong guard, ulong target, [AllowNull] byte[] fact, out float result) =>
            Imports.lookout_guard_known_fact(world.Flushed(), guard, target, fact, out result);

        public static Status lookout_guard_add(World world, [AllowNull] byte[] name, Preset preset, Pose pose, bool pinned, out ulong result) =>
            Imports.lookout_guard_add(world.Changing(), name, preset, pose, pinned, out result);

        public static Status lookout_guard_remove(World world, ulong guard) =>
            Imports.lookout_guard_remove(world.Changing(), guard);

        public static Status lookout_guard_set_pose(World world, ulong guard, Pose pose) =>
            Imports.lookout_guard_set_pose(world.Changing(), guard, pose);

        public static Status lookout_guard_arrived(World world, ulong guard) =>
            Imports.lookout_guard_arrived(world.Changing(), guard);

        public static Status lookout_guard_unreachable(World world, ulong guard) =>
            Imports.lookout_guard_unreachable(world.Changing(), guard);

        public static Status lookout_guard_set_home(World world, ulong guard, Pose pose) =>
            Imports.lookout_guard_set_home(world.Changing(), guard, pose);

        public static Status lookout_guard_set_eye(World world, ulong guard, Vec3 offset, float pitch) =>
            Imports.lookout_guard_set_eye(world.Changing(), guard, offset, pitch);

        public static Status lookout_guard_set_team(World world, ulong guard, uint team) =>
            Imports.lookout_guard_set_team(world.Changing(), guard, team);

        public static Status lookout_guard_set_squad(World world, ulong guard, [AllowNull] byte[] squad) =>
            Imports.lookout_guard_set_squad(world.Changing(), guard, squad);

        public static Status lookout_guard_set_indoors(World world, ulong guard, bool indoors) =>
            Imports.lookout_guard_set_indoors(world.Changing(), guard, indoors);

        public static Status lookout_guard_set_flag(World world, ulong guard, [AllowNull] byte[] flag, bool set) =>
            Imports.lookout_guard_set_flag(world.Changing(), guard, flag, set);

        public static Status lookout_guard_set_variable(World world, ulong guard, [AllowNull] byte[] name, float value) =>
            Imports.lookout_guard_set_variable(world.Changing(), guard, name, value);

        public static Status lookout_guard_set_preset(World world, ulong guard, Preset preset) =>
            Imports.lookout_guard_set_preset(world.Changing(), guard, preset);

        public static Status lookout_guard_force(World world, ulong guard, ulong target, Awareness awareness) =>
            Imports.lookout_guard_force(world.Changing(), guard, target, awareness);

        public static Status lookout_guard_forget(World world, ulong guard, ulong target) =>
            Imports.lookout_guard_forget(world.Changing(), guard, target);

        public static Status lookout_guard_forget_all(World world, ulong guard) =>
            Imports.lookout_guard_forget_all(world.Changing(), guard);

        public static Status lookout_guard_set_sensing(World world, ulong guard, bool on) =>
            Imports.lookout_guard_set_sensing(world.Changing(), guard, on);

        public static Status lookout_guard_set_sense(World world, ulong guard, [AllowNull] byte[] sense, bool on) =>
            Imports.lookout_guard_set_sense(world.Changing(), guard, sense, on);

        public static Status lookout_guard_set_multiplier(World world, ulong guard, [AllowNull] byte[] sense, float factor) =>
            Imports.lookout_guard_set_multiplier(world.Changing(), guard, sense, factor);

        public static Status lookout_guard_set_hearing_range(World world, ulong guard, float factor) =>
            Imports.lookout_guard_set_hearing_range(world.Changing(), guard, factor);

        public static Status lookout_guard_block(World world, ulong guard, ulong target, bool blocked) =>
            Imports.lookout_guard_block(world.Changing(), guard, target, blocked);

        public static Status lookout_guard_broadcast(World world, ulong guard, float radius) =>
            Imports.lookout_guard_broadcast(world.Changing(), guard, radius);

        public static Status lookout_world_set_ambient_light(World world, float light) =>
            Imports.lookout_world_set_ambient_light(world.Changing(), light);

        public static Status lookout_world_clear_ambient_light(World world) =>
            Imports.lookout_world_clear_ambient_light(world.Changing());

        public static Status lookout_lamp_add(World world, [AllowNull] byte[] name, Vec3 position, float radius, float brightness, float height, out ulong result) =>
            Imports.lookout_lamp_add(world.Changing(), name, position, radius, brightness, height, out result);

        public static Status lookout_lamp_set_on(World world, ulong lamp, bool on) =>
            Imports.lookout_lamp_set_on(world.Changing(), lamp, on);

        public static Status lookout_lamp_is_on(World world, ulong lamp, out bool result) =>
            Imports.lookout_lamp_is_on(world.Flushed(), lamp, out result);

        public static Status lookout_lamp_set_position(World world, ulong lamp, Vec3 position) =>
            Imports.lookout_lamp_set_position(world.Changing(), lamp, position);

        public static Status lookout_lamp_set_light(World world, ulong lamp, float radius, float brightness) =>
            Imports.lookout_lamp_set_light(world.Changing(), lamp, radius, brightness);

        public static Status lookout_lamp_remove(World world, ulong lamp) =>
            Imports.lookout_lamp_remove(world.Changing(), lamp);

        public static Status lookout_lamp_name(World world, ulong lamp, out IntPtr result) =>
            Imports.lookout_lamp_name(world.Changing(), lamp, out result);

        public static Status lookout_world_lamps(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_world_lamps(world.Flushed(), results, capacity, out result);

        public static Status lookout_light_rays(World world, Vec3 at, [Out] RawLampRay[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_light_rays(world.Flushed(), at, results, capacity, out result);

        public static Status lookout_light_at(World world, Vec3 at, [AllowNull] byte[] clear, UIntPtr count, out float result) =>
            Imports.lookout_light_at(world.Flushed(), at, clear, count, out result);

        public static Status lookout_layout_load([AllowNull] byte[] file, [AllowNull] byte[] bytes, UIntPtr size, out IntPtr result) =>
            Imports.lookout_layout_load(file, bytes, size, out result);

        public static void lookout_layout_free(IntPtr layout) =>
            Imports.lookout_layout_free(layout);

        public static Status lookout_world_load_layout(World world, Layout layout, [AllowNull] IntPtr[] presets, UIntPtr presetCount, [AllowNull] IntPtr[] layers, UIntPtr layerCount) =>
            Imports.lookout_world_load_layout(world.Changing(), layout, presets, presetCount, layers, layerCount);

        public static Status lookout_layout_figure(Layout layout, World world, out Figure result) =>
            Imports.lookout_layout_figure(layout, world.Flushed(), out result);

        public static Status lookout_world_guards(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_world_guards(world.Flushed(), results, capacity, out result);

        public static Status lookout_world_targets(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_world_targets(world.Flushed(), results, capacity, out result);

        public static Status lookout_world_places(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_world_places(world.Flushed(), results, capacity, out result);

        public static Status lookout_world_zones(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_world_zones(world.Flushed(), results, capacity, out result);

        public static Status lookout_guard_roles(World world, ulong guard, [Out] IntPtr[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_guard_roles(world.Changing(), guard, results, capacity, out result);

        public static Status lookout_guard_name(World world, ulong guard, out IntPtr result) =>
            Imports.lookout_guard_name(world.Changing(), guard, out result);

        public static Status lookout_target_name(World world, ulong target, out IntPtr result) =>
            Imports.lookout_target_name(world.Changing(), target, out result);

        public static Status lookout_place_name(World world, ulong place, out IntPtr result) =>
            Imports.lookout_place_name(world.Changing(), place, out result);

        public static Status lookout_zone_name(World world, ulong zone, out IntPtr result) =>
            Imports.lookout_zone_name(world.Changing(), zone, out result);

        public static Status lookout_guard_preset_name(World world, ulong guard, out IntPtr result) =>
            Imports.lookout_guard_preset_name(world.Changing(), guard, out result);

        public static Status lookout_world_next_notice(World world, out IntPtr result) =>
            Imports.lookout_world_next_notice(world.Changing(), out result);

        public static Status lookout_answer_assumed(World world, UIntPtr index) =>
            Imports.lookout_answer_assumed(world.Changing(), index);

        public static Status lookout_preset_queries(Preset preset, [Out] QueryKind[] results, UIntPtr capacity, out UIntPtr result) =>
            Imports.lookout_preset_queries(preset, results, capacity, out result);

        public static Status lookout_outline_add(World world, [AllowNull] byte[] name, [AllowNull] Vec3[] points, UIntPtr count, bool closed, float height) =>
            Imports.lookout_outline_add(world.Changing(), name, points, count, closed, height);

        public static Status lookout_outline_finish(World world) =>
            Imports.lookout_outline_finish(world.Changing());

        public static Status lookout_place_add(World world, [AllowNull] byte[] name, Vec3 position, out ulong result) =>
            Imports.lookout_place_add(world.Changing(), name, position, out result);

        public static Status lookout_place_add_disturbance(World world, [AllowNull] byte[] name, Vec3 position, [AllowNull] byte[] tag, out ulong result) =>
            Imports.lookout_place_add_disturbance(world.Changing(), name, position, tag, out result);

        public static Status lookout_place_set_tag(World world, ulong place, [AllowNull] byte[] tag, bool present) =>
            Imports.lookout_place_set_tag(world.Changing(), place, tag, present);

        public static Status lookout_place_set_position(World world, ulong place, Vec3 position) =>
            Imports.lookout_place_set_position(world.Changing(), place, position);

        public static Status lookout_place_remove(World world, ulong place) =>
            Imports.lookout_place_remove(world.Changing(), place);

        public static Status lookout_step_event_place(World world, UIntPtr index, out ulong result) =>
            Imports.lookout_step_event_place(world.Flushed(), index, out result);

        public static Status lookout_route_set(World world, [AllowNull] byte[] name, [AllowNull] Vec3[] points, UIntPtr count, bool looped) =>
            Imports.lookout_route_set(world.Changing(), name, points, count, looped);

        public static Status lookout_report_trace(World world, [AllowNull] byte[] kind, Vec3 place, ulong maker, float lifetime) =>
            Imports.lookout_report_trace(world.Changing(), kind, place, maker, lifetime);

        public static Status lookout_guard_task(World world, ulong guard, out IntPtr result) =>
            Imports.lookout_guard_task(world.Changing(), guard, out result);

        public static Status lookout_guard_task_done(World world, ulong guard, [AllowNull] byte[] task, bool succeeded) =>
            Imports.lookout_guard_task_done(world.Changing(), guard, task, succeeded);

        public static Status lookout_preset_load([AllowNull] byte[] file, [AllowNull] byte[] bytes, UIntPtr size, out IntPtr result) =>
            Imports.lookout_preset_load(file, bytes, size, out result);

        public static Status lookout_preset_revision(Preset preset, out ulong result) =>
            Imports.lookout_preset_revision(preset, out result);

        public static Status lookout_preset_with_layers(Preset preset, [AllowNull] IntPtr[] layers, UIntPtr count, out IntPtr result) =>
            Imports.lookout_preset_with_layers(preset, layers, count, out result);

        public static void lookout_preset_free(IntPtr preset) =>
            Imports.lookout_preset_free(preset);

        public static Status lookout_layer_load([AllowNull] byte[] file, [AllowNull] byte[] bytes, UIntPtr size, out IntPtr result) =>
            Imports.lookout_layer_load(file, bytes, size, out result);

        public static void lookout_layer_free(IntPtr layer) =>
            Imports.lookout_layer_free(layer);

        public static Status lookout_report_noise(World world, [AllowNull] byte[] kind, Vec3 place, ulong maker, float range, float strength) =>
            Imports.lookout_report_noise(world.Changing(), kind, place, maker, range, strength);

        public static Status lookout_report_shot(World world, ulong by, Vec3 from, Vec3 to) =>
            Imports.lookout_report_shot(world.Changing(), by, from, to);

        public static Status lookout_report_hit(World world, ulong guard, ulong by) =>
            Imports.lookout_report_hit(world.Changing(), guard, by);

        public static Status lookout_report_stimulus(World world, ulong guard, ulong target, [AllowNull] byte[] sense, Vec3 place, Effect effect, float amount) =>
            Imports.lookout_report_stimulus(world.Changing(), guard, target, sense, place, effect, amount);

        public static Status lookout_step_begin(World world, double seconds, out UIntPtr result) =>
            Imports.lookout_step_begin(world.Changing(), seconds, out result);

        public static Status lookout_step_query(World world, UIntPtr index, out Query result) =>
            Imports.lookout_step_query(world.Flushed(), index, out result);

        public static Status lookout_answer_clear(World world, UIntPtr index, bool clear) =>
            Imports.lookout_answer_clear(world.Changing(), index, clear);

        public static Status lookout_answer_amount(World world, UIntPtr index, float amount) =>
            Imports.lookout_answer_amount(world.Changing(), index, amount);

        public static Status lookout_answer_place(World world, UIntPtr index, Vec3 place) =>
            Imports.lookout_answer_place(world.Changing(), index, place);

        public static Status lookout_answer_nowhere(World world, UIntPtr index) =>
            Imports.lookout_answer_nowhere(world.Changing(), index);

        public static Status lookout_step_answers(World world, [AllowNull] RawAnswer[] answers, UIntPtr count) =>
            Imports.lookout_step_answers(world.Changing(), answers, count);

        public static Status lookout_step_query_count(World world, out UIntPtr result) =>
            Imports.lookout_step_query_count(world.Flushed(), out result);

        public static Status lookout_step_finish(World world, out UIntPtr result) =>
            Imports.lookout_step_finish(world.Changing(), out result);

        public static Status lookout_target_add(World world, [AllowNull] byte[] name, TargetPose pose, Traits traits, out ulong result) =>
            Imports.lookout_target_add(world.Changing(), name, pose, traits, out result);

        public static Status lookout_target_add_fallen(World world, [AllowNull] byte[] name, Vec3 position, out ulong result) =>
            Imports.lookout_target_add_fallen(world.Changing(), name, position, out result);

        public static Status lookout_target_remove(World world, ulong target) =>
            Imports.lookout_target_remove(world.Changing(), target);

        public static Status lookout_target_set_tag(World world, ulong target, [AllowNull] byte[] tag, bool present) =>
            Imports.lookout_target_set_tag(world.Changing(), target, tag, present);

        public static Status lookout_target_set_pose(World world, ulong target, TargetPose pose) =>
            Imports.lookout_target_set_pose(world.Changing(), target, pose);

        public static Status lookout_target_set_team(World world, ulong target, long team) =>
            Imports.lookout_target_set_team(world.Changing(), target, team);

        public static Status lookout_target_set_registered(World world, ulong target, bool registered) =>
            Imports.lookout_target_set_registered(world.Changing(), target, registered);

        public static Status lookout_target_set_multiplier(World world, ulong target, [AllowNull] byte[] sense, float factor) =>
            Imports.lookout_target_set_multiplier(world.Changing(), target, sense, factor);

        public static Status lookout_world_update(World world, [AllowNull] RawUpdate[] updates, UIntPtr count) =>
            Imports.lookout_world_update(world.Changing(), updates, count);

        public static uint lookout_version() =>
            Imports.lookout_version();

        public static Status lookout_guard_pose(World world, ulong guard, out Pose result) =>
            Imports.lookout_guard_pose(world.Flushed(), guard, out result);

        public static Status lookout_guard_intent(World world, ulong guard, out Intent result) =>
            Imports.lookout_guard_intent(world.Flushed(), guard, out result);

        public static Status lookout_guard_mind(World world, ulong guard, out RawMind result) =>
            Imports.lookout_guard_mind(world.Changing(), guard, out result);

        public static Status lookout_guard_state_key(World world, ulong guard, out IntPtr result) =>
            Imports.lookout_guard_state_key(world.Changing(), guard, out result);

        public static Status lookout_guard_memory(World world, ulong guard, ulong target, out Record result) =>
            Imports.lookout_guard_memory(world.Changing(), guard, target, out result);

        public static Status lookout_guard_record(World world, ulong guard, UIntPtr index, out Record result) =>
            Imports.lookout_guard_record(world.Changing(), guard, index, out result);

        public static Status lookout_guard_counter(World world, ulong guard, [AllowNull] byte[] name, out float result) =>
            Imports.lookout_guard_counter(world.Flushed(), guard, name, out result);

        public static Status lookout_guard_debug_line(World world, ulong guard, out IntPtr result) =>
            Imports.lookout_guard_debug_line(world.Changing(), guard, out result);

        public static Status lookout_target_indicator(World world, ulong target, out Indicator result) =>
            Imports.lookout_target_indicator(world.Flushed(), target, out result);

        public static Status lookout_world_new(ulong seed, Up up, float unitsPerMetre, out IntPtr result) =>
            Imports.lookout_world_new(seed, up, unitsPerMetre, out result);

        public static Status lookout_world_new_in_space(ulong seed, Up up, Handedness handedness, float unitsPerMetre, bool flat, out IntPtr result) =>
            Imports.lookout_world_new_in_space(seed, up, handedness, unitsPerMetre, flat, out result);

        public static void lookout_world_free(IntPtr world) =>
            Imports.lookout_world_free(world);

        public static Status lookout_world_reload(World world, Preset preset) =>
            Imports.lookout_world_reload(world.Changing(), preset);

        public static Status lookout_world_reload_layer(World world, Layer layer) =>
            Imports.lookout_world_reload_layer(world.Changing(), layer);

        public static Status lookout_world_set_layers(World world, [AllowNull] IntPtr[] layers, UIntPtr count) =>
            Imports.lookout_world_set_layers(world.Changing(), layers, count);

        public static Status lookout_world_save(World world, out RawBytes result) =>
            Imports.lookout_world_save(world.Changing(), out result);

        public static Status lookout_world_restore([AllowNull] byte[] bytes, UIntPtr size, [AllowNull] IntPtr[] presets, UIntPtr presetCount, [AllowNull] IntPtr[] layers, UIntPtr layerCount, out IntPtr result) =>
            Imports.lookout_world_restore(bytes, size, presets, presetCount, layers, layerCount, out result);

        public static Status lookout_world_set_query_limit(World world, uint limit) =>
            Imports.lookout_world_set_query_limit(world.Changing(), limit);

        public static Status lookout_world_set_ray_limit(World world, uint limit) =>
            Imports.lookout_world_set_ray_limit(world.Changing(), limit);

        public static Status lookout_world_start_tape(World world, double seconds) =>
            Imports.lookout_world_start_tape(world.Changing(), seconds);

        public static Status lookout_world_stop_tape(World world) =>
            Imports.lookout_world_stop_tape(world.Changing());

        public static Status lookout_world_capture(World world, out RawBytes result) =>
            Imports.lookout_world_capture(world.Changing(), out result);

        #if !LOOKOUT_SHIPPING
        public static Status lookout_link_start(World world, [AllowNull] byte[] name) =>
            Imports.lookout_link_start(world.Changing(), name);

        public static Status lookout_link_start_at(World world, [AllowNull] byte[] name, [AllowNull] byte[] address, [AllowNull] byte[] token) =>
            Imports.lookout_link_start_at(world.Changing(), name, address, token);

        public static Status lookout_link_stop(World world) =>
            Imports.lookout_link_stop(world.Changing());

        public static Status lookout_link_paused(World world, out bool result) =>
            Imports.lookout_link_paused(world.Changing(), out result);

        public static Status lookout_link_next_message(World world, out IntPtr result) =>
            Imports.lookout_link_next_message(world.Changing(), out result);

        public static Status lookout_watcher_new([AllowNull] byte[] folder, out IntPtr result) =>
            Imports.lookout_watcher_new(folder, out result);

        public static void lookout_watcher_free(IntPtr watcher) =>
            Imports.lookout_watcher_free(watcher);

        public static Status lookout_watcher_preset(PresetWatcher watcher, [AllowNull] byte[] name, out IntPtr result) =>
            Imports.lookout_watcher_preset(watcher, name, out result);

        public static Status lookout_watcher_layer(PresetWatcher watcher, [AllowNull] byte[] name, out IntPtr result) =>
            Imports.lookout_watcher_layer(watcher, name, out result);

        public static Status lookout_watcher_poll(PresetWatcher watcher, World world, double seconds, out UIntPtr result) =>
            Imports.lookout_watcher_poll(watcher, world.Changing(), seconds, out result);

        public static Status lookout_watcher_reload(PresetWatcher watcher, UIntPtr index, out RawReload result) =>
            Imports.lookout_watcher_reload(watcher, index, out result);

        public static Status lookout_watcher_update(PresetWatcher watcher, World world) =>
            Imports.lookout_watcher_update(watcher, world.Changing());

        public static Status lookout_watcher_load_layout(PresetWatcher watcher, World world, Layout layout) =>
            Imports.lookout_watcher_load_layout(watcher, world.Changing(), layout);
        #endif
    }

    static partial class Imports
    {
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_queries(World world, UIntPtr count, [Out] Query[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_events(World world, UIntPtr count, [Out] RawEvent[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_events_state_keys(World world, UIntPtr count, [Out] RawStateKeys[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_events_place(World world, UIntPtr count, [Out] ulong[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guards_intent(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] Intent[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guards_mind(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] RawMind[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guards_state_key(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] IntPtr[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guards_task(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] IntPtr[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guards_memory(World world, [AllowNull] ulong[] guards, UIntPtr count, ulong target, [Out] Record[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_body(World world, ulong guard, [AllowNull] PatrolPoint[] patrol, UIntPtr count, [MarshalAs(UnmanagedType.U1)] bool looped);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_remove_body(World world, ulong guard);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_bodies(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_destination(World world, ulong guard, out Destination result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guards_destination(World world, [AllowNull] ulong[] guards, UIntPtr count, [Out] Destination[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_steer(World world, ulong guard, double seconds, Vec3 course, out Steering result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guards_steer(World world, [AllowNull] ulong[] guards, [AllowNull] Vec3[] courses, UIntPtr count, double seconds, [Out] Steering[] results);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_walked(World world, ulong guard, Vec3 feet, PathStatus pathStatus);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_start_footsteps(World world, ulong target, float interval, float runAbove);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_stop_footsteps(World world, ulong target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_footsteps(World world, [Out] RawFootstep[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr lookout_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_draw(World world, ulong only, out RawDrawing result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_draw_line(World world, UIntPtr index, out Line result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_draw_label(World world, UIntPtr index, out RawLabel result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_event(World world, UIntPtr index, out RawEvent result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_event_state_keys(World world, UIntPtr index, out RawStateKeys result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_zone_add(World world, [AllowNull] byte[] name, [AllowNull] Vec3[] corners, UIntPtr count, float height, float hidesBelow, float seenWithin, float footsteps, float masking, [AllowNull] byte[] trail, out ulong result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_zone_remove(World world, ulong zone);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_zone_set_fact(World world, ulong zone, [AllowNull] byte[] fact, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_set_fact(World world, ulong target, [AllowNull] byte[] fact, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_set_hidden(World world, ulong target, [MarshalAs(UnmanagedType.U1)] bool hidden);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_attacked(World world, ulong target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_known_fact(World world, ulong guard, ulong target, [AllowNull] byte[] fact, out float result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_add(World world, [AllowNull] byte[] name, Preset preset, Pose pose, [MarshalAs(UnmanagedType.U1)] bool pinned, out ulong result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_remove(World world, ulong guard);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_pose(World world, ulong guard, Pose pose);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_arrived(World world, ulong guard);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_unreachable(World world, ulong guard);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_home(World world, ulong guard, Pose pose);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_eye(World world, ulong guard, Vec3 offset, float pitch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_team(World world, ulong guard, uint team);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_squad(World world, ulong guard, [AllowNull] byte[] squad);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_indoors(World world, ulong guard, [MarshalAs(UnmanagedType.U1)] bool indoors);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_flag(World world, ulong guard, [AllowNull] byte[] flag, [MarshalAs(UnmanagedType.U1)] bool set);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_variable(World world, ulong guard, [AllowNull] byte[] name, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_preset(World world, ulong guard, Preset preset);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_force(World world, ulong guard, ulong target, Awareness awareness);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_forget(World world, ulong guard, ulong target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_forget_all(World world, ulong guard);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_sensing(World world, ulong guard, [MarshalAs(UnmanagedType.U1)] bool on);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_sense(World world, ulong guard, [AllowNull] byte[] sense, [MarshalAs(UnmanagedType.U1)] bool on);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_multiplier(World world, ulong guard, [AllowNull] byte[] sense, float factor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_set_hearing_range(World world, ulong guard, float factor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_block(World world, ulong guard, ulong target, [MarshalAs(UnmanagedType.U1)] bool blocked);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_broadcast(World world, ulong guard, float radius);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_set_ambient_light(World world, float light);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_clear_ambient_light(World world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_lamp_add(World world, [AllowNull] byte[] name, Vec3 position, float radius, float brightness, float height, out ulong result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_lamp_set_on(World world, ulong lamp, [MarshalAs(UnmanagedType.U1)] bool on);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_lamp_is_on(World world, ulong lamp, [MarshalAs(UnmanagedType.U1)] out bool result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_lamp_set_position(World world, ulong lamp, Vec3 position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_lamp_set_light(World world, ulong lamp, float radius, float brightness);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_lamp_remove(World world, ulong lamp);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_lamp_name(World world, ulong lamp, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_lamps(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_light_rays(World world, Vec3 at, [Out] RawLampRay[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_light_at(World world, Vec3 at, [AllowNull] byte[] clear, UIntPtr count, out float result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_layout_load([AllowNull] byte[] file, [AllowNull] byte[] bytes, UIntPtr size, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void lookout_layout_free(IntPtr layout);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_load_layout(World world, Layout layout, [AllowNull] IntPtr[] presets, UIntPtr presetCount, [AllowNull] IntPtr[] layers, UIntPtr layerCount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_layout_figure(Layout layout, World world, out Figure result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_guards(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_targets(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_places(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_zones(World world, [Out] ulong[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_roles(World world, ulong guard, [Out] IntPtr[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_name(World world, ulong guard, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_name(World world, ulong target, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_place_name(World world, ulong place, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_zone_name(World world, ulong zone, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_preset_name(World world, ulong guard, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_next_notice(World world, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_answer_assumed(World world, UIntPtr index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_preset_queries(Preset preset, [Out] QueryKind[] results, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_outline_add(World world, [AllowNull] byte[] name, [AllowNull] Vec3[] points, UIntPtr count, [MarshalAs(UnmanagedType.U1)] bool closed, float height);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_outline_finish(World world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_place_add(World world, [AllowNull] byte[] name, Vec3 position, out ulong result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_place_add_disturbance(World world, [AllowNull] byte[] name, Vec3 position, [AllowNull] byte[] tag, out ulong result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_place_set_tag(World world, ulong place, [AllowNull] byte[] tag, [MarshalAs(UnmanagedType.U1)] bool present);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_place_set_position(World world, ulong place, Vec3 position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_place_remove(World world, ulong place);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_event_place(World world, UIntPtr index, out ulong result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_route_set(World world, [AllowNull] byte[] name, [AllowNull] Vec3[] points, UIntPtr count, [MarshalAs(UnmanagedType.U1)] bool looped);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_report_trace(World world, [AllowNull] byte[] kind, Vec3 place, ulong maker, float lifetime);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_task(World world, ulong guard, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_task_done(World world, ulong guard, [AllowNull] byte[] task, [MarshalAs(UnmanagedType.U1)] bool succeeded);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_preset_load([AllowNull] byte[] file, [AllowNull] byte[] bytes, UIntPtr size, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_preset_revision(Preset preset, out ulong result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_preset_with_layers(Preset preset, [AllowNull] IntPtr[] layers, UIntPtr count, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void lookout_preset_free(IntPtr preset);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_layer_load([AllowNull] byte[] file, [AllowNull] byte[] bytes, UIntPtr size, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void lookout_layer_free(IntPtr layer);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_report_noise(World world, [AllowNull] byte[] kind, Vec3 place, ulong maker, float range, float strength);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_report_shot(World world, ulong by, Vec3 from, Vec3 to);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_report_hit(World world, ulong guard, ulong by);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_report_stimulus(World world, ulong guard, ulong target, [AllowNull] byte[] sense, Vec3 place, Effect effect, float amount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_begin(World world, double seconds, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_query(World world, UIntPtr index, out Query result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_answer_clear(World world, UIntPtr index, [MarshalAs(UnmanagedType.U1)] bool clear);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_answer_amount(World world, UIntPtr index, float amount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_answer_place(World world, UIntPtr index, Vec3 place);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_answer_nowhere(World world, UIntPtr index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_answers(World world, [AllowNull] RawAnswer[] answers, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_query_count(World world, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_step_finish(World world, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_add(World world, [AllowNull] byte[] name, TargetPose pose, Traits traits, out ulong result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_add_fallen(World world, [AllowNull] byte[] name, Vec3 position, out ulong result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_remove(World world, ulong target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_set_tag(World world, ulong target, [AllowNull] byte[] tag, [MarshalAs(UnmanagedType.U1)] bool present);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_set_pose(World world, ulong target, TargetPose pose);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_set_team(World world, ulong target, long team);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_set_registered(World world, ulong target, [MarshalAs(UnmanagedType.U1)] bool registered);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_set_multiplier(World world, ulong target, [AllowNull] byte[] sense, float factor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_update(World world, [AllowNull] RawUpdate[] updates, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint lookout_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_pose(World world, ulong guard, out Pose result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_intent(World world, ulong guard, out Intent result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_mind(World world, ulong guard, out RawMind result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_state_key(World world, ulong guard, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_memory(World world, ulong guard, ulong target, out Record result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_record(World world, ulong guard, UIntPtr index, out Record result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_counter(World world, ulong guard, [AllowNull] byte[] name, out float result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_guard_debug_line(World world, ulong guard, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_target_indicator(World world, ulong target, out Indicator result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_new(ulong seed, Up up, float unitsPerMetre, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_new_in_space(ulong seed, Up up, Handedness handedness, float unitsPerMetre, [MarshalAs(UnmanagedType.U1)] bool flat, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void lookout_world_free(IntPtr world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_reload(World world, Preset preset);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_reload_layer(World world, Layer layer);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_set_layers(World world, [AllowNull] IntPtr[] layers, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_save(World world, out RawBytes result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_restore([AllowNull] byte[] bytes, UIntPtr size, [AllowNull] IntPtr[] presets, UIntPtr presetCount, [AllowNull] IntPtr[] layers, UIntPtr layerCount, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_set_query_limit(World world, uint limit);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_set_ray_limit(World world, uint limit);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_start_tape(World world, double seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_stop_tape(World world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_world_capture(World world, out RawBytes result);

        #if !LOOKOUT_SHIPPING
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_link_start(World world, [AllowNull] byte[] name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_link_start_at(World world, [AllowNull] byte[] name, [AllowNull] byte[] address, [AllowNull] byte[] token);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_link_stop(World world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_link_paused(World world, [MarshalAs(UnmanagedType.U1)] out bool result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_link_next_message(World world, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_watcher_new([AllowNull] byte[] folder, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void lookout_watcher_free(IntPtr watcher);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_watcher_preset(PresetWatcher watcher, [AllowNull] byte[] name, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_watcher_layer(PresetWatcher watcher, [AllowNull] byte[] name, out IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_watcher_poll(PresetWatcher watcher, World world, double seconds, out UIntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_watcher_reload(PresetWatcher watcher, UIntPtr index, out RawReload result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_watcher_update(PresetWatcher watcher, World world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status lookout_watcher_load_layout(PresetWatcher watcher, World world, Layout layout);
        #endif
    }
}
