//! Moves a group or a curve graph out into a part, and leaves a use of it that behaves the same.

use lookout_runtime::def::{
    Amount, Behaviour, Graph, GraphNode, Machine, Map, Name, PartInput, PresetDef, State, Transition, Wire,
};
use lookout_schema::{Described, Path, Place, walk};

use super::{
    PartDef,
    inline::{inlined_key, states, transitions},
};
use crate::{Document, FileId, Kind};

impl Document {
    /// Makes the group or the curve graph at `path` in a preset or a part into a new part.
    pub fn with_part_made(&self, id: &FileId, path: &Path, name: &str) -> Result<(Self, FileId), String> {
        let before = PresetDef::from_node(&self.values(id)?).ok_or_else(|| format!("Mend {id} first."))?;
        let mut def = before.clone();
        let part = match [0, 1, 2].map(|depth| path.key_at(depth)) {
            [Some("graphs"), Some(key), None] => extract_graph(&mut def, key, name),
            [Some("machine"), Some("states"), Some(key)] => extract_group(&mut def, &key.into(), name),
            _ => Err("Only a group or a curve graph can become a part.".to_owned()),
        }?;
        let moved = moved_entries(&before, &def);
        for variant in self.family(id).iter().skip(1) {
            if let Some(path) = moved.iter().find(|path| self.overrides(variant, path)) {
                let key = path.key_at(2).unwrap_or_default();
                return Err(format!(
                    "{variant} changes {key}, which would be in the part. Revert that first."
                ));
            }
        }
        let (document, file) = self.with_new(Kind::Part, name, &part)?;
        let mut document = document.with_values(id, &def.to_node())?;
        for old in moved.iter().filter(|old| old.key_at(0) == Some("machine")) {
            let (user, key) = (path.key_at(2).unwrap_or_default(), old.key_at(2).unwrap_or_default());
            let new = Path(old.0[..2].to_vec()).key(&inlined_key(user, key));
            document = document.with_layers_following(old, &new)?;
        }
        for user in self.family(id).iter().filter(|user| self.preset(user).value.is_some()) {
            if let Err(errors) = document.preset(&document.own_copy(user)).to_result() {
                let why = errors.last().map_or("", |error| &error.message);
                return Err(format!("That would break {user}: {why}."));
            }
        }
        Ok((document, file))
    }
}

/// The states, transitions and nodes that `before` has and `after` lacks.
fn moved_entries(before: &PresetDef, after: &PresetDef) -> Vec<Path> {
    let nodes = before
        .graphs
        .iter()
        .flat_map(|(graph, nodes)| nodes.keys().map(move |key| Path::dotted("graphs").key(graph).key(key)));
    let paths = (before.machine.states.keys().map(|key| states().key(key)))
        .chain(before.machine.transitions.keys().map(|key| transitions().key(key)))
        .chain(nodes);
    let after = after.to_node();
    paths.filter(|path| after.at(path).is_none()).collect()
}

/// Gives the part its own copy of each parameter, cue and relay that it names.
fn copy_what_is_named(from: &PresetDef, part: &mut PartDef) {
    fn named<T: Clone>(entries: &Map<T>, map: &str, wanted: &[Path]) -> Map<T> {
        let kept = entries.iter().filter(|(key, _)| wanted.contains(&Path::dotted(map).key(key)));
        kept.map(|(key, entry)| (key.clone(), entry.clone())).collect()
    }
    let mut wanted = Vec::new();
    walk(&Place::root(&part.to_node(), PartDef::shape()), &mut |place| {
        wanted.extend(place.referent().zip(place.node.text()).map(|(map, key)| map.key(key)));
    });
    part.parameters = named(&from.parameters, "parameters", &wanted);
    let used = lookout_runtime::def::NameKind::Counter.names_in(&part.machine);
    part.variables = from.variables.clone();
    part.variables.retain(|name, _| used.contains(name));
    part.cues = named(&from.cues, "cues", &wanted);
    part.relays = named(&from.relays, "relays", &wanted);
}

fn free_key<T>(map: &Map<T>, wish: &str) -> Name {
    let keys = std::iter::once(wish.to_owned()).chain((2..).map(|number| format!("{wish} {number}")));
    keys.map(Name::from).find(|key| !map.contains_key(key)).unwrap_or_default()
}

fn extract_graph(def: &mut PresetDef, key: &str, name: &str) -> Result<PartDef, String> {
    let graph = def.graphs.get(key).ok_or_else(|| format!("There is no graph named {key}."))?.clone();
    let (mut part, home) = (PartDef::default(), format!("graphs.{key}"));
    part.graphs.insert(key.into(), graph.clone());
    copy_what_is_named(def, &mut part);
    let is_here = |spelt: &Name| spelt.strip_prefix(&home).is_some_and(|rest| rest.starts_with('.'));
    part.layout = def.layout.extract_if(.., |spelt, _| is_here(spelt)).collect();

    // Keys that the old nodes did not have, so that no variant's change to one lands on a new one.
    let (mut taken, mut left) = (graph, Graph::new());
    let mut add = |wish: &str, node: GraphNode| {
        let key = free_key(&taken, wish);
        taken.insert(key.clone(), node.clone());
        left.insert(key.clone(), node);
        Wire::Node(key)
    };
    let input = |name: &Name| {
        let mut input = PartInput::new(name.clone());
        input.value = add(name, GraphNode::Parameter(name.clone()));
        input
    };
    let inputs = part.parameters.keys().map(input).collect();
    let used = add(name, GraphNode::Part { part: name.into(), inputs });
    add("result", GraphNode::Output(used));
    def.graphs.insert(key.into(), left);
    Ok(part)
}

