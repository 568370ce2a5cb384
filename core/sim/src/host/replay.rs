//! Going over what has already happened: a game's capture, and the moment before guards sensed.

use std::sync::Arc;

use glam::Vec3;
use lookout_runtime::{Answer, CaptureCursor, Frame, Noise, Query, Report, Source, World};

use super::{Event, EventKind, Guard, Scenery, Simulation, Stage, Target, answers::Answers};
use crate::level::Fixtures;

impl Simulation {
    /// Shows one step of the stage's capture, and says whether there is one.
    pub(crate) fn replay_to(&mut self, tick: u32) -> bool {
        self.replay_with(tick, &mut CaptureCursor::default(), None)
    }

    /// The same, going on from where `cursor` is. See [`update_level`](Self::update_level) for `earlier`.
    pub(crate) fn replay_with(
        &mut self,
        tick: u32,
        cursor: &mut CaptureCursor,
        earlier: Option<&Stage>,
    ) -> bool {
        let Some(frame) = self.stage.captured.as_ref().and_then(|it| it.frame(tick, cursor)) else {
            return false;
        };
        self.show_frame(tick, frame);
        self.update_level(earlier);
        true
    }

    /// Gives a game's moment the level that the game had then. An `earlier` moment's stage may have it built.
    pub(crate) fn update_level(&mut self, earlier: Option<&Stage>) {
        let Some(mut captured) = self.stage.captured.clone() else { return };
        let scenery = Scenery::of(&self.world);
        if !captured.scenery.is_like(&scenery) {
            let known = earlier.and_then(|stage| Some((stage, &stage.captured.as_ref()?.scenery)));
            let known = known.filter(|(_, known)| known.is_like(&scenery));
            captured.scenery = known.map_or_else(|| Arc::new(scenery), |(_, known)| Arc::clone(known));
            self.stage = known.map_or(&*self.stage, |(stage, _)| stage).with_capture(captured);
        }
        self.fixtures = Fixtures::new(&self.stage.def().level);
    }

    pub(crate) fn restage(&mut self, stage: Arc<Stage>) {
        self.stage = stage;
    }

    /// Makes this tick of a live game the new tick 0.
    pub(crate) fn count_from(&mut self, tick: u32) {
        self.tick -= tick;
        self.events.iter_mut().for_each(|event| event.tick -= tick);
    }

    /// Whether it is that tick of that stage, or of the same live game when it had fewer steps.
    pub fn is_moment_of(&self, stage: &Arc<Stage>, tick: u32) -> bool {
        let games = self.stage.captured.as_ref().zip(stage.captured.as_ref());
        self.tick == tick
            && games.map_or(Arc::ptr_eq(&self.stage, stage), |(own, other)| own.counts_like(other))
    }

    pub(crate) fn show_frame(&mut self, tick: u32, frame: &Frame) {
        let stage = Arc::clone(&self.stage);
        let Some(captured) = &stage.captured else { return };
        (self.tick, self.world) = (tick, frame.world_in_metres());
        self.guards =
            captured.cast.guards.iter().map(|(id, name)| Guard::replayed(name, *id, &self.world)).collect();
        self.targets =
            captured.cast.targets.iter().map(|(id, name)| Target::replayed(name, *id, &self.world)).collect();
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
    game_answers: Option<Vec<(Query, Answer)>>,
}

impl Sensing {
    /// `moment` is the tick before, or any moment of a capture, whose level it then keeps.
    pub fn at(tick: u32, mut moment: Simulation) -> Option<Self> {
        if let Some(captured) = &moment.stage.captured {
            let capture = captured.capture();
            let step = captured.step(tick, &capture);
            let (world, frame) = (capture.as_asked(step)?, capture.frame(step)?);
            moment.show_frame(tick, &frame);
            return Some(Self { world, moment, game_answers: Some(frame.answers) });
        }
        if tick > 0 {
            let elapsed = moment.move_everyone();
            moment.world.begin_step(elapsed);
        }
        Some(Self { world: std::mem::take(&mut moment.world), moment, game_answers: None })
    }

    pub fn answer(&self, query: Query) -> Answer {
        let Simulation { stage, fixtures, navigation, .. } = &self.moment;
        match &self.game_answers {
            Some(game_answers) => {
                game_answers.iter().find(|(asked, _)| *asked == query).map(|it| it.1).unwrap_or_default()
            }
            None => query.ask(&mut Answers { level: stage.level(), fixtures, navigation }),
        }
    }

    /// As reported in this tick, in the order of its noise events.
    pub fn noises(&self) -> &[Noise] {
        &self.moment.noises
    }
}
