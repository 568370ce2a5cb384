//! JSON exports after other tools have had them.

use std::fs;

use lookout_project::{ExportFormat, Freshness};
use lookout_runtime::Preset;

use crate::support::{preset, with_presets};

/// Keys in the order of the alphabet, as `jq -S` and many libraries write them.
fn sorted(json: &str) -> String {
    let mut value: serde_json::Value = serde_json::from_str(json).unwrap();
    value.sort_all_objects();
    format!("{value:#}")
}

#[test]
fn sorting_the_keys_keeps_the_order_of_the_machine_and_the_mark_of_an_export() {
    let document = with_presets(&[]);
    let export = document.export(&preset(&document, "sentry"), ExportFormat::Json).unwrap();
    let loaded = Preset::from_json("a", &sorted(&export.text)).unwrap();
    let machine = &loaded.def().machine;
    assert!(machine.transitions.keys().eq(&[
        "fight",
        "lost",
        "lost without target",
        "suspicious",
        "forgot",
        "home"
    ]));
    assert_eq!(machine.states.keys().next().unwrap(), "Patrol");

    let game = tempfile::tempdir().unwrap();
    fs::write(game.path().join(&export.file_name), sorted(&export.text)).unwrap();
    assert_eq!(export.freshness(game.path()), Freshness::Stale);
}

#[test]
fn what_json_forbids_is_named() {
    let cases = [
        (r#"{"format": NaN}"#, "a:1:12: this is not a finite number"),
        ("// mine\n{}", "a:1:1: JSON has no comments"),
        (r#"{"format": 1, }"#, "a:1:15: JSON allows no comma before this bracket"),
    ];
    for (text, message) in cases {
        assert_eq!(Preset::from_json("a", text).unwrap_err().to_string(), message);
    }
}
