//! One guard's own search: the last known place, then hiding places round it.

use glam::{Vec2, Vec3};

use super::movement::THERE;
use crate::{
    PlaceDef,
    guard::data::{Candidate, GuardMut, Progress, Stage},
    queries::ANSWER_PATIENCE,
    space::turned,
};

/// How many points of the disc are considered.
const CANDIDATES: u8 = 32;
/// Turning by this many degrees from each to the next spreads them evenly, like the seeds of a sunflower.
const GOLDEN_ANGLE: f32 = 137.508;
/// A spot is too far if the walk to it is longer than this many radii.
const LONGEST_WALK: f32 = 2.0;
/// One sees past a point if another is in view that is at least this share as far away,
const PAST: f32 = 0.85;
/// and within the angle that has this cosine.
const BESIDE: f32 = 0.64;
/// Each metre of a detour counts this many more times.
const DETOUR_COST: f32 = 2.0;
/// Spots within these metres of each other, or of the centre, are seen in one go.
const APART: f32 = 1.5;
/// The turn on the spot is four quarter turns, each held this long.
const QUARTER_SECONDS: f32 = 0.6;
/// It goes on turning for up to this many seconds while the game's budget holds its questions back.
const LONGEST_TURN: f32 = 10.0;
/// A last known place this far from the centre starts the search again.
const MOVED: f32 = 1.5;

impl GuardMut<'_> {
    pub fn check_spots(&mut self, last_known: Option<Vec3>, count: u32, radius: f32, pause: f32) {
        let mut spots = std::mem::take(&mut self.mind.activity.spots);
        let centre = match spots.centre {
            Some(centre) if last_known.is_none_or(|place| place.distance(centre) < MOVED) => centre,
            _ => {
                spots.stage = Stage::ToCentre;
                last_known.unwrap_or(self.position())
            }
        };
        spots.centre = Some(centre);
        if matches!(spots.stage, Stage::ToCentre) && self.go_to(centre, THERE) != Progress::Going {
            self.mind.activity.stood = (self.mind.clock, self.body.pose.facing);
            spots.stage = Stage::Turning(self.candidates(centre, radius));
            spots.longest_walk = Some(LONGEST_WALK * radius + self.position().distance(centre));
        }
        if let Stage::Turning(candidates) = &spots.stage {
            let (since, heading) = self.mind.activity.stood;
            let seconds = self.mind.clock.since(since);
            if seconds < (4.0 * QUARTER_SECONDS).max(ANSWER_PATIENCE)
                || spots.held_back && seconds < LONGEST_TURN
            {
                self.face_along(turned(heading, 90.0 * (1.0 + (seconds / QUARTER_SECONDS).floor())));
            } else {
                spots.stage = Stage::Visiting(tour(candidates, count as usize, centre, self.position()));
                self.mind.activity.goal = None;
            }
        }
        if let Stage::Visiting(left) = &mut spots.stage {
            self.visit(left, pause);
        }
        let finished = matches!(&spots.stage, Stage::Visiting(left) if left.is_empty());
        self.mind.woken |= finished && !self.mind.activity.finished;
        self.mind.activity.finished = finished;
        self.mind.activity.spots = spots;
    }

    fn candidates(&mut self, centre: Vec3, radius: f32) -> Vec<Candidate> {
        let start = self.mind.random() * 360.0;
        let point = |index: f32| {
            turned(Vec2::X, start + GOLDEN_ANGLE * index) * radius * (index / f32::from(CANDIDATES)).sqrt()
        };
        let points = (1..=CANDIDATES).map(|index| Candidate::new(centre + point(index.into()).extend(0.0)));
        let places = self.shared.places.tagged(PlaceDef::HIDING).map(|(_, place)| place.position);
        places
            .filter(|place| place.distance(centre) <= radius)
            .map(Candidate::hiding_place)
            .chain(points)
            .collect()
    }

    fn visit(&mut self, left: &mut Vec<Vec3>, pause: f32) {
        if left.last().is_some_and(|&spot| self.go_to(spot, THERE) == Progress::Going) {
            return;
        }
        self.look_about();
        if self.mind.clock.waited(self.mind.activity.stood.0, pause) && left.pop().is_some() {
            self.mind.activity.goal = None;
        }
    }
}

/// Whether one can see past a point on both sides. That is so behind cover in this room, and not in the next room.
fn is_behind_cover(point: &Candidate, candidates: &[Candidate], centre: Vec3) -> bool {
    let toward = (point.place - centre).truncate();
    let in_view =
        candidates.iter().filter(|it| it.hidden == Some(false)).map(|it| (it.place - centre).truncate());
    let past = in_view.filter(|other| {
        other.length() >= PAST * toward.length()
            && other.normalize_or_zero().dot(toward.normalize_or_zero()) > BESIDE
    });
    [1.0, -1.0].into_iter().all(|side| past.clone().any(|other| side * toward.perp_dot(other) > 0.0))
}

/// The order of visiting, the first one last: hiding places, points behind cover, other hidden ones, and the rest.
fn tour(candidates: &[Candidate], count: usize, centre: Vec3, feet: Vec3) -> Vec<Vec3> {
    let cost = |candidate: &Candidate| {
        let straight = feet.distance(candidate.place);
        candidate.walk.map_or(straight, |walk| walk + DETOUR_COST * (walk - straight))
    };
    let mut near: Vec<_> =
        candidates.iter().filter(|it| it.standable != Some(false) && cost(it).is_finite()).collect();
    // Costs are never negative, so their bits sort as they do.
    near.sort_by_cached_key(|it| {
        (!it.is_hiding_place && !is_behind_cover(it, candidates, centre), cost(it).to_bits())
    });
    let (hiding_places, points): (Vec<_>, Vec<_>) = near.into_iter().partition(|it| it.is_hiding_place);

    let gap = |place: Vec3, picked: &[Vec3]| {
        picked.iter().map(|spot| spot.distance(place)).fold(centre.distance(place), f32::min)
    };
    let mut picked = Vec::new();
    for point in points.iter().filter(|point| point.hidden == Some(true)) {
        if picked.len() < count && gap(point.place, &picked) >= APART {
            picked.push(point.place);
        }
    }
    let hidden = picked.len();
    while picked.len() < count {
        let gaps = points.iter().map(|point| (gap(point.place, &picked), point.place));
        let Some((_, furthest)) = gaps.filter(|it| it.0 > THERE).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        picked.push(furthest);
    }
    // Those in plain view are taken in the order that makes for short walks.
    for next in hidden.max(1)..picked.len() {
        let from = picked[next - 1];
        picked[next..].sort_by(|a, b| from.distance(*a).total_cmp(&from.distance(*b)));
    }
    hiding_places.iter().take(count).map(|it| it.place).chain(picked).rev().collect()
}
