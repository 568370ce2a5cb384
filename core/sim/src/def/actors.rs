use lookout_runtime::{FootstepsDef, Stance, TraceDef, def::NameKind};
use lookout_schema::{Map, Name, described};

use super::{Point, direction, place, team};

described! {
    /// Someone who watches.
    pub struct GuardDef {
        /// Unique among guards, targets, lures and doors.
        name: Name,
        /// How it senses and behaves.
        preset: Name => outside(NameKind::Preset),
        /// Its post.
        at: Point => place(),
        /// Where it looks at its post: 0° is along x, 90° along y.
        facing: f32 = 0.0 => direction(),
        /// It senses and thinks but never moves or turns, like a camera.
        pinned: bool = false,
        /// Guards of one squad search together. Without one it is alone.
        squad: Option<Name> = None => outside(NameKind::Squad),
        /// It ignores its own team and alerts it.
        team: u32 = 1 => team(),
        /// Words that its body carries, beside `body`, once it is taken down.
        tags: Vec<Name> = Vec::new() => outside(NameKind::Tag),
        /// Its first values of variables, such as `enforcer`, in place of its preset's.
        #[since(2)]
        facts: lookout_schema::Map<f32> = lookout_schema::Map::new(),
        /// Layers for this guard only, over those of the scenario.
        layers: Vec<Name> = Vec::new() => outside(NameKind::Layer),
        /// The points that it walks between while calm.
        patrol: Vec<Point> = Vec::new() => place(),
        /// What it does at the last point.
        patrol_style: PatrolStyle = PatrolStyle::Loop,
        /// Where on its patrol it pauses.
        stops: Vec<PatrolStop> = Vec::new(),
    }

    /// How a patrol repeats.
    #[derive(Copy, Eq)]
    pub enum PatrolStyle {
        /// Goes on from the last point to the first.
        Loop,
        /// Turns round and walks the route backwards.
        BackAndForth,
    }

    /// A pause on a patrol.
    pub struct PatrolStop {
        /// Which patrol point, counted from 0.
        point: u32 => number(0.0, 10_000.0).usual(0.0, 10.0),
        /// How long it stands there.
        wait: f32 = 2.0 => seconds(15.0),
        /// Where it looks meanwhile. Without this it looks the way it came in.
        facing: Option<f32> = None => direction(),
    }

    /// Someone whom guards can notice.
    pub struct TargetDef {
        /// Unique among guards, targets, lures and doors.
        name: Name,
        /// Where it starts.
        at: Point => place(),
        /// How it holds itself at first.
        stance: Stance = Stance::Stand,
        /// Some guards rank a large target, such as a vehicle, differently.
        large: bool = false,
        /// Without a team it is neutral. Guards start on team 1.
        team: Option<u32> = None => team(),
        /// Words that a preset can ignore or look for.
        tags: Vec<Name> = Vec::new() => outside(NameKind::Tag),
        /// Named numbers, such as `disguised` or `armed`, that a guard learns when it senses it.
        #[since(2)]
        facts: Map<f32> = Map::new(),
        /// Known as a combatant from the start, which matters to guards that are always aware.
        registered: bool = false => plain().label("Registered for combat"),
        /// What it does, in order. Only moving and waiting take time.
        script: Vec<ScriptStep> = Vec::new(),
        /// Scripts that are kept under a name, to go back to. They change nothing in a run.
        #[since(2)]
        takes: Vec<TakeDef> = Vec::new(),
    }

    /// A script that is kept.
    pub struct TakeDef {
        /// What lists call it.
        name: Name,
        /// What the target did.
        script: Vec<ScriptStep> = Vec::new(),
    }

    /// A way of moving.
    #[derive(Copy, Eq)]
    pub enum Gait {
        /// Makes `walk` noises.
        Walk,
        /// Slow and silent. The target crouches for as long as the move lasts.
        Crouch,
        /// Makes `run` noises.
        Run,
    }

    /// One thing that a target does.
    pub enum ScriptStep {
        /// Stays where it is.
        Wait(seconds: f32 => seconds(10.0)),
        /// Stands, crouches or lies down. Only someone standing makes footsteps.
        Stance(stance: Stance),
        /// Takes the shortest way to a place.
        Move {
            /// Where it goes.
            to: Point => place(),
            /// How fast and how loudly.
            gait: Gait = Gait::Walk,
        },
        /// A move that was steered in a straight line. If the level now blocks that line, this is reported.
        Straight {
            /// Where it goes.
            to: Point => place(),
            /// How fast and how loudly.
            gait: Gait = Gait::Walk,
        },
        /// Makes a noise where it stands, which gives away who made it.
        Noise {
            /// The kind decides how far it carries.
            kind: Name => outside(NameKind::Noise),
            /// How far it carries, in place of the kind's range.
            range: Option<f32> = None => metres(40.0),
        },
        /// Makes a noise somewhere else, which tells nothing of the thrower.
        Throw {
            /// The kind decides how far it carries.
            kind: Name = Name::from("bottle") => outside(NameKind::Noise),
            /// Where it lands.
            to: Point => place(),
        },
        /// Fires a silent, harmless shot at chest height, which flies on until a wall stops it.
        Shoot {
            /// A point that the shot passes through.
            at: Point => place(),
        },
        /// Hurts a guard, from any distance.
        Hit(guard: Name => key_of("guards")),
        /// Is somewhere else at once.
        Teleport {
            /// Where it appears.
            to: Point => place(),
        },
        /// Joins a team, as with a disguise.
        SetTeam(team: u32 => team()),
        /// Opens a door and leaves it open.
        OpenDoor(door: Name => key_of("level.doors")),
        /// Shuts a door.
        CloseDoor(door: Name => key_of("level.doors")),
        /// Removes a guard and leaves a thing tagged `body`.
        TakeDown(guard: Name => key_of("guards")),
        /// Takes the body of a guard along from now on.
        Drag(guard: Name => key_of("guards")),
        /// Lets go of the body.
        Drop,
        /// Leaves traces wherever it goes from now on, as when it bleeds.
        #[since(2)]
        Trail {
            /// What it leaves. If not set, it stops leaving any.
            kind: Option<Name> = None => outside(NameKind::Trace),
            /// How long each lasts.
            lifetime: f32 = TraceDef::USUAL_LIFETIME => seconds(180.0),
        },
        /// Sets one of its facts, as by drawing a weapon or putting on a disguise.
        #[since(2)]
        SetFact {
            /// Which fact.
            name: Name => outside(NameKind::Fact),
            /// Its new value. 0 takes it away.
            to: f32 = 1.0,
        },
        /// Gets into a hiding place where it stands, until it moves on.
        #[since(2)]
        Hide,
        /// Lights a lamp or puts it out.
        #[since(2)]
        Lamp {
            /// Which lamp.
            lamp: Name => key_of("level.lamps"),
            /// Whether it shines from now on.
            on: bool = false,
        },
        /// Goes straight to a place in a set time, as a player did in a game. Nothing stops it, and it is silent.
        #[since(2)]
        Retrace {
            /// Where it goes.
            to: Point => place(),
            /// How long that takes.
            seconds: f32 = 1.0 => seconds(10.0),
            /// The speed that guards' curves read, if the game gave another than the true one.
            speed: Option<f32> = None => speed(),
        },
    }

    /// A decoy. Guards notice it like any target, and one that enters its trigger zone sets it off.
    pub struct LureDef {
        /// Unique among guards, targets, lures and doors.
        name: Name,
        /// Where it stands.
        at: Point => place(),
        /// Where its trigger zone points.
        facing: f32 = 0.0 => direction(),
        /// How far the trigger zone reaches. It attracts nobody.
        trigger_range: f32 = 2.0 => metres(10.0),
        /// The whole width of the trigger zone.
        trigger_angle: f32 = 90.0 => degrees(0.0, 360.0),
        /// The noise that it makes as it goes off.
        noise: Option<Name> = None => outside(NameKind::Noise),
        /// Without a team it is neutral.
        team: Option<u32> = None => team(),
        /// Words that a preset can ignore or look for.
        tags: Vec<Name> = Vec::new() => outside(NameKind::Tag),
    }

    /// The sizes and speeds that a game would supply.
    pub struct Bodies {
        /// A target's speed when it sneaks.
        crouch_speed: f32 = 1.0 => speed().legal(0.01, 100.0),
        /// A target's speed when it walks.
        walk_speed: f32 = 2.0 => speed().legal(0.01, 100.0),
        /// A target's speed when it runs.
        run_speed: f32 = 5.0 => speed().legal(0.01, 100.0),
        /// The height of someone standing.
        stand_height: f32 = Stance::Stand.height() => metres(3.0),
        /// The height of someone crouching.
        crouch_height: f32 = Stance::Crouch.height() => metres(3.0),
        /// The height of someone lying down.
        prone_height: f32 = Stance::Prone.height() => metres(3.0),
        /// The time between a moving target's footsteps.
        footstep_interval: f32 = FootstepsDef::USUAL_INTERVAL => seconds(2.0).legal(0.05, 60.0),
    }
}

