//! What is known of every kind of thing that can be placed, whatever its rule.
//!
//! A kind is one row of `object_kinds!` in `level.rs`. Picking, handles, copying, renames, linked levels,
//! framing and the checks of names and corners all read that row.

use std::borrow::Cow;

use lookout_schema::{Described, Name, Node, Path, Setting, Shape, Step};

use super::{LevelDef, ObjectKind, Point, ScenarioDef};
use crate::geometry::Segment;

/// The shape of a kind on the ground plan. Each says which fields the kind's struct must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footprint {
    /// `at`.
    Point,
    /// `at`, and `facing` in degrees.
    Arrow,
    /// `at` and `radius`.
    Circle,
    /// `from` and `to`.
    Segment,
    /// `from` and `to`, across a gap in a wall. The gap goes wherever they do.
    Opening,
    /// `from`, `to` and `width`.
    Strip,
    /// `points`, two or more.
    Line,
    /// `points`, three or more, and what they enclose.
    Polygon,
    /// `points`, and `closed` to make the line a polygon.
    LineOrPolygon,
}

/// Among what the `name` of an object must be unique. The field is a `Name` or an `Option<Name>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    /// Among all kinds that say so, because events name them.
    Shared,
    /// Among its own kind.
    PerKind,
}

/// One row of `object_kinds!`.
pub(super) struct Declaration {
    pub noun: &'static str,
    pub list: &'static str,
    pub in_level: bool,
    pub footprint: Footprint,
    pub names: Option<Names>,
    pub switch: Option<&'static str>,
}

/// One placed thing, of any kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Object<'a> {
    /// What it is.
    pub kind: ObjectKind,
    /// Its position in its kind's list.
    pub index: usize,
    /// Its name, if it has one.
    pub name: Option<&'a Name>,
    /// How its switch starts, if it has one.
    pub switch: Option<bool>,
    /// Where it is.
    pub figure: Figure<'a>,
}

/// The ground that one object takes up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure<'a> {
    /// Its corners, or its one point.
    pub outline: Cow<'a, [Point]>,
    /// Whether the last corner joins the first, with the inside filled.
    pub closed: bool,
    /// For a circle.
    pub radius: Option<f32>,
    /// For an arrow.
    pub facing: Option<f32>,
}

impl<'a> Figure<'a> {
    /// A point or a line.
    pub fn open(outline: impl Into<Cow<'a, [Point]>>) -> Self {
        Self { outline: outline.into(), ..Self::default() }
    }

    /// A polygon.
    pub fn polygon(outline: impl Into<Cow<'a, [Point]>>) -> Self {
        Self { closed: true, ..Self::open(outline) }
    }

    pub(super) fn strip(from: Point, to: Point, width: f32) -> Self {
        Self::polygon(Segment::new(from, to).strip(width).map(Point::from).to_vec())
    }

    /// The same, free of the scenario that it came from.
    pub fn into_owned(self) -> Figure<'static> {
        Figure { outline: self.outline.into_owned().into(), ..self }
    }

    /// The fewest corners that a line or a polygon can have.
    pub fn fewest_corners(&self) -> usize {
        if self.closed { 3 } else { 2 }
    }
}

impl Footprint {
    /// Whether it is one place, as against a line or an area.
    pub fn is_marker(self) -> bool {
        matches!(self, Self::Point | Self::Arrow | Self::Circle)
    }

    /// Whether it has `from` and `to`.
    pub fn has_two_ends(self) -> bool {
        matches!(self, Self::Segment | Self::Opening | Self::Strip)
    }

    /// Whether it has a list of `points`, which can grow and shrink.
    pub fn has_corner_list(self) -> bool {
        matches!(self, Self::Line | Self::Polygon | Self::LineOrPolygon)
    }
}

