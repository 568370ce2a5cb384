using System;
using System.Diagnostics.CodeAnalysis;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>Something for guards to notice. It is only an id, so copy it freely and use it as a key.</summary>
    public struct Target : IEquatable<Target>
    {
        readonly World world;

        public ulong Id { get; }

        internal Target(World world, ulong id) { this.world = world; Id = id; }

        /// <summary>The name that it was added with.</summary>
        public string Name
        {
            get { Check(lookout_target_name(world, Id, out IntPtr name)); return world.Name(name); }
        }

        /// <summary>How noticed it is, over all guards.</summary>
        public Indicator Indicator
        {
            get { Check(lookout_target_indicator(world, Id, out Indicator indicator)); return indicator; }
        }

        public void SetPose(TargetPose pose) => world.Updates.OfTarget(new RawUpdate
        {
            Change = Change.TargetPose, Id = Id, Place = pose.Position, Choice = (uint)pose.Stance, Length = pose.Height, Value = pose.Speed,
        });

        /// <summary>Has it make footsteps as in the preview, from its pose's speed. 0 stands for 0.4 s and 3.5 m/s.</summary>
        public void StartFootsteps(float interval = 0, float runAbove = 0) =>
            Check(lookout_target_start_footsteps(world, Id, interval, runAbove));

        public void StopFootsteps() => Check(lookout_target_stop_footsteps(world, Id));

        /// <summary>With null, it is neutral.</summary>
        public void SetTeam(uint? team) => Check(lookout_target_set_team(world, Id, team ?? Neutral));

        public void SetTag(string tag, bool present) => Check(lookout_target_set_tag(world, Id, Utf8(tag), present));

        /// <summary>Sets one of its facts, such as "disguised" or "armed".</summary>
        public void SetFact(string fact, float value) =>
            world.Updates.OfTarget(new RawUpdate { Change = Change.TargetFact, Id = Id, Value = value }, fact);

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
        public void Remove()
        {
            Check(lookout_target_remove(world, Id));
            world.Roster.MembersChanged();
        }

        public bool Equals(Target other) => world == other.world && Id == other.Id;

        public override bool Equals([AllowNull] object other) => other is Target && Equals((Target)other);

        public override int GetHashCode() => Id.GetHashCode();

        public static bool operator ==(Target a, Target b) => a.Equals(b);

        public static bool operator !=(Target a, Target b) => !a.Equals(b);
    }
}
