//! Finds room beside an owner, clear of every actor and of all that has been placed.

use eframe::egui::{Pos2, Rect, Vec2, vec2};

/// How much further from its owner each ring of slots is than the first, in points.
const RINGS: [f32; 5] = [0.0, 21.0, 43.0, 67.0, 97.0];
const DIRECTIONS: [Vec2; 8] = [
    vec2(0.0, -1.0),
    vec2(0.0, 1.0),
    vec2(1.0, 0.0),
    vec2(-1.0, 0.0),
    vec2(1.0, -1.0),
    vec2(-1.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
];
/// The gap that a label needs to stay in its slot, and the wider one to move in, so that it does not hop about.
const GAPS: [f32; 2] = [1.0, 3.0];

/// A ring and a direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot(usize);

impl Slot {
    /// Whether it is so far out that a line must lead to it.
    pub fn is_far(self) -> bool {
        self.0 >= DIRECTIONS.len()
    }
}

/// The room that is left on the canvas.
pub struct Room {
    area: Rect,
    /// How far round its middle an actor is kept clear.
    clearance: f32,
    actors: Vec<Pos2>,
    taken: Vec<Rect>,
}

impl Room {
    pub fn new(area: Rect, clearance: f32) -> Self {
        Self { area, clearance, actors: Vec::new(), taken: Vec::new() }
    }

    pub fn take(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    pub fn add_actor(&mut self, at: Pos2) {
        self.actors.push(at);
    }

    /// Takes a free slot in the first few `rings`: the one on top, or else the `last` one, or else the nearest.
    pub fn place(
        &mut self,
        owner: Pos2,
        size: Vec2,
        rings: usize,
        last: Option<Slot>,
    ) -> Option<(Slot, Rect)> {
        let rings = rings.clamp(1, RINGS.len());
        let rect = |Slot(slot): Slot| {
            let direction = DIRECTIONS[slot % DIRECTIONS.len()];
            let gap = direction.normalized() * (self.clearance + RINGS[slot / DIRECTIONS.len()]);
            Rect::from_center_size((owner + gap + direction * size / 2.0).round(), size)
        };
        let reach = size + Vec2::splat(2.0 * self.clearance + RINGS[rings - 1] + GAPS[1] + 1.0);
        let around = Rect::from_center_size(owner, 2.0 * reach);
        let taken: Vec<_> = self.taken.iter().filter(|taken| taken.intersects(around)).collect();
        let others: Vec<_> = self.actors.iter().filter(|at| **at != owner && around.contains(**at)).collect();
        let is_free = |&slot: &Slot| {
            let (rect, gap) = (rect(slot), GAPS[usize::from(Some(slot) != last)]);
            self.area.contains_rect(rect)
                && taken.iter().all(|taken| !taken.intersects(rect.expand(gap)))
                && others.iter().all(|at| rect.distance_to_pos(**at) >= self.clearance + gap)
        };
        let count = rings * DIRECTIONS.len();
        let mut slots =
            [Slot(0)].into_iter().chain(last.filter(|it| it.0 < count)).chain((1..count).map(Slot));
        let placed = slots.find(is_free).map(|slot| (slot, rect(slot)))?;
        self.taken.push(placed.1);
        Some(placed)
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_label_never_sits_on_an_actor_or_another_label(
            wishes in prop::collection::vec((0.0..400.0f32, 0.0..300.0f32, 15.0..120.0f32, 1..6usize, 0..40usize), 1..40),
        ) {
            let area = Rect::from_min_size(Pos2::ZERO, vec2(400.0, 300.0));
            let (mut room, mut placed) = (Room::new(area, 12.0), Vec::<Rect>::new());
            wishes.iter().for_each(|&(x, y, ..)| room.add_actor(pos2(x, y)));
            for &(x, y, width, rings, last) in &wishes {
                let Some((_, rect)) = room.place(pos2(x, y), vec2(width, 18.0), rings, Some(Slot(last))) else { continue };
                prop_assert!(area.contains_rect(rect) && placed.iter().all(|other| !other.intersects(rect)));
                prop_assert!(wishes.iter().all(|&(x, y, ..)| rect.distance_to_pos(pos2(x, y)) > 11.0));
                placed.push(rect);
            }
            prop_assert!(!placed.is_empty());
        }
    }
}
