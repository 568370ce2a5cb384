//! What checks and analysis share: ways to try a stage other than as it was written, and to watch that work.

mod progress;
pub mod stakeout;

use std::sync::Arc;

pub use progress::{Progress, Stopped};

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