fn extract_group(def: &mut PresetDef, key: &Name, name: &str) -> Result<PartDef, String> {
    let old = def.machine.clone();
    let group = old.states.get(key).filter(|state| state.is_group() && state.part.is_none());
    let group = group.ok_or("Only a group with states of its own can become a part.")?;
    let is_inside = |state: &Name| old.is_within(state, key);
    if let Some(start) = old.start().filter(|start| is_inside(start)) {
        if old.innermost(start) != old.innermost(key) {
            return Err(format!("The guard starts in {start}. Make that the group's first state."));
        }
        def.machine.entry = Some(key.clone());
    }

    let mut part = PartDef::default();
    part.machine.entry = Some(key.clone());
    part.machine.states = old.states.clone();
    part.machine.states.retain(|state, _| is_inside(state));
    part.machine.states[key].parent = None;
    def.machine.states.retain(|state, _| state == key || !is_inside(state));
    def.machine.transitions.retain(|_, it| !it.from.as_ref().is_some_and(is_inside));
    let kept: Vec<_> = def.machine.transitions.keys().cloned().collect();
    for (own, transition) in &mut def.machine.transitions {
        transition.before.take_if(|before| !kept.contains(before));
        lead_to_use(&old, key, own, transition)?;
    }
    for state in part.machine.states.keys() {
        let spelt = Name::from(states().key(state).to_string());
        let at = if state == key { def.layout.get(&spelt).copied() } else { def.layout.shift_remove(&spelt) };
        part.layout.extend(at.map(|at| (spelt, at)));
    }
    move_transitions(&old, key, def, &mut part);
    copy_what_is_named(def, &mut part);

    let mut user = State::new(Behaviour::Group);
    (user.label, user.parent, user.colour) = (group.label.clone(), group.parent.clone(), group.colour);
    user.part = Some(name.into());
    user.arguments = part.parameters.keys().map(|it| (it.clone(), Amount::Parameter(it.clone()))).collect();
    def.machine.states.insert(key.clone(), user);
    Ok(part)
}

/// Makes a transition from outside the group name only the group.
fn lead_to_use(old: &Machine, group: &Name, key: &Name, transition: &mut Transition) -> Result<(), String> {
    let is_member = |state: &Name| state != group && old.is_within(state, group);
    if let Some(excepted) = transition.except.iter().find(|state| is_member(state)) {
        let mut members = old.states.iter().filter(|(state, it)| is_member(state) && !it.is_group());
        if let Some((tried, _)) = members.find(|(state, _)| old.tries(transition, state)) {
            return Err(format!(
                "The transition \"{key}\" is tried in {tried} but not in {excepted}, and a part is all one from \
                 outside. Give it the whole group as an exception, or none of it."
            ));
        }
        transition.except.retain(|state| !old.is_within(state, group));
        transition.except.push(group.clone());
    }
    if is_member(&transition.to) {
        let member = std::mem::replace(&mut transition.to, group.clone());
        transition.at = Some(transition.at.take().map_or(member.clone(), |at| inlined_key(&member, &at)));
    }
    Ok(())
}

/// Moves the transitions that start inside the group. Each place outside that they lead to becomes a wired exit.
fn move_transitions(old: &Machine, group: &Name, def: &mut PresetDef, part: &mut PartDef) {
    let mut exits: Vec<(Transition, Name)> = Vec::new();
    for (key, transition) in old.ordered() {
        if !transition.from.as_ref().is_some_and(|from| old.is_within(from, group)) {
            continue;
        }
        let mut moved = transition.clone();
        moved.before = None;
        moved.except.retain(|state| old.is_within(state, group));
        if !old.is_within(&moved.to, group) {
            let mut wire = Transition::new(moved.to.clone());
            (wire.from, wire.at) = (Some(group.clone()), moved.at.take());
            let known = exits.iter().find(|(known, _)| *known == wire).map(|(_, exit)| exit.clone());
            moved.to = known.unwrap_or_else(|| {
                let exit = free_key(&part.machine.states, old.label(&wire.to));
                part.machine.states.insert(exit.clone(), State::new(Behaviour::Exit));
                let at = def.layout.get(states().key(&wire.to).to_string().as_str());
                part.layout.extend(at.map(|at| (states().key(&exit).to_string().into(), *at)));
                exits.push((wire, exit.clone()));
                exit
            });
        }
        part.machine.transitions.insert(key.clone(), moved);
    }
    for (mut wire, exit) in exits {
        let key = free_key(&old.transitions, &format!("{group}: {exit}"));
        wire.exit = Some(exit);
        def.machine.transitions.insert(key, wire);
    }
}
