using System;
using static Lookout.Native;

namespace Lookout
{
    public sealed partial class World
    {
        RawLampRay[] lampRays = new RawLampRay[8];
        byte[] clearLampRays = Array.Empty<byte>();

        /// <summary>With a light from 0 to 1, the world works out light from its lamps. With null, it asks the host.</summary>
        public void SetAmbientLight(float? light) => Check(light.HasValue
            ? lookout_world_set_ambient_light(this, light.Value)
            : lookout_world_clear_ambient_light(this));

        /// <summary>Adds a lit lamp above this point of the floor, and returns its id. A height of 0 is just under 2 m.</summary>
        public ulong AddLamp(string name, Vec3 position, float radius, float brightness = 1, float height = 0)
        {
            Check(lookout_lamp_add(this, Utf8(name), position, radius, brightness, height, out ulong id));
            return id;
        }

        /// <summary>While it is out, guards can notice it and light it again.</summary>
        public void SetLampOn(ulong lamp, bool on) => Check(lookout_lamp_set_on(this, lamp, on));

        public bool IsLampOn(ulong lamp)
        {
            Check(lookout_lamp_is_on(this, lamp, out bool on));
            return on;
        }

        public void MoveLamp(ulong lamp, Vec3 position) => Check(lookout_lamp_set_position(this, lamp, position));

        public void SetLampLight(ulong lamp, float radius, float brightness) =>
            Check(lookout_lamp_set_light(this, lamp, radius, brightness));

        public void RemoveLamp(ulong lamp) => Check(lookout_lamp_remove(this, lamp));

        /// <summary>The id of every lamp, in a new array.</summary>
        public ulong[] Lamps() => Listed<ulong>(this, lookout_world_lamps);

        public string LampName(ulong lamp)
        {
            Check(lookout_lamp_name(this, lamp, out IntPtr name));
            return Name(name);
        }

        /// <summary>How lit a target's middle is to the guards, for a light gem. It needs an ambient light.</summary>
        public float LightAt(Vec3 at, Host host)
        {
            Check(lookout_light_rays(this, at, lampRays, Size(lampRays), out UIntPtr count));
            if ((int)count > lampRays.Length)
                Check(lookout_light_rays(this, at, Reserve(ref lampRays, (int)count), count, out count));
            Reserve(ref clearLampRays, (int)count);
            for (int i = 0; i < (int)count; i++)
                clearLampRays[i] = (byte)(host.CloseLineIsClear(lampRays[i].From, lampRays[i].To) ? 1 : 0);
            Check(lookout_light_at(this, at, clearLampRays, count, out float light));
            return light;
        }
    }
}
