//! What the RON grammar allows is read as it says, and the `ron` crate reads what Lookout exports.

use std::collections::BTreeMap;

use lookout_project::ExportFormat;
use lookout_runtime::Preset;
use serde::Deserialize;

use crate::support::{preset, with_presets};

fn load(fields: &str) -> Preset {
    Preset::from_ron("a", &format!("Preset(format: 1, {fields})"))
        .unwrap_or_else(|error| panic!("{fields}: {error}"))
}

#[test]
fn every_form_of_number_is_read() {
    let forms = [
        ("12f32", 12.0),
        ("12.5f64", 12.5),
        ("12u8", 12.0),
        ("-12i128", -12.0),
        ("1_2_u32", 12.0),
        ("+1.25e1", 12.5),
        ("125E-1f32", 12.5),
        ("1.e1", 10.0),
        ("12.f32", 12.0),
        ("1_2.", 12.0),
        ("-.5e1", -5.0),
        ("0b1100", 12.0),
        ("0o14u16", 12.0),
        ("-0xC", -12.0),
        ("0x1f32", 7986.0),
    ];
    for (typed, value) in forms {
        assert_eq!(load(&format!(r#"parameters: {{"x": {typed}}}"#)).def().parameters["x"], value, "{typed}");
    }
}

#[test]
fn every_form_of_text_is_read() {
    let forms = [
        ("\"one \\\n      two\"", "one two"),
        ("\"one \\\r\n\r\n\ttwo\"", "one two"),
        ("\"\\\"one\\\" \\\n two\"", "\"one\" two"),
        ("r#\"one \\\n\"two\"\"#", "one \\\n\"two\""),
        (r#""\x41\u{e9}\xc3\xa9\t\\""#, "Aéé\t\\"),
        (r#""one\r\ntwo""#, "one\r\ntwo"),
    ];
    for (typed, text) in forms {
        assert_eq!(load(&format!("description: {typed}")).def().description, text, "{typed}");
    }
}

#[test]
fn raw_identifiers_extensions_and_struct_names_change_nothing() {
    let plain =
        load(r#"sight: (range: 9), machine: (entry: "a", states: {"a": (behaviour: Chase(stop_at: 2))})"#);
    let text = r#"#![enable(implicit_some)] #![enable(explicit_struct_names)]
        r#Preset(r#format: 1u32, r#sight: Sight(r#range: 9), /* a /* nested */ remark */
            machine: (entry: Some ("a"), states: {r"a": (behaviour: r#Chase(r#stop_at: 2))}))"#;
    let marked = text.replace(": {", ": {\u{200e}");
    assert_eq!(Preset::from_ron("a", &marked).unwrap().def(), plain.def());
}

#[test]
fn line_ends_inside_a_text_do_not_change_the_revision() {
    for fields in [
        "description: \"one\ntwo\"",
        "description: r\"one\ntwo\"",
        "cues: {\"one\ntwo\": (text: \"a\\b\nc\")}",
    ] {
        assert_eq!(load(&fields.replace('\n', "\r\n")).revision(), load(fields).revision(), "{fields}");
    }
}

#[test]
fn the_ron_crate_reads_an_export_as_the_manual_says() {
    #[derive(Deserialize)]
    struct Preset {
        sight: Sight,
        machine: Machine,
    }
    #[derive(Deserialize)]
    struct Sight {
        range: f32,
    }
    #[derive(Deserialize)]
    struct Machine {
        entry: Option<String>,
        states: BTreeMap<String, State>,
    }
    #[derive(Deserialize)]
    struct State {
        behaviour: Behaviour,
    }
    #[derive(Debug, Deserialize, PartialEq)]
    enum Behaviour {
        Hold,
        Chase { stop_at: f32 },
    }
    let fields = r#"sight: (range: 9), machine: (entry: "b", states: {"a": (behaviour: Hold), "b": (behaviour: Chase)})"#;
    let document = with_presets(&[("a", fields)]);
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let export = |id| document.export(&id, ExportFormat::Ron).unwrap().text;

    let read: Preset = options.from_str(&export(preset(&document, "a"))).unwrap();
    assert_eq!((read.sight.range, read.machine.entry.as_deref()), (9.0, Some("b")));
    let behaviours = Vec::from_iter(read.machine.states.into_values().map(|state| state.behaviour));
    assert_eq!(behaviours, [Behaviour::Hold, Behaviour::Chase { stop_at: 1.5 }]);
    for id in document.available(lookout_project::Kind::Preset) {
        options.from_str::<ron::Value>(&export(id)).unwrap();
    }
}
