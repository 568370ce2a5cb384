//! What the runtime is told of a scenario's level. The preview and an export are made from the same.

use lookout_runtime::def::{
    LayoutDef, LayoutLamp, LayoutPlace, LayoutPoint, LayoutPost, LayoutRoute, LayoutStop, LayoutZone,
};
use lookout_schema::Name;

use super::Stage;
use crate::def::{GuardDef, PatrolStyle, Point};

/// The preview has one floor at each place, so a zone reaches this far above the highest of them.
const HEADROOM: f32 = 2.0;

fn name_or_number(name: Option<&Name>, noun: &str, index: usize) -> Name {
    name.cloned().unwrap_or_else(|| format!("{noun} {}", index + 1).into())
}

impl Stage {
    /// Its guards, zones, places, routes and lamps as they are at the start, for a game to load.
    pub fn layout(&self) -> LayoutDef {
        let (level, bodies) = (&self.def().level, &self.def().bodies);
        let mut layout = LayoutDef::default();
        (layout.indoors, layout.ambient_light) = (level.indoors, level.ambient_light);
        layout.footstep_interval = bodies.footstep_interval;
        layout.run_above = f32::midpoint(bodies.walk_speed, bodies.run_speed);
        (layout.stand_height, layout.crouch_height) = (bodies.stand_height, bodies.crouch_height);
        layout.prone_height = bodies.prone_height;
        layout.posts = self.def().guards.iter().map(|guard| self.post(guard)).collect();
        layout.zones = self.zones().collect();
        for def in &level.places {
            let mut place = LayoutPlace::new(def.name.clone(), def.at);
            (place.floor, place.tags) = (self.floor_at(def.at), def.tags.clone());
            layout.places.push(place);
        }
        for def in &level.routes {
            let point = |&at: &Point| {
                let mut point = LayoutPoint::new(at);
                point.floor = self.floor_at(at);
                point
            };
            let mut route = LayoutRoute::new(def.name.clone(), def.points.iter().map(point).collect());
            route.looped = def.looped;
            layout.routes.push(route);
        }
        layout.lamps = (0..level.lamps.len()).map(|index| self.lamp(index)).collect();
        layout
    }

    fn floor_at(&self, point: Point) -> f32 {
        self.level().floor_at(point.into())
    }

    pub(super) fn lamp(&self, index: usize) -> LayoutLamp {
        let def = &self.def().level.lamps[index];
        let mut lamp = LayoutLamp::new(name_or_number(def.name.as_ref(), "lamp", index), def.at);
        (lamp.floor, lamp.radius) = (self.floor_at(def.at), def.radius);
        (lamp.brightness, lamp.on) = (def.brightness, def.on);
        lamp
    }

    fn post(&self, def: &GuardDef) -> LayoutPost {
        let tuning = self.def().first_tuning(def);
        let mut post = LayoutPost::new(def.name.clone(), tuning.preset, def.at);
        (post.layers, post.floor, post.facing) = (tuning.layers, self.floor_at(def.at), def.facing);
        (post.pinned, post.squad, post.team) = (def.pinned, def.squad.clone(), def.team);
        (post.tags, post.facts) = (def.tags.clone(), def.facts.clone());
        post.looped = def.patrol_style == PatrolStyle::Loop;
        for (index, &at) in def.patrol.iter().enumerate() {
            let mut stop = LayoutStop::new(at);
            stop.floor = self.floor_at(at);
            if let Some(pause) = def.stops.iter().find(|pause| pause.point as usize == index) {
                (stop.wait, stop.facing) = (pause.wait, pause.facing);
            }
            post.patrol.push(stop);
        }
        post
    }

    fn zones(&self) -> impl Iterator<Item = LayoutZone> {
        let level = &self.def().level;
        let height = level.ledges.iter().map(|ledge| ledge.height).fold(0.0, f32::max) + HEADROOM;
        level.zones.iter().enumerate().filter(|(_, def)| def.points.len() >= 3).map(move |(index, def)| {
            let name = name_or_number(def.name.as_ref(), "zone", index);
            let mut zone = LayoutZone::new(name, def.points.clone());
            (zone.height, zone.facts, zone.trail) = (height, def.facts.clone(), def.trail.clone());
            (zone.hides_below, zone.seen_within) = (def.hides_below, def.seen_within);
            (zone.footsteps, zone.masking) = (def.footsteps, def.masking);
            zone
        })
    }
}
