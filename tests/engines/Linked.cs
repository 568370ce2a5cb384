// Links a C# game to the listener that .ci/link has started, and plays until a sentry has spotted the player.

using System;
using Lookout;

static class Linked
{
    class OpenField : Host
    {
        public override bool LineIsClear(Vec3 from, Vec3 to) => true;
    }

    static void Main(string[] args)
    {
        using (var watcher = new PresetWatcher(args[0]))
        using (var sentry = watcher.Preset("sentry"))
        using (var world = new World(seed: 7, up: Up.Z))
        {
            world.Link("Linked C#");
            world.AddToOutline("fence", new[] { new Vec3(-3, -2, 0), new Vec3(-3, 2, 0) }, height: 1.1f);
            world.FinishOutline();
            world.AddGuard("gate", sentry, new Vec3(0, 0, 0), new Vec3(1, 0, 0), pinned: true);
            world.AddTarget("player", new TargetPose(new Vec3(8, 0, 0)));
            var level = new OpenField();
            for (int frame = 0; frame < 180; frame++)
                if (!world.LinkPaused())
                    world.Step(1.0 / 60, level);
            for (var line = world.NextLinkMessage(); line != null; line = world.NextLinkMessage())
                Console.WriteLine(line);
            world.Unlink();
        }
    }
}
