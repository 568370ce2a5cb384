//! Copy and paste. A copy is the text of a preset that holds only the copied parts.

use eframe::egui::{Pos2, Vec2};
use lookout_runtime::def::{Condition, GraphNode, PresetDef, Wire};
use lookout_schema::{Described, Map, Name, Path, Place, Value, parse, print, walk};

use super::{
    subject::{Subject, graphs, notes, relays, states, transitions},
    wiring,
};

/// The selected parts of `def`, with the transitions between them and the cues, relays and parameters they name.
pub fn copy(def: &PresetDef, selection: &[Path]) -> Option<String> {
    fn chosen<T: Clone>(entries: &Map<T>, map: &Path, wanted: &[Path]) -> Map<T> {
        let kept = entries.iter().filter(|(key, _)| wanted.contains(&map.key(key)));
        kept.map(|(key, entry)| (key.clone(), entry.clone())).collect()
    }
    // A group brings its states.
    let is_held =
        |key: &&Name| def.machine.nesting(key).iter().any(|it| selection.contains(&states().key(it)));
    let held = def.machine.states.keys().filter(is_held).map(|key| states().key(key));
    let selection = &Vec::from_iter(selection.iter().cloned().chain(held));
    let mut part = PresetDef::default();
    part.notes = chosen(&def.notes, &notes(), selection);
    part.machine.states = chosen(&def.machine.states, &states(), selection);
    for (key, transition) in def.machine.ordered() {
        let copied = |state: &Name| part.machine.states.contains_key(state);
        // One from any state is copied only if selected, or the guard would flip between a state and its copy.
        let inside = copied(&transition.to)
            && transition.from.as_ref().map_or(selection.contains(&transitions()), copied);
        if inside || selection.contains(&transitions().key(key)) {
            part.machine.transitions.insert(key.clone(), transition.clone());
        }
    }
    let nodes =
        def.graphs.iter().map(|(key, graph)| (key.clone(), chosen(graph, &graphs().key(key), selection)));
    part.graphs = nodes.filter(|(_, nodes)| !nodes.is_empty()).collect();

    let mut named = selection.to_vec();
    walk(&Place::root(&part.to_node(), PresetDef::shape()), &mut |place| {
        named.extend(place.referent().zip(place.node.text()).map(|(map, key)| map.key(key)));
    });
    part.relays = chosen(&def.relays, &relays(), &named);
    part.cues = chosen(&def.cues, &Path::dotted("cues"), &named);
    part.parameters = chosen(&def.parameters, &Path::dotted("parameters"), &named);
    if part == PresetDef::default() {
        return None;
    }
    part.layout = def.layout.clone();
    part.layout.retain(|spelt, _| selection.iter().any(|path| path.to_string() == spelt.as_str()));
    let fields = PresetDef::shape().sparse(&part.to_node()).entries().to_vec();
    Some(print(&Value::Fields(Some("Preset".to_owned()), fields).into()))
}

/// Adds a copy to the graph at `home`, with its top left corner at `at`, and returns what is new.
///
/// Its outermost states go in `group`.
pub fn paste(
    subject: &Subject,
    def: &mut PresetDef,
    home: &Path,
    text: &str,
    at: Pos2,
    group: Option<Name>,
) -> Result<Vec<Path>, String> {
    let tree = parse(text, 0).ok().filter(|tree| tree.tag() == Some("Preset"));
    let part = tree.as_ref().and_then(PresetDef::from_node).ok_or("The clipboard holds no nodes.")?;
    let mut paste = Paste { subject, def, part: &part, added: Vec::new() };
    match (home.key_at(0), home.key_at(1)) {
        (Some("machine"), _) => paste.machine(group),
        (Some("graphs"), Some(graph)) => paste.nodes(graph),
        _ => paste.relays(),
    }
    paste.notes(home);
    if paste.added.is_empty() {
        return Err("What was copied has no place in this graph.".to_owned());
    }
    paste.add_named_entries();
    paste.place(at);
    Ok(paste.added.into_iter().map(|(_, new)| new).collect())
}

/// `condition` with the group of each timer as `here` has it.
fn with_groups(condition: &Condition, here: impl Fn(&Name) -> Option<Name>) -> Condition {
    let old = condition.to_node();
    let mut new = old.clone();
    walk(&Place::root(&old, Condition::shape()), &mut |place| {
        let group = place.node.text().filter(|_| place.referent() == Some(states()));
        if let Some((group, node)) = group.zip(new.at_mut(&place.path)) {
            *node = here(&group.into()).to_node();
        }
    });
    Condition::from_node(&new).unwrap_or_else(|| condition.clone())
}

struct Paste<'a> {
    subject: &'a Subject,
    def: &'a mut PresetDef,
    part: &'a PresetDef,
    /// Each pasted thing's path in the copy, and its path now.
    added: Vec<(Path, Path)>,
}

