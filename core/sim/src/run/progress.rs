//! Lets another thread watch long work, and stop it.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use lookout_schema::Problem;
use rayon::prelude::*;

/// How far some work has got.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: Arc<AtomicBool>,
}

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// [`Progress::cancel`] was called.
    Cancelled,
    /// The question cannot be answered, for this reason.
    Refused(String),
}

impl Progress {
    /// How much of the present pass is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Makes the work end soon, with [`Stopped::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// For work inside one item of a pass. It is cancelled together with this, and keeps its own count.
    #[must_use]
    pub fn part(&self) -> Self {
        Self { cancelled: Arc::clone(&self.cancelled), ..Self::default() }
    }

    /// Fails once the work is cancelled.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancelled.load(Relaxed) { Err(Stopped::Cancelled) } else { Ok(()) }
    }

    /// One pass of `work` over `items` on every core. The results are in the items' order.
    pub fn each<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        self.done.store(0, Relaxed);
        self.total.store(items.len(), Relaxed);
        let counted = |item| {
            let result = self.check().and_then(|()| work(item));
            self.done.fetch_add(1, Relaxed);
            result
        };
        // Collected whole first, so that the same failure is the first on any number of threads.
        items.par_iter().map(counted).collect::<Vec<_>>().into_iter().collect()
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Cancelled => "it was cancelled",
            Self::Refused(why) => why,
        })
    }
}

impl std::error::Error for Stopped {}

impl From<Vec<Problem>> for Stopped {
    fn from(problems: Vec<Problem>) -> Self {
        let first = problems.into_iter().find(Problem::is_error);
        Self::Refused(first.map(|problem| problem.message).unwrap_or_default())
    }
}

impl From<lookout_runtime::Error> for Stopped {
    fn from(error: lookout_runtime::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
