use lookout_schema::{Name, described};

use super::NameKind;

described! {
    /// A fact that makes the guard take no notice of a target. Hits, shots and allies still tell it of one.
    pub struct Disguise {
        /// The fact, above 0. Each value is an outfit of its own, and is blown on its own.
        fact: Name = Name::from("disguised") => outside(NameKind::Fact),
        /// Any of these facts gives the target away.
        unless: Vec<Name> = Vec::new() => outside(NameKind::Fact),
        /// Moving faster than this gives it away.
        fastest: f32 = 3.0 => speed().label("Fastest unnoticed"),
        /// A shot, a hit or a takedown gives it away for this long.
        after_attack: f32 = 3.0 => seconds(10.0).label("Spoilt after an attack"),
        /// The guard sees through it from nearer than this.
        seen_through_within: f32 = 0.0 => metres(20.0),
        /// The noises that go with it. The guard heeds any other.
        innocent_noises: Vec<Name> = vec![Name::from("walk")] => outside(NameKind::Noise),
        /// Whom it never fools again, once this guard has detected the target in it.
        blown_for: BlownFor = BlownFor::Squad,
    }

    /// Who learns that a disguise is one.
    #[derive(Copy, Eq)]
    pub enum BlownFor {
        /// Only the guard who detected the target.
        Guard,
        /// Its squad.
        Squad,
        /// Its whole team.
        Team,
    }
}
