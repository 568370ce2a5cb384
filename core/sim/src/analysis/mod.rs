//! Answers design questions by running the runtime many times. Nothing here knows a rule of its own.
//!
//! Work is spread over rayon's threads, and every result is the same on any number of them.

mod card;
mod detection;
mod dial;
mod map;
mod progress;
mod rank;
mod solve;
pub(crate) mod stakeout;
mod sweep;
mod tally;
mod watched;

use std::sync::Arc;

pub use card::{Card, Hunt, STANCES, SpotCurve, Stay};
pub use detection::detection_map;
pub use dial::Dial;
pub use map::{Grid, LevelMap, Spot};
pub use progress::{Progress, Stopped};
pub use rank::{Effect, rank};
pub use solve::{Feel, Solution, solve};
pub use sweep::{Sweep, SweepAxis, SweepPoint};
pub use tally::{Measure, Summary, Tally};
pub use watched::watched_map;

use crate::{Cast, Stage, def::ScenarioDef};

/// A capture can only be replayed as it was.
fn simulated(stage: &Stage) -> Result<(), Stopped> {
    let refusal = || Stopped::Refused("a capture from a game cannot be run in another way".to_owned());
    stage.capture().map_or(Ok(()), |_| Err(refusal()))
}

/// The same stage with changes, on the level that is already built.
pub(crate) fn varied(
    stage: &Stage,
    change: impl FnOnce(&mut ScenarioDef, &mut Cast),
) -> Result<Arc<Stage>, Stopped> {
    simulated(stage)?;
    let (mut def, mut cast) = (stage.def().clone(), stage.cast().clone());
    change(&mut def, &mut cast);
    Ok(Stage::new(def, cast, &mut stage.level().clone().into())?)
}
