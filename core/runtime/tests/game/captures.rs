use std::time::Duration;

use ciborium::Value;
use lookout_runtime::*;

use crate::{envelope::*, yard::*};

fn opened(world: &World) -> Capture {
    Capture::open(&world.capture().unwrap()).unwrap()
}

#[test]
fn a_capture_replays_every_step_of_the_game_whatever_was_changed_meanwhile() {
    let mut world = yard(Space::new(Up::Y, 100.0).unwrap());
    world.start_tape(Duration::from_secs(600));
    let first = world.guards().next().unwrap().id();
    let mut played = play(&mut world, 35);
    world.set_layers(&[layer("fog", r#""sight.range": Multiply(0.9)"#)]);
    world.reload(&sentry("\"Investigate\"", "\"Look\""));
    played.extend(play(&mut world, 35));
    world.reload_layer(&layer("fog", r#""sight.range": Multiply(0.1)"#));
    world.remove_guard(first).unwrap();
    world.command(first, GuardCommand::Arrived).unwrap_err();
    world.add_guard(GuardDef::new("late", &stock()[1], AHEAD)).unwrap();
    let lure = world.add_target(TargetDef::new("lure", [50.0, 0.0, 0.0])).unwrap();
    played.extend(play(&mut world, 35));
    world.remove_target(lure).unwrap();
    played.extend(play(&mut world, 95));

    let capture = opened(&world);
    assert_eq!((capture.steps(), capture.diverges_at()), (200, None));
    let mut replayed = Vec::new();
    capture.replay(|_, frame| replayed.push(frame.world.events().to_vec()));
    assert_eq!(replayed, played);
    assert!(capture.events().map(|(_, event)| event).eq(played.iter().flatten()));
    for step in [0, 63, 64, 65, 130] {
        let frame = capture.frame(step).unwrap();
        assert_eq!((frame.world.events(), frame.world.now()), (&played[step][..], TICK * (step as u32 + 1)));
        assert_eq!(capture.step_at(frame.world.now()), step);
    }
    assert_eq!(capture.frame(199).unwrap().world.save(), world.save());
    assert!(capture.frame(200).is_none());
}

#[test]
fn a_capture_keeps_its_last_stretch_and_replays_from_the_middle_of_a_run() {
    let mut world = yard(Space::default());
    world.start_tape(TICK * 80);
    let played = play(&mut world, 300);
    let capture = opened(&world);
    assert!((80..=92).contains(&capture.steps()), "{}", capture.steps());
    assert_eq!(capture.time(capture.steps() - 1), Some(TICK * 300));
    assert!(capture.events().map(|(_, event)| event).eq(played[300 - capture.steps()..].iter().flatten()));
    assert!(capture.events().next().is_some());
}

#[test]
fn the_rest_of_a_capture_from_any_step_is_a_capture_too() {
    let mut world = yard(Space::default());
    world.start_tape(Duration::MAX);
    let played = play(&mut world, 128);
    let whole = opened(&world);
    for step in [0, 31, 64, 127] {
        let (rest, mut file) = (whole.since(step).unwrap(), std::io::Cursor::new(Vec::new()));
        assert_eq!((rest.first_step(), rest.steps(), rest.start()), (step, 128, TICK * step as u32));
        rest.write(&mut file).unwrap();
        let rest = Capture::open(file.get_ref()).unwrap();
        assert_eq!((rest.steps(), rest.diverges_at()), (128 - step, None));
        assert!(rest.events().map(|(_, event)| event).eq(played[step..].iter().flatten()));
    }
    assert!(whole.since(128).is_none());
}

#[test]
fn capturing_changes_nothing_and_there_is_no_capture_without_it() {
    let (mut plain, mut captured) = (yard(Space::default()), yard(Space::default()));
    captured.start_tape(TICK * 10);
    assert_eq!(play(&mut captured, 100), play(&mut plain, 100));
    captured.stop_tape();
    assert_eq!((plain.capture(), captured.capture()), (None, None));
}

#[test]
fn a_ray_that_the_game_never_answered_shows_as_unanswered() {
    let (mut world, gate, player) = duel(&stock()[0]);
    world.start_tape(Duration::MAX);
    world.begin_step(TICK * 2);
    world.finish_step(&[]);
    let frame = opened(&world).frame(0).unwrap();
    let rays: Vec<_> =
        frame.sight_lines.iter().map(|ray| (ray.guard, ray.target, ray.to, ray.clear)).collect();
    assert_eq!(rays, [(gate, player, [10.0, 0.0, 0.9], None)]);
    assert_eq!(frame.answers[0].1, Answer::Unknown);
}

/// The C example wrote the file: a player steps behind a crate that is too low. It must never be written again.
#[test]
fn a_capture_from_the_first_release_still_names_the_body_point_that_was_seen() {
    let capture = Capture::open(include_bytes!("frozen/format-1.capture")).unwrap();
    let spotted = |kind: &EventKind| matches!(kind, EventKind::Awareness { to: Awareness::Detected, .. });
    let (step, _) = capture.events().find(|(_, event)| spotted(&event.kind)).unwrap();
    let frame = capture.frame(step).unwrap();
    let seen: Vec<_> = frame.sight_lines.iter().filter(|ray| ray.clear == Some(true)).collect();
    assert_eq!((seen.len(), seen[0].point, seen[0].to), (1, BodyPoint::Top, [10.0, 0.0, 1.8]));
    let (guard, target) =
        (frame.world.guard(seen[0].guard).unwrap(), frame.world.target(seen[0].target).unwrap());
    assert_eq!((guard.name().as_str(), target.name().as_str()), ("gate", "player"));
    assert_eq!(capture.diverges_at(), None);
    assert!(capture.unchecked_from().is_some_and(|first| first < step));
}

/// A sentry's capture of three seconds, with the events that the game got.
fn captured_duel() -> (Vec<u8>, Vec<Event>) {
    let (mut world, ..) = duel(&stock()[0]);
    world.start_tape(Duration::MAX);
    let events = wait(&mut world, 60);
    (world.capture().unwrap(), events)
}

/// Changing the stored preset has the effect of replaying under other rules.
fn under_other_rules(file: &[u8], from: &str, to: &str) -> Vec<u8> {
    let mut body = body(file);
    each_value(&mut body, "", &mut |path, value| {
        if path == ".start.presets[].def" {
            assert!(value.as_text().unwrap().contains(from));
            *value = value.as_text().unwrap().replace(from, to).into();
        }
    });
    resealed(file, &body)
}

/// As the first release wrote it, with no queries or events.
fn without_output(file: &[u8]) -> Vec<u8> {
    let mut body = body(file);
    each_value(&mut body, "", &mut |path, value| {
        if let (".calls[].FinishStep", Value::Map(fields)) = (path, value) {
            fields.retain(|(key, _)| key.as_text() != Some("output"));
        }
    });
    resealed(file, &body)
}

fn rays(capture: &Capture) -> Vec<(Query, Answer)> {
    let mut rays = Vec::new();
    capture.replay(|_, frame| rays.extend(&frame.answers));
    rays
}

#[test]
fn under_other_rules_a_capture_shows_the_games_own_events_and_rays_and_says_where_the_replay_parts() {
    let (file, played) = captured_duel();
    let original = Capture::open(&file).unwrap();
    assert_eq!((original.diverges_at(), original.unchecked_from()), (None, None));
    // A slower meter asks the same questions, so only the events give it away.
    let slower = Capture::open(&under_other_rules(&file, "fill_rate: 0.9", "fill_rate: 0.3")).unwrap();
    assert_eq!(slower.diverges_at(), original.events().next().map(|(step, _)| step));
    let blind = Capture::open(&under_other_rules(&file, "range: 15.0", "range: 5.0")).unwrap();
    assert!(blind.diverges_at().unwrap() < 2);
    for capture in [slower, blind] {
        assert!(capture.events().map(|(_, event)| event).eq(&played));
        assert_eq!(rays(&capture), rays(&original));
    }
}

#[test]
fn a_capture_without_events_replays_to_its_end_and_a_question_that_it_never_had_goes_unanswered() {
    let (file, played) = captured_duel();
    let old = without_output(&file);
    let same = Capture::open(&old).unwrap();
    assert!(same.events().map(|(_, event)| event).eq(&played));
    assert!(same.diverges_at().is_none() && same.unchecked_from().unwrap() < 2);

    // Three rays in place of one: the one answer must not be taken for any of them.
    let changed = under_other_rules(&old, "first_sighting: Middle", "first_sighting: Any");
    let changed = Capture::open(&changed).unwrap();
    assert_eq!((changed.steps(), changed.diverges_at().map(|step| step < 2)), (60, Some(true)));
    assert_eq!(rays(&changed)[..3].iter().map(|ray| ray.1).collect::<Vec<_>>(), [Answer::Unknown; 3]);

    // A new kind of question leaves the rays their answers.
    let lit = Capture::open(&under_other_rules(&old, "Input(AngleShare)", "Input(Light)")).unwrap();
    let (lights, lines): (Vec<_>, Vec<_>) =
        rays(&lit).into_iter().partition(|it| matches!(it.0, Query::Light { .. }));
    assert_eq!(lines, rays(&same));
    assert!(!lights.is_empty() && lights.iter().all(|light| light.1 == Answer::Unknown));
}
