// Plays ./script through the C# binding, and prints the events, as player.c does.
// The script's answers come through a Host, so that each kind of query must reach the right method.

using System;
using System.Collections.Generic;
using System.IO;
using Lookout;

class Player : Host
{
    readonly Queue<string> words = new Queue<string>(File.ReadAllText("script").Split(' ', '\n'));
    readonly PresetWatcher watcher = new PresetWatcher(".");
    World world;
    int tick;

    string Word() => words.Dequeue();
    ulong Whole() => ulong.Parse(Word());
    float Number() => BitConverter.ToSingle(BitConverter.GetBytes((uint)Whole()), 0);
    Vec3 Point() => new Vec3(Number(), Number(), Number());
    Pose Pose() => new Pose(Point(), Point());
    TargetPose Figure() => new TargetPose(Point(), (Stance)Whole(), Number(), Number());
    Guard Guard() => world.Guard(Whole());
    Target? Maker() { ulong id = Whole(); return id == 0 ? (Target?)null : world.Target(id); }

    /// <summary>Whether the next answer is of this kind, rather than "nowhere".</summary>
    bool Has(string kind)
    {
        string word = Word();
        if (word != kind && word != "nowhere")
            throw new InvalidDataException($"at tick {tick}, asked for {kind} and the script has {word}");
        return word == kind;
    }

    public override bool LineIsClear(Vec3 from, Vec3 to) => Has("clear") && Whole() == 1;
    public override float Light(Vec3 at) => Has("amount") ? Number() : 0;
    public override int WallsBetween(Vec3 from, Vec3 to) => Has("amount") ? (int)Number() : 0;
    public override float? SoundPath(Vec3 from, Vec3 to, float limit) => Has("amount") ? Number() : (float?)null;
    public override Vec3? Floor(Vec3 from, Vec3 near, float within) => Has("place") ? Point() : (Vec3?)null;
    public override float? Walk(Vec3 from, Vec3 to, float limit) => Has("amount") ? Number() : float.PositiveInfinity;

    static long Thousandths(float value) => (long)((double)value * 1000.0);

    void Step()
    {
        double seconds = Whole() / 1e9;
        Whole();
        tick++;
        foreach (GuardEvent e in world.Step(seconds, this))
        {
            string kind = e.Kind.ToString().ToLowerInvariant(), cause = e.Cause.ToString().ToLowerInvariant();
            Console.WriteLine(FormattableString.Invariant(
                $"{tick} {e.Guard.Id} {kind} {e.Target?.Id ?? 0} {e.Ally?.Id ?? 0} {(uint)e.From} {(uint)e.To} {cause} {Thousandths(e.Place.X)} {Thousandths(e.Place.Y)} {Thousandths(e.Value)} {e.Name}|{e.Text}"));
        }
    }

    void Obey(string order)
    {
        switch (order)
        {
            case "guard":
                string name = Word();
                using (Preset preset = watcher.Preset(Word()))
                {
                    string squad = Word();
                    world.AddGuard(name, preset, Pose()).SetSquad(squad == "-" ? null : squad);
                }
                break;
            case "target": world.AddTarget(Word(), Figure()); break;
            case "move": world.Target(Whole()).SetPose(Figure()); break;
            case "pose": Guard().SetPose(Pose()); break;
            case "home": Guard().SetHome(Pose()); break;
            case "arrived": Guard().Arrived(); break;
            case "unreachable": Guard().Unreachable(); break;
            case "hit": Guard().ReportHit(world.Target(Whole())); break;
            case "shot":
                Target? by = Maker();
                world.ReportShot(Point(), Point(), by);
                break;
            case "noise":
                Target? maker = Maker();
                world.ReportNoise(Word(), Point(), maker, Number(), Number());
                break;
            case "reload":
                File.Copy("retuned", "sentry.preset.ron", overwrite: true);
                watcher.Poll(world, 1);
                break;
            case "step": Step(); break;
            default: throw new InvalidDataException($"at tick {tick}, the script has {order} left over");
        }
    }

    static void Main()
    {
        var player = new Player();
        player.world = new World(player.Whole(), Up.Z);
        player.watcher.Poll(player.world, 0);
        while (player.words.Count > 0)
            player.Obey(player.Word());
    }
}
