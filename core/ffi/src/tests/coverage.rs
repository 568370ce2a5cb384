//! Whatever the runtime can say or ask has a name in C and C#.

use std::fmt;

use lookout_runtime::{
    Awareness, Cause, Effect, EventKind, Handedness, Movement, PathStatus, Query, Sense, Stance, Up,
};
use serde::de::{self, DeserializeOwned, value::StrDeserializer};

use super::{declarations::Declarations, text};
use crate::values::SENSES;

/// Serde lists an enum's variants when it is given one that it does not know.
#[derive(Debug)]
struct Expected(&'static [&'static str]);

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "expected one of {:?}", self.0)
    }
}

impl std::error::Error for Expected {}

impl de::Error for Expected {
    fn custom<T: fmt::Display>(message: T) -> Self {
        panic!("this is not an enum: {message}")
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

fn variants<T: DeserializeOwned>() -> &'static [&'static str] {
    T::deserialize(StrDeserializer::<Expected>::new("")).err().unwrap().0
}

#[test]
fn every_variant_of_the_runtimes_enums_has_a_value_in_c() {
    let api = Declarations::read();
    for (c_enum, variants) in [
        ("LookoutEventKind", variants::<EventKind>()),
        ("LookoutCause", variants::<Cause>()),
        ("LookoutQueryKind", variants::<Query>()),
        ("LookoutMovement", variants::<Movement>()),
        ("LookoutAwareness", variants::<Awareness>()),
        ("LookoutStance", variants::<Stance>()),
        ("LookoutEffect", variants::<Effect>()),
        ("LookoutHandedness", variants::<Handedness>()),
        ("LookoutPathStatus", variants::<PathStatus>()),
        ("LookoutUp", variants::<Up>()),
    ] {
        for &variant in variants {
            // C tells a rising meter from a falling one by the event's kind.
            let name = if variant == "Meter" { "MeterRose" } else { variant };
            assert!(
                api.variants(c_enum).iter().any(|it| it == name),
                "add `{name}` to `{c_enum}`, and map it"
            );
        }
    }
}

#[test]
fn every_built_in_sense_has_its_name_in_c() {
    for variant in variants::<Sense>().iter().filter(|&&it| it != "Other") {
        let is_listed = SENSES.iter().any(|(name, sense)| name == variant && format!("{sense:?}") == *name);
        assert!(is_listed, "add `{variant}` to `SENSES`");
    }
}

#[test]
fn the_csharp_host_is_asked_every_kind_of_query() {
    let host = text("csharp/Host.cs");
    for kind in variants::<Query>() {
        assert!(host.contains(&format!("case QueryKind.{kind}:")), "Host.cs does not answer `{kind}`");
    }
}
