//! The hunt: belief that spreads from the last known place, and guards who clear it by looking.

use glam::Vec3;
use lookout_runtime::{BeliefCell, HuntGoal, Ink};

use crate::fixture::{LEAVE, Place, Run, Scene, assert_close, assert_place, preset};

/// When a hit tells `gate` where the thief is. It then vanishes, and the hunt begins a second later.
const HIT: f32 = 0.5;

fn hit_from(place: Place, kind: &str, seconds: f32) -> Scene {
    let scene = Scene::new(kind, seconds).with("tick_rate: 30");
    scene.thief(place, &format!(r#"Wait({HIT:?}), Hit("gate"), {LEAVE}"#))
}

/// A pinned hunter that looks the other way, and so clears nothing near the place.
fn unwatched(seconds: f32) -> Scene {
    hit_from((-41.0, 1.0), "hunter", seconds)
}

fn cells(run: &Run, time: f32) -> Vec<BeliefCell> {
    run.at(time).0.world().hunts().flat_map(|hunt| hunt.cells()).collect()
}

fn belief_at(cells: &[BeliefCell], (x, y): Place) -> f32 {
    let cell = cells.iter().find(|cell| Vec3::from(cell.centre).distance(Vec3::new(x, y, 0.0)) < 0.1);
    cell.map_or(0.0, |cell| cell.belief)
}

fn goals(run: &Run, time: f32) -> Vec<HuntGoal> {
    run.at(time).0.world().hunts().flat_map(|hunt| hunt.goals()).collect()
}

const YARD: &str = "bounds: (min: (-16.0, -16.0), max: (16.0, 16.0))";

#[test]
fn it_has_the_stalkers_senses() {
    let [hunter, stalker] = ["hunter", "stalker"].map(|name| {
        let def = preset(name).def().clone();
        (def.sight, def.meter, def.hearing, def.noises, def.close, def.proximity, def.graphs)
    });
    assert_eq!(hunter, stalker);
}

#[test]
fn belief_starts_at_the_last_known_place_and_spreads_at_the_assumed_speed() {
    for speed in [1.5_f32, 4.0] {
        let run = unwatched(7.0).changed(&format!("hunt: (target_speed: {speed:?})")).run();
        run.states("gate").is(&[("Chase", HIT), ("Hunt", HIT + 1.0)]);
        assert_place(run.areas("gate")[0].0, (-41.0, 1.0), 0.0);
        for time in [4.0, 6.5] {
            let away = |cell: &BeliefCell| Vec3::from(cell.place).distance(Vec3::new(-41.0, 1.0, 0.0));
            let furthest = cells(&run, time).iter().map(away).fold(0.0, f32::max);
            let could_run = speed * (time - HIT);
            assert!((could_run - 2.5..=could_run).contains(&furthest), "{furthest} m at {time} s");
        }
    }
}

#[test]
fn belief_goes_round_walls_and_through_doors_but_not_through_a_locked_one() {
    let behind_the_wall = |locked: bool, time: f32| {
        let level = format!(
            r#"walls: [(points: [(-42.0, -60.0), (-42.0, 12.3)]), (points: [(-42.0, 13.2), (-42.0, 60.0)])],
            doors: [(name: "door", from: (-42.0, 12.3), to: (-42.0, 13.2), locked: {locked})]"#
        );
        belief_at(&cells(&unwatched(time).level(&level).run(), time), (-43.0, 1.0))
    };
    // The way round is 24 m, or 6 s.
    assert_eq!(behind_the_wall(false, HIT + 5.5), 0.0);
    assert!(behind_the_wall(false, HIT + 7.5) > 0.0);
    assert_eq!(behind_the_wall(true, HIT + 7.5), 0.0);
}

#[test]
fn belief_follows_a_passage_that_is_narrower_than_a_cell_wherever_it_lies_on_the_grid() {
    for y in [0.0_f32, 0.4, 0.9, 1.5] {
        let wall = |y: f32| format!("(points: [(-90.0, {y:?}), (-10.0, {y:?})])");
        let level = format!("walls: [{}, {}]", wall(y - 0.5), wall(y + 0.5));
        let cells = cells(&hit_from((-41.0, y), "hunter", 6.0).level(&level).run(), 6.0);
        assert!(cells.iter().all(|cell| (cell.place[1] - y).abs() < 0.5), "{y}");
        assert!(cells.iter().any(|cell| cell.place[0] < -58.0), "{y}");
    }
}

#[test]
fn belief_leans_the_way_that_the_target_was_heading() {
    let ahead_over_behind = |lean: f32, way: f32| {
        let script = format!("Wait(1.5), Move(to: (5.0, {way:?})), {LEAVE}");
        let scene = Scene::new("hunter", 8.0).changed(&format!("hunt: (lean: {lean:?})"));
        let run = scene.thief((5.0, -way), &script).at(3.6, "Sense(sense: Sight, on: false)").run();
        let cells = cells(&run, 8.0);
        belief_at(&cells, (5.0, 13.0 * way)) / belief_at(&cells, (5.0, -11.0 * way))
    };
    assert!(ahead_over_behind(0.6, 1.0) > 3.0 && ahead_over_behind(0.6, -1.0) > 3.0);
    assert_close(ahead_over_behind(0.0, 1.0), 1.0, 0.05);
}

#[test]
fn looking_clears_only_where_someone_crouching_would_have_been_seen() {
    let level = r#"walls: [(points: [(8.0, 2.0), (8.0, 4.0)], height: 1.1)], smoke: [(at: (5.0, -5.0), radius: 1.5)],
        zones: [(name: "grass", points: [(10.0, -2.0), (12.0, -2.0), (12.0, 0.0), (10.0, 0.0)], hides_below: 1.0)]"#;
    let cells = cells(&hit_from((-3.0, 1.0), "hunter", 7.0).level(level).run(), 7.0);
    let is_cleared =
        |(x, y): Place| cells.iter().find(|cell| cell.centre == [x, y, 0.0]).unwrap().since_cleared.is_some();
    for open in [(7.0, 3.0), (9.0, -1.0), (11.0, 1.0), (-1.0, -1.0)] {
        assert!(is_cleared(open) && belief_at(&cells, open) < 0.02, "{open:?}");
    }
    // Behind low cover, in tall grass, behind smoke, out of range, and outside the cone.
    for hidden in [(9.0, 3.0), (11.0, -1.0), (7.0, -7.0), (15.0, 1.0), (1.0, 7.0)] {
        assert!(!is_cleared(hidden) && belief_at(&cells, hidden) > 0.0, "{hidden:?}");
    }
}

#[test]
fn a_guard_that_goes_by_light_clears_only_what_is_lit() {
    let in_the_dark = r#"graphs: {"by light": {"light": Input(Light), "rate": Output("light")}}, sight: (graph: "by light")"#;
    let scene = hit_from((-3.0, 1.0), "hunter", 6.0).changed(in_the_dark);
    let cells = cells(&scene.level("ambient_light: 0.0, lamps: [(at: (9.0, 1.0), radius: 2.5)]").run(), 6.0);
    let cleared = Vec::from_iter(cells.iter().filter(|cell| cell.since_cleared.is_some()));
    assert_eq!(cleared.len(), 5);
    assert!(cleared.iter().all(|cell| Vec3::from(cell.place).distance(Vec3::new(9.0, 1.0, 0.0)) < 2.5));
}

#[test]
fn cleared_ground_fills_again_from_its_neighbours() {
    let refilled = |refill: f32| {
        let scene =
            hit_from((-3.0, 1.0), "hunter", 25.0).level(YARD).changed(&format!("hunt: (refill: {refill:?})"));
        let run = scene.at(8.0, "Sense(sense: Sight, on: false)").run();
        assert!(belief_at(&cells(&run, 8.0), (3.0, 3.0)) < 0.02);
        belief_at(&cells(&run, 25.0), (3.0, 3.0))
    };
    assert_eq!(refilled(0.0), 0.0);
    assert!(refilled(0.03) > 0.01 && refilled(0.2) > 2.0 * refilled(0.03));
}

#[test]
fn a_noise_adds_belief_and_leaves_the_rest() {
    let scene = hit_from((-13.0, 1.0), "hunter", 14.0).level(YARD);
    let run = scene.at(11.0, r#"Noise(kind: "gunshot", at: (1.0, 13.0))"#).run();
    let (before, after) = (cells(&run, 10.9), cells(&run, 14.0));
    let odds = |cells: &[BeliefCell]| belief_at(cells, (1.0, 13.0)) / belief_at(cells, (-15.0, -11.0));
    assert!(odds(&after) > 2.0 * odds(&before), "{} after {}", odds(&after), odds(&before));
    assert!(belief_at(&after, (-15.0, -11.0)) > 0.1);
    assert_eq!(run.searches("gate").names(), ["search"]);
}

#[test]
fn a_noise_from_the_target_itself_starts_the_belief_again_from_there() {
    let script = format!(
        r#"Hit("gate"), {LEAVE}, Wait(6.0), Teleport(to: (-1.0, 21.0)), Noise(kind: "gunshot"), {LEAVE}"#
    );
    let run = Scene::new("hunter", 8.0).thief((-21.0, 1.0), &script).run();
    assert_place(run.areas("gate")[1].0, (-1.0, 21.0), 0.0);
    let cells = cells(&run, 8.0);
    assert!(belief_at(&cells, (-1.0, 23.0)) > 0.3 && belief_at(&cells, (-21.0, 1.0)) == 0.0);
}

#[test]
fn footprints_add_belief_beyond_the_newest_that_it_has_seen() {
    let reads =
        r#"senses: {"prints": (range: 7.0, half_angle: 180.0, targets: false, traces: ["footprints"])}"#;
    let snow = r#"zones: [(name: "snow", points: [(-6.0, 2.0), (0.0, 2.0), (0.0, 6.5), (-6.0, 6.5)], trail: "footprints")]"#;
    let script = format!(
        r#"Hit("gate"), {LEAVE}, Wait(8.0), Teleport(to: (-3.0, 2.5)), Move(to: (-3.0, 6.0), gait: Crouch), {LEAVE}"#
    );
    let scene = Scene::new("hunter", 15.0).level(snow).level(YARD).thief((-13.0, -13.0), &script);
    let beyond = |scene: Scene| belief_at(&cells(&scene.run(), 15.0), (-3.0, 11.0));
    assert!(beyond(scene.clone()) < 0.4 && beyond(scene.changed(reads)) > 0.7);
}

fn squad(settings: &str) -> Run {
    let scene = hit_from((3.0, 1.0), "hunter", 12.0).walking().one_squad().changed(settings);
    scene.guard("left", (0.0, 1.5), "").guard("right", (0.0, -1.5), "").run()
}

#[test]
fn a_goal_scores_1_for_belief_and_a_half_each_for_nearness_and_for_distance_from_the_others() {
    let run = squad("");
    for time in [4.0, 7.0, 10.0] {
        let goals = goals(&run, time);
        assert_eq!(goals.len(), 3);
        for goal in &goals {
            assert_close(goal.scores[0], goal.belief.sqrt(), 1e-5);
            assert!(
                (4.0 / (11.0 + goal.walk) - 1e-5..4.0 / (8.0 + goal.walk) + 1e-5).contains(&goal.scores[1])
            );
            assert_close(goal.scores[2], goal.spacing.map_or(0.5, |metres| 0.5 * metres / 16.0), 1e-5);
            assert_eq!(goals.iter().filter(|other| other.place == goal.place).count(), 1);
        }
    }
}

#[test]
fn the_weight_of_spacing_spreads_a_squad_out() {
    let nearest_two = |run: Run| {
        let [a, b, c] = ["gate", "left", "right"].map(|guard| run.end().position(guard));
        a.distance(b).min(a.distance(c)).min(b.distance(c))
    };
    assert!(nearest_two(squad("")) > nearest_two(squad("hunt: (spacing_weight: 0.0)")) + 3.0);
}

#[test]
fn they_give_up_after_a_time_that_thoroughness_scales_at_any_tick_rate() {
    for (thoroughness, seconds, rate) in [(0.0, 2.5, 30), (0.5, 10.0, 30), (0.5, 10.0, 240), (1.0, 40.0, 60)]
    {
        let settings = format!("hunt: (give_up_after: 10.0, reach: 12.0, thoroughness: {thoroughness:?})");
        let scene = Scene::new("hunter", 42.0).changed(&settings).with(&format!("tick_rate: {rate}"));
        let run = scene.thief((-41.0, 1.0), &format!(r#"Hit("gate"), {LEAVE}"#)).run();
        run.searches("gate").is(&[("search", 1.0), ("end", 1.0 + seconds)]);
        run.states("gate").reaches("Wary", 1.0 + seconds);
    }
}

#[test]
fn they_give_up_sooner_once_little_belief_is_left() {
    let run = hit_from((3.0, 1.0), "hunter", 40.0)
        .walking()
        .level("bounds: (min: (-6.0, -6.0), max: (6.0, 6.0))")
        .run();
    let ended = run.searches("gate").time("end");
    let left = |time| run.at(time).0.world().hunts().next().unwrap().belief_left();
    assert!(ended < 25.0 && left(3.0) > 0.3 && left(ended - 0.04) < 0.15, "{ended}");
}

#[test]
fn the_belief_and_the_goals_are_the_same_at_any_tick_rate() {
    let at_rate = |rate: u32| {
        let scene = Scene::new("hunter", 6.0).wall_at(-8.0).with(&format!("tick_rate: {rate}"));
        let scene = scene.thief((-3.0, 1.0), &format!(r#"Hit("gate"), {LEAVE}"#));
        let first_goal = goals(&scene.clone().walking().run(), 2.0)[0].place;
        (cells(&scene.at(1.0, "Sense(sense: Sight, on: false)").run(), 6.0), first_goal)
    };
    let (finest, first_goal) = at_rate(240);
    for (coarse, goal) in [30, 60].map(at_rate) {
        assert_eq!((coarse.len(), goal), (finest.len(), first_goal));
        for cell in &finest {
            assert_close(belief_at(&coarse, (cell.centre[0], cell.centre[1])), cell.belief, 0.03);
        }
    }
}

/// Two rooms, and in the further one a locker.
const ROOMS: &str = r#"bounds: (min: (-4.0, -4.0), max: (12.0, 4.0)), walls: [(points: [(4.0, -4.0), (4.0, 2.5)])],
    places: [(name: "locker", at: (9.3, -0.4), tags: ["hiding"])]"#;

#[test]
fn a_hiding_place_is_cleared_only_by_opening_it() {
    let script = r#"Hit("gate"), Teleport(to: (9.3, -0.4)), Hide"#;
    let run = Scene::new("hunter", 30.0).walking().level(ROOMS).thief((5.0, 0.0), script).run();
    let found = run.awareness("gate").since(2.0).time("Detected");
    assert_place(run.at(found).position("gate"), (9.3, -0.4), 0.5);
}

#[test]
fn what_a_hidden_target_does_during_a_hunt_changes_nothing() {
    let walk = |then: &str| {
        let scene = Scene::new("hunter", 15.0).walking().one_squad().guard("mate", (0.0, 2.0), "");
        let vault = "walls: [(points: [(6.0, -3.0), (12.0, -3.0), (12.0, 3.0), (6.0, 3.0), (6.0, -3.0)])]";
        let mut trace = Vec::new();
        scene.level(vault).thief((-5.0, 0.0), &format!(r#"Hit("gate"), {then}"#)).run().replay(|now| {
            let left = Vec::from_iter(now.0.world().hunts().map(|hunt| hunt.belief_left()));
            trace.push((now.position("gate"), now.position("mate"), left));
        });
        trace
    };
    let far_away = walk(LEAVE);
    assert!(far_away.last().is_some_and(|(at, _, left)| at.length() > 5.0 && left.len() == 1));
    assert!(far_away == walk("Teleport(to: (7.0, 0.0)), Move(to: (11.0, 2.0), gait: Crouch), Stance(Prone)"));
}

#[test]
fn a_door_that_is_locked_in_mid_hunt_does_not_hold_them_up() {
    let level = r#"bounds: (min: (-6.0, -6.0), max: (22.0, 6.0)), walls: [(points: [(6.0, -6.0), (6.0, 4.0)])],
        doors: [(name: "door", from: (6.0, 4.0), to: (6.0, 6.0), locked: true, open: true)]"#;
    let scene = hit_from((3.0, 1.0), "hunter", 60.0).walking().level(level);
    let run =
        scene.changed(r#"machine: (states: {"Hunt": (speed: 1.0)})"#).at(4.0, r#"CloseDoor("door")"#).run();
    assert!(cells(&run, 6.0).iter().any(|cell| cell.place[0] > 7.0));
    assert!(run.searches("gate").has("end") && run.end().position("gate").x < 6.0);
}

#[test]
fn any_preset_can_hunt_and_the_soldier_does_in_evasion() {
    let sentry = hit_from((-9.0, 1.0), "sentry", 6.0).changed(
        r#"machine: (states: {"Search without target": (behaviour: Hunt)}), targeting: (minimum: Detected)"#,
    );
    assert!(!goals(&sentry.walking().run(), 4.0).is_empty());
    let soldier = hit_from((-9.0, 1.0), "soldier", 40.0).walking().run();
    let evasion = soldier.states("gate").time("Evasion");
    soldier.searches("gate").is(&[("search", evasion), ("end", evasion + 20.0)]);
    assert!(!goals(&soldier, evasion + 19.0).is_empty());
}

#[test]
fn the_debug_drawing_has_the_belief_the_cleared_ground_and_a_line_from_each_guard_to_its_goal() {
    let now = squad("").at(8.0).0;
    let (world, drawing) = (now.world(), now.world().draw(None, |_, _| true));
    let ends = |ink| {
        Vec::from_iter(drawing.lines.iter().filter(|line| line.ink == ink).map(|it| it.to[..2].to_vec()))
    };
    let goals = world.hunts().flat_map(|hunt| hunt.goals()).map(|goal| goal.place[..2].to_vec());
    assert_eq!(ends(Ink::Goal), Vec::from_iter(goals));
    assert!(
        ends(Ink::Goal).len() == 3 && !ends(Ink::Belief(255)).is_empty() && !ends(Ink::Searched).is_empty()
    );
}
