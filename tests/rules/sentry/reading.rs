//! What a game can learn of a guard: events, queries and the debug line.

use lookout_runtime::{Awareness, Sense, Source};
use lookout_sim::{EventKind, GuardEvent};

use crate::fixture::{LEAVE, Run, Scene, assert_close, assert_place};

fn come_and_gone() -> Run {
    Scene::new("sentry", 9.0).thief((10.0, 0.0), &format!("Wait(2.0), {LEAVE}")).run()
}

#[test]
fn each_change_of_awareness_carries_the_old_state_the_new_one_and_the_place() {
    let changes = come_and_gone().story("gate", |event| match event {
        EventKind::Guard(GuardEvent::Awareness { from, to, place, .. }) => {
            Some(format!("{from:?} to {to:?} at {}", place[0]))
        }
        _ => None,
    });
    changes.is(&[
        ("Unknown to Suspicious at 10", 0.22),
        ("Suspicious to Detected at 10", 1.11),
        ("Detected to Lost at 10", 2.5),
        ("Lost to Forgotten at 10", 7.5),
    ]);
}

#[test]
fn the_meter_announces_each_quarter_on_the_way_up_and_down() {
    let marks = |run: Run| {
        run.story("gate", |event| match event {
            EventKind::Guard(GuardEvent::Meter { mark, rising, .. }) => {
                Some(format!("{}{mark}", if *rising { '+' } else { '-' }))
            }
            _ => None,
        })
    };
    marks(come_and_gone()).is(&[("+0.25", 0.28), ("+0.5", 0.56), ("+0.75", 0.83), ("+1", 1.11)]);
    let heard = Scene::new("sentry", 6.0).thief((-6.0, 0.0), r#"Wait(1.0), Noise(kind: "run")"#);
    marks(heard.run()).is(&[("+0.25", 1.0), ("-0.25", 2.6)]);
}

#[test]
fn the_highest_state_over_all_targets_is_announced_only_when_it_changes() {
    let scene = Scene::new("sentry", 12.0).thief((10.0, 0.0), &format!("Wait(2.0), {LEAVE}"));
    let run = scene.target("second", (9.0, 2.0), &format!("script: [Wait(4.0), {LEAVE}]")).run();
    let highest = run.story("gate", |event| match event {
        EventKind::Guard(GuardEvent::Highest { to, .. }) => Some(format!("{to:?}")),
        _ => None,
    });
    highest.is(&[("Suspicious", 0.22), ("Detected", 1.11), ("Lost", 4.5), ("Unknown", 9.5)]);
}

#[test]
fn progress_is_the_meter_then_full_then_the_share_of_grace_left() {
    let run = come_and_gone();
    let progress = |time| run.at(time).memory("gate").unwrap().progress;
    assert_close(progress(0.6), 0.54, 0.09);
    assert_eq!(progress(1.8), 1.0);
    assert_close(progress(6.5), 0.2, 0.04);
}

#[test]
fn a_record_tells_the_last_known_place_its_age_and_its_sense() {
    let memory = come_and_gone().at(5.0).memory("gate").unwrap();
    assert_place(memory.last_known, (10.0, 0.0), 0.0);
    assert_close(memory.age, 3.0, 0.12);
    assert_eq!((memory.awareness, memory.sense, memory.in_contact), (Awareness::Lost, Sense::Sight, false));
}

#[test]
fn the_most_aware_target_is_picked_by_state_and_then_by_meter() {
    let noisy = |wait: f32| format!(r#"script: [Wait({wait:?}), Noise(kind: "run")]"#);
    let scene = Scene::new("sentry", 7.0).thief((-6.0, 0.0), r#"Hit("gate")"#);
    let run = scene.target("early", (-6.0, 2.0), &noisy(3.5)).target("late", (-6.0, 4.0), &noisy(4.5)).run();

    let now = run.at(5.0);
    let (mind, id) = (now.mind("gate"), |name| now.0.target(name).unwrap().id());
    assert_eq!(mind.most_aware().unwrap().source, Source::Target(id("thief")));
    assert_eq!((mind.highest(), mind.awareness(id("late"))), (Awareness::Lost, Awareness::Suspicious));
    assert_eq!(mind.targets_at_least(Awareness::Lost).collect::<Vec<_>>(), [id("thief")]);
    assert_eq!(mind.targets_at_least(Awareness::Suspicious).count(), 3);
    assert_eq!(run.at(6.0).mind("gate").most_aware().unwrap().source, Source::Target(id("late")));
}

#[test]
fn the_debug_line_gives_target_state_meter_and_the_age_of_the_last_sighting() {
    let run = come_and_gone();
    let line = run.at(5.0).mind("gate").debug_line();
    let age =
        line.strip_prefix("gate: thief Lost, meter 1.00, seen ").and_then(|rest| rest.strip_suffix(" s ago"));
    assert_close(age.unwrap_or_else(|| panic!("{line}")).parse().unwrap(), 3.0, 0.12);
    assert_eq!(run.end().mind("gate").debug_line(), "gate: aware of nothing");
}
