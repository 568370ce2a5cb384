use glam::Vec2;
use lookout_runtime::Stance;
use lookout_sim::{
    analysis::{Progress, Stopped},
    def::{Gait, ScriptStep},
    mission::{self, Closure, Finder},
};

use super::{CAMERA, answer, corridor, gate, no_route, route, scenario, stage, with_own};
use crate::{analysis::on_threads, support::assert_near};

/// 21 m at a run, since the last metre is not needed.
const OPEN_RUN: f32 = 4.2;

fn gaits(script: &[ScriptStep]) -> Vec<Gait> {
    script.iter().filter_map(ScriptStep::gait).collect()
}

#[test]
fn with_no_guards_the_route_is_one_straight_run_to_within_a_metre_of_each_goal() {
    let def = scenario(
        r#"duration: 20.0, targets: [(name: "player", at: (0.0, 0.0))], mission: (goals: [(12.0, 5.0), (0.0, 0.0)])"#,
    );
    let route = route(&stage(def));
    assert_eq!(gaits(&route.script), [Gait::Run; 2]);
    assert_near(route.goals[0], 12.0 / 5.0, 0.05);
    assert_near(route.seconds, 23.0 / 5.0, 0.1);
}

#[test]
fn a_route_waits_for_its_moment_and_counts_from_the_missions_start() {
    // The cone ends at x = 13.2, and the camera is blind from 6 s on.
    let expected = 6.0 + (22.0 - 10.85) / 5.0;
    let waited = route(&gate(20.0, &[[6.0, 8.0]], ""));
    assert_near(waited.seconds, expected, 0.25);
    assert!(waited.waits().count() == 1 && waited.script.len() <= 5, "{:?}", waited.script);
    assert_near(route(&gate(20.0, &[[6.0, 8.0]], "start: 3.0")).seconds, expected - 3.0, 0.25);
}

#[test]
fn no_route_says_how_far_one_gets_and_who_closes_the_way() {
    // The cone takes 0.46 s to cross.
    let none = no_route(&gate(20.0, &[[6.0, 6.2]], ""));
    assert_eq!((none.grid, none.horizon, none.goals_reached), (0.5, 20.0, 0));
    assert_eq!(none.closure, Closure::Guards(vec!["camera".into()]));
    assert!((10.5..13.0).contains(&none.furthest.x), "{}", none.furthest);
    assert!(none.reachable.iter().all(|at| at.x < 13.0) && none.reachable.len() > 100);

    let hurried = no_route(&gate(4.0, &[[0.0, 4.0]], ""));
    assert!(matches!(hurried.closure, Closure::Time(needed) if (needed - OPEN_RUN).abs() < 0.05));
    let watched = r#"guards: [(name: "post", preset: "sentry", at: (6.0, 2.0), facing: 180.0)]"#;
    assert_eq!(no_route(&stage(corridor(9.0, "", "", watched))).closure, Closure::AtTheStart("post".into()));
}

#[test]
fn it_runs_walks_and_sneaks_as_a_guards_ears_allow() {
    // He is 3 m from the only lane, which a run reaches at 11 m and a walk at 4.5 m.
    let walls = "walls: [(points: [(0.0, 2.65), (24.0, 2.65)], height: 0.0), (points: [(0.0, 1.35), (24.0, 1.35)], height: 0.0)]";
    let guards = r#"guards: [(name: "ears", preset: "own", at: (12.0, -0.65), pinned: true)]"#;
    let route = route(&with_own(corridor(30.0, walls, "", guards), "sight: (enabled: false)"));
    let (run, walk) = (112.0_f32.sqrt(), 11.25_f32.sqrt());
    let expected = (11.0 - run) / 5.0 + (run - walk + 10.0 - walk) / 2.0 + 2.0 * walk;
    assert_near(route.seconds, expected, 0.06 * expected);
    assert!(gaits(&route.script).windows(3).any(|it| it == [Gait::Walk, Gait::Crouch, Gait::Walk]));
}

#[test]
fn it_crouches_behind_cover_and_crawls_behind_less_if_the_mission_allows() {
    let behind = |height: f32, mission: &str| {
        let walls = format!(
            "walls: [(points: [(6.0, 0.0), (6.0, 2.0), (18.0, 2.0), (18.0, 0.0)], height: {height:?})]"
        );
        let guards =
            r#"guards: [(name: "camera", preset: "own", at: (12.0, 0.0), facing: 90.0, pinned: true)]"#;
        with_own(corridor(30.0, &walls, mission, guards), CAMERA)
    };
    let lowest = |height, mission| {
        let stances = route(&behind(height, mission)).trail.into_iter().map(|it| it.stance.height());
        stances.fold(f32::INFINITY, f32::min)
    };
    // From 1.7 m, a line over 0.5 m at 2 m is down to 0.31 m at 2.31 m: over a crawler's middle, under a croucher's.
    assert_eq!(lowest(0.5, ""), Stance::Prone.height());
    no_route(&behind(0.5, "prone: false"));
    assert_eq!(lowest(0.9, "prone: false"), Stance::Crouch.height());
    assert_eq!(lowest(1.2, ""), Stance::Stand.height());
}

