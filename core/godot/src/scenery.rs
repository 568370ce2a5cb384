//! Zones, places, routes, lamps, doors that were left open, and the outline.

use godot::prelude::*;
use lookout_runtime::{LampDef, OutlinePiece, PlaceDef, RouteDef, ZoneDef};

use crate::{
    convert::{from_id, optional_id, optional_name, to_id, to_name, to_names, to_points},
    runtime::{LookoutRuntime, logged},
};

#[godot_api(secondary)]
impl LookoutRuntime {
    #[func]
    #[allow(clippy::too_many_arguments, reason = "they are the node's properties")]
    fn add_zone(
        &mut self,
        name: GString,
        outline: PackedVector3Array,
        height: f32,
        hides_below: f32,
        seen_within: f32,
        footsteps: f32,
        masking: f32,
        trail: GString,
    ) -> i64 {
        let mut zone = ZoneDef::new(to_name(&name), to_points(&outline));
        (zone.height, zone.hides_below, zone.seen_within) = (Some(height), hides_below, Some(seen_within));
        (zone.footsteps, zone.masking, zone.trail) = (footsteps, masking, optional_name(&trail));
        logged(self.world.add_zone(zone)).map_or(0, from_id)
    }

    #[func]
    fn set_zone_fact(&mut self, id: i64, fact: GString, value: f32) {
        logged(self.world.set_zone_fact(to_id(id), to_name(&fact), value));
    }

    /// Adds a place if the id is 0, and returns its id.
    #[func]
    fn put_place(&mut self, id: i64, name: GString, position: Vector3, tags: PackedStringArray) -> i64 {
        let mut place = PlaceDef::new(to_name(&name), position.to_array());
        place.tags = to_names(&tags);
        let put = match optional_id(id) {
            Some(id) => self.world.set_place(id, place).map(|()| id),
            None => self.world.add_place(place),
        };
        logged(put).map_or(id, from_id)
    }

    #[func]
    fn add_open_door(&mut self, name: GString, position: Vector3) -> i64 {
        let place = PlaceDef::new(to_name(&name), position.to_array()).tagged(PlaceDef::OPEN_DOOR);
        logged(self.world.add_disturbance(place)).map_or(0, from_id)
    }

    #[func]
    fn set_route(&mut self, name: GString, points: PackedVector3Array, looped: bool) {
        let mut route = RouteDef::new(to_name(&name), to_points(&points));
        route.looped = looped;
        logged(self.world.set_route(route));
    }

    /// With a negative one, the game is asked about light.
    #[func]
    fn set_ambient_light(&mut self, light: f32) {
        logged(self.world.set_ambient_light((light >= 0.0).then_some(light)));
    }

    /// Adds a lamp if the id is 0, and returns its id.
    #[func]
    #[allow(clippy::too_many_arguments, reason = "they are the node's properties")]
    fn put_lamp(
        &mut self,
        id: i64,
        name: GString,
        floor: Vector3,
        height: f32,
        radius: f32,
        brightness: f32,
        on: bool,
    ) -> i64 {
        let mut lamp = LampDef::new(to_name(&name), floor.to_array(), radius);
        // A lower one would be shaded by cover, which it is not in the preview.
        (lamp.height, lamp.brightness, lamp.on) = (Some(height.max(LampDef::USUAL_HEIGHT)), brightness, on);
        let put = match optional_id(id) {
            Some(id) => self.world.set_lamp(id, lamp).map(|()| id),
            None => self.world.add_lamp(lamp),
        };
        logged(put).map_or(id, from_id)
    }

    /// Each list has an entry for each wall. An infinite height is full height.
    #[func]
    fn set_outline(
        &mut self,
        ground: f32,
        names: PackedStringArray,
        corners: Array<PackedVector2Array>,
        heights: PackedFloat32Array,
        closed: PackedByteArray,
    ) {
        let walls = to_names(&names).into_iter().zip(corners.iter_shared()).zip(heights.to_vec());
        let pieces = walls.zip(closed.to_vec()).map(|(((name, corners), height), closed)| {
            let points = corners.as_slice().iter().map(|corner| [corner.x, ground, corner.y]).collect();
            let mut piece = OutlinePiece::new(name, points);
            (piece.height, piece.closed) = (height.is_finite().then_some(height), closed != 0);
            piece
        });
        logged(self.world.set_outline(pieces.collect()));
    }

    #[func]
    fn is_lit(&self, id: i64) -> bool {
        self.world.lamp(to_id(id)).is_some_and(|lamp| lamp.on)
    }
}
