//! Random levels, guards and scripts.

use glam::Vec2;
use proptest::prelude::*;

use crate::fixture::{LEAVE, Place, Scene};

pub const GUARDS: [&str; 3] = ["ann", "bob", "cyd"];

/// Gives a tracker footprints to follow, and a civilian somewhere to run.
const SNOW_AND_ALARM: &str = r#"places: [(name: "bell", at: (-6.57, 5.57), tags: ["alarm"])],
    zones: [(name: "snow", points: [(-10.0, -10.0), (10.0, -10.0), (10.0, 10.0), (-10.0, 10.0)], trail: "footprints")]"#;
pub const DRAW_WEAPON: &str = r#"SetFact(name: "armed")"#;

#[derive(Clone, Debug)]
pub struct Encounter {
    /// Each wall's ends, and whether it is low.
    walls: Vec<(Place, Place, bool)>,
    /// Where each of [`GUARDS`] stands and looks, and where it patrols to, if anywhere.
    posts: [(Place, i32, Option<Place>); 3],
    one_squad: bool,
    indoors: bool,
    seed: u8,
    pub start: Place,
    pub script: Vec<String>,
}

/// Walls run between whole metres, and everyone stands between those, so that few begin inside a wall.
fn corner() -> impl Strategy<Value = Place> {
    (-9..=9, -9..=9).prop_map(|(x, y)| (x as f32, y as f32))
}

fn place() -> impl Strategy<Value = Place> {
    corner().prop_map(|(x, y)| (x + 0.43, y + 0.57))
}

fn step() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => (1..=8).prop_map(|quarters| format!("Wait({:?})", quarters as f32 / 4.0)),
        2 => (place(), prop::sample::select(&["Crouch", "Walk", "Run"][..]))
            .prop_map(|(to, gait)| format!("Move(to: {to:?}, gait: {gait})")),
        1 => place().prop_map(|to| format!("Teleport(to: {to:?})")),
        1 => place().prop_map(|to| format!("Throw(to: {to:?})")),
        1 => place().prop_map(|at| format!("Shoot(at: {at:?})")),
        1 => Just(r#"Noise(kind: "gunshot")"#.to_owned()),
        1 => prop::sample::select(&["Stand", "Crouch", "Prone"][..]).prop_map(|it| format!("Stance({it})")),
        1 => prop::sample::select(&GUARDS[..]).prop_map(|guard| format!("Hit({guard:?})")),
    ]
}

pub fn encounter() -> impl Strategy<Value = Encounter> {
    let wall =
        (corner(), corner(), any::<bool>()).prop_filter("a wall has length", |(from, to, _)| from != to);
    let posts = prop::array::uniform3((place(), -180..180, prop::option::of(place())));
    let parts = (prop::collection::vec(wall, 0..6), posts, any::<(bool, bool, u8)>(), place());
    (parts, prop::collection::vec(step(), 3..9)).prop_map(
        |((walls, posts, (one_squad, indoors, seed), start), script)| Encounter {
            walls,
            posts,
            one_squad,
            indoors,
            seed,
            start,
            script,
        },
    )
}

impl Encounter {
    /// The level and its guards, who all have this preset, at 30 ticks a second.
    pub fn guarded_by(&self, preset: &str, seconds: f32, more_walls: &str) -> Scene {
        let wall = |(from, to, low): &(Place, Place, bool)| {
            format!("(points: [{from:?}, {to:?}], height: {}),", if *low { "1.1" } else { "None" })
        };
        let walls: String = self.walls.iter().map(wall).collect();
        let mut scene = Scene::empty(preset, seconds)
            .level(&format!("indoors: {}, walls: [{walls}{more_walls}], {SNOW_AND_ALARM}", self.indoors));
        for (name, (at, facing, beat)) in GUARDS.into_iter().zip(self.posts) {
            let patrol = beat.map(|to| format!("patrol: [{at:?}, {to:?}]")).unwrap_or_default();
            scene = scene.guard(name, at, &format!("facing: {facing}, {patrol}"));
        }
        let scene = scene.with(&format!("seed: {}, tick_rate: 30", self.seed));
        if self.one_squad { scene.one_squad() } else { scene }
    }

    /// The same with walking guards, and a thief that leaves for good at the end of its script.
    pub fn scene(&self, preset: &str, seconds: f32) -> Scene {
        let script = format!("{DRAW_WEAPON}, {}, Wait(2.0), {LEAVE}", self.script.join(", "));
        self.guarded_by(preset, seconds, "").walking().thief(self.start, &script)
    }

    /// Whether a step from one place to another goes through a wall.
    pub fn crosses_a_wall(&self, from: Vec2, to: Vec2) -> bool {
        let apart =
            |[a, b]: [Vec2; 2], [p, q]: [Vec2; 2]| (b - a).perp_dot(p - a) * (b - a).perp_dot(q - a) < 0.0;
        let mut walls = self.walls.iter().map(|&(start, end, _)| [start.into(), end.into()]);
        walls.any(|wall| apart(wall, [from, to]) && apart([from, to], wall))
    }
}
