// Calls the parts of the C# binding that the encounter does not, so that each struct and argument is checked.

using System;
using System.Collections.Generic;
using System.Text;
using Lookout;

class BindingTest : Host
{
    static readonly Vec3 Ahead = new Vec3(0, 0, 1000);

    readonly Preset preset = Preset.Load("wächter.preset.json", Bytes("{'format': 1, 'meter': {'fill_rate': 0.5}}"));
    readonly Layer keen = Layer.Load("keen.layer.ron", Bytes("Layer(format: 1, changes: {'meter.fill_rate': Set(5)})"));
    readonly World world = new World(1, Up.Y, unitsPerMetre: 100);
    readonly Guard gate;
    readonly Target player;

    BindingTest()
    {
        gate = world.AddGuard("tör", preset, new Pose(new Vec3(), Ahead));
        player = world.AddTarget("player", new TargetPose(Ahead));
    }

    public override bool LineIsClear(Vec3 from, Vec3 to) => true;

    public override float Visibility(Guard guard, Target target) => guard == gate && target != player ? 0.5f : 0;

    static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text.Replace('\'', '"'));

    static void Expect<T>(T actual, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
            throw new Exception($"expected {expected}, not {actual}");
    }

    static void Refused(Status status, Action call)
    {
        try { call(); }
        catch (LookoutException error) { Expect(error.Status, status); return; }
        throw new Exception($"expected {status}");
    }

    /// <summary>Plays on, and returns the meter in hundredths.</summary>
    int After(int tenths, Target? target = null)
    {
        for (int i = 0; i < tenths; i++)
            world.Step(0.1, this);
        return (int)Math.Round(gate.MemoryOf(target ?? player).Meter * 100);
    }

    void ViewsAgreeWithWhatHappened()
    {
        world.SetLayers(keen);
        Expect(After(5), 100);
        Record record = gate.Records()[0];
        Expect((record.TargetId, record.Awareness, record.LastKnown, record.InContact), (player.Id, Awareness.Detected, Ahead, true));
        Expect((gate.Highest, gate.Target, gate.MostAware.Progress), (Awareness.Detected, (Target?)player, 1f));
        Expect((player.Indicator.Opening, player.Indicator.Detected), (1f, true));
        Expect(gate.DebugLine.StartsWith("tör: player Detected", StringComparison.Ordinal), true);
        Expect(gate.Counter("bottles"), 0f);

        var lines = new List<Line>();
        var labels = new List<Label>();
        world.Draw(lines, labels, gate);
        Expect((lines[0].From, lines[0].Colour), (new Vec3(0, 170, 0), labels[0].Colour));
        Expect(labels[0].Text, gate.State + "\n" + gate.DebugLine);
    }

    void MultipliersAndLayersScaleTheRate()
    {
        int start = After(1);
        gate.SetMultiplier(Senses.Sight, 2);
        player.SetMultiplier(Senses.Sight, 1.5f);
        Expect(After(2) - start, 30);
        gate.SetPreset(preset.WithLayers(keen));
        Expect(After(1), 100);
        Expect(preset.Revision == preset.WithLayers(keen).Revision, false);
    }

    void EachSwitchHidesTheTarget()
    {
        var switches = new Action<bool>[]
        {
            hide => gate.SetSensing(!hide),
            hide => gate.SetSense(Senses.Sight, !hide),
            hide => gate.Block(player, hide),
            hide => player.SetTeam(hide ? 1 : (uint?)null),
            hide => gate.SetPreset(hide ? null : preset),
        };
        foreach (Action<bool> hide in switches)
        {
            gate.ForgetAll();
            hide(true);
            Expect(After(2), 0);
            hide(false);
            Expect(After(2), 10);
        }
    }

    void TheGameCanSenseForAGuard()
    {
        Target ghost = world.AddTarget("ghost", new TargetPose(Ahead), Traits.AnswersVisibility);
        int start = After(1, ghost);
        Expect(After(4, ghost) - start, 10);
        gate.ReportStimulus("smell", Ahead, Effect.Lift, 0.8f, player);
        Expect(After(1), 80);
        gate.Force(player, Awareness.Detected);
        Expect(After(0), 100);
        gate.Forget(player);
        Expect(After(0), 0);
    }

    void SavesAndCapturesComeBackAsBytes()
    {
        Refused(Status.NotFound, () => world.Capture());
        world.StartTape(TimeSpan.FromMinutes(1));
        After(5);
        Expect(Encoding.ASCII.GetString(world.Capture(), 0, 15), "Lookout capture");
        using (World restored = World.Restore(world.Save(), new[] { preset }, new[] { keen }))
            Expect(restored.Guard(gate.Id).DebugLine, gate.DebugLine);
        Refused(Status.BadFile, () => World.Restore(world.Capture()));
    }

    void MistakesThrow()
    {
        Refused(Status.BadFile, () => Preset.Load("a.preset.ron", null));
        Refused(Status.BadArgument, () => gate.SetFlag(null, true));
        Refused(Status.BadArgument, () => world.GetQuery(-1));
        Refused(Status.BadNumber, () => gate.Broadcast(float.NaN));
        player.Remove();
        Refused(Status.NoSuchTarget, () => gate.ReportHit(player));
        gate.Remove();
        Refused(Status.NoSuchGuard, gate.Arrived);
    }

    static void Main()
    {
        new BindingTest().ViewsAgreeWithWhatHappened();
        new BindingTest().MultipliersAndLayersScaleTheRate();
        new BindingTest().EachSwitchHidesTheTarget();
        new BindingTest().TheGameCanSenseForAGuard();
        new BindingTest().SavesAndCapturesComeBackAsBytes();
        new BindingTest().MistakesThrow();
        Console.WriteLine("the C# binding works");
    }
}
