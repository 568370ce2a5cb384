using System;
using System.Diagnostics.CodeAnalysis;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>An exported level: its posts, patrols, zones, places, routes and lamps.</summary>
    public sealed class Layout : Owned
    {
        Layout(IntPtr pointer) : base(pointer) { }

        /// <summary>Loads an export such as keep.layout.ron, as RON or JSON.</summary>
        public static Layout Load(string file, byte[] bytes)
        {
            Check(lookout_layout_load(Utf8(file), bytes, Size(bytes), out IntPtr layout));
            return new Layout(layout);
        }

        /// <summary>The footsteps and heights to give a target in this world, for it to be as in the preview.</summary>
        public Figure Figure(World world)
        {
            Check(lookout_layout_figure(this, world, out Figure figure));
            return figure;
        }

        protected override bool ReleaseHandle() { lookout_layout_free(handle); return true; }
    }

    public sealed partial class World
    {
        /// <summary>Adds all of a level, or nothing if a preset or a layer is missing. <see cref="Guards"/> then lists its guards.</summary>
        public void LoadLayout(Layout layout, Preset[] presets, [AllowNull] Layer[] layers = null)
        {
            Check(lookout_world_load_layout(this, layout, Pointers(presets), Size(presets), Pointers(layers), Size(layers)));
            GC.KeepAlive(presets);
            GC.KeepAlive(layers);
            Roster.MembersChanged();
        }
    }
}
