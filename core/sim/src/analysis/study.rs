//! What Sweep, Rank and Solve measure, and how.
//!
//! A new outcome is a [`Measure`]. If it takes work of a new kind, that is a [`Source`] too.

use std::sync::Arc;

use super::{HideAndSeek, HideRules, Progress, Stopped, Tally};
use crate::{host::Stage, mission::Finder, run::Recording};

/// Ticks between two looks at whether the work is cancelled.
const STRETCH: u32 = 600;

/// An outcome of a scenario that can be plotted, ranked by and solved for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Seconds until any guard first detects any target.
    Detection,
    /// How many guards grew suspicious or left their first state.
    Alerted,
    /// Seconds for which at least one guard was investigating, searching or fighting a Lost target.
    Search,
    /// How many of the scenario's checks hold in this run, whatever seeds and layers they ask for.
    /// Those about its mission are left out, because they are not about one run.
    Checks,
    /// In how many hiding places of a hundred the intruder is found.
    Found,
    /// The median seconds that it takes, where he is found.
    TimeToFind,
    /// The seconds that the mission's quickest route takes.
    Route,
    /// The seconds of its timing window. With no route it is 0, as are the next two.
    Window,
    /// At how many start times of a hundred its best route works.
    StartTimes,
    /// How many players of a hundred get through with slips of timing.
    WithSlips,
}

/// The work that gives a [`Measure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// One run of the scenario as it is. Every study has it.
    Run,
    /// A hunt for each of many hiding places.
    HideAndSeek,
    /// The route finder.
    Finder,
    /// The finder's routes, each played many times.
    Difficulty,
}

impl Measure {
    /// Every one, in the order of the declaration.
    pub const ALL: [Self; 10] = [
        Self::Detection,
        Self::Alerted,
        Self::Search,
        Self::Checks,
        Self::Found,
        Self::TimeToFind,
        Self::Route,
        Self::Window,
        Self::StartTimes,
        Self::WithSlips,
    ];

    /// The work that it takes.
    pub fn source(self) -> Source {
        match self {
            Self::Detection | Self::Alerted | Self::Search | Self::Checks => Source::Run,
            Self::Found | Self::TimeToFind => Source::HideAndSeek,
            Self::Route | Self::Window => Source::Finder,
            Self::StartTimes | Self::WithSlips => Source::Difficulty,
        }
    }
}

/// The outcome that is asked for, with the options of the work behind it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Study {
    /// What is asked for.
    pub measure: Measure,
    /// For the measures of hide and seek.
    pub hiding: HideRules,
}

impl Study {
    /// With the usual options.
    pub fn of(measure: Measure) -> Self {
        Self { measure, hiding: HideRules::default() }
    }

    /// All that it gives: what is asked for, and whatever comes of the same work.
    pub fn measures(&self) -> impl Iterator<Item = Measure> + Clone + use<> {
        let sources = [Source::Run, self.measure.source()];
        Measure::ALL.into_iter().filter(move |measure| sources.contains(&measure.source()))
    }

    /// Does the work on one stage. `progress` only cancels it.
    pub(super) fn run(&self, stage: Arc<Stage>, progress: &Progress) -> Result<(Recording, Tally), Stopped> {
        let mut run = Recording::start_lean(stage);
        while !run.extend(STRETCH) {
            progress.check()?;
        }
        let mut tally = Tally::of(&run);
        let def = run.stage().def();
        let starts_too_late = def.mission.as_ref().is_some_and(|mission| mission.start >= def.duration);
        match self.measure.source() {
            Source::Run => {}
            Source::Finder | Source::Difficulty if starts_too_late => {
                for measure in [Measure::Window, Measure::StartTimes, Measure::WithSlips] {
                    tally.set(measure, Some(0.0));
                }
            }
            Source::HideAndSeek => {
                let played = HideAndSeek::play(run.stage(), &self.hiding, &progress.part())?;
                tally.set(Measure::Found, Some(played.percent_found()));
                tally.set(Measure::TimeToFind, played.median_seconds());
            }
            Source::Finder => {
                let progress = &progress.part();
                let mut finder = Finder::new(run.stage(), progress)?;
                tally.set(Measure::Route, finder.quickest(progress)?.route().map(|route| route.seconds));
                tally.set(
                    Measure::Window,
                    Some(finder.window(progress)?.map_or(0.0, |window| window.seconds)),
                );
            }
            Source::Difficulty => {
                let progress = &progress.part();
                let difficulty = Finder::new(run.stage(), progress)?.difficulty(progress)?;
                let percent = |share: Option<f32>| Some((share.unwrap_or(0.0) * 100.0).round());
                tally.set(Measure::StartTimes, percent(difficulty.start_times()));
                tally.set(Measure::WithSlips, percent(difficulty.with_slips()));
            }
        }
        Ok((run, tally))
    }

    /// What stands in for a measure that never happened, where one must be compared with others.
    pub(super) fn never(&self, measure: Measure, stage: &Stage) -> f32 {
        match measure.source() {
            Source::Run | Source::Finder | Source::Difficulty => stage.def().duration,
            Source::HideAndSeek => self.hiding.within,
        }
    }

    /// How near to a wanted value of the measure is near enough.
    pub(super) fn tolerance(&self, stage: &Stage, wanted: f32) -> f32 {
        match self.measure {
            Measure::Detection | Measure::Search => {
                let intervals = stage.library().presets.values().map(|it| it.def().meter.interval);
                intervals.fold(0.0, f32::max) + 1.01 * stage.seconds(1) as f32
            }
            Measure::Alerted | Measure::Checks => 0.0,
            // One hunt either way.
            Measure::Found => 100.0 / f32::from(self.hiding.places.max(1)),
            Measure::TimeToFind => (wanted / 20.0).max(0.5),
            Measure::Route => (wanted * 0.03).max(0.2),
            Measure::Window => 0.11,
            // One trial either way.
            Measure::StartTimes | Measure::WithSlips => 4.0,
        }
    }
}
