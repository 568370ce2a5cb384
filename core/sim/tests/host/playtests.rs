//! Scenarios made of a game's run, and where players were spotted over many.

use glam::Vec2;
use lookout_runtime::{GuardCommand, Layer, Noise, Report, Sense, Stance, TargetCommand, TargetDef, ZoneDef};
use lookout_schema::{Described, print};
use lookout_sim::{
    Cursor, EventKind, LevelCache, Recording, SenseTracer, Stage,
    analysis::Progress,
    checks::judge,
    def::{Action, ScenarioDef, ScriptStep},
    heading,
    playtest::{LevelReport, Playtest, Reenactment, Stretch},
};

use crate::{
    game::{Game, Legs, point, stock},
    runs::{picked, place},
    support::{assert_near, from_text},
};

const SQUARE: [(Vec2, f32); 4] =
    [(Vec2::new(4.0, 0.0), 0.0), (Vec2::new(4.0, 4.0), 1.5), (Vec2::new(0.0, 4.0), 0.0), (Vec2::ZERO, 1.0)];

fn reenact(game: &Game, stretch: &Stretch) -> Reenactment {
    Reenactment::of(&game.recording(), stretch, &Progress::default()).expect("a scenario")
}

fn last(game: &Game) -> Reenactment {
    reenact(game, &Stretch::Around(u32::MAX))
}

/// By way of its text, as it would be saved.
fn run(made: &Reenactment) -> Recording {
    let def: ScenarioDef = from_text(&print(&made.def.to_node()));
    Recording::complete(
        Stage::new(def, made.library.clone(), &mut LevelCache::default()).expect("a valid scenario"),
    )
}

/// On the game's clock.
fn first_detection(made: &Reenactment, run: &Recording) -> Option<f64> {
    run.events().iter().find(|it| it.detected().is_some()).map(|it| made.from + run.stage().seconds(it.tick))
}

#[track_caller]
fn assert_spots_at(made: &Reenactment, expected: f64) {
    let found = first_detection(made, &run(made)).expect("a detection");
    assert!((found - expected).abs() <= 0.25, "at {found} s, and in the game at {expected} s");
    assert!(made.miss() <= Reenactment::TOLERANCE);
}

/// A gate guard who looks along x, and a player who is out of his range.
fn yard(legs: Legs) -> Game {
    let mut game = Game::new(Vec2::new(20.0, 0.0));
    game.add_guard("gate", Vec2::ZERO, 0.0, legs, &[]);
    game
}

#[test]
fn a_scenario_spots_the_player_within_a_quarter_of_a_second_however_the_game_moves_its_guards() {
    for (seed, legs) in
        (0..12u8).zip([Legs::Body, Legs::Own(1.0), Legs::Own(0.7), Legs::Own(1.3), Legs::None].iter().cycle())
    {
        let (bearing, speed) = (f32::from(seed) * 47.0, 0.9 + f32::from(seed % 4) * 0.6);
        let mut game = Game::new(heading(bearing) * 26.0);
        game.set_walls(&[
            ("shed", [(9.0, -2.0), (9.0, 3.0)], None),
            ("hedge", [(-6.0, 7.0), (3.0, 9.0)], Some(1.2)),
        ]);
        game.add_guard("yard", Vec2::ZERO, 0.0, *legs, &SQUARE);
        game.add_guard("gate", Vec2::new(-3.0, -3.0), 200.0, *legs, &[]);
        game.wait(f64::from(seed) * 0.83);
        while game.detections.is_empty() {
            game.play(1.0, |now| -heading(bearing + 35.0 * libm::sinf(now * 1.3)) * speed);
            assert!(game.now() < 60.0, "seed {seed} is never spotted");
        }
        let made = reenact(&game, &Stretch::Around(0));
        println!(
            "seed {seed}, {legs:?}: from {:.2} s of {:.2} s, off by {:.3} s",
            made.from,
            game.detections[0],
            made.miss()
        );
        assert_spots_at(&made, game.detections[0]);
        assert!(*legs != Legs::Body || made.from == 0.0, "a body walks as in the preview, so nothing is cut");
    }
}

