//! One pass over a stretch of a capture, which notes where everyone was and what the game said. All is in metres.

use std::{collections::BTreeMap, ops::RangeInclusive};

use glam::{Vec2, Vec3};
use lookout_runtime::{
    Answer, EventKind, Frame, GuardCommand, GuardId, Movement, Query, Report, Space, TargetCommand, TargetId,
    TargetPose,
};
use lookout_schema::Name;

use crate::{geometry::bearing, host::CapturedRun};

pub(super) struct Survey<'a> {
    pub captured: &'a CapturedRun,
    pub ticks: RangeInclusive<u32>,
    pub guards: Vec<Trace<GuardId, GuardSample>>,
    pub targets: Vec<Trace<TargetId, TargetPose>>,
    /// In order of tick.
    deeds: Vec<(u32, Deed)>,
    /// Each of the game's answers about light.
    pub light: Vec<(u32, f32)>,
}

/// One actor in each tick from `first` on, for as long as it was there.
pub(super) struct Trace<Id, Sample> {
    pub id: Id,
    pub name: Name,
    pub first: u32,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy)]
pub(super) struct GuardSample {
    pub at: Vec2,
    pub facing: f32,
    /// Whether it remembered nothing.
    pub blank: bool,
    /// Whether its mind left it to its post or its patrol.
    pub on_duty: bool,
    /// Whether its mind chose where it looked.
    pub looks_about: bool,
    /// Whether its mind sent it somewhere else.
    pub sent: bool,
}

/// Something that the game told the runtime, other than where someone was.
pub(super) enum Deed {
    Report(Report),
    Guard(GuardId, GuardCommand),
    Target(TargetId, TargetCommand),
    /// It switched the lamp with this name.
    Lamp(Name, bool),
    /// It gave another outline.
    Outline,
}

impl GuardSample {
    pub fn is_at_ease(self) -> bool {
        self.blank && !self.sent
    }
}

impl<Id, Sample: Copy> Trace<Id, Sample> {
    pub fn at(&self, tick: u32) -> Option<Sample> {
        self.samples.get(tick.checked_sub(self.first)? as usize).copied()
    }

    /// The first tick in which it was gone.
    pub fn end(&self) -> u32 {
        self.first + self.samples.len() as u32
    }

    /// Its samples from a tick on, each with its tick.
    pub fn since(&self, tick: u32) -> impl Iterator<Item = (u32, Sample)> {
        (self.first..).zip(self.samples.iter().copied()).skip(tick.saturating_sub(self.first) as usize)
    }
}

impl<'a> Survey<'a> {
    pub fn of(captured: &'a CapturedRun, ticks: RangeInclusive<u32>) -> Self {
        let (mut guards, mut targets) = (BTreeMap::new(), BTreeMap::new());
        let (mut deeds, mut light) = (Vec::new(), Vec::new());
        let (mut lamps, mut outline) = (BTreeMap::new(), None);
        captured.replay(ticks.clone(), |tick, frame| {
            let space = frame.world.space();
            for guard in frame.world.guards() {
                let (pose, intent) = (guard.pose(), guard.intent());
                let [at, forward] = [pose.position, pose.forward].map(|it| ground(space.in_metres(it)));
                let sent = match intent.movement {
                    Movement::GoTo { place, .. } => ground(space.in_metres(place)).distance(at) > 1.0,
                    _ => false,
                };
                guards.entry(guard.id()).or_insert((tick, Vec::new())).1.push(GuardSample {
                    at,
                    facing: bearing(forward),
                    blank: guard.most_aware().is_none(),
                    on_duty: intent.movement == Movement::Patrol,
                    looks_about: intent.face.is_some(),
                    sent,
                });
            }
            for target in frame.world.targets() {
                let (mut pose, units) = (target.pose(), space.units_per_metre());
                (pose.position, pose.speed) = (space.in_metres(pose.position), pose.speed / units);
                pose.height = pose.height.map(|height| height / units);
                targets.entry(target.id()).or_insert((tick, Vec::new())).1.push(pose);
            }
            deeds.extend(deeds_in(frame).map(|deed| (tick, deed)));
            // A guard who lights a lamp again does so in the scenario too.
            let is_used =
                frame.world.events().iter().any(|event| matches!(event.kind, EventKind::Used { .. }));
            for (id, lamp) in frame.world.lamps() {
                if lamps.insert(id, lamp.on).is_some_and(|was_on| was_on != lamp.on) && !(lamp.on && is_used)
                {
                    deeds.push((tick, Deed::Lamp(lamp.name, lamp.on)));
                }
            }
            let now = frame.world.outline();
            if outline.replace(now.clone()).is_some_and(|before| !before.is_empty() && before != *now) {
                deeds.push((tick, Deed::Outline));
            }
            light.extend(frame.answers.iter().filter_map(|answer| match answer {
                (Query::Light { .. }, Answer::Amount(amount)) if amount.is_finite() => Some((tick, *amount)),
                _ => None,
            }));
        });
        let (guards, targets) =
            (traces(&captured.cast.guards, guards), traces(&captured.cast.targets, targets));
        Self { captured, ticks, guards, targets, deeds, light }
    }

