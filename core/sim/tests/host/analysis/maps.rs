use glam::Vec2;
use lookout_runtime::Stance;
use lookout_sim::{
    Simulation,
    analysis::{Grid, LevelMap, Progress, Spot, Stopped, WatchedMap, detection_map, watched_map},
    def::{ScenarioDef, TargetDef},
};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use super::{SLACK, first_detection, on_threads, scenario, stage};
use crate::support::{assert_near, seeded};

const WITHIN: f32 = 5.0;

fn yard(presets: [&str; 3]) -> ScenarioDef {
    let [first, second, third] = presets;
    scenario(&format!(
        r#"duration: {WITHIN:?},
        level: (
            bounds: (min: (0.0, 0.0), max: (30.0, 20.0)),
            ambient_light: 0.3,
            lamps: [(at: (15.0, 14.0), radius: 8.0)],
            smoke: [(at: (8.0, 15.0), radius: 2.0)],
            walls: [
                (points: [(12.0, 4.0), (12.0, 9.0)], height: 1.1),
                (points: [(18.0, 8.0), (21.0, 8.0), (21.0, 11.0), (18.0, 11.0)], closed: true),
            ],
        ),
        guards: [
            (name: "west", preset: "{first}", at: (3.0, 7.0), squad: "yard", patrol: [(3.0, 7.0), (9.0, 12.0)]),
            (name: "north", preset: "{second}", at: (15.0, 18.0), facing: -70.0, squad: "yard"),
            (name: "east", preset: "{third}", at: (24.0, 4.0), facing: 150.0),
        ]"#
    ))
}

fn map_of(moment: &Simulation, stance: Stance) -> LevelMap {
    let grid = Grid::of_level(moment.stage(), 1.5).expect("a grid");
    detection_map(moment, grid, stance, WITHIN, &Progress::default()).expect("a map")
}

/// Compares random cells with ordinary runs, and returns how many were exposed and how many safe.
fn compare(presets: [&str; 3], ticks: u32, stance: Stance, slack: f32) -> [usize; 2] {
    let mut moment = Simulation::new(stage(yard(presets)));
    (0..ticks).for_each(|_| _ = moment.step());
    let (map, mut pinned) = (map_of(&moment, stance), yard(presets));
    for (def, guard) in pinned.guards.iter_mut().zip(moment.guards()) {
        (def.at, def.facing, def.pinned) = (guard.position().into(), guard.facing(), true);
    }
    let cells = prop::collection::vec(0..map.spots.len(), 25).new_tree(&mut TestRunner::new(seeded(1)));
    let mut counts = [0, 0];
    for index in
        cells.expect("random cells").current().into_iter().filter(|&index| map.spots[index] != Spot::Solid)
    {
        let (mut def, at) = (pinned.clone(), map.grid.centre(index));
        def.targets.push(TargetDef::new("player".into(), at.into()));
        def.targets[0].stance = stance;
        match (map.spots[index], first_detection(stage(def))) {
            (Spot::Exposed(mapped), Some(run)) if (mapped - run).abs() <= slack => counts[0] += 1,
            (Spot::Safe, None) => counts[1] += 1,
            (mapped, run) => panic!("{presets:?} at {at}: the map says {mapped:?}, and a run {run:?}"),
        }
    }
    counts
}

#[test]
fn random_cells_give_exactly_the_time_of_a_run_with_a_target_standing_there() {
    let casts = [
        (["trooper"; 3], Stance::Crouch),
        (["sentry", "stalker", "sentry"], Stance::Stand),
        (["warden"; 3], Stance::Stand),
        (["night-watch", "night-watch", "stalker"], Stance::Prone),
    ];
    let counts = casts.map(|(presets, stance)| compare(presets, 0, stance, 0.0));
    assert!(counts.iter().all(|[exposed, _]| *exposed > 0), "{counts:?}");
    assert!(counts.iter().any(|[_, safe]| *safe > 3), "{counts:?}");
}

#[test]
fn later_in_a_run_the_map_agrees_with_the_guards_pinned_where_they_have_got_to() {
    let [exposed, _] = compare(["sentry", "stalker", "trooper"], 200, Stance::Stand, SLACK);
    assert!(exposed > 10);
}

#[test]
fn a_low_wall_hides_whoever_crouches_behind_it_and_a_block_is_no_safe_spot() {
    let mut def = yard(["sentry"; 3]);
    def.guards.truncate(1);
    let moment = Simulation::new(stage(def));
    let behind = Vec2::new(12.8, 6.8);
    assert_eq!(map_of(&moment, Stance::Crouch).at(behind), Some(Spot::Safe));
    let standing = map_of(&moment, Stance::Stand);
    assert!(
        matches!(standing.at(Vec2::new(8.0, 7.0)), Some(Spot::Exposed(it)) if (it - 1.0 / 0.9).abs() <= SLACK)
    );
    assert_eq!(standing.at(Vec2::new(19.5, 9.5)), Some(Spot::Solid));
    assert_eq!([standing.at(Vec2::new(-0.1, 5.0)), standing.at(Vec2::new(30.1, 5.0))], [None; 2]);
}

