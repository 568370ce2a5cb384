//! A game's capture as something that a stage can play.

use std::{
    ops::{Range, RangeInclusive},
    sync::{Arc, PoisonError, RwLock},
    time::Duration,
};

use lookout_runtime::{Capture, CaptureCursor, Frame};

use super::{cast::Cast, scenery::Scenery};
use crate::{def::ScenarioDef, geometry::Rect};

/// With no outline to frame, this many metres round the actors are.
const SURROUNDINGS: f32 = 5.0;

/// Some steps of a capture, as ticks counted from 0.
#[derive(Clone, Debug)]
pub(crate) struct CapturedRun {
    /// Every stage of a live game shares its newest capture, so that an old one keeps no dropped steps alive.
    newest: Arc<RwLock<Arc<Capture>>>,
    pub steps: Range<usize>,
    /// The game's time at 0 s.
    origin: Duration,
    pub cast: Arc<Cast>,
    pub scenery: Arc<Scenery>,
    /// The box round everywhere that anyone has been.
    pub area: Option<Rect>,
}

impl CapturedRun {
    /// With nobody in it yet.
    pub fn new(capture: Capture, origin: Duration) -> Self {
        let (steps, newest) =
            (capture.first_step()..capture.steps(), Arc::new(RwLock::new(Arc::new(capture))));
        Self { newest, steps, origin, cast: Arc::default(), scenery: Arc::default(), area: None }
    }

    pub fn capture(&self) -> Arc<Capture> {
        Arc::clone(&self.newest.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Goes on with a later copy of the same game's capture.
    pub fn extend(&mut self, capture: Capture) {
        self.steps.end = capture.steps();
        *self.newest.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(capture);
    }

    /// A copy that keeps the steps that there are now, whatever the game goes on to drop.
    pub fn frozen(&self) -> Self {
        Self { newest: Arc::new(RwLock::new(self.capture())), ..self.clone() }
    }

    /// Whether a tick is the same step of the same game in both, with the same actors.
    pub fn counts_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.newest, &other.newest)
            && self.steps.start == other.steps.start
            && Arc::ptr_eq(&self.cast, &other.cast)
    }

    pub fn is_set_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cast, &other.cast) && Arc::ptr_eq(&self.scenery, &other.scenery)
    }

    /// Its guards and its level. Nothing runs it.
    pub fn scenario(&self) -> ScenarioDef {
        let mut def = ScenarioDef::new((self.seconds(self.ticks()) - self.began(0)) as f32);
        def.tick_rate = ((self.steps.len() as f32 / def.duration).round() as u32).clamp(1, 1000);
        (def.guards, def.level) = (self.cast.defs.clone(), self.scenery.level());
        def
    }

    /// Of the box to frame.
    pub fn corners(&self) -> Vec<[f32; 2]> {
        let margin = if self.scenery.outline().is_empty() { SURROUNDINGS } else { 0.0 };
        self.area
            .iter()
            .map(|area| area.grown(margin))
            .flat_map(|area| [area.min.into(), area.max.into()])
            .collect()
    }

    pub fn ticks(&self) -> u32 {
        self.steps.len().saturating_sub(1) as u32
    }

    /// The step of a tick, or the oldest that is left if that one has been dropped.
    pub fn step(&self, tick: u32, capture: &Capture) -> usize {
        (self.steps.start + tick.min(self.ticks()) as usize).max(capture.first_step())
    }

    pub fn frame<'a>(&self, tick: u32, cursor: &'a mut CaptureCursor) -> Option<&'a Frame> {
        let capture = self.capture();
        cursor.seek(&capture, self.step(tick, &capture))
    }

    pub fn replay(&self, ticks: RangeInclusive<u32>, mut visit: impl FnMut(u32, &Frame)) {
        let mut cursor = CaptureCursor::default();
        for tick in ticks {
            if let Some(frame) = self.frame(tick, &mut cursor) {
                visit(tick, frame);
            }
        }
    }

    /// The game's own time.
    pub fn clock(&self, tick: u32) -> Duration {
        let capture = self.capture();
        capture.time(self.step(tick, &capture)).unwrap_or_default()
    }

    /// To the end of this step, so tick 0 is already one step in.
    pub fn seconds(&self, tick: u32) -> f64 {
        self.clock(tick).saturating_sub(self.origin).as_secs_f64()
    }

    /// The seconds before this step.
    pub fn began(&self, tick: u32) -> f64 {
        let capture = self.capture();
        let before = self.step(tick, &capture).checked_sub(1).and_then(|step| capture.time(step));
        before.unwrap_or_else(|| capture.start()).saturating_sub(self.origin).as_secs_f64()
    }

    pub fn tick_at(&self, seconds: f64) -> u32 {
        let since = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        let step = self.capture().step_at(self.origin.saturating_add(since));
        let before = (step.saturating_sub(self.steps.start) as u32).min(self.ticks());
        let after = (before + 1).min(self.ticks());
        if self.seconds(after) - seconds < seconds - self.seconds(before) { after } else { before }
    }
}
