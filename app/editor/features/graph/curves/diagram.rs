//! One curve graph as cards and wires.

use std::collections::BTreeMap;

use eframe::egui::{Pos2, Rect};
use egui_phosphor::regular as icon;
use lookout_project::{Kind, PartDef};
use lookout_runtime::def::{self, Curve, Graph, GraphNode, Input, Name, PartInput, PresetDef};
use lookout_schema::{Described, Path, Shape, Step};

use crate::{
    editor::{
        features::graph::{
            canvas::{Card, Command, Diagram, Field, GroupCommand, Ink, Joint, Offer, Row, Wire},
            flow::{self, Link},
            subject::{Subject, graphs, key_in},
            wiring::{self, Port},
        },
        ui::theme::{Badge, CARD_TEXT},
    },
    text::words,
};

pub struct CurveDiagram<'a> {
    pub key: &'a Name,
    pub graph: &'a Graph,
    /// Each node's value at the playhead.
    pub values: BTreeMap<&'a Name, f32>,
    pub cache: &'a mut WireCache,
}

/// The wires as last drawn, and the graph and the cards that they were for.
#[derive(Default)]
pub struct WireCache {
    graph: (Path, Graph),
    cards: Vec<(Path, Rect)>,
    wires: Vec<Wire>,
}

fn glyph(node: &GraphNode) -> &'static str {
    match node {
        GraphNode::Input(_) => icon::SIGN_IN,
        GraphNode::Parameter(_) => icon::SLIDERS_HORIZONTAL,
        GraphNode::Counter(_) | GraphNode::Number(_) => icon::HASH,
        GraphNode::Fact(_) => icon::TAG,
        GraphNode::Curve { .. } => icon::BEZIER_CURVE,
        GraphNode::Add(_) => icon::PLUS,
        GraphNode::Subtract { .. } => icon::MINUS,
        GraphNode::Compare { .. } => icon::SCALES,
        GraphNode::Multiply(_) => icon::X,
        GraphNode::Divide { .. } => icon::DIVIDE,
        GraphNode::Min(_) => icon::ARROW_LINE_DOWN,
        GraphNode::Max(_) => icon::ARROW_LINE_UP,
        GraphNode::Clamp { .. } => icon::ARROWS_IN_LINE_VERTICAL,
        GraphNode::Select { .. } => icon::GIT_FORK,
        GraphNode::Output(_) => icon::FLAG_CHECKERED,
        GraphNode::Part { .. } => icon::PUZZLE_PIECE,
        _ => icon::ARROWS_LEFT_RIGHT,
    }
}

/// A span of the input for a new curve to cover, so that its points are where the values are.
fn usual_span(def: &PresetDef, source: Option<&GraphNode>) -> f32 {
    match source {
        Some(GraphNode::Input(Input::Distance)) => def.sight.range.max(1.0),
        Some(GraphNode::Input(Input::Angle)) => 180.0,
        Some(GraphNode::Input(Input::Stance)) => 2.0,
        Some(GraphNode::Input(Input::Speed)) => 6.0,
        Some(GraphNode::Input(Input::Sound | Input::Age)) => 30.0,
        _ => 1.0,
    }
}

fn falling_to(end: f32) -> Curve {
    Curve::Linear(vec![[0.0, 1.0], [end, 0.0]])
}

/// An input for each of a part's parameters: as `given`, or else at its default.
fn all_inputs(part: &PartDef, given: &[PartInput]) -> Vec<PartInput> {
    let input = |(name, default): (&Name, &f32)| {
        let mut fresh = PartInput::new(name.clone());
        fresh.value = def::Wire::Number(*default);
        given.iter().find(|input| input.name == *name).cloned().unwrap_or(fresh)
    };
    part.parameters.iter().map(input).collect()
}

