using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>Something that the native library owns. Dispose of it, or the garbage collector will.</summary>
    public abstract class Owned : SafeHandle
    {
        internal Owned(IntPtr pointer) : base(IntPtr.Zero, true) { SetHandle(pointer); }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>For an array. The caller keeps the items alive until the native call is over.</summary>
        internal static IntPtr[] Pointers([AllowNull] Owned[] items)
        {
            return Array.ConvertAll(items ?? Array.Empty<Owned>(), item =>
                item == null ? IntPtr.Zero
                : item.IsClosed ? throw new ObjectDisposedException(item.GetType().Name)
                : item.handle);
        }
    }

    /// <summary>One kind of guard. A world keeps its own hold on those that it uses.</summary>
    public sealed class Preset : Owned
    {
        /// <summary>Crosses as a null pointer, which the marshaller does not make of null.</summary>
        internal static readonly Preset None = new Preset(IntPtr.Zero);

        internal Preset(IntPtr pointer) : base(pointer) { }

        /// <summary>Loads an export, as RON or JSON. The file's name, such as sentry.preset.ron, names the preset.</summary>
        public static Preset Load(string file, byte[] bytes)
        {
            Check(lookout_preset_load(Utf8(file), bytes, Size(bytes), out IntPtr preset));
            return new Preset(preset);
        }

        /// <summary>A hash of its settings, the same that the editor shows.</summary>
        public ulong Revision
        {
            get { Check(lookout_preset_revision(this, out ulong revision)); return revision; }
        }

        /// <summary>The kinds of query that its guards ask.</summary>
        public QueryKind[] Queries()
        {
            Check(lookout_preset_queries(this, Array.Empty<QueryKind>(), UIntPtr.Zero, out UIntPtr count));
            var kinds = new QueryKind[(int)count];
            Check(lookout_preset_queries(this, kinds, count, out count));
            return kinds;
        }

        /// <summary>A copy with layers over it, for some guards only.</summary>
        public Preset WithLayers(params Layer[] layers)
        {
            Check(lookout_preset_with_layers(this, Pointers(layers), Size(layers), out IntPtr preset));
            GC.KeepAlive(layers);
            return new Preset(preset);
        }

        protected override bool ReleaseHandle() { lookout_preset_free(handle); return true; }
    }

    /// <summary>Changes that go over any preset, such as a difficulty.</summary>
    public sealed class Layer : Owned
    {
        internal Layer(IntPtr pointer) : base(pointer) { }

        public static Layer Load(string file, byte[] bytes)
        {
            Check(lookout_layer_load(Utf8(file), bytes, Size(bytes), out IntPtr layer));
            return new Layer(layer);
        }

        protected override bool ReleaseHandle() { lookout_layer_free(handle); return true; }
    }
}
