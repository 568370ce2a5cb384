//! Whole runs: recording them, steering them, comparing them and running them again with changes.

mod entered;
mod follower;
mod keyframes;
mod outcome;
pub(crate) mod probe;
mod problems;
mod progress;
mod recording;
mod sense_tracer;
mod take;
mod variation;

pub use follower::Follower;
pub use outcome::{Change, Milestone, Outcome, Outcomes, first_difference};
pub(crate) use problems::unreachable_goals;
pub use problems::{Flicker, RunProblems};
pub use progress::{Progress, Stopped};
pub use recording::{Cursor, Lane, Recording, Sample, StateSpan};
pub use sense_tracer::{Hearing, SenseTracer, Sighting};
pub use take::{Controls, Take};
pub(crate) use variation::varied;