#[test]
fn darkness_and_tall_grass_open_ways_that_light_and_bare_ground_close() {
    let guards =
        r#"guards: [(name: "post", preset: "night-watch", at: (12.0, 0.0), facing: 90.0, pinned: true)]"#;
    no_route(&stage(corridor(30.0, "", "", guards)));
    route(&stage(corridor(30.0, "ambient_light: 0.0", "", guards)));
    let grass = "zones: [(points: [(4.0, 2.5), (20.0, 2.5), (20.0, 4.0), (4.0, 4.0)], hides_below: 1.0)]";
    let through_grass = route(&stage(corridor(30.0, grass, "", guards)));
    assert!(through_grass.trail.iter().any(|it| it.stance == Stance::Crouch && it.at.y > 2.5));
}

#[test]
fn it_finds_a_door_that_is_narrower_than_two_cells_and_waits_for_a_locked_one() {
    let level = |locked| {
        format!(
            r#"walls: [(points: [(12.1, 0.0), (12.1, 3.0)]), (points: [(12.1, 3.7), (12.1, 4.0)])],
            doors: [(name: "gate", from: (12.1, 3.0), to: (12.1, 3.7), locked: {locked})]"#
        )
    };
    assert_near(route(&stage(corridor(20.0, &level(false), "", ""))).seconds, OPEN_RUN + 0.04, 0.1);
    let opens = r#"timeline: [(time: 8.0, action: OpenDoor("gate"))]"#;
    assert_near(route(&stage(corridor(20.0, &level(true), "", opens))).seconds, 8.0 + 2.1, 0.3);
    assert_eq!(
        no_route(&stage(corridor(7.0, &level(true), "", opens))).closure,
        Closure::Door("gate".into())
    );
}

#[test]
fn it_lets_a_patrol_go_by_from_inside_a_hiding_place() {
    let guards = r#"guards: [(name: "sweeper", preset: "own", at: (22.0, 2.0), facing: 180.0,
        patrol: [(22.0, 2.0), (0.5, 2.0)], stops: [(point: 1, wait: 60.0)])]"#;
    let sweeper = r#"sight: (range: 6.0, half_angle: 180.0), hearing: (enabled: false),
        machine: (entry: "Round", states: {"Round": (behaviour: Patrol, speed: 2.0)})"#;
    no_route(&with_own(corridor(20.0, "", "", guards), sweeper));
    let locker = r#"places: [(name: "locker", at: (10.0, 3.8), tags: ["hiding"])]"#;
    assert!(route(&with_own(corridor(20.0, locker, "", guards), sweeper)).script.contains(&ScriptStep::Hide));
}

#[test]
fn it_keeps_off_snow_where_a_guard_would_find_its_footprints() {
    let snow =
        r#"zones: [(points: [(8.0, 0.0), (16.0, 0.0), (16.0, 3.0), (8.0, 3.0)], trail: "footprints")]"#;
    let guards = r#"guards: [(name: "nose", preset: "own", at: (12.0, 0.0), pinned: true)]"#;
    let nose = r#"sight: (enabled: false), hearing: (enabled: false),
        senses: {"tracking": (range: 4.0, targets: false, traces: ["footprints"])}"#;
    let route = route(&with_own(corridor(20.0, snow, "", guards), nose));
    assert!(route.trail.iter().filter(|it| (10.0..14.0).contains(&it.at.x)).all(|it| it.at.y > 3.0));
}

#[test]
fn a_glimpse_is_allowed_only_as_an_option_and_only_below_suspicion() {
    let with_rate = |rate: f32, mission: &str| {
        with_own(gate(9.0, &[], mission).def().clone(), &format!("{CAMERA}, meter: (fill_rate: {rate:?})"))
    };
    no_route(&with_rate(0.2, ""));
    // Half a second in view is 0.1 of the meter, and then 0.25. Suspicion begins at 0.2.
    assert_near(route(&with_rate(0.2, "glimpses: true")).seconds, OPEN_RUN, 0.1);
    no_route(&with_rate(0.5, "glimpses: true"));
}

