//! The Douglas-Peucker method, for any measure of how far a point strays from a chord.

/// The indices to keep of those after `first` and up to `last`, in order, so that no other strays past `tolerance`.
pub(super) fn corners(
    first: usize,
    last: usize,
    tolerance: f32,
    strays: impl Fn([usize; 2], usize) -> f32,
) -> Vec<usize> {
    let (mut kept, mut ends, mut from) = (Vec::new(), Vec::from_iter((first < last).then_some(last)), first);
    while let Some(&to) = ends.last() {
        let furthest = (from + 1..to).map(|index| (index, strays([from, to], index)));
        match furthest.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, by)| *by > tolerance) {
            Some((index, _)) => ends.push(index),
            None => {
                kept.extend(ends.pop());
                from = to;
            }
        }
    }
    kept
}
