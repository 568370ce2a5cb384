use lookout_runtime::{link::*, *};

use super::support::*;
use crate::yard::*;

fn is_paused(status: &Status) -> bool {
    status.playback == Playback::Paused
}

/// A sentry and a player, paused before their first step.
fn paused_duel() -> Pair {
    let mut pair = Pair::new(duel(&stock()[0]).0);
    pair.game.pause();
    until(|| pair.world.link_paused().then_some(()));
    pair.run_until(is_paused);
    pair
}

/// The time, the transition and the new state of each change that a sentry makes when nobody stops him.
fn changes() -> Vec<(std::time::Duration, Name, Name)> {
    let (mut world, mut changes) = (duel(&stock()[0]).0, Vec::new());
    for _ in 0..100 {
        for event in wait(&mut world, 1) {
            if let (EventKind::State { transition: Some(key), .. }, Some(keys)) =
                (event.kind, event.state_keys)
            {
                changes.push((world.now(), key, keys.to));
            }
        }
    }
    changes
}

#[test]
fn a_paused_game_takes_exactly_the_steps_that_it_is_given_and_takes_edits_meanwhile() {
    let mut pair = paused_duel();
    (0..3).for_each(|_| pair.game.step());
    let shorter = sentry("range: 15.0", "range: 5.0");
    pair.game.send_preset(&shorter).unwrap();
    let wanted = shorter.revision();
    pair.run_until(|status| status.presets[0].revision == wanted);
    (0..10).for_each(|_| pair.frame());
    assert_eq!((pair.world.now(), pair.caught_up().steps()), (TICK * 3, 3));
    pair.game.resume();
    pair.run_until(|status| status.playback == Playback::Running);
    assert!(pair.world.now() > TICK * 3);
}

#[test]
fn a_breakpoint_stops_the_game_on_the_very_step_that_hit_it() {
    let [(first, transition, _), (second, _, state), ..] = &changes()[..] else { panic!("too few changes") };
    let mut pair = paused_duel();
    let gate = pair.world.guards().next().unwrap().id();
    let hits =
        [Breakpoint::transition("sentry", transition.clone()), Breakpoint::state("sentry", state.clone())];
    pair.game.set_breakpoints(&hits).unwrap();
    for (time, breakpoint) in [first, second].into_iter().zip(hits) {
        pair.game.resume();
        let hit = Some((gate, breakpoint));
        pair.run_until(|status| is_paused(status) && status.hit == hit);
        let capture = pair.game.capture().unwrap();
        assert_eq!((pair.world.now(), capture.time(capture.steps() - 1)), (*time, Some(*time)));
    }
}

#[test]
fn a_breakpoint_for_another_preset_or_guard_stops_nothing() {
    let (time, _, state) = changes().remove(0);
    let mut pair = paused_duel();
    let nobody = GuardId::from(u64::MAX);
    let others =
        [Breakpoint::state("warden", state.clone()), Breakpoint::state("sentry", state).only(nobody)];
    pair.game.set_breakpoints(&others).unwrap();
    pair.game.resume();
    until(|| (!pair.world.link_paused()).then_some(()));
    while pair.world.now() <= time {
        wait(&mut pair.world, 1);
        assert!(!pair.world.link_paused());
    }
}

#[test]
fn a_pause_ends_when_its_editor_goes_quiet_whatever_another_does_and_its_breakpoints_then_wait() {
    let mut pair = paused_duel();
    let other = listen(pair.folder.path());
    joined(&other);
    let breakpoints: Vec<_> = changes().into_iter().map(|(.., to)| Breakpoint::state("sentry", to)).collect();
    pair.game.set_breakpoints(&breakpoints).unwrap();
    until(|| {
        other.poll();
        (!pair.world.link_paused()).then_some(())
    });
    assert!(!wait(&mut pair.world, 100).is_empty());
    assert_eq!((pair.world.link_paused(), pair.game.status().ended), (false, None));
}

#[test]
fn a_pause_ends_with_its_editor() {
    let mut pair = paused_duel();
    drop(pair.listener);
    logged(&mut pair.world, "has gone");
    until(|| (!pair.world.link_paused()).then_some(()));
}

#[test]
fn a_game_that_never_asks_runs_on_and_the_editor_is_not_told_that_it_has_stopped() {
    let mut pair = Pair::new(duel(&watchman(15.0)).0);
    pair.game.pause();
    let playback = until(|| {
        wait(&mut pair.world, 1);
        Some(pair.game.status().playback).filter(|playback| *playback != Playback::Running)
    });
    assert_eq!(playback, Playback::Pausing);
}
