//! What is drawn as seen, and what is framed.

use glam::Vec2;
use lookout_runtime::Preset;
use lookout_sim::{LevelCache, SightArea, Simulation, Stage, encloses, heading};
use proptest::prelude::*;

use crate::{runs::*, support::*};

/// He sees to 4 m in the dark and to 16 m in full light, and to 3 m out of the corner of his eye.
const OWL: &str = r#"sight: (range: 20, half_angle: 50, far_half_angle: 30, graph: "sight",
        zones: {"corner": (range: 3, half_angle: 110, rate: 0.3)}),
    graphs: {"sight": {
        "light": Input(Light), "distance": Input(Distance),
        "reach": Curve(of: "light", curve: Linear([(0, 4), (1, 16)])),
        "share": Divide(of: "distance", by: "reach"),
        "fade": Curve(of: "share", curve: Linear([(0.5, 1), (1, 0)])),
        "rate": Output("fade"),
    }}"#;

/// An instant score, which falls below notice at 9 m.
const JUDGE: &str = r#"sight: (range: 30, half_angle: 180), score: (graph: "score"),
    graphs: {"score": {
        "distance": Input(Distance),
        "fall": Curve(of: "distance", curve: Linear([(0, 25), (18, -65)])),
        "score": Output("fall"),
    }}"#;

/// A camera on a pole, which cannot look steeply down.
const MAST: &str = "sight: (range: 14, half_angle: 70, down: 40), body: (eye_height: 4)";

fn watch(preset: &str, level: &str, facing: f32, targets: &str) -> Simulation {
    let mut library = library();
    let text = format!("Preset(format: 1, hearing: (enabled: false), {preset})");
    library.presets.insert("tried".into(), Preset::from_ron("tried", &text).expect("a valid preset"));
    let def = scenario(&format!(
        r#"duration: 1, level: ({level}), targets: [{targets}],
        guards: [(name: "gate", preset: "tried", at: (0, 0), facing: {facing:?}, pinned: true)]"#
    ));
    Simulation::new(Stage::new(def, library, &mut LevelCache::default()).expect("a valid scenario"))
}

fn area_of(run: &Simulation) -> SightArea {
    run.sight_area(&run.guards()[0])
}

fn covers(area: &SightArea, point: Vec2) -> bool {
    let mut quads = area.strips.iter().flat_map(|strip| strip.rungs.windows(2));
    quads.any(|pair| encloses(&[pair[0][0], pair[0][1], pair[1][1], pair[1][0]].map(Into::into), point))
}

#[test]
fn a_cone_ends_where_the_light_does_not_suffice() {
    for (light, reach) in [(0.0, 4.0), (0.25, 7.0), (1.0, 16.0)] {
        let area = area_of(&watch(OWL, &format!("ambient_light: {light:?}"), 0.0, ""));
        let seen = area.strips.iter().flat_map(|strip| &strip.rungs).map(|[_, far]| far.length());
        assert_near(seen.fold(0.0, f32::max), reach, 0.1);
        assert_near(area.rim.iter().map(|far| far.length()).fold(0.0, f32::max), 20.0, 0.01);
    }
}

#[test]
fn a_pool_of_light_is_seen_beyond_the_dark() {
    let area =
        area_of(&watch(OWL, "ambient_light: 0, lamps: [(at: (11, 0), radius: 3, brightness: 2)]", 0.0, ""));
    assert_eq!([2.0, 6.0, 11.0, 15.0].map(|x| covers(&area, Vec2::new(x, 0.1))), [true, false, true, false]);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The oracle is a run with a real target at each place.
    #[test]
    fn a_target_is_noticed_just_where_the_area_is_drawn(
        preset in prop::sample::select(vec![OWL, OWL, JUDGE, MAST]),
        light in 0.0..0.5f32,
        facing in -180.0..180.0f32,
        things in prop::collection::vec((any_point(10.0), any_point(4.0)), 3),
        places in prop::collection::vec((-70.0..70.0f32, 0.5..15.0f32), 20),
    ) {
        let point = |at: Vec2| format!("({:?}, {:?})", at.x, at.y);
        let walls = things.iter().map(|&(at, span)| format!("(points: [{}, {}]),", point(at), point(at + span)));
        let lamps = things.iter().map(|&(at, span)| format!("(at: {}, radius: 6),", point(at.perp() + span)));
        let level = format!("ambient_light: {light:?}, walls: [{}], lamps: [{}]", String::from_iter(walls), String::from_iter(lamps));
        let area = area_of(&watch(preset, &level, facing, ""));
        for (angle, metres) in places {
            let place = heading(facing + angle) * metres;
            let around = (0..8).map(|step| covers(&area, place + heading(45.0 * step as f32) * 0.4));
            let drawn = covers(&area, place);
            if around.into_iter().all(|covered| covered == drawn) {
                let mut run = watch(preset, &level, facing, &format!(r#"(name: "p", at: {})"#, point(place)));
                let noticed = at(&mut run, 0.3).world().guards().any(|mind| mind.memories().next().is_some());
                prop_assert_eq!(drawn, noticed, "at {}", place);
            }
        }
    }
}

#[test]
fn the_floor_extent_leaves_out_rock_however_that_is_cut_up() {
    let slab = |[x, y]: [f32; 2], [right, top]: [f32; 2]| {
        format!("(points: [({x}, {y}), ({right}, {y}), ({right}, {top}), ({x}, {top})], closed: true),")
    };
    let one_block = "(points: [(0, 0), (60, 0), (60, 100), (0, 100)], closed: true,
        holes: [[(10, 70), (30, 70), (30, 90), (10, 90)]])";
    let slabs = [
        ([0.0, 0.0], [60.0, 70.0]),
        ([0.0, 90.0], [60.0, 100.0]),
        ([0.0, 70.0], [10.0, 90.0]),
        ([30.0, 70.0], [60.0, 90.0]),
    ];
    for (walls, min, max) in [
        (one_block.to_owned(), (10.0, 70.0), (30.0, 90.0)),
        (slabs.map(|(min, max)| slab(min, max)).concat(), (10.0, 70.0), (30.0, 90.0)),
        (slab([20.0, 20.0], [30.0, 30.0]), (0.0, 0.0), (60.0, 100.0)),
    ] {
        let fields = format!("duration: 1, level: (bounds: (min: (0, 0), max: (60, 100)), walls: [{walls}])");
        let floor = stage(scenario(&fields)).floor_extent();
        assert!(floor.min.distance(min.into()) < 0.01 && floor.max.distance(max.into()) < 0.01, "{floor:?}");
    }
}
