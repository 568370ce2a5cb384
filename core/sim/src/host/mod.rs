//! Plays the game's part: moves bodies, reports to the runtime and answers its questions.
//!
//! Actors take their turns in order of name, so their order in the file changes nothing.

mod answers;
mod captured_run;
mod cast;
mod cut;
mod event;
mod floor;
mod guards;
mod interactions;
mod layout;
mod places;
mod player;
mod reach;
mod replay;
mod scenery;
mod script;
mod sight_area;
mod stage;
mod targets;
mod timeline;
mod view;
mod zones;

use std::{sync::Arc, time::Duration};

pub(crate) use captured_run::CapturedRun;
pub use cast::Spotting;
pub(crate) use cast::{Cast, on_plan};
pub use cut::Cut;
pub use event::{Event, EventKind, GuardEvent};
pub use guards::Guard;
use lookout_runtime::{Noise, PlaceId, World};
use lookout_schema::Name;
pub use player::Interaction;
pub(crate) use reach::{Overreach, REACH};
pub(crate) use replay::Sensing;
pub(crate) use scenery::{Scenery, first_met};
pub use sight_area::{SightArea, Strip};
pub use stage::Stage;
pub use targets::{Target, TargetKind};
pub(crate) use targets::{body_name, pose};

use crate::{
    level::{Fixtures, Navigation},
    motion::{Crowd, Doors},
};

/// Times in a file are `f32`, so one that is meant to fall on a tick can be this much later.
pub(crate) const ROUNDING_SECONDS: f64 = 1e-4;

/// One moment of a run. A clone goes on exactly as the original would.
#[derive(Clone, Debug)]
pub struct Simulation {
    stage: Arc<Stage>,
    tick: u32,
    world: World,
    guards: Vec<Guard>,
    targets: Vec<Target>,
    /// In order of name.
    scripts: Vec<script::Script>,
    crowd: Crowd,
    doors: Doors,
    fixtures: Fixtures,
    disturbed: Vec<(places::Disturbed, PlaceId)>,
    navigation: Arc<Navigation>,
    /// The same for guards, who must also go round those that are pinned.
    guard_navigation: Arc<Navigation>,
    /// How much of the stage's schedule has happened.
    scheduled: usize,
    events: Vec<Event>,
    /// As reported in this tick, one for each of its noise events.
    noises: Vec<Noise>,
    overreaches: Vec<Overreach>,
}

impl Simulation {
    /// Tick 0: everyone is in place and nothing has happened.
    pub fn new(stage: Arc<Stage>) -> Self {
        let def = stage.def();
        let (mut world, fixtures) = (World::new(def.seed), Fixtures::new(&def.level));
        let layout = stage.layout();
        places::add_all(&layout, &mut world);
        let guards = Guard::all(&stage, &layout, &mut world);
        let targets = Target::all(&stage, &mut world);
        let mut start = Self {
            tick: 0,
            scripts: script::Script::all(def),
            crowd: Crowd::default(),
            doors: Doors::new(&def.level.doors),
            navigation: stage.level().navigation(&fixtures),
            guard_navigation: stage.level_for_guards(|_| true).navigation(&fixtures),
            scheduled: 0,
            disturbed: Vec::new(),
            events: Vec::new(),
            noises: Vec::new(),
            overreaches: Vec::new(),
            world,
            guards,
            targets,
            fixtures,
            stage,
        };
        start.replay_to(0);
        start
    }

    /// Advances one tick and returns what happened in it. Once finished, it does nothing.
    pub fn step(&mut self) -> &[Event] {
        if self.finished() {
            return &[];
        }
        if self.replay_to(self.tick + 1) {
            return &self.events;
        }
        let (stage, elapsed) = (Arc::clone(&self.stage), self.move_everyone());
        let mut answers =
            answers::Answers { level: stage.level(), fixtures: &self.fixtures, navigation: &self.navigation };
        self.world.step(elapsed, &mut answers);
        let mut events = std::mem::take(&mut self.events);
        events.extend(self.world.events().iter().filter_map(|event| self.named(event)));
        self.events = events;
        &self.events
    }

    /// Captures the rest of the run, as a game would, for [`World::capture`].
    pub fn start_capture(&mut self) {
        self.world.start_tape(std::time::Duration::MAX);
    }

    /// A copy that goes on with a stage that differs only in steps which have not begun.
    pub(crate) fn restaged(&self, stage: &Arc<Stage>) -> Self {
        Self { stage: Arc::clone(stage), ..self.clone() }
    }

    /// Everything in a tick that comes before the guards sense. Returns the tick's length.
    fn move_everyone(&mut self) -> Duration {
        let stage = Arc::clone(&self.stage);
        self.events.clear();
        self.noises.clear();
        self.tick += 1;
        let elapsed = stage.clock(self.tick) - stage.clock(self.tick - 1);
        let seconds = elapsed.as_secs_f32();

        self.apply_uses(&stage);
        self.finish_tasks(seconds);
        self.run_timeline(&stage);
        self.run_scripts(&stage);
        self.move_guards(&stage, elapsed);
        self.swing_doors(&stage, seconds);
        self.trigger_lures(&stage);
        self.list_lamps(&stage);
        elapsed
    }

    /// Whether a time in the scenario has come.
    fn is_due(&self, seconds: f64) -> bool {
        seconds <= self.seconds() + ROUNDING_SECONDS
    }

    fn emit(&mut self, who: &Name, kind: EventKind) {
        self.events.push(Event { tick: self.tick, who: who.clone(), about: None, kind });
    }
}

/// Every number has been validated, so a command fails only if its guard or target has been removed.
/// That is no error: a script may hit a guard that is already down.
fn ignore_if_gone(_: Result<(), lookout_runtime::Error>) {}
