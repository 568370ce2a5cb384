//! How a guard's errand stands, and the gates of the senses that a designer gave it.

use lookout_runtime::{Cause, OwnSenseGates, Preset, def::OwnSense};
use lookout_schema::{Name, Path};

use super::{Case, Gate, Verdict, metres, tenths};
use crate::text::words;

pub(super) fn progress(case: Case) -> Option<Verdict> {
    let mind = case.mind()?;
    let (end, key) = (mind.errand()?.end, mind.state_key());
    let behaviour = mind.preset()?.def().machine.states.get(key)?.behaviour;
    let text = match end {
        Some(end) => words::cause(end, case.moment)?,
        None => words::errand(mind, case.moment)?,
    };
    let open = !matches!(end, Some(Cause::Failed(_)));
    let path = Path::dotted("machine.states").key(key).key(behaviour.name_field().unwrap_or("behaviour"));
    let gate = Gate { open, text, margin: None, setting: case.setting_of(case.guard, path) };
    Some(Verdict::new(&words::choice(&behaviour), open, vec![gate]))
}

pub(super) fn own_senses(case: Case, target: Option<&Name>) -> Vec<Verdict> {
    let Some((mind, preset)) = case.mind().and_then(|it| Some((it, it.preset()?))) else { return Vec::new() };
    let target = target.and_then(|name| case.moment.target(name)).map(|target| target.id());
    let mut verdicts = Vec::new();
    for (key, sense) in &preset.def().senses {
        let (asked, title) = (Asked { case, preset, key, sense }, words::capitalised(key));
        if let Some(gates) = target.and_then(|id| mind.own_sense_gates(key, Some(id))) {
            verdicts.push(Verdict::new(&title, gates.sensed, asked.gates(&gates)));
        }
        if sense.traces.is_empty() {
            continue;
        }
        let title = if sense.targets { format!("{title}, of traces") } else { title };
        verdicts.push(match mind.own_sense_gates(key, None) {
            Some(gates) => Verdict::new(&title, gates.sensed, asked.gates(&gates)),
            None => {
                let text = format!("there is no trace of {}", sense.traces.join(" or "));
                Verdict::new(&title, false, vec![asked.gate(false, text, "traces")])
            }
        });
    }
    verdicts
}

struct Asked<'a> {
    case: Case<'a>,
    preset: &'a Preset,
    key: &'a Name,
    sense: &'a OwnSense,
}

impl Asked<'_> {
    fn gate(&self, open: bool, text: String, field: &str) -> Gate {
        let path = Path::dotted("senses").key(self.key).key(field);
        Gate { open, text, margin: None, setting: self.case.setting_of(self.case.guard, path) }
    }

    fn gates(&self, gates: &OwnSenseGates) -> Vec<Gate> {
        let (case, sense) = (self.case, self.sense);
        if !gates.on {
            return vec![case.gate(false, "the game has switched it off", "")];
        }
        // The gates are of this tick, and the guard has moved a little since the evaluation that decided.
        let (in_range, in_angle) = (gates.in_range || gates.sensed, gates.in_angle || gates.sensed);
        let subject = gates.trace.as_ref().map(|kind| format!("the nearest trace of {kind} is "));
        let text = format!(
            "{}{} range ({} of {})",
            subject.unwrap_or_default(),
            if in_range { "in" } else { "out of" },
            tenths(gates.distance),
            metres(sense.range)
        );
        let mut list = vec![self.gate(in_range, text, "range").against(gates.distance, sense.range, metres)];
        if sense.half_angle < 180.0 {
            let side = if in_angle { "in" } else { "outside" };
            let text = format!("{side} its cone ({:.0}° of {:.0}°)", gates.angle, sense.half_angle);
            list.push(self.gate(in_angle, text, "half_angle"));
        }
        if gates.followed {
            list.push(case.gate(false, "it has followed that one already", ""));
        }
        if let Some(graph) = sense.graph.as_ref().and_then(|key| self.preset.graph(key)) {
            let rate = graph.evaluate(&gates.inputs);
            let text = format!("its graph gives {}", words::number(rate));
            list.push(self.gate(rate > 0.0 || gates.sensed, text, "graph"));
        }
        if !gates.sensed {
            list.push(match sense.needs_line {
                true => self.gate(false, "it had no clear line at its latest look".to_owned(), "needs_line"),
                false => case.gate(false, "it has not looked since that was so", "meter.interval"),
            });
        }
        list
    }
}
