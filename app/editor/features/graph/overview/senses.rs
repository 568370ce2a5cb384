//! The senses that the overview can add and remove, and the setting that switches each.

use egui_phosphor::regular as icon;
use lookout_runtime::{Sense, def::PresetDef};
use lookout_schema::{Described, Node, Path, Value};

use crate::editor::features::graph::curves::roles::{self, Role};

pub struct SenseNode {
    pub title: &'static str,
    pub glyph: &'static str,
    /// The part of the preset that the node stands for.
    pub part: &'static str,
    /// What reaches the meter through it.
    pub senses: &'static [Sense],
    pub switch: Switch,
    /// The settings on its card, with their labels.
    pub numbers: &'static [(&'static str, &'static str)],
    pub role: Option<&'static Role>,
}

pub enum Switch {
    /// This field of its part turns it on.
    Flag(&'static str),
    /// It is off while its range is 0. A new one gets this range.
    Range(f32),
}

const RANGE: &[(&str, &str)] = &[("Range", "range")];

pub static ALL: [SenseNode; 7] = [
    SenseNode {
        title: "Sight",
        glyph: icon::EYE,
        part: "sight",
        senses: &[Sense::Sight],
        switch: Switch::Flag("enabled"),
        numbers: &[("Range", "range"), ("Half-angle", "half_angle")],
        role: Some(&roles::SIGHT),
    },
    SenseNode {
        title: "Hearing",
        glyph: icon::EAR,
        part: "hearing",
        senses: &[Sense::Hearing],
        switch: Switch::Flag("enabled"),
        numbers: &[("Sharpness", "sharpness")],
        role: None,
    },
    SenseNode {
        title: "Proximity",
        glyph: icon::CIRCLE_DASHED,
        part: "proximity",
        senses: &[Sense::Proximity],
        switch: Switch::Range(2.2),
        numbers: RANGE,
        role: None,
    },
    SenseNode {
        title: "Close sense",
        glyph: icon::PERSON_SIMPLE_CIRCLE,
        part: "close",
        senses: &[Sense::Close],
        switch: Switch::Range(2.0),
        numbers: RANGE,
        role: None,
    },
    SenseNode {
        title: "Danger",
        glyph: icon::WARNING,
        part: "danger",
        senses: &[Sense::Danger],
        switch: Switch::Range(4.0),
        numbers: RANGE,
        role: Some(&roles::DANGER),
    },
    SenseNode {
        title: "Allies",
        glyph: icon::USERS_THREE,
        part: "allies",
        senses: &[Sense::Ally, Sense::Squad],
        switch: Switch::Flag("listen"),
        numbers: &[],
        role: None,
    },
    SenseNode {
        title: "Being hit",
        glyph: icon::BANDAIDS,
        part: "hit",
        senses: &[Sense::Hit],
        switch: Switch::Flag("enabled"),
        numbers: &[],
        role: None,
    },
];

impl SenseNode {
    pub fn at(path: &Path) -> Option<&'static Self> {
        ALL.iter().find(|sense| sense.path() == *path)
    }

    pub fn path(&self) -> Path {
        Path::dotted(self.part)
    }

    /// The setting and the value that turn it on or off.
    pub fn setting(&self, on: bool) -> (Path, Node) {
        match self.switch {
            Switch::Flag(field) => (self.path().key(field), on.to_node()),
            Switch::Range(range) => (self.path().key("range"), if on { range } else { 0.0 }.to_node()),
        }
    }

    pub fn is_on(&self, values: &Node) -> bool {
        let now = values.at(&self.setting(false).0);
        now.is_none_or(|now| now.value == Value::Bool(true) || now.number().is_some_and(|range| range > 0.0))
    }

    pub fn without(&self, def: &PresetDef) -> Option<PresetDef> {
        let ((path, off), mut values) = (self.setting(false), def.to_node());
        *values.at_mut(&path)? = off;
        PresetDef::from_node(&values)
    }
}
