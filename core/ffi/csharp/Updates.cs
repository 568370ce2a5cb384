using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>
    /// Holds back a frame's poses, flags and noises, to send them in one native call.
    /// One that the world might refuse is sent at once, so that the call which made it is the one to throw.
    /// </summary>
    sealed class Updates
    {
        /// <summary>The world takes any number up to this, in any units down to ten metres.</summary>
        const float Largest = 1e8f;

        readonly World world;
        readonly RawUpdate[] waiting = new RawUpdate[1024];
        // Until they are sent, an update's name is its place in here.
        byte[] names = new byte[1024];
        int count, namesLength;

        public Updates(World world) { this.world = world; }

        public void OfGuard(RawUpdate update) => Add(update, world.Roster.HasGuard(update.Id));

        public void OfGuard(RawUpdate update, string name) => Add(update, name, world.Roster.HasGuard(update.Id));

        public void OfBody(RawUpdate update) => Add(update, world.Roster.HasBody(update.Id));

        public void OfTarget(RawUpdate update) => Add(update, world.Roster.HasTarget(update.Id));

        public void OfTarget(RawUpdate update, string name) => Add(update, name, world.Roster.HasTarget(update.Id));

        public void OfMaker(RawUpdate update, string kind) =>
            Add(update, kind, update.Id == 0 || world.Roster.HasTarget(update.Id));

        public void Flush()
        {
            if (count == 0)
                return;
            int sent = count;
            count = namesLength = 0;
            GCHandle pinned = GCHandle.Alloc(names, GCHandleType.Pinned);
            try
            {
                for (int i = 0; i < sent; i++)
                    waiting[i].name = pinned.AddrOfPinnedObject() + (int)waiting[i].name;
                Check(Imports.lookout_world_update(world, waiting, Index(sent)));
            }
            finally
            {
                pinned.Free();
            }
        }

        void Add(RawUpdate update, bool exists) => Add(update, "", exists);

        void Add(RawUpdate update, [AllowNull] string name, bool exists)
        {
            byte[] bytes = Utf8(name) ?? throw new LookoutException(Status.BadArgument, "`name` is null");
            bool mayWait = exists && IsPlain(ref update) && !world.IsClosed;
            if (!mayWait || count == waiting.Length)
                Flush();
            if (namesLength + bytes.Length > names.Length)
                Array.Resize(ref names, (namesLength + bytes.Length) * 2);
            Array.Copy(bytes, 0, names, namesLength, bytes.Length);
            update.name = (IntPtr)namesLength;
            namesLength += bytes.Length;
            waiting[count++] = update;
            if (!mayWait)
                Flush();
        }

        static bool IsPlain(ref RawUpdate update)
        {
            bool isSigned = update.Change == Change.GuardVariable || update.Change == Change.TargetFact;
            bool valueIsPlain = update.Change == Change.GuardEye
                ? Math.Abs(update.Value) <= 90
                : IsPlain(isSigned ? Math.Abs(update.Value) : update.Value);
            uint lastChoice = update.Change == Change.GuardWalked ? (uint)PathStatus.Unreachable : (uint)Stance.Prone;
            return valueIsPlain && update.Choice <= lastChoice
                && IsPlain(update.Place) && IsPlain(update.Direction) && IsPlain(update.Length);
        }

        static bool IsPlain(Vec3 it) => IsPlain(Math.Abs(it.X)) && IsPlain(Math.Abs(it.Y)) && IsPlain(Math.Abs(it.Z));

        static bool IsPlain(float amount) => amount >= 0 && amount <= Largest;
    }
}
