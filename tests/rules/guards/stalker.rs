use glam::Vec3;
use lookout_runtime::{Answer, Indicator, Ink, Query};

use crate::fixture::{Game, LEAVE, Place, Run, Scene, assert_close, assert_place, polar, preset};

fn stalker(thief_at: Place, script: &str) -> Scene {
    Scene::new("stalker", 12.0).thief(thief_at, script)
}

fn detection_time(thief_at: Place, script: &str) -> f32 {
    stalker(thief_at, script).run().awareness("gate").time("Detected")
}

fn indicator(run: &Run, time: f32) -> Indicator {
    let now = run.at(time).0;
    now.world().indicator(now.targets()[0].id())
}

#[test]
fn it_sees_in_a_120_degree_cone_of_14_metres() {
    for (distance, angle, seen) in
        [(13.9, 59.0, true), (13.9, -59.0, true), (14.1, 0.0, false), (6.0, 61.0, false), (6.0, -61.0, false)]
    {
        assert_eq!(stalker(polar(distance, angle), "").run().noticed(), seen, "{distance} m at {angle}°");
    }
}

#[test]
fn walls_and_smoke_block_its_sight() {
    assert!(!stalker((10.0, 0.0), "").wall_at(5.0).run().noticed());
    assert!(!stalker((10.0, 0.0), "").level("smoke: [(at: (5.0, 0.0), radius: 1.0)]").run().noticed());
    assert!(stalker((10.0, 0.0), "").level("smoke: [(at: (5.0, 1.5), radius: 1.0)]").run().noticed());
}

#[test]
fn it_notices_a_stranger_within_2_5_metres_behind_it_given_a_clear_line() {
    assert!(stalker((-2.45, 0.0), "").run().awareness("gate").has("Detected"));
    assert!(!stalker((-2.55, 0.0), "").run().noticed());
    assert!(!stalker((-2.0, 0.0), "").wall_at(-1.0).run().noticed());
}

