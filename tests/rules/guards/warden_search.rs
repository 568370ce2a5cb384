//! The group search.

use glam::Vec3;
use lookout_runtime::Movement;
use proptest::prelude::*;

use crate::fixture::{LEAVE, Place, Run, Scene, assert_close, assert_place, polar, seeded};

const INDOORS: &str = "indoors: true";

/// The thief is Detected 8 m ahead, and gone at 1 s.
fn escape(seconds: f32) -> Scene {
    Scene::new("warden", seconds).thief((8.0, 0.0), &format!("Wait(1.0), {LEAVE}"))
}

fn squad_hunt() -> Scene {
    escape(60.0).walking().one_squad().guard("left", (-4.0, 3.0), "").guard("right", (-60.0, -3.0), "")
}

/// A gunshot that nobody fired sounds at each place, at 1 s and then every second.
fn shots(seconds: f32, places: &[Place]) -> Scene {
    let throws = places.iter().map(|place| format!(r#"Wait(1.0), Throw(kind: "gunshot", to: {place:?}),"#));
    Scene::new("warden", seconds).thief((-120.0, -120.0), &throws.collect::<String>())
}

fn radii(run: &Run) -> Vec<f32> {
    run.areas("gate").into_iter().map(|(_, radius)| radius).collect()
}

#[test]
fn three_seconds_after_the_target_is_gone_a_search_centres_where_it_was_last_detected() {
    let run = escape(6.0).run();
    run.states("gate").is(&[("Combat", 0.0), ("Search", 4.0)]);
    run.searches("gate").is(&[("search", 4.0)]);
    assert_place(run.areas("gate")[0].0, (8.0, 0.0), 0.0);
}

#[test]
fn the_centre_is_where_it_was_detected_even_if_it_was_almost_detected_since() {
    for since in ["Teleport(to: (20.0, 5.0))", r#"Teleport(to: (-9.0, 0.0)), Wait(1.0), Noise(kind: "run")"#]
    {
        let run = Scene::new("warden", 5.0).thief((8.0, 0.0), &format!("Wait(1.0), {since}")).run();
        run.searches("gate").is(&[("search", 4.0)]);
        assert_place(run.areas("gate")[0].0, (8.0, 0.0), 0.0);
    }
}

#[test]
fn only_a_target_that_is_still_detected_puts_the_search_off() {
    escape(6.0).target("faint", (20.0, 0.0), "").run().states("gate").reaches("Search", 4.0);
    let second = format!("script: [Wait(3.0), {LEAVE}]");
    escape(8.0).target("second", (6.0, 2.0), &second).run().states("gate").reaches("Search", 6.0);
}

#[test]
fn nobody_in_the_squad_searches_while_one_of_them_has_the_target_in_view() {
    let scene = Scene::new("warden", 11.0).one_squad().guard("mate", (-30.0, 0.0), "facing: 180.0");
    let run = scene.thief((8.0, 0.0), &format!("Wait(6.0), {LEAVE}")).run();
    run.states("mate").is(&[("Combat", 0.1), ("Search", 9.0)]);
}

#[test]
fn the_whole_squad_takes_part_and_no_two_go_for_the_same_cell() {
    let run = squad_hunt().run();
    let mut most_at_once = 0;
    run.replay(|now| {
        for search in now.0.world().searches() {
            let claims: Vec<_> = search.cells().filter_map(|cell| cell.claimed_by).collect();
            let goals = now.0.world().guards().filter(|guard| claims.contains(&guard.id()));
            let goals: Vec<_> = goals.map(|guard| guard.intent().movement).collect();
            let walking = || goals.iter().filter(|goal| **goal != Movement::Stay);
            assert!(walking().all(|goal| walking().filter(|other| *other == goal).count() == 1));
            most_at_once = most_at_once.max(claims.len());
        }
    });
    assert!(most_at_once >= 2);
    for guard in ["gate", "left", "right"] {
        assert!(run.states(guard).names().ends_with(&["Combat", "Search", "Return", "Idle"]), "{guard}");
    }
}

#[test]
fn a_squad_mate_that_noticed_nothing_joins_an_alert_and_a_guard_outside_the_squad_does_not() {
    let scene = shots(3.0, &[(20.0, 0.0)]).guard("mate", (-70.0, 0.0), "");
    scene.run().states("mate").is(&[]);
    scene.one_squad().run().states("mate").begins(&[("Alert", 1.1)]);
}

#[test]
fn the_area_is_the_reachable_floor_in_the_circle_and_what_is_seen_counts_as_searched() {
    let vault = "walls: [(points: [(10.0, -3.0), (14.0, -3.0), (14.0, 3.0), (10.0, 3.0), (10.0, -3.0)])]";
    let run = escape(60.0).walking().level(vault).run();
    let now = run.at(4.3);
    let cells: Vec<_> = now.0.world().searches().flat_map(|search| search.cells()).collect();
    let from = |place: Vec3, cell: [f32; 3]| place.distance(cell.into());
    assert!(cells.iter().all(|cell| from(Vec3::X * 8.0, cell.centre) <= 7.3));
    assert!(cells.iter().all(|cell| !(10.0..14.0).contains(&cell.place[0]) || cell.place[1].abs() > 3.0));
    assert!(cells.iter().any(|cell| cell.searched && from(now.position("gate"), cell.place) > 4.0));
    assert!(cells.iter().any(|cell| !cell.searched));
    assert_eq!(run.searches("gate").names(), ["search", "end"]);
    assert_eq!(run.end().mind("gate").state(), "Idle");
}

#[test]
fn a_centre_that_nobody_can_reach_does_not_stall_the_search() {
    let fenced =
        "walls: [(points: [(6.0, -2.0), (10.0, -2.0), (10.0, 2.0), (6.0, 2.0), (6.0, -2.0)], height: 0.5)]";
    for scene in [escape(60.0), escape(60.0).walking()] {
        assert_eq!(scene.level(fenced).run().states("gate").names(), ["Combat", "Search", "Return", "Idle"]);
    }
}

#[test]
fn it_ends_once_every_cell_is_searched_and_then_they_go_home() {
    let run = escape(40.0).walking().run();
    let ended = run.searches("gate").time("end");
    let unsearched = |time| {
        let now = run.at(time);
        now.0.world().searches().flat_map(|search| search.cells()).filter(|cell| !cell.searched).count()
    };
    assert!(unsearched(4.3) > 10 && unsearched(ended - 0.02) <= 3);
    run.states("gate").reaches("Return", ended);
    assert_eq!(run.searches("gate").names(), ["search", "end"]);
    assert_place(run.end().position("gate"), (0.0, 0.0), 0.2);
}

#[test]
fn a_first_search_of_one_place_has_the_minimum_radius_and_later_ones_the_medium() {
    let passes = |level| radii(&escape(90.0).changed("search: (passes: 4)").level(level).run());
    assert_eq!(passes(INDOORS), [3.7, 7.3, 7.3, 7.3]);
    assert_eq!(passes("indoors: false"), [7.3, 14.6, 14.6, 14.6]);
}

#[test]
fn a_later_search_grows_only_to_cover_several_places_and_up_to_the_maximum() {
    for (y, later) in [(5.0, 7.3), (10.0, 11.0)] {
        let leaves = format!("script: [Wait(1.0), {LEAVE}]");
        let scene = Scene::new("warden", 30.0).changed("search: (passes: 2)").level(INDOORS);
        assert_eq!(
            radii(&scene.target("north", (4.0, y), &leaves).target("south", (4.0, -y), &leaves).run())[1],
            later
        );
    }
    let run = shots(30.0, &[(12.0, 0.0), (-12.0, 0.0)]).changed("search: (passes: 2)").level(INDOORS).run();
    assert_eq!(radii(&run), [3.7, 7.3, 14.6]);
}

#[test]
fn a_cell_in_view_counts_as_searched_out_to_21_9_metres() {
    let now = shots(2.0, &[(26.0, 0.0)]).changed("search: (toward: 1.0)").run().end();
    let cells: Vec<_> = now.0.world().searches().flat_map(|search| search.cells()).collect();
    assert!(cells.iter().any(|cell| cell.searched) && cells.iter().any(|cell| !cell.searched));
    assert!(cells.iter().all(|cell| cell.searched == (Vec3::from(cell.place).length() <= 21.9)));
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_detected_shot_is_a_place_and_its_shooter_gets_away_by_hiding(
        distance in 2.0_f32..13.0, angle in 110.0_f32..250.0
    ) {
        let (place, script) = (polar(distance, angle), format!(r#"Wait(1.0), Noise(kind: "gunshot"), {LEAVE}"#));
        let run = Scene::new("warden", 15.0).changed("search: (passes: 16)").walking().thief(place, &script).run();
        run.awareness_of("gate", None).begins(&[("Detected", 1.0)]);
        run.awareness("gate").is(&[("Suspicious", 1.0), ("Forgotten", 11.0)]);
        assert_place(run.areas("gate")[0].0, place, 0.0);
        prop_assert_eq!(radii(&run)[0], 7.3);
        run.searches("gate").reaches("end", 11.0);
    }

    #[test]
    fn an_almost_detected_event_does_not_move_the_search_for_a_lost_target(
        wait in 0.5_f32..4.5, angle in 0.0_f32..360.0, thrown: bool
    ) {
        let place = polar(20.0, angle);
        let shot = if thrown {
            format!(r#"Throw(kind: "gunshot", to: {place:?})"#)
        } else {
            format!(r#"Teleport(to: {place:?}), Noise(kind: "gunshot"), {LEAVE}"#)
        };
        let scene = Scene::new("warden", 5.9).thief((8.0, 0.0), &format!("Wait(1.0), {LEAVE}, Wait({wait:?}), {shot}"));
        let run = scene.run();
        prop_assert!(run.heard("gate").has("gunshot"));
        prop_assert_eq!(run.areas("gate"), [(Vec3::X * 8.0, 7.3)]);
    }
}

#[test]
fn a_first_search_grows_to_cover_several_places_up_to_the_medium() {
    let two_escape = |y: f32| {
        let leaves = format!("script: [Wait(1.0), {LEAVE}]");
        let scene = Scene::new("warden", 5.0).level(INDOORS).target("north", (4.0, y), &leaves);
        scene.target("south", (4.0, -y), &leaves).run().areas("gate")[0]
    };
    assert_place(two_escape(5.0).0, (4.0, 0.0), 0.0);
    assert!((5.0..7.3).contains(&two_escape(5.0).1));
    assert_eq!(two_escape(10.0).1, 7.3);
}

/// A view so short that a search in the open takes a while.
const NEAR_VIEW: &str = "search: (view_range: 8.0)";

/// The thief is almost detected 20 m ahead, and gone at this time.
fn hides_at(time: f32) -> Scene {
    Scene::new("warden", 60.0).thief((20.0, 0.0), &format!("Wait({time:?}), {LEAVE}"))
}

#[test]
fn a_target_never_detected_is_dropped_after_10_unnoticed_seconds() {
    let run = hides_at(3.0).changed(NEAR_VIEW).run();
    run.searches("gate").is(&[("search", 0.0), ("end", 13.0)]);
    run.awareness("gate").is(&[("Suspicious", 0.0), ("Forgotten", 13.0)]);
    run.states("gate").begins(&[("Alert", 0.0), ("Return", 13.0)]);
}

#[test]
fn hiding_pays_only_within_the_first_20_seconds_and_only_if_never_detected() {
    let long_search = "search: (patience: 40.0, view_range: 8.0)";
    hides_at(9.5).changed(long_search).run().searches("gate").reaches("end", 19.5);
    hides_at(10.5).changed(long_search).run().searches("gate").reaches("end", 40.0);
    escape(60.0).changed(long_search).run().searches("gate").reaches("end", 44.0);
}

#[test]
fn an_almost_detected_target_is_searched_for_midway_and_again_if_it_is_still_in_that_band() {
    let scene = Scene::new("warden", 25.0).changed(NEAR_VIEW);
    let run = scene.thief((20.0, 0.0), "Wait(5.0), Teleport(to: (16.0, 8.0))").run();
    run.states("gate").is(&[("Alert", 0.0)]);
    assert_eq!(run.areas("gate"), [(Vec3::new(10.0, 0.0, 0.0), 7.3), (Vec3::new(8.0, 4.0, 0.0), 14.6)]);
}

#[test]
fn each_almost_detected_event_moves_the_centre_midway() {
    let run = shots(4.0, &[(20.0, 0.0), (0.0, 18.0)]).run();
    run.states("gate").is(&[("Alert", 1.0)]);
    run.searches("gate").is(&[("search", 1.0), ("search", 2.0)]);
    assert_place(run.areas("gate")[0].0, (10.0, 0.0), 0.0);
    assert_place(run.areas("gate")[1].0, (0.0, 9.0), 0.0);
}

#[test]
fn cells_stay_searched_where_a_moved_area_overlaps() {
    // Blinded before the move, it cannot have seen them a second time.
    let run = shots(3.0, &[(16.0, 0.0), (16.0, 2.0)]).at(1.8, "Sense(sense: Sight, on: false)").run();
    let searched = |time| -> Vec<[f32; 3]> {
        let now = run.at(time);
        let cells = now.0.world().searches().flat_map(|search| search.cells());
        cells.filter(|cell| cell.searched).map(|cell| cell.centre).collect()
    };
    let (centre, radius) = run.areas("gate")[1];
    let mut overlap = searched(1.9);
    overlap.retain(|cell| centre.distance((*cell).into()) <= radius);
    assert!(overlap.len() > 5);
    assert_eq!(searched(2.5), overlap);
}

#[test]
fn a_detected_event_is_the_centre_and_only_another_detected_one_moves_it() {
    let run = shots(5.0, &[(10.0, 0.0), (0.0, 20.0), (0.0, -9.0)]).run();
    run.states("gate").is(&[("Alert", 1.0)]);
    run.searches("gate").is(&[("search", 1.0), ("search", 3.0)]);
    assert_place(run.areas("gate")[0].0, (10.0, 0.0), 0.0);
    assert_place(run.areas("gate")[1].0, (0.0, -9.0), 0.0);
}

#[test]
fn guards_close_to_3_metres_of_a_detected_event_before_they_search() {
    let run = shots(20.0, &[(13.0, 0.0)]).changed(NEAR_VIEW).walking().run();
    let mut first_claim = None;
    run.replay(|now| {
        let mut cells = now.0.world().searches().flat_map(|search| search.cells());
        if first_claim.is_none() && cells.any(|cell| cell.claimed_by.is_some()) {
            first_claim = Some(now.position("gate").distance(Vec3::X * 13.0));
        }
    });
    assert_close(first_claim.unwrap(), 3.0, 0.1);
}
