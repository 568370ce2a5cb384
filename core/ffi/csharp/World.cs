using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>
    /// Every guard and target of one level. Use it from one thread at a time.
    /// A call that is refused throws a <see cref="LookoutException"/>.
    /// </summary>
    public sealed partial class World : Owned
    {
        // A name's pointer lasts as long as the world, so each is turned into a string only once.
        readonly Dictionary<long, string> names = new Dictionary<long, string>();

        /// <summary>
        /// An empty world. Unity's axes are left-handed in 3D, and so are those of a 2D game with y down.
        /// In a flat world, the up axis of the game's points only orders sprites, and is ignored.
        /// </summary>
        public World(ulong seed, Up up = Up.Y, float unitsPerMetre = 1, Handedness handedness = Handedness.Right, bool flat = false)
            : this(Create(seed, up, unitsPerMetre, handedness, flat)) { }

        World(IntPtr pointer) : base(pointer)
        {
            Roster = new Roster(this);
            Updates = new Updates(this);
            Views = new Views(this);
            Check(lookout_step_query_count(this, out UIntPtr count));
            ReadQueries(count);
        }

        internal Roster Roster { get; }

        internal Updates Updates { get; }

        internal Views Views { get; }

        static IntPtr Create(ulong seed, Up up, float unitsPerMetre, Handedness handedness, bool flat)
        {
            Check(lookout_world_new_in_space(seed, up, handedness, unitsPerMetre, flat, out IntPtr world));
            return world;
        }

        /// <summary>Adds a guard on team 1. Its name is a stable key, and a pinned guard cannot move.</summary>
        public Guard AddGuard(string name, Preset preset, Pose pose, bool pinned = false)
        {
            Check(lookout_guard_add(this, Utf8(name), preset, pose, pinned, out ulong id));
            Roster.MembersChanged();
            return Guard(id);
        }

        /// <summary>The same, for code that has another type named Pose in scope, as a Unity script does.</summary>
        public Guard AddGuard(string name, Preset preset, Vec3 feet, Vec3 forward, bool pinned = false) =>
            AddGuard(name, preset, new Pose(feet, forward), pinned);

        /// <summary>Adds a neutral target.</summary>
        public Target AddTarget(string name, TargetPose pose, Traits traits = Traits.None)
        {
            Check(lookout_target_add(this, Utf8(name), pose, traits, out ulong id));
            Roster.MembersChanged();
            return Target(id);
        }

        /// <summary>Adds what is left of the guard with this name: a thing that lies there, tagged "body".</summary>
        public Target AddFallen(string name, Vec3 position)
        {
            Check(lookout_target_add_fallen(this, Utf8(name), position, out ulong id));
            Roster.MembersChanged();
            return Target(id);
        }

        /// <summary>Adds a zone and returns its id. Lengths are in the game's units.</summary>
        public ulong AddZone(string name, Vec3[] corners, float height,
            float hidesBelow = 0, float seenWithin = 0, float footsteps = 1, float masking = 0,
            [AllowNull] string trail = null)
        {
            Check(lookout_zone_add(this, Utf8(name), corners, Size(corners), height,
                hidesBelow, seenWithin, footsteps, masking, Utf8(trail), out ulong id));
            return id;
        }

        /// <summary>Sets a fact that every target inside the zone has.</summary>
        public void SetZoneFact(ulong zone, string fact, float value) =>
            Check(lookout_zone_set_fact(this, zone, Utf8(fact), value));

        public void RemoveZone(ulong zone) => Check(lookout_zone_remove(this, zone));

        /// <summary>Every guard, in a new array. After a restore, match them to your own by name.</summary>
        public Guard[] Guards() => Array.ConvertAll(Listed<ulong>(this, lookout_world_guards), Guard);

        /// <summary>Every target, in a new array.</summary>
        public Target[] Targets() => Array.ConvertAll(Listed<ulong>(this, lookout_world_targets), Target);

        /// <summary>The id of every place, in a new array.</summary>
        public ulong[] Places() => Listed<ulong>(this, lookout_world_places);

        /// <summary>The id of every zone, in a new array.</summary>
        public ulong[] Zones() => Listed<ulong>(this, lookout_world_zones);

        public string PlaceName(ulong place)
        {
            Check(lookout_place_name(this, place, out IntPtr name));
            return Name(name);
        }

        public string ZoneName(ulong zone)
        {
            Check(lookout_zone_name(this, zone, out IntPtr name));
            return Name(name);
        }

        /// <summary>The guard with an id from a query, or from before a save.</summary>
        public Guard Guard(ulong id) => new Guard(this, id);

        /// <summary>The target with an id from an intent or a record, or from before a save.</summary>
        public Target Target(ulong id) => new Target(this, id);

        /// <summary>Without a maker, guards learn only the place. Without a range, it carries as far as its kind does.</summary>
        public void ReportNoise(string kind, Vec3 place, Target? maker = null, float range = 0, float strength = 1) =>
            Updates.OfMaker(
                new RawUpdate { Change = Change.Noise, Id = maker?.Id ?? 0, Place = place, Length = range, Value = strength }, kind);

        /// <summary>Adds a place for guards to go to and use, and returns its id.</summary>
        public ulong AddPlace(string name, Vec3 position, params string[] tags)
        {
            Check(lookout_place_add(this, Utf8(name), position, out ulong id));
            foreach (string tag in tags)
                SetPlaceTag(id, tag, true);
            return id;
        }

        /// <summary>Adds something out of order, such as an "open door", for guards to notice and use. It is a place.</summary>
        public ulong AddDisturbance(string name, Vec3 position, string tag)
        {
            Check(lookout_place_add_disturbance(this, Utf8(name), position, Utf8(tag), out ulong id));
            return id;
        }

        public void SetPlaceTag(ulong place, string tag, bool present) =>
            Check(lookout_place_set_tag(this, place, Utf8(tag), present));

        public void MovePlace(ulong place, Vec3 position) => Check(lookout_place_set_position(this, place, position));

        /// <summary>A guard on the way to it picks another.</summary>
        public void RemovePlace(ulong place) => Check(lookout_place_remove(this, place));

        /// <summary>Adds a route, in place of any with its name. One with no points is removed.</summary>
        public void SetRoute(string name, Vec3[] points, bool looped = true) =>
            Check(lookout_route_set(this, Utf8(name), points, Size(points), looped));

        /// <summary>Leaves a footprint, a drop of blood or a scent. One within 0.7 m of its maker's last is not kept.</summary>
        public void ReportTrace(string kind, Vec3 place, Target? maker = null, float lifetime = 60) =>
            Updates.OfMaker(new RawUpdate { Change = Change.Trace, Id = maker?.Id ?? 0, Place = place, Value = lifetime }, kind);

        /// <summary>A shot's path, for the Danger sense. It makes no sound and hits nobody.</summary>
        public void ReportShot(Vec3 from, Vec3 to, Target? by = null) =>
            Check(lookout_report_shot(this, by?.Id ?? 0, from, to));

        /// <summary>Lines for the game's log about what makes its guards differ from the preview's. Each comes once.</summary>
        public string[] TakeNotices()
        {
            string[] notices = Array.Empty<string>();
            while (true)
            {
                Check(Imports.lookout_world_next_notice(Flushed(), out IntPtr notice));
                if (notice == IntPtr.Zero)
                    return notices;
                Array.Resize(ref notices, notices.Length + 1);
                notices[notices.Length - 1] = Name(notice);
            }
        }

        /// <summary>Gives the preset to every guard that has one of the same name. They keep their memory and state.</summary>
        public void Reload(Preset preset) => Check(lookout_world_reload(this, preset));

        /// <summary>Puts the layer in place of the one with its name, wherever that is in use.</summary>
        public void Reload(Layer layer) => Check(lookout_world_reload_layer(this, layer));

        /// <summary>Puts these layers over every guard's preset, in order and in place of the earlier ones.</summary>
        public void SetLayers(params Layer[] layers)
        {
            Check(lookout_world_set_layers(this, Pointers(layers), Size(layers)));
            GC.KeepAlive(layers);
        }

        /// <summary>The whole state, for a save game. Ids stay the same in a restored world.</summary>
        public byte[] Save()
        {
            Check(lookout_world_save(this, out RawBytes bytes));
            return Copy(bytes);
        }

        /// <summary>Saved presets and layers that differ from their namesakes here are reloaded.</summary>
        public static World Restore(byte[] save, [AllowNull] Preset[] presets = null, [AllowNull] Layer[] layers = null)
        {
            Check(lookout_world_restore(
                save, Size(save), Pointers(presets), Size(presets), Pointers(layers), Size(layers), out IntPtr world));
            GC.KeepAlive(presets);
            GC.KeepAlive(layers);
            return new World(world);
        }

        /// <summary>Caps one step's queries of every kind. What does not fit waits its turn. 0 takes the cap away.</summary>
        public void SetQueryLimit(uint limit) => Check(lookout_world_set_query_limit(this, limit));

        /// <summary>The first release's name for <see cref="SetQueryLimit"/>.</summary>
        public void SetRayLimit(uint limit) => Check(lookout_world_set_ray_limit(this, limit));

        /// <summary>Starts a fresh tape that always holds this much of the run.</summary>
        public void StartTape(TimeSpan keep) => Check(lookout_world_start_tape(this, keep.TotalSeconds));

        public void StopTape() => Check(lookout_world_stop_tape(this));

        /// <summary>The tape as the bytes of a .capture file. The tape goes on running.</summary>
        public byte[] Capture()
        {
            Check(lookout_world_capture(this, out RawBytes bytes));
            return Copy(bytes);
        }

        /// <summary>Adds the debug drawing of every guard, or of only one, to the lists.</summary>
        public void Draw(ICollection<Line> lines, ICollection<Label> labels, Guard? only = null)
        {
            Check(lookout_draw(this, only?.Id ?? 0, out RawDrawing drawing));
            for (int i = 0; i < (int)drawing.Lines; i++)
            {
                Check(lookout_draw_line(this, Index(i), out Line line));
                lines.Add(line);
            }
            for (int i = 0; i < (int)drawing.Labels; i++)
            {
                Check(lookout_draw_label(this, Index(i), out RawLabel raw));
                labels.Add(new Label { Text = Text(raw.text), At = raw.At, Colour = raw.Colour });
            }
        }

        /// <summary>The world, for a native call that must see every update so far.</summary>
        internal World Flushed()
        {
            Updates.Flush();
            return this;
        }

        /// <summary>The same, for one that may change what has been read.</summary>
        internal World Changing()
        {
            Roster.WorldChanged();
            return Flushed();
        }

        internal Target? TargetOrNull(ulong id) => id == 0 ? (Target?)null : Target(id);

        internal string Name(IntPtr pointer)
        {
            if (!names.TryGetValue((long)pointer, out var name))
                names[(long)pointer] = name = Text(pointer);
            return name;
        }

        byte[] Copy(RawBytes raw)
        {
            var bytes = new byte[(int)raw.Size];
            Marshal.Copy(raw.data, bytes, 0, bytes.Length);
            GC.KeepAlive(this);
            return bytes;
        }

        protected override bool ReleaseHandle() { lookout_world_free(handle); return true; }
    }
}
