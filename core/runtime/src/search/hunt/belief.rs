//! How likely the target is to be in each cell: waves lay belief, it seeps, and looking clears it.

use glam::Vec3;

use super::{Hunt, floor_map::AROUND};
use crate::{PlaceDef, PlaceId, id::Arena, place::Place, search::storeys::same_storey, time::Time};

/// Belief moves in steps of this many seconds, whatever the frame rate.
const STEP: f32 = 0.25;
/// After a longer gap than this many seconds, the steps before are skipped.
const LONGEST_GAP: f32 = 2.0;
/// A sign that may not be the target's is looked into for this many metres round it,
const SIDE_REACH: f32 = 10.0;
/// where it counts this many times as much as the hunt's own.
const SIDE_WEIGHT: f32 = 2.0;
/// Ground was watched as the front crossed it, if it was seen within this many seconds of that.
const WATCHED_WITHIN: f32 = 0.6;
/// What each watched cell leaves of the flow through it.
const SLIPS_PAST: f32 = 0.4;
/// Within these metres of the sign the target was in view anyway, so being watched tells nothing.
const IN_VIEW: f32 = 3.0;
/// A target does not stop at once: a cell has its full weight from this many metres on.
const GETAWAY: f32 = 12.0;
/// What each closed side adds to a cell's weight. People hide along walls and in corners.
const NOOK: f32 = 0.1;
/// The share of its weight that a cell at the end of the reach lacks.
const FAR_FADE: f32 = 0.7;
/// Belief under this share of the greatest is not worth a ray.
const NEGLIGIBLE: f32 = 0.01;
/// A goal that could not be reached takes the belief within these metres of it along.
const SHUT_OFF: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Belief {
    /// It means something only beside the other cells'.
    pub weight: f32,
    /// Whether a front has been here.
    pub reached: bool,
    /// When it was last seen to be empty.
    pub seen: Time,
}

/// A place that hides someone from every look, and has to be opened.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HidingPlace {
    pub cell: usize,
    pub place: Vec3,
    pub checked: bool,
}

impl Belief {
    pub const NONE: Self = Self { weight: 0.0, reached: false, seen: Time::NEVER };
}

impl Hunt {
    /// How far the wave at this index goes.
    pub(super) fn reach_of(&self, wave: usize) -> f32 {
        if wave == 0 { self.settings.reach } else { self.settings.reach.min(SIDE_REACH) }
    }

    /// Takes the steps that are due.
    pub fn advance(&mut self, places: &Arena<PlaceId, Place>, now: Time) {
        if !now.within(self.clock, LONGEST_GAP) {
            self.clock = now.minus(LONGEST_GAP);
        }
        while now.waited(self.clock, STEP) {
            self.clock = self.clock.plus(STEP);
            for wave in 0..self.waves.len() {
                for cell in self.waves[wave].pass(self.settings.target_speed, self.clock) {
                    self.lay(wave, cell);
                    self.note_hiding_places(cell, places);
                }
            }
            self.seep();
            self.peak = self.greatest_weight();
        }
    }

    fn lay(&mut self, index: usize, cell: usize) {
        let (reach, map) = (self.reach_of(index), &self.survey.map);
        let (wave, belief) = (&mut self.waves[index], &mut self.beliefs[cell]);
        let way = wave.ways[cell];
        let crossed = wave.sign.at.plus(way / self.settings.target_speed);
        let watched = way > IN_VIEW
            && crossed.within(belief.seen, WATCHED_WITHIN)
            && belief.seen.within(crossed, WATCHED_WITHIN);
        let flow = wave.flow_into(cell, map, self.settings.lean) * if watched { SLIPS_PAST } else { 1.0 };
        wave.flows[cell] = Some(flow);

        let walls = AROUND.len().saturating_sub(map.cells()[cell].links.len());
        let nook = 1.0 + NOOK * walls.min(5) as f32;
        let far = 1.0 - FAR_FADE * (way / reach) * (way / reach);
        let near = if index == 0 { 0.5 + 0.5 * (way / GETAWAY).min(1.0) } else { SIDE_WEIGHT };
        let gain = (flow * nook * far * near - belief.weight).max(0.0);
        belief.weight += gain;
        belief.reached = true;
        self.laid += gain;
    }

    fn note_hiding_places(&mut self, cell: usize, places: &Arena<PlaceId, Place>) {
        let (at, size) = (self.survey.map.cells()[cell].place, self.survey.map.cell_size);
        for (_, &Place { position: place, .. }) in places.tagged(PlaceDef::HIDING) {
            let is_new = || self.hiding_places.iter().all(|known| known.place != place);
            if same_storey(place, at) && place.distance(at) <= size && is_new() {
                self.hiding_places.push(HidingPlace { cell, place, checked: false });
            }
        }
    }

    fn seep(&mut self) {
        let map = &self.survey.map;
        let rate = self.settings.refill * STEP / AROUND.len() as f32 * map.cell_size;
        for (index, cell) in map.cells().iter().enumerate() {
            for &(other, metres) in cell.links.iter().filter(|link| link.0 > index) {
                let (here, there) = (self.beliefs[index], self.beliefs[other]);
                if here.reached && there.reached {
                    let flow = (here.weight - there.weight) * rate / metres.max(map.cell_size);
                    self.beliefs[index].weight -= flow;
                    self.beliefs[other].weight += flow;
                }
            }
        }
    }

    pub fn greatest_weight(&self) -> f32 {
        self.beliefs.iter().map(|belief| belief.weight).fold(0.0, f32::max)
    }

    /// The share of all the belief so far that has not been cleared.
    pub fn belief_left(&self) -> f32 {
        let left: f32 = self.beliefs.iter().map(|belief| belief.weight).sum();
        if self.laid > 0.0 { (left / self.laid).min(1.0) } else { 1.0 }
    }

    /// Whether a look at a cell could change anything.
    pub fn is_worth_a_look(&self, cell: usize) -> bool {
        self.beliefs[cell].weight > NEGLIGIBLE * self.peak || self.waves.iter().any(|it| it.is_nearing(cell))
    }

    pub(super) fn hiding_place_in(&self, cell: usize) -> Option<Vec3> {
        self.hiding_places.iter().find(|it| it.cell == cell && !it.checked).map(|it| it.place)
    }

    /// Nobody is in the open in this cell.
    pub fn clear(&mut self, cell: usize, now: Time) {
        let has_cover = self.hiding_place_in(cell).is_some();
        if let Some(belief) = self.beliefs.get_mut(cell) {
            belief.seen = now;
            if !has_cover {
                belief.weight = 0.0;
            }
        }
    }

    /// A guard has stood at this place in the cell.
    pub(super) fn check(&mut self, cell: usize, place: Vec3, now: Time) {
        for hiding_place in self.hiding_places.iter_mut().filter(|it| it.place == place) {
            hiding_place.checked = true;
        }
        self.clear(cell, now);
    }

    /// The way to a cell is shut, as by a door that was locked after the survey.
    pub(super) fn rule_out(&mut self, cell: usize) {
        self.outdated = true;
        let ways = self.survey.map.ways([cell], SHUT_OFF);
        for (belief, _) in self.beliefs.iter_mut().zip(ways).filter(|(_, way)| way.is_finite()) {
            (belief.weight, belief.reached) = (0.0, false);
        }
    }
}