#[test]
fn the_player_retraces_the_real_route_with_its_stances_and_noises() {
    let mut game = Game::new(Vec2::new(40.0, 0.0));
    game.add_guard("gate", Vec2::ZERO, 180.0, Legs::Body, &[]);
    game.play(2.0, |now| heading(now * 60.0) * (1.0 + now));
    game.stance = Stance::Crouch;
    game.play(1.0, |_| Vec2::Y * 0.7);
    let noise = Noise::new("bottle", point(Vec2::new(50.0, 9.0)), None);
    game.world.report(Report::Noise(noise)).expect("a valid noise");
    game.wait(1.0);
    game.teleport((70.0, 70.0));
    game.wait(1.0);
    let (made, mut cursor) = (last(&game), Cursor::default());
    let (played, replayed) = (game.recording(), run(&made));

    for pair in game.trail.windows(2).filter(|pair| pair[0].1.distance(pair[1].1) < 1.0) {
        let [(before, from), (after, to)] = [pair[0], pair[1]];
        let moment = cursor.seek(&replayed, replayed.stage().tick_at(before.midpoint(after)));
        let share = (moment.seconds() - before) / (after - before);
        if (0.05..0.95).contains(&share) {
            assert!(place(moment, "player").distance(from.lerp(to, share as f32)) < 0.06, "at {before} s");
        }
    }
    let stance =
        |seconds| Cursor::default().seek(&replayed, replayed.stage().tick_at(seconds)).targets()[0].stance();
    assert_eq!([stance(1.9), stance(2.15)], [Stance::Stand, Stance::Crouch]);
    let noises = |run| {
        picked(run, |it| if let EventKind::Noise { kind, .. } = it { Some(kind.clone()) } else { None })
    };
    let (heard, again) = (noises(&played), noises(&replayed));
    // A footstep every 0.4 s of the 2 s upright, perhaps one more as the last frame overruns, and the bottle.
    assert!((6..=7).contains(&heard.len()) && heard.len() == again.len(), "{heard:?} and {again:?}");
    assert!(heard.iter().zip(&again).all(|(one, other)| one.1 == other.1 && (one.0 - other.0).abs() < 0.04));
    let script = &made.def.targets[0].script;
    assert!(script.len() < 30 && script.contains(&ScriptStep::Teleport { to: [70.0, 70.0] }), "{script:?}");
    assert!(
        made.in_game.is_none() && made.in_run.is_none() && judge(&made.check().expect, &replayed).is_ok()
    );
}

#[test]
fn a_patrol_is_copied_from_a_body_or_else_told_from_the_poses_and_begins_where_the_guard_was() {
    for legs in [Legs::Body, Legs::Own(1.0)] {
        let mut game = Game::new(Vec2::new(90.0, 0.0));
        game.add_guard("yard", Vec2::ZERO, 0.0, legs, &SQUARE);
        game.wait(34.0);
        // After 4 s it is on the square's second side.
        let recording = game.recording();
        let made = reenact(&game, &Stretch::Ticks(recording.stage().tick_at(4.0)..=recording.ticks()));
        let guard = &made.def.guards[0];
        let corners = Vec::from_iter(guard.patrol.iter().map(|&at| Vec2::from(at).round()));
        assert_eq!(corners, [1, 2, 3, 0].map(|index| SQUARE[index].0), "{legs:?}");
        assert_eq!(Vec::from_iter(guard.stops.iter().map(|stop| stop.point)), [0, 2]);
        assert_near(guard.stops[0].wait, 1.5, 0.15);
        assert_near(guard.at[0], 4.0, 0.02);
    }
}

#[test]
fn a_guard_that_the_game_never_moves_is_pinned() {
    let pinned = |legs| {
        let mut game = yard(legs);
        game.play(6.0, |_| Vec2::NEG_X * 1.5);
        last(&game).def.guards[0].pinned
    };
    assert_eq!([pinned(Legs::None), pinned(Legs::Own(1.0))], [true, false]);
}

