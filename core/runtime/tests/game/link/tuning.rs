use lookout_runtime::{link::*, *};

use super::support::*;
use crate::yard::*;

fn range(world: &World) -> f32 {
    world.guards().next().unwrap().preset().unwrap().def().sight.range
}

fn revisions(list: &[Revision]) -> Vec<(&str, u64)> {
    list.iter().map(|it| (it.name.as_str(), it.revision)).collect()
}

#[test]
fn the_last_value_of_a_drag_is_in_force_when_its_revision_is_confirmed_and_outlasts_the_editor() {
    let mut pair = Pair::new(duel(&watchman(15.0)).0);
    let status = pair.run_until(|status| !status.presets.is_empty());
    assert_eq!(revisions(&status.presets), [("watchman", watchman(15.0).revision())]);
    for metres in (4..15_u8).rev() {
        pair.game.send_preset(&watchman(metres.into())).unwrap();
    }
    let wanted = watchman(4.0).revision();
    pair.run_until(|status| status.presets[0].revision == wanted);
    assert_eq!(range(&pair.world), 4.0);
    drop(pair.listener);
    logged(&mut pair.world, "has gone");
    assert_eq!(range(&pair.world), 4.0);
}

#[test]
fn nothing_is_confirmed_until_the_game_has_taken_it_in() {
    let mut pair = Pair::new(duel(&watchman(15.0)).0);
    wait(&mut pair.world, 1);
    pair.game.send_preset(&watchman(4.0)).unwrap();
    pair.caught_up();
    assert_eq!(revisions(&pair.game.status().presets), [("watchman", watchman(15.0).revision())]);
}

#[test]
fn layers_are_switched_and_changed_and_confirmed_apart_from_the_preset() {
    let mut pair = Pair::new(duel(&watchman(20.0)).0);
    let fog = |factor| layer("fog", &format!(r#""sight.range": Multiply({factor})"#));
    pair.game.set_layers(&[fog("0.5")]).unwrap();
    let status = pair.run_until(|status| !status.layers.is_empty());
    assert_eq!(revisions(&status.layers), [("fog", fog("0.5").revision())]);
    assert_eq!((status.presets[0].revision, range(&pair.world)), (watchman(20.0).revision(), 10.0));

    pair.game.send_layer(&fog("0.25")).unwrap();
    pair.run_until(|now| now.layers != status.layers);
    assert_eq!(range(&pair.world), 5.0);

    pair.game.set_layers(&[]).unwrap();
    pair.run_until(|status| status.layers.is_empty());
    assert_eq!(range(&pair.world), 20.0);

    pair.world.add_guard(GuardDef::new("moor", &watchman(20.0).with_layers(&[fog("0.5")]), AHEAD)).unwrap();
    let status = pair.run_until(|status| !status.own_layers.is_empty());
    assert_eq!(
        (revisions(&status.own_layers), status.presets.len()),
        (vec![("fog", fog("0.5").revision())], 1)
    );
}

#[test]
fn the_games_own_capture_has_the_editors_changes() {
    let mut pair = Pair::new(duel(&watchman(15.0)).0);
    pair.world.start_tape(std::time::Duration::MAX);
    pair.game.send_preset(&watchman(4.0)).unwrap();
    let wanted = watchman(4.0).revision();
    pair.run_until(|status| status.presets.iter().any(|it| it.revision == wanted));
    let capture = Capture::open(&pair.world.capture().unwrap()).unwrap();
    assert_eq!(
        (range(&capture.frame(capture.steps() - 1).unwrap().world), capture.diverges_at()),
        (4.0, None)
    );
}

#[test]
fn what_is_too_large_for_a_game_is_not_sent_and_the_link_goes_on() {
    let mut pair = Pair::new(duel(&watchman(15.0)).0);
    let huge = Preset::new("n".repeat(1 << 20), watchman(4.0).def().clone()).unwrap();
    let error = pair.game.send_preset(&huge).unwrap_err().to_string();
    assert!(error.starts_with("it is too large to send to a game") && error.ends_with("1048576"), "{error}");
    pair.game.pause();
    pair.run_until(|status| status.playback == Playback::Paused);
}

#[test]
fn a_game_takes_only_so_many_names_and_goes_on_taking_those() {
    let mut pair = Pair::new(duel(&watchman(15.0)).0);
    pair.game.send_preset(&watchman(14.0)).unwrap();
    for number in 0..256 {
        pair.game.send_layer(&layer(&format!("fog {number}"), "")).unwrap();
    }
    logged(&mut pair.world, "an edit was refused: 256 presets and layers");
    pair.game.send_preset(&watchman(4.0)).unwrap();
    until(|| {
        pair.frame();
        (range(&pair.world) == 4.0).then_some(())
    });
}

#[test]
fn a_guard_who_is_added_after_an_edit_gets_it_too() {
    let shipped = watchman(15.0);
    let mut pair = Pair::new(duel(&shipped).0);
    pair.game.send_preset(&watchman(4.0)).unwrap();
    let wanted = watchman(4.0).revision();
    pair.run_until(|status| status.presets.iter().any(|it| it.revision == wanted));
    pair.world.add_guard(GuardDef::new("late", &shipped, AHEAD)).unwrap();
    pair.frame();
    pair.caught_up();
    assert_eq!(revisions(&pair.game.status().presets), [("watchman", wanted)]);
}
