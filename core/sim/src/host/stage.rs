//! A scenario that has been checked and made ready to run.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, OnceLock, PoisonError},
    time::Duration,
};

use glam::Vec2;
use lookout_runtime::{Capture, Preset, World};
use lookout_schema::{Described, Name, Problem};

use super::captured_run::CapturedRun;
use crate::{
    def::{Library, ScenarioDef, ScriptStep, Tuning},
    geometry::Rect,
    level::{Level, LevelCache},
};

/// The least width and height worth framing, in metres.
const SMALLEST_EXTENT: f32 = 10.0;

/// Everything about a run that stays the same throughout.
#[derive(Debug)]
pub struct Stage {
    def: Arc<ScenarioDef>,
    library: Library,
    level: Level,
    /// In order of time.
    pub(crate) schedule: Vec<(f32, Scheduled)>,
    facts: OnceLock<BTreeSet<Name>>,
    /// Presets with layers over them, which are slow to make and shared by many guards.
    layered: Mutex<BTreeMap<Tuning, Preset>>,
    /// Set if the run is not simulated, but replayed from a game.
    pub(crate) captured: Option<CapturedRun>,
}

/// Something that happens at a set time, by its index in the scenario.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scheduled {
    Action(usize),
    Smoke(usize, bool),
}

impl Stage {
    /// Fails with every problem found if any of them is an error.
    pub fn new(
        mut def: ScenarioDef,
        library: Library,
        cache: &mut LevelCache,
    ) -> Result<Arc<Self>, Vec<Problem>> {
        // A definition built in code has not been through the reader's checks yet. Walls are most of
        // that work, so they are skipped while unchanged.
        let known =
            if cache.has_walls(&def.level.walls) { std::mem::take(&mut def.level.walls) } else { Vec::new() };
        lookout_schema::read::<ScenarioDef>(&def.to_node())?;
        def.level.walls.extend(known);
        let mut problems = def.problems();
        problems.extend(library.missing(&def));
        if problems.iter().any(Problem::is_error) {
            return Err(problems);
        }
        let (level, schedule) = (cache.level(&def.level), schedule(&def));
        Ok(Arc::new(Self {
            def: Arc::new(def),
            library,
            level,
            schedule,
            layered: Mutex::default(),
            facts: OnceLock::new(),
            captured: None,
        }))
    }

    /// A stage on which a game's capture plays. Its scenario has only the game's guards and level.
    pub(crate) fn replaying(captured: CapturedRun) -> Arc<Self> {
        let def = captured.scenario();
        let level = Level::new(&def.level);
        Self::showing(captured, Arc::new(def), level, Library::default())
    }

    fn showing(captured: CapturedRun, def: Arc<ScenarioDef>, level: Level, library: Library) -> Arc<Self> {
        let (schedule, layered, facts) = Default::default();
        Arc::new(Self { def, library, level, schedule, layered, facts, captured: Some(captured) })
    }

    /// The same game with other steps, actors or scenery. What has not changed is shared.
    pub(crate) fn with_capture(&self, captured: CapturedRun) -> Arc<Self> {
        let (mut def, mut level) = (Arc::clone(&self.def), self.level.clone());
        if !self.captured.as_ref().is_some_and(|old| old.is_set_like(&captured)) {
            def = Arc::new(captured.scenario());
            level = LevelCache::from(level).level(&def.level);
        }
        Self::showing(captured, def, level, self.library.clone())
    }

    /// A game's stage with the presets that its guards have now, beside those that they had before.
    pub(crate) fn with_presets_of(self: Arc<Self>, world: &World) -> Arc<Self> {
        let Some(captured) = self.captured.clone() else { return self };
        let (mut library, presets) =
            (self.library.clone(), world.guards().filter_map(|guard| guard.preset()));
        library.presets.extend(presets.map(|preset| (preset.name().clone(), preset.clone())));
        Self::showing(captured, Arc::clone(&self.def), self.level.clone(), library)
    }

