use lookout_schema::{Map, Name, described};

use super::NameKind;

described! {
    /// The main cone of sight.
    pub struct Sight {
        /// Whether the guard sees at all.
        enabled: bool = true,
        /// How far it sees a target that it has not detected yet.
        range: f32 = 15.0 => metres(60.0),
        /// How far to each side it sees. 180° is all round.
        half_angle: f32 = 90.0 => degrees(0.0, 180.0).label("Half-angle"),
        /// How far it sees a target that is Detected or Lost. Never less than the range.
        keep_range: f32 = 18.0 => metres(60.0),
        /// If set, the cone narrows evenly with distance, to this half-angle at its far end. It never widens.
        far_half_angle: Option<f32> = None => degrees(0.0, 180.0).label("Far half-angle"),
        /// How far above level it sees. 90° is no limit.
        up: f32 = 90.0 => degrees(0.0, 90.0).label("Upward limit"),
        /// How far below level it sees. 90° is no limit.
        down: f32 = 90.0 => degrees(0.0, 90.0).label("Downward limit"),
        /// Which part of a target must show for a first sighting.
        first_sighting: BodyPoints = BodyPoints::Middle,
        /// Which part of a target must show once it has been seen.
        later_sightings: BodyPoints = BodyPoints::Any,
        /// A curve graph that multiplies the fill rate. Where it gives 0, the target is not seen.
        graph: Option<Name> = None => key_of("graphs").label("Rate graph"),
        /// More cones beside the main one. Where they overlap, the strongest counts.
        zones: Map<Zone> = Map::new() => plain().label("Extra zones"),
    }

    /// The points on a target that sight lines are tried to.
    #[derive(Copy)]
    pub enum BodyPoints {
        /// Its middle must be in clear view.
        Middle,
        /// Its top, middle or bottom will do.
        Any,
    }

    /// An extra cone of sight.
    pub struct Zone {
        /// How far the zone reaches.
        range: f32 => metres(30.0),
        /// How far to each side it reaches.
        half_angle: f32 => degrees(0.0, 180.0).label("Half-angle"),
        /// If set, the zone narrows evenly with distance, to this half-angle at its far end. It never widens.
        far_half_angle: Option<f32> = None => degrees(0.0, 180.0).label("Far half-angle"),
        /// Multiplies the fill rate inside the zone.
        rate: f32 = 1.0 => factor(3.0),
    }

    /// The guard's ears. It hears only the noises that the game reports.
    pub struct Hearing {
        /// Whether the guard hears at all.
        enabled: bool = true,
        /// If set, nothing is heard from further away, however loud.
        range: Option<f32> = Some(12.0) => metres(60.0).label("Range cap"),
        /// Multiplies how far every noise carries to this guard.
        sharpness: f32 = 1.0 => factor(3.0),
        /// Where a noise lifts the meter to. Noises do not add up.
        lift: f32 = 0.45 => share(),
        /// How sound gets past walls.
        mode: HearingMode = HearingMode::ThroughWalls,
        /// How far off the heard place can be, as a share of the distance.
        error: f32 = 0.0 => share().label("Place error"),
        /// How long the guard takes to react to a noise.
        delay: f32 = 0.0 => seconds(2.0).legal(0.0, 10.0).label("Reaction delay"),
    }

    /// How sound gets past walls.
    #[derive(Copy)]
    pub enum HearingMode {
        /// Walls make no difference.
        ThroughWalls,
        /// Each wall on the straight line shortens the noise's range.
        Muffled {
            /// The share of the range that gets through one wall.
            per_wall: f32 = 0.5 => share(),
        },
        /// Sound takes the shortest way round walls, and a closed door costs extra metres.
        RoundWalls,
    }

    /// The range of each kind of noise. A kind that is not listed makes no sound.
    pub struct Noises {
        /// A footstep at a walk.
        walk: f32 = 4.5 => metres(20.0),
        /// A footstep at a run.
        run: f32 = 11.0 => metres(30.0),
        /// A gun going off.
        gunshot: f32 = 32.0 => metres(100.0),
        /// A thrown bottle, from where it lands.
        bottle: f32 = 8.0 => metres(30.0),
        /// The game's own kinds of noise.
        other: Map<f32> = Map::new() => metres(60.0).label("Other kinds"),
    }

    /// A sense that holds on to a remembered target. A stranger does not trigger it.
    pub struct Proximity {
        /// Within this, the meter fills at the full rate from any side. 0 turns it off.
        range: f32 = 2.2 => metres(8.0),
    }

    /// A sense that needs a clear line, but no facing. Smoke does not block it.
    pub struct Close {
        /// Within this, a target is noticed as if it stood straight ahead. 0 turns it off.
        range: f32 = 0.0 => metres(8.0),
    }

    /// A sense for near misses. It needs no sight.
    pub struct Danger {
        /// A shot is felt when it passes within this of the guard. 0 turns it off.
        range: f32 = 0.0 => metres(12.0).label("Warning range"),
        /// A curve graph from the miss distance to the Danger level. Without one, every felt shot counts 1.
        graph: Option<Name> = None => key_of("graphs").label("Level graph"),
        /// Where a felt shot lifts the meter for its shooter to.
        lift: f32 = 0.45 => share(),
    }

    /// A sense that confirms whoever hurts the guard, from any side and distance.
    pub struct Hit {
        /// Whether being hit tells the guard anything.
        enabled: bool = true,
    }

    /// A sense that the designer adds. It stops at Suspicious unless the ceilings list it.
    pub struct OwnSense {
        /// How far it reaches.
        range: f32 = 6.0 => metres(30.0),
        /// How far to each side it reaches. 180° is all round.
        half_angle: f32 = 180.0 => degrees(0.0, 180.0).label("Half-angle"),
        /// Whether walls, smoke and cover stop it, as they do sight.
        needs_line: bool = false => plain().label("Needs a clear line"),
        /// Whether it senses targets themselves. They fill the meter as in plain view.
        targets: bool = true => plain().label("Senses targets"),
        /// The kinds of trace that it picks up, such as footprints.
        traces: Vec<Name> = Vec::new() => outside(NameKind::Trace),
        /// Where a trace lifts the meter for its place to.
        lift: f32 = 0.45 => share(),
        /// A curve graph that multiplies the fill rate and the lift. Where it gives 0, nothing is sensed. For a trace, Age is its age.
        graph: Option<Name> = None => key_of("graphs").label("Rate graph"),
    }

    /// The guard's build.
    pub struct Body {
        /// Sight lines start this far above its feet.
        eye_height: f32 = 1.7 => metres(4.0),
        /// How many degrees it turns in a second.
        turn_rate: f32 = 270.0 => number(1.0, 3600.0).usual(20.0, 720.0),
    }
}

impl Noises {
    /// Every kind, with its range.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, f32)> {
        let stock =
            [("walk", self.walk), ("run", self.run), ("gunshot", self.gunshot), ("bottle", self.bottle)];
        self.other.iter().map(|(kind, range)| (kind.as_str(), *range)).chain(stock)
    }

    /// How far `kind` carries, if it is listed.
    pub fn range(&self, kind: &str) -> Option<f32> {
        self.kinds().find(|(listed, _)| *listed == kind).map(|(_, range)| range)
    }
}
