//! A squad's hunt: it keeps a belief of where its target could be, and clears that by looking.
//!
//! [`survey`] learns the floor, a [`wave`] runs over it from each sign, [`belief`] is what that leaves behind,
//! and [`goals`] sends guards to it. Nothing here knows where any target really is.

mod belief;
mod floor_map;
mod goals;
mod survey;
mod wave;

use std::sync::Arc;

pub(crate) use belief::{Belief, HidingPlace};
pub(crate) use floor_map::{FloorCell, FloorMap};
use glam::Vec3;
pub(crate) use goals::{Goal, Hunter, Move};
pub(crate) use survey::{Probe, Purpose, Question, Survey};
pub(crate) use wave::{Sign, Wave};

use super::{Searches, Squad};
use crate::{
    GuardId, Source, def,
    queries::{Answers, QueryBatch, QueryIndex},
    time::Time,
};

/// Cells grow so that the reach is at most this many of them.
const MOST_CELLS_ACROSS: f32 = 32.0;
/// A sign within these metres and seconds of the one before is the same news, as when a mate passes it on.
const SAME_SIGN: f32 = 1.0;
/// Guards weigh their goals again this many seconds after a sign, when its belief has been laid.
const RETHINK: f32 = 0.75;
/// However little there is to search, a hunt takes this many seconds.
const SHORTEST: f32 = 2.0;

#[derive(Clone, Debug)]
pub(crate) struct Hunt {
    pub id: u32,
    pub starter: GuardId,
    pub squad: Squad,
    /// Its first member's, so that one hunt has one set of rules.
    pub settings: def::Hunt,
    /// The latest sign that is surely the target's.
    pub sign: Sign,
    /// When the hunt took that up.
    pub started: Time,
    /// The time of the belief's latest step.
    pub clock: Time,
    pub survey: Survey,
    /// That of `sign`, and then that of the latest sign which may be something else.
    pub waves: Vec<Wave>,
    pub waves_begun: u32,
    /// One for each cell of the map.
    pub beliefs: Vec<Belief>,
    /// All the weight that waves have laid since the sign.
    pub laid: f32,
    /// The greatest weight, as of the latest step.
    pub peak: f32,
    pub hiding_places: Vec<HidingPlace>,
    pub members: Vec<Hunter>,
    /// Whether the map has proved wrong, and so is not to be kept.
    pub outdated: bool,
    /// Whether its target has left the world.
    pub called_off: bool,
}

/// A sight line to a cell, between the two halves of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HuntRay {
    pub guard: GuardId,
    pub hunt: u32,
    pub cell: usize,
    pub line: QueryIndex,
    pub light: Option<QueryIndex>,
}

fn cell_size(settings: &def::Hunt) -> f32 {
    settings.cell_size.max(settings.reach / MOST_CELLS_ACROSS)
}

impl Searches {
    /// Whether the hunts read from a save can go on.
    pub fn hunts_are_valid(&self) -> bool {
        self.hunts.iter().all(Hunt::is_valid) && self.floor_map.as_deref().is_none_or(FloorMap::is_valid)
    }

    pub fn hunt_of(&self, squad: &Squad) -> Option<&Hunt> {
        self.hunts.iter().find(|hunt| hunt.squad == *squad)
    }

    pub fn hunt_of_mut(&mut self, squad: &Squad) -> Option<&mut Hunt> {
        self.hunts.iter_mut().find(|hunt| hunt.squad == *squad)
    }

    /// Returns whether the sign started the squad's hunt, or started it again somewhere else.
    pub fn take_sign(
        &mut self,
        squad: &Squad,
        guard: GuardId,
        walker: Option<Vec3>,
        sign: Sign,
        settings: &def::Hunt,
        now: Time,
    ) -> bool {
        if let Some(hunt) = self.hunt_of_mut(squad) {
            return hunt.take_sign(sign, walker, now);
        }
        self.begun = self.begun.wrapping_add(1);
        let size = cell_size(settings);
        let kept = self.floor_map.clone().filter(|map| map.cell_size == size);
        let mut hunt = Hunt {
            id: self.begun,
            starter: guard,
            squad: squad.clone(),
            settings: settings.clone(),
            sign,
            started: now,
            clock: now,
            survey: Survey::new(kept.unwrap_or_else(|| Arc::new(FloorMap::new(size, Vec::new())))),
            waves: Vec::new(),
            waves_begun: 0,
            beliefs: Vec::new(),
            laid: 0.0,
            peak: 0.0,
            hiding_places: Vec::new(),
            members: Vec::new(),
            outdated: false,
            called_off: false,
        };
        hunt.restart(sign, walker, now);
        self.hunts.push(hunt);
        true
    }

    /// Returns the hunt's starter. Its map is kept for the next one, if that leaves room to grow.
    pub fn end_hunt(&mut self, squad: &Squad) -> Option<GuardId> {
        let hunt = self.hunts.remove(self.hunts.iter().position(|hunt| hunt.squad == *squad)?);
        let is_sound = !hunt.outdated && hunt.beliefs.len() <= survey::MOST_CELLS / 2;
        self.floor_map = is_sound.then_some(hunt.survey.map);
        Some(hunt.starter)
    }

