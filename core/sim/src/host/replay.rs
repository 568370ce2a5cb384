//! Going over what has already happened: a game's capture, and the moment before guards sensed.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use glam::{Vec2, Vec3};
use lookout_runtime::{Answer, Capture, Frame, GuardId, Noise, Query, Report, Source, TargetId, World};
use lookout_schema::Name;

use super::{Guard, Simulation, Target, answers::Answers};
use crate::{
    Cast, Cursor, Event, EventKind, Recording, Rect, Stage,
    def::{GuardDef, ScenarioDef},
};

/// With no level to frame, this many metres round the actors are.
const SURROUNDINGS: f32 = 5.0;

/// A capture, with everyone who is ever in it.
#[derive(Debug)]
pub(crate) struct Tape {
    pub capture: Capture,
    /// Of the box round everywhere that they go.
    pub corners: [[f32; 2]; 2],
    guards: Vec<(GuardId, Name)>,
    targets: Vec<(TargetId, Name)>,
}

impl Tape {
    /// `None` if the capture has no steps.
    pub fn stage(capture: Capture) -> Option<Arc<Stage>> {
        capture.time(0)?;
        let (mut guards, mut targets, mut defs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut cast, mut names, mut area) = (Cast::default(), BTreeSet::new(), None::<Rect>);
        capture.replay(|_, frame| {
            let world = &frame.world;
            let ground = |point| Vec3::from(world.space().in_metres(point)).truncate();
            for guard in world.guards() {
                let preset = guard.preset();
                cast.presets.extend(preset.map(|preset| (preset.name().clone(), preset.clone())));
                if !guards.iter().any(|(id, _)| *id == guard.id()) {
                    let name = unique(guard.name(), &mut names);
                    let preset = preset.map(|preset| preset.name().clone()).unwrap_or_default();
                    defs.push(GuardDef::new(name.clone(), preset, ground(guard.pose().position).into()));
                    guards.push((guard.id(), name));
                }
            }
            for target in world.targets() {
                if !targets.iter().any(|(id, _)| *id == target.id()) {
                    targets.push((target.id(), unique(target.name(), &mut names)));
                }
            }
            let places = world.guards().map(|it| it.pose().position);
            let places = places.chain(world.targets().map(|it| it.pose().position)).map(ground);
            for place in places {
                let Rect { min, max } = area.unwrap_or(Rect { min: place, max: place });
                area = Some(Rect { min: min.min(place), max: max.max(place) });
            }
        });
        let corners = area
            .map(|area| area.grown(SURROUNDINGS))
            .map_or([Vec2::ZERO; 2], |area| [area.min, area.max])
            .map(Into::into);
        let tape = Self { capture, corners, guards, targets };
        let mut def = ScenarioDef::new(tape.seconds(tape.ticks()) as f32);
        def.tick_rate = ((tape.ticks() as f32 / def.duration).round() as u32).clamp(1, 1000);
        def.guards = defs;
        Some(Stage::replaying(def, cast, tape))
    }

    pub fn ticks(&self) -> u32 {
        self.capture.steps().saturating_sub(1) as u32
    }

    /// The game's own time.
    pub fn clock(&self, tick: u32) -> Duration {
        self.capture.time(tick.min(self.ticks()) as usize).unwrap_or_default()
    }

    pub fn seconds(&self, tick: u32) -> f64 {
        self.clock(tick).saturating_sub(self.clock(0)).as_secs_f64()
    }

    pub fn tick_at(&self, seconds: f64) -> u32 {
        let since = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        let before = self.capture.step_at(self.clock(0).saturating_add(since)) as u32;
        let after = (before + 1).min(self.ticks());
        if self.seconds(after) - seconds < seconds - self.seconds(before) { after } else { before }
    }
}

/// A game may give many actors one name, but lanes and events tell them apart by it.
fn unique(name: &Name, taken: &mut BTreeSet<Name>) -> Name {
    let mut numbered = (2..).map(|count| Name::from(format!("{name} #{count}")));
    let mut free = name.clone();
    while !taken.insert(free.clone()) {
        free = numbered.next().unwrap_or_default();
    }
    free
}

