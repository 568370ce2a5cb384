//! Files outside a preset's family follow the renaming of what they name.

use lookout_project::{Document, Kind};
use lookout_runtime::def::NameKind;
use lookout_schema::{Described, Field, Path, Place, Refers, Shape};

use crate::support::{preset, project};

const SENDER: &str = r#"Preset(format: 1, extends: "sentry", relays: {"horn": (radius: 10.0)})"#;
const LISTENER: &str = r#"Preset(format: 1, extends: "sentry", machine: (transitions: {
    "called": (to: "Combat", when: Relay(name: "horn")),
}))"#;
const FOG: &str = r#"Layer(format: 1, changes: {
    "relays.horn.radius": Multiply(0.5), // muffled
    "relays.horns.radius": Set(1.0),
})"#;
const YARD: &str = r#"Scenario(format: 1, duration: 3.0,
    guards: [(name: "gate", preset: "sender", at: (0.0, 0.0))],
    checks: [(expect: NeverReaches(state: "Combat"))],
)"#;

fn open(more: &[(&str, &[u8])]) -> Document {
    let files = [
        ("sender.preset.ron", SENDER.as_bytes()),
        ("listener.preset.ron", LISTENER.as_bytes()),
        ("fog.layer.ron", FOG.as_bytes()),
        ("yard.scenario.ron", YARD.as_bytes()),
    ];
    let document = project(&[&files, more].concat()).1.document().clone();
    assert!(document.files().all(|id| document.examine(id).value.is_some()));
    document
}

fn text(document: &Document, kind: Kind, name: &str) -> String {
    document.text(&document.find(kind, name).unwrap()).unwrap().to_owned()
}

fn rename_horn(document: &Document, name: &str) -> Result<Document, String> {
    document.with_entry_renamed(&preset(document, "sender"), &Path::dotted("relays.horn"), name)
}

fn label(document: &Document, name: &str, state: &str, label: Option<&str>) -> Document {
    let path = Path::dotted("machine.states").key(state).key("label");
    document.with_value(&preset(document, name), &path, label.map(str::to_owned).to_node()).unwrap()
}

#[test]
fn a_renamed_relay_is_still_heard_by_other_presets_and_changed_by_layers() {
    let edited = rename_horn(&open(&[]), "bell").unwrap();
    assert_eq!(text(&edited, Kind::Preset, "listener"), LISTENER.replace("horn", "bell"));
    assert_eq!(text(&edited, Kind::Layer, "fog"), FOG.replace(".horn.", ".bell."));
}

#[test]
fn while_another_preset_sends_the_old_relay_listeners_keep_it_and_layers_change_both() {
    let edited = rename_horn(&open(&[("other.preset.ron", SENDER.as_bytes())]), "bell").unwrap();
    assert_eq!(text(&edited, Kind::Preset, "listener"), LISTENER);
    let fog = text(&edited, Kind::Layer, "fog");
    assert!(fog.contains(r#""relays.horn.radius": Multiply(0.5), // muffled"#), "{fog}");
    assert!(fog.contains(r#""relays.bell.radius": Multiply(0.5)"#), "{fog}");
}

#[test]
fn a_name_that_a_layer_could_not_spell_is_refused() {
    let refusal = rename_horn(&open(&[]), "v1.2").unwrap_err();
    assert_eq!(refusal, "The layer fog changes it, so its name cannot have a dot.");
}

#[test]
fn checks_follow_a_state_through_every_new_name() {
    let mut document = open(&[]);
    for name in [Some("Fight"), Some("Duel"), None] {
        document = label(&document, "sender", "Combat", name);
        assert_eq!(text(&document, Kind::Scenario, "yard"), YARD.replace("Combat", name.unwrap_or("Combat")));
    }
}

#[test]
fn checks_ignore_the_states_of_presets_that_their_scenario_lacks() {
    assert_eq!(text(&label(&open(&[]), "listener", "Combat", Some("Fight")), Kind::Scenario, "yard"), YARD);
}

#[test]
fn every_name_of_something_outside_its_file_is_of_a_known_kind() {
    fn collect(shape: Shape, found: &mut Vec<&'static Field>) {
        let fields: Vec<_> = match shape {
            Shape::Optional(inner) | Shape::List(inner) | Shape::Map(inner) => {
                return collect(inner(), found);
            }
            Shape::Struct(fields) => fields.iter().collect(),
            Shape::Choice(variants) => variants.iter().flat_map(|variant| &variant.fields).collect(),
            _ => Vec::new(),
        };
        for field in fields {
            if !found.iter().any(|known| std::ptr::eq(*known, field)) {
                found.push(field);
                collect((field.shape)(), found);
            }
        }
    }
    let mut fields = Vec::new();
    for kind in [Kind::Preset, Kind::Layer, Kind::Scenario, Kind::Level, Kind::Outcomes, Kind::Project] {
        collect(kind.shape(), &mut fields);
    }
    fields.retain(|field| matches!(field.setting.refers, Some(Refers::Outside(_))));
    assert!(fields.len() > 30);
    for field in fields {
        let name = String::new().to_node();
        let mut place = Place::root(&name, Shape::Text);
        place.field = Some(field);
        assert!(NameKind::of(&place).is_some(), "`{}` must use `outside(NameKind::…)`", field.name);
    }
}
