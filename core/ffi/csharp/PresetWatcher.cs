// A shipping library has no watcher, and a static link fails on any import that it lacks.
#if !LOOKOUT_SHIPPING

using System;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>Keeps the presets and layers in one folder loaded.</summary>
    public sealed class PresetWatcher : Owned
    {
        public PresetWatcher(string folder) : base(Open(folder)) { }

        static IntPtr Open(string folder)
        {
            Check(lookout_watcher_new(Utf8(folder), out IntPtr watcher));
            return watcher;
        }

        /// <summary>The last good preset with this name.</summary>
        public Preset Preset(string name)
        {
            Check(lookout_watcher_preset(this, Utf8(name), out IntPtr preset));
            return new Preset(preset);
        }

        /// <summary>The last good layer with this name.</summary>
        public Layer Layer(string name)
        {
            Check(lookout_watcher_layer(this, Utf8(name), out IntPtr layer));
            return new Layer(layer);
        }

        /// <summary>Gives the world whatever has changed. Call it each frame, with unscaled time.</summary>
        public Reload[] Poll(World world, double seconds)
        {
            Check(lookout_watcher_poll(this, world, seconds, out UIntPtr count));
            var reloads = count == UIntPtr.Zero ? Array.Empty<Reload>() : new Reload[(int)count];
            for (int i = 0; i < reloads.Length; i++)
            {
                Check(lookout_watcher_reload(this, (UIntPtr)i, out RawReload raw));
                reloads[i] = new Reload { Message = Text(raw.message), Failed = raw.Failed };
            }
            return reloads;
        }

        /// <summary>Gives a further world whatever has been loaded since it last had this call or a poll.</summary>
        public void Update(World world) => Check(lookout_watcher_update(this, world));

        /// <summary><see cref="World.LoadLayout"/> with every preset and layer in the folder.</summary>
        public void LoadLayout(World world, Layout layout)
        {
            Check(lookout_watcher_load_layout(this, world, layout));
            world.Roster.MembersChanged();
        }

        protected override bool ReleaseHandle() { lookout_watcher_free(handle); return true; }
    }
}

#endif
