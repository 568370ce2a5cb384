// A sentry hears a thrown bottle, turns, and spots the player beside it.
//
//     mono Game.exe EXPORT_FOLDER

using System;
using Lookout;

// A wall stands across x at -5, up to y = 0. In Unity this would be one call to Physics.Linecast.
class Level : Host
{
    public override bool LineIsClear(Vec3 from, Vec3 to)
    {
        float along = (-5 - from.X) / (to.X - from.X);
        return !(along >= 0 && along <= 1) || from.Y + (to.Y - from.Y) * along > 0;
    }
}

static class Game
{
    const double FrameSeconds = 1.0 / 60;

    static int Main(string[] args)
    {
        if (args.Length != 1)
        {
            Console.Error.WriteLine("usage: Game.exe EXPORT_FOLDER");
            return 2;
        }
        try
        {
            using (var watcher = new PresetWatcher(args[0]))
            using (var sentry = watcher.Preset("sentry"))
            using (var world = new World(seed: 7, up: Up.Z))
                Play(watcher, sentry, world);
            return 0;
        }
        catch (LookoutException error)
        {
            Console.Error.WriteLine(error.Message);
            return 2;
        }
    }

    static void Play(PresetWatcher watcher, Preset sentry, World world)
    {
        var level = new Level();
        var feet = new Vec3(0, 0, 0);
        Guard gate = world.AddGuard("gate", sentry, new Pose(feet, new Vec3(1, 0, 0)));
        Target player = world.AddTarget("player", new TargetPose(new Vec3(-8, 3, 0)));

        for (int frame = 1; frame <= 180; frame++)
        {
            foreach (Reload reload in watcher.Poll(world, FrameSeconds))
                Console.WriteLine(reload.Message);
            if (frame == 30)
                world.ReportNoise("bottle", new Vec3(-4, 2, 0));

            // It stands at the origin, so the point to face is also the way to face.
            Intent intent = gate.Intent;
            if (intent.HasFace)
                gate.SetPose(new Pose(feet, intent.Face));

            foreach (GuardEvent happened in world.Step(FrameSeconds, level))
            {
                if (happened.Kind == EventKind.State)
                    Console.WriteLine($"{frame * FrameSeconds:F2} s  {happened.Text} to {happened.Name}");
            }
        }
        Console.WriteLine(gate.DebugLine);
        Console.WriteLine($"{gate.State}, and the player is {gate.MemoryOf(player).Awareness}");
    }
}
