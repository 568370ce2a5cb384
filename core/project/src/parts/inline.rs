//! Puts a part's states or nodes in the place of each use, so that what runs knows of no parts.

use lookout_runtime::def::{
    Amount, Behaviour, Condition, Graph, GraphNode, Machine, Map, Name, PartInput, PresetDef, Transition,
    Wire,
};
use lookout_schema::{Described, Path, Place, Problem, did_you_mean, walk};

/// Stands between the key of a use and a key inside the part: `Search/Look`.
pub(super) const SEPARATOR: char = '/';

/// Parts that use others several times over grow exponentially.
const MOST_ENTRIES: usize = 4000;

/// Gives the part with this name, itself without parts, or says why it cannot be used.
pub(super) type Find<'a> = &'a mut dyn FnMut(&Name) -> Result<PresetDef, String>;

/// The key that an entry of a part has in the preset that uses it as `user`.
pub fn inlined_key(user: &str, key: &str) -> Name {
    format!("{user}{SEPARATOR}{key}").into()
}

pub(super) fn states() -> Path {
    Path::dotted("machine.states")
}

pub(super) fn transitions() -> Path {
    Path::dotted("machine.transitions")
}

pub(super) fn inline_parts(def: &mut PresetDef, find: Find, problems: &mut Vec<Problem>) {
    let mut part = |def: &PresetDef, name: &Name| {
        let nodes: usize = def.graphs.values().map(Graph::len).sum();
        match def.machine.states.len() + def.machine.transitions.len() + nodes {
            ..=MOST_ENTRIES => find(name),
            _ => {
                Err(format!("parts take this past the limit of {MOST_ENTRIES} states, transitions and nodes"))
            }
        }
    };
    let own = def.clone();
    for (key, state) in &own.machine.states {
        let Some(name) = def.machine.states[key].part.take() else { continue };
        let arguments = std::mem::take(&mut def.machine.states[key].arguments);
        let found = part(def, &name).and_then(|part| match (part.machine.start(), state.is_group()) {
            (None, _) => Err(format!("the part `{name}` has no states, so it cannot be a group")),
            (_, false) => Err(format!("`{key}` uses a part, so its behaviour must be `Group`")),
            _ if own.machine.states.values().any(|inner| inner.parent.as_ref() == Some(key)) => {
                Err(format!("`{key}` uses a part, so it cannot hold states of its own"))
            }
            _ => Ok(part),
        });
        match found {
            Ok(part) => GroupUse { def, key, name: &name, problems }.inline(&part, &arguments),
            Err(why) => problems.push(Problem::error(states().key(key).key("part"), why)),
        }
    }
    for (graph, nodes) in &own.graphs {
        for (key, node) in nodes {
            let GraphNode::Part { part: name, inputs } = node else { continue };
            let path = Path::dotted("graphs").key(graph).key(key);
            let inlined = part(def, name).and_then(|part| {
                let unknown = inputs.iter().filter(|input| !part.parameters.contains_key(&input.name));
                problems
                    .extend(unknown.map(|input| no_parameter(path.key("inputs"), name, &part, &input.name)));
                inline_graph(&mut def.graphs[graph], key, name, &part, inputs)
            });
            problems.extend(inlined.err().map(|why| Problem::error(path.key("part"), why)));
        }
    }
}

/// Only a warning, since a variant that swaps a part inherits what was meant for the other one.
fn no_parameter(path: Path, name: &Name, part: &PresetDef, parameter: &str) -> Problem {
    let hint = did_you_mean(parameter, part.parameters.keys().map(Name::as_str));
    Problem::warning(path, format!("the part `{name}` has no parameter `{parameter}`{hint}"))
}

fn add_new<T>(map: &mut Map<T>, key: Name, entry: T) -> Result<(), String> {
    match map.insert(key.clone(), entry) {
        None => Ok(()),
        Some(_) => Err(format!("the name `{key}` is needed for what is inside this part; rename the other")),
    }
}

