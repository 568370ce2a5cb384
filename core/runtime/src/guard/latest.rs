use serde::{Deserialize, Serialize};

use crate::{Sense, rare::Rare, time::Time};

/// The latest time at which each sense told of one source.
///
/// Sight and hearing have places of their own, so that most records come and go without allocating.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<(Sense, Time)>", into = "Vec<(Sense, Time)>")]
pub(super) struct Latest {
    sight: Time,
    hearing: Time,
    others: Rare<(Sense, Time)>,
}

impl Default for Latest {
    fn default() -> Self {
        Self { sight: Time::NEVER, hearing: Time::NEVER, others: Rare::default() }
    }
}

impl Latest {
    /// Each sense that has fired.
    pub fn iter(&self) -> impl Iterator<Item = (&Sense, Time)> {
        let usual = [(&Sense::Sight, self.sight), (&Sense::Hearing, self.hearing)];
        let usual = usual.into_iter().filter(|(_, at)| *at != Time::NEVER);
        usual.chain(self.others.iter().map(|(sense, at)| (sense, *at)))
    }

    pub fn of(&self, sense: &Sense) -> Option<Time> {
        let at = match sense {
            Sense::Sight => self.sight,
            Sense::Hearing => self.hearing,
            _ => self.others.iter().find(|(listed, _)| listed == sense)?.1,
        };
        (at != Time::NEVER).then_some(at)
    }

    pub fn note(&mut self, sense: &Sense, at: Time) {
        match sense {
            Sense::Sight => self.sight = at,
            Sense::Hearing => self.hearing = at,
            _ => self.others.replace(|(listed, _)| listed == sense, Some((sense.clone(), at))),
        }
    }
}

impl From<Vec<(Sense, Time)>> for Latest {
    fn from(list: Vec<(Sense, Time)>) -> Self {
        let mut latest = Self::default();
        list.iter().for_each(|(sense, at)| latest.note(sense, *at));
        latest
    }
}

impl From<Latest> for Vec<(Sense, Time)> {
    fn from(latest: Latest) -> Self {
        latest.iter().map(|(sense, at)| (sense.clone(), at)).collect()
    }
}
