use lookout_runtime::Awareness;
use lookout_sim::{Milestone, Outcomes, Recording, first_difference};

use crate::runs::*;

/// The player steps into plain view after `wait` seconds.
fn appearing(wait: f32) -> Recording {
    record(&format!(
        r#"duration: 8, guards: [(name: "gate", preset: "watcher", at: (0, 0), pinned: true)],
           targets: [(name: "player", at: (90, 0), script: [Wait({wait:?}), Teleport(to: (10, 0))])]"#
    ))
}

#[test]
fn a_run_does_not_differ_from_itself() {
    assert_eq!(Outcomes::of(&appearing(1.0)).changes(&Outcomes::of(&appearing(1.0)), 0.0), []);
    assert_eq!(first_difference(&appearing(1.0), &appearing(1.0)), None);
}

#[test]
fn appearing_later_moves_every_milestone_by_as_much() {
    let [before, after] = [1.5, 2.9].map(|wait| Outcomes::of(&appearing(wait)));
    let changes = before.changes(&after, 0.0);
    assert_eq!(changes.len(), 3, "Suspicious, Look and Detected");
    for change in changes {
        let shift = change.after.zip(change.before).map(|(after, before)| after - before);
        assert!(shift.is_some_and(|shift| (shift - 1.4).abs() < 0.02), "{change:?}");
    }
    assert_eq!(before.changes(&after, 1.5), []);
}

#[test]
fn a_milestone_that_no_longer_comes_has_no_time_after() {
    let changes = Outcomes::of(&appearing(1.0)).changes(&Outcomes::of(&appearing(7.5)), 0.0);
    let gone: Vec<_> = changes.into_iter().filter(|it| it.after.is_none()).map(|it| it.milestone).collect();
    assert_eq!(gone, [Milestone::Awareness(Some("player".into()), Awareness::Detected)]);
}

#[test]
fn runs_part_at_the_first_look_that_differs_which_is_before_any_event() {
    let parting = first_difference(&appearing(1.5), &appearing(2.9)).expect("they differ");
    assert!((1.5..=1.6 + 1.0 / 60.0).contains(&parting), "{parting}");
}
