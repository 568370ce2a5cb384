use lookout_schema::{Described, FIRST_FORMAT, Map, Name, Node, described};

use super::NameKind;

described! {
    /// Changes that go over any preset, such as a difficulty or the weather.
    pub struct LayerDef {
        /// The version of the file format.
        format: u32 = FIRST_FORMAT => plain().hidden(),
        /// What the layer is for.
        description: String = String::new(),
        /// Each key names a setting, such as `sight.range` or `parameters.skill`. A preset without it is left alone.
        changes: Map<Change> = Map::new(),
        /// Switching it on in the preview, a command or a check switches these off, and they switch it off. Exports leave this out.
        #[since(2)]
        excludes: Vec<Name> = Vec::new() => outside(NameKind::Layer),
    }

    /// A change to one number. For a switch, 0 is off and 1 is on.
    #[derive(Copy)]
    pub enum Change {
        /// Scales the number.
        Multiply(factor: f32 => plain().usual(0.0, 2.0)),
        /// Adds to the number.
        Add(amount: f32),
        /// Replaces the number.
        Set(value: f32),
    }
}

impl LayerDef {
    /// Everything that a game needs: all but what it excludes, and newer settings at their defaults.
    pub fn settings(&self) -> Node {
        Self::FILE_TYPE.canonical(&Self { excludes: Vec::new(), ..self.clone() }.to_node())
    }
}

impl Change {
    /// The changed number.
    pub fn apply(self, number: f32) -> f32 {
        match self {
            Self::Multiply(factor) => number * factor,
            Self::Add(amount) => number + amount,
            Self::Set(value) => value,
        }
    }
}
