// Runs the C# calls for facts, zones, places, traces, variables, bodies, lamps, levels and notices,
// and checks that batching changes no result.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Lookout;

class WorldTest : Host
{
    static readonly Vec3 Origin = new Vec3(0, 0, 0), East = new Vec3(1, 0, 0), Ahead = new Vec3(10, 0, 0);
    static readonly Vec3[] RoundAhead = { new Vec3(8, -2, 0), new Vec3(12, -2, 0), new Vec3(12, 2, 0), new Vec3(8, 2, 0) };

    readonly World world = new World(1, Up.Z);

    readonly Walker walker = new Walker();
    readonly List<Vec3> eyes = new List<Vec3>();

    public override bool LineIsClear(Vec3 from, Vec3 to)
    {
        eyes.Add(from);
        return from.Y < 50;
    }

    static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text.Replace('\'', '"'));

    static Preset Kind(string fields = "") =>
        Preset.Load("a.preset.ron", Bytes($"Preset(format: 2, meter: (fill_rate: 0.5), {fields})"));

    Guard Add(string fields = "", string name = "gate") => world.AddGuard(name, Kind(fields), Origin, East);

    Target Player() => world.AddTarget("player", new TargetPose(Ahead));

    /// <summary>Plays on, and returns what happened.</summary>
    List<GuardEvent> Play(int tenths) => Enumerable.Range(0, tenths).SelectMany(_ =>
    {
        world.MoveGuards(0.1, walker);
        return world.Step(0.1, this);
    }).ToList();

    static void Expect<T>(T actual, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
            throw new Exception($"expected {expected}, not {actual}");
    }

    static void Near(float actual, float expected, float within = 0.001f) =>
        Expect(Math.Abs(actual - expected) <= within ? expected : actual, expected);

    static void Refused(Status status, Action call)
    {
        try { call(); }
        catch (LookoutException error) { Expect(error.Status, status); return; }
        throw new Exception($"expected {status}");
    }

    static string Joined<T>(IEnumerable<T> items) => string.Join(" ", items);

    public void ADisguiseHoldsUntilARestrictedZoneOrAnAttack()
    {
        Guard gate = Add("disguises: {'uniform': (fact: 'disguised', unless: ['restricted'])}");
        Target player = Player();
        player.SetFact("disguised", 1);
        ulong vault = world.AddZone("vault", RoundAhead, height: 3);
        Play(5);
        Expect(gate.Highest, Awareness.Unknown);

        world.SetZoneFact(vault, "restricted", 2);
        Play(5);
        Expect((player.FactKnownTo(gate, "restricted"), player.FactKnownTo(gate, "disguised")), (2f, 1f));

        world.RemoveZone(vault);
        gate.ForgetAll();
        Play(5);
        Expect(gate.Highest, Awareness.Unknown);
        player.Attacked();
        Play(5);
        Expect(gate.MemoryOf(player).InContact, true);
        Refused(Status.NotFound, () => world.RemoveZone(vault));
        Refused(Status.BadArgument, () => world.AddZone("nothing", null, 3));
    }

    public void GrassAndLockersHide()
    {
        Guard gate = Add();
        Target player = Player();
        player.SetHidden(true);
        Play(5);
        Expect(gate.Highest, Awareness.Unknown);

        player.SetHidden(false);
        player.SetPose(new TargetPose(Ahead, Stance.Crouch));
        world.AddZone("grass", RoundAhead, height: 3, hidesBelow: 1.2f, seenWithin: 2);
        Play(5);
        Expect(gate.Highest, Awareness.Unknown);
        player.SetPose(new TargetPose(Ahead));
        Play(5);
        Expect(gate.MemoryOf(player).InContact, true);
    }

    public void GravelCarriesFootstepsAndAMachineDrownsThem()
    {
        Add();
        bool IsHeard()
        {
            world.ReportNoise("walk", Ahead, range: 6);
            return Play(5).Any(it => it.Kind == EventKind.Heard);
        }
        Expect(IsHeard(), false);
        world.AddZone("gravel", RoundAhead, height: 3, footsteps: 2);
        Expect(IsHeard(), true);
        world.AddZone("machine", RoundAhead, height: 3, masking: 15);
        Expect(IsHeard(), false);
    }

    public void AGuardUsesAPlaceAndThenDoesTheGamesTask()
    {
        Guard gate = Add(@"machine: (
            states: {'Ring': (behaviour: UsePlace(seconds: 0.0), place: 'bell'), 'Bow': (behaviour: Custom, task: 'bow')},
            transitions: {'rung': (from: 'Ring', to: 'Bow', when: Done)})");
        ulong near = world.AddPlace("near", new Vec3(3, 0, 0), "bell"), far = world.AddPlace("far", Ahead);
        world.SetPlaceTag(far, "bell", true);
        Play(1);
        Expect(gate.Intent.Place.X, 3f);
        world.RemovePlace(near);
        world.MovePlace(far, new Vec3(7, 0, 0));
        Play(2);
        Expect((gate.Intent.Movement, gate.Intent.Place.X), (Movement.GoTo, 7f));

        gate.SetPose(new Vec3(7, 0, 0), East);
        gate.Arrived();
        Expect(gate.Intent.Movement, Movement.Stay);
        GuardEvent used = Play(5).Single(it => it.Kind == EventKind.Used);
        Expect((used.PlaceId, used.Name, used.Text, gate.Task), (far, "far", "bell", "bow"));
        gate.TaskDone("bow");
        Expect(gate.Task, "");
    }

    public void AGuardWalksANamedRoute()
    {
        Guard gate = Add("machine: (states: {'Round': (behaviour: WalkRoute, route: 'yard')})");
        world.SetRoute("yard", new[] { new Vec3(0, 9, 0), new Vec3(0, 4, 0) });
        Play(1);
        Expect(gate.Intent.Place, new Vec3(0, 4, 0));
    }

    public void ATraceIsSmeltUntilItFades()
    {
        const string nose = "sight: (enabled: false), senses: {'smell': (range: 5.0, traces: ['blood'])}";
        var drop = new Vec3(3, 0, 0);
        world.ReportTrace("blood", drop, lifetime: 1);
        Guard early = Add(nose);
        Play(11);
        Guard late = Add(nose, "late");
        late.SetTeam(2);
        Play(5);
        Expect((early.Highest, early.MostAware.LastKnown, late.Highest), (Awareness.Suspicious, drop, Awareness.Unknown));
    }

    public void ATeamsVariableIsSharedFromTheNextStep()
    {
        const string shared = "variables: {'alerts': (scope: Team), 'fuse': (countdown: true)}";
        Guard gate = Add(shared), yard = Add(shared, "yard");
        gate.SetVariable("alerts", -3);
        gate.SetVariable("fuse", 2);
        Expect((yard.Counter("alerts"), gate.Counter("fuse")), (0f, 2f));
        Play(5);
        Expect((yard.Counter("alerts"), yard.Counter("fuse")), (-3f, 0f));
        Near(gate.Counter("fuse"), 1.5f, within: 0.11f);
    }

    public void OneOfASquadHoldsARole()
    {
        const string claims = @"machine: (states: {'a': (behaviour: Hold), 'b': (behaviour: Hold, on_entry: [Claim(role: 'scout')])},
            transitions: {'go': (from: 'a', to: 'b', when: Flag('go'))})";
        Guard[] squad = { Add(claims), Add(claims, "yard") };
        foreach (Guard guard in squad)
        {
            guard.SetSquad("inner");
            guard.SetFlag("go", true);
        }
        Play(5);
        Expect(Joined(squad.SelectMany(guard => guard.Roles())), "scout");
    }

    const string Patrols = "machine: (states: {'Round': (behaviour: Patrol, speed: 2.0)})";

    public void ABodyWalksItsPatrolAndWaitsAsItFaces()
    {
        Guard gate = Add(Patrols);
        gate.SetBody(new PatrolPoint(new Vec3(4, 0, 0), wait: 3, forward: new Vec3(0, 1, 0)), new PatrolPoint(Origin));
        Play(11);
        Near(gate.Pose.Position.X, 2);
        Expect((gate.Destination.IsGoing, gate.Destination.Place, gate.Destination.Speed), (true, new Vec3(4, 0, 0), 2f));
        Play(35);
        Near(gate.Pose.Position.X, 4);
        Near(gate.Pose.Forward.Y, 1);
        Play(10);
        Expect(gate.Destination.Place, Origin);

        gate.RemoveBody();
        Expect(gate.Destination.IsGoing, false);
        Refused(Status.BadArgument, () => gate.Steer(0.1, East));
        Refused(Status.BadArgument, () => gate.Walked(Origin, PathStatus.Walking));
    }

    public void ABodyCanBeSteeredByHandAndItsPostMoved()
    {
        Guard gate = Add(Patrols);
        gate.SetBody();
        Play(1);
        Expect(gate.Destination.Place, Origin);
        gate.SetHome(Ahead, East);
        Expect(gate.Destination.Place, Ahead);
        Expect(gate.Steer(0, new Vec3(-1, 0, 0)).Pivoting, true);
        Expect(gate.Steer(0.1, East).Speed, 2f);
        gate.Walked(East, PathStatus.Walking);
        Expect(gate.Pose.Position, East);
        Refused(Status.BadArgument, () => gate.Walked(Origin, (PathStatus)3));
    }

    public void AMovingTargetMakesFootsteps()
    {
        Target player = Player();
        player.StartFootsteps(interval: 0.5f, runAbove: 3);
        string Steps(float speed)
        {
            player.SetPose(new TargetPose(Ahead, speed: speed));
            world.Step(0.95, this);
            return Joined(world.Footsteps().Where(it => it.Target == player).Select(it => it.Kind));
        }
        Expect((Steps(2), Steps(3.2f)), ("walk walk", "run run"));
        player.StopFootsteps();
        Expect(Steps(2), "");
    }

    public void RaysStartAtTheEyeThatTheGameSets()
    {
        Guard gate = Add();
        Player();
        gate.SetEye(new Vec3(0, 0, 3), pitch: -10);
        Play(2);
        Expect(eyes[0], new Vec3(0, 0, 3));
        Refused(Status.BadNumber, () => gate.SetEye(null, 91));
    }

    public void LampsAddToTheAmbientLightUnlessOutOrInShadow()
    {
        Refused(Status.NotFound, () => world.LightAt(Ahead, this));
        world.SetAmbientLight(0.1f);
        ulong lamp = world.AddLamp("porch", new Vec3(10, 4, 0), radius: 8);
        world.AddLamp("behind the wall", new Vec3(10, 60, 0), radius: 200);
        Near(world.LightAt(Ahead, this), 0.6f);
        world.MoveLamp(lamp, new Vec3(10, 2, 0));
        world.SetLampLight(lamp, radius: 4, brightness: 0.4f);
        Near(world.LightAt(Ahead, this), 0.3f);
        world.SetLampOn(lamp, false);
        Near(world.LightAt(Ahead, this), 0.1f);
        Expect((world.IsLampOn(lamp), world.Targets().Length), (false, 0));
        world.RemoveLamp(lamp);
        Expect(world.LampName(world.Lamps().Single()), "behind the wall");
        Refused(Status.NotFound, () => world.IsLampOn(lamp));
        world.SetAmbientLight(null);
        Refused(Status.NotFound, () => world.LightAt(Ahead, this));
    }

    public void AGuardPutsADisturbanceRight()
    {
        Add("machine: (states: {'Tidy': (behaviour: UsePlace(seconds: 0.0), place: 'open door')})").SetBody();
        ulong door = world.AddDisturbance("cellar", new Vec3(2, 0, 0), "open door");
        Expect(Play(40).Single(it => it.Kind == EventKind.Used).PlaceId, door);
        Expect(world.Places().Length, 0);
        Expect(world.AddFallen("yard", Ahead).Name, "yard's body");
    }

    public void ALevelLoadsInTheWorldsOwnAxes()
    {
        using Layout keep = Layout.Load("keep.layout.ron", Bytes(
            "Layout(format: 2, run_above: 3.0, posts: [(name: 'gate', preset: 'a', at: (1.0, 2.0))])"));
        foreach ((Handedness handedness, float z) in new[] { (Handedness.Right, -200f), (Handedness.Left, 200f) })
        {
            using var scene = new World(1, Up.Y, 100, handedness);
            Refused(Status.NotFound, () => scene.LoadLayout(keep, new Preset[0]));
            scene.LoadLayout(keep, new[] { Kind() });
            Guard gate = scene.Guards().Single();
            Expect((gate.Name, gate.PresetName, gate.Pose.Position), ("gate", "a", new Vec3(100, 0, z)));
            Expect(keep.Figure(scene).RunAbove, 300f);
        }
    }

    public void AFlatWorldIgnoresDrawOrder()
    {
        using var flat = new World(1, Up.Z, flat: true);
        Expect(flat.AddGuard("gate", Kind(), new Vec3(1, 2, 30), East).Pose.Position, new Vec3(1, 2, 0));
    }

    public void TheGameIsToldOnceOfADefaultAnswerAndOfAnUnknownName()
    {
        Preset watchman = Preset.Load("night-watch.preset.ron", File.ReadAllBytes("presets/guards/night-watch.preset.ron"));
        Expect(watchman.Queries().Contains(QueryKind.Light), true);
        world.AddGuard("gate", watchman, Origin, East).SetFlag("alram", true);
        world.AddTarget("player", new TargetPose(new Vec3(4, 0, 0)));
        Play(3);
        string[] notices = world.TakeNotices();
        Expect((notices.Count(it => it.Contains("Light query")), notices.Count(it => it.Contains("`alram`"))), (1, 1));
        Play(3);
        Expect(world.TakeNotices().Intersect(notices).Count(), 0);
    }

    public void OneWatcherServesSeveralWorldsAndLaterGuards()
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        void Export(string state) => File.WriteAllBytes(Path.Combine(folder.FullName, "a.preset.ron"),
            Bytes($"Preset(format: 1, machine: (states: {{'only': (label: '{state}', behaviour: Hold)}}))"));
        Export("Old");
        using var watcher = new PresetWatcher(folder.FullName);
        using var other = new World(2, Up.Z);
        Preset old = watcher.Preset("a");
        Guard here = world.AddGuard("here", old, Origin, East);
        watcher.LoadLayout(other, Layout.Load("b.layout.ron", Bytes("Layout(format: 2, posts: [(name: 'there', preset: 'a', at: (0, 0))])")));
        Export("New");
        watcher.Poll(world, 1);
        watcher.Update(other);
        Expect((here.State, other.Guards().Single().State, other.AddGuard("later", old, Origin, East).State), ("New", "New", "New"));
        folder.Delete(recursive: true);
    }

    public void ARestoredWorldListsWhatItHolds()
    {
        Add(name: "gone").Remove();
        Guard gate = Add(name: "tör");
        Add(name: "yard");
        Player();
        world.AddPlace("bell", Ahead);
        world.AddZone("vault", RoundAhead, height: 3);
        int queries = world.BeginStep(0.5);
        gate.SetPose(new Vec3(1, 2, 0), East);
        using World restored = World.Restore(world.Save());
        Expect(Joined(restored.Guards().Select(it => it.Name)), "tör yard");
        Expect((restored.Guards()[0].Id, restored.Guards()[0].Pose.Position), (gate.Id, new Vec3(1, 2, 0)));
        Expect(restored.Targets().Single().Name, "player");
        Expect((restored.PlaceName(restored.Places().Single()), restored.ZoneName(restored.Zones().Single())), ("bell", "vault"));
        Expect((restored.QueryCount, restored.GetQuery(0).To), (queries, world.GetQuery(0).To));
    }

    public void AMistakeThrowsFromItsOwnCallAndLosesNoOtherUpdate()
    {
        Guard gate = Add(), gone = Add(name: "gone");
        Target player = Player(), lure = Player();
        gone.Remove();
        lure.Remove();
        gate.SetFlag("kept", true);
        Refused(Status.BadNumber, () => gate.SetPose(new Vec3(float.NaN, 0, 0), East));
        Refused(Status.BadNumber, () => gate.SetHome(Origin, new Vec3(1e30f, 0, 0)));
        Refused(Status.BadNumber, () => gate.SetVariable("a", float.PositiveInfinity));
        Refused(Status.BadNumber, () => player.SetPose(new TargetPose(Ahead, speed: -1)));
        Refused(Status.BadArgument, () => player.SetPose(new TargetPose(Ahead, (Stance)9)));
        Refused(Status.BadNumber, () => world.ReportNoise("walk", Ahead, range: -1));
        Refused(Status.NoSuchGuard, () => gone.SetPose(Origin, East));
        Refused(Status.NoSuchGuard, () => _ = gone.Intent);
        Refused(Status.NoSuchTarget, () => world.ReportTrace("blood", Ahead, lure));
        Expect(gate.Counter("kept"), 1f);
        for (int i = 0; i < 3000; i++)
            gate.SetVariable("wert " + i % 7, i);
        Expect(gate.Counter("wert 3"), 2999f);

        world.Dispose();
        try { gate.SetPose(Origin, East); }
        catch (ObjectDisposedException) { return; }
        throw new Exception("a disposed world took a pose");
    }

    /// <summary>A restored copy has read nothing yet, so it is the oracle for what the binding has kept.</summary>
    public void WhatIsReadInBatchesIsNeverStale()
    {
        var random = new Random(7);
        Preset preset = Kind(@"machine: (
            states: {'a': (behaviour: WalkRoute, route: 'yard'), 'b': (behaviour: Custom, task: 'bow')},
            transitions: {'go': (from: 'a', to: 'b', when: Flag('go')), 'back': (from: 'b', to: 'a', when: Done)})");
        world.SetRoute("yard", RoundAhead);
        Target player = Player();
        List<Guard> guards = Enumerable.Range(0, 4).Select(i => world.AddGuard($"g{i}", preset, Origin, East)).ToList();
        Vec3 Somewhere() => new Vec3(random.Next(-9, 10), random.Next(-9, 10), 0);
        Action<Guard>[] changes =
        {
            guard => world.Step(0.1, this),
            guard => world.Step(0.3, this),
            guard => guard.SetPose(Somewhere(), Somewhere()),
            guard => guard.SetHome(Somewhere(), East),
            guard => guard.Arrived(),
            guard => guard.SetBody(new PatrolPoint(Somewhere()), new PatrolPoint(Somewhere())),
            guard => guard.RemoveBody(),
            guard => world.MoveGuards(random.Next(3), walker),
            guard => guard.SetEye(null, random.Next(90)),
            guard => guard.Unreachable(),
            guard => guard.SetFlag("go", random.Next(4) == 0),
            guard => guard.TaskDone("bow"),
            guard => guard.Force(player, Awareness.Detected),
            guard => guard.ForgetAll(),
            guard => player.SetPose(new TargetPose(Somewhere())),
            guard => world.ReportNoise("run", Somewhere(), player),
            guard => { guard.Remove(); guards[guards.IndexOf(guard)] = world.AddGuard("new", preset, Origin, East); },
        };
        object Read(Guard it, Target target) => (it.Intent, it.Destination, it.StateKey, it.Highest, it.Task, it.MemoryOf(target).Meter, it.MostAware.Awareness);
        for (int i = 0; i < 400; i++)
        {
            changes[random.Next(changes.Length)](guards[random.Next(guards.Count)]);
            object[] read = guards.Select(it => Read(it, player)).ToArray();
            using World copy = World.Restore(world.Save());
            for (int g = 0; g < guards.Count; g++)
                Expect(read[g], Read(copy.Guard(guards[g].Id), copy.Target(player.Id)));
        }
    }

    static int Main()
    {
        int failed = 0;
        foreach (var test in typeof(WorldTest).GetMethods().Where(it => it.DeclaringType == typeof(WorldTest) && !it.IsVirtual))
        {
            try { test.Invoke(new WorldTest(), null); }
            catch (Exception error) { failed++; Console.Error.WriteLine($"{test.Name}: {error.InnerException}"); }
        }
        Console.WriteLine($"{failed} failed");
        return failed;
    }
}
