//! Why a guard is as it is, and why it did or did not notice a target, in plain words.
//!
//! The Why pane and `lookout explain` both show an [`Explanation`]. Every verdict in it is the
//! runtime's own; these files only choose the words.

mod chain;
pub mod changes;
pub mod checks;
mod errands;
mod filters;
mod hearing;
mod hunt;
mod sight;
mod withheld;

pub use chain::{Chain, Link};
use glam::Vec3;
use lookout_runtime::{Awareness, GuardView, Memory, Sense, Source};
use lookout_schema::{Name, Path};
use lookout_sim::{Cursor, Recording, SenseTracer, Sighting, Simulation, TargetKind};
use serde::{Serialize, Serializer};
pub use sight::body_point;

use super::words;

#[derive(Debug, Serialize)]
pub struct Explanation {
    #[serde(rename = "t")]
    pub seconds: f64,
    pub guard: Name,
    pub target: Option<Name>,
    /// Why the guard is in its state, and then why it is as sure of the target as it is.
    pub why: Vec<Chain>,
    /// What it has in mind about the target, beside the truth.
    pub belief: Option<String>,
    pub senses: Vec<Verdict>,
    /// How its behaviour stands, if that can end well or badly, or is a hunt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errand: Option<Verdict>,
    /// One for each relay that it held back the last time that it was due.
    pub relays: Vec<Verdict>,
    /// The latest draw that it lost.
    pub draw: Option<Verdict>,
    #[serde(skip)]
    pub sighting: Option<Sighting>,
    #[serde(skip)]
    pub noise: Option<NoiseMark>,
}

/// The noise that the verdict on hearing is about.
#[derive(Debug)]
pub struct NoiseMark {
    pub place: Vec3,
    pub heard: bool,
    pub label: String,
}

/// What one sense made of the target.
#[derive(Debug, Serialize)]
pub struct Verdict {
    pub sense: String,
    pub sensed: bool,
    /// Which look, noise or shot it is about.
    pub about: Option<String>,
    #[serde(skip)]
    pub tick: Option<u32>,
    /// The gates in one sentence.
    pub summary: String,
    /// In the order that they are tried, up to the first that is shut.
    pub gates: Vec<Gate>,
}

#[derive(Debug, Serialize)]
pub struct Gate {
    pub open: bool,
    /// A clause of the verdict's summary.
    pub text: String,
    /// By how much it passed or failed.
    pub margin: Option<String>,
    pub setting: Option<Setting>,
}

/// One setting of one preset.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    pub preset: Name,
    #[serde(serialize_with = "dotted")]
    pub path: Path,
}

fn dotted<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(path)
}

/// Keeps its places in a recording, so that following the playhead stays quick.
#[derive(Default)]
pub struct Explainer {
    look: SenseTracer,
    noise: SenseTracer,
    spotting: SenseTracer,
    shot: Cursor,
}

/// What is being asked.
#[derive(Clone, Copy)]
struct Case<'a> {
    recording: &'a Recording,
    moment: &'a Simulation,
    guard: &'a Name,
}

impl Explainer {
    /// Without a `target`, it is the one that the guard is most aware of, or else the first.
    pub fn explain(
        &mut self,
        recording: &Recording,
        moment: &Simulation,
        guard: &Name,
        target: Option<&Name>,
    ) -> Explanation {
        let case = Case { recording, moment, guard };
        let target = target.or_else(|| case.likeliest_target());
        let sighting = target.and_then(|target| self.look.sighting(recording, moment, guard, target));
        let barred = sighting.as_ref().and_then(|look| filters::barred(case, &look.gates));
        let (mut senses, mut noise) = (Vec::from_iter(barred), None);
        if senses.is_empty() && case.mind().is_some() {
            senses.extend(sighting.iter().flat_map(|look| sight::verdicts(case, look)));
            let (verdict, heard) = hearing::latest_noise(case, target, &mut self.noise);
            senses.push(verdict);
            senses.extend(target.and_then(|target| hearing::latest_shot(case, target, &mut self.shot)));
            senses.extend(errands::own_senses(case, target));
            noise = heard;
        }
        Explanation {
            seconds: moment.seconds(),
            guard: guard.clone(),
            target: target.cloned(),
            why: chain::chains(case, target, &mut self.spotting),
            belief: target.and_then(|target| case.belief(target)),
            senses,
            errand: errands::progress(case).or_else(|| hunt::progress(case)),
            relays: withheld::relays(case),
            draw: withheld::lost_draw(case),
            sighting,
            noise,
        }
    }
}

