use lookout_sim::def::{GuardDef, PatrolStop, ScenarioDef, WallDef};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use rayon::prelude::*;

use super::{answer, plain_search::plain_search, scenario, stage_with, won_at};
use crate::{analysis::stock, support::seeded};

const PRESETS: [&str; 4] = ["sentry", "stalker", "night-watch", "warden"];
/// `LOOKOUT_LEVELS` asks for more.
const LEVELS: usize = 16;

/// A yard of 14 m by 8 m with loose walls, some of them low, and one or two patrols.
fn any_yard() -> impl Strategy<Value = ScenarioDef> {
    let point = || (3.0_f32..11.0, 0.5_f32..7.5).prop_map(|(x, y)| [x, y]);
    let wall = (point(), -3.0_f32..3.0, -3.0_f32..3.0, 0..3).prop_map(|([x, y], along, across, kind)| {
        let mut wall = WallDef::new(vec![[x, y], [x + along, y + across]]);
        wall.height = (kind == 0).then_some(1.1);
        wall
    });
    let guard = (point(), point(), 0..PRESETS.len(), 0.0_f32..3.0, -90.0_f32..90.0);
    (prop::collection::vec(wall, 3..8), prop::collection::vec(guard, 1..3), 1..8_u8, 1..8_u8).prop_map(
        |(walls, guards, start, goal)| {
            let mut def = scenario(&format!(
                r#"duration: 16.0,
                level: (bounds: (min: (-0.6, -0.1), max: (14.6, 8.1)), ambient_light: 0.3, lamps: [(at: (7.0, 4.0))]),
                targets: [(name: "player", at: (0.0, {start}.0))],
                mission: (goals: [(14.0, {goal}.0)])"#
            ));
            def.level.walls = walls;
            for (index, (from, to, preset, wait, facing)) in guards.into_iter().enumerate() {
                let mut guard = GuardDef::new(format!("guard {index}").into(), PRESETS[preset].into(), from);
                (guard.patrol, guard.facing, guard.stops) = (vec![from, to], facing, vec![PatrolStop::new(1)]);
                guard.stops[0].wait = wait;
                def.guards.push(guard);
            }
            def
        },
    )
}

/// The stock guards, with senses that are short enough for a small yard.
fn short_sighted(name: &str) -> lookout_runtime::Preset {
    let mut def = stock(name).def().clone();
    (def.sight.range, def.noises.run, def.noises.walk) = (5.0, 5.0, 2.0);
    def.close.range = def.close.range.min(1.5);
    def.sight.zones.values_mut().for_each(|zone| zone.range = 2.5);
    lookout_runtime::Preset::new(name, def).expect("a valid preset")
}

#[test]
fn every_route_replays_unnoticed_and_none_is_a_tenth_slower_than_a_plain_searchs() {
    let levels = std::env::var("LOOKOUT_LEVELS").map_or(LEVELS, |count| count.parse().unwrap());
    let (mut runner, presets) = (TestRunner::new(seeded(1)), PRESETS.map(short_sighted));
    let yards = Vec::from_iter((0..levels).map(|_| any_yard().new_tree(&mut runner).unwrap().current()));
    let compare = |(index, def): (usize, ScenarioDef)| {
        let stage = stage_with(def, presets.clone());
        if !lookout_sim::mission::problems(&stage).is_empty() {
            return (index, None, None);
        }
        let found = answer(&stage).route().map(|route| {
            assert_eq!(won_at(&stage, &route.script), Some(route.seconds), "level {index}");
            route.seconds
        });
        // Its steps are not the moments at which the guards look, so its own plans count only if they replay too.
        (index, found, plain_search(&stage).and_then(|script| won_at(&stage, &script)))
    };
    let results: Vec<_> = yards.into_par_iter().enumerate().map(compare).collect();
    let is_beaten = |(_, found, plain): &&(usize, Option<f32>, Option<f32>)| {
        plain.is_some_and(|plain| found.is_none_or(|found| found > 1.1 * plain))
    };
    assert_eq!(
        Vec::from_iter(results.iter().filter(is_beaten)),
        Vec::<&(usize, Option<f32>, Option<f32>)>::new()
    );
    // With no guards it would take 2.6 s.
    let delayed = results.iter().filter(|(.., plain)| plain.is_some_and(|seconds| seconds > 4.0));
    assert!(delayed.count() >= levels / 4, "{results:?}");
    println!("{results:?}");
}