/// `part` with each reference to one of its entries respelt. `rename` is given the entry's map and key.
fn with_references(part: &PresetDef, rename: impl Fn(&Path, &str) -> Option<Name>) -> PresetDef {
    let old = part.to_node();
    let mut new = old.clone();
    walk(&Place::root(&old, PresetDef::shape()), &mut |place| {
        let renamed = place.referent().zip(place.node.text()).and_then(|(map, key)| rename(&map, key));
        if let Some((name, node)) = renamed.and_then(|name| Some((name, new.at_mut(&place.path)?))) {
            *node = name.to_node();
        }
    });
    PresetDef::from_node(&new).unwrap_or_default()
}

/// The part's output takes the key of the use, so that whatever the use feeds is fed by that.
fn inline_graph(
    graph: &mut Graph,
    user: &Name,
    name: &Name,
    part: &PresetDef,
    inputs: &[PartInput],
) -> Result<(), String> {
    let (own, nodes) =
        part.graphs.first().ok_or_else(|| format!("the part `{name}` is not a curve graph"))?;
    let is_output = |key: &str| matches!(nodes.get(key), Some(GraphNode::Output(_)));
    let inlined = |key: &str| if is_output(key) { user.clone() } else { inlined_key(user, key) };
    let renamed = with_references(part, |map, key| (map.key_at(0) == Some("graphs")).then(|| inlined(key)));
    graph.shift_remove(user);
    for (key, node) in renamed.graphs.get(own).into_iter().flatten() {
        let node = if let GraphNode::Output(wire) = node {
            GraphNode::Add(vec![wire.clone()])
        } else if let GraphNode::Parameter(parameter) = node {
            let given = inputs.iter().find(|input| input.name == *parameter).map(|input| input.value.clone());
            let default = part.parameters.get(parameter).copied().unwrap_or_default();
            GraphNode::Add(vec![given.unwrap_or(Wire::Number(default))])
        } else {
            node.clone()
        };
        add_new(graph, inlined(key), node)?;
    }
    Ok(())
}

/// One group of a preset that is filled from a part.
struct GroupUse<'a> {
    def: &'a mut PresetDef,
    key: &'a Name,
    /// The part's.
    name: &'a Name,
    problems: &'a mut Vec<Problem>,
}

