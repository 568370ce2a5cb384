//! The part of a step that follows sensing, remembering and sharing.

use super::GuardMut;

impl GuardMut<'_> {
    /// Picks a target, runs the machine and sets the intent.
    #[inline]
    pub fn think(&mut self) {
        self.mind.woken = false;
        if self.mind.idle {
            self.starts_ranking();
        } else if self.body.has_preset {
            self.think_through();
        }
    }

    fn think_through(&mut self) {
        self.keep_in_touch();
        self.pick_target();
        let rests = |guard: &Self| guard.mind.started && guard.mind.is_blank() && guard.plan().rests;
        if !rests(self) {
            self.run_machine();
        }
        if rests(self) {
            self.mind.parts_held.clear();
            self.mind.lost_draws.clear();
        }
        self.hold_countdowns();
        self.announce_highest();
        self.behave();
        for recent in self.mind.recent.iter_mut().filter(|recent| !recent.what.continuous()) {
            recent.fresh = false;
        }
        self.mind.idle = rests(self)
            && self.def().targeting.filter
            && !self.preset.plan().has_chores
            && self.mind.check_ins.is_empty()
            && self.state().behaviour.traits().steady
            && !self.mind.recent.iter().any(|recent| recent.fresh);
    }
}
