//! Shapes that are costly to work out. Each is kept for as long as what it follows from stays the same.

use std::{cell::OnceCell, rc::Rc, sync::Arc};

use glam::Vec2;
use lookout_sim::{Rect, SightArea, Simulation};

use crate::editor::ui::level_view::{GuardKinds, Walls, Ways};

pub(super) struct Shapes {
    moment: Arc<Simulation>,
    pub walls: Walls,
    pub ways: Rc<Ways>,
    pub kinds: GuardKinds,
    /// The box round the floor.
    pub floor: Rect,
    /// For each lamp and each guard, once it has been on screen.
    pools: Vec<OnceCell<Vec<Vec2>>>,
    sights: Vec<OnceCell<SightArea>>,
}

impl Shapes {
    /// Those of `moment`, with all that can be kept of the last ones.
    pub fn of(moment: &Arc<Simulation>, last: Option<Self>) -> Self {
        let stage = moment.stage();
        let (mut shapes, same_stage) = match last {
            Some(last) if Arc::ptr_eq(&last.moment, moment) => return last,
            Some(last) if Arc::ptr_eq(last.moment.stage(), stage) => (last, true),
            last => {
                let walls = &stage.def().level.walls;
                let ways =
                    Ways::of(stage.eventual_navigation(), last.as_ref().map(|last| Rc::clone(&last.ways)));
                let kept = last.filter(|last| last.moment.stage().def().level.walls == *walls);
                let fresh = Self {
                    moment: Arc::clone(moment),
                    walls: kept.map_or_else(|| Walls::new(walls), |last| last.walls),
                    ways,
                    kinds: GuardKinds::of(stage),
                    floor: stage.floor_extent(),
                    pools: Vec::new(),
                    sights: Vec::new(),
                };
                (fresh, false)
            }
        };
        if !same_stage || shapes.moment.fixtures().doors != moment.fixtures().doors {
            shapes.pools = vec![OnceCell::new(); stage.def().level.lamps.len()];
        }
        shapes.sights = vec![OnceCell::new(); moment.guards().len()];
        Self { moment: Arc::clone(moment), ..shapes }
    }

    /// The rim of a lamp's pool of light.
    pub fn pool(&self, lamp: usize) -> &[Vec2] {
        self.pools[lamp]
            .get_or_init(|| self.moment.stage().level().lamp_outline(self.moment.fixtures(), lamp))
    }

    pub fn sight(&self, guard: usize) -> &SightArea {
        self.sights[guard].get_or_init(|| self.moment.sight_area(&self.moment.guards()[guard]))
    }
}
