//! A level's posts, patrols, zones, places, routes and lamps, as exported for a game.

use std::sync::Arc;

use lookout_schema::{Described, Map, Name, Path, Problem};

use crate::{
    BodyDef, FootstepsDef, GuardDef, LampDef, LoadError, PatrolPoint, PlaceDef, Pose, Preset, RouteDef,
    Space, Stance, ZoneDef,
    def::{LayoutDef, LayoutLamp, LayoutPlace, LayoutPost, LayoutRoute, LayoutStop, LayoutZone},
    hash::stable_hash,
    preset::load_bytes,
    space::heading,
};

/// An exported level. [`World::load_layout`](crate::World::load_layout) adds all of it in one call.
///
/// An engine that makes objects of its own reads the parts instead, each in its own axes and units.
/// The editor's origin is the game's.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    name: Name,
    def: Arc<LayoutDef>,
}

/// One guard of a [`Layout`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Post {
    /// Its stable key.
    pub name: Name,
    /// The name of its preset.
    pub preset: Name,
    /// The names of the layers over that, in order.
    pub layers: Vec<Name>,
    /// Where it starts.
    pub pose: Pose,
    /// Its team.
    pub team: u32,
    /// Without one, it is alone in its own.
    pub squad: Option<Name>,
    /// Whether it cannot move, like a camera.
    pub pinned: bool,
    /// Whether its searches use the indoor radii.
    pub indoors: bool,
    /// For its [`TargetDef::body`](crate::TargetDef::body), once it is taken down.
    pub tags: Vec<Name>,
    /// Its first values of variables, each for a [`GuardCommand::Variable`](crate::GuardCommand::Variable).
    pub facts: Vec<(Name, f32)>,
    /// Its patrol.
    pub body: BodyDef,
}

impl Post {
    /// The guard to add, given its preset with its layers.
    pub fn guard(&self, preset: &Preset) -> GuardDef {
        GuardDef {
            team: self.team,
            squad: self.squad.clone(),
            pinned: self.pinned,
            indoors: self.indoors,
            body: Some(self.body.clone()),
            ..GuardDef::new(self.name.clone(), preset, self.pose)
        }
    }
}

fn listed(facts: &Map<f32>) -> Vec<(Name, f32)> {
    facts.iter().map(|(name, value)| (name.clone(), *value)).collect()
}

fn point_out([x, y]: [f32; 2], floor: f32, space: Space) -> [f32; 3] {
    space.from_metres([x, y, floor])
}

fn forward(degrees: f32, space: Space) -> [f32; 3] {
    space.direction_out(heading(degrees).extend(0.0))
}

