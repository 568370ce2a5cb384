use lookout_schema::{Map, Name, described};

use super::{Amount, Change, Condition, Conduct, NameKind, Purpose};

described! {
    /// States, and the transitions between them.
    pub struct Machine {
        /// The state that a guard starts in. If not set, the first one.
        entry: Option<Name> = None => key_of("machine.states").label("Entry state"),
        /// With no states, the guard just patrols.
        states: Map<State> = Map::new(),
        /// They are tried in order, those from any state first, then those from outer groups.
        transitions: Map<Transition> = Map::new(),
    }

    /// One mode of the guard, or a group of them.
    pub struct State {
        /// The name to show and to report. If not set, the state's key.
        label: Option<Name> = None,
        /// What the guard does.
        behaviour: Behaviour,
        /// The tag of the places that Use place and Go to ally make for.
        #[since(2)]
        place: Option<Name> = None => outside(NameKind::Place).label("Place tag"),
        /// The route that Walk route takes.
        #[since(2)]
        route: Option<Name> = None => outside(NameKind::Route),
        /// The game's name for a Custom behaviour.
        #[since(2)]
        task: Option<Name> = None => outside(NameKind::Task),
        /// How fast it moves.
        speed: f32 = 1.5 => speed(),
        /// What it goes to and looks at.
        focus: Focus = Focus::Threat => plain().label("Attends to"),
        /// Changes the reach of its sight.
        range: Option<Change> = None => plain().label("Sight range"),
        /// Changes the half-angle of its sight.
        half_angle: Option<Change> = None => plain().label("Half-angle"),
        /// Changes how fast sight fills the meter.
        fill_rate: Option<Change> = None,
        /// Whether records stop fading, so that nothing is forgotten in this state.
        keep_memory: bool = false,
        /// Whether it holds on to a target that ranking would drop.
        target: TargetHold = TargetHold::Rank,
        /// Done on entering the state.
        on_entry: Vec<Action> = Vec::new(),
        /// Done on leaving the state.
        #[since(2)]
        on_exit: Vec<Action> = Vec::new(),
        /// The group that holds it.
        #[since(2)]
        parent: Option<Name> = None => key_of("machine.states").label("In group"),
        /// For a group, the state that a guard enters it at.
        #[since(2)]
        first: Option<Name> = None => key_of("machine.states").label("First state"),
        /// For a group, the shared part that its states come from.
        #[since(2)]
        part: Option<Name> = None => outside(NameKind::Part),
        /// Values for that part's parameters, in place of its defaults.
        #[since(2)]
        arguments: Map<Amount> = Map::new(),
        /// Its colour in the editor. If not set, one that goes with its behaviour. Exports leave it out.
        #[since(2)]
        colour: Option<Colour> = None,
        /// The editor draws a frame with this title round the states that share it. Exports leave it out.
        #[since(2)]
        frame: Option<Name> = None => outside(NameKind::Frame),
    }

    /// A colour by name, so that it suits a dark and a light theme.
    #[derive(Copy, Eq)]
    pub enum Colour {
        /// Usual for a fight.
        Red,
        /// Between red and amber.
        Orange,
        /// Usual for investigating.
        Amber,
        /// Usual for watching.
        Yellow,
        /// Between yellow and green.
        Lime,
        /// Usual for routine.
        Green,
        /// Between green and blue.
        Teal,
        /// Usual for returning.
        Blue,
        /// Between blue and purple.
        Indigo,
        /// Usual for a search.
        Purple,
        /// Between purple and pink.
        Magenta,
        /// Between magenta and red.
        Pink,
        /// A dull orange.
        Brown,
        /// A bluish grey.
        Slate,
    }

    /// What a guard does in a state.
    #[derive(Copy)]
    pub enum Behaviour: Conduct {
        /// Stands still.
        Hold => Purpose::Routine.icon("HAND_PALM").steady(),
        /// Walks its route, or stands at its post.
        Patrol => Purpose::Routine.icon("FOOTPRINTS").steady(),
        /// Stands still and turns from side to side, like a camera.
        Sweep {
            /// How far to each side of its home facing.
            half_angle: f32 = 60.0 => degrees(0.0, 170.0).label("Half-angle"),
            /// The time there and back.
            period: f32 = 6.0 => seconds(20.0).legal(0.5, 3600.0),
        } => Purpose::Routine.icon("SECURITY_CAMERA"),
        /// Stands still and faces what it noticed.
        Stare => Purpose::Watch.icon("EYE"),
        /// Walks to the last known place, and looks about.
        Investigate {
            /// How close it goes.
            stop_at: f32 = 0.5 => metres(10.0),
        } => Purpose::Investigate.icon("QUESTION_MARK"),
        /// Goes after its target and fights it.
        Chase {
            /// How close it goes while it has the target in view.
            stop_at: f32 = 1.5 => metres(30.0),
        } => Purpose::Fight.icon("SWORD"),
        /// Stands, faces its target and fights it.
        ReturnFire => Purpose::Fight.icon("CROSSHAIR"),
        /// Turns on the spot at the last known place, then visits points round it, hidden ones first.
        CheckSpots {
            /// How many points.
            count: u32 = 3 => number(0.0, 12.0),
            /// How far they are from the last known place at most.
            radius: f32 = 5.0 => metres(15.0),
            /// How long it looks at each.
            pause: f32 = 1.5 => seconds(5.0),
        } => Purpose::Search.icon("MAGNIFYING_GLASS"),
        /// Searches an area together with its squad.
        GroupSearch => Purpose::Search.icon("USERS_THREE"),
        /// Walks back to its post.
        GoHome => Purpose::Return.icon("HOUSE"),
        /// Runs from the last known place. It is done when far enough away, and fails when cornered.
        #[since(2)]
        Flee {
            /// How far away is far enough.
            distance: f32 = 20.0 => metres(60.0),
        } => Purpose::Flee.icon("PERSON_SIMPLE_RUN"),
        /// Goes to the nearest ally, or to a place with the state's tag if one is nearer, and stays a while.
        #[since(2)]
        GoToAlly {
            /// How long it stays.
            seconds: f32 = 1.0 => seconds(10.0),
            /// Whether only an ally with a state that fights will do.
            fighters_only: bool = true,
            /// If set, any that is further away does not count.
            range: Option<f32> = None => metres(60.0),
        } => Purpose::Flee.icon("USERS").named_by("place"),
        /// Goes to the nearest place with the state's tag, and uses it.
        #[since(2)]
        UsePlace {
            /// How long using it takes.
            seconds: f32 = 2.0 => seconds(10.0),
            /// If set, any that is further away does not count.
            range: Option<f32> = None => metres(60.0),
        } => Purpose::Routine.icon("MAP_PIN").named_by("place"),
        /// Follows the traces that a sense has picked up toward the newer ones, until they end or fade.
        #[since(2)]
        FollowTrail => Purpose::Search.icon("PAW_PRINT"),
        /// Walks the state's named route, from the nearest point.
        #[since(2)]
        WalkRoute {
            /// How long it looks about at each point.
            pause: f32 = 0.0 => seconds(10.0),
            /// Whether it walks just from the first point to the last, and is then done.
            once: bool = false,
        } => Purpose::Routine.icon("PATH").named_by("route"),
        /// Leaves the state's task to the game, until that reports it done.
        #[since(2)]
        Custom {
            /// How long it takes in the preview.
            stand_in: f32 = 2.0 => seconds(10.0).label("Time in preview"),
        } => Purpose::Routine.icon("PUZZLE_PIECE").named_by("task"),
        /// Works out with its squad where the target could have got to, and clears those places by looking.
        #[since(2)]
        Hunt => Purpose::Search.icon("DETECTIVE"),
        /// Holds other states. Its changes to sight, memory and target apply in all of them.
        #[since(2)]
        Group => Purpose::Routine.icon("SQUARES_FOUR"),
        /// Leaves the shared part that it is in. Each user of the part says where to.
        #[since(2)]
        Exit => Purpose::Return.icon("SIGN_OUT"),
    }

    /// Which record a behaviour is about.
    #[derive(Copy)]
    pub enum Focus {
        /// Its target, or else whatever it is most aware of. Unless it is fighting, a newer noise comes first.
        Threat,
        /// The ally whose relay named it. With none, it stays where it is.
        Ally,
        /// A thing that it has noticed, such as a body. With none, it stays where it is.
        Thing,
    }

    /// How a state treats the current target.
    #[derive(Copy)]
    pub enum TargetHold {
        /// Ranking decides.
        Rank,
        /// It keeps the target until another one scores.
        UntilReplaced,
        /// It keeps the target for as long as it remembers it.
        Keep,
    }

    /// Something done once, on a change of state.
    pub enum Action: &'static str {
        /// Tells the game to play a cue.
        Cue(cue: Name => key_of("cues")) => "plays the cue {cue}",
        /// Sends a relay to allies.
        Relay(relay: Name => key_of("relays")) => "sends the relay {relay}",
        /// Adds to a variable.
        Raise {
            /// Which variable.
            counter: Name => outside(NameKind::Counter),
            /// How much to add.
            by: f32 = 1.0,
        } => "adds {by} to {counter}",
        /// Sets a variable.
        Set {
            /// Which variable.
            counter: Name => outside(NameKind::Counter),
            /// Its new value.
            to: f32 = 0.0,
        } => "sets {counter} to {to}",
        /// Marks the nearest noticed thing as dealt with. Its place stays as a suspicion.
        Handle {
            /// The thing's tag.
            tag: Name => outside(NameKind::Tag),
            /// Whether the rest of the squad ignores the thing too.
            for_squad: bool = true,
        } => "deals with the {tag}",
        /// Forgets every target and place that it is not sensing now.
        Forget => "forgets what it is not sensing",
        /// Starts a countdown, or starts it again.
        #[since(2)]
        Start {
            /// Which variable.
            countdown: Name => outside(NameKind::Counter),
            /// How long it runs.
            seconds: Amount => seconds(60.0),
            /// If set, it runs for a time that is drawn between the two.
            up_to: Option<Amount> = None => seconds(60.0),
        } => "starts {countdown} at {seconds}",
        /// Asks for a role, and learns in the next step whether it has it. Those nearest to what they attend to get it.
        #[since(2)]
        Claim {
            /// Any name.
            role: Name => outside(NameKind::Role),
            /// How many of its squad may hold it at once.
            holders: u32 = 1 => number(1.0, 1000.0).usual(1.0, 4.0),
        } => "claims the role {role}",
        /// Gives up a role, or forgets that it was refused.
        #[since(2)]
        Release(role: Name => outside(NameKind::Role)) => "gives up the role {role}",
    }

    /// A way from one state to another.
    pub struct Transition {
        /// Words to show on the arrow, in place of the condition.
        label: Option<Name> = None,
        /// The state or group that it leaves. If not set, any state.
        from: Option<Name> = None => key_of("machine.states"),
        /// States and groups that a transition from any state, or from a group, does not apply in.
        except: Vec<Name> = Vec::new() => key_of("machine.states"),
        /// The state or group that it enters.
        to: Name => key_of("machine.states"),
        /// When it is taken.
        when: Condition = Condition::Always,
        /// How likely it is to be taken. That is drawn once for each time that its condition becomes true.
        #[since(2)]
        chance: Amount = Amount::Number(1.0) => share(),
        /// Done on taking it, before the new state's own actions.
        actions: Vec<Action> = Vec::new(),
        /// If set, it is tried just before that transition, wherever it is listed.
        before: Option<Name> = None => sibling().label("Tried before"),
        /// If set, it has no condition, and says where this exit of the part that it leaves leads.
        #[since(2)]
        exit: Option<Name> = None,
        /// If it enters a part, the state to begin at, in place of the part's first.
        #[since(2)]
        at: Option<Name> = None => plain().label("Begins at"),
    }

    /// Something for the game to play, such as a bark.
    pub struct Cue {
        /// The words that the preview shows.
        text: Name = Name::default(),
        /// The least time between two playings.
        cooldown: f32 = 6.0 => seconds(30.0),
        /// Only one guard of a squad plays it, and its cooldown runs for them all.
        #[since(2)]
        one_voice: bool = false,
    }
}

