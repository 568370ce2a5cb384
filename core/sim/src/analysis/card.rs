//! What one kind of guard is like, measured alone on open, lit ground.

use std::sync::Arc;

use glam::Vec2;
use lookout_runtime::{Awareness, Preset, Stance};
use lookout_schema::Name;

use super::{Grid, LevelMap, Progress, Stopped, detection_map, swept_setting::setting_layer};
use crate::{
    def::{Action, FURTHEST, GuardDef, Library, ScenarioDef, ScriptStep, TargetDef, TimedAction},
    geometry::Rect,
    host::{Simulation, Stage},
    level::LevelCache,
    run::probe::{Probe, reach},
};

/// The stances that a card covers.
pub const STANCES: [Stance; 3] = [Stance::Stand, Stance::Crouch, Stance::Prone];

/// A target that is not spotted in this many seconds counts as never spotted.
const LONGEST_SPOT: f32 = 30.0;
/// A guard that has not calmed down in this many seconds never does.
const LONGEST_HUNT: f32 = 300.0;
/// How long the guard has the target before it vanishes.
const CONTACT: f32 = 1.0;
const DISTANCES: u16 = 30;
const MAP_CELLS: f32 = 48.0;
/// The ends of ranges are found to this many metres.
const PRECISION: f32 = 0.002;

/// A guard's key figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Card {
    /// One for each of [`STANCES`].
    pub spotting: Vec<SpotCurve>,
    /// The guard looks this often, so in a level it can be this many seconds sooner or later.
    pub interval: f32,
    /// Each kind of noise, with the metres from which it draws the guard's attention.
    pub noises: Vec<(Name, f32)>,
    /// What it does once a target has got away.
    pub hunt: Hunt,
}

/// The time to spot a target that stands still straight ahead, by distance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpotCurve {
    /// How the target holds itself.
    pub stance: Stance,
    /// Metres, and seconds if it is spotted there, nearest first.
    pub points: Vec<(f32, Option<f32>)>,
}

/// What follows when a detected target vanishes. Times count from then, and `None` is never.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hunt {
    /// The states that it goes through before it is calm.
    pub states: Vec<Stay>,
    /// When it stops chasing, staring and searching.
    pub gives_up: Option<f32>,
    /// When it is back in its first state, with nothing on its mind.
    pub calm: Option<f32>,
}

/// A stay in one machine state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stay {
    /// The state's key.
    pub key: Name,
    /// Its label.
    pub label: Name,
    /// How long it lasts.
    pub seconds: f32,
}

impl SpotCurve {
    /// The furthest distance at which the target is spotted, with the seconds that it takes there.
    pub fn furthest(&self) -> Option<(f32, f32)> {
        self.points.iter().rev().find_map(|&(metres, seconds)| Some((metres, seconds?)))
    }
}

impl Card {
    /// Measures a preset, with whatever layers it has.
    pub fn of(preset: &Preset, progress: &Progress) -> Result<Self, Stopped> {
        let field = field(&unblinking(preset))?;
        let probe = Probe::new(&field)?;
        let mut kinds: Vec<Name> = Vec::new();
        for (kind, _) in preset.def().noises.kinds() {
            kinds.extend((!kinds.iter().any(|known| known == kind)).then(|| kind.into()));
        }
        let wait = preset.def().hearing.delay + probe.longest_interval();
        let carry = |kind: &Name| {
            let heard = |metres: f32| probe.notices(kind, Vec2::X * metres, wait);
            Ok((kind.clone(), if heard(0.0)? { edge(0.0, FURTHEST as f32, heard)? } else { 0.0 }))
        };
        Ok(Self {
            spotting: progress.each(&STANCES, |&stance| curve(&probe, stance, progress))?,
            interval: preset.def().meter.interval,
            noises: progress.each(&kinds, carry)?,
            hunt: hunt(preset)?,
        })
    }

    /// Seconds to detection all round a guard that stands at the origin and faces along x.
    pub fn map(preset: &Preset, stance: Stance, progress: &Progress) -> Result<LevelMap, Stopped> {
        let field = field(preset)?;
        let radius = field.world().guards().map(reach).fold(1.0, f32::max);
        let grid = Grid::over(Rect::around([Vec2::ZERO]).grown(radius), 2.0 * radius / MAP_CELLS)?;
        detection_map(&field, grid, stance, LONGEST_SPOT, progress)
    }
}

/// The same guard looking at every tick, so that a time does not depend on when its looks fall.
fn unblinking(preset: &Preset) -> Preset {
    preset.with_layers(setting_layer(&"meter.interval".into(), 0.0).as_slice())
}

