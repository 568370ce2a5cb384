//! What is made of playtests: a scenario of a stretch of a game's run, and an overview of many captures.
//!
//! Targets retrace their routes to the millisecond. Guards are simulated, so that an edit changes what they do,
//! and so they drift from where the game had them. The scenario is therefore run before it is given out, and
//! begins later if that is what it takes to spot the player when the game did.

mod orders;
mod overview;
mod posts;
mod route;
mod scenario;
mod simplify;
mod survey;

use std::{ops::RangeInclusive, sync::Arc};

use lookout_schema::Name;

pub use self::overview::{LevelReport, Mark, Playtest};
use self::survey::Survey;
use crate::{
    def::{CheckDef, Expectation, Library, ScenarioDef},
    host::{Simulation, Spotting, Stage},
    level::LevelCache,
    run::{Progress, Recording, Stopped},
};

/// The most seconds that are kept before the spotting, and after it.
const LEAD: f64 = 120.0;
const TAIL: f64 = 30.0;
/// The later beginnings that are tried, in seconds before the guard first noticed anything.
const SHORTER_LEADS: [f64; 7] = [60.0, 30.0, 15.0, 8.0, 4.0, 2.0, 1.0];
/// A spotting this many seconds from the game's ends the search.
const CLOSE_ENOUGH: f64 = 0.2;
/// A trial run waits this many seconds past the game's spotting for its own.
const PATIENCE: f64 = 5.0;
/// A check of the spotting leaves this many seconds to each side of it.
const SLACK: f64 = 0.5;

/// Which part of a run to make a scenario of.
#[derive(Clone, Debug, PartialEq)]
pub enum Stretch {
    /// What led to the last spotting up to this tick, or else to the first after it.
    Around(u32),
    /// Just these ticks.
    Ticks(RangeInclusive<u32>),
}

/// A scenario made from a game's run, and how well it matches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reenactment {
    /// The scenario.
    pub def: ScenarioDef,
    /// The presets and layers that it names, as the game had them.
    pub library: Library,
    /// When it begins, in the seconds of the game's recording.
    pub from: f64,
    /// Its first spotting as the game had it.
    pub in_game: Option<Spotted>,
    /// The same in its own run.
    pub in_run: Option<Spotted>,
    /// What the game did that a scenario cannot say, a phrase for each kind.
    pub left_out: Vec<&'static str>,
}

/// Who first detected whom.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spotted {
    /// Who did.
    pub guard: Name,
    /// Whom.
    pub target: Name,
    /// When, in the scenario's seconds.
    pub seconds: f64,
}

impl Reenactment {
    /// A run that spots the player within this many seconds of the game is true to it.
    pub const TOLERANCE: f64 = 0.25;

    /// Fails for a recording that is not a game's, and for a game that no scenario can hold.
    pub fn of(run: &Recording, stretch: &Stretch, progress: &Progress) -> Result<Self, Stopped> {
        let run = &run.frozen();
        let captured = run.stage().captured.as_ref();
        let captured = captured.ok_or_else(|| Stopped::Refused("this is a scenario already".to_owned()))?;
        let (ticks, spotting) = choose(run, stretch);
        let survey = Survey::of(captured, ticks.clone());
        let starts = match spotting.filter(|_| matches!(stretch, Stretch::Around(_))) {
            Some(spotting) => starts(run, &survey, spotting),
            None => vec![*ticks.start()],
        };
        let (mut levels, mut best) = (LevelCache::default(), None::<Self>);
        for start in starts {
            let mut tried = scenario::build(run, &survey, start, spotting);
            let stage = Stage::new(tried.def.clone(), tried.library.clone(), &mut levels)?;
            tried.in_run = first_spotting(stage, tried.in_game.as_ref(), progress)?;
            if tried.miss() <= CLOSE_ENOUGH {
                return Ok(tried);
            }
            // Of two that miss alike, the longer is the better scenario.
            if best.as_ref().is_none_or(|best| tried.miss() < best.miss() - CLOSE_ENOUGH / 10.0) {
                best = Some(tried);
            }
        }
        best.ok_or_else(|| Stopped::Refused("the game took no step in that stretch".to_owned()))
    }

    /// The seconds between the two spottings. It is infinite if only one of the runs has a spotting.
    pub fn miss(&self) -> f64 {
        match (&self.in_game, &self.in_run) {
            (Some(game), Some(run)) => (game.seconds - run.seconds).abs(),
            (None, None) => 0.0,
            (Some(_), None) | (None, Some(_)) => f64::INFINITY,
        }
    }

