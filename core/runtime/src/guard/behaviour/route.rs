//! Walking one of the level's named routes.

use super::{
    errand::{Ending, MOST_MISSES},
    movement::THERE,
};
use crate::{
    Failure,
    guard::data::{Aim, Errand, GuardMut, Progress},
};

impl GuardMut<'_> {
    pub(super) fn walk_route(&mut self, errand: &mut Errand, pause: f32, once: bool) -> Ending {
        let Some(name) = &errand.name else { return Some(Err(Failure::Unnamed)) };
        let Some(index) = self.shared.routes.iter().position(|route| route.name == *name) else {
            return Some(Err(Failure::NoRoute(name.clone())));
        };
        let points = &self.shared.routes[index].points;
        let count = points.len();
        let mut passed = if let Some(Aim::Point(passed)) = errand.aim {
            passed
        } else {
            let nearest = (0..count).min_by_key(|&point| points[point].distance(self.position()).to_bits());
            let first = if once { 0 } else { nearest.unwrap_or(0) };
            self.set_out(errand, Aim::Point(first));
            first
        };
        // Once round at most, for a route whose points are all underfoot.
        for _ in 0..count {
            let point = self.shared.routes[index].point_after(passed)?;
            if errand.reached.is_none() {
                match self.walk(errand, point, THERE) {
                    Progress::Going => return None,
                    Progress::Arrived => {
                        errand.reached = Some(self.mind.clock);
                        errand.missed.clear();
                    }
                    Progress::Unreachable => errand.missed.push(Aim::Point(passed)),
                }
            }
            if errand.reached.is_some_and(|since| !self.mind.clock.waited(since, pause)) {
                self.look_about();
                return None;
            }
            passed = passed.saturating_add(1);
            let is_over = once && passed >= count;
            if errand.missed.len() >= MOST_MISSES.min(count) || is_over && !errand.missed.is_empty() {
                return Some(Err(Failure::Unreachable));
            } else if is_over {
                return Some(Ok(()));
            }
            self.set_out(errand, Aim::Point(passed));
        }
        None
    }
}