#[test]
fn throws_and_takedowns_open_a_way_if_the_mission_allows_enough_of_them() {
    let guard = |name: &str, x: f32| format!(r#"(name: "{name}", preset: "sentry", at: ({x:?}, 2.0)),"#);
    let posts = |guards: String, mission| stage(corridor(25.0, "", mission, &format!("guards: [{guards}]")));
    no_route(&posts(guard("first", 9.0), ""));
    let one = route(&posts(guard("first", 9.0), "takedowns: 1"));
    assert_eq!(Vec::from_iter(one.acts()), [&ScriptStep::TakeDown("first".into())]);
    let both = guard("first", 9.0) + &guard("second", 14.0);
    no_route(&posts(both.clone(), "takedowns: 1"));
    assert_eq!(route(&posts(both, "takedowns: 2")).acts().count(), 2);

    // He looks across the corridor, until a bottle turns him round.
    let yard = |mission: &str| {
        let guards = r#"guards: [(name: "post", preset: "sentry", at: (12.0, -1.0), facing: 90.0)]"#;
        let walls = "walls: [(points: [(0.0, 0.0), (24.0, 0.0)], height: 0.0), (points: [(8.0, 0.0), (8.0, 1.5)], height: 1.5)]";
        let mut def = corridor(25.0, walls, mission, guards);
        def.level.bounds.iter_mut().for_each(|bounds| bounds.min[1] = -1.5);
        def
    };
    let near_sighted = |mission| {
        let mut def = crate::analysis::stock("sentry").def().clone();
        (def.sight.range, def.sight.half_angle, def.noises.run, def.noises.walk) = (6.0, 40.0, 0.0, 0.0);
        super::stage_with(yard(mission), [lookout_runtime::Preset::new("sentry", def).unwrap()])
    };
    no_route(&near_sighted(""));
    assert!(matches!(route(&near_sighted("throws: 1")).acts().next(), Some(ScriptStep::Throw { .. })));
}

#[test]
fn a_beam_that_falls_between_the_grids_places_is_caught_by_the_replay() {
    // It is 0.2 m wide, between places at x = 11.75 and 12.25, and the player cannot outrun a look.
    let mut def = gate(30.0, &[], "").def().clone();
    (def.bodies.run_speed, def.bodies.walk_speed) = (1.0, 1.0);
    let stage = with_own(def, "sight: (range: 5.0, half_angle: 2.5), hearing: (enabled: false)");
    let camera = lookout_schema::Name::from("camera");
    let closure = no_route(&stage).closure;
    assert!(closure == Closure::Guards(vec![camera.clone()]) || closure == Closure::Replays(Some(camera)));
}

#[test]
fn a_mission_that_cannot_be_played_says_why() {
    let said = |level: &str, change: fn(&mut lookout_sim::def::ScenarioDef)| {
        let mut def = corridor(9.0, level, "", "");
        change(&mut def);
        let stage = stage(def);
        let problem = mission::problems(&stage).remove(0);
        assert_eq!(
            Finder::new(&stage, &Progress::default()).err(),
            Some(Stopped::Refused(problem.message.clone()))
        );
        format!("{}: {}", problem.path, problem.message)
    };
    let block = "walls: [(points: [(22.0, 1.0), (23.5, 1.0), (23.5, 3.0), (22.0, 3.0)], closed: true)]";
    assert_eq!(said(block, |_| {}), "mission.goals[0]: goal 1 of the mission, at (23, 2), is in a wall");
    assert!(said("walls: [(points: [(23.0, 1.0), (23.0, 3.0)])]", |_| {}).ends_with("is in a wall"));
    let locked = r#"doors: [(name: "vault", from: (9.0, 0.0), to: (9.0, 4.0), locked: true)]"#;
    assert!(said(locked, |_| {}).ends_with("cannot reach it: the locked door `vault` is in the way"));
    let no_target = said("", |def| {
        def.targets.clear();
        def.mission.iter_mut().for_each(|mission| mission.target = None);
    });
    assert_eq!(no_target, "mission: the mission has no target; add one to the scenario");
    assert!(said("", |def| def.mission.iter_mut().for_each(|it| it.goals.clear())).ends_with("has no goals"));
}

#[test]
fn an_applied_route_leaves_the_level_only_if_it_would_be_found_after_winning() {
    let leaves = |blind: &[[f32; 2]]| {
        let mut def = gate(12.0, blind, "").def().clone();
        def.mission.iter_mut().for_each(|mission| mission.goals = vec![[12.0, 3.0]]);
        let stage = with_own(def, CAMERA);
        let mut applied = stage.def().clone();
        route(&stage).apply(&stage, &mut applied, &Progress::default()).unwrap();
        let staged = with_own(applied, CAMERA);
        assert_eq!(route(&staged).script, staged.def().targets[0].script);
        let run = lookout_sim::Recording::complete(staged);
        assert!(run.events().iter().all(|event| event.awareness().is_none()));
        assert!(run.latest().targets()[0].position().distance(Vec2::new(12.0, 3.0)) <= 1.0);
        !run.latest().targets()[0].is_present()
    };
    assert_eq!([leaves(&[[0.0, 8.0]]), leaves(&[[0.0, 12.5]])], [true, false]);
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads_and_a_search_can_be_cancelled() {
    let stage = gate(12.0, &[[4.0, 6.0]], "throws: 1");
    assert_eq!(on_threads(1, || answer(&stage)), on_threads(4, || answer(&stage)));
    let (mut finder, progress) = (super::finder(&stage), Progress::default());
    progress.cancel();
    assert_eq!(finder.quickest(&progress), Err(Stopped::Cancelled));
    assert_eq!(finder.quickest(&Progress::default()), Ok(answer(&stage)));
}
