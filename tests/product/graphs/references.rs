//! Renaming and removing entries keeps a preset and its variants whole.

use lookout_project::{Document, FileId, Kind, Project};
use lookout_runtime::def::{Action, GraphNode, Transition, Wire};
use lookout_schema::{Described, Path};

use super::def_of;

fn stock(preset: &str) -> (Document, FileId) {
    let document = Project::stock(lookout::stock()).document().clone();
    let file = document.find(Kind::Preset, preset).unwrap();
    (document, file)
}

#[test]
fn whichever_entry_of_a_stock_preset_is_removed_or_renamed_every_preset_still_loads() {
    for preset in ["sentry", "trooper", "heavy-trooper"] {
        let (document, file) = stock(preset);
        let def = def_of(&document, preset);
        let under = |map: &str, keys: Vec<&lookout_schema::Name>| {
            keys.iter().map(|key| Path::dotted(map).key(key)).collect::<Vec<_>>()
        };
        let mut paths = [
            under("machine.states", def.machine.states.keys().collect()),
            under("machine.transitions", def.machine.transitions.keys().collect()),
            under("relays", def.relays.keys().collect()),
            under("graphs", def.graphs.keys().collect()),
        ]
        .concat();
        for (key, graph) in &def.graphs {
            let inner = graph.iter().filter(|(_, node)| !matches!(node, GraphNode::Output(_)));
            paths.extend(under(&format!("graphs.{key}"), inner.map(|(key, _)| key).collect()));
        }
        for path in paths {
            let removed = document.without_entries(&file, std::slice::from_ref(&path)).unwrap();
            let renamed = document.with_entry_renamed(&file, &path, "a \"new\" name");
            assert!(renamed.is_ok() || preset == "heavy-trooper", "{path}: {renamed:?}");
            for edited in renamed.into_iter().chain([removed]) {
                assert!(edited.preset(&file).sheet.as_ref().unwrap().values.at(&path).is_none(), "{path}");
                for relative in ["hound", "heavy-trooper", preset] {
                    def_of(&edited, relative);
                }
            }
        }
    }
}

#[test]
fn a_removed_state_takes_its_transitions_and_a_variants_overrides_with_it() {
    let (document, trooper) = stock("trooper");
    let edited = document.without_entries(&trooper, &[Path::dotted("machine.states.Combat")]).unwrap();
    let heavy = def_of(&edited, "heavy-trooper").machine;
    assert!(
        ["confirmed", "alerted", "lost contact", "persists"]
            .iter()
            .all(|key| !heavy.transitions.contains_key(*key))
    );
    assert_eq!(heavy.transitions["shot at"].except, ["Persist"]);
    assert!(heavy.transitions.contains_key("persist over"));
}

#[test]
fn a_renamed_relay_is_still_sent_and_heard_and_comments_stay() {
    let (document, trooper) = stock("trooper");
    let edited = document.with_entry_renamed(&trooper, &Path::dotted("relays.alert"), "shout").unwrap();
    assert_eq!(
        edited.text(&trooper).unwrap(),
        document.text(&trooper).unwrap().replace("\"alert\"", "\"shout\"")
    );
    assert_eq!(
        def_of(&edited, "heavy-trooper").machine.states["Combat"].on_entry[0],
        Action::Relay("shout".into())
    );
}

#[test]
fn a_removed_node_leaves_the_inputs_that_it_fed_unplugged() {
    let (document, trooper) = stock("trooper");
    let gone = ["graphs.reconsider.by angle", "graphs.reconsider.distance"].map(Path::dotted);
    let graph = &def_of(&document.without_entries(&trooper, &gone).unwrap(), "trooper").graphs["reconsider"];
    assert_eq!(graph["product"], GraphNode::Multiply(vec![Wire::Node("by distance".into())]));
    assert_eq!(graph["by distance"].wires(), [&Wire::Number(0.0)]);
}

#[test]
fn a_name_that_is_taken_or_inherited_is_refused() {
    let (document, trooper) = stock("trooper");
    let search = Path::dotted("machine.states.Search");
    assert!(
        document
            .with_entry_renamed(&trooper, &search, "Persist")
            .unwrap_err()
            .contains("heavy-trooper already has")
    );
    let heavy = document.find(Kind::Preset, "heavy-trooper").unwrap();
    assert!(document.with_entry_renamed(&heavy, &search, "Hunt").unwrap_err().contains("comes from trooper"));
}

#[test]
fn a_state_that_a_variant_deletes_takes_every_inherited_transition_and_brings_them_back() {
    let (document, heavy) = stock("heavy-trooper");
    let state = Path::dotted("machine.states.AllyUnderFire");
    let edited = document.without_entries(&heavy, std::slice::from_ref(&state)).unwrap();
    assert!(!def_of(&edited, "heavy-trooper").machine.transitions.contains_key("ally safe"));
    let restored = edited.without_override(&heavy, &state).unwrap();
    let inherited = |document| def_of(document, "heavy-trooper").machine.transitions["ally safe"].clone();
    assert_eq!(inherited(&restored), inherited(&document));

    let mut parent = def_of(&edited, "trooper");
    parent.machine.transitions.insert("new".into(), Transition::new("AllyUnderFire".into()));
    let edited =
        edited.with_values(&edited.find(Kind::Preset, "trooper").unwrap(), &parent.to_node()).unwrap();
    assert!(!def_of(&edited, "heavy-trooper").machine.transitions.contains_key("new"));
}

#[test]
fn a_parameter_that_is_in_use_stays() {
    let (document, trooper) = stock("trooper");
    let refusal = document.without_entries(&trooper, &[Path::dotted("parameters.search time")]).unwrap_err();
    assert_eq!(
        refusal,
        "The transition \"search over\" of trooper still uses search time. Replace it there first."
    );
}
