//! A game's capture as something that a stage can play.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use glam::{Vec2, Vec3};
use lookout_runtime::{Capture, GuardId, Preset, TargetId};
use lookout_schema::Name;

use crate::{
    def::{GuardDef, ScenarioDef},
    geometry::Rect,
};

/// With no level to frame, this many metres round the actors are.
const SURROUNDINGS: f32 = 5.0;

/// A capture, with everyone who is ever in it.
#[derive(Debug)]
pub(crate) struct CapturedRun {
    pub capture: Capture,
    /// Of the box round everywhere that they go.
    pub corners: [[f32; 2]; 2],
    pub guards: Vec<(GuardId, Name)>,
    pub targets: Vec<(TargetId, Name)>,
}

impl CapturedRun {
    /// With a scenario of its guards, and their presets. `None` if the capture has no steps.
    pub fn new(capture: Capture) -> Option<(Self, ScenarioDef, BTreeMap<Name, Preset>)> {
        capture.time(0)?;
        let (mut guards, mut targets, mut defs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut presets, mut names, mut area) = (BTreeMap::new(), BTreeSet::new(), None::<Rect>);
        capture.replay(|_, frame| {
            let world = &frame.world;
            let ground = |point| Vec3::from(world.space().in_metres(point)).truncate();
            for guard in world.guards() {
                let preset = guard.preset();
                presets.extend(preset.map(|preset| (preset.name().clone(), preset.clone())));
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
        let captured = Self { capture, corners, guards, targets };
        let mut def = ScenarioDef::new(captured.seconds(captured.ticks()) as f32);
        def.tick_rate = ((captured.capture.steps() as f32 / def.duration).round() as u32).clamp(1, 1000);
        def.guards = defs;
        Some((captured, def, presets))
    }

    pub fn ticks(&self) -> u32 {
        self.capture.steps().saturating_sub(1) as u32
    }

    /// The game's own time.
    pub fn clock(&self, tick: u32) -> Duration {
        self.capture.time(tick.min(self.ticks()) as usize).unwrap_or_default()
    }

    /// From the start of the capture to the end of this step, so tick 0 is already one step in.
    pub fn seconds(&self, tick: u32) -> f64 {
        self.clock(tick).saturating_sub(self.capture.start()).as_secs_f64()
    }

    pub fn tick_at(&self, seconds: f64) -> u32 {
        let since = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        let before = self.capture.step_at(self.capture.start().saturating_add(since)) as u32;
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
