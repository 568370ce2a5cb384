//! A run pinned to compare later ones with.

use std::sync::Arc;

use lookout_sim::{Change, Cursor, Outcomes, Recording, Simulation, first_difference};

use super::Session;

/// Times nearer than this read the same to two decimals.
const SAME_TIME: f64 = 0.005;

pub struct Baseline {
    pub recording: Arc<Recording>,
    /// The pinned run at the playhead.
    pub moment: Simulation,
    /// How the latest whole run differs from it.
    pub changes: Vec<Change>,
    /// When a guard first behaves differently in the two runs, in seconds.
    pub parting: Option<f64>,
    compared: Arc<Recording>,
    cursor: Cursor,
}

impl Baseline {
    fn of(recording: Arc<Recording>) -> Self {
        Self {
            moment: recording.latest().clone(),
            changes: Vec::new(),
            parting: None,
            compared: Arc::clone(&recording),
            cursor: Cursor::default(),
            recording,
        }
    }

    pub(super) fn follow(&mut self, run: &Arc<Recording>, seconds: f64) {
        if run.finished() && !Arc::ptr_eq(run, &self.compared) {
            self.changes = Outcomes::of(&self.recording).changes(&Outcomes::of(run), SAME_TIME);
            self.parting = first_difference(&self.recording, run);
            self.compared = Arc::clone(run);
        }
        let tick = self.recording.stage().tick_at(seconds);
        if self.moment.tick() != tick {
            self.moment = self.cursor.seek(&self.recording, tick).clone();
        }
    }
}

impl Session {
    pub(crate) fn can_pin(&self) -> bool {
        self.baseline.is_some() || !self.shows_a_game() && self.recording().is_some_and(|run| run.finished())
    }

    /// Pins the run on screen, or unpins the pinned one.
    pub(crate) fn toggle_baseline(&self) {
        self.queue(|session| {
            if session.baseline.take().is_none() {
                session.baseline = session.recording().map(Baseline::of);
            }
        });
    }
}
