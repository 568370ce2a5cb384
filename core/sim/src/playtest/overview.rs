//! Where players were spotted, over many captures.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use lookout_runtime::{Capture, Outline};

use crate::{
    def::LevelDef,
    geometry::Rect,
    host::{Cast, Scenery, Spotting, on_plan},
};

/// A route has a point each time that the player has gone this many metres.
const STRIDE: f32 = 0.5;
/// A longer stride is a teleport, and begins another route.
const JUMP: f32 = 5.0;

/// What one capture has to say. It is small, so that a folder of them need not be kept in memory.
#[derive(Clone, Debug)]
pub struct Playtest {
    visits: Vec<Visit>,
}

/// The part of a capture that was played in one level.
#[derive(Clone, Debug)]
struct Visit {
    scenery: Scenery,
    spottings: Vec<(Spotting, f64)>,
    routes: Vec<Vec<Vec2>>,
}

/// All that happened in one level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelReport {
    /// As the first capture had it. It has no walls if the game gave no outline.
    pub level: LevelDef,
    /// The box round all of it.
    pub area: Rect,
    /// The indices of the captures that were played in it.
    pub captures: BTreeSet<usize>,
    /// In order of capture and time.
    pub marks: Vec<Mark>,
    /// Where players went.
    pub routes: Vec<Vec<Vec2>>,
}

/// One spotting among many captures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// The capture's index.
    pub capture: usize,
    /// From the start of that capture.
    pub seconds: f64,
    /// Who, whom and where. Its tick and its names are those of [`Recording::of_capture`](crate::Recording::of_capture).
    pub spotting: Spotting,
}

/// Doors open and walls fall, so two outlines are of one level if at least half their pieces are the same.
fn is_one_level(one: &Outline, other: &Outline) -> bool {
    let pieces = |outline: &Outline| -> BTreeSet<Vec<[u32; 3]>> {
        outline.pieces().iter().map(|it| it.points.iter().map(|at| at.map(f32::to_bits)).collect()).collect()
    };
    one == other || {
        let (one, other) = (pieces(one), pieces(other));
        2 * one.intersection(&other).count() >= one.len().max(other.len())
    }
}

impl Playtest {
    /// Replays the capture once.
    pub fn of(capture: &Capture) -> Self {
        let (mut visits, mut cast) = (Vec::<Visit>::new(), Cast::default());
        let (mut outline, mut walking) = (None, BTreeMap::new());
        capture.replay(|step, frame| {
            let world = &frame.world;
            cast.meet(world, step);
            if outline.as_ref() != Some(world.outline()) {
                let before = outline.replace(world.outline().clone());
                match (before, visits.last_mut()) {
                    (Some(before), _) if is_one_level(&before, world.outline()) => {}
                    // A game may give its outline only after its first steps.
                    (Some(before), Some(visit)) if before.is_empty() => visit.scenery = Scenery::of(world),
                    _ => {
                        visits.push(Visit {
                            scenery: Scenery::of(world),
                            spottings: Vec::new(),
                            routes: Vec::new(),
                        });
                        walking.clear();
                    }
                }
            }
            let Some(Visit { spottings, routes, .. }) = visits.last_mut() else { return };
            let seconds = world.now().saturating_sub(capture.start()).as_secs_f64();
            let tick = (step - capture.first_step()) as u32;
            spottings.extend(cast.spottings(world, tick).into_iter().map(|spotting| (spotting, seconds)));
            for target in world.targets().filter(|target| !target.is_thing()) {
                let at = on_plan(world, target.pose().position);
                let route = walking.get(&target.id()).map(|&index: &usize| &mut routes[index]);
                match route.and_then(|route| Some((route.last()?.distance(at), route))) {
                    Some((..STRIDE, _)) => {}
                    Some((..JUMP, route)) => route.push(at),
                    _ => {
                        walking.insert(target.id(), routes.len());
                        routes.push(vec![at]);
                    }
                }
            }
        });
        Self { visits }
    }
}

impl LevelReport {
    /// One for each level, the most played first.
    pub fn of(playtests: &[Playtest]) -> Vec<Self> {
        let mut reports = Vec::<(&Outline, Self)>::new();
        for (capture, playtest) in playtests.iter().enumerate() {
            for visit in &playtest.visits {
                let outline = visit.scenery.outline();
                let index =
                    reports.iter().position(|(known, _)| is_one_level(known, outline)).unwrap_or_else(|| {
                        let (captures, marks, routes) = Default::default();
                        let (level, area) = (visit.scenery.level(), Rect::around([Vec2::ZERO]));
                        reports.push((outline, Self { level, area, captures, marks, routes }));
                        reports.len() - 1
                    });
                let report = &mut reports[index].1;
                report.captures.insert(capture);
                report.routes.extend(visit.routes.iter().cloned());
                let mark = |(spotting, seconds): &(Spotting, f64)| Mark {
                    capture,
                    seconds: *seconds,
                    spotting: spotting.clone(),
                };
                report.marks.extend(visit.spottings.iter().map(mark));
            }
        }
        let mut reports: Vec<_> = reports.into_iter().map(|(_, report)| report).collect();
        for report in &mut reports {
            let walls =
                report.level.walls.iter().flat_map(|wall| &wall.points).map(|&corner| Vec2::from(corner));
            let marks = report.marks.iter().flat_map(|mark| [mark.spotting.from, mark.spotting.at]);
            report.area = Rect::around(walls.chain(marks).chain(report.routes.iter().flatten().copied()));
        }
        reports.sort_by_key(|report| std::cmp::Reverse(report.captures.len()));
        reports
    }

    /// Each guard with how many spottings are its, the most first.
    pub fn guards(&self) -> Vec<(&lookout_schema::Name, usize)> {
        let mut counts = BTreeMap::new();
        self.marks.iter().for_each(|mark| *counts.entry(&mark.spotting.guard).or_insert(0) += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        counts
    }
}
