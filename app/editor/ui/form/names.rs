//! The names that a field can choose from.

use std::collections::BTreeSet;

use lookout_project::{Document, Kind};
use lookout_runtime::def::{Noises, PresetDef};
use lookout_schema::{Described, Node, Path, Place, Refers, Shape, Value, names_for, walk};

/// A document, and the file in it that is being edited.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub document: &'a Document,
    pub root: &'a Node,
}

impl Names<'_> {
    /// Whether only one of [`choices`](Self::choices) will do. Otherwise they are suggestions.
    pub fn is_closed(place: &Place) -> bool {
        match place.refers() {
            Some(Refers::Outside(kind)) => ["preset", "layer", "guard", "state"].contains(&kind),
            refers => refers.is_some(),
        }
    }

    pub fn choices(&self, place: &Place) -> Vec<String> {
        let files = |kind| self.document.available(kind).iter().map(|id| id.name().to_owned()).collect();
        match (place.referent(), place.refers()) {
            (Some(referent), _) => names_for(self.root, &referent).into_iter().map(str::to_owned).collect(),
            (_, Some(Refers::Outside("preset"))) => files(Kind::Preset),
            (_, Some(Refers::Outside("layer"))) => files(Kind::Layer),
            (_, Some(Refers::Outside("guard"))) => self.actors(&["guards"]),
            (_, Some(Refers::Outside("target"))) => self.actors(&["targets", "lures"]),
            (_, Some(Refers::Outside("state"))) => self.states(place),
            (_, Some(Refers::Outside(kind))) => self.in_use(kind).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// What to show for a choice: its label, if it has one.
    pub fn shown(&self, place: &Place, key: &str) -> String {
        let entry = place.referent().and_then(|referent| self.root.at(&referent.key(key)));
        entry.and_then(|entry| entry.get("label")?.text()).unwrap_or(key).to_owned()
    }

    fn actors(&self, lists: &[&str]) -> Vec<String> {
        lists.iter().flat_map(|list| names_for(self.root, &Path::dotted(list))).map(str::to_owned).collect()
    }

    /// The states of the guard that is named beside `place`, or else of all the scenario's guards.
    fn states(&self, place: &Place) -> Vec<String> {
        let only = place.path.split_last().and_then(|(above, _)| self.root.at(&above)?.get("guard")?.text());
        let guards = self.root.get("guards").map_or(&[][..], Node::items).iter();
        let mut labels = Vec::new();
        for guard in guards.filter(|guard| only.is_none() || guard.get("name").and_then(Node::text) == only) {
            let file = guard.get("preset").and_then(|it| self.document.find(Kind::Preset, it.text()?).ok());
            let Some(preset) = file.and_then(|id| self.document.preset(&id).value.clone()) else { continue };
            let machine = &preset.def().machine;
            for label in machine.states.keys().map(|key| machine.label(key).to_string()) {
                labels.extend((!labels.contains(&label)).then_some(label));
            }
        }
        labels
    }

    /// Every name of this kind that some preset uses.
    fn in_use(&self, kind: &str) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        if kind == "noise" {
            names.extend(Noises::default().kinds().map(|(kind, _)| kind.to_owned()));
        }
        self.each_preset(|place| {
            let is_key =
                |map: &str| place.path.split_last().is_some_and(|(above, _)| above == Path::dotted(map));
            if matches!(place.refers(), Some(Refers::Outside(own)) if own == kind) {
                names.extend(place.node.text().map(str::to_owned));
            } else if kind == "relay" && is_key("relays") || kind == "noise" && is_key("noises.other") {
                names.extend(place.path.key_at(place.path.0.len() - 1).map(str::to_owned));
            }
        });
        names
    }

    /// The settings that a layer could change, as dotted paths.
    pub fn settings(&self) -> Vec<String> {
        let mut paths = Vec::new();
        self.each_preset(|place| {
            let path = place.path.to_string();
            let structural =
                ["format", "graphs.", "machine.transitions."].iter().any(|start| path.starts_with(start))
                    || path.contains('[');
            let tunable = matches!(place.shape.required(), Shape::Number | Shape::Whole | Shape::Bool);
            if tunable
                && !structural
                && !path.contains(".behaviour.")
                && !path.contains(".mode.")
                && !paths.contains(&path)
            {
                paths.push(path);
            }
        });
        paths
    }

    fn each_preset(&self, mut visit: impl FnMut(&Place)) {
        for id in self.document.available(Kind::Preset) {
            if let Some(sheet) = &self.document.preset(&id).sheet {
                walk(&Place::root(&sheet.values, PresetDef::shape()), &mut visit);
            }
        }
    }

    /// `node`, about to go at `place`, with each blank name in it filled by the first that would do.
    pub fn completed(&self, place: &Place, mut node: Node) -> Node {
        let mut at = place.clone();
        at.node = &node;
        let mut fills = Vec::new();
        walk(&at, &mut |inner| {
            if inner.node.text() == Some("") && inner.refers().is_some() {
                let inside = Path(inner.path.0[place.path.0.len()..].to_vec());
                // A list of names gets one that it lacks.
                let is_listed = |name: &String| node.items().iter().any(|item| item.text() == Some(name));
                fills
                    .extend(self.choices(inner).into_iter().min_by_key(is_listed).map(|name| (inside, name)));
            }
        });
        for (path, name) in fills {
            node.at_mut(&path).into_iter().for_each(|blank| blank.value = Value::Text(name.clone()));
        }
        node
    }
}
