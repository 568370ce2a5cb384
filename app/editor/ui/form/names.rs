//! The names that a field can choose from.

use std::collections::BTreeSet;

use lookout_project::{Document, Kind};
use lookout_runtime::def::{NameKind, Noises, PresetDef};
use lookout_schema::{Described, Node, Path, Place, Shape, Value, names_for, walk};
use lookout_sim::def::PlaceDef;

/// A document, and the file in it that is being edited.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub document: &'a Document,
    pub root: &'a Node,
}

impl Names<'_> {
    /// Whether the name must be of something that exists. Otherwise any can be typed.
    pub fn is_closed(place: &Place) -> bool {
        NameKind::of(place).map_or(place.refers().is_some(), NameKind::must_exist)
    }

    /// The names that belong here. Where any can be typed, they are those that this file already deals in.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn choices(&self, place: &Place) -> Vec<String> {
        if let Some(referent) = place.referent() {
            let fits =
                |key: &&str| self.root.at(&referent.key(key)).is_none_or(|entry| fits_nesting(place, entry));
            return names_for(self.root, &referent).into_iter().filter(fits).map(str::to_owned).collect();
        }
        let Some(kind) = NameKind::of(place) else { return Vec::new() };
        let files = |kind| self.document.available(kind).iter().map(|id| id.name().to_owned()).collect();
        match kind {
            NameKind::Preset => files(Kind::Preset),
            NameKind::Part => files(Kind::Part),
            NameKind::Layer => files(Kind::Layer),
            NameKind::Scenario => files(Kind::Scenario),
            NameKind::Guard => self.actors(&["guards"]),
            NameKind::Target => self.actors(&["targets", "lures"]),
            NameKind::State => self.states(place),
            NameKind::Place | NameKind::Route | NameKind::Tag if self.root.get("guards").is_none() => {
                self.in_levels(kind)
            }
            NameKind::Relay
            | NameKind::Counter
            | NameKind::Role
            | NameKind::Frame
            | NameKind::Fact
            | NameKind::Squad
            | NameKind::Flag
            | NameKind::Tag
            | NameKind::Noise
            | NameKind::Place
            | NameKind::Route
            | NameKind::Task
            | NameKind::Trace
            | NameKind::Sense
            | _ => self.own(kind),
        }
    }

    /// Names of the same kind that only other presets use, or that the preview gives by itself.
    pub fn elsewhere(&self, place: &Place) -> Vec<String> {
        let mut names = BTreeSet::new();
        if let Some(kind) = NameKind::of(place).filter(|kind| !kind.must_exist()) {
            self.each_preset(|place| names.extend(name_at(place, kind)));
            if matches!(kind, NameKind::Place | NameKind::Tag) {
                names.extend(PlaceDef::BUILT_IN.map(str::to_owned));
            }
            let own = self.choices(place);
            names.retain(|name| !own.contains(name));
        }
        names.into_iter().collect()
    }

    /// `stem`, with a number if one of the choices has that name.
    pub fn unused(&self, place: &Place, stem: &str) -> String {
        let taken = self.choices(place);
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        std::iter::once(stem.to_owned())
            .chain(numbered)
            .find(|name| !taken.contains(name))
            .unwrap_or_default()
    }

    /// What to show for a choice: its label, if it has one.
    pub fn shown(&self, place: &Place, key: &str) -> String {
        let entries = place.referent().and_then(|map| self.root.at(&map)).map_or(&[][..], Node::entries);
        let labels =
            entries.iter().map(|it| (&*it.key, it.node.get("label").and_then(Node::text).unwrap_or(&it.key)));
        let label = labels.clone().find(|(own, _)| *own == key).map_or(key, |(_, label)| label);
        crate::text::groups::state_title(key, label, labels.filter(|(_, other)| *other == label).count() > 1)
    }

    /// A preset's own tags or routes, and those that the project's levels have for it.
    fn in_levels(&self, kind: NameKind) -> Vec<String> {
        let mut names = BTreeSet::from_iter(self.own(kind));
        for (file, routes) in [(Kind::Scenario, "level.routes"), (Kind::Level, "routes")] {
            for tree in self.document.own(file).iter().filter_map(|id| self.document.tree(id).ok()) {
                if kind == NameKind::Route {
                    names.extend(names_for(tree, &Path::dotted(routes)).into_iter().map(str::to_owned));
                } else {
                    names.extend(kind.names_at(tree, file.shape()).iter().map(|tag| tag.to_string()));
                }
            }
        }
        names.extend((kind == NameKind::Place).then(|| PlaceDef::HIDING.to_owned()));
        names.into_iter().collect()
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

    /// The names of this kind in a preset, or in a scenario and the presets of its guards.
    fn own(&self, kind: NameKind) -> Vec<String> {
        let mut names = BTreeSet::new();
        if kind == NameKind::Noise {
            names.extend(Noises::default().kinds().map(|(kind, _)| kind.to_owned()));
        }
        if kind == NameKind::Trace {
            names.insert("footprints".to_owned());
        }
        let mut note = |place: &Place| names.extend(name_at(place, kind));
        let guards = self.root.get("guards").map(Node::items);
        let file = if guards.is_some() { Kind::Scenario } else { Kind::Preset };
        walk(&Place::root(self.root, file.shape()), &mut note);
        let presets: BTreeSet<_> =
            guards.into_iter().flatten().filter_map(|it| it.get("preset")?.text()).collect();
        for id in presets.into_iter().filter_map(|name| self.document.find(Kind::Preset, name).ok()) {
            if let Some(sheet) = &self.document.preset(&id).sheet {
                walk(&Place::root(&sheet.values, sheet.shape), &mut note);
            }
        }
        names.into_iter().collect()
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

    /// `node`, about to go at `place`, with each blank name in it filled from this file's own [`choices`](Self::choices).
    pub fn completed(&self, place: &Place, mut node: Node) -> Node {
        let mut at = place.clone();
        at.node = &node;
        let mut fills = Vec::new();
        walk(&at, &mut |inner| {
            if inner.node.text() == Some("") && inner.refers().is_some() {
                let inside = Path(inner.path.0[place.path.0.len()..].to_vec());
                // A list of names gets one that it lacks.
                let is_listed = |name: &String| node.items().iter().any(|item| item.text() == Some(name));
                let made_up =
                    NameKind::of(inner).filter(|kind| !kind.must_exist()).map(|it| it.noun().to_owned());
                let name = self.choices(inner).into_iter().min_by_key(is_listed).or(made_up);
                fills.extend(name.map(|name| (inside, name)));
            }
        });
        for (path, name) in fills {
            if let Some(blank) = node.at_mut(&path) {
                blank.value = Value::Text(name);
            }
        }
        node
    }
}

/// Whether `entry` will do at `place`, where that wants a group or a state inside one.
fn fits_nesting(place: &Place, entry: &Node) -> bool {
    let text = |field| entry.get(field).and_then(Node::text);
    match place.field.filter(|_| place.path.key_at(0) == Some("machine")).map(|field| field.name) {
        Some("parent") => text("first").is_some(),
        Some("group") => text("first").or(text("part")).is_some(),
        Some("first") => text("parent") == place.path.key_at(2),
        _ => true,
    }
}

/// The name of this kind that is used at `place`, or that is declared there.
fn name_at(place: &Place, kind: NameKind) -> Option<String> {
    let (map, _) = place.path.split_last()?;
    let name = match kind.declared_in() {
        Some(home) if map == Path::dotted(home) => place.path.key_at(map.0.len()),
        _ => place.node.text().filter(|_| NameKind::of(place) == Some(kind)),
    };
    name.filter(|name| !name.is_empty()).map(str::to_owned)
}