#[test]
fn the_scenario_is_of_the_spotting_at_the_playhead_and_can_be_kept_as_a_check() {
    let mut game = yard(Legs::None);
    for _ in 0..2 {
        game.play(5.0, |_| Vec2::NEG_X * 1.5);
        game.teleport((20.0, 0.0));
        game.wait(9.0);
    }
    let recording = game.recording();
    assert_eq!((recording.spottings().len(), game.detections.len()), (2, 2));
    for (seconds, spotting) in [(0.0, 0), (12.0, 0), (27.0, 1)] {
        let made = reenact(&game, &Stretch::Around(recording.stage().tick_at(seconds)));
        assert_spots_at(&made, game.detections[spotting]);
        assert!(judge(&made.check().expect, &run(&made)).is_ok());
    }
}

#[test]
fn a_range_that_was_dragged_over_the_player_gives_a_scenario_that_begins_with_the_drag() {
    let mut game = yard(Legs::Body);
    game.wait(7.3);
    let mut def = stock("sentry").def().clone();
    (def.sight.range, def.sight.keep_range) = (22.0, 25.0);
    game.world.reload(&lookout_runtime::Preset::new("sentry", def).expect("a valid preset"));
    game.wait(3.0);
    let made = last(&game);
    assert_spots_at(&made, game.detections[0]);
    assert_eq!(made.library.presets[&lookout_schema::Name::from("sentry")].def().sight.range, 22.0);
    assert_near(made.from as f32, 7.2, 0.25);
}

#[test]
fn what_the_game_told_the_runtime_becomes_the_timeline_and_the_rest_is_named() {
    let mut game = yard(Legs::Body);
    let slow = Layer::from_ron("slow", r#"Layer(format: 1, changes: {"meter.fill_rate": Set(0.6)})"#);
    game.world.set_layers(&[slow.expect("a valid layer")]);
    let mut grass =
        ZoneDef::new("grass", [(9.0, -1.0), (12.0, -1.0), (12.0, 1.0)].map(|it| point(it.into())).to_vec());
    grass.hides_below = 100.0;
    game.world.add_zone(grass).expect("a valid zone");
    let mut coin = TargetDef::new("coin", point(Vec2::Y));
    coin.thing = true;
    game.world.add_target(coin).expect("a valid thing");
    let late = game.add_guard("late", Vec2::new(0.0, 50.0), 90.0, Legs::None, &[]);
    game.world.command(late, GuardCommand::Squad(Some("reserve".into()))).expect("a guard");
    game.world.command(late, GuardCommand::Team(2)).expect("a guard");
    game.wait(1.0);
    game.world.command(late, GuardCommand::Sense(Sense::Hearing, false)).expect("a guard");
    game.teleport((8.0, 3.0));
    for _ in 0..150 {
        let shade = TargetCommand::Multiplier(Sense::Sight, 0.5);
        game.world.command_target(game.player, shade).expect("a target");
        game.wait(0.001);
    }
    let made = last(&game);
    assert_spots_at(&made, game.detections[0]);
    assert_near(game.detections[0] as f32, 1.0 + 1.0 / (0.6 * 0.5), 0.15);
    let actions = Vec::from_iter(made.def.timeline.iter().map(|timed| &timed.action));
    assert!(matches!(
        actions[..],
        [Action::Sense { on: false, .. }, Action::TargetMultiplier { factor: 0.5, .. }]
    ));
    assert_eq!((&made.def.layers[..], made.def.level.zones[0].hides_below), (&["slow".into()][..], 1.0));
    assert_eq!((made.def.guards[1].squad.as_deref(), made.def.guards[1].team), (Some("reserve"), 2));
    assert_eq!(made.left_out, ["things for guards to notice"]);
}

#[test]
fn a_scenario_that_cannot_match_the_game_says_so() {
    let mut game = Game::new(Vec2::new(-8.0, 0.0));
    let guard = game.add_guard("gate", Vec2::ZERO, 0.0, Legs::None, &[]);
    game.wait(1.0);
    let (sense, effect) = (Sense::Close, lookout_runtime::Effect::Confirm);
    let stimulus =
        Report::Stimulus { guard, target: Some(game.player), sense, place: point(Vec2::ZERO), effect };
    game.world.report(stimulus).expect("a valid stimulus");
    game.wait(1.0);
    let made = last(&game);
    assert!(made.in_game.is_some() && made.in_run.is_none() && made.miss() > Reenactment::TOLERANCE);
    assert_eq!(made.left_out, ["what the game sensed for a guard"]);
}

#[test]
fn cones_are_cut_by_the_outline_of_the_moment_and_a_blocked_ray_names_its_piece() {
    let mut game = Game::new(Vec2::new(10.0, 0.0));
    game.add_guard("gate", Vec2::ZERO, 0.0, Legs::None, &[]);
    let low = ("crates", [(9.0, -3.0), (9.0, 3.0)], Some(1.2));
    game.set_walls(&[("shutter", [(5.0, -3.0), (5.0, 3.0)], None), low]);
    game.wait(1.0);
    game.set_walls(&[low]);
    game.wait(1.0);
    let (run, mut cursor, mut tracer) = (game.recording(), Cursor::default(), SenseTracer::default());
    for (seconds, reach, name) in [(0.8, 5.0, "shutter"), (1.8, 15.0, "crates"), (0.5, 5.0, "shutter")] {
        let moment = cursor.seek(&run, run.stage().tick_at(seconds));
        let area = moment.sight_area(&moment.guards()[0]);
        let ahead = area.rim.iter().filter(|it| it.y.abs() <= 3.001).map(|it| it.x).fold(0.0, f32::max);
        assert_near(ahead, reach, 0.1);
        assert!(!area.strips.is_empty(), "the floor's height does not blind it");
        let look = tracer.sighting(&run, moment, "gate", "player").expect("a look");
        let middle = &look.gates.rays[0];
        assert_eq!(look.piece_in_the_way(middle).map(|piece| piece.name.as_str()), Some(name));
        assert_near(middle.to[2], 0.9, 1e-3);
    }
}

#[test]
fn a_retraced_line_takes_its_time_at_any_tick_rate_and_passes_through_walls() {
    for rate in [10, 144] {
        let mut run = crate::runs::start(&format!(
            r#"duration: 3.0, tick_rate: {rate}, level: (walls: [(points: [(1, -5), (1, 5)])]), targets: [
                (name: "player", at: (0, 0), script: [Wait(0.25), Retrace(to: (7, 0), seconds: 1.75)])]"#
        ));
        let moment = crate::runs::at(&mut run, 1.0);
        crate::runs::assert_at(moment, "player", (3.0, 0.0), 1e-3);
        assert_near(moment.targets()[0].speed(), 4.0, 1e-3);
        crate::runs::assert_at(crate::runs::at(&mut run, 2.0), "player", (7.0, 0.0), 0.0);
    }
}