#[test]
fn no_other_guard_holds_a_remembered_target_through_a_wall() {
    for preset in ["stalker", "trooper", "warden", "night-watch"] {
        let run = Scene::new(preset, 3.0).wall_at(-1.0).thief((-1.5, 0.0), r#"Hit("gate")"#).run();
        run.awareness("gate").is(&[("Detected", 0.0), ("Lost", 0.5)]);
    }
}

#[test]
fn attention_fills_in_half_a_second_at_2_metres_and_3_seconds_at_14() {
    let times = [2.0, 5.0, 9.0, 14.0].map(|distance| detection_time((distance, 0.0), ""));
    assert!(times.is_sorted_by(|near, far| near < far), "{times:?}");
    assert_close(times[0], 0.5, 0.12);
    assert_close(times[3], 3.0, 0.12);
}

#[test]
fn attention_fills_slower_for_a_crouching_target_and_faster_for_a_running_one() {
    let standing = detection_time((12.0, 0.0), "");
    assert!(detection_time((12.0, 0.0), "Stance(Crouch)") > standing + 0.5);
    // It runs further off than the other stood, and out of earshot.
    assert!(detection_time((12.0, -4.0), "Move(to: (12.0, 7.0), gait: Run)") < standing - 0.3);
}

#[test]
fn it_stops_and_stares_while_attention_fills() {
    let scene = Scene::empty("stalker", 2.8).guard("gate", (0.0, 0.0), "patrol: [(0.0, 0.0), (20.0, 0.0)]");
    let run = scene.walking().thief((-40.0, 0.0), "Wait(1.0), Teleport(to: (10.0, 9.0))").run();
    run.states("gate").is(&[("Stare", 1.0)]);
    assert_eq!(run.at(1.2).position("gate"), run.end().position("gate"));
    assert_place(run.end().position("gate"), (1.25, 0.0), 0.15);
    assert_close(run.end().facing("gate"), 46.0, 2.0);
}

#[test]
fn in_a_clear_line_any_stance_is_seen_in_the_end() {
    for stance in ["Stand", "Crouch", "Prone"] {
        assert!(stalker((13.9, 0.0), &format!("Stance({stance})")).run().awareness("gate").has("Detected"));
    }
}

#[test]
fn a_wall_of_1_1_metres_hides_one_who_crouches_or_lies_and_not_one_who_stands() {
    for (stance, seen) in [("Stand", true), ("Crouch", false), ("Prone", false)] {
        let scene = stalker((10.0, 0.0), &format!("Stance({stance})"));
        let run = scene.level("walls: [(points: [(9.0, -3.0), (9.0, 3.0)], height: 1.1)]").run();
        assert_eq!(run.noticed(), seen, "{stance}");
    }
}

#[test]
fn noise_carries_by_kind_with_no_cap() {
    for preset in ["stalker", "trooper", "night-watch"] {
        for (kind, range) in [("walk", 4.5), ("run", 11.0), ("gunshot", 32.0), ("bottle", 8.0)] {
            let heard = |distance: f32| {
                let scene =
                    Scene::new(preset, 1.0).thief((-distance, 0.0), &format!("Noise(kind: {kind:?})"));
                scene.run().noticed()
            };
            assert_eq!([heard(range - 0.1), heard(range + 0.1)], [true, false], "{preset}, {kind}");
        }
    }
}

#[test]
fn footsteps_sound_by_gait_and_crouched_ones_not_at_all() {
    let heard =
        |x: f32, gait| stalker((x, -1.0), &format!("Move(to: ({x:?}, 1.0), gait: {gait})")).run().noticed();
    assert_eq!([heard(-3.0, "Crouch"), heard(-4.0, "Walk"), heard(-5.0, "Walk")], [false, true, false]);
    assert_eq!([heard(-10.0, "Run"), heard(-12.0, "Run")], [true, false]);
}

#[test]
fn a_game_can_add_kinds_of_noise_or_give_a_range_outright() {
    let whistle = stalker((-19.0, 0.0), r#"Noise(kind: "whistle")"#);
    assert!(!whistle.run().noticed());
    assert!(whistle.changed(r#"noises: (other: {"whistle": 20.0})"#).run().noticed());
    assert!(stalker((-19.0, 0.0), r#"Noise(kind: "walk", range: 20.0)"#).run().noticed());
}

#[test]
fn a_bottle_draws_it_to_the_landing_place_and_tells_nothing_of_the_thrower() {
    let run = stalker((-30.0, 0.0), "Wait(1.0), Throw(to: (0.0, 7.0))").walking().run();
    run.awareness_of("gate", None).begins(&[("Suspicious", 1.0)]);
    run.states("gate").begins(&[("Investigate", 1.0)]);
    assert_place(run.at(6.5).position("gate"), (0.0, 7.0), 0.6);
    run.replay(|now| assert_eq!(now.memory("gate"), None));
}

fn hunt() -> Scene {
    Scene::new("stalker", 60.0).thief((8.0, 0.0), &format!("Wait(2.0), {LEAVE}"))
}

#[test]
fn search_begins_2_seconds_after_sight_breaks_and_20_wary_seconds_lead_to_calm() {
    for scene in [hunt(), hunt().walking()] {
        let states = scene.run().states("gate");
        assert_eq!(states.names(), ["Stare", "Chase", "Search", "Wary", "Calm"]);
        states.reaches("Search", 4.0);
        states.reaches("Calm", states.time("Wary") + 20.0);
    }
}

/// The spots that it set out to check, in order.
fn spots(run: &Run) -> Vec<Vec3> {
    let mut spots = Vec::new();
    run.replay(|now| {
        if spots.is_empty() {
            spots.extend(now.mind("gate").spots().map(Vec3::from));
        }
    });
    spots
}

#[test]
fn it_turns_round_at_the_last_known_place_and_then_visits_three_points() {
    let run = hunt().walking().run();
    let (mut unvisited, mut quarters_faced) = (spots(&run), [false; 4]);
    assert_eq!(unvisited.len(), 3);
    run.replay(|now| {
        let position = now.position("gate");
        if unvisited.len() == 3 && position.distance(Vec3::new(8.0, 0.0, 0.0)) < 0.5 {
            quarters_faced[((now.facing("gate") + 405.0) / 90.0) as usize % 4] = true;
        }
        unvisited.retain(|spot| spot.distance(position) > 0.5);
    });
    assert_eq!((quarters_faced, unvisited), ([true; 4], Vec::new()));
}

#[test]
fn points_hidden_from_the_last_known_place_are_picked_first() {
    for seed in 0..4 {
        let scene = hunt().walking().level("walls: [(points: [(10.0, -3.5), (10.0, 3.5)])]");
        let spots = spots(&scene.with(&format!("seed: {seed}")).run());
        assert!(spots.len() == 3 && spots.iter().all(|spot| spot.x > 10.0), "{spots:?}");
    }
}

#[test]
fn while_wary_it_detects_out_to_18_metres_in_a_160_degree_cone() {
    let wary = hunt().run().states("gate").time("Wary");
    let returns = |after: f32, place: Place| {
        let script = format!("Wait(2.0), {LEAVE}, Wait({:?}), Teleport(to: {place:?})", wary + after - 2.0);
        Scene::new("stalker", 50.0).thief((8.0, 0.0), &script).run().awareness("gate").since(wary + 0.5)
    };
    assert!(returns(1.0, polar(17.8, 79.0)).has("Detected"));
    returns(1.0, polar(18.2, 0.0)).is(&[]);
    returns(1.0, polar(10.0, 81.0)).is(&[]);
    returns(21.0, polar(16.0, 0.0)).is(&[]);
}

#[test]
fn a_noise_does_not_blunt_wariness() {
    let wary = hunt().run().states("gate").time("Wary");
    let script = format!("Wait(2.0), {LEAVE}, Wait({:?}), Throw(to: (-3.0, 0.0))", wary - 1.0);
    let run = Scene::new("stalker", 70.0).thief((8.0, 0.0), &script).run();
    let states = run.states("gate").since(wary + 0.5);
    assert_eq!(states.names(), ["Investigate", "Wary", "Calm"]);
    states.reaches("Calm", states.time("Wary") + 20.0);
    run.replay(|now| {
        if (wary..states.time("Calm") - 0.01).contains(&(now.0.seconds() as f32)) {
            let cone = now.mind("gate").cones(false).next().unwrap();
            assert_eq!((cone.range, cone.half_angle), (18.0, 80.0));
        }
    });
}

#[test]
fn the_eye_opens_with_attention_and_pops_at_detection() {
    let run = stalker((14.0, 0.0), "").guard("far", (-30.0, 0.0), "").run();
    let detected = run.awareness("gate").time("Detected");
    assert_close(indicator(&run, 1.5).opening, 0.5, 0.04);
    assert!(!indicator(&run, detected - 0.02).detected);
    let popped = indicator(&run, detected);
    assert_eq!((popped.opening, popped.detected, popped.since_heard), (1.0, true, None));
}

#[test]
fn being_heard_adds_waves_and_leaves_the_eye_shut_but_the_close_sense_opens_it() {
    let heard = indicator(&stalker((-6.0, 0.0), r#"Wait(1.0), Noise(kind: "run")"#).run(), 1.5);
    assert_eq!((heard.opening, heard.since_heard), (0.0, Some(0.5)));
    assert_close(indicator(&stalker((-2.0, 0.0), "").run(), 0.3).opening, 0.5, 0.11);
}

#[test]
fn its_debug_drawing_has_the_cone_as_cut_the_close_circle_and_a_label() {
    let mut game = Game::new(&preset("stalker"), [4.0, 0.0, 0.0]);
    game.play(0.3);
    let drawing = game.world.draw(None, |_, to| to[0] < 5.0);
    let ends = |wanted: fn(Ink) -> bool| {
        drawing.lines.iter().filter(move |line| wanted(line.ink)).map(|line| line.to)
    };
    assert_close(ends(|ink| matches!(ink, Ink::Cone(_))).map(|end| end[0]).fold(0.0, f32::max), 5.0, 0.1);
    assert_close(ends(|ink| ink == Ink::Circle).map(|end| end[0]).fold(0.0, f32::max), 2.5, 0.01);
    let meter = format!("{:.2}", game.memory().unwrap().meter);
    assert!(
        matches!(&drawing.labels[..], [only] if only.text.contains("Stare") && only.text.contains(&meter))
    );
}

#[test]
fn it_stares_on_through_glimpses_too_short_to_be_remembered() {
    let script = "Wait(0.15), Stance(Prone), Wait(1.0), Stance(Stand), ".repeat(4) + "Stance(Prone)";
    let cover = "walls: [(points: [(9.0, -3.0), (9.0, 3.0)], height: 1.1)]";
    let states = stalker((10.0, 0.0), &script).level(cover).run().states("gate");
    assert_eq!(states.names(), ["Stare", "Calm"]);
    // The last glimpse ends at 3.6 s, and it stares for 1.5 s more.
    assert_close(states.time("Calm"), 5.1, 0.12);
}

#[test]
fn a_bottle_draws_it_away_from_a_search() {
    let script = format!("Wait(2.0), {LEAVE}, Wait(3.0), Throw(to: (5.0, 6.0))");
    let run = stalker((5.0, 0.0), &script).walking().run();
    run.states("gate").since(3.0).begins(&[("Search", 4.0), ("Investigate", 5.0)]);
    assert_place(run.at(10.0).position("gate"), (5.0, 6.0), 1.0);
}

#[test]
fn smoke_does_not_hide_someone_within_the_close_sense_but_a_wall_in_it_does() {
    let fog = Scene::new("stalker", 3.0).level("smoke: [(at: (0.0, 0.0), radius: 6.0)]");
    for (x, noticed) in [(0.7, true), (2.4, true), (-2.4, true), (2.6, false)] {
        assert_eq!(fog.clone().thief((x, 0.0), "").run().awareness("gate").has("Detected"), noticed, "{x}");
    }
    let cover = fog.level("walls: [(points: [(1.6, -3.0), (1.6, 3.0)], height: 1.3)]");
    assert!(!cover.thief((2.0, 0.0), "Stance(Crouch)").run().noticed());
}

#[test]
fn in_a_game_that_answers_only_plain_lines_the_close_sense_goes_by_those() {
    for clear in [true, false] {
        let mut game = Game::new(&preset("stalker"), [-2.0, 0.0, 0.0]);
        let answer = |query: &Query| {
            if matches!(query, Query::Line { .. }) { Answer::Clear(clear) } else { Answer::Unknown }
        };
        for _ in 0..100 {
            game.frame(Game::FRAME, |world, length| {
                let answers: Vec<_> = world.begin_step(length).iter().map(answer).collect();
                world.finish_step(&answers);
            });
        }
        assert_eq!(game.awareness().has("Detected"), clear);
    }
}
