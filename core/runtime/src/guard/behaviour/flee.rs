//! Running from the last known place of a threat, one stretch at a time.

use glam::Vec3;

use super::{
    errand::{Ending, MOST_MISSES},
    movement::THERE,
};
use crate::{
    Failure,
    guard::data::{Aim, Errand, GuardMut, Progress},
    space::turned,
};

/// In metres. After each the guard takes its bearing from the threat again.
const STRETCH: f32 = 5.0;
/// The ways that it tries in turn, in degrees from straight away.
const WAYS: [f32; MOST_MISSES] = [0.0, 55.0, -55.0, 100.0, -100.0];
/// A stretch that takes it no more metres than this further from the threat has missed.
const GAIN: f32 = 0.5;
/// A threat that has moved this far is fled from afresh, even by a guard that had stopped.
const THREAT_MOVED: f32 = 2.0;

impl GuardMut<'_> {
    pub(super) fn flee(&mut self, threat: Option<Vec3>, distance: f32) {
        let has_moved = |errand: &mut Box<Errand>| match (errand.aim, threat) {
            (Some(Aim::Away { threat: old, .. }), Some(new)) => old.distance(new) > THREAT_MOVED,
            (_, new) => new.is_some(),
        };
        self.mind.activity.errand.take_if(has_moved);
        self.run_errand(|guard, errand| guard.run_away(errand, threat, distance));
        if let Some(threat) = threat.filter(|_| self.errand_is_over()) {
            self.face(threat);
        }
    }

    fn run_away(&mut self, errand: &mut Errand, threat: Option<Vec3>, distance: f32) -> Ending {
        if let (None, Some(threat)) = (errand.aim, threat) {
            self.start_stretch(errand, threat, 0.0);
        }
        // With no threat there is nothing to run from.
        while let Some(aim @ Aim::Away { threat, to, furthest }) = errand.aim {
            let away = self.position().distance(threat);
            if away >= distance {
                break;
            }
            if self.walk(errand, to, THERE) == Progress::Going {
                return None;
            }
            if away > furthest + GAIN {
                errand.missed.clear();
            } else {
                errand.missed.push(aim);
            }
            if errand.missed.len() >= MOST_MISSES {
                return Some(Err(Failure::Cornered));
            }
            self.start_stretch(errand, threat, furthest);
        }
        Some(Ok(()))
    }

    fn start_stretch(&mut self, errand: &mut Errand, threat: Vec3, furthest: f32) {
        let offset = self.position() - threat;
        let straight = offset.truncate().try_normalize().unwrap_or(-self.body.pose.facing);
        let way = turned(straight, WAYS[errand.missed.len() % WAYS.len()]);
        let to = self.position() + way.extend(0.0) * STRETCH;
        self.set_out(errand, Aim::Away { threat, to, furthest: furthest.max(offset.length()) });
    }
}
