use glam::Vec2;
use lookout_sim::{
    BODY_RADIUS, Controls, Cursor, Recording, Take,
    def::{Gait, ScenarioDef, ScriptStep, WallDef},
};
use proptest::prelude::*;

use crate::{recording::fingerprint, runs::*, support::*};

const YARD: &str = r#"
    duration: 12,
    level: (
        walls: [(points: [(6, -8), (6, -1)]), (points: [(6, 1), (6, 8)])],
        doors: [(name: "door", from: (6, -1), to: (6, 1))],
    ),
    guards: [(name: "gate", preset: "watcher", at: (0, 0))],
    targets: [(name: "player", at: (10, 4), script: [Wait(1), Move(to: (2, 3), gait: Run), Wait(3)])],
"#;

fn hold(take: &mut Take, direction: impl Into<Vec2>, gait: Gait, ticks: u32) {
    let direction = direction.into();
    (0..ticks).for_each(|_| take.step(Controls { direction, gait }));
}

fn take_yard(tick: u32) -> Take {
    Take::start(&record(YARD), "player", tick).expect("a target that is there")
}

fn script(recording: &Recording) -> &[ScriptStep] {
    &recording.stage().def().targets[0].script
}

fn blocked(def: &ScenarioDef) -> Vec<String> {
    let problems = def.problems().into_iter().filter(|problem| problem.message.contains("is blocked"));
    problems.map(|problem| problem.path.to_string()).collect()
}

#[test]
fn a_take_is_one_step_for_each_change_of_the_controls() {
    let mut take = take_yard(0);
    hold(&mut take, Vec2::X, Gait::Walk, 90);
    hold(&mut take, Vec2::ZERO, Gait::Walk, 30);
    take.act(ScriptStep::Shoot { at: [0.0, 0.0] });
    hold(&mut take, Vec2::Y, Gait::Run, 60);
    hold(&mut take, Vec2::NEG_X, Gait::Crouch, 60);
    hold(&mut take, Vec2::ZERO, Gait::Crouch, 60);
    let expected: Vec<ScriptStep> = from_text(
        "[Straight(to: (13, 4)), Wait(0.5), Shoot(at: (0, 0)), Straight(to: (13, 9), gait: Run),
          Stance(Crouch), Straight(to: (12, 9), gait: Crouch)]",
    );
    assert_eq!(script(&take.finish()), expected);
}

#[test]
fn a_wall_stops_a_player_who_walks_straight_at_it() {
    let mut take = take_yard(0);
    hold(&mut take, Vec2::NEG_X, Gait::Run, 200);
    assert_at(take.recording().latest(), "player", (6.0 + BODY_RADIUS, 4.0), 0.03);
    assert_eq!(script(&take.finish()).len(), 1);
}

#[test]
fn a_player_slides_along_a_wall_and_on_through_the_door() {
    let mut take = take_yard(0);
    hold(&mut take, Vec2::NEG_X, Gait::Run, 60);
    hold(&mut take, (-1.0, -1.0), Gait::Walk, 60);
    assert_at(take.recording().latest(), "player", (6.0 + BODY_RADIUS, 2.0), 0.04);
    hold(&mut take, (-1.0, -1.0), Gait::Walk, 120);
    assert!(place(take.recording().latest(), "player").x < 5.0);
}

#[test]
fn a_player_placed_tight_against_a_wall_can_walk_away() {
    let run = record(&YARD.replace("at: (10, 4)", "at: (6.1, 4)"));
    let mut take = Take::start(&run, "player", 0).expect("a target that is there");
    hold(&mut take, Vec2::X, Gait::Walk, 60);
    assert_at(take.recording().latest(), "player", (8.1, 4.0), 0.05);
    assert_eq!(blocked(take.finish().stage().def()), [""; 0]);
}

#[test]
fn taking_over_keeps_the_past_and_drops_the_future() {
    let (before, mut take) = (record(YARD), take_yard(90));
    let there = place(Cursor::default().seek(&before, 90), "player");
    assert_at(take.recording().latest(), "player", there.into(), 0.01);
    hold(&mut take, Vec2::X, Gait::Walk, 60);
    let after = take.finish();
    assert_eq!(after.events_in(0..60), before.events_in(0..60));
    assert!(matches!(
        script(&after),
        [ScriptStep::Wait(1.0), ScriptStep::Move { gait: Gait::Run, .. }, ScriptStep::Straight { .. }]
    ));
    assert_at(after.latest(), "player", (there.x + 2.0, there.y), 0.02);
}

