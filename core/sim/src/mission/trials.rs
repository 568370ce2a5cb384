//! Plays a route in the runtime at other times and with slips, and measures how near the guards it comes.

use glam::Vec2;
use lookout_schema::Name;
use rand_pcg::{Pcg32, rand_core::Rng};

use super::{Route, course::Course, replay::Replay, time::seconds};
use crate::{
    def::ScriptStep,
    exposure::away,
    host::Simulation,
    run::{Progress, Stopped, varied},
};

/// How many start times are tried, and how many players with slips.
const TRIALS: u32 = 25;
/// The most by which a player is early or late in ending a wait, or hesitates before a move, in seconds.
const SLIP: [f32; 2] = [0.5, 0.15];
/// Closeness is measured so often, in seconds,
const EVERY: f32 = 0.5;
/// to the guards within this many metres on foot.
const NEAR: f32 = 15.0;

/// How near a route comes to the guards, by the distance on foot.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Closeness {
    /// Twice a second: the time, the place, and the sum over the guards of 1 / distance³, which is what players feel as risk.
    pub along: Vec<(f32, Vec2, f32)>,
    /// That sum over the whole route, in seconds at 1 m from one guard.
    pub total: f32,
    /// The guard that it comes nearest to, how near, and where.
    pub nearest: Option<(Name, f32, Vec2)>,
}

impl Closeness {
    /// One of the values [along](Self::along) a route on a scale to draw: 1 at 1 m from a guard, and 0 at 8 m.
    pub fn risk(value: f32) -> f32 {
        ((8.0 - libm::cbrtf(value).recip()) / 7.0).clamp(0.0, 1.0)
    }
}

/// Runs that are ready for a route to be played in them.
pub(super) struct Trials<'a> {
    course: &'a Course,
    /// The guards at start times all through the scenario, in a run with room for a route after each.
    starts: Vec<Simulation>,
}

impl<'a> Trials<'a> {
    pub fn new(course: &'a Course, progress: &Progress) -> Result<Self, Stopped> {
        let horizon = seconds(course.horizon);
        // A run may have only so many ticks.
        let longer = varied(course.stage(), |def, _| def.duration = 2.0 * horizon + 10.0)
            .unwrap_or_else(|_| course.stage().clone());
        let mut run = Simulation::new(longer.with_script(course.player, vec![away()]));
        let mut starts = Vec::new();
        for trial in 0..TRIALS {
            // Steps of the golden ratio do not fall in with any patrol's period.
            starts.push(longer.tick_at(f64::from(horizon) * (f64::from(trial) * 0.618_034).fract()));
        }
        starts.sort_unstable();
        let mut moments = Vec::new();
        for tick in starts {
            while run.tick() < tick {
                progress.check()?;
                run.step();
            }
            moments.push(run.clone());
        }
        Ok(Self { course, starts: moments })
    }

    fn share_won(&self, runs: &[Simulation], progress: &Progress) -> Result<f32, Stopped> {
        let won = progress.each(runs, |run| {
            Ok(Replay::new(self.course, run.clone(), progress)?.is_clean_win(self.course))
        })?;
        Ok(won.into_iter().filter(|won| *won).count() as f32 / TRIALS as f32)
    }

    fn with_script(&self, moment: &Simulation, script: Vec<ScriptStep>) -> Simulation {
        moment.restaged(&moment.stage().with_script(self.course.player, script))
    }

    /// The share of start times at which the route, played just as it is, is unnoticed.
    pub fn start_times(&self, route: &Route, progress: &Progress) -> Result<f32, Stopped> {
        let later = |moment: &Simulation| {
            let enters = ScriptStep::Teleport { to: self.course.target().at };
            let before = [away(), ScriptStep::Wait(moment.seconds() as f32), enters];
            self.with_script(moment, [&before[..], &route.script].concat())
        };
        self.share_won(&Vec::from_iter(self.starts.iter().map(later)), progress)
    }

    /// The share of players who get through, when each one's timing slips in a way of his own.
    pub fn with_slips(&self, route: &Route, progress: &Progress) -> Result<f32, Stopped> {
        let player = |trial: u32| {
            let mut random = Pcg32::new(self.course.stage().def().seed, trial.into());
            let mut share = || random.next_u32() as f32 / u32::MAX as f32;
            let (mut script, mut behind) = (Vec::new(), 0.0);
            for step in &route.script {
                // He watches the guards while he waits, so a wait makes up for the time that he has lost.
                let (planned, wanted) = match step {
                    ScriptStep::Wait(seconds) => (*seconds, seconds - behind + (share() - share()) * SLIP[0]),
                    _ if step.gait().is_some() => (0.0, share() * share() * SLIP[1]),
                    _ => (0.0, 0.0),
                };
                behind += wanted.max(0.0) - planned;
                script.push(ScriptStep::Wait(wanted.max(0.0)));
                script.extend(Some(step.clone()).filter(|step| !matches!(step, ScriptStep::Wait(_))));
            }
            self.with_script(&self.starts[0], script)
        };
        self.share_won(&Vec::from_iter((0..TRIALS).map(player)), progress)
    }

    pub fn closeness(&self, route: &Route, progress: &Progress) -> Result<Closeness, Stopped> {
        let (mut run, mut closeness) = (self.course.run_of(route.script.clone()), Closeness::default());
        for seconds in (0..=(route.end() / EVERY) as u32).map(|sample| sample as f32 * EVERY) {
            progress.check()?;
            while run.tick() < run.stage().tick_at(seconds.into()) {
                run.step();
            }
            let (at, mut sum) = (run.targets()[self.course.player].position(), 0.0);
            for guard in run.guards().iter().filter(|it| !it.is_down() && it.position().distance(at) <= NEAR)
            {
                let way = run.navigation().route(at, guard.position());
                let Some(metres) = Some(way.length()).filter(|&metres| !way.partial && metres <= NEAR) else {
                    continue;
                };
                sum += (metres * metres * metres).max(1.0).recip();
                if closeness.nearest.as_ref().is_none_or(|(_, nearest, _)| metres < *nearest) {
                    closeness.nearest = Some((guard.name().clone(), metres, at));
                }
            }
            closeness.along.push((seconds, at, sum));
            closeness.total += sum * EVERY;
        }
        Ok(closeness)
    }
}
