//! Shapes that are costly to work out. Each is kept for as long as what it follows from stays the same.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
    sync::Arc,
};

use glam::Vec2;
use lookout_schema::Name;
use lookout_sim::{Rect, SightArea, Simulation, heading};

use crate::editor::ui::level_view::{GuardKinds, Walls, Ways};

/// A sight that is older than this many seconds is never reused, since a layer or a counter may have changed it.
const OLDEST_SIGHT: f64 = 0.25;

pub(super) struct Shapes {
    moment: Arc<Simulation>,
    pub walls: Walls,
    pub ways: Rc<Ways>,
    pub kinds: GuardKinds,
    /// The box round the floor.
    pub floor: Rect,
    /// For each lamp, once it has been on screen.
    pools: Vec<OnceCell<Vec<Vec2>>>,
    /// For each guard, the latest that was worked out.
    sights: RefCell<Vec<Option<Rc<Sight>>>>,
}

/// What a guard saw at one moment, and how it stood then.
pub(super) struct Sight {
    pub area: SightArea,
    pub eye: Vec2,
    facing: Vec2,
    state: Option<Name>,
    seconds: f64,
    /// How far the area reaches, in metres.
    reach: f32,
}

impl Shapes {
    /// Those of `moment`, with all that can be kept of the last ones.
    pub fn of(moment: &Arc<Simulation>, last: Option<Self>) -> Self {
        let stage = moment.stage();
        let (mut shapes, same_stage) = match last {
            Some(last) if Arc::ptr_eq(&last.moment, moment) => return last,
            Some(last) if last.moment.stage().is_set_like(stage) => (last, true),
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
                    sights: RefCell::default(),
                };
                (fresh, false)
            }
        };
        if !same_stage || shapes.moment.fixtures().doors != moment.fixtures().doors {
            shapes.pools = vec![OnceCell::new(); stage.def().level.lamps.len()];
        }
        if !same_stage || shapes.moment.fixtures() != moment.fixtures() {
            shapes.sights = RefCell::new(vec![None; moment.guards().len()]);
        }
        Self { moment: Arc::clone(moment), ..shapes }
    }

    /// The rim of a lamp's pool of light.
    pub fn pool(&self, lamp: usize) -> &[Vec2] {
        self.pools[lamp]
            .get_or_init(|| self.moment.stage().level().lamp_outline(self.moment.fixtures(), lamp))
    }

    /// With `slack`, a recent one will do if the guard's moving and turning since would shift it by fewer metres.
    pub fn sight(&self, index: usize, slack: Option<f32>) -> Rc<Sight> {
        let (moment, guard) = (&self.moment, &self.moment.guards()[index]);
        let (eye, facing, seconds) = (guard.position(), heading(guard.facing()), moment.seconds());
        let state = moment.world().guard(guard.id()).map(|mind| mind.state_key().clone());
        let will_do = |known: &Rc<Sight>| {
            let shift = known.eye.distance(eye) + known.facing.distance(facing) * known.reach;
            let is_recent = known.state == state && (known.seconds - seconds).abs() < OLDEST_SIGHT;
            known.seconds == seconds || is_recent && slack.is_some_and(|slack| shift < slack)
        };
        let known = &mut self.sights.borrow_mut()[index];
        known.take_if(|known| !will_do(known));
        Rc::clone(known.get_or_insert_with(|| {
            let area = moment.sight_area(guard);
            let ends =
                area.strips.iter().flat_map(|strip| &strip.rungs).map(|[_, far]| far.distance_squared(eye));
            Rc::new(Sight { reach: ends.fold(0.0, f32::max).sqrt(), area, eye, facing, state, seconds })
        }))
    }
}
