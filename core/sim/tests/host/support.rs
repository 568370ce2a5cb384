use glam::Vec2;
use lookout_schema::{Described, parse, read};
use lookout_sim::{
    Fixtures, Level,
    def::{LevelDef, WallDef},
};
use parry2d::{math::Vector, shape::Segment};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

pub fn from_text<T: Described>(text: &str) -> T {
    read(&parse(text, 0).expect("valid RON")).expect("legal values")
}

pub fn build(def: &LevelDef) -> (Level, Fixtures) {
    (Level::new(def), Fixtures::new(def))
}

pub fn level(fields: &str) -> (Level, Fixtures) {
    build(&from_text(&format!("({fields})")))
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

pub fn any_point(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

/// Up to `most` loose walls within about `reach` of the origin, a quarter of them low.
pub fn any_level(reach: f32, most: usize) -> impl Strategy<Value = LevelDef> {
    let wall = (any_point(reach), any_point(5.0), 0..4).prop_map(|(from, span, kind)| {
        let mut wall = WallDef::new(vec![from.into(), (from + span).into()]);
        wall.height = (kind == 0).then_some(1.0);
        wall
    });
    prop::collection::vec(wall, 1..most).prop_map(|walls| {
        let mut level = LevelDef::default();
        level.walls = walls;
        level
    })
}

/// A line as the oracle, parry2d, wants it.
pub fn segment(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Segment {
    Segment::new(Vector::from(from.into()), Vector::from(to.into()))
}

/// The oracle's least distance from a line to any wall.
pub fn clearance(level: &LevelDef, from: Vec2, to: Vec2) -> f32 {
    use parry2d::query::PointQuery;
    let line = segment(from, to);
    let walls =
        level.walls.iter().flat_map(|wall| wall.points.windows(2)).map(|ends| segment(ends[0], ends[1]));
    let gaps = walls.map(|wall| match hit(&line, &wall) {
        Some(_) => 0.0,
        None => [(wall, line.a), (wall, line.b), (line, wall.a), (line, wall.b)]
            .map(|(segment, point)| segment.distance_to_local_point(point, true))
            .into_iter()
            .fold(f32::INFINITY, f32::min),
    });
    gaps.fold(f32::INFINITY, f32::min)
}

/// How far along `line` the oracle finds `wall`.
pub fn hit(line: &Segment, wall: &Segment) -> Option<f32> {
    use parry2d::query::{Ray, RayCast};
    (line.length() > 1e-4).then(|| wall.cast_local_ray(&Ray::new(line.a, line.b - line.a), 1.0, true))?
}