    /// A check that holds the scenario to what happens in it now.
    pub fn check(&self) -> CheckDef {
        CheckDef::new(match &self.in_run {
            Some(Spotted { guard, target, seconds }) => Expectation::Detected {
                target: Some(target.clone()),
                guard: Some(guard.clone()),
                after: (((seconds - SLACK) * 10.0).floor().max(0.0) / 10.0) as f32,
                by: (((seconds + SLACK) * 10.0).ceil() / 10.0) as f32,
            },
            None => Expectation::NeverDetected { target: None, guard: None },
        })
    }
}

/// The most ticks that the scenario may cover, and the spotting that it is about.
fn choose<'a>(run: &'a Recording, stretch: &Stretch) -> (RangeInclusive<u32>, Option<&'a Spotting>) {
    let (stage, all) = (run.stage(), run.spottings());
    let around = match stretch {
        Stretch::Around(tick) => *tick,
        Stretch::Ticks(ticks) => {
            let ticks = (*ticks.start()).min(run.ticks())..=(*ticks.end()).min(run.ticks());
            return (ticks.clone(), all.iter().find(|it| ticks.contains(&it.tick)));
        }
    };
    let index = all.partition_point(|it| it.tick <= around).saturating_sub(1);
    let spotting = all.get(index);
    let middle = stage.seconds(spotting.map_or(around, |it| it.tick));
    let same_target = |other: &&Spotting| spotting.is_some_and(|it| it.target == other.target);
    let after_previous = all.iter().take(index).rfind(same_target).map_or(0, |it| it.tick + 1);
    let first = stage.tick_at(middle - LEAD).max(after_previous);
    (first..=stage.tick_at(middle + TAIL).min(run.ticks()), spotting)
}

/// The ticks at which the scenario could begin, the earliest first. A scenario's guards start out remembering nothing.
fn starts(run: &Recording, survey: &Survey, spotting: &Spotting) -> Vec<u32> {
    let (stage, first) = (run.stage(), *survey.ticks.start());
    let spotter = survey.guards.iter().find(|guard| guard.name == spotting.guard);
    let is_blank = |tick: u32| spotter.and_then(|guard| guard.at(tick)).is_none_or(|it| it.blank);
    let all_at_ease = |tick: u32| survey.guards.iter().all(|it| it.at(tick).is_none_or(|it| it.is_at_ease()));
    let last_blank = (first..spotting.tick).rfind(|&tick| is_blank(tick));
    let latest = last_blank.unwrap_or(first);
    // Guards think on a grid of the game's clock. From a whole second of it, the scenario's grid is the same.
    let on_the_second = |tick: u32| {
        let clock = stage.clock(tick).as_secs_f64();
        stage.tick_at(stage.seconds(tick) + clock.ceil() - clock) + 1
    };
    let leads = SHORTER_LEADS.map(|lead| stage.seconds(latest) - lead).into_iter();
    let leads = leads.filter(|&seconds| seconds > stage.seconds(first)).map(|it| stage.tick_at(it));
    let settled = (first..=latest).find(|&tick| all_at_ease(tick));
    let mut starts: Vec<_> = settled.into_iter().chain(leads).map(on_the_second).collect();
    starts.retain(|&tick| tick <= latest && is_blank(tick));
    starts.extend([latest].into_iter().chain((first == 0 || all_at_ease(first)).then_some(first)));
    starts.sort_unstable();
    starts.dedup();
    starts
}

/// The run's first detection of the target that the game's was of, or of any target if the game had none.
fn first_spotting(
    stage: Arc<Stage>,
    in_game: Option<&Spotted>,
    progress: &Progress,
) -> Result<Option<Spotted>, Stopped> {
    let mut moment = Simulation::new(Arc::clone(&stage));
    let counts = |target: &Name| match in_game {
        Some(spotted) => spotted.target == *target,
        None => stage.def().targets.iter().any(|it| it.name == *target),
    };
    while !moment.finished() && in_game.is_none_or(|it| moment.seconds() < it.seconds + PATIENCE) {
        progress.check()?;
        let mut detections = moment.step().iter().filter_map(|event| Some((event, event.detected()?)));
        if let Some((event, target)) = detections.find(|(_, target)| counts(target)) {
            let (guard, target, seconds) = (event.who.clone(), target.clone(), stage.seconds(event.tick));
            return Ok(Some(Spotted { guard, target, seconds }));
        }
    }
    Ok(None)
}

/// To the centimetre, so that the file stays readable.
fn tidy_place(place: glam::Vec2) -> [f32; 2] {
    ((place * 100.0).round() / 100.0 + 0.0).into()
}

/// Rounded down, so that what happened in a tick is due in that tick.
fn milliseconds(seconds: f64) -> u64 {
    (seconds * 1000.0 + 1e-3) as u64
}

fn seconds(milliseconds: u64) -> f32 {
    (milliseconds as f64 / 1000.0) as f32
}