impl<'a> Case<'a> {
    fn mind(self) -> Option<GuardView<'a>> {
        self.moment.world().guard(self.moment.guard(self.guard)?.id())
    }

    fn likeliest_target(self) -> Option<&'a Name> {
        let known = self.mind().and_then(|mind| self.moment.name_of(mind.most_aware()?.source));
        let mut present = self.moment.targets().iter().filter(|target| target.is_present());
        let first = present.clone().find(|target| target.kind() == TargetKind::Intruder).or(present.next());
        known.or(first.map(|target| target.name()))
    }

    fn belief(self, target: &Name) -> Option<String> {
        let (guard, mind) = (self.guard, self.mind()?);
        let Some(truth) = self.moment.target(target).filter(|truth| truth.is_present()) else {
            return Some(format!("{target} is not in the level now."));
        };
        let Some(memory) = mind.memory(Source::Target(truth.id())) else {
            return Some(format!("{guard} knows nothing of {target}."));
        };
        let sure = match memory.awareness {
            Awareness::Detected => format!("{guard} has {target} Detected"),
            Awareness::Lost => format!("{guard} has Lost {target}"),
            Awareness::Suspicious => format!("{guard} is Suspicious of {target} (meter {:.2})", memory.meter),
            _ => format!("{guard} has only glimpsed {target} (meter {:.2})", memory.meter),
        };
        if memory.in_contact {
            return Some(format!("{sure}, and is in contact."));
        }
        let off = Vec3::from(memory.last_known).truncate().distance(truth.position());
        Some(format!("{sure}: {}, {} from where they are now.", last_sensing(&memory), metres(off)))
    }

    /// A setting of the preset that a guard runs.
    fn setting_of(self, guard: &str, path: Path) -> Option<Setting> {
        let mind = self.moment.guard(guard).and_then(|body| self.moment.world().guard(body.id()));
        let at_first = || self.recording.stage().def().guards.iter().find(|def| def.name == guard);
        let preset = mind.and_then(|mind| mind.preset()).map(|preset| preset.name());
        Some(Setting { preset: preset.or_else(|| at_first().map(|def| &def.preset))?.clone(), path })
    }

    fn gate(self, open: bool, text: impl Into<String>, setting: &str) -> Gate {
        let setting = self.setting_of(self.guard, Path::dotted(setting)).filter(|_| !setting.is_empty());
        Gate { open, text: text.into(), margin: None, setting }
    }

    /// "at 4.2 s".
    fn at(self, tick: u32) -> String {
        format!("at {} s", words::number(self.recording.stage().seconds(tick) as f32))
    }
}

impl Gate {
    /// Says how far `value` is under or over its `limit`.
    fn against(self, value: f32, limit: f32, unit: fn(f32) -> String) -> Self {
        let side = if self.open { "to spare" } else { "over" };
        Self { margin: Some(format!("{} {side}", unit((limit - value).abs()))), ..self }
    }
}

impl Verdict {
    fn new(sense: &str, sensed: bool, mut gates: Vec<Gate>) -> Self {
        gates.truncate(gates.iter().position(|gate| !gate.open).map_or(usize::MAX, |shut| shut + 1));
        let clause = |(index, gate): (usize, &Gate)| match index {
            0 => words::capitalised(&gate.text),
            _ if !gate.open => format!(", but {}", gate.text),
            _ if index + 1 == gates.len() => format!(", and {}", gate.text),
            _ => format!(", {}", gate.text),
        };
        let summary = gates.iter().enumerate().map(clause).chain([".".to_owned()]).collect();
        Self { sense: sense.to_owned(), sensed, about: None, tick: None, summary, gates }
    }

    fn about(self, what: &str, case: Case, tick: u32) -> Self {
        Self { about: Some(format!("{what} {}", case.at(tick))), tick: Some(tick), ..self }
    }
}

/// "seen 2.1 s ago".
pub fn last_sensing(memory: &Memory) -> String {
    let how = match memory.sense {
        Sense::Sight => "seen",
        Sense::Hearing => "heard",
        Sense::Hit | Sense::Danger => "attacked",
        Sense::Ally | Sense::Squad => "reported",
        _ => "sensed",
    };
    format!("{how} {} s ago", tenths(memory.age))
}

/// To one decimal, or to two if that would read as nothing.
fn tenths(value: f32) -> String {
    words::number(if value.abs() < 0.1 { value } else { (value * 10.0).round() / 10.0 })
}

pub fn metres(length: f32) -> String {
    format!("{} m", tenths(length))
}

fn degrees(angle: f32) -> String {
    format!("{}°", if angle < 1.0 { tenths(angle) } else { words::number(angle.round()) })
}
