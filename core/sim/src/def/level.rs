use lookout_schema::{Name, described};

use super::{Point, place};

described! {
    /// Walls, doors, light and smoke.
    pub struct LevelDef {
        /// Guards search smaller areas indoors.
        indoors: bool = false,
        /// The edge of the floor. Without it the floor is open all round.
        bounds: Option<Bounds> = None,
        /// They stop walking, and sight below their height.
        walls: Vec<WallDef> = Vec::new(),
        /// Closed, they stop sight and dampen sound.
        doors: Vec<DoorDef> = Vec::new(),
        /// Raised floors.
        ledges: Vec<LedgeDef> = Vec::new(),
        /// Clouds that nobody can see through.
        smoke: Vec<SmokeDef> = Vec::new(),
        /// The light where no lamp shines: 0 is pitch dark, 1 is daylight.
        ambient_light: f32 = 1.0 => share(),
        /// Pools of light, shadowed by closed doors and by walls of 2 m or more.
        lamps: Vec<LampDef> = Vec::new(),
        /// Words on the floor. They change nothing.
        labels: Vec<LabelDef> = Vec::new(),
    }

    /// A rectangle that nobody can walk out of.
    pub struct Bounds {
        /// The corner with the least x and y.
        min: Point => place(),
        /// The corner with the greatest x and y.
        max: Point => place(),
    }

    /// A line of wall, or a solid block.
    pub struct WallDef {
        /// Its corners, in order.
        points: Vec<Point> => place(),
        /// How high it is. Without a height nobody can see over it. Under 2 m it lets light and sound pass.
        height: Option<f32> = None => metres(4.0),
        /// Joins the last corner to the first and fills the inside, as for a crate or a pillar.
        closed: bool = false,
    }

    /// A door across a gap in a wall. Those who walk through open it and shut it behind them.
    pub struct DoorDef {
        /// What scripts and the timeline call it.
        name: Name,
        /// The hinge.
        from: Point => place(),
        /// The other side of the gap.
        to: Point => place(),
        /// Whether it starts open. Guards can notice a door that started closed and was left open.
        open: bool = false,
        /// While it is closed, walkers go another way. A script or the timeline can still open it.
        locked: bool = false,
        /// The range that a noise loses going through it while it is closed.
        sound_cost: f32 = 3.0 => metres(15.0),
    }

    /// A raised floor. Whoever is placed on it stands at its height, and nobody walks over its edge.
    pub struct LedgeDef {
        /// Its corners, in order.
        points: Vec<Point> => place(),
        /// The height of its floor.
        height: f32 = 3.0 => metres(10.0),
    }

    /// A round cloud that blocks sight at every height.
    pub struct SmokeDef {
        /// Needed only if the timeline switches it.
        name: Option<Name> = None,
        /// Its centre.
        at: Point => place(),
        /// How far it spreads.
        radius: f32 = 2.0 => metres(10.0),
        /// Turn this off for a cloud that waits for the timeline.
        on: bool = true,
        /// When it appears, if not at the start.
        from: Option<f32> = None => seconds(120.0),
        /// When it clears, if ever.
        until: Option<f32> = None => seconds(120.0),
    }

    /// A light that fades evenly from its centre to its rim.
    pub struct LampDef {
        /// Needed only if the timeline switches it.
        name: Option<Name> = None,
        /// Where it hangs.
        at: Point => place(),
        /// How far it shines.
        radius: f32 = 6.0 => metres(20.0),
        /// The light that it adds at its centre. Above 1, the fully lit pool grows.
        brightness: f32 = 1.0 => number(0.0, 10.0).usual(0.0, 3.0),
        /// Whether it starts lit.
        on: bool = true,
    }

    /// The name of a place.
    pub struct LabelDef {
        /// What it says.
        text: String,
        /// Its centre.
        at: Point => place(),
    }
}
