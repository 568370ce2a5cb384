//! Cuts a script in two at the present moment.

use glam::Vec2;
use lookout_runtime::Stance;

use super::Simulation;
use crate::def::ScriptStep;

/// A shorter wait is rounding, and not worth a step.
const SHORTEST_WAIT: f64 = 0.02;

/// A target's script, cut at a moment. A wait or a move that was under way is now in both halves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// The steps that lead up to the moment, to the nearest centimetre and hundredth of a second.
    pub before: Vec<ScriptStep>,
    /// The steps that go on from it.
    pub after: Vec<ScriptStep>,
    /// Where `before` leaves the target.
    pub(crate) at: Vec2,
    pub(crate) stance: Stance,
    /// The time until which `before` and the uncut script give the same run.
    pub(crate) since: f64,
}

fn hundredths(seconds: f64) -> f32 {
    ((seconds * 100.0).round() / 100.0) as f32
}

impl Simulation {
    /// The script of the target with this name, cut at this moment.
    pub fn cut(&self, target: &str) -> Option<Cut> {
        let script = self.script(target)?;
        let (done, rest) = self.stage.def().targets[script.target].script.split_at(script.step);
        let (mut before, mut after, mut at) = (done.to_vec(), rest.to_vec(), script.at);
        let (elapsed, mut since) = (self.seconds() - script.began, script.began);
        match after.first_mut() {
            None if elapsed >= SHORTEST_WAIT => before.push(ScriptStep::Wait(hundredths(elapsed))),
            Some(ScriptStep::Wait(left)) if elapsed >= SHORTEST_WAIT => {
                before.push(ScriptStep::Wait(hundredths(elapsed)));
                *left = hundredths(f64::from(*left - hundredths(elapsed))).max(0.0);
            }
            Some(ScriptStep::Move { gait, .. }) if elapsed > 0.0 => {
                at = self.round_place(at);
                before.push(ScriptStep::Move { to: at.into(), gait: *gait });
            }
            Some(ScriptStep::Straight { gait, .. }) if elapsed > 0.0 => {
                at = self.round_place(at);
                before.push(ScriptStep::Straight { to: at.into(), gait: *gait });
            }
            Some(ScriptStep::Retrace { seconds, speed, .. }) if elapsed >= SHORTEST_WAIT => {
                at = (at * 100.0).round() / 100.0;
                before.push(ScriptStep::Retrace {
                    to: at.into(),
                    seconds: hundredths(elapsed),
                    speed: *speed,
                });
                *seconds = (((*seconds - hundredths(elapsed)) * 1000.0).round() / 1000.0).max(0.0);
            }
            _ => {}
        }
        if let Some(ScriptStep::Wait(waited)) = before.get(done.len()) {
            since = self.seconds().min(since + f64::from(*waited));
        }
        Some(Cut { before, after, at, stance: script.stance, since })
    }

    /// The nearest whole centimetres at which a body has room, so that scripts stay readable.
    pub(crate) fn round_place(&self, place: Vec2) -> Vec2 {
        let low = (place * 100.0).floor();
        let round = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| (low + corner) / 100.0);
        let roomy = round.into_iter().filter(|&it| self.navigation.fits(it, it));
        roomy.min_by(|a, b| a.distance(place).total_cmp(&b.distance(place))).unwrap_or(place)
    }
}