impl Machine {
    /// The name to show for the state with this key.
    pub fn label<'a>(&'a self, key: &'a Name) -> &'a Name {
        self.states.get(key).and_then(|state| state.label.as_ref()).unwrap_or(key)
    }

    /// The key of the state that a guard starts in, if there are any states.
    pub fn start(&self) -> Option<&Name> {
        self.entry.as_ref().or(self.states.keys().next())
    }

    /// Every action, of states and of transitions.
    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> + Clone {
        let of_states = self.states.values().flat_map(|state| state.on_entry.iter().chain(&state.on_exit));
        of_states.chain(self.transitions.values().flat_map(|transition| &transition.actions))
    }

    /// The transitions in the order that they are tried.
    pub fn ordered(&self) -> Vec<(&Name, &Transition)> {
        let mut order: Vec<_> = self.transitions.iter().collect();
        for (key, transition) in &self.transitions {
            let find = |order: &[(&Name, _)], key: &Name| order.iter().position(|(listed, _)| *listed == key);
            let Some(before) = &transition.before else { continue };
            let Some(from) = find(&order, key) else { continue };
            let moved = order.remove(from);
            order.insert(find(&order, before).unwrap_or(from), moved);
        }
        order.sort_by_cached_key(|(_, it)| it.from.as_ref().map(|from| self.nesting(from).len()));
        order
    }
}

impl Transition {
    /// Whether it is tried in `state`. One from any state never re-enters the state that it leads to.
    ///
    /// It knows nothing of groups. [`Machine::tries`] does.
    pub fn leaves(&self, state: &Name) -> bool {
        self.leaves_nested(&[state])
    }
}

impl State {
    /// The tag, route or task that its behaviour needs.
    pub fn named(&self) -> Option<&Name> {
        let field = self.behaviour.name_field()?;
        let names = [("place", &self.place), ("route", &self.route), ("task", &self.task)];
        names.into_iter().find(|(own, _)| *own == field)?.1.as_ref()
    }
}

impl Behaviour {
    /// The field of its state that holds a name for it, if it takes one. A behaviour is `Copy`, and a name is not.
    pub fn name_field(self) -> Option<&'static str> {
        self.traits().name_field
    }

    pub(crate) fn fights(self) -> bool {
        self.traits().purpose == Purpose::Fight
    }
}
