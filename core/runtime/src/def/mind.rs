use lookout_schema::{Map, Name, described};

use crate::sense::{Awareness, Sense};

use super::NameKind;

described! {
    /// Each target has a meter from 0 to 1. At 1 the target is Detected.
    pub struct Meter {
        /// How much of the meter fills in a second of plain view.
        fill_rate: f32 = 0.9 => per_second(3.0),
        /// The target becomes Suspicious here.
        suspicious_at: f32 = 0.2 => number(0.01, 0.99),
        /// How much drains in a second, while nothing feeds it and the target was never Detected.
        drain_rate: f32 = 0.125 => per_second(0.5),
        /// A curve graph of the meter that multiplies the drain rate.
        drain_graph: Option<Name> = None => key_of("graphs"),
        /// When off, the meter fills in one second whatever the rate, distance and angle.
        gradual: bool = true => plain().label("Gradual filling"),
        /// How often the guard looks and thinks. Noises, hits and shots count at once.
        interval: f32 = 0.1 => seconds(0.5).legal(0.0, 10.0).label("Think every"),
    }

    /// An instant verdict on each sighting and noise.
    pub struct Score {
        /// The curve graph that gives the score. Without one, the meter fills as usual.
        graph: Option<Name> = None => key_of("graphs").label("Score graph"),
        /// Above this score, the source is Detected.
        detected_above: f32 = 0.0 => plain().usual(-100.0, 100.0),
        /// From this score up, the source is Suspicious. Below it, it goes unnoticed.
        suspicious_from: f32 = -20.0 => plain().usual(-100.0, 100.0),
    }

    /// What happens to a target once it is out of sight.
    pub struct Memory {
        /// A Detected target is Lost after this long unsensed. A shorter break changes nothing.
        lose_after: f32 = 0.5 => seconds(5.0),
        /// A Lost target is Forgotten after this long. Until then, seeing it detects it at once.
        grace: f32 = 5.0 => seconds(60.0).label("Grace time"),
        /// Whether the last known place follows a target while it is seen.
        follow: bool = true => plain().label("Follow while seen"),
        /// Whether the guard faces only what it knows. When off, it cheats and faces the true place.
        face_last_known: bool = true,
        /// Cheats: holds every hostile or neutral target that is registered for combat at Detected.
        always_aware: bool = false,
        /// The most records it keeps. A new one pushes out the least important, but one in view only for a hit or something much nearer.
        capacity: u32 = 8 => number(1.0, 64.0).label("Most records"),
    }

    /// The most that one sense can achieve.
    #[derive(Copy)]
    pub enum Ceiling {
        /// It raises suspicion and no more.
        Suspicious,
        /// It can confirm a target.
        Detected,
    }

    /// The ceiling of each sense.
    pub struct Ceilings {
        /// Seeing a target.
        sight: Ceiling = Ceiling::Detected,
        /// Feeling a remembered target nearby.
        proximity: Ceiling = Ceiling::Detected,
        /// The close sense.
        close: Ceiling = Ceiling::Detected,
        /// With Detected, one noise confirms its source at once.
        hearing: Ceiling = Ceiling::Suspicious,
        /// Being hit.
        hit: Ceiling = Ceiling::Detected,
        /// With Detected, one near miss confirms the shooter at once.
        danger: Ceiling = Ceiling::Suspicious,
        /// A target that an ally or the squad hands over.
        ally: Ceiling = Ceiling::Detected,
        /// The game's own senses. One that is not listed stops at Suspicious.
        other: Map<Ceiling> = Map::new() => plain().label("Other senses"),
    }

    /// Ranking and conditions read these ages. They do not decide when a record is forgotten.
    pub struct Evidence {
        /// After a sighting, or the close sense or proximity. 0 means only while it lasts.
        sight: f32 = 5.0 => seconds(20.0),
        /// After a noise.
        hearing: f32 = 4.0 => seconds(20.0),
        /// After a near miss.
        danger: f32 = 4.0 => seconds(20.0),
        /// After a hit. If not set, until the record goes.
        hit: Option<f32> = None => seconds(20.0),
        /// After a message from an ally or the squad.
        ally: f32 = 0.5 => seconds(20.0),
        /// After one of the game's own senses.
        other: f32 = 4.0 => seconds(20.0),
    }

    /// Team-mates are never sensed.
    pub struct Teams {
        /// Whether it senses targets on other teams.
        hostiles: bool = true => plain().label("Sense hostiles"),
        /// Whether it senses targets with no team.
        neutrals: bool = true => plain().label("Sense neutrals"),
        /// A target with one of these tags is missed by every sense.
        ignore_tags: Vec<Name> = Vec::new() => outside(NameKind::Tag),
    }

    /// The least that the guard must know of a target to fight it.
    #[derive(Copy)]
    pub enum Minimum {
        /// It fights what it has only heard or glimpsed.
        Suspicious,
        /// The fight lasts through the grace time.
        Lost,
        /// The fight ends when the target is Lost.
        Detected,
    }

    /// How the guard picks one target.
    pub struct Targeting {
        /// The least that it must know of a target to fight it.
        minimum: Minimum = Minimum::Lost,
        /// When off, it cheats and fights anything registered for combat, sensed or not.
        filter: bool = true => plain().label("Only what it knows"),
        /// Whether it keeps its choice for as long as that target qualifies.
        keep_choice: bool = true,
        /// A curve graph that scores candidates; the best above 0 wins. Without one, the nearest wins.
        graph: Option<Name> = None => key_of("graphs").label("Ranking graph"),
        /// A curve graph that scores its records when a relay tells it to reconsider.
        reconsider_graph: Option<Name> = None => key_of("graphs"),
        /// How often it ranks while chasing or returning fire. 0 is whenever it thinks.
        fighting_interval: f32 = 0.0 => seconds(2.0).label("Rank when fighting"),
        /// How often it ranks at other times. 0 is whenever it thinks.
        calm_interval: f32 = 0.0 => seconds(2.0).label("Rank otherwise"),
    }
}

impl Minimum {
    pub(crate) fn awareness(self) -> Awareness {
        match self {
            Self::Suspicious => Awareness::Suspicious,
            Self::Lost => Awareness::Lost,
            Self::Detected => Awareness::Detected,
        }
    }
}

impl Ceilings {
    /// Whether `sense` can make a target Detected.
    pub fn detects(&self, sense: &Sense) -> bool {
        let ceiling = match sense {
            Sense::Sight => self.sight,
            Sense::Proximity => self.proximity,
            Sense::Close => self.close,
            Sense::Hearing => self.hearing,
            Sense::Hit => self.hit,
            Sense::Danger => self.danger,
            Sense::Ally | Sense::Squad => self.ally,
            Sense::AlwaysAware => Ceiling::Detected,
            Sense::Other(name) => self.other.get(name).copied().unwrap_or(Ceiling::Suspicious),
        };
        ceiling == Ceiling::Detected
    }
}

impl Evidence {
    /// For how many seconds `sense` counts as a way of tracking.
    pub(crate) fn lasts(&self, sense: &Sense) -> f32 {
        match sense {
            Sense::Sight | Sense::Proximity | Sense::Close | Sense::AlwaysAware => self.sight,
            Sense::Hearing => self.hearing,
            Sense::Hit => self.hit.unwrap_or(f32::INFINITY),
            Sense::Danger => self.danger,
            Sense::Ally | Sense::Squad => self.ally,
            Sense::Other(_) => self.other,
        }
    }
}
