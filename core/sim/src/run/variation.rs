//! Runs a stage with changes, for checks and analysis.

use std::sync::Arc;

use super::Stopped;
use crate::{
    def::{Library, ScenarioDef},
    host::Stage,
};

/// A capture can only be replayed as it was.
pub(super) fn simulated(stage: &Stage) -> Result<(), Stopped> {
    let refusal = || Stopped::Refused("a capture from a game cannot be run in another way".to_owned());
    stage.capture().map_or(Ok(()), |_| Err(refusal()))
}

/// The same stage with changes, on the level that is already built.
pub(crate) fn varied(
    stage: &Stage,
    change: impl FnOnce(&mut ScenarioDef, &mut Library),
) -> Result<Arc<Stage>, Stopped> {
    simulated(stage)?;
    let (mut def, mut library) = (stage.def().clone(), stage.library().clone());
    change(&mut def, &mut library);
    Ok(Stage::new(def, library, &mut stage.level().clone().into())?)
}
