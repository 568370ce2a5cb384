//! A squad's search of an area: where it centres, who goes where, and when it is over.
//!
//! A [`hunt`] is the other way in which a squad can search.

mod area;
pub(crate) mod hunt;
mod members;
mod storeys;
mod walks;

use std::sync::Arc;

pub(crate) use area::{Area, Cell, CellKey, CellRay, CellState};
use glam::Vec3;
use hunt::{FloorMap, Hunt};
use lookout_schema::Name;
pub(crate) use members::{Job, Member, Searcher, Task};
pub(crate) use walks::{Detour, Walks};

use crate::{
    GuardId, Source, def,
    queries::{Answers, QueryBatch},
    time::Time,
};

/// However little there is to search, one pass takes this many seconds.
const SHORTEST_PASS: f32 = 2.0;
/// A faint target counts as still there if it was sensed within this many seconds.
const STILL_THERE: f32 = 0.5;
const MOST_PLACES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Squad {
    Named(Name),
    Alone(GuardId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clue {
    /// A target that was Detected and has gone.
    LostTarget,
    /// A target that is almost detected.
    FaintTarget,
    FaintEvent,
    DetectedEvent,
}

impl Clue {
    pub fn is_detected(self) -> bool {
        matches!(self, Self::LostTarget | Self::DetectedEvent)
    }
}

/// A reason to search, from one guard's record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead {
    pub clue: Clue,
    pub source: Source,
    pub centre: Vec3,
    pub at: Time,
    /// Whether the source is a target that has been Detected.
    pub confirmed: bool,
    /// Whether an instant score judged it. Without one no noise is detected, so any may be a loud one.
    pub scored: bool,
}

pub(crate) enum Outcome {
    Continues,
    Restarted,
    Over,
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub id: u32,
    pub starter: GuardId,
    pub centre: Vec3,
    pub radius: f32,
    pub area: Area,
    pub squad: Squad,
    /// The starter's, so that one search has one set of rules.
    pub settings: def::Search,
    pub radii: [f32; 3],
    /// The lead that placed the centre.
    pub lead: Lead,
    /// The places that the radius grows to cover.
    pub places: Vec<(Source, Vec3)>,
    /// The latest sighting of an almost detected target.
    pub faint: Option<Lead>,
    pub noticed: Time,
    pub ever_detected: bool,
    pub started: Time,
    pub pass_started: Time,
    pub passes: u32,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Searches {
    pub active: Vec<Search>,
    pub hunts: Vec<Hunt>,
    /// What the latest hunt learnt of the floor.
    pub floor_map: Option<Arc<FloorMap>>,
    pub begun: u32,
}

impl Searches {
    /// Whether a guard is in a group search or a hunt.
    #[inline]
    pub fn has(&self, guard: GuardId) -> bool {
        self.iter().any(|search| search.has(guard)) || self.hunts.iter().any(|hunt| hunt.has(guard))
    }

    /// Asks until the batch holds `most` queries. Each `turn`, another search goes first.
    pub fn ask(&mut self, batch: &mut QueryBatch, most: usize, turn: usize, now: Time) {
        let (groups, count) = (self.active.len(), self.active.len() + self.hunts.len());
        for index in (0..count).map(|index| (index + turn) % count) {
            if let Some(search) = self.active.get_mut(index) {
                search.ask_for_walks(batch, most);
                search.ask_for_floor(batch, most);
            } else {
                self.hunts[index - groups].ask(batch, most, now);
            }
        }
    }

    pub fn take_answers(&mut self, cell_rays: &[CellRay], answers: Answers, now: Time) {
        for search in self.iter_mut() {
            search.take_floor(answers, now);
            search.take_walks(answers);
            search.take_cell_rays(cell_rays, answers);
        }
        self.hunts.iter_mut().for_each(|hunt| hunt.take_answers(answers));
    }

    pub fn iter(&self) -> impl Iterator<Item = &Search> {
        self.active.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Search> {
        self.active.iter_mut()
    }

    pub fn of(&self, squad: &Squad) -> Option<&Search> {
        self.iter().find(|search| search.squad == *squad)
    }

    pub fn of_mut(&mut self, squad: &Squad) -> Option<&mut Search> {
        self.iter_mut().find(|search| search.squad == *squad)
    }

    pub fn remove(&mut self, squad: &Squad) {
        self.active.retain(|search| search.squad != *squad);
    }

    /// Returns the search's starter, if this has ended it.
    pub fn leave(&mut self, guard: GuardId) -> Option<GuardId> {
        let index = self.active.iter().position(|search| search.has(guard))?;
        let members = &mut self.active[index].members;
        members.retain(|member| member.id != guard);
        members.is_empty().then(|| self.active.remove(index).starter)
    }

    /// Returns whether the lead started or moved the squad's search.
    pub fn follow(
        &mut self,
        squad: &Squad,
        guard: GuardId,
        lead: Lead,
        settings: &def::Search,
        indoors: bool,
        now: Time,
    ) -> bool {
        if let Some(search) = self.of_mut(squad) {
            return search.follow(lead, now);
        }
        self.begun = self.begun.wrapping_add(1);
        let radii = settings.radii.of(indoors);
        let mut search = Search {
            id: self.begun,
            starter: guard,
            centre: lead.centre,
            radius: 0.0,
            area: Area::new(settings.cell_size, radii.into_iter().fold(0.0, f32::max)),
            squad: squad.clone(),
            settings: settings.clone(),
            radii,
            lead,
            places: vec![(lead.source, lead.centre)],
            faint: Some(lead).filter(|lead| lead.clue == Clue::FaintTarget),
            noticed: lead.at,
            ever_detected: lead.confirmed,
            started: now,
            pass_started: now,
            passes: 0,
            members: Vec::new(),
        };
        search.lay_out(lead.centre, now);
        self.active.push(search);
        true
    }
}

impl Search {
    /// Whether a search read from a save can be laid out.
    pub fn is_valid(&self) -> bool {
        self.radii.iter().all(|radius| self.area.can_cover(*radius))
    }

    fn follow(&mut self, lead: Lead, now: Time) -> bool {
        self.noticed = self.noticed.max(lead.at);
        self.ever_detected |= lead.confirmed;
        let newer = lead.at > self.lead.at;
        let known = self.places.iter().any(|(source, _)| *source == lead.source);
        let moves = match (lead.clue, self.lead.clue) {
            (Clue::FaintTarget, _) => {
                // It moves the centre only when a pass completes.
                self.faint = Some(lead);
                false
            }
            (Clue::FaintEvent, Clue::DetectedEvent) => false,
            (Clue::FaintEvent, Clue::LostTarget) if lead.scored => false,
            (Clue::LostTarget, Clue::FaintEvent | Clue::FaintTarget) if self.lead.scored => true,
            (Clue::DetectedEvent, Clue::FaintEvent) => lead.at >= self.lead.at,
            (Clue::LostTarget, Clue::LostTarget) => newer || !known,
            _ => newer,
        };
        if !moves {
            return false;
        }
        if lead.clue == Clue::LostTarget {
            let others = self.lead.clue == Clue::LostTarget;
            self.places.retain(|(source, _)| others && *source != lead.source);
        } else if self.places.len() == MOST_PLACES {
            self.places.remove(0);
        }
        self.places.push((lead.source, lead.centre));
        self.lead = Lead { at: lead.at.max(self.lead.at), ..lead };
        let before = (self.centre, self.radius);
        self.lay_out(if lead.clue == Clue::LostTarget { self.middle_of_places() } else { lead.centre }, now);
        before != (self.centre, self.radius)
    }

    fn middle_of_places(&self) -> Vec3 {
        let places = || self.places.iter().map(|(_, place)| *place);
        (places().fold(Vec3::MAX, Vec3::min) + places().fold(Vec3::MIN, Vec3::max)) / 2.0
    }

    fn lay_out(&mut self, centre: Vec3, now: Time) {
        let [minimum, medium, maximum] = self.radii;
        let (least, most) = if self.passes == 0 { (minimum, medium) } else { (medium, maximum) };
        let spread = self.places.iter().map(|(_, place)| place.distance(centre)).fold(0.0, f32::max);
        let cover = if spread > 0.0 { spread + self.area.cell_size / 2.0 } else { 0.0 };
        let moved = centre.distance(self.centre) > self.settings.approach;
        (self.centre, self.radius) = (centre, cover.min(most).max(least));
        self.area.lay_out(centre, self.radius, now);
        self.pass_started = now;
        if moved {
            self.members.iter_mut().for_each(Member::send_back);
        }
    }

    pub fn review(&mut self, now: Time) -> Outcome {
        let settings = &self.settings;
        let hid_quickly = !self.ever_detected
            && self.lead.source != Source::Place
            && now.within(self.started, settings.drop_window)
            && settings.drop_after.is_some_and(|seconds| now.waited(self.noticed, seconds));
        if hid_quickly {
            return Outcome::Over;
        }
        if !now.waited(self.pass_started, SHORTEST_PASS) || !self.is_complete(now) {
            return Outcome::Continues;
        }
        self.passes = self.passes.saturating_add(1);
        let faint = self.faint.filter(|lead| now.within(lead.at, STILL_THERE));
        if faint.is_none() && self.passes >= self.settings.passes {
            return Outcome::Over;
        }
        if let Some(lead) = faint {
            self.lead = lead;
            self.places = vec![(lead.source, lead.centre)];
        }
        self.area.clear();
        self.lay_out(faint.map_or(self.centre, |lead| lead.centre), now);
        Outcome::Restarted
    }
}
