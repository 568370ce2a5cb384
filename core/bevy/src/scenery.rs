//! Places, lamps and zones.

use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use lookout_runtime::{LampDef, Name, PlaceDef, ZoneDef};

use crate::{Lookout, Place, sync::Actors};

/// Makes an entity a light that guards see by, once there is an
/// [ambient light](lookout_runtime::World::set_ambient_light). Its transform is the floor under it.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct Lamp {
    /// For events, and to find it again in a restored save.
    pub name: Name,
    /// How far above the floor it hangs. By default just under 2 m, as in the preview.
    pub height: Option<f32>,
    /// How far it shines.
    pub radius: f32,
    /// The light that it adds at its centre. 1 by default.
    pub brightness: f32,
    /// Whether it is lit. A guard that lights it again sets this.
    pub on: bool,
}

impl Lamp {
    /// A lamp that is lit.
    pub fn new(name: impl Into<Name>, radius: f32) -> Self {
        Self { name: name.into(), height: None, radius, brightness: 1.0, on: true }
    }
}

/// Makes an entity a part of the floor that gives facts, hides, or changes what is heard.
/// Its outline is relative to its transform. Changes count from the next step.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Zone(pub ZoneDef);

/// Those that are new or have changed, in order of name.
fn changed<'a, T: Component>(
    entities: &'a Actors<T>,
    is_new: impl Fn(Entity) -> bool,
    name: fn(&T) -> &Name,
) -> Vec<(Entity, Ref<'a, T>, Ref<'a, GlobalTransform>)> {
    let changed =
        entities.iter().filter(|(entity, it, at)| is_new(*entity) || it.is_changed() || at.is_changed());
    let mut changed: Vec<_> = changed.collect();
    changed.sort_by(|a, b| (name(&a.1), a.0).cmp(&(name(&b.1), b.0)));
    changed
}

pub(crate) fn places(lookout: ResMut<Lookout>, entities: Actors<Place>) {
    let Lookout { world, places: links, .. } = lookout.into_inner();
    for (entity, place, transform) in changed(&entities, |entity| links.id(entity).is_none(), |it| &it.name) {
        let mut def = PlaceDef::new(place.name.clone(), transform.translation().into());
        def.tags.clone_from(&place.tags);
        let saved = || world.places().find(|(id, old)| old.name == place.name && links.entity(*id).is_none());
        let id = match links.id(entity).or_else(|| Some(saved()?.0)) {
            Some(id) => world.set_place(id, def).map(|()| id),
            None => world.add_place(def),
        };
        if let Ok(id) = id {
            links.link(entity, id);
        }
    }
    for id in links.ids_where(|entity| !entities.contains(entity)) {
        _ = world.remove_place(id);
        links.unlink(id);
    }
}

pub(crate) fn lamps(lookout: ResMut<Lookout>, entities: Actors<Lamp>) {
    let Lookout { world, lamps: links, .. } = lookout.into_inner();
    for (entity, lamp, transform) in changed(&entities, |entity| links.id(entity).is_none(), |it| &it.name) {
        let mut def = LampDef::new(lamp.name.clone(), transform.translation().into(), lamp.radius);
        (def.height, def.brightness, def.on) = (lamp.height, lamp.brightness, lamp.on);
        let saved = || world.lamps().find(|(id, old)| old.name == lamp.name && links.entity(*id).is_none());
        let id = match links.id(entity).or_else(|| Some(saved()?.0)) {
            Some(id) => world.set_lamp(id, def).map(|()| id),
            None => world.add_lamp(def),
        };
        match id {
            Ok(id) => links.link(entity, id),
            Err(error) if lamp.is_changed() => log::warn!("the lamp `{}` was refused: {error}", lamp.name),
            Err(_) => {}
        }
    }
    for id in links.ids_where(|entity| !entities.contains(entity)) {
        _ = world.remove_lamp(id);
        links.unlink(id);
    }
}

/// Tells each entity whose lamp a guard has lit again.
pub(crate) fn relight(lookout: Res<Lookout>, mut lamps: Query<(Entity, &mut Lamp)>) {
    for (entity, mut lamp) in &mut lamps {
        if !lamp.on && lookout.lamps.id(entity).and_then(|id| lookout.lamp(id)).is_some_and(|it| it.on) {
            lamp.on = true;
        }
    }
}

pub(crate) fn zones(lookout: ResMut<Lookout>, entities: Actors<Zone>) {
    let Lookout { world, zones: links, .. } = lookout.into_inner();
    for (entity, zone, transform) in changed(&entities, |entity| links.id(entity).is_none(), |it| &it.0.name)
    {
        let saved =
            || world.zones().find(|old| *old.name() == zone.0.name && links.entity(old.id()).is_none());
        let (old, mut def) = (links.id(entity).or_else(|| Some(saved()?.id())), zone.0.clone());
        for corner in &mut def.outline {
            *corner = transform.transform_point((*corner).into()).into();
        }
        match world.add_zone(def) {
            Ok(id) => {
                if let Some(old) = old {
                    _ = world.remove_zone(old);
                    links.unlink(old);
                }
                links.link(entity, id);
            }
            Err(error) if zone.is_changed() => log::warn!("the zone `{}` was refused: {error}", zone.0.name),
            Err(_) => {}
        }
    }
    for id in links.ids_where(|entity| !entities.contains(entity)) {
        _ = world.remove_zone(id);
        links.unlink(id);
    }
}
