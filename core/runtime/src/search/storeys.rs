//! Finds floors above each other, by asking the game for floor a storey up and a storey down.

use glam::Vec3;

/// Heights within these metres of each other belong to one storey.
const SAME_STOREY: f32 = 1.5;
/// Metres up and down to ask at. It is not a round number, so that no real floor lies at just that height.
const PROBE_RISE: f32 = 2.83;
/// A game that knows no heights answers with the one that it was asked, give or take these metres.
const SAME_HEIGHT: f32 = 0.005;

pub(super) fn same_storey(one: Vec3, other: Vec3) -> bool {
    (one.z - other.z).abs() <= SAME_STOREY
}

/// Where to ask for other storeys from a cell. One column in four is enough to find them.
pub(super) fn storey_probes([x, y]: [i32; 2], place: Vec3) -> impl Iterator<Item = Vec3> {
    let rises = if x % 2 == 0 && y % 2 == 0 { &[PROBE_RISE, -PROBE_RISE][..] } else { &[] };
    rises.iter().map(move |&rise| place + Vec3::Z * rise)
}

/// Whether an answer only repeats the height that was asked, and so says nothing of any real floor.
pub(super) fn repeats_height(asked: Vec3, answer: Vec3) -> bool {
    (asked.z - answer.z).abs() < SAME_HEIGHT
}