    /// Returns the hunt's starter, if this has ended it.
    pub fn leave_hunt(&mut self, guard: GuardId) -> Option<GuardId> {
        let hunt = self.hunts.iter_mut().find(|hunt| hunt.has(guard))?;
        hunt.members.retain(|member| member.id != guard);
        let deserted = hunt.members.is_empty().then(|| hunt.squad.clone())?;
        self.end_hunt(&deserted)
    }

    pub fn call_off_hunts_for(&mut self, source: Source) {
        for hunt in &mut self.hunts {
            hunt.called_off |= hunt.sign.source == source;
        }
    }
}

impl Hunt {
    fn is_valid(&self) -> bool {
        let cells = self.beliefs.len();
        let of_members =
            self.members.iter().flat_map(|it| [it.cell, it.goal.map(|goal| goal.cell)]).flatten();
        self.survey.is_valid()
            && self.survey.pending.len() == cells
            && self.waves.iter().all(|wave| wave.is_valid(cells))
            && of_members.chain(self.hiding_places.iter().map(|it| it.cell)).all(|cell| cell < cells)
    }

    pub fn has(&self, guard: GuardId) -> bool {
        self.members.iter().any(|member| member.id == guard)
    }

    /// Takes up settings that a reload or a layer has changed. Only cells of another size start it again.
    pub fn retune(&mut self, settings: &def::Hunt, now: Time) {
        if self.settings == *settings {
            return;
        }
        self.settings.clone_from(settings);
        if cell_size(settings) != self.survey.map.cell_size {
            self.survey = Survey::new(Arc::new(FloorMap::new(cell_size(settings), Vec::new())));
            self.members.iter_mut().for_each(|member| member.cell = None);
            self.restart(self.sign, None, now);
        }
    }

    fn take_sign(&mut self, sign: Sign, walker: Option<Vec3>, now: Time) -> bool {
        let is_known = |wave: &Wave| {
            sign.at.within(wave.sign.at, SAME_SIGN) && sign.place.distance(wave.sign.place) <= SAME_SIGN
        };
        if sign.at < self.sign.at || self.waves.iter().any(is_known) {
            return false;
        }
        let is_the_target = sign.source != Source::Place
            && (sign.confirmed || [sign.source, Source::Place].contains(&self.sign.source));
        if is_the_target {
            let moved = sign.place.distance(self.sign.place) > SAME_SIGN;
            self.restart(sign, walker, now);
            return moved;
        }
        self.drop_waves(1);
        self.add_wave(sign, walker, now);
        self.members.iter_mut().for_each(|member| member.review = member.review.min(now.plus(RETHINK)));
        false
    }

    fn restart(&mut self, sign: Sign, walker: Option<Vec3>, now: Time) {
        (self.sign, self.started, self.laid, self.peak, self.called_off) = (sign, now, 0.0, 0.0, false);
        self.beliefs.clear();
        self.hiding_places.clear();
        self.drop_waves(0);
        self.add_wave(sign, walker, now);
        for member in &mut self.members {
            (member.goal, member.stopped, member.review) = (None, Time::NEVER, now.plus(RETHINK));
        }
    }

    fn drop_waves(&mut self, kept: usize) {
        for wave in self.waves.drain(kept.min(self.waves.len())..) {
            self.survey.drop_root(wave.id);
        }
    }

    fn add_wave(&mut self, sign: Sign, walker: Option<Vec3>, now: Time) {
        let any_walker = self.members.iter().find(|member| member.walks).map(|member| member.position);
        self.waves_begun = self.waves_begun.wrapping_add(1);
        self.survey.find_root(self.waves_begun, sign.place, walker.or(any_walker).unwrap_or(sign.place));
        self.waves.push(Wave::new(self.waves_begun, sign, now));
        self.fit();
    }

    /// Gives every cell of the map its place in the lists.
    fn fit(&mut self) {
        let cells = self.survey.map.cells().len();
        self.beliefs.resize(cells, Belief::NONE);
        self.waves.iter_mut().for_each(|wave| wave.fit(cells));
    }

    pub(super) fn ask(&mut self, batch: &mut QueryBatch, most: usize, now: Time) {
        for index in 0..self.waves.len() {
            let reach = self.reach_of(index);
            self.waves[index].find_ways(&mut self.survey, self.settings.target_speed, reach, now);
        }
        self.survey.ask(batch, most);
    }

    pub(super) fn take_answers(&mut self, answers: Answers) {
        self.survey.take_answers(answers, |id, root| {
            if let Some(wave) = self.waves.iter_mut().find(|wave| wave.id == id) {
                wave.start_at(root);
            }
        });
        self.fit();
    }

    pub fn is_over(&self, now: Time) -> bool {
        let is_cleared = || self.laid <= 0.0 || self.belief_left() <= self.settings.least_belief();
        self.called_off
            || now.waited(self.started, self.settings.longest())
            || now.waited(self.started, SHORTEST) && self.waves.iter().all(Wave::is_spent) && is_cleared()
    }
}
