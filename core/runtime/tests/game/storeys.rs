//! Searches in a 3D game: a house of two storeys, with a flight of stairs along its north wall.

use glam::{Vec2, Vec3};
use lookout_runtime::*;

use crate::yard::{Axes, TICK};

const SIZE: Vec2 = Vec2::new(12.0, 10.0);
const UPSTAIRS: f32 = 3.0;
/// The stairs are walled off at the sides, and narrower than a cell.
const FOOT: Vec3 = Vec3::new(3.0, 9.6, 0.0);
const HEAD: Vec3 = Vec3::new(7.0, 9.6, UPSTAIRS);

/// Its floors never answer with a place on the stairs, which is the hardest case for a search.
pub struct House(pub Axes);

fn is_upstairs(point: Vec3) -> bool {
    point.z >= UPSTAIRS - 0.01
}

/// The corners of the way from one place to another, after the start.
fn way(from: Vec3, to: Vec3) -> Vec<Vec3> {
    let is_on_the_stairs = from.z > 0.01 && !is_upstairs(from);
    match (is_upstairs(from), is_upstairs(to)) {
        (false, true) if is_on_the_stairs || from.distance(FOOT) < 0.01 => vec![HEAD, to],
        (false, true) => vec![FOOT, HEAD, to],
        (true, false) if from.distance(HEAD) > 0.01 => vec![HEAD, FOOT, to],
        (true, false) => vec![FOOT, to],
        (false, false) if is_on_the_stairs => vec![FOOT, to],
        (true, true) | (false, false) => vec![to],
    }
}

impl Host for House {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        is_upstairs(self.0.back(from)) == is_upstairs(self.0.back(to))
    }

    fn floor(&mut self, _: [f32; 3], near: [f32; 3], within: f32) -> Option<[f32; 3]> {
        let near = self.0.back(near);
        let place = near.truncate().clamp(Vec2::splat(0.3), SIZE - 0.3);
        let is_near = place.distance(near.truncate()) <= within / self.0.0.units_per_metre();
        is_near.then(|| self.0.out(place.extend(if near.z > UPSTAIRS / 2.0 { UPSTAIRS } else { 0.0 })))
    }

    fn walk(&mut self, from: [f32; 3], to: [f32; 3], limit: f32) -> Answer {
        let (mut at, mut length) = (self.0.back(from), 0.0);
        for corner in way(at, self.0.back(to)) {
            length += std::mem::replace(&mut at, corner).distance(corner) * self.0.0.units_per_metre();
        }
        if length <= limit { Answer::Amount(length) } else { Answer::Nowhere }
    }
}

/// It searches in this way from the first hit, until it has the thief in view or is done.
pub fn seeker(behaviour: &str, settings: &str) -> Preset {
    let text = format!(
        r#"Preset(format: 2, sight: (half_angle: 60.0), proximity: (range: 0.0), {settings} machine: (
            states: {{"Idle": (behaviour: Hold), "Search": (behaviour: {behaviour}, speed: 2.5, keep_memory: true)}},
            transitions: {{
                "lost": (from: "Idle", to: "Search", when: Exactly(Lost)),
                "done": (from: "Search", to: "Idle", when: SearchFinished, actions: [Forget]),
            }},
        ))"#
    );
    Preset::from_ron("seeker", &text).unwrap()
}

/// Two guards downstairs have just been hit by a thief, who then went to `hideout`.
pub fn break_in(preset: &Preset, space: Space, hideout: Vec3) -> (World, TargetId) {
    let (mut world, axes) = (World::in_space(5, space), Axes(space));
    let thief = world.add_target(TargetDef::new("thief", axes.out([5.0, 5.0, 0.0]))).unwrap();
    for (name, y) in [("ann", 1.0), ("bob", 2.0)] {
        let pose = Pose { position: axes.out([1.0, y, 0.0]), forward: axes.out([1.0, 0.0, 0.0]) };
        let mut def = GuardDef::new(name, preset, pose);
        def.squad = Some("house".into());
        let guard = world.add_guard(def).unwrap();
        world.report(Report::Hit { guard, by: thief }).unwrap();
    }
    let mut pose = TargetPose::at(axes.out(hideout));
    pose.stance = Stance::Crouch;
    world.command_target(thief, TargetCommand::Pose(pose)).unwrap();
    (world, thief)
}

