use glam::Vec2;
use lookout_runtime::def::NameKind;
use lookout_schema::{FIRST_FORMAT, Map, Name, described};

use super::{
    PlaceDef, Point, RouteDef,
    objects::{self, object_kinds},
    place,
};
use crate::geometry::{Rect, Segment, encloses, sides};

// Of two things at the same place, a click picks the kind that comes first here.
object_kinds! {
    actors {
        Guard "guard" in guards: Arrow;
        Target "target" in targets: Point;
        Lure "lure" in lures: Arrow;
    }
    level {
        Place "place" in places: Point, name: PerKind;
        Lamp "lamp" in lamps: Circle, name: PerKind, switch: on;
        Smoke "smoke" in smoke: Circle, name: PerKind, switch: on;
        Label "label" in labels: Point;
        Door "door" in doors: Opening, name: Shared, switch: open;
        Window "window" in windows: Opening;
        Route "named route" in routes: Line, name: PerKind;
        Wall "wall" in walls: LineOrPolygon;
        Ramp "ramp" in ramps: Strip;
        Ledge "ledge" in ledges: Polygon;
        Zone "zone" in zones: Polygon, name: PerKind;
    }
}

described! {
    /// Walls, doors, light and smoke.
    pub struct LevelDef {
        /// The version of the format, for a level that is a file of its own.
        format: u32 = FIRST_FORMAT => plain().hidden(),
        /// Guards search smaller areas indoors.
        indoors: bool = false,
        /// The edge of the floor. Without it the floor is open all round.
        bounds: Option<Bounds> = None,
        /// They stop walking, and sight below their height.
        walls: Vec<WallDef> = Vec::new(),
        /// Closed, they stop sight and dampen sound.
        doors: Vec<DoorDef> = Vec::new(),
        /// They stop walking, and sight below their sills.
        #[since(2)]
        windows: Vec<WindowDef> = Vec::new(),
        /// Raised floors.
        ledges: Vec<LedgeDef> = Vec::new(),
        /// Slopes and flights of steps that lead onto ledges.
        #[since(2)]
        ramps: Vec<RampDef> = Vec::new(),
        /// The highest kerb, low wall or change of floor that is walked over.
        #[since(2)]
        step_height: f32 = 0.3 => metres(1.0).legal(0.0, 1.0),
        /// Parts of the floor that give facts, hide, or change what is heard.
        #[since(2)]
        zones: Vec<ZoneDef> = Vec::new(),
        /// Clouds that nobody can see through.
        smoke: Vec<SmokeDef> = Vec::new(),
        /// The light where no lamp shines: 0 is pitch dark, 1 is daylight.
        ambient_light: f32 = 1.0 => share(),
        /// Pools of light, shadowed by closed doors and by walls of 2 m or more.
        lamps: Vec<LampDef> = Vec::new(),
        /// Where guards can go and what they can use, by tag.
        #[since(2)]
        places: Vec<PlaceDef> = Vec::new(),
        /// Routes that any guard's state can ask for by name.
        #[since(2)]
        routes: Vec<RouteDef> = Vec::new(),
        /// Words on the floor. They change nothing.
        labels: Vec<LabelDef> = Vec::new(),
        /// A `.level.ron`, Tiled, LDtk or Moving AI file, to which everything else here is added.
        file: Option<String> = None => plain().label("Linked file"),
        /// Which of the linked file's levels. Without a name it is the first.
        level_name: Option<Name> = None,
        /// The size of one of the linked map's tiles.
        metres_per_tile: f32 = 1.0 => metres(4.0).legal(0.01, 1000.0),
        /// What becomes of tiles whose width and height differ. If not set they are made square, with a warning.
        #[since(2)]
        proportions: Option<Proportions> = None,
        /// The linked map's layers, values, classes, object names or properties that are walls.
        /// `Layer/name` means only those in one layer. Without a list they are guessed.
        walls_from: Option<Vec<Name>> = None,
        /// Those that can be seen over.
        cover_from: Vec<CoverFrom> = Vec::new(),
        /// Those whose objects are guards.
        guards_from: Vec<GuardsFrom> = Vec::new(),
        /// Those whose lines are patrols. Each goes to the nearest linked guard who has none.
        patrols_from: Vec<Name> = Vec::new(),
        /// Those that are doors. Each object or patch of cells is one, fitted to the walls beside it.
        #[since(2)]
        doors_from: Vec<Name> = Vec::new(),
        /// Those that are lamps.
        #[since(2)]
        lamps_from: Vec<LampsFrom> = Vec::new(),
        /// Those where the player starts. Each brings a target: `player`, then `player 2` and so on.
        #[since(2)]
        starts_from: Vec<Name> = Vec::new(),
        /// Those that are nothing, whatever role their other names have or are guessed to have.
        #[since(2)]
        leave_out: Vec<Name> = Vec::new(),
        /// A view from above, laid under the level for tracing. It changes nothing.
        picture: Option<PictureDef> = None,
    }

    /// A part of a linked map that stops walking, and sight only below its height.
    pub struct CoverFrom {
        /// The layer, class or value.
        name: Name,
        /// How high it is. At 0 it hides nothing, like water or a pit.
        height: f32 = CoverFrom::USUAL_HEIGHT => metres(4.0),
    }

    /// A part of a linked map whose objects are guards. One that is a line patrols it.
    pub struct GuardsFrom {
        /// The layer or class.
        name: Name,
        /// How they sense and behave.
        preset: Name => outside(NameKind::Preset),
    }

    /// A part of a linked map whose objects or patches of cells are lamps.
    pub struct LampsFrom {
        /// The layer, value, class, object name or property.
        name: Name,
        /// How far each shines. One that is drawn more than two tiles across shines as far as it is drawn.
        radius: f32 = LampsFrom::USUAL_RADIUS => metres(20.0),
    }

    /// How a linked map is scaled when its tiles are wider than they are high, or the reverse.
    #[derive(Copy, Eq)]
    pub enum Proportions {
        /// Shapes are as the map's editor draws them. The size of a tile is its width.
        AsDrawn,
        /// Every tile is a square, as suits a view from an angle.
        SquareTiles,
    }

    /// A picture under the level.
    pub struct PictureDef {
        /// A PNG or JPEG file.
        file: String,
        /// Its top left corner.
        at: Point = [0.0, 0.0] => place(),
        /// The ground that it covers from its left edge to its right.
        width: f32 = 40.0 => metres(200.0).legal(0.01, 20_000.0),
        /// How strongly it shows.
        opacity: f32 = 0.4 => share(),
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
        /// How high it is. Without a height nobody can see over it. Under 2 m it lets light and sound pass. Above 0 and up to the step height it is a kerb, and is walked over.
        height: Option<f32> = None => metres(4.0),
        /// Joins the last corner to the first and fills the inside, as for a crate or a pillar.
        closed: bool = false,
        /// The corners of each room that is cut out of a solid block.
        holes: Vec<Vec<Point>> = Vec::new() => place(),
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

    /// An open window across a gap in a wall. Light and sound pass, and nobody climbs through.
    pub struct WindowDef {
        /// One side of the gap.
        from: Point => place(),
        /// The other side.
        to: Point => place(),
        /// How high the wall under it is.
        sill: f32 = 1.1 => metres(2.0).legal(0.0, 1.9),
    }

    /// A slope between two floors. Each end is as high as the ledge that it lies on, or else the ground.
    pub struct RampDef {
        /// The middle of one end.
        from: Point => place(),
        /// The middle of the other.
        to: Point => place(),
        /// How wide it is.
        width: f32 = 2.0 => metres(6.0).legal(0.8, 1000.0),
        /// It rises in steps of up to 20 cm, not evenly.
        steps: bool = false,
    }

    /// A raised floor. Its edge stops walking wherever the floor beside it is more than a step away.
    pub struct LedgeDef {
        /// Its corners, in order.
        points: Vec<Point> => place(),
        /// The height of its floor.
        height: f32 = 3.0 => metres(10.0),
    }

    /// A part of the floor, such as tall grass, gravel or a restricted room.
    pub struct ZoneDef {
        /// What Why and the timeline call it.
        name: Option<Name> = None,
        /// Its corners, in order.
        points: Vec<Point> => place(),
        /// A target has these while it is inside.
        facts: Map<f32> = Map::new(),
        /// A target inside that is no taller than this is not seen, as in tall grass.
        hides_below: f32 = 0.0 => metres(2.0),
        /// A guard this near sees it all the same.
        seen_within: f32 = 2.0 => metres(8.0),
        /// Scales how far footsteps carry from here: above 1 for gravel, below for carpet.
        footsteps: f32 = 1.0 => factor(3.0),
        /// A noise that carries no further than this is drowned out, if it or the listener is inside.
        masking: f32 = 0.0 => metres(30.0),
        /// A target that moves inside leaves traces of this kind, as in snow.
        trail: Option<Name> = None => outside(NameKind::Trace),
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

impl Bounds {
    pub(crate) fn rect(&self) -> Rect {
        Rect { min: self.min.into(), max: self.max.into() }
    }
}

impl LampsFrom {
    /// Lights a room.
    pub const USUAL_RADIUS: f32 = 6.0;
}

impl CoverFrom {
    /// Hides someone who crouches, and not someone who stands.
    pub const USUAL_HEIGHT: f32 = 1.1;
}

impl WallDef {
    /// Its points, then those of each hole if it is a block.
    pub fn rings(&self) -> impl Iterator<Item = &Vec<Point>> {
        std::iter::once(&self.points).chain(self.holes.iter().filter(|_| self.closed))
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = Segment> {
        self.rings().flat_map(|ring| sides(ring, self.closed))
    }

    /// Whether it is a block with this point in its solid part.
    pub fn fills(&self, point: Vec2) -> bool {
        self.closed && encloses(&self.points, point) && !self.holes.iter().any(|hole| encloses(hole, point))
    }
}

impl LevelDef {
    /// Takes in a linked level's settings, and its objects that have no names.
    /// They come after its own, whose numbers stay as they are.
    pub fn add_scenery(&mut self, linked: &Self) {
        for kind in ObjectKind::all().filter(|kind| kind.names().is_none()) {
            self.append(kind, linked);
        }
        self.indoors |= linked.indoors;
        self.ambient_light = self.ambient_light.min(linked.ambient_light);
        if self.step_height == Self::default().step_height {
            self.step_height = linked.step_height;
        }
        self.bounds = self.bounds.take().or_else(|| linked.bounds.clone());
        self.picture = self.picture.take().or_else(|| linked.picture.clone());
    }
}