    /// What the game said from `start` on. What it set as an actor arrived is part of how that actor begins.
    pub fn deeds_from(&self, start: u32) -> impl Iterator<Item = &(u32, Deed)> {
        let is_news = move |(tick, deed): &&(u32, Deed)| {
            let arrival = match deed {
                Deed::Guard(_, GuardCommand::Force(..) | GuardCommand::Broadcast(_)) | Deed::Report(_) => {
                    return *tick >= start;
                }
                Deed::Guard(id, _) => self.guards.iter().find(|it| it.id == *id).map(|it| it.first),
                Deed::Target(id, _) => self.targets.iter().find(|it| it.id == *id).map(|it| it.first),
                Deed::Lamp(..) | Deed::Outline => None,
            };
            *tick > start && arrival != Some(*tick)
        };
        self.deeds.iter().filter(is_news)
    }

    /// The time of a tick in a scenario that begins just before `start`.
    pub fn seconds(&self, start: u32, tick: u32) -> f64 {
        self.captured.seconds(tick) - self.captured.began(start)
    }
}

pub(super) fn ground(point: [f32; 3]) -> Vec2 {
    Vec3::from(point).truncate()
}

fn traces<Id: Copy + Ord, Sample>(
    cast: &[(Id, Name)],
    mut found: BTreeMap<Id, (u32, Vec<Sample>)>,
) -> Vec<Trace<Id, Sample>> {
    let trace = |(id, name): &(Id, Name)| {
        found.remove(id).map(|(first, samples)| Trace { id: *id, name: name.clone(), first, samples })
    };
    cast.iter().filter_map(trace).collect()
}

fn deeds_in(frame: &Frame) -> impl Iterator<Item = Deed> {
    let space = frame.world.space();
    let guards = frame.commands.iter().filter_map(move |(guard, command)| match command {
        GuardCommand::Pose(_) | GuardCommand::Home(_) => None,
        GuardCommand::Broadcast(radius) => {
            Some(Deed::Guard(*guard, GuardCommand::Broadcast(radius / space.units_per_metre())))
        }
        command => Some(Deed::Guard(*guard, command.clone())),
    });
    let targets = frame.target_commands.iter().filter(|(_, it)| !matches!(it, TargetCommand::Pose(_)));
    let targets = targets.map(|(target, command)| Deed::Target(*target, command.clone()));
    let reports = frame.reports.iter().cloned();
    guards.chain(targets).chain(reports.map(move |report| Deed::Report(in_metres(report, space))))
}

fn in_metres(mut report: Report, space: Space) -> Report {
    if let Report::Noise(noise) = &mut report {
        noise.place = space.in_metres(noise.place);
        noise.range = noise.range.map(|range| range / space.units_per_metre());
    } else if let Report::Shot { from, to, .. } = &mut report {
        (*from, *to) = (space.in_metres(*from), space.in_metres(*to));
    }
    report
}
