using System;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>A guard in one world. It is only an id, so copy it freely and use it as a key.</summary>
    public struct Guard : IEquatable<Guard>
    {
        readonly World world;

        public ulong Id { get; }

        internal Guard(World world, ulong id) { this.world = world; Id = id; }

        RawMind Mind
        {
            get { Check(lookout_guard_mind(world, Id, out RawMind mind)); return mind; }
        }

        /// <summary>What it wants its body to do.</summary>
        public Intent Intent
        {
            get { Check(lookout_guard_intent(world, Id, out Intent intent)); return intent; }
        }

        /// <summary>The label of its machine state, to show.</summary>
        public string State => world.Name(Mind.state);

        /// <summary>The key of its machine state, which stays the same when a designer renames the state.</summary>
        public string StateKey
        {
            get { Check(lookout_guard_state_key(world, Id, out IntPtr key)); return world.Name(key); }
        }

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
        public Record MemoryOf(Target target)
        {
            Check(lookout_guard_memory(world, Id, target.Id, out Record record));
            return record;
        }

        /// <summary>All its records, oldest first.</summary>
        public Record[] Records()
        {
            var records = new Record[(int)Mind.Records];
            for (int i = 0; i < records.Length; i++)
                Check(lookout_guard_record(world, Id, Index(i), out records[i]));
            return records;
        }

        public float Counter(string name)
        {
            Check(lookout_guard_counter(world, Id, Utf8(name), out float count));
            return count;
        }

        public void SetPose(Pose pose) => Check(lookout_guard_set_pose(world, Id, pose));

        /// <summary>It has reached the place in its intent.</summary>
        public void Arrived() => Check(lookout_guard_arrived(world, Id));

        /// <summary>It cannot reach the place in its intent.</summary>
        public void Unreachable() => Check(lookout_guard_unreachable(world, Id));

        /// <summary>The behaviour that the game should be carrying out for it, or an empty text.</summary>
        public string Task
        {
            get { Check(lookout_guard_task(world, Id, out IntPtr task)); return world.Name(task); }
        }

        /// <summary>The game has finished that behaviour, or has failed to.</summary>
        public void TaskDone(string task, bool succeeded = true) =>
            Check(lookout_guard_task_done(world, Id, Utf8(task), succeeded));

        /// <summary>Where it goes home to, and what its leash is measured from.</summary>
        public void SetHome(Pose pose) => Check(lookout_guard_set_home(world, Id, pose));

        public void SetTeam(uint team) => Check(lookout_guard_set_team(world, Id, team));

        /// <summary>With null, it is alone in its own.</summary>
        public void SetSquad(string squad) => Check(lookout_guard_set_squad(world, Id, Utf8(squad)));

        /// <summary>Whether its searches use the indoor radii.</summary>
        public void SetIndoors(bool indoors) => Check(lookout_guard_set_indoors(world, Id, indoors));

        /// <summary>Sets or clears a flag that conditions can read.</summary>
        public void SetFlag(string flag, bool set) => Check(lookout_guard_set_flag(world, Id, Utf8(flag), set));

        /// <summary>Sets a variable or a fact, or starts a countdown. <see cref="Counter"/> reads it.</summary>
        public void SetVariable(string name, float value) => Check(lookout_guard_set_variable(world, Id, Utf8(name), value));

        /// <summary>Swaps its preset, keeping its memory and state. With null, it stops sensing and forgets all.</summary>
        public void SetPreset(Preset preset) => Check(lookout_guard_set_preset(world, Id, preset ?? Preset.None));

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
        public void Remove() => Check(lookout_guard_remove(world, Id));

        public bool Equals(Guard other) => world == other.world && Id == other.Id;

        public override bool Equals(object other) => other is Guard && Equals((Guard)other);

        public override int GetHashCode() => Id.GetHashCode();

        public static bool operator ==(Guard a, Guard b) => a.Equals(b);

        public static bool operator !=(Guard a, Guard b) => !a.Equals(b);
    }

    /// <summary>Something for guards to notice. It is only an id, so copy it freely and use it as a key.</summary>
    public struct Target : IEquatable<Target>
    {
        readonly World world;

        public ulong Id { get; }

        internal Target(World world, ulong id) { this.world = world; Id = id; }

        /// <summary>How noticed it is, over all guards.</summary>
        public Indicator Indicator
        {
            get { Check(lookout_target_indicator(world, Id, out Indicator indicator)); return indicator; }
        }

        public void SetPose(TargetPose pose) => Check(lookout_target_set_pose(world, Id, pose));

        /// <summary>With null, it is neutral.</summary>
        public void SetTeam(uint? team) => Check(lookout_target_set_team(world, Id, team ?? Neutral));

        public void SetTag(string tag, bool present) => Check(lookout_target_set_tag(world, Id, Utf8(tag), present));

        /// <summary>Sets one of its facts, such as "disguised" or "armed".</summary>
        public void SetFact(string fact, float value) => Check(lookout_target_set_fact(world, Id, Utf8(fact), value));

        /// <summary>It enters a hiding place where it stands, or leaves it.</summary>
        public void SetHidden(bool hidden) => Check(lookout_target_set_hidden(world, Id, hidden));

        /// <summary>It attacked with neither a shot nor a hit, as in a takedown.</summary>
        public void Attacked() => Check(lookout_target_attacked(world, Id));

        /// <summary>One of its facts as it was when a guard last sensed it, or 0.</summary>
        public float FactKnownTo(Guard guard, string fact)
        {
            Check(lookout_guard_known_fact(world, guard.Id, Id, Utf8(fact), out float value));
            return value;
        }

        /// <summary>Whether it is registered for combat.</summary>
        public void SetRegistered(bool registered) => Check(lookout_target_set_registered(world, Id, registered));

        /// <summary>Scales one sense for every guard, as shadow or a cloak does.</summary>
        public void SetMultiplier(string sense, float factor) =>
            Check(lookout_target_set_multiplier(world, Id, Utf8(sense), factor));

        /// <summary>Every guard forgets it.</summary>
        public void Remove() => Check(lookout_target_remove(world, Id));

        public bool Equals(Target other) => world == other.world && Id == other.Id;

        public override bool Equals(object other) => other is Target && Equals((Target)other);

        public override int GetHashCode() => Id.GetHashCode();

        public static bool operator ==(Target a, Target b) => a.Equals(b);

        public static bool operator !=(Target a, Target b) => !a.Equals(b);
    }
}