impl CurveDiagram<'_> {
    fn value(&self, wire: &def::Wire) -> Option<f32> {
        match wire {
            def::Wire::Number(number) => (!self.values.is_empty()).then_some(*number),
            def::Wire::Node(key) => self.values.get(key).copied(),
        }
    }

    fn port_path(&self, node: &str, port: &Port) -> Path {
        Path([self.home().key(node).0, port.path.0.clone()].concat())
    }

    /// An input in a list has no name.
    fn port_row(&self, node: &str, port: &Port, name: &str) -> Row {
        let row = match &port.wire {
            def::Wire::Node(source) if name.is_empty() => Row::new(source.as_str(), Field::None),
            def::Wire::Node(source) => Row::new(name, Field::Text(source.to_string())),
            def::Wire::Number(_) => Row::new(name, Field::Number(self.port_path(node, port))),
        };
        Row { inlet: true, ..row }
    }

    fn card(&self, key: &Name, node: &GraphNode, ink: &Ink) -> Card {
        let (palette, path) = (ink.palette, self.home().key(key));
        let line = |text: String| vec![Row::new(text, Field::None)];
        let span =
            |[from, to]: [f32; 2]| Field::Text(format!("{} to {}", words::number(from), words::number(to)));
        let (colour, rows) = match node {
            GraphNode::Input(input) if words::choice(input).eq_ignore_ascii_case(key) => {
                (palette.target, Vec::new())
            }
            GraphNode::Input(input) => (palette.target, line(words::choice(input))),
            GraphNode::Parameter(name) => (
                palette.wary,
                vec![Row::new("parameter", Field::Number(Path::dotted("parameters").key(name)))],
            ),
            GraphNode::Counter(name) => (palette.wary, line(format!("Variable {name}"))),
            GraphNode::Fact(name) => (palette.target, line(format!("Fact {name}"))),
            GraphNode::Number(_) => (palette.wary, vec![Row::new("", Field::Number(path.index(0)))]),
            GraphNode::Curve { of, curve } => {
                (palette.hunting, vec![Row::new("", Field::Curve(curve.clone(), self.value(of)))])
            }
            GraphNode::Remap { from, to, .. } => {
                (palette.squad, vec![Row::new("maps", span(*from)), Row::new("onto", span(*to))])
            }
            GraphNode::Compare { is, .. } => {
                let mut rows: Vec<_> = wiring::ports(node)
                    .iter()
                    .map(|port| self.port_row(key, port, port.field.map_or("", |it| it.name)))
                    .collect();
                rows.insert(1, Row::new("is", Field::Text(words::choice(is).to_lowercase())));
                (palette.squad, rows)
            }
            GraphNode::Output(_) => (palette.good, Vec::new()),
            GraphNode::Part { part, inputs } => {
                let ports = wiring::ports(node);
                let rows =
                    ports.iter().zip(inputs).map(|(port, input)| self.port_row(key, port, &input.name));
                (palette.relay, line(format!("Part {part}")).into_iter().chain(rows).collect())
            }
            _ => {
                let listed = wiring::list(&mut node.clone()).is_some();
                let spare = listed.then(|| Row { inlet: true, ..Row::new("…", Field::None) });
                (
                    palette.squad,
                    wiring::ports(node)
                        .iter()
                        .map(|port| {
                            self.port_row(key, port, port.field.filter(|_| !listed).map_or("", |it| it.name))
                        })
                        .chain(spare)
                        .collect(),
                )
            }
        };
        let help = match node {
            GraphNode::Input(input) => Input::shape().variant(&input.to_node()),
            _ => GraphNode::shape().variant(&node.to_node()),
        };
        let width = Card::width_for(key, 28.0, ink).max(if rows.is_empty() { 84.0 } else { 122.0 });
        let fits = |row: &Row| (ink.width(&row.text, &CARD_TEXT) + 72.0).min(220.0).ceil();
        let width =
            if self.part_at(&path).is_some() { rows.iter().map(fits).fold(width, f32::max) } else { width };
        Card {
            tip: help.map(|variant| format!("{}: {}", variant.label(), variant.help)).unwrap_or_default(),
            inlet: !node.wires().is_empty() && rows.iter().all(|row| !row.inlet),
            outlet: !matches!(node, GraphNode::Output(_)),
            reading: self.value(&def::Wire::Node(key.clone())).map(|value| match value.abs() {
                100.0.. => format!("{value:.0}"),
                10.0.. => format!("{value:.1}"),
                _ => format!("{value:.2}"),
            }),
            rows,
            ..Card::new(path, key.as_str(), Badge { colour, glyph: glyph(node) }, width)
        }
    }

    /// The part that the node at `path` uses, and what feeds it.
    fn part_at(&self, path: &Path) -> Option<(&Name, &[PartInput])> {
        let GraphNode::Part { part, inputs } = self.graph.get(key_in(&self.home(), path)?)? else {
            return None;
        };
        Some((part, inputs))
    }

    /// Each wire, and the path that it is stored at.
    fn links(&self) -> (Vec<Link>, Vec<Path>) {
        let inputs = self
            .graph
            .iter()
            .flat_map(|(key, node)| wiring::ports(node).into_iter().enumerate().map(move |port| (key, port)));
        let link = |(key, (input, port)): (&Name, (usize, Port))| {
            let def::Wire::Node(source) = &port.wire else { return None };
            Some((
                Link { from: self.home().key(source), to: self.home().key(key), input },
                self.port_path(key, &port),
            ))
        };
        inputs.filter_map(link).unzip()
    }
}