#[test]
fn captures_are_sorted_by_level_and_a_chase_is_one_spotting() {
    let playtest = |wall: f32, at: (f32, f32)| {
        let mut game = Game::new(at.into());
        game.set_walls(&[("", [(wall, 30.0), (wall + 1.0, 30.0)], None)]);
        game.add_guard("gate", Vec2::ZERO, 0.0, Legs::None, &[]);
        game.add_guard("tower", Vec2::new(20.0, 0.0), 180.0, Legs::None, &[]);
        game.wait(2.0);
        // Into the other's view, while the first still hunts.
        game.teleport((20.0 - at.0, at.1));
        game.wait(2.0);
        Playtest::of(&game.capture())
    };
    let all =
        [(7.0, (3.0, 1.0)), (0.0, (3.0, 1.0)), (0.0, (17.0, 2.0)), (0.0, (4.0, 0.0)), (0.0, (10.0, 90.0))];
    let reports = LevelReport::of(&all.map(|(wall, at)| playtest(wall, at)));
    assert_eq!(Vec::from_iter(reports.iter().map(|it| it.captures.len())), [4, 1]);
    let marks =
        reports[0].marks.iter().map(|it| (it.capture, it.spotting.guard.as_str(), it.spotting.at.round()));
    let expected = [(1, "gate", (3.0, 1.0)), (2, "tower", (17.0, 2.0)), (3, "gate", (4.0, 0.0))];
    assert_eq!(Vec::from_iter(marks), expected.map(|(capture, guard, at)| (capture, guard, Vec2::from(at))));
    assert_eq!(reports[0].guards(), [(&"gate".into(), 2), (&"tower".into(), 1)]);
    assert_near(reports[0].marks[0].seconds as f32, 1.11, 0.15);
}
