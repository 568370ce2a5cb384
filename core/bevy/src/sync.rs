//! Copies assets and components into the runtime's world.
//!
//! Entities are taken in order of name, because Bevy's own order would make runs differ.
//! The world refuses only a pose that is not finite, and the actor then stays where it last was.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_transform::components::GlobalTransform;
use lookout_runtime::{
    GuardCommand, GuardDef, GuardId, Layer, Pose, Preset, TargetCommand, TargetDef, TargetId, TargetPose, Up,
    World,
};

use crate::{Body, Footsteps, Guard, LayerAsset, Layers, Lookout, PresetAsset, Target};

pub(crate) type Actors<'w, 's, T> = Query<'w, 's, (Entity, Ref<'static, T>, Ref<'static, GlobalTransform>)>;

pub(crate) fn layers(mut lookout: ResMut<Lookout>, wanted: Res<Layers>, assets: Res<Assets<LayerAsset>>) {
    let loaded = || wanted.0.iter().filter_map(|handle| assets.get(handle)).map(|asset| &asset.0);
    #[cfg(feature = "link")]
    if lookout.is_linked() && !lookout.asked_layers.change_to(loaded()) {
        return;
    }
    if !loaded().map(Layer::def).eq(lookout.layers().iter().map(Layer::def)) {
        lookout.set_layers(&loaded().cloned().collect::<Vec<_>>());
    }
}

pub(crate) fn targets(lookout: ResMut<Lookout>, entities: Actors<Target>) {
    let Lookout { world, targets: links, newly_linked, .. } = lookout.into_inner();
    let mut targets: Vec<_> = entities.iter().collect();
    targets.sort_by(|a, b| (&a.1.name, a.0).cmp(&(&b.1.name, b.0)));
    for (entity, target, transform) in targets {
        let mut pose = TargetPose::at(transform.translation().into());
        (pose.stance, pose.height, pose.speed) = (target.stance, target.height, target.speed);
        let known = links.id(entity).filter(|id| world.target(*id).is_some());
        let saved =
            || world.targets().find(|old| *old.name() == target.name && links.entity(old.id()).is_none());
        let Some(id) = known.or_else(|| Some(saved()?.id())).or_else(|| add_target(world, &target, pose))
        else {
            continue;
        };
        if known.is_none() {
            links.link(entity, id);
            newly_linked.insert(entity);
        }
        if known.is_none() || target.is_changed() {
            _ = world.command_target(id, TargetCommand::Team(target.team));
            _ = world.command_target(id, TargetCommand::Tags(target.tags.clone()));
            for (name, value) in &target.facts {
                _ = world.command_target(id, TargetCommand::Fact(name.clone(), *value));
            }
        }
        if known.is_none() || target.is_changed() || transform.is_changed() {
            _ = world.command_target(id, TargetCommand::Pose(pose));
        }
    }
    let is_gone = |id: &TargetId| links.entity(*id).is_none_or(|entity| !entities.contains(entity));
    let the_games = world.targets().filter(|target| target.disturbance().is_none());
    for id in the_games.map(|target| target.id()).filter(is_gone).collect::<Vec<_>>() {
        _ = world.remove_target(id);
        links.unlink(id);
    }
}

pub(crate) fn footsteps(
    mut lookout: ResMut<Lookout>,
    entities: Query<(Entity, Ref<Footsteps>)>,
    mut removed: RemovedComponents<Footsteps>,
) {
    let is_due =
        |(entity, it): &(Entity, Ref<Footsteps>)| it.is_changed() || lookout.newly_linked.contains(entity);
    let set: Vec<_> = entities.iter().filter(is_due).map(|(entity, it)| (entity, Some(it.0))).collect();
    for (entity, def) in removed.read().map(|entity| (entity, None)).chain(set) {
        if let Some(id) = lookout.target_id(entity)
            && let Err(error) = lookout.command_target(id, TargetCommand::Footsteps(def))
        {
            log::warn!("the footsteps of {entity} were refused: {error}");
        }
    }
}

