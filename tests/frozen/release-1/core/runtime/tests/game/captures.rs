use std::time::Duration;

use lookout_runtime::*;

use crate::yard::*;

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
fn a_tape_keeps_its_last_stretch_and_replays_from_the_middle_of_a_run() {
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
fn taping_changes_nothing_and_there_is_no_capture_without_it() {
    let (mut plain, mut taped) = (yard(Space::default()), yard(Space::default()));
    taped.start_tape(TICK * 10);
    assert_eq!(play(&mut taped, 100), play(&mut plain, 100));
    taped.stop_tape();
    assert_eq!((plain.capture(), taped.capture()), (None, None));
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
}
