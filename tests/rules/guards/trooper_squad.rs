//! What troopers tell each other.

use lookout_runtime::{Awareness, Source};

use crate::fixture::{LEAVE, Scene, assert_place};

const TURNED_AWAY: &str = "facing: 180.0";

/// `gate`, and behind it `near` and `far`, just inside and outside a radius and looking the other way.
fn either_side_of(radius: f32, seconds: f32) -> Scene {
    let scene = Scene::new("trooper", seconds).guard("near", (0.1 - radius, 0.0), TURNED_AWAY);
    scene.guard("far", (-0.1 - radius, 0.0), TURNED_AWAY)
}

/// Takes away the alert pulse, whose 20 m would hide a shorter reaction.
const NO_PULSE: &str = r#"relays: {"alert": (enabled: false)}"#;

#[test]
fn entering_combat_puts_team_mates_within_20_metres_into_combat_through_walls_knowing_nothing() {
    let run = either_side_of(20.0, 3.0).wall_at(-5.0).thief((20.0, 0.0), "").run();
    run.states("near").is(&[("Combat", run.states("gate").time("Combat"))]);
    run.states("far").is(&[]);
    assert_eq!((run.end().mind("near").memories().count(), run.end().choice("near")), (0, None));
}

#[test]
fn the_pulse_is_a_sphere() {
    let ledge = "ledges: [(points: [(-22.0, -2.0), (-17.0, -2.0), (-17.0, 2.0), (-22.0, 2.0)], height: 8.0)]";
    let scene = Scene::new("trooper", 2.0).level(ledge).guard("above", (-19.0, 0.0), TURNED_AWAY);
    scene.thief((20.0, 0.0), "").run().states("above").is(&[]);
}

#[test]
fn a_trooper_with_no_record_leaves_combat_after_4_seconds_and_looks_about_where_it_stands() {
    let scene = Scene::new("trooper", 32.0).walking().wall_at(-5.0).guard("mate", (-10.0, 0.0), "");
    let run = scene.thief((20.0, 0.0), &format!("Wait(2.0), {LEAVE}")).run();
    let alerted = run.states("mate").time("Combat");
    let after = |seconds: f32| alerted + seconds;
    run.states("mate").is(&[
        ("Combat", alerted),
        ("Search", after(4.0)),
        ("Investigate", after(19.0)),
        ("Idle", after(29.0)),
    ]);
    let mut turned = 0.0_f32;
    run.replay(|now| {
        assert_place(now.position("mate"), (-10.0, 0.0), 0.0);
        turned = turned.max(now.facing("mate").abs());
    });
    assert!(turned > 45.0);
}

#[test]
fn a_squad_shares_records_at_any_distance_while_each_keeps_its_own_state() {
    let scene = Scene::new("trooper", 3.0).guard("mate", (-25.0, 0.0), TURNED_AWAY);
    let scene = scene.guard("distant", (-200.0, 0.0), TURNED_AWAY).thief((10.0, 0.0), "");
    let run = scene.clone().one_squad().run();
    let shared = run.end().memory("distant").unwrap();
    assert_eq!(shared.awareness, Awareness::Detected);
    assert_place(shared.last_known, (10.0, 0.0), 0.0);
    run.states("mate").is(&[]);
    assert_eq!([run.end().choice("mate"), run.end().choice("distant")], [Some("thief"), None]);

    assert_eq!(scene.run().end().memory("mate"), None);
    let secretive = scene.one_squad().changed("allies: (share_records: false)");
    assert_eq!(secretive.run().end().memory("mate"), None);
}

#[test]
fn squad_members_pick_their_own_targets() {
    let scene = Scene::new("trooper", 4.0).one_squad().guard("mate", (0.0, 30.0), "");
    let end = scene.target("south", (12.0, 0.0), "").target("north", (12.0, 30.0), "").run().end();
    assert_eq!([end.choice("gate"), end.choice("mate")], [Some("south"), Some("north")]);
}

