//! Naming the thing that a guard is to notice.

use eframe::egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};
use lookout_project::Kind;
use tempfile::TempDir;

use crate::driver::Driver;

const SCENARIO: &str = r#"Scenario(format: 1, duration: 2.0,
    guards: [(name: "gate", preset: "a", at: (0.0, 0.0))],
    targets: [(name: "cart", at: (30.0, 0.0), tags: ["wagon"])],
)"#;

/// A guard who waits for a thing with this tag, with that transition in the inspector.
fn waiting_for(tag: &str) -> (TempDir, Driver) {
    let preset = format!(
        r#"Preset(format: 1, machine: (
            states: {{"Post": (behaviour: Hold), "Look": (behaviour: Stare)}},
            transitions: {{
                "sees": (from: "Post", to: "Look", when: Notices("{tag}")),
                "back": (from: "Look", to: "Post", when: InState(seconds: 2.0)),
            }},
        ))"#
    );
    let folder = crate::program::folder(&[("a.preset.ron", preset.as_str()), ("s.scenario.ron", SCENARIO)]);
    let mut editor = Driver::open(&folder.path().join("s.scenario.ron")).in_logic();
    editor.click("preset a");
    editor.click(&format!("Post to Look: notices a thing tagged \"{tag}\""));
    (folder, editor)
}

#[test]
fn the_tags_of_the_preview_and_of_the_scenarios_are_offered() {
    let (_folder, mut editor) = waiting_for("crate");
    for tag in ["unlit lamp", "wagon"] {
        editor.click("Names in use");
        editor.click(tag);
        assert!(editor.text(Kind::Preset, "a").contains(&format!("Notices(\"{tag}\")")));
    }
}

#[test]
fn typing_after_a_click_replaces_the_tag() {
    let (_folder, mut editor) = waiting_for("crate");
    let mut fields = editor.harness.get_all_by_role(Role::TextInput);
    let field = fields.find(|it| it.accesskit_node().value().as_deref() == Some("crate")).unwrap();
    let at = field.rect().center();
    drop(fields);
    for pressed in [true, false] {
        editor.pointer(at, pressed);
    }
    editor.type_text("barrel");
    assert!(editor.text(Kind::Preset, "a").contains(r#"Notices("barrel")"#));
}

#[test]
fn a_misspelt_tag_is_a_warning_and_one_that_the_scenario_merely_lacks_is_not() {
    for (tag, meant) in [("unlit lmap", Some("unlit lamp")), ("wagn", Some("wagon")), ("statue", None)] {
        let (_folder, editor) = waiting_for(tag);
        let document = editor.session().document();
        let found = document.diagnostics_of(document.files());
        let hints: Vec<_> = found.iter().filter_map(|it| it.message.split_once("did you mean ")).collect();
        assert_eq!(hints.first().map(|(_, hint)| hint.to_string()), meant.map(|it| format!("`{it}`?")));
    }
}