/// Moves the guards as their intents ask.
pub fn walk(world: &mut World) {
    let axes = Axes(world.space());
    let guards: Vec<_> = world.guards().map(|guard| (guard.id(), guard.pose(), guard.intent())).collect();
    for (id, pose, intent) in guards {
        let at = axes.back(pose.position);
        let next = if let Movement::GoTo { place, .. } = intent.movement {
            way(at, axes.back(place))[0]
        } else {
            at
        };
        let stride = intent.speed / axes.0.units_per_metre() * TICK.as_secs_f32();
        let forward = axes.out(intent.face.map_or(next, |point| axes.back(point)) - at);
        world
            .command(
                id,
                GuardCommand::Pose(Pose { position: axes.out(at.move_towards(next, stride)), forward }),
            )
            .unwrap();
    }
}

pub fn play(world: &mut World, ticks: u32) -> Vec<Event> {
    let tick = |_| {
        walk(world);
        world.step(TICK, &mut House(Axes(world.space()))).to_vec()
    };
    (0..ticks).flat_map(tick).collect()
}

pub const FAR_AWAY: Vec3 = Vec3::new(500.0, 0.0, 0.0);

#[test]
fn a_hunt_and_a_group_search_both_find_a_thief_on_the_storey_above() {
    for space in [Space::default(), Space::new(Up::Y, 100.0).unwrap()] {
        for behaviour in ["Hunt", "GroupSearch"] {
            let (mut world, thief) = break_in(&seeker(behaviour, ""), space, Vec3::new(5.0, 1.0, UPSTAIRS));
            let has_seen = |world: &World| {
                world
                    .guards()
                    .any(|guard| guard.memory(Source::Target(thief)).is_some_and(|it| it.in_contact))
            };
            while !has_seen(&world) {
                play(&mut world, 1);
                assert!(world.now().as_secs() < 40, "{behaviour}");
            }
            assert!(world.guards().any(|guard| Axes(space).back(guard.pose().position).z > 1.0));
        }
    }
}

#[test]
fn belief_gets_upstairs_no_sooner_than_a_runner_would_and_looking_downstairs_clears_none_of_it() {
    let (mut world, _) = break_in(&seeker("Hunt", "hunt: (target_speed: 2.0),"), Space::default(), FAR_AWAY);
    let upstairs = |world: &World| {
        Vec::from_iter(world.hunts().flat_map(HuntView::cells).filter(|cell| is_upstairs(cell.place.into())))
    };
    let mut stand = |ticks: u32| {
        (0..ticks).for_each(|_| _ = world.step(TICK, &mut House(Axes(Space::default()))));
        upstairs(&world)
    };
    // It is 5 m to the stairs, and they are 5 m long.
    assert_eq!(stand(100), []);
    let later = stand(300);
    assert_eq!(later.len(), 6 * 5);
    assert!(later.iter().all(|cell| cell.belief > 0.0 && cell.since_cleared.is_none()));
}

#[test]
fn a_group_search_has_a_cell_on_each_storey_of_a_column_and_none_in_the_air_of_a_game_with_no_heights() {
    let (mut world, _) = break_in(&seeker("GroupSearch", ""), Space::default(), FAR_AWAY);
    let mut flat = world.clone();
    play(&mut world, 30);
    crate::yard::wait(&mut flat, 30);
    let heights = |world: &World| {
        Vec::from_iter(world.searches().flat_map(SearchView::cells).map(|cell| cell.place[2]))
    };
    let on = |height: f32| heights(&world).into_iter().filter(|z| *z == height).count();
    assert_eq!((on(0.0), on(UPSTAIRS), heights(&world).len()), (30, 30, 60));
    assert!(heights(&flat).len() > 30 && heights(&flat).iter().all(|z| *z == 0.0));
}