#[test]
fn a_guard_that_looks_each_way_for_half_its_patrol_watches_each_side_half_the_time() {
    // The target would draw the guard away, were it not left out.
    let stage = stage(scenario(
        r#"duration: 40.0,
        guards: [
            (name: "post", preset: "sentry", at: (0.0, 0.0), patrol: [(0.0, 0.0), (0.0, 0.5)],
             stops: [(point: 0, wait: 9.5, facing: 0.0), (point: 1, wait: 9.5, facing: 180.0)]),
            (name: "camera", preset: "sentry", at: (0.0, 40.0), facing: 90.0, pinned: true),
        ],
        targets: [(name: "player", at: (8.0, 0.0), script: [Noise(kind: "gunshot")])]"#,
    ));
    let map = watched_map(&stage, Grid::of_level(&stage, 2.0).unwrap(), Stance::Stand, &Progress::default())
        .unwrap();
    for x in [-7.0, 7.0] {
        let Some(Spot::Exposed(share)) = map.at(Vec2::new(x, 0.5)) else { panic!("{x} is never watched") };
        assert_near(share, 0.5, 0.06);
    }
    let cells = WatchedMap::new(&stage, map.grid, Stance::Stand, &Progress::default()).unwrap();
    let west = cells.at(Vec2::new(-7.0, 0.5)).unwrap();
    assert_eq!(west.guards, [("post".into(), west.share)]);
    assert_near(west.longest_gap, 10.0, 1.0);
    assert_eq!(cells.at(Vec2::new(1.0, 45.0)).unwrap().longest_gap, 0.0);
    assert_near(cells.at(Vec2::new(1.0, 25.0)).unwrap().longest_gap, 40.0, 1e-3);
    assert_eq!(map.at(Vec2::new(1.0, 45.0)), Some(Spot::Exposed(1.0)));
    assert_eq!(map.at(Vec2::new(1.0, 25.0)), Some(Spot::Safe));
}

#[test]
fn maps_are_the_same_on_any_number_of_threads() {
    let stage = stage(yard(["trooper", "trooper", "sentry"]));
    let maps = || {
        let detection = map_of(&Simulation::new(stage.clone()), Stance::Stand);
        (watched_map(&stage, detection.grid, Stance::Stand, &Progress::default()).unwrap(), detection)
    };
    assert_eq!(on_threads(1, maps), on_threads(5, maps));
}

#[test]
fn a_map_stops_when_cancelled_and_refuses_cells_that_make_no_sense() {
    let (stage, progress) = (stage(yard(["sentry"; 3])), Progress::default());
    let grid = Grid::of_level(&stage, 1.0).unwrap();
    progress.cancel();
    let map = detection_map(&Simulation::new(stage.clone()), grid, Stance::Stand, WITHIN, &progress);
    assert_eq!(map, Err(Stopped::Cancelled));
    for cell in [0.0, -1.0, f32::NAN, 1e-4] {
        assert!(matches!(Grid::of_level(&stage, cell), Err(Stopped::Refused(_))), "{cell}");
    }
}

#[test]
fn a_guard_far_from_a_cell_still_counts_if_his_relay_reaches_one_who_sees_it() {
    let preset = |name, fields: &str| {
        lookout_runtime::Preset::from_ron(name, &format!("Preset(format: 1, {fields})"))
            .expect("a valid preset")
    };
    let caller = preset(
        "caller",
        r#"sight: (range: 1.0), relays: {"wake": (radius: 60.0, on: Regularly, cooldown: 1.0)}"#,
    );
    let sleeper = preset(
        "sleeper",
        r#"machine: (
            entry: "Asleep",
            states: {"Asleep": (behaviour: Hold, fill_rate: Set(0.01)), "Awake": (behaviour: Hold)},
            transitions: {"woken": (to: "Awake", when: Relay(name: "wake"))},
        )"#,
    );
    for (apart, is_exposed) in [(50.0, true), (70.0, false)] {
        let def = scenario(&format!(
            r#"duration: 5, level: (bounds: (min: (-80, -3), max: (6, 3))), guards: [
                (name: "near", preset: "sleeper", at: (0, 0)), (name: "far", preset: "caller", at: (-{apart:?}, 0)),
            ]"#
        ));
        let map = map_of(
            &Simulation::new(super::stage_with(def, [caller.clone(), sleeper.clone()])),
            Stance::Stand,
        );
        assert_eq!(map.values().count() > 4, is_exposed, "{apart} m apart");
    }
}
