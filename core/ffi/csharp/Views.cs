using System;
using System.Collections.Generic;

namespace Lookout
{
    /// <summary>What a game reads of each guard in each frame.</summary>
    sealed class Views
    {
        /// <summary>A game that makes targets without end must not keep a column for each.</summary>
        const int MostTargets = 64;

        readonly World world;
        readonly Dictionary<ulong, Column<Record>> memories = new Dictionary<ulong, Column<Record>>();

        public readonly Column<Intent> Intents;
        public readonly Column<Destination> Destinations;
        public readonly Column<RawMind> Minds;
        public readonly Column<IntPtr> StateKeys, Tasks;

        public Views(World world)
        {
            this.world = world;
            Intents = new Column<Intent>(world, Imports.lookout_guards_intent);
            Destinations = new Column<Destination>(world, Imports.lookout_guards_destination);
            Minds = new Column<RawMind>(world, Imports.lookout_guards_mind);
            StateKeys = new Column<IntPtr>(world, Imports.lookout_guards_state_key);
            Tasks = new Column<IntPtr>(world, Imports.lookout_guards_task);
        }

        public Column<Record> Memories(ulong target) => memories.TryGetValue(target, out var column) ? column : Add(target);

        Column<Record> Add(ulong target)
        {
            if (memories.Count == MostTargets)
                memories.Clear();
            return memories[target] = new Column<Record>(
                world, (of, guards, count, results) => Imports.lookout_guards_memory(of, guards, count, target, results));
        }
    }
}
