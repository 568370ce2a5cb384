//! Spawns an exported level.

use bevy_asset::{Asset, AssetPath, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_transform::components::Transform;
use lookout_runtime::{Layout, Post};

use crate::{Body, Guard, Lamp, Lookout, Place, Zone, body::facing};

/// A `.layout.ron` or `.layout.json` file.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LayoutAsset(pub Layout);

/// Once this has loaded, the level's guards, zones, places and lamps are spawned as the entity's children, and
/// its routes and ambient light are set. Presets and layers come from beside it. Keep the entity at the origin.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct LevelLayout(pub Handle<LayoutAsset>);

#[derive(Component)]
pub(crate) struct Spawned;

fn at(position: [f32; 3]) -> Transform {
    Transform::from_translation(position.into())
}

/// The export of a preset or a layer, of the same type of file as the layout.
fn beside<A: Asset>(layout: Option<&AssetPath>, name: &str, kind: &str, server: &AssetServer) -> Handle<A> {
    let layout = layout.cloned().unwrap_or_default();
    let ending = if layout.path().extension().is_some_and(|it| it == "json") { "json" } else { "ron" };
    let path = AssetPath::from(layout.path().with_file_name(format!("{name}.{kind}.{ending}")));
    server.load(path.with_source(layout.source().clone_owned()))
}

fn guard(post: &Post, layout: Option<&AssetPath>, server: &AssetServer) -> Guard {
    let mut guard = Guard::new(post.name.clone(), beside(layout, &post.preset, "preset", server));
    guard.layers = post.layers.iter().map(|name| beside(layout, name, "layer", server)).collect();
    (guard.team, guard.squad, guard.facts) =
        (post.team, post.squad.clone(), post.facts.iter().cloned().collect());
    (guard.pinned, guard.indoors) = (post.pinned, post.indoors);
    guard
}

pub(crate) fn spawn(
    mut commands: Commands,
    mut lookout: ResMut<Lookout>,
    levels: Query<(Entity, &LevelLayout), Without<Spawned>>,
    layouts: Res<Assets<LayoutAsset>>,
    server: Res<AssetServer>,
) -> Result {
    let space = lookout.space();
    for (entity, LevelLayout(handle)) in &levels {
        let Some(LayoutAsset(layout)) = layouts.get(handle) else { continue };
        commands.entity(entity).insert(Spawned);
        for post in layout.posts(space) {
            let transform =
                at(post.pose.position).with_rotation(facing(post.pose.forward.into(), space.up()));
            commands.spawn((
                guard(&post, handle.path(), &server),
                Body(post.body),
                transform,
                ChildOf(entity),
            ));
        }
        for zone in layout.zones(space) {
            commands.spawn((Zone(zone), ChildOf(entity)));
        }
        for place in layout.places(space) {
            commands.spawn((
                at(place.position),
                Place { name: place.name, tags: place.tags },
                ChildOf(entity),
            ));
        }
        for def in layout.lamps(space) {
            let lamp = Lamp { brightness: def.brightness, on: def.on, ..Lamp::new(def.name, def.radius) };
            commands.spawn((at(def.position), lamp, ChildOf(entity)));
        }
        lookout.set_ambient_light(Some(layout.def().ambient_light))?;
        layout.routes(space).try_for_each(|route| lookout.set_route(route))?;
    }
    Ok(())
}
