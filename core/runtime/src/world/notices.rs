//! What the game is told about its own part.

use super::World;
use crate::{Notice, QueryKind};

impl World {
    /// What has newly been found to make this game's guards differ from the preview's. Log them.
    ///
    /// Each comes once in the life of a world. With none, this allocates nothing.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.take()
    }

    /// Says that a query was answered with an assumption, as by a [`Host`](crate::Host)'s default.
    /// [`step`](Self::step) does so itself. This is for bindings that have defaults of their own.
    pub fn note_assumed(&mut self, kind: QueryKind) {
        self.notices.tell(Notice::Unanswered(kind));
    }

    pub(super) fn judge_names(&mut self) {
        let (guards, latest) = (&self.guards, &self.latest);
        self.notices.judge_names(|| guards.iter().map(|(_, guard)| &guard.preset).chain(latest.presets()));
    }
}
