use lookout_runtime::{Layer, Preset, def::PresetDef};
use lookout_schema::{Described, Entry, json_schema, print_json};
use serde_json::{Value, json};

use crate::yard::*;

fn fault(text: &str) -> String {
    Preset::from_json("a.preset.json", text).unwrap_err().to_string()
}

#[test]
fn every_stock_preset_is_the_same_from_json_as_from_ron() {
    for preset in stock() {
        let full = preset.def().to_node();
        let mut sparse = PresetDef::shape().sparse(&full);
        if sparse.get("format").is_none() {
            sparse.entries_mut().unwrap().push(Entry::new("format", 1_u32.to_node()));
        }
        for tree in [sparse, full] {
            let loaded =
                Preset::from_json(&format!("ai/{}.preset.json", preset.name()), &print_json(&tree)).unwrap();
            assert_eq!(
                (loaded.name(), loaded.def(), loaded.revision()),
                (preset.name(), preset.def(), preset.revision())
            );
        }
    }
}

#[test]
fn any_json_reader_finds_the_numbers_and_the_designers_text() {
    let mut def = stock()[0].def().clone();
    def.description = "say \"hi\"\\\n\u{7}é".to_owned();
    let read: Value = serde_json::from_str(&print_json(&def.to_node())).unwrap();
    assert_eq!((&read["meter"]["fill_rate"], &read["description"]), (&json!(0.9), &json!(def.description)));
    assert_eq!(
        read["machine"]["transitions"]["lost"]["when"],
        json!({"All": [{"Exactly": "Lost"}, "HasTarget"]})
    );
}

#[test]
fn notes_at_the_top_are_passed_over_and_nowhere_else() {
    let text = r#"{"$schema": "x", "lookout": {"cues": ["a"]}, "format": 1, "changes": {"sight.range": {"Add": 2}}}"#;
    assert_eq!(
        Layer::from_json("far.layer.json", text).unwrap().def(),
        layer("far", r#""sight.range": Add(2.0)"#).def()
    );
    assert!(
        fault(r#"{"format": 1, "sight": {"lookout": 1}}"#)
            .starts_with("a.preset.json:1:25: unknown field `lookout`")
    );
}

#[test]
fn a_mistake_is_reported_with_its_line_and_column() {
    let when = |condition: &str| {
        format!(
            "{{\"format\": 1, \"machine\": {{\"states\": {{\"A\": {{\"behaviour\": \"Hold\"}}}}, \"transitions\": {{\"t\": {{\"to\": \"A\", \"when\":\n{condition}}}}}}}}}"
        )
    };
    let deep = format!("{}\"Always\"{}", r#"{"Not":"#.repeat(5000), "}".repeat(5000));
    for (text, expected) in [
        ("", "1:1: the file is empty"),
        ("{\"format\": 1,\n\"sight\": {", "2:11: the file ends before its brackets close"),
        ("{\"format\": 1,\n\"é\" 2}", "2:5: expected `:`"),
        ("{\"format\": 1,\n \"format\": 1}", "2:2: `format` is given twice"),
        ("{\"format\": 99}", "1:12: this file has format 99, from a newer Lookout"),
        ("{\"format\": 1,\n\"sight\": {\"rnage\": 2}}", "2:11: unknown field `rnage`; did you mean `range`?"),
        (
            "{\"format\": 1,\n\"sight\": {\"range\": -2}}",
            "2:20: `sight.range` must be from 0 to 1000 m, not -2",
        ),
        ("{\"format\": 1,\n\"sight\": {\"range\": 1e99}}", "2:20: `1e99` is not a finite number"),
        (&when(r#""Arived""#), "2:1: unknown choice `Arived`; did you mean `Arrived`?"),
        (
            &when(r#"{"Not": "Always", "Any": []}"#),
            "2:1: a choice is its name, or an object with its name as the one key",
        ),
        (&when(r#"{"InState": 3}"#), "2:13: `InState` takes an object of named values"),
        (&when(&deep), "2:316: brackets are nested too deeply"),
    ] {
        assert!(
            fault(text).starts_with(&format!("a.preset.json:{expected}")),
            "{}, not {expected}",
            fault(text)
        );
    }
}

#[test]
fn the_schema_has_each_settings_limits_and_lets_conditions_nest() {
    let text = json_schema("Preset", PresetDef::shape());
    let schema: Value = serde_json::from_str(&text).unwrap();
    let range = &schema["properties"]["sight"]["properties"]["range"];
    assert_eq!(
        [&range["type"], &range["minimum"], &range["maximum"], &range["default"]],
        [&json!("number"), &json!(0.0), &json!(1000.0), &json!(15.0)]
    );
    assert_eq!(schema["additionalProperties"], json!(false));
    assert!(schema["properties"]["$schema"].is_object() && schema["properties"]["lookout"].is_object());

    let when = &schema["properties"]["machine"]["properties"]["transitions"]["additionalProperties"]["properties"]
        ["when"];
    let forms = schema.pointer(&when["$ref"].as_str().unwrap()[1..]).unwrap()["anyOf"].as_array().unwrap();
    assert!(forms.iter().any(|form| form["const"] == "Always"));
    assert!(forms.iter().any(|form| form["properties"]["Not"]["$ref"] == when["$ref"]));
}