fn add_target(world: &mut World, target: &Target, pose: TargetPose) -> Option<TargetId> {
    let mut def = TargetDef::new(target.name.clone(), pose.position);
    (def.thing, def.large, def.answers_visibility) = (target.thing, target.large, target.answers_visibility);
    world.add_target(def).ok()
}

pub(crate) fn guards(
    lookout: ResMut<Lookout>,
    entities: Actors<Guard>,
    bodies: Query<(), With<Body>>,
    presets: Res<Assets<PresetAsset>>,
    layers: Res<Assets<LayerAsset>>,
) {
    let Lookout { world, guards: links, revisions, newly_linked, .. } = lookout.into_inner();
    let mut guards: Vec<_> = entities.iter().collect();
    guards.sort_by(|a, b| (&a.1.name, a.0).cmp(&(&b.1.name, b.0)));
    for (entity, guard, transform) in guards {
        let pose = pose(&transform, world.space().up());
        let own = || guard.layers.iter().filter_map(|handle| layers.get(handle)).map(|asset| &asset.0);
        let layers_are_loaded = own().count() == guard.layers.len();
        let asset = if layers_are_loaded { presets.get(&guard.preset) } else { None };
        let tuned = |asset: &PresetAsset| asset.preset().with_layers(&own().cloned().collect::<Vec<_>>());
        let known = links.id(entity).filter(|id| world.guard(*id).is_some());
        let saved =
            || world.guards().find(|old| *old.name() == guard.name && links.entity(old.id()).is_none());
        let Some(id) =
            known.or_else(|| Some(saved()?.id())).or_else(|| add_guard(world, &guard, &tuned(asset?), pose))
        else {
            continue;
        };
        if known.is_none() {
            links.link(entity, id);
            newly_linked.insert(entity);
            let revision = world.guard(id).and_then(|guard| Some(guard.preset()?.revision()));
            revisions.extend(revision.map(|revision| (id, (revision, Vec::new()))));
        }
        let is_given = |asset: &PresetAsset| {
            revisions.get(&id).is_some_and(|(revision, given)| {
                *revision == asset.revision && given.iter().map(Layer::def).eq(own().map(Layer::def))
            })
        };
        if let Some(asset) = asset.filter(|asset| !is_given(asset)) {
            revisions.insert(id, (asset.revision, own().cloned().collect()));
            _ = world.command(id, GuardCommand::Preset(Some(tuned(asset))));
        }
        if known.is_none() || guard.is_changed() {
            regroup(world, id, &guard);
        }
        if known.is_none() || transform.is_changed() && !bodies.contains(entity) {
            _ = world.command(id, GuardCommand::Pose(pose));
        }
    }
    let is_gone = |id: &GuardId| links.entity(*id).is_none_or(|entity| !entities.contains(entity));
    for id in world.guards().map(|guard| guard.id()).filter(is_gone).collect::<Vec<_>>() {
        _ = world.remove_guard(id);
        links.unlink(id);
        revisions.remove(&id);
    }
}

pub(crate) fn pose(transform: &GlobalTransform, up: Up) -> Pose {
    let axes = transform.affine().matrix3;
    let forward = if up == Up::Y { -axes.z_axis } else { axes.x_axis };
    Pose { position: transform.translation().into(), forward: forward.into() }
}

fn add_guard(world: &mut World, guard: &Guard, preset: &Preset, pose: Pose) -> Option<GuardId> {
    let mut def = GuardDef::new(guard.name.clone(), preset, pose);
    def.pinned = guard.pinned;
    let id = world.add_guard(def).ok()?;
    for (name, value) in &guard.facts {
        _ = world.command(id, GuardCommand::Variable(name.clone(), *value));
    }
    Some(id)
}

fn regroup(world: &mut World, id: GuardId, guard: &Guard) {
    _ = world.command(id, GuardCommand::Team(guard.team));
    _ = world.command(id, GuardCommand::Indoors(guard.indoors));
    // Being given a squad, even the same one, takes a guard out of its search.
    if world.guard(id).is_some_and(|old| old.squad() != guard.squad.as_ref()) {
        _ = world.command(id, GuardCommand::Squad(guard.squad.clone()));
    }
}
