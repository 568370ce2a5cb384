//! A game's level as the 2D host can hold it: one storey of its outline, with its zones, lamps, places and routes.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use lookout_runtime::{Outline, OutlinePiece, World};
use lookout_schema::Name;

use super::cast::on_plan;
use crate::{
    def::{LampDef, LevelDef, PlaceDef, Point, RouteDef, WallDef, ZoneDef},
    geometry::{Segment, encloses, sides},
};

/// A piece whose foot is this many metres above the floor is a lintel, or in the storey above.
const HEADROOM: f32 = 1.9;
/// One that reaches no higher than this is the floor itself.
const FLUSH: f32 = 0.02;
/// The floor must move by more than this before the level is built again.
const SAME_FLOOR: f32 = 0.25;

#[derive(Clone, Debug, Default)]
pub(crate) struct Scenery {
    outline: Outline,
    /// The height in the game of the level's floor.
    pub ground: f32,
    /// Everything but the walls.
    furnishings: LevelDef,
}

impl Scenery {
    /// That of the storey with the lowest guard or target in it.
    pub fn of(world: &World) -> Self {
        let targets = world.targets().filter(|it| !it.is_thing()).map(|it| it.pose().position);
        let feet = world.guards().map(|it| it.pose().position).chain(targets);
        let lowest = feet.map(|feet| world.space().in_metres(feet)[2]).reduce(f32::min);
        Self::at_height(world, lowest.unwrap_or(0.0))
    }

    pub fn at_height(world: &World, ground: f32) -> Self {
        Self { outline: world.outline().clone(), ground, furnishings: furnishings(world, ground) }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.outline == other.outline
            && (self.ground - other.ground).abs() <= SAME_FLOOR
            && self.furnishings == other.furnishings
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn level(&self) -> LevelDef {
        let mut level = self.furnishings.clone();
        level.walls = self.outline.pieces().iter().filter_map(|piece| wall(piece, self.ground)).collect();
        level
    }
}

fn tidy(length: f32) -> f32 {
    (length * 1000.0).round() / 1000.0 + 0.0
}

fn corners(piece: &OutlinePiece) -> Vec<Point> {
    piece.points.iter().map(|&[x, y, _]| [tidy(x), tidy(y)]).collect()
}

/// The heights of its foot and its top.
fn span(piece: &OutlinePiece) -> [f32; 2] {
    let foot = piece.points.iter().map(|point| point[2]).fold(f32::INFINITY, f32::min);
    [foot, foot + piece.height.unwrap_or(f32::INFINITY)]
}

fn wall(piece: &OutlinePiece, ground: f32) -> Option<WallDef> {
    let [foot, top] = span(piece).map(|height| height - ground);
    let mut wall = WallDef::new(corners(piece));
    wall.height = top.is_finite().then(|| tidy(top));
    wall.closed = piece.closed && wall.points.len() > 2;
    (foot < HEADROOM && top > FLUSH).then_some(wall)
}

/// The first piece that a ray meets, on whichever storey.
pub(crate) fn first_met(outline: &Outline, from: Vec3, to: Vec3) -> Option<&OutlinePiece> {
    let ray = Segment::new(from.truncate(), to.truncate());
    let share_at = |piece: &OutlinePiece| {
        let ([foot, top], corners) = (span(piece), corners(piece));
        let through_a_side = sides(&corners, piece.closed).filter_map(|side| ray.crossing(side));
        let ends_inside = (piece.closed && encloses(&corners, ray.to)).then_some(1.0);
        let shares = through_a_side.chain(ends_inside);
        shares.filter(|&share| (foot - FLUSH..top).contains(&from.lerp(to, share).z)).reduce(f32::min)
    };
    let met = outline.pieces().iter().filter_map(|piece| Some((piece, share_at(piece)?)));
    met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(piece, _)| piece)
}

fn furnishings(world: &World, ground: f32) -> LevelDef {
    let space = world.space();
    let point = |point: &[f32; 3]| <Vec2 as Into<Point>>::into(on_plan(world, *point)).map(tidy);
    let length = |units: f32| tidy(units / space.units_per_metre());
    let is_here = |point: &[f32; 3]| (space.in_metres(*point)[2] - ground).abs() < HEADROOM;
    let mut level = LevelDef::default();

    let mut names = BTreeSet::new();
    for zone in world.zones().filter_map(|zone| world.zone(zone.id())) {
        let (foot, height) = (space.in_metres(zone.outline[0])[2] - ground, zone.height.map_or(0.0, length));
        if foot < HEADROOM && foot + height > 0.0 {
            let mut def = ZoneDef::new(zone.outline.iter().map(point).collect());
            (def.name, def.facts) = (unused(zone.name, &mut names), zone.facts.into_iter().collect());
            (def.hides_below, def.masking) = (length(zone.hides_below), length(zone.masking));
            def.seen_within = zone.seen_within.map_or(def.seen_within, length);
            (def.footsteps, def.trail) = (zone.footsteps, zone.trail);
            level.zones.push(def);
        }
    }

    let mut names = BTreeSet::new();
    level.ambient_light = world.ambient_light().unwrap_or(1.0);
    for (_, lamp) in world.lamps().filter(|(_, lamp)| is_here(&lamp.position)) {
        let mut def = LampDef::new(point(&lamp.position));
        (def.name, def.radius) = (unused(lamp.name, &mut names), length(lamp.radius));
        (def.brightness, def.on) = (lamp.brightness, lamp.on);
        level.lamps.push(def);
    }

    let mut names = BTreeSet::new();
    for (_, place) in world.places().filter(|(_, it)| !it.tags.iter().any(|tag| tag == PlaceDef::UNLIT_LAMP))
    {
        let name = unused(place.name, &mut names)
            .unwrap_or_else(|| format!("place {}", level.places.len() + 1).into());
        let mut def = PlaceDef::new(name, point(&place.position));
        def.tags = place.tags;
        level.places.push(def);
    }

    for route in world.routes().filter(|route| route.points.len() > 1) {
        let mut def = RouteDef::new(route.name, route.points.iter().map(point).collect());
        def.looped = route.looped;
        level.routes.push(def);
    }
    level
}

/// A level's names are unique and not blank, and a game's need be neither.
fn unused(name: Name, taken: &mut BTreeSet<Name>) -> Option<Name> {
    (!name.trim().is_empty() && taken.insert(name.clone())).then_some(name)
}