    /// Whether the two have the very same scenario. A live game's stages do, until someone comes or its level changes.
    pub fn is_set_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.def, &other.def)
    }

    /// The game's capture, if this is one. Its steps are the ticks.
    pub fn capture(&self) -> Option<Arc<Capture>> {
        self.captured.as_ref().map(CapturedRun::capture)
    }

    /// The tick of one of the capture's steps. They differ once a live game's oldest steps have been dropped.
    pub fn tick_of_step(&self, step: usize) -> u32 {
        step.saturating_sub(self.captured.as_ref().map_or(0, |captured| captured.steps.start)) as u32
    }

    /// The height that the level's floor has in the world. Only a game's is not 0.
    pub(crate) fn ground(&self) -> f32 {
        self.captured.as_ref().map_or(0.0, |captured| captured.scenery.ground)
    }

    /// The scenario.
    pub fn def(&self) -> &ScenarioDef {
        &self.def
    }

    /// Its presets and layers.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The facts that any of its presets reads.
    pub fn facts(&self) -> &BTreeSet<Name> {
        self.facts.get_or_init(|| self.library.facts())
    }

    /// Its level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The last tick. Tick 0 is the moment before anything has happened.
    pub fn ticks(&self) -> u32 {
        if let Some(captured) = &self.captured {
            return captured.ticks();
        }
        (f64::from(self.def.duration) * f64::from(self.def.tick_rate)).round() as u32
    }

    /// The time of a tick.
    pub fn seconds(&self, tick: u32) -> f64 {
        if let Some(captured) = &self.captured {
            return captured.seconds(tick);
        }
        f64::from(tick) / f64::from(self.def.tick_rate)
    }

    /// The tick of the run that is nearest to a time.
    pub fn tick_at(&self, seconds: f64) -> u32 {
        if let Some(captured) = &self.captured {
            return captured.tick_at(seconds);
        }
        ((seconds * f64::from(self.def.tick_rate)).round() as u32).min(self.ticks())
    }

    /// The box to frame: the level, everyone in it, and where they walk and throw to.
    pub fn extent(&self) -> Rect {
        let (def, level) = (&self.def, &self.def.level);
        let mut points = self.captured.as_ref().map_or(Vec::new(), CapturedRun::corners);
        points.extend(level.bounds.iter().flat_map(|bounds| [bounds.min, bounds.max]));
        for object in def.objects() {
            points.extend(object.figure.outline.iter());
        }
        points.extend(
            level.smoke.iter().flat_map(|it| [-it.radius, it.radius].map(|by| it.at.map(|x| x + by))),
        );
        points.extend(def.guards.iter().flat_map(|guard| &guard.patrol));
        points.extend(def.mission.iter().flat_map(|mission| &mission.goals));
        // A teleport is mostly a way to leave the scene, so it does not widen the frame.
        points.extend(def.targets.iter().flat_map(|target| &target.script).filter_map(|step| match step {
            ScriptStep::Move { to, .. }
            | ScriptStep::Straight { to, .. }
            | ScriptStep::Retrace { to, .. }
            | ScriptStep::Throw { to, .. } => Some(to),
            _ => None,
        }));
        let Rect { min, max } = Rect::around(points.into_iter().map(Vec2::from));
        let lacking = (SMALLEST_EXTENT - (max - min)).max(Vec2::ZERO) / 2.0;
        Rect { min: min - lacking, max: max + lacking }
    }

    /// The same stage with another script for the target at this index.
    pub(crate) fn with_script(&self, target: usize, script: Vec<ScriptStep>) -> Arc<Self> {
        let mut def = self.def().clone();
        def.targets[target].script = script;
        self.with_def(def)
    }

    /// The same stage with another seed.
    pub fn with_seed(&self, seed: u64) -> Arc<Self> {
        self.with_def(ScenarioDef { seed, ..self.def().clone() })
    }

    /// `def` must have the same level, and name no other presets or layers.
    pub(crate) fn with_def(&self, def: ScenarioDef) -> Arc<Self> {
        Arc::new(Self {
            schedule: schedule(&def),
            def: Arc::new(def),
            library: self.library.clone(),
            level: self.level.clone(),
            layered: Mutex::default(),
            facts: OnceLock::new(),
            captured: None,
        })
    }

    /// Whole nanoseconds, so that steps never drift.
    pub(crate) fn clock(&self, tick: u32) -> Duration {
        if let Some(captured) = &self.captured {
            return captured.clock(tick);
        }
        Duration::from_nanos(u64::from(tick) * 1_000_000_000 / u64::from(self.def.tick_rate))
    }

    pub(crate) fn preset(&self, tuning: &Tuning) -> Option<Preset> {
        let mut made = self.layered.lock().unwrap_or_else(PoisonError::into_inner);
        if !made.contains_key(tuning) {
            made.insert(tuning.clone(), self.library.tuned(tuning)?);
        }
        made.get(tuning).cloned()
    }
}

fn schedule(def: &ScenarioDef) -> Vec<(f32, Scheduled)> {
    let mut schedule = Vec::new();
    for (index, smoke) in def.level.smoke.iter().enumerate() {
        let rises = smoke.from.filter(|&from| smoke.on && smoke.until.is_none_or(|until| from < until));
        schedule.extend(rises.map(|time| (time, Scheduled::Smoke(index, true))));
        schedule.extend(smoke.until.map(|time| (time, Scheduled::Smoke(index, false))));
    }
    schedule.extend(def.timeline.iter().enumerate().map(|(index, it)| (it.time, Scheduled::Action(index))));
    schedule.sort_by(|a, b| a.0.total_cmp(&b.0));
    schedule
}
