use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Deref, DerefMut},
};

use bevy_ecs::{entity::Entity, resource::Resource};
use lookout_runtime::{GuardId, LampId, Layer, PlaceId, TargetId, World, ZoneId};

/// The runtime's [`World`], for reports, commands, queries, saves and captures, and the entity behind each id.
///
/// Components add and remove its guards and targets: one that has no entity is removed at the next step.
/// Its layers likewise follow [`Layers`](crate::Layers).
#[derive(Resource, Debug)]
pub struct Lookout {
    pub(crate) world: World,
    #[cfg(feature = "link")]
    pub(crate) asked_layers: crate::link::AskedLayers,
    pub(crate) guards: Links<GuardId>,
    pub(crate) targets: Links<TargetId>,
    pub(crate) places: Links<PlaceId>,
    pub(crate) lamps: Links<LampId>,
    pub(crate) zones: Links<ZoneId>,
    /// The entities that have become guards or targets in this frame, whose other components are yet to be read.
    pub(crate) newly_linked: BTreeSet<Entity>,
    /// The revision of the preset that each guard was last given, and the layers that went with it.
    pub(crate) revisions: BTreeMap<GuardId, (u64, Vec<Layer>)>,
}

/// Ids and entities, paired both ways.
#[derive(Debug)]
pub(crate) struct Links<I> {
    ids: BTreeMap<Entity, I>,
    entities: BTreeMap<I, Entity>,
}

impl<I: Copy + Ord> Links<I> {
    fn new() -> Self {
        Self { ids: BTreeMap::new(), entities: BTreeMap::new() }
    }

    pub fn id(&self, entity: Entity) -> Option<I> {
        self.ids.get(&entity).copied()
    }

    pub fn entity(&self, id: I) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub fn ids_where(&self, test: impl Fn(Entity) -> bool) -> Vec<I> {
        self.entities.iter().filter(|(_, entity)| test(**entity)).map(|(id, _)| *id).collect()
    }

    pub fn link(&mut self, entity: Entity, id: I) {
        self.ids.insert(entity, id);
        self.entities.insert(id, entity);
    }

    pub fn unlink(&mut self, id: I) {
        if let Some(entity) = self.entities.remove(&id) {
            self.ids.remove(&entity);
        }
    }
}

impl Lookout {
    pub(crate) fn new(world: World) -> Self {
        Self {
            world,
            #[cfg(feature = "link")]
            asked_layers: Default::default(),
            guards: Links::new(),
            targets: Links::new(),
            places: Links::new(),
            lamps: Links::new(),
            zones: Links::new(),
            newly_linked: BTreeSet::new(),
            revisions: BTreeMap::new(),
        }
    }

    /// Carries on with a world from [`World::restore`]. At the next step, entities take over the saved
    /// guards and targets that have their names, so spawn them first.
    pub fn resume(&mut self, world: World) {
        *self = Self::new(world);
    }

    /// The id of an entity with a [`Guard`](crate::Guard), from its first step on.
    pub fn guard_id(&self, entity: Entity) -> Option<GuardId> {
        self.guards.id(entity)
    }

    /// The id of an entity with a [`Target`](crate::Target), from its first step on.
    pub fn target_id(&self, entity: Entity) -> Option<TargetId> {
        self.targets.id(entity)
    }

    /// The entity that is this guard.
    pub fn guard_entity(&self, id: GuardId) -> Option<Entity> {
        self.guards.entity(id)
    }

    /// The entity that is this [`Place`](crate::Place).
    pub fn place_entity(&self, id: PlaceId) -> Option<Entity> {
        self.places.entity(id)
    }

    /// The entity that is this [`Zone`](crate::Zone).
    pub fn zone_entity(&self, id: ZoneId) -> Option<Entity> {
        self.zones.entity(id)
    }

    /// The entity that is this target.
    pub fn target_entity(&self, id: TargetId) -> Option<Entity> {
        self.targets.entity(id)
    }
}

impl Deref for Lookout {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Lookout {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
