//! What the numbers along one side of a plot mean.

use eframe::egui::{ComboBox, Ui};
use lookout_runtime::def::{GraphNode, Input, PresetDef, Wire};
use lookout_schema::{Setting, Unit};

use crate::{
    editor::ui::{
        theme,
        widgets::{self, number_field},
    },
    text::words,
};

const STANCES: &[&str] = &["Standing", "Crouching", "Lying"];
const YES_OR_NO: &[&str] = &["No", "Yes"];

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub title: String,
    pub unit: Unit,
    /// Converts stored values to shown ones. For example, a share of the sight range is shown in metres.
    pub scale: f32,
    /// The values that it usually takes, as shown. `None` if they are not known.
    pub span: Option<[f32; 2]>,
    /// For an input that is a choice, the names of its values 0, 1 and so on.
    pub names: &'static [&'static str],
}

impl Axis {
    pub fn plain(title: &str) -> Self {
        Self { title: words::capitalised(title), unit: Unit::Plain, scale: 1.0, span: None, names: &[] }
    }

    /// The axis of whatever feeds a node of `graph`.
    pub fn of_wire(def: &PresetDef, graph: &str, wire: &Wire) -> Self {
        let Wire::Node(name) = wire else { return Self::plain("input") };
        let nodes = def.graphs.get(graph);
        let mut source = name;
        // Bounded, because a file can hold a circle of wires.
        for _ in 0..nodes.map_or(0, |nodes| nodes.len()) {
            match nodes.and_then(|nodes| nodes.get(source)) {
                Some(GraphNode::Input(input)) => return Self::of_input(def, graph, *input),
                Some(GraphNode::Counter(counter)) => return Self::of_counter(counter),
                Some(GraphNode::Fact(fact)) => return Self::of_fact(fact),
                Some(GraphNode::Clamp { of: Wire::Node(next), .. }) => source = next,
                _ => break,
            }
        }
        Self::plain(name)
    }

    pub fn of_counter(name: &str) -> Self {
        Self { span: Some([0.0, 6.0]), ..Self::plain(name) }
    }

    pub fn of_fact(name: &str) -> Self {
        Self { span: Some([0.0, 1.0]), ..Self::plain(name) }
    }

    pub fn of_input(def: &PresetDef, graph: &str, input: Input) -> Self {
        let [range, half_angle] = def.graph_scale(graph);
        let plain = Self::plain(&words::choice(&input));
        let measure = |unit, most: f32| Self { unit, span: Some([0.0, most.max(1.0)]), ..plain.clone() };
        let share_of = |title: &str, unit, whole: f32| match whole > 0.0 {
            true => Self { unit, scale: whole, span: Some([0.0, whole]), ..Self::plain(title) },
            false => measure(Unit::Plain, 1.0),
        };
        let named = |names: &'static [_]| Self { names, ..measure(Unit::Plain, names.len() as f32 - 1.0) };
        match input {
            Input::Distance => measure(Unit::Metres, range),
            Input::Angle => measure(Unit::Degrees, 180.0),
            Input::DistanceShare => share_of("distance", Unit::Metres, range),
            Input::AngleShare => share_of("angle", Unit::Degrees, half_angle),
            Input::Stance => named(STANCES),
            Input::Speed => measure(Unit::MetresPerSecond, 6.0),
            Input::Sound => measure(Unit::Metres, def.noises.kinds().map(|kind| kind.1).fold(0.0, f32::max)),
            Input::Age => measure(Unit::Seconds, def.memory.grace),
            Input::Light | Input::Meter => measure(Unit::Plain, 1.0),
            _ => named(YES_OR_NO),
        }
    }

    /// The span with room for each named value to stand in the middle of its own band.
    pub fn extent(&self) -> [f32; 2] {
        let ([low, high], room) = (self.span.unwrap_or([0.0, 1.0]), if self.is_named() { 0.5 } else { 0.0 });
        [low - room, high + room]
    }

    pub fn is_named(&self) -> bool {
        !self.names.is_empty()
    }

    /// The nearest value that the axis can take.
    pub fn nearest(&self, shown: f32) -> f32 {
        if self.is_named() { shown.round().clamp(0.0, self.names.len() as f32 - 1.0) } else { shown }
    }

    /// "4 m", or "Crouching".
    pub fn text(&self, shown: f32) -> String {
        match self.names.iter().zip(0_u8..).find(|(_, value)| f32::from(*value) == shown) {
            Some((name, _)) => (*name).to_owned(),
            None => format!("{}{}", rounded(shown, 3), self.unit.suffix()),
        }
    }

    /// A control for one value on the axis. It returns the new value, as shown.
    pub fn field(&self, ui: &mut Ui, name: &str, shown: f32, width: f32) -> Option<f32> {
        if self.is_named() {
            let combo = ComboBox::from_id_salt(name).width(width).truncate().selected_text(self.text(shown));
            let list = |ui: &mut Ui| {
                let values = (0_u8..).map(f32::from).take(self.names.len());
                values
                    .filter(|value| ui.selectable_label(*value == shown, self.text(*value)).clicked())
                    .last()
            };
            let combo = ui.allocate_ui([width, theme::ROW - 2.0].into(), |ui| combo.show_ui(ui, list)).inner;
            widgets::named(combo.response, name);
            return combo.inner.flatten();
        }
        let usual = self.span.map(|[low, high]| (low.into(), high.into()));
        let setting = Setting { unit: self.unit, usual, ..Setting::default() };
        let mut number = f64::from(rounded(shown, 3));
        widgets::named(number_field(ui, &mut number, &setting, false, width), name)
            .changed()
            .then_some(number as f32)
    }
}

/// Rounds off floating-point error, which would otherwise end up in labels and files.
pub fn rounded(value: f32, decimals: u32) -> f32 {
    let steps = f64::from(10_u32.pow(decimals));
    ((f64::from(value) * steps).round() / steps) as f32 + 0.0
}

/// The least span that holds all of `values`. It is never empty.
pub fn span_of(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let span =
        finite.map(|value| [value; 2]).reduce(|[low, high], [next, _]| [low.min(next), high.max(next)]);
    match span {
        Some([low, high]) if high > low => [low, high],
        Some([only, _]) if only != 0.0 => [only.min(0.0), only.max(0.0)],
        _ => [0.0, 1.0],
    }
}

/// `count` values from one end of `span` to the other.
pub fn spread([low, high]: [f32; 2], count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |index| eframe::egui::lerp(low..=high, index as f32 / (count - 1) as f32))
}