impl Layout {
    /// Loads a file's bytes: as JSON if its name ends in `.json`, and otherwise as RON.
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        load_bytes(file, bytes, LayoutDef::FILE_TYPE, |name, def| Self::checked(name.into(), def))
    }

    /// Checks a definition that was built in code.
    pub fn new(name: impl Into<Name>, def: &LayoutDef) -> Result<Self, Vec<Problem>> {
        Self::checked(name.into(), lookout_schema::read(&def.to_node())?)
    }

    fn checked(name: Name, def: LayoutDef) -> Result<Self, Vec<Problem>> {
        let thin = def.zones.iter().enumerate().filter(|(_, zone)| zone.outline.len() < 3);
        let at = |index| Path::dotted("zones").index(index).key("outline");
        let problems: Vec<_> =
            thin.map(|(index, _)| Problem::error(at(index), "a zone needs at least three corners")).collect();
        if problems.is_empty() { Ok(Self { name, def: Arc::new(def) }) } else { Err(problems) }
    }

    /// `keep.layout.ron` is `keep`.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// A hash of all that it says, the same in the editor and in a game.
    pub fn revision(&self) -> u64 {
        stable_hash(lookout_schema::print(&self.def.to_node()).as_bytes())
    }

    /// All of it, in the editor's axes and metres.
    pub fn def(&self) -> &LayoutDef {
        &self.def
    }

    /// Its guards.
    pub fn posts(&self, space: Space) -> impl Iterator<Item = Post> {
        self.def.posts.iter().map(move |post| post.in_space(self.def.indoors, space))
    }

    /// Its zones.
    pub fn zones(&self, space: Space) -> impl Iterator<Item = ZoneDef> {
        self.def.zones.iter().map(move |zone| zone.in_space(space))
    }

    /// Its places.
    pub fn places(&self, space: Space) -> impl Iterator<Item = PlaceDef> {
        self.def.places.iter().map(move |place| place.in_space(space))
    }

    /// Its named routes.
    pub fn routes(&self, space: Space) -> impl Iterator<Item = RouteDef> {
        self.def.routes.iter().map(move |route| route.in_space(space))
    }

    /// Its lamps.
    pub fn lamps(&self, space: Space) -> impl Iterator<Item = LampDef> {
        self.def.lamps.iter().map(move |lamp| lamp.in_space(space))
    }

    /// The footsteps that its targets had in the preview.
    pub fn footsteps(&self, space: Space) -> FootstepsDef {
        let run_above = Some(space.length_out(self.def.run_above));
        FootstepsDef { interval: self.def.footstep_interval, run_above }
    }

    /// The height that they had in a stance.
    pub fn height(&self, stance: Stance, space: Space) -> f32 {
        space.length_out(match stance {
            Stance::Stand => self.def.stand_height,
            Stance::Crouch => self.def.crouch_height,
            Stance::Prone => self.def.prone_height,
        })
    }
}

impl LayoutPost {
    /// In a game's axes and units.
    #[doc(hidden)]
    pub fn in_space(&self, indoors: bool, space: Space) -> Post {
        let point = |stop: &LayoutStop| PatrolPoint {
            position: point_out(stop.at, stop.floor, space),
            wait: stop.wait,
            forward: stop.facing.map(|facing| forward(facing, space)),
        };
        Post {
            name: self.name.clone(),
            preset: self.preset.clone(),
            layers: self.layers.clone(),
            pose: Pose {
                position: point_out(self.at, self.floor, space),
                forward: forward(self.facing, space),
            },
            team: self.team,
            squad: self.squad.clone(),
            pinned: self.pinned,
            indoors,
            tags: self.tags.clone(),
            facts: listed(&self.facts),
            body: BodyDef { patrol: self.patrol.iter().map(point).collect(), looped: self.looped },
        }
    }
}

impl LayoutZone {
    /// In a game's axes and units.
    #[doc(hidden)]
    pub fn in_space(&self, space: Space) -> ZoneDef {
        ZoneDef {
            name: self.name.clone(),
            outline: self.outline.iter().map(|&corner| point_out(corner, self.floor, space)).collect(),
            height: Some(space.length_out(self.height)),
            facts: listed(&self.facts),
            hides_below: space.length_out(self.hides_below),
            seen_within: Some(space.length_out(self.seen_within)),
            footsteps: self.footsteps,
            masking: space.length_out(self.masking),
            trail: self.trail.clone(),
        }
    }
}

impl LayoutPlace {
    /// In a game's axes and units.
    #[doc(hidden)]
    pub fn in_space(&self, space: Space) -> PlaceDef {
        PlaceDef {
            name: self.name.clone(),
            position: point_out(self.at, self.floor, space),
            tags: self.tags.clone(),
        }
    }
}

impl LayoutRoute {
    /// In a game's axes and units.
    #[doc(hidden)]
    pub fn in_space(&self, space: Space) -> RouteDef {
        let points = self.points.iter().map(|point| point_out(point.at, point.floor, space)).collect();
        RouteDef { name: self.name.clone(), points, looped: self.looped }
    }
}

impl LayoutLamp {
    /// In a game's axes and units.
    #[doc(hidden)]
    pub fn in_space(&self, space: Space) -> LampDef {
        let lamp = LampDef::new(
            self.name.clone(),
            point_out(self.at, self.floor, space),
            space.length_out(self.radius),
        );
        LampDef { brightness: self.brightness, on: self.on, ..lamp }
    }
}