impl ScriptStep {
    /// Where it takes the target, if anywhere.
    pub fn destination(&self) -> Option<Point> {
        match self {
            Self::Move { to, .. }
            | Self::Straight { to, .. }
            | Self::Retrace { to, .. }
            | Self::Teleport { to } => Some(*to),
            _ => None,
        }
    }

    /// Where it goes, throws or aims.
    pub fn place(&self) -> Option<Point> {
        if let Self::Throw { to: at, .. } | Self::Shoot { at } = self {
            Some(*at)
        } else {
            self.destination()
        }
    }

    /// Whether time passes in it.
    pub fn takes_time(&self) -> bool {
        matches!(self, Self::Wait(_) | Self::Retrace { .. }) || self.gait().is_some()
    }

    /// How the target moves, if this step is a walk.
    pub fn gait(&self) -> Option<Gait> {
        match self {
            Self::Move { gait, .. } | Self::Straight { gait, .. } => Some(*gait),
            _ => None,
        }
    }
}

impl Gait {
    /// The gait of its footsteps, unless it is silent.
    pub(crate) fn audible(self) -> Option<lookout_runtime::Gait> {
        match self {
            Self::Walk => Some(lookout_runtime::Gait::Walk),
            Self::Run => Some(lookout_runtime::Gait::Run),
            Self::Crouch => None,
        }
    }
}

impl Bodies {
    /// A target's speed in a gait, in metres a second.
    pub fn speed(&self, gait: Gait) -> f32 {
        match gait {
            Gait::Crouch => self.crouch_speed,
            Gait::Walk => self.walk_speed,
            Gait::Run => self.run_speed,
        }
    }

    /// A target's height in a stance, in metres.
    pub fn height(&self, stance: Stance) -> f32 {
        match stance {
            Stance::Crouch => self.crouch_height,
            Stance::Prone => self.prone_height,
            _ => self.stand_height,
        }
    }
}
