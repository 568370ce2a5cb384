use std::sync::atomic::{AtomicU64, Ordering};

/// Tells which of two things came first in this program: a preset's loading, or a reload of its name.
///
/// Only the order is ever read, so the count that the program shares changes no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Serial(u64);

impl Serial {
    pub fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}
