using System;
using System.Diagnostics.CodeAnalysis;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>A guard in one world. It is only an id, so copy it freely and use it as a key.</summary>
    public partial struct Guard : IEquatable<Guard>
    {
        readonly World world;

        public ulong Id { get; }

        internal Guard(World world, ulong id) { this.world = world; Id = id; }

        RawMind Mind => world.Views.Minds.Of(Id);

        /// <summary>The name that it was added with.</summary>
        public string Name
        {
            get { Check(lookout_guard_name(world, Id, out IntPtr name)); return world.Name(name); }
        }

        /// <summary>The name of its preset, or an empty text.</summary>
        public string PresetName
        {
            get { Check(lookout_guard_preset_name(world, Id, out IntPtr name)); return world.Name(name); }
        }

        /// <summary>Where the game last put it.</summary>
        public Pose Pose
        {
            get { Check(lookout_guard_pose(world, Id, out Pose pose)); return pose; }
        }

        /// <summary>What it wants its body to do.</summary>
        public Intent Intent => world.Views.Intents.Of(Id);

        /// <summary>The label of its machine state, to show.</summary>
        public string State => world.Name(Mind.state);

        /// <summary>The key of its machine state, which stays the same when a designer renames the state.</summary>
        public string StateKey => world.Name(world.Views.StateKeys.Of(Id));

        /// <summary>Whom it has picked to fight.</summary>
        public Target? Target => world.TargetOrNull(Mind.TargetId);

        /// <summary>Its highest awareness over all targets and places.</summary>
        public Awareness Highest => Mind.Highest;

        /// <summary>Its record of the target or place that it is most aware of.</summary>
        public Record MostAware => MemoryOf(default(Target));

        /// <summary>One line of text about what it is most aware of.</summary>
        public string DebugLine
        {
            get
            {
                Check(lookout_guard_debug_line(world, Id, out IntPtr pointer));
                string line = Text(pointer);
                GC.KeepAlive(world);
                return line;
            }
        }

        /// <summary>Its record of a target, which reads Unknown if it has none.</summary>
        public Record MemoryOf(Target target) => world.Views.Memories(target.Id).Of(Id);

        /// <summary>All its records, oldest first.</summary>
        public Record[] Records()
        {
            var records = new Record[(int)Mind.Records];
            for (int i = 0; i < records.Length; i++)
                Check(lookout_guard_record(world, Id, Index(i), out records[i]));
            return records;
        }

        /// <summary>The roles that it holds, in a new array.</summary>
        public string[] Roles()
        {
            ulong id = Id;
            IntPtr[] roles = Listed(world, (World of, IntPtr[] results, UIntPtr capacity, out UIntPtr count) =>
                lookout_guard_roles(of, id, results, capacity, out count));
            return Array.ConvertAll(roles, world.Name);
        }

        /// <summary>The value of one of its variables, counters or flags. For a countdown, the seconds that are left.</summary>
        public float Counter(string name)
        {
            Check(lookout_guard_counter(world, Id, Utf8(name), out float count));
            return count;
        }

        public void SetPose(Pose pose) => SetPose(pose.Position, pose.Forward);

        public void SetPose(Vec3 feet, Vec3 forward) =>
            world.Updates.OfGuard(new RawUpdate { Change = Change.GuardPose, Id = Id, Place = feet, Direction = forward });

        /// <summary>It has reached the place in its intent.</summary>
        public void Arrived() => Stop(Change.GuardArrived);

        /// <summary>It cannot reach the place in its intent.</summary>
        public void Unreachable() => Stop(Change.GuardUnreachable);

        void Stop(Change why)
        {
            world.Updates.OfGuard(new RawUpdate { Change = why, Id = Id });
            // Unlike a pose or a flag, this changes the intent at once.
            world.Roster.GuardChanged(Id);
        }

        /// <summary>The behaviour that the game should be carrying out for it, or an empty text.</summary>
        public string Task => world.Name(world.Views.Tasks.Of(Id));

        /// <summary>The game has finished that behaviour, or has failed to.</summary>
        public void TaskDone(string task, bool succeeded = true) =>
            Check(lookout_guard_task_done(world, Id, Utf8(task), succeeded));

        /// <summary>Where it goes home to, and what its leash is measured from.</summary>
        public void SetHome(Pose pose) => SetHome(pose.Position, pose.Forward);

        public void SetHome(Vec3 feet, Vec3 forward)
        {
            world.Updates.OfGuard(new RawUpdate { Change = Change.GuardHome, Id = Id, Place = feet, Direction = forward });
            // It moves a body's post, which may be its destination.
            if (world.Roster.HasBody(Id))
                world.Roster.GuardChanged(Id);
        }

        /// <summary>The offset is from its feet, or null for its preset's eye height. The pitch is in degrees above level.</summary>
        public void SetEye(Vec3? offset, float pitch = 0) => world.Updates.OfGuard(
            new RawUpdate { Change = Change.GuardEye, Id = Id, Direction = offset.GetValueOrDefault(), Value = pitch });

        public void SetTeam(uint team) => Check(lookout_guard_set_team(world, Id, team));

        /// <summary>With null, it is alone in its own.</summary>
        public void SetSquad([AllowNull] string squad) => Check(lookout_guard_set_squad(world, Id, Utf8(squad)));

        /// <summary>Whether its searches use the indoor radii.</summary>
        public void SetIndoors(bool indoors) => Check(lookout_guard_set_indoors(world, Id, indoors));

        /// <summary>Sets or clears a flag that conditions can read.</summary>
        public void SetFlag(string flag, bool set) =>
            world.Updates.OfGuard(new RawUpdate { Change = Change.GuardFlag, Id = Id, Value = set ? 1 : 0 }, flag);

        /// <summary>Sets a variable or a fact, or starts a countdown. <see cref="Counter"/> reads it.</summary>
        public void SetVariable(string name, float value) =>
            world.Updates.OfGuard(new RawUpdate { Change = Change.GuardVariable, Id = Id, Value = value }, name);

        /// <summary>Swaps its preset, keeping its memory and state. With null, it stops sensing and forgets all.</summary>
        public void SetPreset([AllowNull] Preset preset) => Check(lookout_guard_set_preset(world, Id, preset ?? Preset.None));

        /// <summary>Unknown or Forgotten makes it forget.</summary>
        public void Force(Target target, Awareness awareness) =>
            Check(lookout_guard_force(world, Id, target.Id, awareness));

        /// <summary>Drops its record of a target, or with null that of a place. There is no event.</summary>
        public void Forget(Target? target) => Check(lookout_guard_forget(world, Id, target?.Id ?? 0));

        public void ForgetAll() => Check(lookout_guard_forget_all(world, Id));

        /// <summary>Switching it off forgets everything.</summary>
        public void SetSensing(bool on) => Check(lookout_guard_set_sensing(world, Id, on));

        public void SetSense(string sense, bool on) => Check(lookout_guard_set_sense(world, Id, Utf8(sense), on));

        /// <summary>Scales the rate for sight, the lift for hearing. 0 mutes the sense.</summary>
        public void SetMultiplier(string sense, float factor) =>
            Check(lookout_guard_set_multiplier(world, Id, Utf8(sense), factor));

        /// <summary>Scales how far noises carry to it.</summary>
        public void SetHearingRange(float factor) => Check(lookout_guard_set_hearing_range(world, Id, factor));

        /// <summary>While blocked, no sense tells this guard of that target.</summary>
        public void Block(Target target, bool blocked) => Check(lookout_guard_block(world, Id, target.Id, blocked));

        /// <summary>Hands every target that it has Detected to team-mates within this radius.</summary>
        public void Broadcast(float radius) => Check(lookout_guard_broadcast(world, Id, radius));

        /// <summary>A target hurt it.</summary>
        public void ReportHit(Target by) => Check(lookout_report_hit(world, Id, by.Id));

        /// <summary>Something that the game sensed for it. The amount is seconds of plain view, or a level to lift to.</summary>
        public void ReportStimulus(string sense, Vec3 place, Effect effect, float amount = 0, Target? target = null) =>
            Check(lookout_report_stimulus(world, Id, target?.Id ?? 0, Utf8(sense), place, effect, amount));

        /// <summary>As when it dies.</summary>
        public void Remove()
        {
            Check(lookout_guard_remove(world, Id));
            world.Roster.MembersChanged();
        }

        public bool Equals(Guard other) => world == other.world && Id == other.Id;

        public override bool Equals([AllowNull] object other) => other is Guard && Equals((Guard)other);

        public override int GetHashCode() => Id.GetHashCode();

        public static bool operator ==(Guard a, Guard b) => a.Equals(b);

        public static bool operator !=(Guard a, Guard b) => !a.Equals(b);
    }
}