impl Simulation {
    /// Shows one step of the stage's capture, and says whether there is one.
    pub(crate) fn replay_to(&mut self, tick: u32) -> bool {
        let frame = self.stage.capture().and_then(|capture| capture.frame(tick as usize));
        frame.map(|frame| self.show_frame(tick, &frame)).is_some()
    }

    pub(crate) fn show_frame(&mut self, tick: u32, frame: &Frame) {
        let stage = Arc::clone(&self.stage);
        let Some(tape) = &stage.tape else { return };
        (self.tick, self.world) = (tick, frame.world_in_metres());
        self.guards = tape.guards.iter().map(|(id, name)| Guard::replayed(name, *id, &self.world)).collect();
        self.targets =
            tape.targets.iter().map(|(id, name)| Target::replayed(name, *id, &self.world)).collect();
        self.events.clear();
        self.noises.clear();
        frame.reports.iter().for_each(|report| self.announce(report, frame));
        let named: Vec<_> = self.world.events().iter().filter_map(|event| self.named(event)).collect();
        self.events.extend(named);
    }

    fn announce(&mut self, report: &Report, frame: &Frame) {
        let space = frame.world.space();
        let point = |point: &[f32; 3]| Vec3::from(space.in_metres(*point));
        let name = |source: Option<Source>| {
            source.and_then(|source| self.name_of(source)).cloned().unwrap_or_else(|| Event::LEVEL.into())
        };
        match report {
            Report::Noise(noise) => {
                let range = noise.range.map(|range| range / space.units_per_metre());
                self.announce_noise(
                    &name(noise.maker.map(Source::Target)),
                    &noise.kind,
                    point(&noise.place),
                    range,
                );
                self.noises.push(noise.clone());
            }
            Report::Shot { by, from, to } => {
                self.emit(
                    &name(by.map(Source::Target)),
                    EventKind::Shot { from: point(from), to: point(to) },
                );
            }
            Report::Hit { guard, by } => {
                let guard = name(Some(Source::Ally(*guard)));
                self.emit(&name(Some(Source::Target(*by))), EventKind::Hit { guard });
            }
            _ => {}
        }
    }
}

/// One tick, stopped after the guards have put their questions and before they hear the answers.
pub(crate) struct Sensing {
    /// In the game's own space, for a capture.
    pub world: World,
    /// For names, doors and smoke.
    pub moment: Simulation,
    /// What the game said. Without it, the level answers.
    taped: Option<Vec<(Query, Answer)>>,
}

impl Sensing {
    pub fn at(recording: &Recording, tick: u32, cursor: &mut Cursor) -> Option<Self> {
        if let Some(capture) = recording.stage().capture() {
            let (world, frame) = (capture.as_asked(tick as usize)?, capture.frame(tick as usize)?);
            let mut moment = recording.latest().clone();
            moment.show_frame(tick, &frame);
            return Some(Self { world, moment, taped: Some(frame.answers) });
        }
        let mut moment = cursor.seek(recording, tick.saturating_sub(1)).clone();
        if tick > 0 {
            let elapsed = moment.move_everyone();
            moment.world.begin_step(elapsed);
        }
        Some(Self { world: std::mem::take(&mut moment.world), moment, taped: None })
    }

    pub fn answer(&self, query: Query) -> Answer {
        let Simulation { stage, fixtures, navigation, .. } = &self.moment;
        match &self.taped {
            Some(taped) => taped.iter().find(|(asked, _)| *asked == query).map(|it| it.1).unwrap_or_default(),
            None => query.ask(&mut Answers { level: stage.level(), fixtures, navigation }),
        }
    }

    /// As reported in this tick, in the order of its noise events.
    pub fn noises(&self) -> &[Noise] {
        &self.moment.noises
    }
}
