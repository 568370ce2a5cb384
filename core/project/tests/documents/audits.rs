//! A sentry 10 m from the player detects him in 1 ÷ its fill rate seconds.

use lookout_project::{Audit, Auditor, Document, Kind, Project};
use lookout_schema::{Described, Path};
use lookout_sim::analysis::Progress;

use crate::support::{preset, project, set};

fn scenario(preset: &str, script: &str) -> Vec<u8> {
    let text = format!(
        r#"Scenario(format: 1, duration: 9.0, checks: [(expect: Detected(by: 2.0))],
            guards: [(name: "gate", preset: "{preset}", at: (0.0, 0.0), pinned: true)],
            targets: [(name: "player", at: (10.0, 0.0), script: [{script}])])"#
    );
    text.into_bytes()
}

fn docks(script: &str) -> (tempfile::TempDir, Project) {
    project(&[
        ("docks.scenario.ron", &scenario("child", script)),
        ("yard.scenario.ron", &scenario("trooper", "")),
        ("parent.preset.ron", br#"Preset(format: 1, extends: "sentry")"#),
        ("child.preset.ron", br#"Preset(format: 1, extends: "parent")"#),
        ("quick.layer.ron", br#"Layer(format: 1, changes: {"meter.fill_rate": Multiply(2.0)})"#),
    ])
}

fn audit(auditor: &Auditor, document: &Document, approving: bool) -> Vec<Audit> {
    auditor.audit(document, &document.own(Kind::Scenario), approving, &Progress::default()).unwrap()
}

fn first(document: &Document) -> Audit {
    audit(&Auditor::default(), document, false).remove(0)
}

fn approve(project: &mut Project) {
    let audits = audit(&Auditor::default(), project.document(), true);
    project.apply("approve", audits.iter().fold(project.document().clone(), |all, it| it.approve(&all)));
}

#[test]
fn a_change_to_a_parent_runs_again_only_the_scenarios_that_use_it() {
    let ((_folder, mut project), auditor) = (docks(""), Auditor::default());
    let summary = |project: &Project| {
        Vec::from_iter(audit(&auditor, project.document(), false).iter().map(|it| (it.ran, it.failures())))
    };
    assert_eq!(summary(&project), [(true, 0), (true, 0)]);
    assert_eq!(summary(&project), [(false, 0), (false, 0)]);
    set(&mut project, "parent", "meter.fill_rate", 0.3);
    assert_eq!(summary(&project), [(true, 1), (false, 0)]);
}

#[test]
fn transitions_that_are_only_put_in_another_order_run_again() {
    let ((_folder, project), auditor) = (docks(""), Auditor::default());
    let ran = |order: [&str; 2]| {
        let [one, other] = order.map(|to| format!(r#""{to}": (from: "Idle", to: "{to}", when: HasTarget)"#));
        let states =
            ["Idle", "Stay", "Flee"].map(|state| format!(r#""{state}": (behaviour: Hold)"#)).join(", ");
        let text =
            format!("Preset(format: 1, machine: (states: {{{states}}}, transitions: {{{one}, {other}}}))");
        let parent = project.document().find(Kind::Preset, "parent").unwrap();
        audit(&auditor, &project.document().with_text(&parent, text), false)[0].ran
    };
    assert_eq!([["Stay", "Flee"], ["Stay", "Flee"], ["Flee", "Stay"]].map(ran), [true, false, true]);
}

#[test]
fn only_what_moves_beyond_the_tolerance_is_listed_for_each_layer() {
    let (_folder, mut project) = docks("");
    approve(&mut project);
    assert_eq!(first(project.document()).moved(), []);
    set(&mut project, "parent", "meter.fill_rate", 0.85);
    assert_eq!(first(project.document()).moved(), []);

    set(&mut project, "parent", "meter.fill_rate", 0.45);
    let audit = first(project.document());
    for (layer, later) in [(None, 1.11), (Some("quick"), 0.56)] {
        let moves = audit.moved().iter().filter(|it| it.layer.as_deref() == layer);
        let by = moves.map(|it| it.change.after.unwrap() - it.change.before.unwrap()).fold(0.0, f64::max);
        assert!((by - later).abs() < 0.12, "{layer:?} moved by {by}");
    }
}

#[test]
fn moves_can_be_accepted_one_by_one_in_any_order() {
    let peek = "Wait(1.5), Teleport(to: (40.0, 0.0)), Wait(1.0), Teleport(to: (10.0, 0.0)),";
    let [once, thrice] = [peek.to_owned(), format!("Wait(3.0), {}", peek.repeat(2))];
    for (before, after, backwards) in
        [(&once, &thrice, false), (&once, &thrice, true), (&thrice, &once, false), (&thrice, &once, true)]
    {
        let (_folder, mut project) = docks(before);
        approve(&mut project);
        let id = project.document().find(Kind::Scenario, "docks").unwrap();
        let mut document =
            project.document().with_text(&id, String::from_utf8(scenario("child", after)).unwrap());
        let mut audit = first(&document);
        assert!(audit.moved().len() > 4);
        while let Some(next) = if backwards { audit.moved().last() } else { audit.moved().first() }.cloned() {
            let others = audit.moved().len();
            document = audit.accept(&document, std::slice::from_ref(&next));
            assert!(audit.moved().len() < others && !audit.moved().contains(&next));
        }
        assert_eq!(first(&document).moved(), []);
    }
}

#[test]
fn approved_outcomes_follow_a_renamed_scenario_or_layer_and_go_with_a_deleted_scenario() {
    let (folder, mut project) = docks("");
    approve(&mut project);
    project.save().unwrap();
    for (kind, old, new) in [(Kind::Scenario, "docks", "quay"), (Kind::Layer, "quick", "swift")] {
        let document = project.document();
        project.apply("rename", document.with_rename(&document.find(kind, old).unwrap(), new).unwrap().0);
    }
    project.save().unwrap();
    assert!(
        folder.path().join("quay.outcomes.ron").exists()
            && !folder.path().join("docks.outcomes.ron").exists()
    );
    let audit = first(project.document());
    assert!(audit.is_approved() && audit.moved().is_empty() && audit.unapproved().next().is_none());
    assert!(!project.document().with_deletion(&audit.scenario).has(&audit.scenario.outcomes()));
}

#[test]
fn approved_outcomes_follow_a_renamed_state_guard_or_target() {
    let (_folder, mut project) = docks("");
    approve(&mut project);
    let mut document = project.document().clone();
    let (docks, yard) =
        (document.find(Kind::Scenario, "docks").unwrap(), document.find(Kind::Scenario, "yard").unwrap());
    let name = |list| Path::dotted(list).index(0).key("name");
    for (file, path, text) in [
        (preset(&document, "parent"), Path::dotted("machine.states.Combat.label"), "Fight"),
        (docks.clone(), name("guards"), "porter"),
        (docks.clone(), name("targets"), "thief"),
    ] {
        document = document.with_value(&file, &path, text.to_owned().to_node()).unwrap();
        assert!(
            document.text(&docks.outcomes()).unwrap().contains(text) && first(&document).moved().is_empty(),
            "{text}"
        );
    }
    assert_eq!(document.text(&yard.outcomes()), project.document().text(&yard.outcomes()));
}
