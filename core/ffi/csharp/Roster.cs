using System;
using System.Collections.Generic;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>Who is in a world, and when each guard last changed, so that neither needs a native call.</summary>
    sealed class Roster
    {
        readonly World world;
        readonly Dictionary<ulong, int> indices = new Dictionary<ulong, int>();
        readonly HashSet<ulong> targets = new HashSet<ulong>(), bodies = new HashSet<ulong>();
        long[] guardChanges = Array.Empty<long>();
        ulong[] bodiesInOrder = Array.Empty<ulong>();
        long worldChange;
        bool isCurrent;

        public Roster(World world) { this.world = world; }

        /// <summary>In the order of their indices.</summary>
        public ulong[] Guards { get; private set; } = Array.Empty<ulong>();

        /// <summary>Goes up with each change.</summary>
        public long Clock { get; private set; }

        public bool HasGuard(ulong guard) => TryIndex(guard, out int _);

        /// <summary>The guards that have a body. A later change makes a new array.</summary>
        public ulong[] Bodies()
        {
            Refresh();
            return bodiesInOrder;
        }

        public bool HasBody(ulong guard)
        {
            Refresh();
            return bodies.Contains(guard);
        }

        public bool HasTarget(ulong target)
        {
            Refresh();
            return targets.Contains(target);
        }

        public bool TryIndex(ulong guard, out int index)
        {
            Refresh();
            return indices.TryGetValue(guard, out index);
        }

        public bool HasChanged(int index, long since) => worldChange > since || guardChanges[index] > since;

        public void WorldChanged() => worldChange = ++Clock;

        public void GuardChanged(ulong guard)
        {
            if (TryIndex(guard, out int index))
                guardChanges[index] = ++Clock;
        }

        /// <summary>A guard, a body or a target has come or gone.</summary>
        public void MembersChanged() => isCurrent = false;

        void Refresh()
        {
            if (isCurrent)
                return;
            Guards = Listed<ulong>(world, lookout_world_guards);
            guardChanges = new long[Guards.Length];
            indices.Clear();
            for (int i = 0; i < Guards.Length; i++)
                indices[Guards[i]] = i;
            bodiesInOrder = Listed<ulong>(world, lookout_world_bodies);
            bodies.Clear();
            bodies.UnionWith(bodiesInOrder);
            targets.Clear();
            targets.UnionWith(Listed<ulong>(world, lookout_world_targets));
            WorldChanged();
            isCurrent = true;
        }
    }
}