impl Diagram for CurveDiagram<'_> {
    fn home(&self) -> Path {
        graphs().key(self.key)
    }

    fn cards(&self, _: &Subject, ink: &Ink) -> Vec<Card> {
        self.graph.iter().map(|(key, node)| self.card(key, node, ink)).collect()
    }

    fn arrange(&self, _: &Subject, cards: &[Card], _: &Ink) -> Vec<Pos2> {
        flow::arrange(cards, &self.links().0)
    }

    fn wires(&mut self, _: &Subject, cards: &[Card], _: &Ink) -> Vec<Wire> {
        let WireCache { graph: (home, graph), cards: placed, .. } = &*self.cache;
        let unmoved =
            placed.iter().map(|(key, rect)| (key, *rect)).eq(cards.iter().map(|it| (&it.key, it.rect())));
        if !unmoved || *home != self.home() || graph != self.graph {
            let (links, paths) = self.links();
            let wires = flow::wires(cards, &links).into_iter().zip(paths);
            *self.cache = WireCache {
                graph: (self.home(), self.graph.clone()),
                cards: cards.iter().map(|card| (card.key.clone(), card.rect())).collect(),
                wires: wires.map(|(wire, path)| Wire { key: Some(path), ..wire }).collect(),
            };
        }
        self.cache.wires.clone()
    }

    fn offers(&self, subject: &Subject, _: &Ink) -> Vec<Offer> {
        let (Shape::Choice(kinds), Shape::Choice(inputs)) = (GraphNode::shape(), Input::shape()) else {
            return Vec::new();
        };
        let offer = |group, label: String, help: &str, node: GraphNode| {
            let key = subject.free_key(&self.home(), self.graph, &label.to_lowercase());
            Offer::entry(group, glyph(&node), label, help, self.home().key(&key), node.to_node())
        };
        let has_output = self.graph.values().any(|node| matches!(node, GraphNode::Output(_)));
        let mut offers = Vec::new();
        for kind in kinds {
            let node = match GraphNode::from_node(&kind.example()) {
                None | Some(GraphNode::Input(_) | GraphNode::Parameter(_) | GraphNode::Part { .. }) => {
                    continue;
                }
                Some(GraphNode::Output(_)) if has_output => continue,
                Some(GraphNode::Curve { of, .. }) => GraphNode::Curve { of, curve: falling_to(1.0) },
                Some(GraphNode::Counter(_)) => GraphNode::Counter("count".into()),
                Some(GraphNode::Fact(_)) => GraphNode::Fact("armed".into()),
                Some(GraphNode::Number(_)) => GraphNode::Number(1.0),
                Some(node) => node,
            };
            let label =
                if matches!(node, GraphNode::Counter(_)) { "Variable".to_owned() } else { kind.label() };
            offers.push(offer("Curves and arithmetic", label, &kind.help, node));
        }
        offers.sort_by_key(|offer| matches!(offer.glyph, icon::HASH | icon::TAG));
        for input in inputs {
            let node = Input::from_node(&input.example()).map(GraphNode::Input);
            offers.extend(node.map(|node| offer("Inputs", input.label(), &input.help, node)));
        }
        for name in subject.def.parameters.keys() {
            offers.push(offer(
                "Parameters",
                name.to_string(),
                "One of the preset's parameters.",
                GraphNode::Parameter(name.clone()),
            ));
        }
        for file in subject.document.available(Kind::Part).iter().filter(|file| **file != subject.file) {
            if let Some(part) = subject.document.part(file.name()).filter(|part| !part.is_group()) {
                let node = GraphNode::Part { part: file.name().into(), inputs: all_inputs(&part, &[]) };
                offers.push(offer("Shared parts", file.name().to_owned(), &part.description, node));
            }
        }
        offers
    }

    fn actions(&self, subject: &Subject, path: &Path) -> Vec<Offer> {
        let Some((name, inputs)) = self.part_at(path) else { return Vec::new() };
        let open = Command::Group(GroupCommand::OpenPart(name.clone()));
        let mut offers = vec![Offer::new(icon::PUZZLE_PIECE, "Open the part", open)];
        let current = subject.document.part(name).map(|part| all_inputs(&part, inputs));
        if let Some(current) = current.filter(|current| current != inputs) {
            let (label, value) = ("Match the part's parameters".to_owned(), current.to_node());
            let set = Command::Set { label: label.clone(), path: path.key("inputs"), value };
            offers.push(Offer::new(icon::ARROWS_CLOCKWISE, label, set));
        }
        offers
    }

    fn open(&self, _: &Subject, path: &Path) -> Option<Command> {
        Some(match self.part_at(path) {
            Some((part, _)) => Command::Group(GroupCommand::OpenPart(part.clone())),
            None => Command::AskName(path.clone()),
        })
    }

    fn connect(&self, _: &Subject, def: &mut PresetDef, joint: &Joint) -> Result<Option<Path>, String> {
        let (home, missing) = (self.home(), "A wire joins two nodes.");
        let (from, to) = key_in(&home, &joint.from).zip(key_in(&home, &joint.to)).ok_or(missing)?;
        let graph = def.graphs.get(self.key).ok_or(missing)?;
        if matches!(graph.get(from), Some(GraphNode::Output(_))) {
            return Err("The output is the graph's result, so it feeds nothing.".to_owned());
        }
        if let Some(chain) = wiring::chain(graph, to, from) {
            return Err(format!("That wire would make a circle: {} feeds {to}.", chain.join(" feeds ")));
        }
        let span = usual_span(def, graph.get(from));
        let node = def.graphs.get_mut(self.key).and_then(|graph| graph.get_mut(to)).ok_or(missing)?;
        let (ports, wire) = (wiring::ports(node), def::Wire::Node(from.into()));
        let unwired = ports.iter().find(|port| matches!(port.wire, def::Wire::Number(_)));
        match (joint.input.and_then(|input| ports.get(input)), wiring::list(node)) {
            (None, Some(wires)) => wires.push(wire),
            (port, _) => {
                let port = port.or(unwired).or(ports.first()).ok_or(format!("{to} takes no wires."))?;
                wiring::plug(node, port, Some(wire));
            }
        }
        if let GraphNode::Curve { curve, .. } = node
            && *curve == falling_to(1.0)
            && unwired.is_some()
        {
            *curve = falling_to(span);
        }
        Ok(None)
    }

    fn remove(&self, def: &mut PresetDef, path: &Path) -> Result<Option<Path>, String> {
        let Some(Step::Key(key)) = path.0.get(2) else { return Ok(None) };
        let Some(node) = def.graphs.get_mut(self.key).and_then(|graph| graph.get_mut(key.as_str())) else {
            return Ok(None);
        };
        if let Some(port) = wiring::ports(node).iter().find(|port| self.port_path(key, port) == *path) {
            wiring::plug(node, port, None);
            return Ok(None);
        }
        let outputs = self.graph.values().filter(|node| matches!(node, GraphNode::Output(_))).count();
        if matches!(node, GraphNode::Output(_)) && outputs == 1 {
            return Err("A graph needs its output. To delete the whole graph, use the bin beside its name."
                .to_owned());
        }
        Ok(Some(path.clone()))
    }
}
