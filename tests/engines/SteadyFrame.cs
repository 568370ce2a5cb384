// Counts the garbage and the native calls in a steady frame of 100 guards.
//
//     dotnet Program.dll EXPORT_FOLDER

using System;
using Lookout;

class SteadyFrame : Host
{
    const int Guards = 100, WarmUp = 1800, Frames = 600, MostCalls = 19;
    const double Seconds = 1.0 / 60;

    readonly PresetWatcher watcher;
    readonly World world = new World(seed: 7, up: Up.Z);
    readonly Guard[] guards = new Guard[Guards];
    readonly Vec3[] feet = new Vec3[Guards];
    readonly Target player;
    readonly Walker walker;
    int frame, events;
    float shown;

    SteadyFrame(string folder, bool withBodies)
    {
        walker = withBodies ? new Walker() : null;
        watcher = new PresetWatcher(folder);
        using Preset sentry = watcher.Preset("sentry");
        for (int i = 0; i < Guards; i++)
        {
            feet[i] = new Vec3(i % 10 * 8 - 36, i / 10 * 8 - 36, 0);
            guards[i] = world.AddGuard($"guard {i}", sentry, new Pose(feet[i], new Vec3(1, 0, 0)));
            if (withBodies)
                guards[i].SetBody(new PatrolPoint(feet[i], wait: 1), new PatrolPoint(new Vec3(feet[i].X, feet[i].Y + 6, 0)));
        }
        player = world.AddTarget("player", new TargetPose(new Vec3(20, 0, 0)));
        if (withBodies)
            player.StartFootsteps();
    }

    // A wall stands along the y axis.
    public override bool LineIsClear(Vec3 from, Vec3 to) => from.X < 0 == to.X < 0;

    /// <summary>Without bodies, the game moves each guard by its intent and reports the player's footsteps.</summary>
    void Frame()
    {
        watcher.Poll(world, Seconds);
        double angle = ++frame * Seconds / 4;
        var at = new Vec3(20 * (float)Math.Cos(angle), 20 * (float)Math.Sin(angle), 0);
        player.SetPose(new TargetPose(at, speed: 5));
        if (walker == null && frame % 24 == 0)
            world.ReportNoise("run", at, player);
        for (int i = 0; i < Guards; i++)
        {
            guards[i].SetFlag("alarm", frame % 600 < 300);
            if (walker == null)
                FollowIntent(i);
        }
        if (walker != null)
            world.MoveGuards(Seconds, walker);
        events += world.Step(Seconds, this).Count;
        foreach (Guard guard in guards)
            shown += guard.MostAware.Progress + guard.State.Length;
        shown += player.Indicator.Opening + world.TakeNotices().Length;
        if (walker != null)
            shown += world.Footsteps().Count;
    }

    void FollowIntent(int i)
    {
        Intent intent = guards[i].Intent;
        var way = new Vec3(1, 0, 0);
        if (intent.Movement == Movement.GoTo)
        {
            way = new Vec3(intent.Place.X - feet[i].X, intent.Place.Y - feet[i].Y, 0);
            float distance = MathF.Sqrt(way.X * way.X + way.Y * way.Y), share = intent.Speed * (float)Seconds / distance;
            if (distance <= intent.Within || share >= 1)
                guards[i].Arrived();
            else
                feet[i] = new Vec3(feet[i].X + way.X * share, feet[i].Y + way.Y * share, 0);
        }
        guards[i].SetPose(new Pose(feet[i], way));
    }

    bool Measure(string title)
    {
        while (frame < WarmUp)
            Frame();
        long calls = Native.Calls, most = 0, bytes = GC.GetAllocatedBytesForCurrentThread();
        events = 0;
        for (int i = 0; i < Frames; i++)
        {
            long before = Native.Calls;
            Frame();
            most = Math.Max(most, Native.Calls - before);
        }
        bytes = GC.GetAllocatedBytesForCurrentThread() - bytes;
        double mean = (double)(Native.Calls - calls) / Frames;
        Console.WriteLine($"{title}: {Frames} frames, {events} events, {bytes} bytes of garbage, {mean:F1} native calls a frame and at most {most}");
        return bytes == 0 && most <= MostCalls && events > 0;
    }

    static int Main(string[] args) =>
        new SteadyFrame(args[0], false).Measure("moved by the game") & new SteadyFrame(args[0], true).Measure("with bodies") ? 0 : 1;
}