impl Paste<'_> {
    /// The new key of what was copied from `old`.
    fn key_of(&self, old: &Path) -> Option<Name> {
        let (_, new) = self.added.iter().find(|(copied, _)| copied == old)?;
        new.key_at(new.0.len() - 1).map(Name::from)
    }

    fn machine(&mut self, group: Option<Name>) {
        for (old, state) in &self.part.machine.states {
            let key = self.subject.free_key(&states(), &self.def.machine.states, old);
            let mut state = state.clone();
            state.label.take_if(|_| key != *old);
            self.added.push((states().key(old), states().key(&key)));
            self.def.machine.states.insert(key, state);
        }
        for (old, state) in &self.part.machine.states {
            let copy_of = |key: &Option<Name>| self.key_of(&states().key(key.as_ref()?));
            let nested = (copy_of(&state.parent).or(group.clone()), copy_of(&state.first));
            if let Some(new) =
                self.key_of(&states().key(old)).and_then(|key| self.def.machine.states.get_mut(&key))
            {
                (new.parent, new.first) = nested;
            }
        }
        for (old, transition) in &self.part.machine.transitions {
            let here = |state: &Name| {
                let kept = self.def.machine.states.contains_key(state).then(|| state.clone());
                self.key_of(&states().key(state)).or(kept)
            };
            let (Some(to), from @ (None | Some(Some(_)))) =
                (here(&transition.to), transition.from.as_ref().map(here))
            else {
                continue;
            };
            let mut new = transition.clone();
            (new.to, new.from, new.before) = (to, from.flatten(), None);
            new.when = with_groups(&transition.when, here);
            new.except = transition.except.iter().filter_map(here).collect();
            let key = self.subject.free_key(&transitions(), &self.def.machine.transitions, old);
            self.added.push((transitions().key(old), transitions().key(&key)));
            self.def.machine.transitions.insert(key, new);
        }
    }

    fn nodes(&mut self, into: &str) {
        let (Some((source, nodes)), Some(mut graph)) =
            (self.part.graphs.first(), self.def.graphs.get(into).cloned())
        else {
            return;
        };
        let (old_home, home, before) = (graphs().key(source), graphs().key(into), graph.clone());
        for (old, node) in nodes.iter().filter(|(_, node)| !matches!(node, GraphNode::Output(_))) {
            let key = self.subject.free_key(&home, &graph, old);
            self.added.push((old_home.key(old), home.key(&key)));
            graph.insert(key, node.clone());
        }
        let relink = |name: &Name| {
            let kept = (source == into && before.contains_key(name)).then(|| name.clone());
            self.key_of(&old_home.key(name)).or(kept).map(Wire::Node)
        };
        for (old, node) in nodes {
            // A graph has one output. If this graph's is unwired, it takes the copied one's wire.
            let unwired = |(_, own): &(&Name, &GraphNode)| matches!(own, GraphNode::Output(Wire::Number(_)));
            let key =
                self.key_of(&old_home.key(old)).or(before.iter().find(unwired).map(|(key, _)| key.clone()));
            graph.extend(key.map(|key| (key, wiring::relinked(node, relink))));
        }
        self.def.graphs.insert(into.into(), graph);
    }

    fn relays(&mut self) {
        for (old, relay) in &self.part.relays {
            let key = self.subject.free_key(&relays(), &self.def.relays, old);
            self.added.push((relays().key(old), relays().key(&key)));
            self.def.relays.insert(key, relay.clone());
        }
    }

    fn notes(&mut self, home: &Path) {
        for (old, note) in &self.part.notes {
            let key = self.subject.free_key(&notes(), &self.def.notes, old);
            let mut note = note.clone();
            note.on = home.to_string();
            self.added.push((notes().key(old), notes().key(&key)));
            self.def.notes.insert(key, note);
        }
    }

    /// Adds the cues, parameters and relays that the copy names, unless the preset has its own of that name.
    fn add_named_entries(&mut self) {
        fn add_missing<T: Clone>(from: &Map<T>, to: &mut Map<T>) {
            from.iter().for_each(|(key, entry)| _ = to.entry(key.clone()).or_insert_with(|| entry.clone()));
        }
        add_missing(&self.part.cues, &mut self.def.cues);
        add_missing(&self.part.parameters, &mut self.def.parameters);
        add_missing(&self.part.relays, &mut self.def.relays);
    }

    fn place(&mut self, at: Pos2) {
        let position = |old: &Path| self.part.layout.get(old.to_string().as_str()).map(Pos2::from);
        let corner = self.added.iter().filter_map(|(old, _)| position(old)).reduce(Pos2::min);
        let shift = corner.map_or(Vec2::ZERO, |corner| at - corner);
        let placed = self.added.iter().filter_map(|(old, new)| Some((new, position(old)? + shift)));
        self.def.layout.extend(placed.map(|(new, at)| (new.to_string().into(), at.round().into())));
    }
}
