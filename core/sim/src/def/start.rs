//! Who breaks in, and when he sets out.

use super::{ScenarioDef, ScriptStep};

impl ScenarioDef {
    /// The index of the target that analyses are about.
    pub fn intruder(&self) -> Option<usize> {
        self.player().or((!self.targets.is_empty()).then_some(0))
    }

    /// When the intruder sets out: the mission's start, or else the wait with which his script begins.
    pub fn start_time(&self) -> Option<f32> {
        if let Some(mission) = &self.mission {
            return Some(mission.start);
        }
        let first = self.targets[self.intruder()?].script.first();
        Some(if let Some(ScriptStep::Wait(seconds)) = first { *seconds } else { 0.0 })
    }

    /// Makes the intruder set out at this time.
    pub(crate) fn set_start_time(&mut self, seconds: f32) {
        let Some(intruder) = self.intruder() else { return };
        let before = self.mission.as_mut().map(|mission| std::mem::replace(&mut mission.start, seconds));
        let script = &mut self.targets[intruder].script;
        match script.first_mut() {
            // A mission's script may wait on after its start.
            Some(ScriptStep::Wait(wait)) => {
                *wait = before.map_or(seconds, |before| (*wait - before).max(0.0) + seconds)
            }
            None if before.is_some() => {}
            _ if seconds > 0.0 => script.insert(0, ScriptStep::Wait(seconds)),
            _ => {}
        }
    }
}
