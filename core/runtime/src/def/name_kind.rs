//! What a name stands for, when that is not an entry of its own file.

use lookout_schema::{Described, Name, Node, Place, Refers, Shape, walk};

macro_rules! name_kinds {
    ($( $(#[$doc:meta])* $kind:ident = $noun:literal, $source:ident; )*) => {
        /// What a name stands for, when that is not an entry of its own file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum NameKind { $( $(#[$doc])* $kind, )* }

        impl NameKind {
            const ALL: &[Self] = &[$(Self::$kind),*];

            /// The word for one.
            pub fn noun(self) -> &'static str {
                match self { $( Self::$kind => $noun, )* }
            }

            fn source(self) -> Source {
                match self { $( Self::$kind => Source::$source, )* }
            }
        }
    };
}

/// Where names of one kind come from.
#[derive(PartialEq)]
enum Source {
    /// A file, or something in one, which must exist.
    Project,
    /// Any name will do, and it means something to the presets that use it.
    Presets,
    /// Any name will do, and it means something once a game uses it too.
    Game,
}

name_kinds! {
    /// A preset's file.
    Preset = "preset", Project;
    /// A layer's file.
    Layer = "layer", Project;
    /// A shared part's file.
    Part = "part", Project;
    /// A scenario's file.
    Scenario = "scenario", Project;
    /// A guard of a scenario.
    Guard = "guard", Project;
    /// A target or a lure of a scenario.
    Target = "target", Project;
    /// The label of a state in some guard's machine.
    State = "state", Project;
    /// A relay of any preset.
    Relay = "relay", Presets;
    /// A variable, such as a guard's counter.
    Counter = "variable", Presets;
    /// A role that members of a squad claim.
    Role = "role", Presets;
    /// The title of a frame in the editor's graph of a machine.
    Frame = "frame", Presets;
    /// A squad of a scenario's guards.
    Squad = "squad", Presets;
    /// A flag that a game sets on a guard.
    Flag = "flag", Game;
    /// A tag that a game gives a target.
    Tag = "tag", Game;
    /// A fact that a game gives a target or a zone.
    Fact = "fact", Game;
    /// A kind of noise.
    Noise = "noise", Game;
    /// One of a game's own senses.
    Sense = "sense", Game;
    /// A tag that a game gives a place.
    Place = "place", Game;
    /// A named route.
    Route = "route", Game;
    /// A behaviour that a game carries out.
    Task = "behaviour", Game;
    /// A kind of trace.
    Trace = "trace", Game;
}

impl NameKind {
    /// What the value at `place` names, if it is such a name.
    pub fn of(place: &Place) -> Option<Self> {
        let Refers::Outside(noun) = place.refers()? else { return None };
        Self::ALL.iter().copied().find(|kind| kind.noun() == noun)
    }

    /// Whether a name must be that of something in the project. Otherwise, using a name makes it.
    pub fn must_exist(self) -> bool {
        self.source() == Source::Project
    }

    /// Whether a game must know the names that a preset uses.
    pub fn is_supplied_by_game(self) -> bool {
        self.source() == Source::Game
    }

    /// The map of a preset whose keys are names of this kind, if there is one.
    pub fn declared_in(self) -> Option<&'static str> {
        [
            (Self::Relay, "relays"),
            (Self::Counter, "variables"),
            (Self::Noise, "noises.other"),
            (Self::Sense, "senses"),
        ]
        .into_iter()
        .find_map(|(kind, map)| (kind == self).then_some(map))
    }

    /// Every name of this kind anywhere in `value`.
    pub fn names_in<T: Described>(self, value: &T) -> Vec<Name> {
        self.names_at(&value.to_node(), T::shape())
    }

    /// The same for a value as it is written, which need not be whole.
    pub fn names_at(self, node: &Node, shape: Shape) -> Vec<Name> {
        let mut names = Vec::new();
        walk(&Place::root(node, shape), &mut |place| {
            if Self::of(place) == Some(self) {
                names.extend(place.node.text().map(Name::from));
            }
        });
        names
    }
}

/// Lets a declaration say `outside(NameKind::Flag)`.
impl From<NameKind> for &'static str {
    fn from(kind: NameKind) -> Self {
        kind.noun()
    }
}
