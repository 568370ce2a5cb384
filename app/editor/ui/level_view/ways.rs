//! The ways that are walked between the points of patrols and scripts, each found once.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, sync::Arc};

use glam::Vec2;
use lookout_sim::{Navigation, Route};

/// Dragging a point asks for new ways in every frame, so the old ones are dropped beyond this many.
const MOST_KEPT: usize = 20_000;

pub struct Ways {
    navigation: Arc<Navigation>,
    /// By the bits of their two ends.
    known: RefCell<BTreeMap<[u32; 4], Rc<Route>>>,
}

impl Ways {
    /// Keeps `last` if it is for the same walls.
    pub fn of(navigation: Arc<Navigation>, last: Option<Rc<Self>>) -> Rc<Self> {
        let same = last.filter(|last| Arc::ptr_eq(&last.navigation, &navigation));
        same.unwrap_or_else(|| Rc::new(Self { navigation, known: RefCell::default() }))
    }

    pub fn between(&self, from: Vec2, to: Vec2) -> Rc<Route> {
        let mut known = self.known.borrow_mut();
        if known.len() >= MOST_KEPT {
            known.clear();
        }
        let key = [from.x, from.y, to.x, to.y].map(f32::to_bits);
        Rc::clone(known.entry(key).or_insert_with(|| Rc::new(self.navigation.route(from, to))))
    }
}

/// The point at a share of a way's length, after the corner that comes before it.
pub fn along(way: &[Vec2], share: f32) -> Option<[Vec2; 2]> {
    let legs = || way.iter().zip(way.iter().skip(1)).map(|(from, to)| (*from, *to));
    let mut left = share * legs().map(|(from, to)| from.distance(to)).sum::<f32>();
    legs().find_map(|(from, to)| {
        left -= from.distance(to);
        (left <= 0.0).then(|| [from, to.move_towards(from, -left)])
    })
}
