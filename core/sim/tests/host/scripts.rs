use glam::{vec2, vec3};
use lookout_runtime::Stance;
use lookout_sim::{EventKind, GuardEvent, Recording, TargetKind};

use crate::{runs::*, support::assert_near};

const ROOM: &str = r#"level: (
    walls: [(points: [(4, 1), (4, 3), (10, 3), (10, -3), (4, -3), (4, -1)])],
    doors: [(name: "door", from: (4, -1), to: (4, 1), LOCK)],
)"#;

fn room(lock: &str) -> String {
    ROOM.replace("LOCK", lock)
}

fn player(script: &str) -> String {
    format!(r#"targets: [(name: "player", at: (0, 0), script: [{script}])]"#)
}

fn noises(recording: &Recording) -> Vec<(String, f32, f32)> {
    let found = picked(recording, |kind| match kind {
        EventKind::Noise { kind, place, range } => {
            Some((kind.to_string(), (place.x * 100.0).round() / 100.0, *range))
        }
        _ => None,
    });
    found.into_iter().map(|(_, noise)| noise).collect()
}

fn door_swings(recording: &Recording) -> Vec<(f64, bool)> {
    picked(recording, |kind| if let EventKind::Door { open } = kind { Some(*open) } else { None })
}

#[test]
fn a_script_keeps_the_same_time_at_every_tick_rate() {
    let script = player(
        "Wait(0.33), Move(to: (1.3, 0)), Move(to: (1.3, 2.6), gait: Run), Move(to: (9, 2.6), gait: Crouch)",
    );
    for rate in [7, 30, 60, 240] {
        let mut run = start(&format!("duration: 5, tick_rate: {rate}, {script}"));
        // 0.33 s + 0.65 s + 0.52 s leaves 1.5 s at 1 m/s.
        assert_at(at(&mut run, 3.0), "player", (2.8, 2.6), 1e-4);
        assert_eq!(run.targets()[0].stance(), Stance::Crouch);
    }
}

#[test]
fn steps_that_take_no_time_all_happen_on_the_first_tick() {
    let mut run = start(&format!(
        "duration: 1, {}",
        player(r#"Stance(Prone), Teleport(to: (7, 0)), Noise(kind: "gunshot")"#)
    ));
    assert_at(&run, "player", (0.0, 0.0), 0.0);
    let noise = EventKind::Noise { kind: "gunshot".into(), place: vec3(7.0, 0.0, 0.0), range: 32.0 };
    assert_eq!(Vec::from_iter(run.step().iter().map(|event| &event.kind)), [&noise]);
    assert_eq!(run.targets()[0].stance(), Stance::Prone);
}

#[test]
fn only_upright_walking_and_running_make_footsteps() {
    let script = "Move(to: (1.5, 0)), Move(to: (2.5, 0), gait: Crouch), Move(to: (5.5, 0), gait: Run),
                  Stance(Crouch), Move(to: (9, 0))";
    let expected = [("walk", 0.0, 4.5), ("walk", 0.8, 4.5), ("run", 2.5, 11.0), ("run", 4.5, 11.0)];
    for rate in [10, 240] {
        let found = noises(&record(&format!("duration: 6, tick_rate: {rate}, {}", player(script))));
        assert_eq!(found, expected.map(|(kind, x, range)| (kind.to_owned(), x, range)));
    }
}

#[test]
fn a_noise_gives_its_maker_away_and_a_throw_does_not() {
    let recording = record(&format!(
        r#"duration: 1, guards: [(name: "gate", preset: "watcher", at: (5, 0), pinned: true)], {}"#,
        player(r#"Throw(kind: "bottle", to: (5, 4)), Wait(0.5), Noise(kind: "gunshot")"#)
    ));
    let heard = picked(&recording, |kind| match kind {
        EventKind::Guard(GuardEvent::Heard { source, place: [x, y, _], .. }) => {
            Some((recording.name_of(*source).cloned(), vec2(*x, *y)))
        }
        _ => None,
    });
    assert_eq!(heard, [(1.0 / 60.0, (None, vec2(5.0, 4.0))), (0.5, (Some("player".into()), vec2(0.0, 0.0)))]);
}

#[test]
fn a_shot_flies_over_cover_and_past_its_aim_until_a_wall_stops_it() {
    let walls = "level: (walls: [(points: [(3, -1), (3, 1)], height: 1.1), (points: [(20, -1), (20, 1)])])";
    let recording = record(&format!("duration: 1, {walls}, {}", player("Shoot(at: (5, 0))")));
    let ends =
        picked(&recording, |kind| if let EventKind::Shot { to, .. } = kind { Some(*to) } else { None });
    assert!(ends.len() == 1 && ends[0].1.distance(vec3(20.0, 0.0, 1.35)) < 1e-3, "{ends:?}");
}

#[test]
fn a_walker_opens_a_door_and_shuts_it_behind() {
    let recording = record(&format!("duration: 5, {}, {}", room(""), player("Move(to: (8, 0))")));
    let [(opens, true), (shuts, false)] = door_swings(&recording)[..] else {
        panic!("{:?}", recording.events())
    };
    // At 2 m/s, 0.6 m before and after the door at 4 m.
    assert_near(opens as f32, 1.7, 0.04);
    assert_near(shuts as f32, 2.3, 0.04);
    assert_eq!(recording.latest().targets().len(), 1);
}

#[test]
fn a_move_through_a_locked_door_stops_short_and_says_so_unless_it_is_opened() {
    let blocked =
        |script: &str| {
            let recording = record(&format!("duration: 5, {}, {}", room("locked: true"), player(script)));
            let steps = picked(&recording, |kind| {
                if let EventKind::Blocked { step, .. } = kind { Some(*step) } else { None }
            });
            (steps.first().map(|it| it.1), (place(recording.latest(), "player").x * 10.0).round() / 10.0)
        };
    assert_eq!(blocked("Wait(1), Move(to: (5, 0))"), (Some(1), 3.7));
    assert_eq!(blocked(r#"OpenDoor("door"), Move(to: (5, 0))"#), (None, 5.0));
}

#[test]
fn a_door_left_open_is_a_thing_until_it_is_shut() {
    let script = player(r#"OpenDoor("door"), Move(to: (8, 0)), CloseDoor("door")"#);
    let mut run = start(&format!("duration: 5, {}, {script}", room("")));
    let door = at(&mut run, 3.9).target("door").unwrap();
    assert_eq!((door.kind(), door.position(), door.is_present()), (TargetKind::Door, vec2(4.0, 0.0), true));
    assert_eq!(run.fixtures().doors, [true]);
    assert!(!at(&mut run, 4.1).target("door").unwrap().is_present());
    assert_eq!(run.fixtures().doors, [false]);
}

#[test]
fn a_guard_that_is_taken_down_leaves_a_body_that_can_be_dragged() {
    let script =
        r#"TakeDown("gate"), Hit("gate"), Wait(1), Drag("gate"), Move(to: (0, 4)), Drop, Move(to: (4, 4))"#;
    let mut run = start(&format!(
        r#"duration: 6, guards: [(name: "gate", preset: "watcher", at: (1, 0))], {}"#,
        player(script)
    ));
    assert_at(at(&mut run, 0.5), "gate's body", (1.0, 0.0), 0.0);
    assert!(run.guards()[0].is_down() && run.world().guards().next().is_none());
    assert_at(at(&mut run, 6.0), "gate's body", (0.0, 4.0), 0.0);
    assert_at(&run, "player", (4.0, 4.0), 0.0);
}
