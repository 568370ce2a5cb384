// The functions of lookout.h. A test checks that none is missing.

using System;
using System.Runtime.InteropServices;
using System.Text;

// Only the native library writes to the structs here.
#pragma warning disable 649

namespace Lookout
{
    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "lookout_ffi";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;
        const UnmanagedType OneByte = UnmanagedType.U1;

        public struct RawEvent
        {
            public ulong Guard, Target, Ally;
            public IntPtr Name, Text;
            public EventKind Kind;
            public Cause Cause;
            public Awareness From, To;
            public Vec3 Place;
            public float Value;
        }

        public struct RawMind { public ulong Target; public IntPtr State; public UIntPtr Records; public Awareness Highest; }

        public struct RawLabel { public IntPtr Text; public Vec3 At; public uint Colour; }

        public struct RawDrawing { public UIntPtr Lines, Labels; }

        public struct RawReload { public IntPtr Message; public byte Failed; }

        public struct RawBytes { public IntPtr Data; public UIntPtr Size; }

        public static void Check(Status status)
        {
            if (status == Status.Ok)
                return;
            IntPtr message = lookout_last_error();
            throw new LookoutException(status, Text(message));
        }

        public static UIntPtr Size(Array array) => Index(array?.Length ?? 0);

        /// <summary>A negative index becomes one that is past the end.</summary>
        public static UIntPtr Index(int index) => new UIntPtr(unchecked((uint)index));

        // The marshaller's own strings are not UTF-8 on every platform.
        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static string Text(IntPtr pointer)
        {
            int length = 0;
            while (Marshal.ReadByte(pointer, length) != 0)
                length++;
            var bytes = new byte[length];
            Marshal.Copy(pointer, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr lookout_last_error();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_draw(World world, ulong only, out RawDrawing result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_draw_line(World world, UIntPtr index, out Line result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_draw_label(World world, UIntPtr index, out RawLabel result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_step_event(World world, UIntPtr index, out RawEvent result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_add(
            World world, byte[] name, Preset preset, Pose pose, [MarshalAs(OneByte)] bool pinned, out ulong result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_remove(World world, ulong guard);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_pose(World world, ulong guard, Pose pose);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_arrived(World world, ulong guard);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_unreachable(World world, ulong guard);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_home(World world, ulong guard, Pose pose);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_team(World world, ulong guard, uint team);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_squad(World world, ulong guard, byte[] squad);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_indoors(
            World world, ulong guard, [MarshalAs(OneByte)] bool indoors);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_flag(
            World world, ulong guard, byte[] flag, [MarshalAs(OneByte)] bool set);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_preset(World world, ulong guard, IntPtr preset);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_force(World world, ulong guard, ulong target, Awareness awareness);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_forget(World world, ulong guard, ulong target);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_forget_all(World world, ulong guard);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_sensing(World world, ulong guard, [MarshalAs(OneByte)] bool on);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_sense(
            World world, ulong guard, byte[] sense, [MarshalAs(OneByte)] bool on);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_multiplier(World world, ulong guard, byte[] sense, float factor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_set_hearing_range(World world, ulong guard, float factor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_block(
            World world, ulong guard, ulong target, [MarshalAs(OneByte)] bool blocked);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_broadcast(World world, ulong guard, float radius);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_preset_load(byte[] file, byte[] bytes, UIntPtr size, out IntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_preset_revision(Preset preset, out ulong result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_preset_with_layers(
            Preset preset, IntPtr[] layers, UIntPtr count, out IntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void lookout_preset_free(IntPtr preset);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_layer_load(byte[] file, byte[] bytes, UIntPtr size, out IntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void lookout_layer_free(IntPtr layer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_report_noise(
            World world, byte[] kind, Vec3 place, ulong maker, float range, float strength);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_report_shot(World world, ulong by, Vec3 from, Vec3 to);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_report_hit(World world, ulong guard, ulong by);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_report_stimulus(
            World world, ulong guard, ulong target, byte[] sense, Vec3 place, Effect effect, float amount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_step_begin(World world, double seconds, out UIntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_step_query(World world, UIntPtr index, out Query result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_answer_clear(World world, UIntPtr index, [MarshalAs(OneByte)] bool clear);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_answer_amount(World world, UIntPtr index, float amount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_answer_place(World world, UIntPtr index, Vec3 place);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_answer_nowhere(World world, UIntPtr index);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_step_finish(World world, out UIntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_target_add(
            World world, byte[] name, TargetPose pose, Traits traits, out ulong result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_target_remove(World world, ulong target);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_target_set_tag(
            World world, ulong target, byte[] tag, [MarshalAs(OneByte)] bool present);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_target_set_pose(World world, ulong target, TargetPose pose);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_target_set_team(World world, ulong target, long team);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_target_set_registered(
            World world, ulong target, [MarshalAs(OneByte)] bool registered);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_target_set_multiplier(
            World world, ulong target, byte[] sense, float factor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_intent(World world, ulong guard, out Intent result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_mind(World world, ulong guard, out RawMind result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_memory(World world, ulong guard, ulong target, out Record result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_record(World world, ulong guard, UIntPtr index, out Record result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_counter(World world, ulong guard, byte[] name, out float result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_guard_debug_line(World world, ulong guard, out IntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_target_indicator(World world, ulong target, out Indicator result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_watcher_new(byte[] folder, out IntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void lookout_watcher_free(IntPtr watcher);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_watcher_preset(PresetWatcher watcher, byte[] name, out IntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_watcher_layer(PresetWatcher watcher, byte[] name, out IntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_watcher_poll(
            PresetWatcher watcher, World world, double seconds, out UIntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_watcher_reload(PresetWatcher watcher, UIntPtr index, out RawReload result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_new(ulong seed, Up up, float unitsPerMetre, out IntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void lookout_world_free(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_reload(World world, Preset preset);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_reload_layer(World world, Layer layer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_set_layers(World world, IntPtr[] layers, UIntPtr count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_save(World world, out RawBytes result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_restore(
            byte[] bytes, UIntPtr size, IntPtr[] presets, UIntPtr presetCount, IntPtr[] layers,
            UIntPtr layerCount, out IntPtr result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_set_ray_limit(World world, uint limit);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_start_tape(World world, double seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_stop_tape(World world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status lookout_world_capture(World world, out RawBytes result);
    }
}
