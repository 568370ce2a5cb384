//! The body, on a field with no walls, where every path is a straight line.

use glam::Vec3;
use lookout_runtime::*;

use crate::yard::*;

/// One frame of a game whose guards have bodies.
pub fn frame(world: &mut World) -> Vec<Event> {
    for id in world.guards().map(|guard| guard.id()).collect::<Vec<_>>() {
        let guard = world.guard(id).unwrap();
        let at = Vec3::from(guard.pose().position);
        let goal = guard.destination().map_or(at, |to| to.place.into());
        let steering = world.steer(id, TICK, Some((goal - at).into())).unwrap();
        let at = at.move_towards(goal, steering.speed * TICK.as_secs_f32());
        let status = if at == goal { PathStatus::Arrived } else { PathStatus::Walking };
        world.walked(id, at.into(), status).unwrap();
    }
    wait(world, 1)
}

fn run(world: &mut World, seconds: f32) -> Vec<Event> {
    (0..(seconds / TICK.as_secs_f32()).round() as u32).flat_map(|_| frame(world)).collect()
}

/// It walks at 2 m/s and turns 90° a second, and goes to a noise and then home.
fn walker() -> Preset {
    let text = r#"Preset(format: 1, body: (turn_rate: 90), machine: (
        states: {
            "Patrol": (behaviour: Patrol, speed: 2),
            "Look": (behaviour: Investigate(stop_at: 1), speed: 2),
            "Home": (behaviour: GoHome, speed: 2),
        },
        transitions: {
            "look": (from: "Patrol", to: "Look", when: Flag("look")),
            "leave": (from: "Look", to: "Home", when: Arrived),
            "back": (from: "Home", to: "Patrol", when: Arrived),
        },
    ))"#;
    Preset::from_ron("walker", text).unwrap()
}

fn stop(x: f32, y: f32, wait: f32, forward: Option<[f32; 3]>) -> PatrolPoint {
    let mut point = PatrolPoint::at([x, y, 0.0]);
    (point.wait, point.forward) = (wait, forward);
    point
}

fn line(xs: &[f32]) -> BodyDef {
    BodyDef::patrolling(xs.iter().map(|&x| stop(x, 0.0, 0.0, None)).collect())
}

/// It has had its first step, and so has an intent.
fn with_body(body: BodyDef) -> (World, GuardId) {
    let (mut world, mut def) = (World::new(1), GuardDef::new("gate", &walker(), AHEAD));
    def.body = Some(body);
    let id = world.add_guard(def).unwrap();
    wait(&mut world, 2);
    (world, id)
}

#[track_caller]
fn assert_near(found: [f32; 3], [x, y]: [f32; 2]) {
    assert!(Vec3::from(found).distance(Vec3::new(x, y, 0.0)) < 0.11, "{found:?} is not ({x}, {y})");
}

#[test]
fn a_body_walks_to_a_stop_and_waits_there_facing_as_it_was_told() {
    let north = Some([0.0, 7.0, 0.0]);
    let (mut world, id) =
        with_body(BodyDef::patrolling(vec![stop(4.0, 0.0, 3.0, north), stop(4.0, 8.0, 0.0, None)]));
    run(&mut world, 2.0);
    assert_near(world.guard(id).unwrap().pose().position, [4.0, 0.0]);
    run(&mut world, 3.0);
    let pose = world.guard(id).unwrap().pose();
    assert_near(pose.position, [4.0, 0.0]);
    assert_near(pose.forward, [0.0, 1.0]);
    run(&mut world, 1.0);
    assert_near(world.guard(id).unwrap().pose().position, [4.0, 2.0]);
}

#[test]
fn a_body_with_over_90_degrees_to_turn_turns_before_it_walks() {
    let (mut world, id) = with_body(line(&[-9.0, 0.0]));
    run(&mut world, 0.9);
    assert_eq!(world.guard(id).unwrap().pose().position, [0.0; 3]);
    run(&mut world, 1.1);
    assert_near(world.guard(id).unwrap().pose().position, [-2.05, 0.0]);
}

#[test]
fn a_patrol_goes_round_or_else_to_and_fro() {
    for (looped, order) in [(true, [1.0, 2.0, 3.0, 1.0, 2.0]), (false, [1.0, 2.0, 3.0, 2.0, 1.0])] {
        let mut body = line(&[1.0, 2.0, 3.0]);
        body.looped = looped;
        let ((mut world, id), mut goals) = (with_body(body), Vec::new());
        for _ in 0..200 {
            goals.push(world.guard(id).unwrap().destination().unwrap().place[0]);
            frame(&mut world);
        }
        goals.dedup();
        assert_eq!(goals[..5], order);
    }
}

/// Sends it to look at a bottle, 3 s into a patrol along x.
fn disturbed() -> (World, GuardId) {
    let (mut world, id) = with_body(line(&[40.0, 0.0]));
    run(&mut world, 3.0);
    world.report(Report::Noise(Noise::new("bottle", [6.0, 5.0, 0.0], None))).unwrap();
    world.command(id, GuardCommand::Flag("look".into(), true)).unwrap();
    run(&mut world, 0.2);
    world.command(id, GuardCommand::Flag("look".into(), false)).unwrap();
    (world, id)
}

#[test]
fn a_disturbed_guard_arrives_by_itself_and_goes_on_from_where_it_left_its_route() {
    let (mut world, id) = disturbed();
    let mut changes = Vec::new();
    for _ in 0..200 {
        let changed = frame(&mut world).iter().any(|event| matches!(event.kind, EventKind::State { .. }));
        let guard = world.guard(id).unwrap();
        changes.extend(changed.then(|| (guard.state().to_string(), guard.pose().position)));
    }
    let [(home, at_noise), (patrol, at_route)] = &changes[..] else { panic!("{changes:?}") };
    assert_eq!([home, patrol], ["Home", "Patrol"]);
    assert_near(*at_noise, [6.0, 4.0]);
    assert_near(*at_route, [6.1, 0.05]);
    assert_eq!(world.guard(id).unwrap().destination().unwrap().place, [40.0, 0.0, 0.0]);
}

