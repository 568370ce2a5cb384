//! Names inside files are one name in either Unicode form.

use lookout_schema::{Described, Path};

use crate::support::{assert_begin, preset, warnings, with_presets};

const COMPOSED: &str = "caf\u{e9}";
const DECOMPOSED: &str = "cafe\u{301}";

#[test]
fn a_guard_a_state_and_a_linked_file_are_found_in_the_other_form() {
    for (one, other) in [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)] {
        let idler = format!(
            r#"Preset(format: 1, machine: (entry: "{one}", states: {{"{other}": (behaviour: Hold)}}))"#
        );
        let yard = format!(
            r#"Scenario(format: 1, duration: 1, level: (file: "{one}.level.ron"),
            guards: [(name: "{one}", preset: "idler", at: (0, 0))], timeline: [(time: 0.5, action: TakeDown("{other}"))])"#
        );
        let level = format!("{other}.level.ron");
        let found = warnings(&[
            ("idler.preset.ron", &idler),
            ("yard.scenario.ron", &yard),
            (&level, "Level(format: 1)"),
        ]);
        assert_begin(&found, &[]);
    }
}

#[test]
fn a_variant_overrides_and_edits_a_key_in_the_other_form_and_its_prose_stays() {
    let document = with_presets(&[
        ("base", &format!(r#"extends: "sentry", parameters: {{"{COMPOSED}": 1.0}}"#)),
        (
            "mine",
            &format!(r#"extends: "base", description: "{DECOMPOSED}", parameters: {{"{DECOMPOSED}": 5.0}}"#),
        ),
    ]);
    let (mine, path) = (preset(&document, "mine"), Path::dotted("parameters").key(COMPOSED));
    let edited = document.with_value(&mine, &path, 7.0_f32.to_node()).unwrap();
    for (document, expected) in [(&document, 5.0), (&edited, 7.0)] {
        let def = document.preset(&mine).to_result().unwrap().def().clone();
        assert_eq!(Vec::from_iter(def.parameters.values().copied()), [expected]);
        assert_eq!(def.description, DECOMPOSED);
    }
}

#[test]
fn one_key_in_both_forms_is_an_error() {
    let document =
        with_presets(&[("a", &format!(r#"parameters: {{"{COMPOSED}": 1.0, "{DECOMPOSED}": 2.0}}"#))]);
    assert!(document.examine(&preset(&document, "a")).diagnostics[0].message.contains("is given twice"));
}
