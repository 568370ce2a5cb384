//! Frame rates, and games that answer late or not at all.

use std::time::Duration;

use lookout_runtime::{Answer, Awareness, GuardCommand, Query, World};

use crate::fixture::{Field, Game, KINDS, LEAVE, Scene, assert_close, preset};

const AHEAD: [f32; 3] = [10.0, 0.0, 0.0];

#[test]
fn thirty_sixty_and_240_ticks_a_second_give_the_same_timings() {
    let script =
        format!(r#"Wait(0.5), Noise(kind: "run"), Wait(1.0), Teleport(to: (7.0, 1.0)), Wait(3.0), {LEAVE}"#);
    for kind in KINDS {
        let at_rate = |rate: u32| {
            Scene::new(kind, 45.0).thief((-7.0, 0.0), &script).with(&format!("tick_rate: {rate}")).run()
        };
        let finest = at_rate(240);
        for run in [at_rate(30), at_rate(60)] {
            run.awareness("gate").matches(&finest.awareness("gate"));
            run.states("gate").matches(&finest.states("gate"));
        }
    }
}

#[test]
fn uneven_frames_give_the_same_timings() {
    let mut game = Game::new(&preset("sentry"), AHEAD);
    let mut lengths = [3, 41, 16, 7, 33, 1, 0, 50, 9].map(Duration::from_millis).into_iter().cycle();
    for (until, thief_at) in [(2.0, AHEAD), (9.0, [-50.0, 0.0, 0.0])] {
        game.move_thief(thief_at);
        while game.seconds() < until - 1e-3 {
            let length = lengths.next().unwrap().min(Duration::from_secs_f32(until) - game.world.now());
            game.frame(length, |world, length| _ = world.step(length, &mut Field));
        }
    }
    game.awareness().is(&[("Suspicious", 0.22), ("Detected", 1.11), ("Lost", 2.5), ("Forgotten", 7.5)]);
}

#[test]
fn a_noise_a_hit_or_a_shot_between_two_evaluations_is_never_dropped() {
    for (act, state) in [
        (r#"Noise(kind: "run")"#, "Investigate"),
        (r#"Hit("gate")"#, "Combat"),
        ("Shoot(at: (0.0, 1.0))", "UnderFire"),
    ] {
        for wait in [1.003, 1.52, 2.97] {
            let scene = Scene::new("trooper", 4.0).changed("meter: (interval: 3.0)");
            let run = scene.thief((-8.0, 0.0), &format!("Wait({wait:?}), {act}, {LEAVE}")).run();
            run.states("gate").begins(&[(state, wait)]);
        }
    }
}

fn answered(world: &World) -> Vec<Answer> {
    world.queries().iter().map(|query| query.ask(&mut Field)).collect()
}

#[test]
fn answers_that_come_a_frame_late_delay_everything_by_that_frame_only() {
    let mut game = Game::new(&preset("sentry"), AHEAD);
    game.world.begin_step(Game::FRAME);
    for _ in 0..150 {
        // The game goes on giving orders while its rays are in flight.
        game.order(GuardCommand::Flag("busy".into(), true));
        game.frame(Game::FRAME, |world, length| {
            world.finish_step(&answered(world));
            world.begin_step(length);
        });
    }
    game.awareness().is(&[("Suspicious", 0.23), ("Detected", 1.12)]);
}

fn play_unanswered(game: &mut Game, seconds: f32) {
    for _ in 0..(seconds * 100.0) as u32 {
        game.frame(Game::FRAME, |world, length| {
            world.begin_step(length);
            world
                .command(world.guards().map(|guard| guard.id()).last().unwrap(), GuardCommand::Arrived)
                .unwrap();
            world.finish_step(&[]);
        });
    }
}

#[test]
fn a_missing_answer_is_no_news_so_the_meter_stands_and_a_target_is_not_lost() {
    let mut game = Game::new(&preset("sentry"), AHEAD);
    play_unanswered(&mut game, 2.0);
    assert_eq!(game.memory(), None);

    game.play(0.5);
    let meter = game.memory().unwrap().meter;
    play_unanswered(&mut game, 2.0);
    assert_close(game.memory().unwrap().meter, meter, 0.0);

    game.play(1.0);
    play_unanswered(&mut game, 8.0);
    assert_eq!(game.awareness().names(), ["Suspicious", "Detected"]);
}

#[test]
fn a_noise_waits_for_its_answer_and_is_heard_if_none_ever_comes() {
    let mut walled_off = Game::new(&preset("night-watch"), [-5.0, 0.0, 0.0]);
    walled_off.noise("run", |_| ());
    play_unanswered(&mut walled_off, 0.3);
    assert!(matches!(walled_off.world.begin_step(Game::FRAME), [Query::SoundPath { .. }]));
    walled_off.world.finish_step(&[Answer::Nowhere]);
    walled_off.play(2.0);
    assert_eq!(walled_off.memory(), None);

    let mut silent = Game::new(&preset("night-watch"), [-5.0, 0.0, 0.0]);
    silent.noise("run", |_| ());
    play_unanswered(&mut silent, 2.0);
    assert_eq!(silent.memory().map(|it| it.awareness), Some(Awareness::Suspicious));
}

#[test]
fn a_search_ends_even_if_the_game_answers_nothing() {
    for (kind, calm) in [("stalker", "Calm"), ("warden", "Idle")] {
        let mut game = Game::new(&preset(kind), [5.0, 0.0, 0.0]);
        game.play(2.0);
        game.move_thief([-90.0, 0.0, 0.0]);
        play_unanswered(&mut game, 150.0);
        assert_eq!(game.mind().state(), calm);
    }
}
