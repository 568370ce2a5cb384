//! Writes a plan as a target's script.

use glam::Vec2;
use lookout_runtime::Stance;

use super::{
    hazards::Hazards,
    search::{Arrival, Origin},
    time::{SECOND, Time, seconds, slot},
};
use crate::{def::ScriptStep, exposure::Posture, geometry::Segment};

/// Waits are whole numbers of this, so that scripts stay readable.
const HUNDREDTH: Time = SECOND / 100;
/// A corner that is nearer than this to the line past it is no corner, in metres.
const STRAIGHT: f32 = 0.004;

/// A script in the making.
pub(super) struct Writer<'a> {
    hazards: &'a Hazards<'a>,
    pub script: Vec<ScriptStep>,
    /// When the script so far ends.
    pub clock: Time,
    node: u32,
    stance: Stance,
    /// Where the latest move began.
    moved_from: Vec2,
}

impl<'a> Writer<'a> {
    /// The origin's script, and then a plan that starts there.
    pub fn new(hazards: &'a Hazards<'a>, origin: &Origin, plan: &[Arrival]) -> Self {
        let taken =
            |step: &ScriptStep| if let ScriptStep::Stance(stance) = step { Some(*stance) } else { None };
        let stance = origin.script.iter().rev().find_map(taken).unwrap_or(hazards.course.target().stance);
        let (script, node) = (origin.script.clone(), origin.node);
        let mut writer = Self { hazards, script, clock: origin.since, node, stance, moved_from: Vec2::ZERO };
        writer.wait_until(plan[0].time);
        plan[1..].iter().for_each(|arrival| writer.step(arrival));
        writer
    }

    fn take(&mut self, stance: Stance) {
        if std::mem::replace(&mut self.stance, stance) != stance {
            self.script.push(ScriptStep::Stance(stance));
        }
    }

    /// Keeps the stance for as long as it is safe, and then takes the one that is safe for longest.
    pub fn wait_until(&mut self, until: Time) {
        if until - self.clock < HUNDREDTH / 2 {
            return;
        }
        let sets = self.hazards.unsafe_postures(self.node);
        while until - self.clock >= HUNDREDTH / 2 {
            let (now, last) = (slot(self.clock + HUNDREDTH), slot(until - HUNDREDTH));
            let is_unsafe =
                |stance, slot: usize| sets.get(slot).is_some_and(|it| it & Posture::still(stance).bit() != 0);
            let safe_until =
                |stance: &Stance| (now..=last).find(|&slot| is_unsafe(*stance, slot)).unwrap_or(usize::MAX);
            // Of equals, the last is taken.
            let best = [Stance::Prone, Stance::Crouch, Stance::Stand, self.stance]
                .into_iter()
                .max_by_key(safe_until);
            let stance = best.unwrap_or(self.stance);
            let ends = Some(safe_until(&stance)).filter(|&slot| now < slot && slot <= last);
            let length = (ends.map_or(until, super::time::slot_start) - self.clock + HUNDREDTH / 2)
                / HUNDREDTH
                * HUNDREDTH;
            self.take(stance);
            self.clock += length;
            match self.script.last_mut() {
                Some(ScriptStep::Wait(waited)) => {
                    *waited = ((*waited + seconds(length)) * 100.0).round() / 100.0
                }
                _ => self.script.push(ScriptStep::Wait(seconds(length))),
            }
        }
    }

    fn step(&mut self, arrival: &Arrival) {
        self.wait_until(arrival.left);
        let course = self.hazards.course;
        let (from, to) = (course.lattice.at(self.node), course.lattice.at(arrival.node));
        (self.node, self.clock) = (arrival.node, self.clock + arrival.time - arrival.left);
        if course.lattice.place(arrival.node).hidden {
            return self.script.push(ScriptStep::Hide);
        }
        let (posture, _) = course.paces[arrival.pace];
        let Some(gait) = posture.gait().filter(|_| from != to) else { return };
        self.take(posture.stance());
        let goes_on = Segment::new(self.moved_from, to).distance(from) < STRAIGHT
            && course.lattice.navigation.fits(self.moved_from, to);
        match self.script.last_mut() {
            Some(ScriptStep::Move { to: end, gait: last }) if goes_on && *last == gait => *end = to.into(),
            _ => {
                self.script.push(ScriptStep::Move { to: to.into(), gait });
                self.moved_from = from;
            }
        }
    }
}