impl ObjectKind {
    /// Such as "lamp".
    pub fn noun(self) -> &'static str {
        self.declaration().noun
    }

    /// Such as "lamps".
    pub fn plural(self) -> String {
        self.key().replace('_', " ")
    }

    /// The name of its list, such as "lamps".
    pub fn key(self) -> &'static str {
        self.declaration().list
    }

    /// Whether it belongs to the level, and so is shared with it. Otherwise it is an actor.
    pub fn is_in_level(self) -> bool {
        self.declaration().in_level
    }

    /// Its shape.
    pub fn footprint(self) -> Footprint {
        self.declaration().footprint
    }

    /// How its objects are named, if they are.
    pub fn names(self) -> Option<Names> {
        self.declaration().names
    }

    /// The field that says whether it starts on or open, if it has one.
    pub fn switch(self) -> Option<&'static str> {
        self.declaration().switch
    }

    /// Its list in a scenario.
    pub fn list(self) -> Path {
        let holder = if self.is_in_level() { Path::dotted("level") } else { Path::default() };
        holder.key(self.key())
    }

    /// The kind and the index of the object that a path in a scenario leads to or into.
    pub fn of(path: &Path) -> Option<(Self, usize)> {
        let in_level = path.key_at(0) == Some("level");
        let [Step::Key(list), Step::Index(index), ..] = &path.0[usize::from(in_level)..] else { return None };
        let kind = Self::all().find(|kind| kind.key() == list && kind.is_in_level() == in_level)?;
        Some((kind, *index))
    }

    /// The kinds whose names one of this kind must differ from, its own among them.
    pub fn namespace(self) -> impl Iterator<Item = Self> {
        Self::all().filter(move |other| match self.names() {
            Some(Names::Shared) => other.names() == Some(Names::Shared),
            Some(Names::PerKind) => *other == self,
            None => false,
        })
    }

    /// A new one at its defaults, unless `figure` has too few corners. A strip is given by its two ends.
    pub fn create(self, figure: &Figure, name: &Name) -> Option<Node> {
        let (footprint, outline) = (self.footprint(), &figure.outline[..]);
        let mut fields = match outline {
            [at] if footprint.is_marker() => vec![("at", at.to_node())],
            [from, to] if footprint.has_two_ends() => vec![("from", from.to_node()), ("to", to.to_node())],
            _ if footprint.has_corner_list() && outline.len() >= figure.fewest_corners() => {
                vec![("points", outline.to_vec().to_node())]
            }
            _ => return None,
        };
        fields.extend(self.names().map(|_| ("name", name.to_node())));
        fields.extend(figure.radius.map(|radius| ("radius", radius.to_node())));
        fields.extend(figure.facing.map(|facing| ("facing", facing.to_node())));
        fields.extend((footprint == Footprint::LineOrPolygon).then(|| ("closed", figure.closed.to_node())));
        let mut node = self.shape()?.example(&Setting::default());
        for (key, value) in fields {
            *node.get_mut(key)? = value;
        }
        Some(node)
    }

    /// The shape of one of its objects in a file.
    fn shape(self) -> Option<Shape> {
        let holder = if self.is_in_level() { LevelDef::shape() } else { ScenarioDef::shape() };
        let Shape::Struct(fields) = holder else { return None };
        let Shape::List(item) = (fields.iter().find(|field| field.name == self.key())?.shape)() else {
            return None;
        };
        Some(item())
    }
}

impl Object<'_> {
    /// Its place in a scenario.
    pub fn path(&self) -> Path {
        self.kind.list().index(self.index)
    }
}

impl ScenarioDef {
    /// Every actor and every object of the level, kind by kind.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        ObjectKind::all().flat_map(|kind| self.objects_of(kind))
    }
}