#[test]
fn a_change_of_target_tells_squad_members_within_25_metres_to_reconsider_and_copies_nothing() {
    let scene = either_side_of(25.0, 3.0).changed("allies: (share_records: false)").thief((10.0, 0.0), "");
    let run = scene.clone().one_squad().run();
    run.received("near").is(&[("reconsider", run.choices("gate").time("thief"))]);
    run.received("far").is(&[]);
    assert_eq!(run.end().mind("near").memories().count(), 0);
    scene.run().received("near").is(&[]);
}

/// `mate` ranks `small` above `large`, and `large` is the nearer. At 3 s `gate` finds a target of its own.
fn torn(large_distance: f32) -> Scene {
    let scene = Scene::new("trooper", 8.0).one_squad().changed("allies: (share_records: false)");
    let scene = scene.guard("mate", (-5.0, 0.0), TURNED_AWAY).target("small", (-25.0, 0.0), "");
    let scene = scene.target("large", (-5.0 - large_distance, 0.0), "large: true");
    scene.thief((90.0, 0.0), "Wait(3.0), Teleport(to: (10.0, 0.0))")
}

#[test]
fn the_receiver_takes_the_best_strictly_positive_reconsider_score() {
    let run = torn(4.0).run();
    run.choices("mate").since(3.0).begins(&[("large", run.choices("gate").time("thief"))]);
    assert_eq!(torn(10.0).run().choices("mate").names(), ["small"]);
}

#[test]
fn two_troopers_do_not_keep_each_other_reconsidering() {
    let scene = Scene::new("trooper", 12.0).one_squad().guard("mate", (0.0, 1.0), "");
    let scene = scene.target("large", (4.0, 0.0), "large: true");
    let run = scene.thief((90.0, 0.0), "Wait(2.0), Teleport(to: (20.0, 0.0))").run();
    for guard in ["gate", "mate"] {
        run.choices(guard).since(5.0).is(&[]);
        assert_eq!(run.end().choice(guard), Some("thief"));
    }
}

#[test]
fn being_hit_alerts_team_mates_within_8_metres() {
    let run =
        either_side_of(8.0, 3.0).changed(NO_PULSE).thief((90.0, 0.0), r#"Wait(1.0), Hit("gate")"#).run();
    run.states("near").is(&[("Combat", 1.0)]);
    run.states("far").is(&[]);
}

#[test]
fn only_squad_members_within_30_metres_join_a_search() {
    let scene = either_side_of(25.0, 8.0).one_squad().thief((5.0, 0.0), &format!("Wait(2.0), {LEAVE}"));
    let run = scene.run();
    run.states("near").is(&[("Search", run.states("gate").time("Search"))]);
    run.states("far").is(&[]);
}

/// At 1 s a shot from the north passes `gate`, and nobody else.
fn ambush(script: &str) -> Scene {
    either_side_of(10.0, 12.0).thief((0.0, 70.0), &format!("Wait(1.0), Shoot(at: (0.0, 0.0)), {script}"))
}

#[test]
fn an_ally_under_fire_draws_in_team_mates_within_10_metres_for_8_seconds() {
    let run = ambush("").run();
    run.states("near").is(&[("AllyUnderFire", 1.0), ("Search", 9.0)]);
    run.states("far").is(&[]);
}

#[test]
fn they_remember_the_ally_while_in_that_state_know_nothing_of_the_shooter_and_fight_nobody() {
    let run = ambush("").run();
    let now = run.at(8.8);
    let memories: Vec<_> = now.mind("near").memories().map(|it| (it.source, it.last_known)).collect();
    assert_eq!(memories, [(Source::Ally(now.mind("gate").id()), [0.0; 3])]);
    assert_eq!(run.at(9.3).mind("near").memories().count(), 0);
    run.choices("near").is(&[]);
}

#[test]
fn direct_evidence_takes_the_helper_into_combat() {
    let run = ambush(r#"Wait(2.0), Hit("near")"#).run();
    run.states("near").begins(&[("AllyUnderFire", 1.0), ("Combat", 3.0)]);
}
