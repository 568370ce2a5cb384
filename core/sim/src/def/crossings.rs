//! Spots walls that cross one another so often that merging them would take minutes and gigabytes.

use crate::geometry::{Point, Segment, sides};

const MOST_CROSSINGS: usize = 100_000;
/// Counting every crossing is itself too slow, so this many lines stand for the rest.
const SAMPLES: usize = 64;

/// An error message if these outlines cross too often. Each says whether it is closed.
pub fn too_many_crossings<P: AsRef<[Point]>>(
    outlines: impl IntoIterator<Item = (P, bool)>,
) -> Option<String> {
    let mut lines = Vec::new();
    outlines.into_iter().for_each(|(points, closed)| lines.extend(sides(points.as_ref(), closed)));
    if lines.len().saturating_mul(lines.len()) / 2 <= MOST_CROSSINGS {
        return None;
    }
    let parts = |line: Segment, other: Segment| line.side(other.from) * line.side(other.to) < 0.0;
    let crossings = |sample: usize| {
        let line = lines[sample * lines.len() / SAMPLES];
        lines.iter().filter(|other| parts(line, **other) && parts(**other, line)).count()
    };
    let mut counts: Vec<_> = (0..SAMPLES).map(crossings).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    // A lower bound from the worst `samples` lines. Taking eight or more keeps a few long walls from counting.
    let estimate = |samples: usize| counts[samples - 1] * (lines.len() * samples / SAMPLES) / 2;
    let too_many = [8, 16, 32, SAMPLES].into_iter().any(|samples| estimate(samples) > MOST_CROSSINGS);
    too_many.then(|| format!("the walls cross one another more than {MOST_CROSSINGS} times"))
}
