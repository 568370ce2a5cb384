//! A guard's part in its squad's search.

use glam::Vec3;

use super::movement::THERE;
use crate::{
    Awareness, Event, EventKind, Sense, Source,
    def::Behaviour,
    guard::data::{GuardMut, GuardRef, Progress, Record, Role, Sensing},
    queries::{Allowance, QueryBatch},
    search::{CellRay, Clue, Job, Lead, Outcome, Search, Searcher},
    time::Time,
};

/// A cell is seen if someone crouching in it would be.
const CELL_HEIGHT: f32 = 0.6;

impl<'a> GuardRef<'a> {
    /// The search that it is taking part in.
    pub fn search(&self) -> Option<&'a Search> {
        self.shared.searches.iter().find(|search| search.has(self.id))
    }

    pub fn could_join_search(&self) -> bool {
        let (searches, squad) = (&self.shared.searches, self.body.squad(self.id));
        let (id, centre) = match (searches.hunt_of(&squad), searches.of(&squad)) {
            (Some(hunt), _) if self.preset.plan().hunts => (hunt.id, hunt.sign.place),
            (_, Some(search)) => (search.id, search.centre),
            (_, None) => return false,
        };
        let range = self.def().search.join_range.unwrap_or(f32::INFINITY);
        self.body.active() && self.mind.joined != Some(id) && self.position().distance(centre) <= range
    }

    /// Asks which unsearched cells it can see.
    pub fn plan_cell_rays(&self, allowance: Allowance, batch: &mut QueryBatch, rays: &mut Vec<CellRay>) {
        let Some(search) = self.search() else { return };
        let view_range = self.def().search.view_range;
        search.plan_cell_rays(allowance, batch, rays, |place| {
            let bearing = self.bearing(place);
            let in_view = bearing.distance <= view_range && self.in_cone(false, bearing);
            in_view.then(|| [self.eye(), place + Vec3::Z * CELL_HEIGHT])
        });
    }

    /// What a record gives a search to go on. `first` is true on entering the state.
    fn lead(&self, record: &Record, first: bool) -> Lead {
        let Sensing { at: sensed_at, sense } = &record.sensed;
        let scored = self.def().score.graph.is_some();
        let starts_at_detection = first && (scored || !record.is_by_ear());
        let confirmed =
            record.confirmed.as_ref().filter(|(how, _)| starts_at_detection || how.at == *sensed_at);
        let toward = self.position().lerp(record.place, self.def().search.toward);
        let (clue, centre, at) = match confirmed {
            Some((Sensing { at, sense: Sense::Hearing | Sense::Danger }, place)) => {
                (Clue::DetectedEvent, *place, *at)
            }
            Some((how, place)) => (Clue::LostTarget, *place, how.at),
            None if sense.continuous() => (Clue::FaintTarget, toward, *sensed_at),
            None => (Clue::FaintEvent, toward, *sensed_at),
        };
        // A search round a detected event is for whoever made it, who can get away by hiding.
        let maker = record.noise.filter(|noise| noise.at == at).and_then(|noise| noise.maker);
        let source = maker.map_or(record.source, Source::Target);
        let confirmed = source != Source::Place && self.mind.record(source).is_some_and(Record::is_confirmed);
        Lead { clue, source, centre, at, confirmed, scored }
    }
}

impl GuardMut<'_> {
    pub(super) fn searcher(&self) -> Searcher {
        Searcher {
            id: self.id,
            position: self.position(),
            facing: self.body.pose.facing,
            can_walk: !self.body.pinned && self.state().speed > 0.0,
            progress: self.mind.activity.goal.and_then(|goal| match goal.progress {
                Progress::Going => None,
                done => Some(done == Progress::Arrived),
            }),
        }
    }

    pub fn search_with_squad(&mut self) {
        self.offer_leads();
        let (now, squad, searcher) = (self.mind.clock, self.body.squad(self.id), self.searcher());
        let Some(search) = self.shared.searches.of_mut(&squad) else { return self.finish_search() };
        self.mind.joined = Some(search.id);
        self.mind.activity.finished = false;
        let (job, fresh) = search.job_for(&searcher, now);
        match search.review(now) {
            Outcome::Continues => {}
            Outcome::Restarted => return self.announce_search(),
            Outcome::Over => {
                let starter = search.starter;
                self.shared.searches.remove(&squad);
                self.shared.events.push(Event::new(starter, EventKind::SearchEnd));
                return self.finish_search();
            }
        }
        if fresh {
            self.mind.activity.goal = None;
            self.mind.activity.stood = (now, self.body.pose.facing);
        }
        let walking = match job {
            Job::Approach(centre, within) => self.go_to(centre, within.max(THERE)) == Progress::Going,
            Job::Check(place) => self.go_to(place, THERE) == Progress::Going,
            Job::Pause => false,
            Job::Watch(centre) => return self.watch(centre),
        };
        if !walking {
            self.look_about();
        }
    }

    /// Looks about toward a place.
    pub(super) fn watch(&mut self, place: Vec3) {
        let toward = (place - self.position()).truncate().try_normalize();
        self.mind.activity.stood.1 = toward.unwrap_or(self.mind.activity.stood.1);
        self.look_about();
    }

    pub(super) fn finish_search(&mut self) {
        if !std::mem::replace(&mut self.mind.activity.finished, true) {
            self.mind.woken = true;
            self.mind.activity.goal = None;
            self.mind.activity.stood = (self.mind.clock, self.body.pose.facing);
        }
        self.look_about();
    }

    fn offer_leads(&mut self) {
        let since = std::mem::replace(&mut self.mind.activity.offered, self.mind.clock);
        let squad = self.body.squad(self.id);
        let first = since == Time::NEVER;
        let is_new = |record: &&Record| record.awareness != Awareness::Unknown && record.sensed.at > since;
        let (settings, now, mut moved) = (&self.def().search, self.mind.clock, false);
        // What was detected goes first, so that a search for it does not begin at some old suspicion.
        for detected in [true, false] {
            for record in self.mind.with_role(Role::Threat).filter(is_new) {
                let lead = self.as_ref().lead(record, first);
                if lead.clue.is_detected() == detected && (detected || !self.mind.is_masked(record)) {
                    moved |=
                        self.shared.searches.follow(&squad, self.id, lead, settings, self.body.indoors, now);
                }
            }
        }
        if moved {
            self.announce_search();
        }
    }

    fn announce_search(&mut self) {
        let space = self.shared.space;
        if let Some(search) = self.shared.searches.of(&self.body.squad(self.id)) {
            self.emit(EventKind::Search {
                centre: space.point_out(search.centre),
                radius: space.length_out(search.radius),
            });
        }
    }

    /// A search or a hunt ends when its last member leaves.
    pub fn leave_search(&mut self) {
        self.leave_search_for(Behaviour::Hold);
    }

    /// Stays only in the one that this behaviour takes part in.
    pub fn leave_search_for(&mut self, behaviour: Behaviour) {
        let (id, searches) = (self.id, &mut self.shared.searches);
        let ended = [
            if behaviour == Behaviour::GroupSearch { None } else { searches.leave(id) },
            if behaviour == Behaviour::Hunt { None } else { searches.leave_hunt(id) },
        ];
        self.shared.events.extend(ended.into_iter().flatten().map(|it| Event::new(it, EventKind::SearchEnd)));
    }
}
