use lookout_schema::described;

described! {
    /// How a guard works with its team and its squad.
    pub struct Allies {
        /// When off, it ignores relays. A broadcast that the game orders still reaches it.
        listen: bool = true => plain().label("Listen to relays"),
        /// Whether squad members use what the others sense, however far apart they are.
        share_records: bool = false,
        /// When on, it shares a target only while it sees it, feels it or is hit by it, and has it Detected.
        only_direct: bool = false => plain().label("Share only certainties"),
    }

    /// A message to nearby allies. It lands on the next step.
    pub struct Relay {
        /// Whether it is sent at all.
        enabled: bool = true,
        /// How far it reaches, through walls.
        radius: f32 => metres(40.0),
        /// What sends it.
        on: Trigger = Trigger::Action => plain().label("Sent on"),
        /// Who gets it.
        to: Audience = Audience::Team,
        /// What it tells them.
        payload: Payload = Payload::Nothing,
        /// The least time between two sendings.
        cooldown: f32 = 3.0 => seconds(15.0),
        /// How many times a message may be handed on. At 1, a guard sends only what it knows first-hand.
        hops: u32 = 1 => number(1.0, 16.0).label("Hop limit"),
        /// Whether it needs a clear line between the two guards.
        line_of_sight: bool = false,
    }

    /// What sends a relay.
    #[derive(Copy)]
    pub enum Trigger {
        /// Only an action of the state machine.
        Action,
        /// A target becoming Detected.
        Detection,
        /// Being hit.
        Hit,
        /// Picking a new target.
        TargetChange,
        /// Time alone: it goes out whenever its cooldown is over.
        #[since(2)]
        Regularly,
    }

    /// Who gets a relay.
    #[derive(Copy)]
    pub enum Audience {
        /// Every team-mate in range.
        Team,
        /// Only squad members in range.
        Squad,
    }

    /// What a relay tells.
    #[derive(Copy)]
    pub enum Payload {
        /// No identity and no place. The receiver's state machine can still react to it.
        Nothing,
        /// The target and its place. The receiver holds it as Detected.
        Target,
        /// Only the place that the sender is attending to. The receiver becomes Suspicious of it.
        Place,
        /// The sender and where it stands. The receiver keeps this while it attends to the ally.
        Sender,
        /// Nothing new: the receiver picks again among its own records, by its reconsider graph.
        Reconsider,
        /// That the sender is well. If the next one is half a cooldown late, the receiver becomes Suspicious of where the sender stood.
        #[since(2)]
        CheckIn,
    }

    /// The sizes of a search area.
    pub struct Radii {
        /// A first search of one place, indoors.
        indoor_minimum: f32 = 3.7 => metres(30.0).legal(0.5, 200.0),
        /// The most that a first search grows to indoors, and where later ones start.
        indoor_medium: f32 = 7.3 => metres(40.0).legal(0.5, 200.0),
        /// The most that later searches grow to indoors, to cover several places.
        indoor_maximum: f32 = 14.6 => metres(60.0).legal(0.5, 200.0),
        /// A first search of one place, outdoors.
        outdoor_minimum: f32 = 7.3 => metres(30.0).legal(0.5, 200.0),
        /// The most that a first search grows to outdoors, and where later ones start.
        outdoor_medium: f32 = 14.6 => metres(40.0).legal(0.5, 200.0),
        /// The most that later searches grow to outdoors, to cover several places.
        outdoor_maximum: f32 = 29.3 => metres(60.0).legal(0.5, 200.0),
    }

    /// The search that states with the Group search behaviour take part in.
    pub struct Search {
        /// The radius of the area.
        radii: Radii = Radii::default(),
        /// How many times the area is searched before the squad gives up.
        passes: u32 = 1 => number(1.0, 16.0).usual(1.0, 5.0).label("Complete searches"),
        /// Where a search for something not quite detected centres: 0 at the guard, 1 at the source.
        toward: f32 = 0.5 => share().label("Centre toward source"),
        /// Guards first close to this distance of a detected place, then spread out.
        approach: f32 = 3.0 => metres(15.0),
        /// A cell in view counts as searched from this far away.
        view_range: f32 = 8.0 => metres(30.0),
        /// The size of the cells that the area is split into.
        cell_size: f32 = 2.0 => metres(5.0).legal(0.5, 50.0),
        /// If set, only this many walk the area, and the rest stand watch.
        most_searchers: Option<u32> = None => number(1.0, 1000.0).usual(1.0, 6.0),
        /// If set, squad members further than this from the centre do not join.
        join_range: Option<f32> = None => metres(60.0),
        /// If set, a target that was never Detected is dropped once it has gone unnoticed this long.
        drop_after: Option<f32> = Some(10.0) => seconds(30.0),
        /// A target is only dropped during this first part of a search.
        drop_window: f32 = 20.0 => seconds(60.0),
        /// A guard gives up on a cell after this long. If nobody can walk, a search lasts this long.
        patience: f32 = 20.0 => seconds(60.0).legal(1.0, 3600.0),
    }
}

impl Radii {
    /// The minimum, the medium and the maximum.
    pub(crate) fn of(&self, indoors: bool) -> [f32; 3] {
        if indoors {
            [self.indoor_minimum, self.indoor_medium, self.indoor_maximum]
        } else {
            [self.outdoor_minimum, self.outdoor_medium, self.outdoor_maximum]
        }
    }
}
