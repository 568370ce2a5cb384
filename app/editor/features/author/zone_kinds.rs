//! The ready kinds of zone. Each is only a name and some settings.

use lookout_schema::{Described, Map, Name, Node};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ZoneKind {
    #[default]
    Grass,
    Gravel,
    Carpet,
    Restricted,
    Machine,
    Snow,
}

impl ZoneKind {
    pub const ALL: [Self; 6] =
        [Self::Grass, Self::Gravel, Self::Carpet, Self::Restricted, Self::Machine, Self::Snow];

    /// What a new zone is named, and what it does.
    pub fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Grass => ("grass", "Hides whoever crouches in it, until a guard comes close"),
            Self::Gravel => ("gravel", "Footsteps carry twice as far"),
            Self::Carpet => ("carpet", "Footsteps carry half as far"),
            Self::Restricted => ("restricted", "Whoever is inside has the fact \"restricted\""),
            Self::Machine => ("noisy machine", "Drowns out footsteps and other quiet noises"),
            Self::Snow => ("snow", "Whoever crosses it leaves footprints"),
        }
    }

    pub fn setting(self) -> (&'static str, Node) {
        match self {
            Self::Grass => ("hides_below", 1.2_f32.to_node()),
            Self::Gravel => ("footsteps", 2.0_f32.to_node()),
            Self::Carpet => ("footsteps", 0.5_f32.to_node()),
            Self::Restricted => ("facts", Map::from([(Name::from("restricted"), 1.0_f32)]).to_node()),
            Self::Machine => ("masking", 15.0_f32.to_node()),
            Self::Snow => ("trail", Some(Name::from("footprints")).to_node()),
        }
    }
}