/// Declares [`ObjectKind`], and reads the lists that it names.
///
/// A row is `Kind "noun" in list: Footprint`, then `name: Names` and `switch: field` if it has them.
macro_rules! object_kinds {
    (
        actors { $( $actor:ident $actor_noun:literal in $actors:ident : $actor_footprint:ident; )* }
        level { $(
            $kind:ident $noun:literal in $list:ident : $footprint:ident
            $(, name: $names:ident)? $(, switch: $switch:ident)?;
        )* }
    ) => {
        /// A kind of thing that can be placed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ObjectKind {
            $( #[doc = concat!("One of `", stringify!($actors), "`.")] $actor, )*
            $( #[doc = concat!("One of `level.", stringify!($list), "`.")] $kind, )*
        }

        impl ObjectKind {
            /// Every one, in the order of declaration.
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                [$( Self::$actor, )* $( Self::$kind, )*].into_iter()
            }

            pub(super) fn declaration(self) -> objects::Declaration {
                match self {
                    $( Self::$actor => objects::Declaration {
                        noun: $actor_noun,
                        list: stringify!($actors),
                        in_level: false,
                        footprint: objects::Footprint::$actor_footprint,
                        names: Some(objects::Names::Shared),
                        switch: None,
                    }, )*
                    $( Self::$kind => objects::Declaration {
                        noun: $noun,
                        list: stringify!($list),
                        in_level: true,
                        footprint: objects::Footprint::$footprint,
                        names: None $( .or(Some(objects::Names::$names)) )?,
                        switch: None $( .or(Some(stringify!($switch))) )?,
                    }, )*
                }
            }
        }

        impl super::ScenarioDef {
            /// The objects of one kind, in the order of the file.
            pub fn objects_of(&self, kind: ObjectKind) -> Vec<objects::Object<'_>> {
                match kind {
                    $( ObjectKind::$actor => object_kinds!(@read self.$actors, kind, $actor_footprint [Shared] []), )*
                    $( ObjectKind::$kind )|* => self.level.objects_of(kind),
                }
            }
        }

        impl LevelDef {
            /// The objects of one kind, in the order of the file. A level has no actors.
            pub fn objects_of(&self, kind: ObjectKind) -> Vec<objects::Object<'_>> {
                match kind {
                    $( ObjectKind::$actor )|* => Vec::new(),
                    $( ObjectKind::$kind => object_kinds!(@read self.$list, kind, $footprint [$($names)?] [$($switch)?]), )*
                }
            }

            /// The same as a file would have them.
            pub fn nodes_of(&self, kind: ObjectKind) -> Vec<lookout_schema::Node> {
                match kind {
                    $( ObjectKind::$actor )|* => Vec::new(),
                    $( ObjectKind::$kind => self.$list.iter().map(lookout_schema::Described::to_node).collect(), )*
                }
            }

            /// Adds another level's objects of one kind after its own.
            fn append(&mut self, kind: ObjectKind, other: &Self) {
                match kind {
                    $( ObjectKind::$actor )|* => {}
                    $( ObjectKind::$kind => self.$list.extend_from_slice(&other.$list), )*
                }
            }
        }
    };

    (@read $list:expr, $kind:ident, $footprint:ident [$($names:ident)?] [$($switch:ident)?]) => {
        Vec::from_iter($list.iter().enumerate().map(|(index, it)| objects::Object {
            kind: $kind,
            index,
            name: None $( .or(object_kinds!(@name it $names)) )?,
            switch: None $( .or(Some(it.$switch)) )?,
            figure: object_kinds!(@$footprint it),
        }))
    };
    (@name $it:ident $names:ident) => { Option::<&lookout_schema::Name>::from(&$it.name) };

    (@Point $it:ident) => { objects::Figure::open(std::slice::from_ref(&$it.at)) };
    (@Arrow $it:ident) => { objects::Figure { facing: Some($it.facing), ..object_kinds!(@Point $it) } };
    (@Circle $it:ident) => { objects::Figure { radius: Some($it.radius), ..object_kinds!(@Point $it) } };
    (@Segment $it:ident) => { objects::Figure::open(vec![$it.from, $it.to]) };
    (@Opening $it:ident) => { object_kinds!(@Segment $it) };
    (@Strip $it:ident) => { objects::Figure::strip($it.from, $it.to, $it.width) };
    (@Line $it:ident) => { objects::Figure::open(&$it.points[..]) };
    (@Polygon $it:ident) => { objects::Figure::polygon(&$it.points[..]) };
    (@LineOrPolygon $it:ident) => { objects::Figure { closed: $it.closed, ..object_kinds!(@Line $it) } };
}
pub(super) use object_kinds;
