use lookout_schema::{Described, FileType, Map, Name, Setting, Unit, described};

use super::NameKind;
use crate::{FootstepsDef, Stance};

fn place() -> Setting {
    Setting { unit: Unit::Metres, ..Setting::default() }.legal(-1e6, 1e6)
}

fn direction() -> Setting {
    lookout_schema::setting::degrees(-180.0, 180.0).legal(-360.0, 360.0)
}

described! {
    /// What guards need to know of one level. Points are x and y in metres, as in the editor.
    pub struct LayoutDef {
        /// The version of the file format.
        format: u32 = 2 => plain().hidden(),
        /// Guards search smaller areas indoors.
        indoors: bool = false,
        /// The light where no lamp shines.
        ambient_light: f32 = 1.0 => share(),
        /// The time between a moving target's footsteps.
        footstep_interval: f32 = FootstepsDef::USUAL_INTERVAL => seconds(2.0).legal(0.05, 60.0),
        /// A target that is faster than this is running.
        run_above: f32 = FootstepsDef::USUAL_RUN_ABOVE => speed().legal(0.0, 100.0),
        /// The height of a target that stands.
        stand_height: f32 = Stance::Stand.height() => metres(3.0),
        /// The height of one that crouches.
        crouch_height: f32 = Stance::Crouch.height() => metres(3.0),
        /// The height of one that lies down.
        prone_height: f32 = Stance::Prone.height() => metres(3.0),
        /// The guards.
        posts: Vec<LayoutPost> = Vec::new(),
        /// Parts of the floor that give facts, hide, or change what is heard.
        zones: Vec<LayoutZone> = Vec::new(),
        /// Where guards can go and what they can use.
        places: Vec<LayoutPlace> = Vec::new(),
        /// Routes that any guard's state can ask for by name.
        routes: Vec<LayoutRoute> = Vec::new(),
        /// Pools of light.
        lamps: Vec<LayoutLamp> = Vec::new(),
    }

    /// A guard, with its post and its patrol.
    pub struct LayoutPost {
        /// Its stable key.
        name: Name,
        /// How it senses and behaves.
        preset: Name => outside(NameKind::Preset),
        /// The layers over that, in order.
        layers: Vec<Name> = Vec::new() => outside(NameKind::Layer),
        /// Its feet.
        at: [f32; 2] => place(),
        /// The height of the floor there.
        floor: f32 = 0.0 => place(),
        /// Where it looks at its post: 0° is along x, 90° along y.
        facing: f32 = 0.0 => direction(),
        /// It never moves or turns.
        pinned: bool = false,
        /// Without one it is alone.
        squad: Option<Name> = None,
        /// It ignores its own team and alerts it.
        team: u32 = 1,
        /// Words that its body carries once it is taken down.
        tags: Vec<Name> = Vec::new(),
        /// Its first values of variables.
        facts: Map<f32> = Map::new(),
        /// The points that it walks between while calm.
        patrol: Vec<LayoutStop> = Vec::new(),
        /// Whether the last point leads on to the first.
        looped: bool = true,
    }

    /// One point of a patrol.
    pub struct LayoutStop {
        /// On the floor.
        at: [f32; 2] => place(),
        /// The height of the floor there.
        floor: f32 = 0.0 => place(),
        /// How long the guard stands there.
        wait: f32 = 0.0 => seconds(15.0),
        /// Where it looks meanwhile.
        facing: Option<f32> = None => direction(),
    }

    /// A part of the floor.
    pub struct LayoutZone {
        /// For explanations.
        name: Name,
        /// Its corners, in order.
        outline: Vec<[f32; 2]> => place(),
        /// The height of its floor.
        floor: f32 = 0.0 => place(),
        /// How far it reaches above that.
        height: f32 = 2.0 => number(0.0, 1e6),
        /// A target has these while it is inside.
        facts: Map<f32> = Map::new(),
        /// A target inside that is no taller than this is not seen.
        hides_below: f32 = 0.0 => metres(2.0),
        /// A guard this near sees it all the same.
        seen_within: f32 = 2.0 => metres(8.0),
        /// Scales how far footsteps carry from here.
        footsteps: f32 = 1.0 => factor(3.0),
        /// A noise that carries no further than this is drowned out.
        masking: f32 = 0.0 => metres(30.0),
        /// A target that moves inside leaves traces of this kind.
        trail: Option<Name> = None,
    }

    /// Somewhere that guards can go to and use.
    pub struct LayoutPlace {
        /// What events call it.
        name: Name,
        /// On the floor.
        at: [f32; 2] => place(),
        /// The height of the floor there.
        floor: f32 = 0.0 => place(),
        /// What presets ask for it by.
        tags: Vec<Name> = Vec::new(),
    }

    /// Points that any guard can be told to walk between.
    pub struct LayoutRoute {
        /// What presets ask for it by.
        name: Name,
        /// On the floor, in order.
        points: Vec<LayoutPoint>,
        /// Whether the last point leads on to the first.
        looped: bool = true,
    }

    /// One point of a route.
    pub struct LayoutPoint {
        /// On the floor.
        at: [f32; 2] => place(),
        /// The height of the floor there.
        floor: f32 = 0.0 => place(),
    }

    /// A light that fades evenly from its centre to its rim.
    pub struct LayoutLamp {
        /// What events call it.
        name: Name,
        /// The floor under it.
        at: [f32; 2] => place(),
        /// The height of the floor there.
        floor: f32 = 0.0 => place(),
        /// How far it shines.
        radius: f32 = 6.0 => metres(20.0),
        /// The light that it adds at its centre.
        brightness: f32 = 1.0 => number(0.0, 10.0),
        /// Whether it starts lit.
        on: bool = true,
    }
}

impl LayoutDef {
    /// How layout files of every format are read and written.
    #[doc(hidden)]
    pub const FILE_TYPE: FileType = FileType::new("Layout", Self::shape, &[]);
}
