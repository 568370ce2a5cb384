using System;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>One value of every guard, read in one native call when the first is asked for.</summary>
    sealed class Column<T> where T : struct
    {
        /// <summary>A game that changes the world between any two reads would otherwise read all guards for each.</summary>
        const int MostReadsInAStep = 2;

        public delegate Status Reader(World world, ulong[] guards, UIntPtr count, T[] results);

        readonly World world;
        readonly Reader read;
        readonly ulong[] oneGuard = new ulong[1];
        readonly T[] oneValue = new T[1];
        T[] values = Array.Empty<T>();
        long readAt = -1, step;
        int reads;

        public Column(World world, Reader read) { this.world = world; this.read = read; }

        public T Of(ulong guard)
        {
            Roster roster = world.Roster;
            if (world.IsClosed || !roster.TryIndex(guard, out int index))
                return ReadOne(guard);
            if (!roster.HasChanged(index, readAt))
                return values[index];
            if (step != world.Steps)
            {
                step = world.Steps;
                reads = 0;
            }
            if (reads == MostReadsInAStep)
                return ReadOne(guard);
            reads++;
            Check(read(world.Flushed(), roster.Guards, Size(roster.Guards), Reserve(ref values, roster.Guards.Length)));
            readAt = roster.Clock;
            return values[index];
        }

        T ReadOne(ulong guard)
        {
            oneGuard[0] = guard;
            Check(read(world.Flushed(), oneGuard, Index(1), oneValue));
            return oneValue[0];
        }
    }
}
