//! Converts between the runtime's types and their saved forms.

use std::ops::Range;

use glam::{Vec2, Vec3};
use lookout_schema::Name;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::{
    Awareness, Cause, Effect, Event, GuardId, Intent, Layer, PlaceId, Preset, Query, Sense, Source, Space,
    Stance, TargetId, Withheld, def, id::Arena, queries::QueryIndex, time::Time,
};

/// The saved form of `Live`.
pub(crate) trait Stored<Live> {
    fn store(live: &Live) -> Self;
    fn load(self) -> Live;
}

/// Declares a saved struct and its conversions, a line for each field: `"name in the file" => field: Type`.
///
/// A field of the live type that is not listed does not compile, unless `without` names it as working space.
macro_rules! stored_struct {
    ($(
        $vis:vis $name:ident for $live:ident $(without($($unsaved:ident),*))? {
            $($(#[$attribute:meta])* $key:literal => $field:ident: $type:ty,)*
        }
    )*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        $vis struct $name {
            $($(#[$attribute])* #[serde(rename = $key)] $field: $type,)*
        }

        impl Stored<$live> for $name {
            fn store(live: &$live) -> Self {
                Self { $($field: Stored::store(&live.$field),)* }
            }

            fn load(self) -> $live {
                $live { $($field: Stored::load(self.$field),)* $($($unsaved: Default::default(),)*)? }
            }
        }
    )*};
}
pub(super) use stored_struct;

/// The same for an enum: `"name in the file" => Variant`, with any fields.
macro_rules! stored_enum {
    ($(
        $vis:vis $name:ident for $live:ident {$(
            $key:literal => $variant:ident
            $(($($item:ident: $item_type:ty),*))?
            $({ $($(#[$attribute:meta])* $field_key:literal => $field:ident: $type:ty,)* })?,
        )*}
    )*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        $vis enum $name {$(
            #[serde(rename = $key)]
            $variant $(($($item_type),*))? $({ $($(#[$attribute])* #[serde(rename = $field_key)] $field: $type,)* })?,
        )*}

        impl Stored<$live> for $name {
            fn store(live: &$live) -> Self {
                match live {$(
                    $live::$variant $(($($item),*))? $({ $($field),* })? => {
                        Self::$variant $(($(Stored::store($item)),*))? $({ $($field: Stored::store($field)),* })?
                    }
                )*}
            }

            fn load(self) -> $live {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        $live::$variant $(($(Stored::load($item)),*))? $({ $($field: Stored::load($field)),* })?
                    }
                )*}
            }
        }
    )*};
}
pub(super) use stored_enum;

macro_rules! stored_as_is {
    ($($type:ty),*) => {$(
        impl Stored<$type> for $type {
            fn store(live: &Self) -> Self {
                Clone::clone(live)
            }

            fn load(self) -> Self {
                self
            }
        }
    )*};
}

stored_as_is!(bool, u8, u32, u64, usize, i32, f32, Range<usize>, Vec2, Vec3, Name, Pcg32);
stored_as_is!(
    Awareness, Cause, Effect, Event, GuardId, Intent, Query, Sense, Source, Space, Stance, TargetId
);
stored_as_is!(crate::Cadence);
stored_as_is!(Withheld, Layer, PlaceId, Preset, crate::ZoneId, def::Relay, def::Search);
stored_as_is!(crate::Outline, def::Hunt);

impl<L, S: Stored<L>> Stored<Vec<L>> for Vec<S> {
    fn store(live: &Vec<L>) -> Self {
        live.iter().map(S::store).collect()
    }

    fn load(self) -> Vec<L> {
        self.into_iter().map(S::load).collect()
    }
}

impl<L, S: Stored<L>, const N: usize> Stored<[L; N]> for [S; N] {
    fn store(live: &[L; N]) -> Self {
        live.each_ref().map(S::store)
    }

    fn load(self) -> [L; N] {
        self.map(S::load)
    }
}

impl<L, S: Stored<L>> Stored<Box<L>> for Box<S> {
    fn store(live: &Box<L>) -> Self {
        Self::new(S::store(live))
    }

    fn load(self) -> Box<L> {
        Box::new(S::load(*self))
    }
}

impl<L, S: Stored<L>> Stored<Option<L>> for Option<S> {
    fn store(live: &Option<L>) -> Self {
        live.as_ref().map(S::store)
    }

    fn load(self) -> Option<L> {
        self.map(S::load)
    }
}

impl<L0, L1, S0: Stored<L0>, S1: Stored<L1>> Stored<(L0, L1)> for (S0, S1) {
    fn store(live: &(L0, L1)) -> Self {
        (S0::store(&live.0), S1::store(&live.1))
    }

    fn load(self) -> (L0, L1) {
        (self.0.load(), self.1.load())
    }
}

impl<L0, L1, L2, S0: Stored<L0>, S1: Stored<L1>, S2: Stored<L2>> Stored<(L0, L1, L2)> for (S0, S1, S2) {
    fn store(live: &(L0, L1, L2)) -> Self {
        (S0::store(&live.0), S1::store(&live.1), S2::store(&live.2))
    }

    fn load(self) -> (L0, L1, L2) {
        (self.0.load(), self.1.load(), self.2.load())
    }
}

impl Stored<QueryIndex> for u32 {
    fn store(live: &QueryIndex) -> Self {
        live.0
    }

    fn load(self) -> QueryIndex {
        QueryIndex(self)
    }
}

/// Nanoseconds, checked as they are read.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub(super) struct SavedTime(Time);

impl TryFrom<i64> for SavedTime {
    type Error = &'static str;

    fn try_from(nanos: i64) -> Result<Self, Self::Error> {
        Time::from_nanos(nanos).map(Self).ok_or("a time is out of range")
    }
}

impl From<SavedTime> for i64 {
    fn from(time: SavedTime) -> Self {
        time.0.nanos()
    }
}

impl Stored<Time> for SavedTime {
    fn store(live: &Time) -> Self {
        Self(*live)
    }

    fn load(self) -> Time {
        self.0
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedArena<S> {
    slots: Vec<(u32, Option<S>)>,
    free: Vec<u32>,
}

impl<S> Default for SavedArena<S> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

impl<I, L, S: Stored<L>> Stored<Arena<I, L>> for SavedArena<S> {
    fn store(live: &Arena<I, L>) -> Self {
        Self { slots: Stored::store(&live.slots), free: live.free.clone() }
    }

    fn load(self) -> Arena<I, L> {
        Arena::new(self.slots.load(), self.free)
    }
}