#[test]
fn a_body_goes_on_from_a_save_and_replays_from_a_capture() {
    let (mut world, id) = disturbed();
    let mut def = TargetDef::new("thief", [90.0, 0.0, 0.0]);
    (def.footsteps, def.pose.speed) = (Some(FootstepsDef::default()), 2.0);
    world.add_target(def).unwrap();
    world.command(id, GuardCommand::Eye(Eye::new(Some([0.0, 0.0, 3.0]), -20.0))).unwrap();
    run(&mut world, 0.25);
    let mut restored = World::restore(&world.save(), &[], &[]).unwrap();
    world.start_tape(std::time::Duration::MAX);
    assert_eq!(run(&mut restored, 10.0), run(&mut world, 10.0));
    assert_eq!(restored.save(), world.save());

    let (capture, mut footsteps) = (Capture::open(&world.capture().unwrap()).unwrap(), 0);
    assert_eq!((capture.diverges_at(), capture.frame(199).unwrap().world.save()), (None, world.save()));
    capture.replay(|_, frame| footsteps += frame.reports.len());
    assert_eq!(footsteps, 25);
}

#[test]
fn the_same_patrol_again_changes_nothing_and_another_starts_at_its_first_point() {
    let (mut world, id) = with_body(line(&[1.0, 9.0]));
    run(&mut world, 1.0);
    for (xs, goal) in [(&[1.0, 9.0][..], 9.0), (&[5.0, 9.0], 5.0), (&[], 0.0)] {
        world.command(id, GuardCommand::Body(Some(line(xs)))).unwrap();
        assert_eq!(world.guard(id).unwrap().destination().unwrap().place, [goal, 0.0, 0.0]);
    }
}

#[test]
fn a_pinned_body_never_moves_or_turns() {
    let (mut world, mut def) = (World::new(1), GuardDef::new("camera", &walker(), AHEAD));
    (def.body, def.pinned) = (Some(line(&[-5.0, 5.0])), true);
    let id = world.add_guard(def).unwrap();
    run(&mut world, 2.0);
    assert_eq!((world.guard(id).unwrap().pose(), world.guard(id).unwrap().destination()), (AHEAD, None));
}

#[test]
fn bad_numbers_and_guards_without_bodies_are_refused() {
    let (mut world, id) = with_body(line(&[5.0]));
    let (before, nan) = (world.save(), [f32::NAN; 3]);
    assert_eq!(world.steer(id, TICK, Some(nan)), Err(Error::BadNumber));
    assert_eq!(world.walked(id, nan, PathStatus::Arrived), Err(Error::BadNumber));
    let waits_backwards = BodyDef::patrolling(vec![stop(0.0, 0.0, -1.0, None)]);
    for command in [GuardCommand::Body(Some(waits_backwards)), GuardCommand::Eye(Eye::new(None, 91.0))] {
        assert_eq!(world.command(id, command), Err(Error::BadNumber));
    }
    assert_eq!(world.save(), before);
    world.command(id, GuardCommand::Body(None)).unwrap();
    assert_eq!(world.steer(id, TICK, None), Err(Error::NoBody));
}

#[test]
fn someone_upright_makes_a_footstep_every_0_4_seconds_and_others_make_none() {
    let cases = [
        (Stance::Stand, 2.0, vec!["walk"; 5]),
        (Stance::Stand, 5.0, vec!["run"; 5]),
        (Stance::Stand, 0.0, vec![]),
        (Stance::Crouch, 2.0, vec![]),
        (Stance::Prone, 2.0, vec![]),
    ];
    for (stance, speed, expected) in cases {
        let (mut world, _, player) = duel(&walker());
        world.command_target(player, TargetCommand::Footsteps(Some(FootstepsDef::default()))).unwrap();
        let (mut made, mut heard) = (Vec::new(), 0);
        for _ in 0..39 {
            let mut pose = TargetPose::at([-3.0, 0.0, 0.0]);
            (pose.stance, pose.speed) = (stance, speed);
            world.command_target(player, TargetCommand::Pose(pose)).unwrap();
            heard +=
                wait(&mut world, 1).iter().filter(|it| matches!(it.kind, EventKind::Heard { .. })).count();
            made.extend(world.footsteps().iter().map(|noise| noise.kind.to_string()));
        }
        assert_eq!(made, expected);
        assert_eq!(heard, expected.len());
    }
}

#[test]
fn an_eye_moves_the_rays_and_its_pitch_tilts_the_limits() {
    let narrow = Preset::from_ron("camera", "Preset(format: 1, sight: (up: 10, down: 10))").unwrap();
    // From 6.9 m up, a middle that is 0.9 m up and 10 m away is 31° below level.
    for (pitch, is_seen) in [(0.0, false), (-20.0, false), (-22.0, true), (-40.0, true), (-42.0, false)] {
        let (mut world, id, player) = duel(&narrow);
        world.command(id, GuardCommand::Eye(Eye::new(Some([0.0, 0.0, 6.9]), pitch))).unwrap();
        wait(&mut world, 60);
        let guard = world.guard(id).unwrap();
        assert_eq!(guard.eye(), [0.0, 0.0, 6.9]);
        assert_eq!(guard.awareness(player) == Awareness::Detected, is_seen, "{pitch}°");
    }
}
