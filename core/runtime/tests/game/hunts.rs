//! A hunt in a game: saved, captured, reloaded, and with questions that go unanswered.

use std::time::Duration;

use lookout_runtime::*;

use crate::{
    storeys::{FAR_AWAY, House, break_in, play, seeker, walk},
    yard::{Axes, TICK, layer},
};

fn hunt() -> (World, TargetId) {
    break_in(&seeker("Hunt", ""), Space::default(), FAR_AWAY)
}

fn cells(world: &World) -> Vec<BeliefCell> {
    world.hunts().flat_map(HuntView::cells).collect()
}

#[test]
fn a_search_of_either_kind_that_is_saved_between_the_halves_of_any_step_goes_on_as_the_original() {
    for behaviour in ["Hunt", "GroupSearch", "CheckSpots"] {
        let (mut world, _) = break_in(&seeker(behaviour, ""), Space::default(), FAR_AWAY);
        world.set_query_limit(Some(40));
        let (mut restored, house) = (world.clone(), &mut House(Axes(Space::default())));
        for tick in 0..200 {
            for world in [&mut world, &mut restored] {
                walk(world);
                world.begin_step(TICK);
            }
            if tick % 7 == 0 {
                restored = World::restore(&restored.save(), &[], &[]).unwrap();
            }
            assert_eq!(restored.queries(), world.queries());
            let answers: Vec<_> = world.queries().iter().map(|query| query.ask(house)).collect();
            assert_eq!(restored.finish_step(&answers), world.finish_step(&answers));
        }
        assert_eq!(restored.save(), world.save());
    }
}

#[test]
fn a_capture_that_begins_in_mid_hunt_replays_its_belief_without_the_level() {
    let (mut world, _) = hunt();
    play(&mut world, 30);
    world.start_tape(Duration::MAX);
    play(&mut world, 100);
    let capture = Capture::open(&world.capture().unwrap()).unwrap();
    assert_eq!(capture.diverges_at(), None);
    assert!(cells(&world).len() > 30);
    assert_eq!(cells(&capture.frame(99).unwrap().world), cells(&world));
}

#[test]
fn a_reload_or_a_layer_in_mid_hunt_keeps_the_belief_and_takes_effect_at_once() {
    let (mut world, _) = hunt();
    play(&mut world, 80);
    let (before, time_left) = (cells(&world).len(), world.hunts().next().unwrap().time_left());
    world.reload(&seeker("Hunt", "hunt: (give_up_after: 175.0),"));
    assert_eq!(play(&mut world, 1), []);
    assert!(cells(&world).len() >= before && before > 20);
    assert!((world.hunts().next().unwrap().time_left() - time_left - 100.0).abs() < 0.1);

    world.set_layers(&[layer("coarse", r#""hunt.cell_size": Set(4.0)"#)]);
    play(&mut world, 30);
    assert_eq!(Vec::from_iter(world.hunts().map(|hunt| hunt.cell_size())), [4.0]);
    assert!((1..before).contains(&cells(&world).len()));

    world.reload(&seeker("GroupSearch", ""));
    play(&mut world, 3);
    assert_eq!((world.hunts().count(), world.searches().count()), (0, 1));
}

#[test]
fn a_hunt_ends_when_its_target_or_its_last_guard_is_removed() {
    let (mut world, thief) = hunt();
    play(&mut world, 40);
    let mut deserted = world.clone();
    world.remove_target(thief).unwrap();
    for id in Vec::from_iter(deserted.guards().map(|guard| guard.id())) {
        assert_eq!(deserted.hunts().count(), 1);
        deserted.remove_guard(id).unwrap();
    }
    for mut world in [world, deserted] {
        assert_eq!(play(&mut world, 3).iter().filter(|event| event.kind == EventKind::SearchEnd).count(), 1);
        assert_eq!(world.hunts().count(), 0);
    }
}

#[test]
fn a_second_hunt_asks_less_about_the_floor_than_the_first() {
    let (mut world, thief) = hunt();
    let hunt_through = |world: &mut World| {
        let mut walks = 0;
        while world.hunts().count() > 0 || walks == 0 {
            walk(world);
            let queries = world.begin_step(TICK).to_vec();
            walks += queries.iter().filter(|query| matches!(query, Query::Walk { .. })).count();
            world.finish_step(&Vec::from_iter(
                queries.iter().map(|it| it.ask(&mut House(Axes(Space::default())))),
            ));
        }
        play(world, 5);
        walks
    };
    let first = hunt_through(&mut world);
    let guard = world.guards().next().unwrap().id();
    let (target, sense, effect) = (Some(thief), Sense::Hit, Effect::Confirm);
    world.report(Report::Stimulus { guard, target, sense, place: [5.0, 5.0, 0.0], effect }).unwrap();
    assert!(hunt_through(&mut world) * 5 < first);
}

#[test]
fn in_a_game_that_answers_only_lines_belief_spreads_and_stops_at_a_wall() {
    let (mut world, _) = hunt();
    let answer = |query: &Query| match query {
        Query::Line { from, to } => Answer::Clear((from[0] < 8.0) == (to[0] < 8.0)),
        _ => Answer::Unknown,
    };
    for _ in 0..100 {
        let answers: Vec<_> = world.begin_step(TICK).iter().map(answer).collect();
        world.finish_step(&answers);
    }
    assert!(cells(&world).iter().any(|cell| cell.place[0] < -5.0));
    assert!(cells(&world).iter().all(|cell| cell.place[0] < 8.0 && cell.place[2] == 0.0));
}

#[test]
fn a_hunt_whose_questions_are_never_answered_ends_when_its_time_is_up() {
    let (mut world, _) = hunt();
    for _ in 0..800 {
        world.begin_step(TICK * 2);
        world.finish_step(&[]);
    }
    assert!(world.hunts().count() == 0 && world.guards().all(|guard| guard.state() == "Idle"));
}
