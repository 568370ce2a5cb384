//! A variant that was written against release 1's stock presets still opens, and means the same.

use std::fs;

use lookout_runtime::def::{Machine, Name, PresetDef};
use lookout_schema::{Described, Node, Path, parse};

use crate::support::{preset, with_presets};

const GUARDS: [&str; 5] = ["sentry", "stalker", "trooper", "warden", "night-watch"];

fn released(name: &str) -> Node {
    let path = format!("{}/../../tests/frozen/format-1/{name}.preset.ron", env!("CARGO_MANIFEST_DIR"));
    parse(&fs::read_to_string(path).unwrap(), 0).unwrap()
}

fn keys(preset: &Node, map: &str) -> Vec<String> {
    let entries = preset.at(&Path::dotted(map)).map(Node::entries).unwrap_or_default();
    entries.iter().map(|entry| entry.key.clone()).collect()
}

/// Variants of the stock preset with each of these fields, compiled.
fn variants(parent: &str, fields: &[String]) -> Vec<PresetDef> {
    let file = |(index, fields)| (format!("v{index}"), format!("extends: {parent:?}, {fields}"));
    let files: Vec<_> = fields.iter().enumerate().map(file).collect();
    let document = with_presets(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))));
    let compiled = |name| document.preset(&preset(&document, name)).to_result().unwrap().def().clone();
    files.iter().map(|(name, _)| compiled(name)).collect()
}

#[test]
fn every_entry_is_still_there_and_any_state_transition_cue_or_relay_can_be_removed() {
    for name in GUARDS {
        let (old, now) = (released(name), variants(name, &[String::new()])[0].to_node());
        let graphs = keys(&old, "graphs").into_iter().map(|graph| format!("graphs.{graph}"));
        let maps =
            ["machine.states", "machine.transitions", "cues", "relays", "parameters"].map(str::to_owned);
        for map in graphs.chain(maps) {
            assert!(keys(&old, &map).iter().all(|key| keys(&now, &map).contains(key)), "{name}: {map}");
        }
        let removal = |map: &str, key: &String| match map.split_once('.') {
            Some((section, map)) => format!("{section}: ({map}: {{{key:?}: Removed}})"),
            None => format!("{map}: {{{key:?}: Removed}}"),
        };
        for map in ["machine.states", "machine.transitions", "cues", "relays"] {
            let removed = keys(&old, map);
            let compiled = variants(name, &Vec::from_iter(removed.iter().map(|key| removal(map, key))));
            assert!(compiled.iter().zip(&removed).all(|(def, key)| !keys(&def.to_node(), map).contains(key)));
        }
    }
}

#[test]
fn the_same_transitions_are_tried_in_the_same_order_even_in_a_variants_own_state() {
    for name in GUARDS {
        let old = PresetDef::from_node(&released(name)).unwrap().machine;
        let own = r#"machine: (states: {"Own": (behaviour: Hold)})"#.to_owned();
        let now = variants(name, &[own]).remove(0).machine;
        for state in old.states.keys().chain([&Name::from("Own")]) {
            let before = old.ordered().into_iter().filter(|(_, it)| it.leaves(state)).map(|(key, _)| key);
            // A wary stalker has a way of his own to a noise, which keeps him wary.
            let before =
                before.filter(|key| (name, state.as_str(), key.as_str()) != ("stalker", "Wary", "noise"));
            let after = now.ordered().into_iter().filter(|(_, it)| now.tries(it, state)).map(|(key, _)| key);
            let after = after.filter(|key| old.transitions.contains_key(*key));
            assert_eq!(Vec::from_iter(before), Vec::from_iter(after), "{name} in {state}");
        }
        assert_groups_add_nothing(&now);
    }
}

/// A variant's `from`, `except`, `before` or sight change would otherwise meet something that it does not know of.
fn assert_groups_add_nothing(machine: &Machine) {
    for (key, group) in machine.states.iter().filter(|(_, state)| state.is_group()) {
        assert_eq!([group.range, group.half_angle, group.fill_rate], [None; 3], "{key}");
        assert!(machine.transitions.values().all(|it| it.from.as_ref() != Some(key)), "{key}");
    }
}
