//! Plays a script in the real runtime, until it is over or someone notices.

use glam::{Vec2, Vec3};
use lookout_runtime::{Awareness, Cause, Source, TraceDef};

use super::{Referee, Route, Waypoint, course::Course};
use crate::{
    def::ScriptStep,
    exposure::SLOT_SECONDS,
    host::{Event, EventKind, GuardEvent, Simulation, TargetKind, body_name},
    run::{Progress, Stopped},
};

/// What gave the target away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Clue {
    /// Any sense but hearing.
    Seen,
    Heard,
    Trail,
    Body,
}

/// The first that a guard knew of the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Notice {
    /// His index in the scenario.
    pub guard: usize,
    pub clue: Clue,
    /// The target as it was then. For a noise, that is when it was made.
    pub target: Waypoint,
}

/// One run of a script.
pub(super) struct Replay {
    /// The target at every tick.
    ticks: Vec<Waypoint>,
    /// The time at which each goal was reached, of those that were.
    pub reached: Vec<f64>,
    pub notice: Option<Notice>,
    /// The last moment that was run.
    pub end: Simulation,
}

impl Replay {
    /// Goes on from `run`, whose target has not yet been noticed.
    pub fn new(course: &Course, mut run: Simulation, progress: &Progress) -> Result<Self, Stopped> {
        let name = &course.target().name;
        let steps = run.stage().def().targets[course.player].script.len();
        let mut referee = Referee::new(run.stage());
        let (mut ticks, mut notice, mut over) = (vec![Waypoint::of(&run, course.player)], None, None);
        // A guard with slow ears may still react to the last footsteps.
        while notice.is_none() && !run.finished() && over.is_none_or(|until| run.seconds() < until) {
            progress.check()?;
            run.step();
            ticks.push(Waypoint::of(&run, course.player));
            notice = noticed(course, &run, &ticks).filter(|it| over.is_none() || it.clue == Clue::Heard);
            if let Some(referee) = &mut referee {
                referee.note(&run);
            }
            if over.is_none() && run.script_step(name) == Some(steps) {
                let slowest = (0..run.guards().len()).map(|guard| delay(&run, guard)).fold(0.0, f32::max);
                over = Some(run.seconds() + f64::from(slowest));
            }
        }
        Ok(Self { ticks, reached: referee.map(|it| it.reached).unwrap_or_default(), notice, end: run })
    }

    pub fn is_clean_win(&self, course: &Course) -> bool {
        self.notice.is_none() && self.reached.len() == course.goals()
    }

    /// As far as it went.
    pub fn route(&self, course: &Course) -> Route {
        let won = self.reached.last().filter(|_| self.reached.len() == course.goals());
        let end = won.copied().unwrap_or(self.end.seconds()) as f32;
        let stride = ((f64::from(self.end.stage().def().tick_rate) * SLOT_SECONDS) as usize).max(1);
        let until = self.ticks.partition_point(|it| it.seconds <= end);
        let trail = self.ticks[..until].iter().step_by(stride).chain(self.ticks[..until].last());
        Route {
            script: self.end.stage().def().targets[course.player].script.clone(),
            seconds: (end - course.mission.start).max(0.0),
            goals: self.reached.iter().map(|&seconds| seconds as f32).collect(),
            trail: trail.copied().collect(),
        }
    }
}

/// How long a guard takes to react to a noise.
fn delay(moment: &Simulation, guard: usize) -> f32 {
    let preset = moment.world().guard(moment.guards()[guard].id()).and_then(|mind| mind.preset());
    preset.map_or(0.0, |preset| preset.def().hearing.delay)
}

fn noticed(course: &Course, moment: &Simulation, ticks: &[Waypoint]) -> Option<Notice> {
    let (player, now) = (&moment.targets()[course.player], *ticks.last()?);
    let by_event = moment.events().iter().find_map(|event| {
        let clue = clue(course, moment, event, ticks)?;
        Some((moment.guards().iter().position(|guard| *guard.name() == event.who)?, clue))
    });
    // A glimpse makes a record, but no event.
    let glimpsed = || {
        let remembers =
            |id| moment.world().guard(id).is_some_and(|it| it.memory(Source::Target(player.id())).is_some());
        let guard =
            moment.guards().iter().position(|guard| !course.mission.glimpses && remembers(guard.id()));
        Some((guard?, Clue::Seen))
    };
    let (guard, clue) = by_event.or_else(glimpsed)?;
    let made = now.seconds - if clue == Clue::Heard { delay(moment, guard) } else { 0.0 };
    let target = ticks.iter().rfind(|it| it.seconds <= made).copied().unwrap_or(now);
    Some(Notice { guard, clue, target })
}

fn clue(course: &Course, moment: &Simulation, event: &Event, ticks: &[Waypoint]) -> Option<Clue> {
    let is_about_player = event.about.as_ref() == Some(&course.target().name);
    match &event.kind {
        EventKind::Guard(GuardEvent::Heard { .. }) => is_about_player.then_some(Clue::Heard),
        EventKind::Guard(GuardEvent::Awareness { to, place, cause, .. }) if *to >= Awareness::Suspicious => {
            let place: Vec2 = Vec3::from(*place).truncate();
            let was_there = || ticks.iter().any(|it| it.at.distance(place) < TraceDef::SPACING);
            if is_about_player {
                Some(Clue::Seen)
            } else if matches!(cause, Cause::Trace { .. }) {
                was_there().then_some(Clue::Trail)
            } else {
                is_own_victim(course, moment, event).then_some(Clue::Body)
            }
        }
        _ => None,
    }
}

fn is_own_victim(course: &Course, moment: &Simulation, event: &Event) -> bool {
    let script = &moment.stage().def().targets[course.player].script;
    let body =
        event.about.as_ref().and_then(|name| moment.target(name)).filter(|it| it.kind() == TargetKind::Body);
    body.is_some_and(|body| {
        script
            .iter()
            .any(|step| matches!(step, ScriptStep::TakeDown(guard) if body_name(guard) == *body.name()))
    })
}