/// The guard at the origin facing along x, and a target in front of it.
fn stage(preset: &Preset, change: impl FnOnce(&mut ScenarioDef)) -> Result<Arc<Stage>, Stopped> {
    let (mut def, mut library) = (ScenarioDef::new(CONTACT + LONGEST_HUNT), Library::default());
    library.presets.insert("preset".into(), preset.clone());
    def.guards.push(GuardDef::new("guard".into(), "preset".into(), [0.0, 0.0]));
    let mut target = TargetDef::new("target".into(), [5.0, 0.0]);
    target.team = preset.def().teams.hostiles.then_some(2);
    def.targets.push(target);
    change(&mut def);
    Ok(Stage::new(def, library, &mut LevelCache::default())?)
}

fn field(preset: &Preset) -> Result<Simulation, Stopped> {
    stage(preset, |def| def.guards.iter_mut().for_each(|guard| guard.pinned = true)).map(Simulation::new)
}

fn spot(probe: &Probe, stance: Stance, metres: f32) -> Result<Option<f32>, Stopped> {
    /// Long enough for a guard to notice something and change its state.
    const PATIENCE: f32 = 2.0;
    Ok(probe.place_target(Vec2::X * metres, stance)?.seconds_to_detection(LONGEST_SPOT, PATIENCE))
}

/// One point of a card's curve.
pub(super) fn seconds_to_spot(preset: &Preset, stance: Stance, metres: f32) -> Result<Option<f32>, Stopped> {
    spot(&Probe::new(&field(&unblinking(preset))?)?, stance, metres)
}

fn curve(probe: &Probe, stance: Stance, progress: &Progress) -> Result<SpotCurve, Stopped> {
    let far = probe.world().guards().map(reach).fold(1.0, f32::max);
    let step =
        [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0].into_iter().find(|step| step * f32::from(DISTANCES + 2) >= far);
    let step = step.unwrap_or((far / f32::from(DISTANCES)).ceil());
    let at = |metres| progress.check().and_then(|()| Ok((metres, spot(probe, stance, metres)?)));
    let mut points: Vec<(f32, Option<f32>)> = Vec::new();
    for index in 0..=(far / step) as u16 + 1 {
        let point = at(f32::from(index) * step)?;
        if let (Some(&(last, Some(_))), None) = (points.last(), point.1) {
            let end = edge(last, point.0, |metres| Ok(at(metres)?.1.is_some()))?;
            points.extend((end > last).then(|| at(end)).transpose()?);
        }
        points.push(point);
    }
    Ok(SpotCurve { stance, points })
}

/// The furthest whole centimetre at which something still holds, given that it does at `near`.
fn edge(mut near: f32, mut far: f32, holds: impl Fn(f32) -> Result<bool, Stopped>) -> Result<f32, Stopped> {
    while far - near > PRECISION {
        let middle = near.midpoint(far);
        *if holds(middle)? { &mut near } else { &mut far } = middle;
    }
    let centimetres = (far * 100.0).floor();
    Ok(if holds(centimetres / 100.0)? { centimetres } else { (centimetres - 1.0).max(0.0) } / 100.0)
}

pub(super) fn hunt(preset: &Preset) -> Result<Hunt, Stopped> {
    let stage = stage(preset, |def| {
        let away = ScriptStep::Teleport { to: [-FURTHEST as f32; 2] };
        def.targets
            .iter_mut()
            .for_each(|target| target.script = vec![ScriptStep::Wait(CONTACT), away.clone()]);
        let detect = Action::Force { target: "target".into(), awareness: Awareness::Detected, guard: None };
        def.timeline.push(TimedAction::new(0.0, detect));
    })?;
    let (machine, start) = (&preset.def().machine, stage.tick_at(CONTACT.into()));
    let (mut run, mut stays, mut hunting) =
        (Simulation::new(Arc::clone(&stage)), Vec::<(Name, Name, u32)>::new(), 0);
    let seconds = |ticks| stage.seconds(ticks) as f32;
    let (entry, mut calm) = (run.world().guards().next().map(|guard| guard.state_key().clone()), None);
    while calm.is_none() && !run.finished() {
        run.step();
        let (Some(guard), Some(ticks @ 1..)) = (run.world().guards().next(), run.tick().checked_sub(start))
        else {
            continue;
        };
        if Some(guard.state_key()) == entry.as_ref() && guard.highest() < Awareness::Suspicious {
            calm = Some(seconds(ticks - 1));
            continue;
        }
        match stays.last_mut() {
            Some((key, _, length)) if key == guard.state_key() => *length += 1,
            _ => stays.push((guard.state_key().clone(), guard.state().clone(), 1)),
        }
        if machine
            .states
            .get(guard.state_key())
            .is_some_and(|state| !state.behaviour.traits().purpose.is_at_ease())
        {
            hunting = ticks;
        }
    }
    Ok(Hunt {
        states: stays
            .into_iter()
            .map(|(key, label, ticks)| Stay { key, label, seconds: seconds(ticks) })
            .collect(),
        gives_up: (start + hunting < stage.ticks()).then(|| seconds(hunting)),
        calm,
    })
}
