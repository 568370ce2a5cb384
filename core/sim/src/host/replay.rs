//! Going over what has already happened: a game's capture, and the moment before guards sensed.

use std::sync::Arc;

use glam::Vec3;
use lookout_runtime::{Answer, Frame, Noise, Query, Report, Source, World};

use super::{Event, EventKind, Guard, Simulation, Target, answers::Answers};

impl Simulation {
    /// Shows one step of the stage's capture, and says whether there is one.
    pub(crate) fn replay_to(&mut self, tick: u32) -> bool {
        let frame = self.stage.capture().and_then(|capture| capture.frame(tick as usize));
        frame.map(|frame| self.show_frame(tick, &frame)).is_some()
    }

    pub(crate) fn show_frame(&mut self, tick: u32, frame: &Frame) {
        let stage = Arc::clone(&self.stage);
        let Some(captured) = &stage.captured else { return };
        (self.tick, self.world) = (tick, frame.world_in_metres());
        self.guards =
            captured.guards.iter().map(|(id, name)| Guard::replayed(name, *id, &self.world)).collect();
        self.targets =
            captured.targets.iter().map(|(id, name)| Target::replayed(name, *id, &self.world)).collect();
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
    /// `moment` is the tick before, or any moment of a capture.
    pub fn at(tick: u32, mut moment: Simulation) -> Option<Self> {
        if let Some(capture) = moment.stage.capture() {
            let (world, frame) = (capture.as_asked(tick as usize)?, capture.frame(tick as usize)?);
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
