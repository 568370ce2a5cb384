//! Read-only questions about the world as it is now.

use lookout_schema::Name;

use super::World;
use crate::{
    Awareness, GuardId, GuardView, PlaceId, Sense, Source, Space, TargetId, TargetPose,
    search::{CellState, Search},
    target::Target,
};

/// One target or thing, to ask about.
#[derive(Clone, Copy)]
pub struct TargetView<'a>(TargetId, pub(super) &'a Target, Space);

/// The values behind a player's stealth indicator: an eye, with sound waves beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Indicator {
    /// From 0 to 1: the most attention that any guard has gained by sight or the close sense.
    pub opening: f32,
    /// Whether some guard has the target Detected. The eye pops as this becomes true.
    pub detected: bool,
    /// Seconds since a guard that still remembers the target last heard it.
    pub since_heard: Option<f32>,
}

/// A group search, to draw.
#[derive(Clone, Copy)]
pub struct SearchView<'a>(&'a Search, Space);

/// One piece of floor in a group search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The middle of its square.
    pub centre: [f32; 3],
    /// Where to stand in it.
    pub place: [f32; 3],
    /// Whether someone has seen it.
    pub searched: bool,
    /// Who is on the way there.
    pub claimed_by: Option<GuardId>,
}

impl World {
    /// The guard with this id, unless it has been removed.
    #[inline]
    pub fn guard(&self, id: GuardId) -> Option<GuardView<'_>> {
        Some(GuardView(self.guards.get(id)?.as_ref(id, &self.shared)))
    }

    /// Every guard.
    pub fn guards(&self) -> impl Iterator<Item = GuardView<'_>> {
        self.guards.iter().map(|(id, guard)| GuardView(guard.as_ref(id, &self.shared)))
    }

    /// The target with this id, unless it has been removed.
    pub fn target(&self, id: TargetId) -> Option<TargetView<'_>> {
        Some(TargetView(id, self.shared.targets.get(id)?, self.shared.space))
    }

    /// Every target and thing.
    pub fn targets(&self) -> impl Iterator<Item = TargetView<'_>> {
        self.shared.targets.iter().map(|(id, target)| TargetView(id, target, self.shared.space))
    }

    /// Every group search under way.
    pub fn searches(&self) -> impl Iterator<Item = SearchView<'_>> {
        self.shared.searches.iter().map(|search| SearchView(search, self.shared.space))
    }

    /// How noticed a target is, over all guards.
    pub fn indicator(&self, target: TargetId) -> Indicator {
        let mut indicator = Indicator::default();
        for guard in self.guards() {
            let Some(record) = guard.0.mind.record(Source::Target(target)) else { continue };
            let fading = if record.awareness == Awareness::Lost { guard.progress(record) } else { 1.0 };
            indicator.opening = indicator.opening.max(record.attention * fading);
            indicator.detected |= record.awareness == Awareness::Detected;
            let heard = record.last(&Sense::Hearing).map(|at| self.shared.now.since(at));
            indicator.since_heard = heard.into_iter().chain(indicator.since_heard).reduce(f32::min);
        }
        indicator
    }
}

impl<'a> TargetView<'a> {
    /// Its id.
    pub fn id(&self) -> TargetId {
        self.0
    }

    /// Its name.
    pub fn name(&self) -> &'a Name {
        &self.1.name
    }

    /// Where the game last put it. The height is always given.
    pub fn pose(&self) -> TargetPose {
        let Self(_, Target { body, .. }, space) = self;
        TargetPose {
            position: space.point_out(body.position),
            stance: body.stance,
            height: Some(space.length_out(body.height)),
            speed: space.length_out(body.speed),
        }
    }

    /// Its team, unless it is neutral.
    pub fn team(&self) -> Option<u32> {
        self.1.team
    }

    /// Its tags.
    pub fn tags(&self) -> &'a [Name] {
        &self.1.tags
    }

    /// Its facts, with those of the zones that it is in, in order of name.
    pub fn facts(&self) -> &'a [(Name, f32)] {
        self.1.facts.list()
    }

    /// One of those, or 0.
    pub fn fact(&self, name: &str) -> f32 {
        self.1.facts.get(name)
    }

    /// Whether it is in a hiding place.
    pub fn is_hidden(&self) -> bool {
        self.1.hiding.is_some()
    }

    /// The place that it belongs to, if the world made it for a [disturbance](World::add_disturbance) or a lamp.
    pub fn disturbance(&self) -> Option<PlaceId> {
        self.1.disturbance
    }

    /// Whether it is a thing to notice, and never fought.
    pub fn is_thing(&self) -> bool {
        self.1.thing
    }
}

impl<'a> SearchView<'a> {
    /// The middle of the area.
    pub fn centre(&self) -> [f32; 3] {
        self.1.point_out(self.0.centre)
    }

    /// The size of the area.
    pub fn radius(&self) -> f32 {
        self.1.length_out(self.0.radius)
    }

    /// The width of a cell.
    pub fn cell_size(&self) -> f32 {
        self.1.length_out(self.0.area.cell_size)
    }

    /// Whether this guard is taking part.
    pub fn has(&self, guard: GuardId) -> bool {
        self.0.has(guard)
    }

    /// Every cell that has reachable floor.
    pub fn cells(self) -> impl Iterator<Item = Cell> + use<'a> {
        let Self(search, space) = self;
        search.area.cells.iter().filter(|cell| cell.is_floor()).map(move |cell| Cell {
            centre: space.point_out(search.area.middle(cell.column(), cell.place.z)),
            place: space.point_out(cell.place),
            searched: cell.state == CellState::Searched,
            claimed_by: search.claims().find(|(_, claimed)| claimed.key == cell.key).map(|(guard, _)| guard),
        })
    }
}
