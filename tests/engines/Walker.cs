// A pathfinder for an open floor with z up, which the test programs share.

using System;
using System.Collections.Generic;
using Lookout;

class Walker : Pathfinder
{
    readonly Dictionary<Guard, Vec3> positions = new Dictionary<Guard, Vec3>(), ways = new Dictionary<Guard, Vec3>();

    public Vec3 Feet(Guard guard) => positions.TryGetValue(guard, out Vec3 feet) ? feet : positions[guard] = guard.Pose.Position;

    public override Vec3? Course(Guard guard, Vec3 place) =>
        ways[guard] = new Vec3(place.X - Feet(guard).X, place.Y - Feet(guard).Y, 0);

    public override PathStatus Move(Guard guard, Steering steering, double seconds, out Vec3 feet)
    {
        feet = Feet(guard);
        if (!ways.Remove(guard, out Vec3 way))
            return PathStatus.Walking;
        float left = MathF.Sqrt(way.X * way.X + way.Y * way.Y), stride = steering.Speed * (float)seconds;
        float share = left <= stride + 1e-4f ? 1 : stride / left;
        feet = positions[guard] = new Vec3(feet.X + way.X * share, feet.Y + way.Y * share, 0);
        return share == 1 ? PathStatus.Arrived : PathStatus.Walking;
    }
}