#[test]
fn a_wall_or_a_locked_door_across_a_take_is_reported_at_its_step() {
    let through =
        YARD.replace("Wait(1), Move(to: (2, 3), gait: Run)", "Straight(to: (10, 0)), Straight(to: (2, 0))");
    let mut def = scenario(&through);
    assert_eq!(blocked(&def), [""; 0]);
    def.level.doors[0].locked = true;
    assert_eq!(blocked(&def), ["targets[0].script[1]"]);
    def.level.walls.push(WallDef::new(vec![[10.2, 2.0], [12.0, 2.0]]));
    assert_eq!(blocked(&def), ["targets[0].script[0]"]);
}

fn any_controls() -> impl Strategy<Value = (Controls, u32, bool)> {
    let gait = prop::sample::select(vec![Gait::Crouch, Gait::Walk, Gait::Run]);
    (-1..=1i8, -1..=1i8, gait, prop_oneof![1..4u32, 4..70u32], prop::bool::weighted(0.2)).prop_map(
        |(x, y, gait, ticks, throws)| {
            (Controls { direction: Vec2::new(x.into(), y.into()), gait }, ticks, throws)
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_take_replays_bit_for_bit_and_keeps_off_walls(
        clutter in any_level(12.0, 14),
        rate in prop::sample::select(vec![30, 60, 240]),
        from in 0.0..5.0,
        inputs in prop::collection::vec(any_controls(), 1..12),
    ) {
        let mut def = scenario(YARD);
        def.tick_rate = rate;
        def.level.walls.extend(clutter.walls);
        prop_assume!(clearance(&def.level, Vec2::new(10.0, 4.0), Vec2::new(10.0, 4.0)) > BODY_RADIUS);
        let before = Recording::complete(stage(def.clone()));
        let mut take = Take::start(&before, "player", before.stage().tick_at(from)).expect("a target");
        let mut seen = Vec::new();
        for (controls, ticks, throws) in inputs {
            if throws {
                take.act(ScriptStep::Throw { kind: "bottle".into(), to: [1.0, 1.0] });
            }
            for _ in 0..ticks {
                take.step(controls);
                seen.push((take.recording().ticks(), place(take.recording().latest(), "player")));
            }
        }
        let live = take.finish();
        def.targets[0].script = script(&live).to_vec();
        prop_assert_eq!(blocked(&def), [""; 0]);

        let mut replay = Recording::start(stage(def.clone()));
        replay.extend(live.ticks());
        prop_assert_eq!((live.events(), live.lanes(), live.step_ends(0)), (replay.events(), replay.lanes(), replay.step_ends(0)));
        let (mut played, mut replayed) = (Cursor::default(), Cursor::default());
        for (tick, shown) in seen {
            let moment = replayed.seek(&replay, tick);
            let at = place(moment, "player");
            prop_assert!(clearance(&def.level, at, at) > BODY_RADIUS - 0.02);
            // On screen, the step under way was not yet rounded.
            prop_assert!(at.distance(shown) < 0.15, "{at} was shown as {shown} at tick {tick}");
            if tick % 7 == 0 || tick == live.ticks() {
                prop_assert_eq!(fingerprint(played.seek(&live, tick)), fingerprint(moment));
            }
        }
    }
}

#[test]
fn a_kept_take_loses_only_the_steps_that_name_a_deleted_guard() {
    use lookout_schema::Described;
    let def: lookout_sim::def::ScenarioDef = crate::support::from_text(
        r#"(duration: 5.0, guards: [(name: "gate", preset: "sentry", at: (0.0, 0.0))],
        targets: [(name: "player", at: (1.0, 0.0), takes: [(name: "take 1", script: [Wait(1.0), TakeDown("gate")])])])"#,
    );
    let mut edited = def.clone();
    edited.guards.clear();
    let mut values = edited.to_node();
    lookout_sim::def::mend_references(&def.to_node(), &mut values).unwrap();
    let mended = lookout_sim::def::ScenarioDef::from_node(&values).unwrap();
    assert_eq!(mended.targets[0].takes[0].script, def.targets[0].takes[0].script[..1]);
}
