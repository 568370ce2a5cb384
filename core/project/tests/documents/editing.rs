use lookout_project::{Document, FileId, Kind, Project};
use lookout_schema::{Described, Entry, Node, Place, Shape, Value, walk};
use proptest::{prelude::*, sample::Index};

use crate::support::{preset, project, seeded, set, stock};

fn edited(text: &str, setting: &str, value: f32) -> String {
    let (_folder, mut project) = project(&[("a.preset.ron", text.as_bytes())]);
    set(&mut project, "a", setting, value);
    project.document().text(&preset(project.document(), "a")).unwrap().to_owned()
}

#[test]
fn changing_a_value_changes_nothing_else() {
    let text = "// mine\nPreset( format:1 , /* why */ meter : (fill_rate: 0.90 /* slow */ ,),\t// end\n)";
    assert_eq!(edited(text, "meter.fill_rate", 0.3), text.replace("0.90", "0.3"));
}

#[test]
fn a_new_value_takes_on_the_layout_round_it() {
    let cases = [
        (
            "Preset(format: 1, meter: (interval: 0.2))",
            "Preset(format: 1, meter: (interval: 0.2, fill_rate: 0.3))",
        ),
        ("Preset(format: 1, meter: ())", "Preset(format: 1, meter: (fill_rate: 0.3))"),
        (
            "Preset(\r\n\tformat: 1 // one\r\n)",
            "Preset(\r\n\tformat: 1, // one\r\n\tmeter: (fill_rate: 0.3),\r\n)",
        ),
        (
            "Preset(\n  format: 1,\n  extends: Some(\"sentry\")\n)",
            "Preset(\n  format: 1,\n  extends: Some(\"sentry\"),\n  meter: (fill_rate: 0.3),\n)",
        ),
    ];
    for (before, after) in cases {
        assert_eq!(edited(before, "meter.fill_rate", 0.3), after);
    }
}

#[test]
fn any_text_stays_text() {
    let mut project = Project::stock(stock());
    let id = preset(project.document(), "sentry");
    let words = "\"), // \\ \n\t\u{0} 衛兵 */".to_owned();
    project.apply(
        "Describe",
        project
            .document()
            .with_value(&id, &lookout_schema::Path::dotted("description"), words.to_node())
            .unwrap(),
    );
    assert_eq!(project.document().preset(&id).value.as_ref().unwrap().def().description, words);
}

#[test]
fn renaming_a_preset_updates_its_variants_and_scenarios_as_one_step() {
    let mut project = Project::stock(stock());
    let before = project.document().clone();
    let old = preset(&before, "trooper");
    let (renamed, new) = before.with_rename(&old, "marine").unwrap();
    assert_eq!(renamed.users(&new), before.users(&old));
    assert_eq!(renamed.parent(&preset(&renamed, "heavy-trooper")).unwrap(), Some(new));
    assert_eq!(renamed.diagnostics_of(renamed.files()), []);
    project.apply("Rename", renamed);
    project.undo();
    assert!(*project.document() == before && project.unsaved().is_empty());
}

#[test]
fn a_variant_of_a_stock_preset_brings_its_own_copy_of_the_parents() {
    let (_folder, project) = project(&[]);
    let (document, _) =
        project.document().with_variant(&preset(project.document(), "hound"), "wolf").unwrap();
    let names: Vec<_> = document.own(Kind::Preset).iter().map(ToString::to_string).collect();
    assert_eq!(names, ["hound", "sentry", "wolf"]);
}

/// One edit of any kind that the inspector can make, chosen by `pick` and `how`.
fn mutated(document: &Document, id: &FileId, pick: Index, how: Index) -> Node {
    let sheet = document.examine(id).sheet.unwrap();
    let mut places = Vec::new();
    walk(&Place::root(&sheet.values, sheet.shape), &mut |place| {
        places.extend((!place.setting().hidden).then(|| place.clone()))
    });
    let place = pick.get(&places);
    let (setting, mut node) = (place.setting(), place.node.clone());
    match (place.shape, &mut node.value, how.index(3)) {
        (Shape::Optional(inner), Value::None, _) => node = inner().example(&setting),
        (Shape::Optional(_), _, 0) => node = Value::None.into(),
        (Shape::Choice(variants), ..) => node = how.get(variants).example(),
        (_, Value::Number(number), _) => *number = how.index(8) as f64 / 4.0,
        (_, Value::Bool(on), _) => *on = !*on,
        (_, Value::List(items), 0) if !items.is_empty() => drop(items.remove(pick.index(items.len()))),
        (_, Value::Map(entries), 0) if !entries.is_empty() => drop(entries.remove(pick.index(entries.len()))),
        (Shape::List(item), Value::List(items), _) => {
            items.insert(pick.index(items.len() + 1), item().example(&setting))
        }
        (Shape::Map(item), Value::Map(entries), _) => entries.push(Entry::new(
            &format!("new {}", entries.len() + pick.index(1 << 20)),
            item().example(&setting),
        )),
        _ => {}
    }
    let mut values = sheet.values.clone();
    *values.at_mut(&place.path).unwrap() = node;
    values
}

/// A new node or state is placed by its name, wherever the edit put it.
fn with_cards_sorted(mut values: Node) -> Node {
    // The format follows what the file says.
    values.entries_mut().unwrap().retain(|entry| entry.key != "format");
    let sort = |map: &mut Node| map.entries_mut().unwrap().sort_by_key(|entry| entry.key.clone());
    values.at_mut(&lookout_schema::Path::dotted("machine.states")).into_iter().for_each(sort);
    let graphs = values.get_mut("graphs").and_then(Node::entries_mut);
    graphs.into_iter().flatten().for_each(|graph| sort(&mut graph.node));
    values
}

#[test]
fn any_edits_read_back_as_made_and_undo_to_the_start() {
    let stock = stock();
    let edits = (any::<Index>(), prop::collection::vec((any::<Index>(), any::<Index>()), 1..8));
    let outcome = seeded(60).run(&edits, |(file, edits)| {
        let mut project = Project::stock(stock.clone());
        let start = project.document().clone();
        let id = file.get(&start.files().cloned().collect::<Vec<_>>()).clone();
        for (pick, how) in edits {
            let mut values = mutated(project.document(), &id, pick, how);
            project.apply("Edit", project.document().with_values(&id, &values).unwrap());
            let read_back = project.document().examine(&id).sheet.unwrap().values;
            // An edit that uses a newer setting also raises the format.
            let (before, after) = (values.get_mut("format").unwrap(), read_back.get("format").unwrap());
            prop_assert!(after.number() >= before.number());
            *before = after.clone();
            prop_assert_eq!(with_cards_sorted(read_back), with_cards_sorted(values));
        }
        let end = project.document().clone();
        (0..8).for_each(|_| project.undo());
        prop_assert!(*project.document() == start);
        (0..8).for_each(|_| project.redo());
        prop_assert!(*project.document() == end);
        Ok(())
    });
    outcome.unwrap();
}