impl GroupUse<'_> {
    fn inline(&mut self, part: &PresetDef, arguments: &Map<Amount>) {
        let (user, path) = (self.key, states().key(self.key));
        let unknown = arguments.keys().filter(|name| !part.parameters.contains_key(*name));
        self.problems
            .extend(unknown.map(|it| no_parameter(path.key("arguments").key(it), self.name, part, it)));
        self.lead_inside(&part.machine);
        let wires = self.take_wires(&part.machine);
        let renamed = with_references(part, |map, key| match (map.key_at(0)?, arguments.get(key)) {
            ("parameters", Some(Amount::Parameter(own))) => Some(own.clone()),
            ("parameters" | "machine", _) => Some(inlined_key(user, key)),
            _ => None,
        });
        self.def.machine.states[user].first = part.machine.start().map(|first| inlined_key(user, first));
        if let Err(why) = self.add(&renamed, arguments, &wires) {
            self.problems.push(Problem::error(path.key("part"), why));
        }
    }

    fn add(
        &mut self,
        part: &PresetDef,
        arguments: &Map<Amount>,
        wires: &Map<Transition>,
    ) -> Result<(), String> {
        let (def, user) = (&mut *self.def, self.key);
        for (key, default) in &part.parameters {
            let value = match arguments.get(key) {
                Some(Amount::Parameter(_)) => continue,
                Some(Amount::Number(number)) => number,
                None => default,
            };
            add_new(&mut def.parameters, inlined_key(user, key), *value)?;
        }
        for (key, state) in part.machine.states.iter().filter(|(_, it)| it.behaviour != Behaviour::Exit) {
            let mut state = state.clone();
            state.label.get_or_insert_with(|| key.clone());
            state.parent.get_or_insert_with(|| user.clone());
            add_new(&mut def.machine.states, inlined_key(user, key), state)?;
        }
        for (key, transition) in &part.machine.transitions {
            let mut transition = transition.clone();
            transition.from.get_or_insert_with(|| user.clone());
            transition.except.retain(|state| !wires.contains_key(state));
            if let Some(wire) = wires.get(&transition.to) {
                (transition.to, transition.at) = (wire.to.clone(), wire.at.clone());
                transition.actions.extend_from_slice(&wire.actions);
            }
            add_new(&mut def.machine.transitions, inlined_key(user, key), transition)?;
        }
        for (key, variable) in &part.variables {
            def.variables.entry(key.clone()).or_insert_with(|| variable.clone());
        }
        for (key, cue) in &part.cues {
            def.cues.entry(key.clone()).or_insert_with(|| cue.clone());
        }
        for (key, relay) in &part.relays {
            def.relays.entry(key.clone()).or_insert_with(|| relay.clone());
        }
        Ok(())
    }

    /// Takes out the transitions that say where the exits lead, by the inlined key of each exit.
    fn take_wires(&mut self, part: &Machine) -> Map<Transition> {
        let (user, name) = (self.key, self.name);
        let exits = part.states.iter().filter(|(_, it)| it.behaviour == Behaviour::Exit).map(|(key, _)| key);
        let exits: Vec<_> = exits.collect();
        let own = &mut self.def.machine.transitions;
        let taken: Map<_> =
            own.extract_if(.., |_, it| it.exit.is_some() && it.from.as_ref() == Some(user)).collect();
        for other in own.values_mut() {
            other.before.take_if(|before| taken.contains_key(before));
        }
        let mut wires = Map::new();
        for (key, wire) in taken {
            let (path, exit) = (transitions().key(&key), wire.exit.clone().unwrap_or_default());
            if !exits.contains(&&exit) {
                let message = format!(
                    "the part `{name}` has no exit `{exit}`{}",
                    did_you_mean(&exit, exits.iter().map(|it| it.as_str()))
                );
                self.problems.push(Problem::warning(path.key("exit"), message));
                continue;
            }
            if wire.when != Condition::Always {
                let message = format!("`{key}` wires an exit, so the part decides when it is taken");
                self.problems.push(Problem::error(path.key("when"), message));
            }
            if wires.insert(inlined_key(user, &exit), wire).is_some() {
                let message = format!("the exit `{exit}` of `{user}` is wired twice");
                self.problems.push(Problem::error(path.key("exit"), message));
            }
        }
        for exit in exits.into_iter().filter(|exit| !wires.contains_key(&inlined_key(user, exit))) {
            let message =
                format!("the exit `{exit}` of `{user}` (the part `{name}`) is not wired to a state");
            self.problems.push(Problem::error(super::unwired_path(user, exit), message));
        }
        wires
    }

    /// Leads the transitions that enter the part at a named state to that state.
    fn lead_inside(&mut self, part: &Machine) {
        let entering = self.def.machine.transitions.iter_mut().filter(|(_, it)| it.to == *self.key);
        for (key, transition) in entering {
            let Some(at) = transition.at.take() else { continue };
            let states =
                || part.states.iter().filter(|(_, it)| it.behaviour != Behaviour::Exit).map(|it| it.0);
            if states().any(|state| *state == at) {
                transition.to = inlined_key(self.key, &at);
            } else {
                let message = format!(
                    "the part `{}` has no state `{at}`{}",
                    self.name,
                    did_you_mean(&at, states().map(Name::as_str))
                );
                self.problems.push(Problem::error(transitions().key(key).key("at"), message));
            }
        }
    }
}
