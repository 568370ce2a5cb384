//! The senses that a designer adds by name, as nodes of the overview.

use egui_phosphor::regular as icon;
use lookout_runtime::def::{Ceiling, Name, OwnSense, PresetDef};
use lookout_schema::{Described, Path};

use crate::editor::{
    features::graph::{
        canvas::{Card, Command, Field, Ink, Offer, Row},
        curves::roles,
        subject::{Subject, graphs, key_in},
    },
    ui::theme::Badge,
};

const GLYPH: &str = icon::WIND;

fn home() -> Path {
    Path::dotted("senses")
}

/// The sense that the node at `path` stands for.
pub fn at<'a>(def: &'a PresetDef, path: &Path) -> Option<(&'a Name, &'a OwnSense)> {
    def.senses.get_key_value(key_in(&home(), path)?)
}

pub fn cards(subject: &Subject, ink: &Ink) -> Vec<Card> {
    let card = |(key, sense): (&Name, &OwnSense)| {
        let badge = Badge { colour: ink.palette.target, glyph: GLYPH };
        let mut card = super::cards::card(subject, home().key(key), key, badge, &[("Range", "range")], &[]);
        card.rows.extend(sense.traces.iter().map(|kind| Row::new("Trace", Field::Text(kind.to_string()))));
        let graph =
            |graph: &Name| Row::new(format!("{} Graph", icon::BEZIER_CURVE), Field::Text(graph.to_string()));
        card.rows.extend(sense.graph.as_ref().map(graph));
        let tip =
            "A sense of your own. Right-click to give it a curve graph, or to let it detect.".to_owned();
        Card { inlet: false, lit: super::is_flowing(subject, &card.key), tip, ..card }
    };
    subject.def.senses.iter().map(card).collect()
}

pub fn offer(subject: &Subject) -> Offer {
    let path = home().key(&subject.free_key(&home(), &subject.def.senses, "smell"));
    let help = "A sense that you name, with a range, a graph and the traces that it picks up.";
    Offer::entry("Senses", GLYPH, "Own sense".to_owned(), help, path, OwnSense::default().to_node())
}

pub fn actions(subject: &Subject, path: &Path) -> Vec<Offer> {
    let Some((key, sense)) = at(&subject.def, path) else { return Vec::new() };
    let mut offers = Vec::new();
    if sense.graph.is_none() {
        let (label, name) = ("Add a curve graph", subject.free_key(&graphs(), &subject.def.graphs, key));
        let mut all = subject.def.graphs.clone();
        all.insert(Name::from(name.as_str()), roles::SIGHT.new_graph());
        let values = vec![(graphs(), all.to_node()), (path.key("graph"), name.to_node())];
        offers.push(Offer::new(icon::BEZIER_CURVE, label, Command::SetEach { label, values }));
    }
    if sense.targets {
        let mut ceilings = subject.def.ceilings.other.clone();
        let (label, ceiling) = match ceilings.get(key) {
            Some(Ceiling::Detected) => ("Let it only raise suspicion", Ceiling::Suspicious),
            _ => ("Let it detect", Ceiling::Detected),
        };
        ceilings.insert(key.clone(), ceiling);
        let values = vec![(Path::dotted("ceilings.other"), ceilings.to_node())];
        offers.push(Offer::new(icon::GAUGE, label, Command::SetEach { label, values }));
    }
    offers
}
