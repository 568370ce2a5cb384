use crate::{
    Sense,
    list::{entry, set_entry},
    time::Time,
};

/// The latest time at which each sense told of one source.
///
/// Sight and hearing have places of their own, so that most records come and go without allocating.
#[derive(Clone, Debug)]
pub(crate) struct LastSensed {
    sight: Time,
    hearing: Time,
    others: Vec<(Sense, Time)>,
}

impl Default for LastSensed {
    fn default() -> Self {
        Self { sight: Time::NEVER, hearing: Time::NEVER, others: Vec::new() }
    }
}

impl LastSensed {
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
            _ => *entry(&self.others, sense)?,
        };
        (at != Time::NEVER).then_some(at)
    }

    pub fn note(&mut self, sense: &Sense, at: Time) {
        match sense {
            Sense::Sight => self.sight = at,
            Sense::Hearing => self.hearing = at,
            _ => set_entry(&mut self.others, sense.clone(), at),
        }
    }
}
