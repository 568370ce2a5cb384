//! A guard's part in its squad's hunt.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::{WATCH_SECONDS, movement::THERE};
use crate::{
    Awareness, Event, EventKind, Source,
    guard::{
        data::{GuardMut, GuardRef, Progress, Record, Role},
        sense::Stranger,
    },
    queries::{Allowance, Answers, QueryBatch},
    search::hunt::{Hunt, HuntRay, Hunter, Move, Sign},
    space::turned,
    time::{Interval, Time},
};

/// Cells are looked at no more often than once in this many seconds.
const LOOK_INTERVAL: f32 = 0.2;
/// A target that was not seen to move is taken to have fled from the guard, with this much certainty.
const FLED_AWAY: f32 = 0.5;
/// The seconds in which a walking guard glances to both sides.
const GLANCE_PERIOD: f32 = 2.8;
/// Within these metres of its goal, it has eyes only for that.
const ARRIVING: f32 = 3.0;
/// It walks up to these metres from something that it has glimpsed.
const CLOSER_LOOK: f32 = 1.5;

impl<'a> GuardRef<'a> {
    /// The hunt that it is taking part in.
    pub fn hunt(&self) -> Option<&'a Hunt> {
        self.shared.searches.hunts.iter().find(|hunt| hunt.has(self.id))
    }

    /// Asks which of the cells that matter it can see.
    pub fn plan_hunt_rays(
        &self,
        due: Time,
        allowance: Allowance,
        batch: &mut QueryBatch,
        rays: &mut Vec<HuntRay>,
    ) {
        let Some(hunt) = self.hunt() else { return };
        if due.on_grid(Interval::new(LOOK_INTERVAL), self.body.phase) <= self.mind.evaluated {
            return;
        }
        let (map, range, reads_light) = (&hunt.survey.map, self.sensing_range(), self.preset.reads_light());
        for cell in allowance.order(map.cells().len()) {
            let place = map.cells()[cell].place;
            if place.distance_squared(self.position()) > range * range || !hunt.is_worth_a_look(cell) {
                continue;
            }
            let Some(point) = self.aim_at_crouching(place, map.cell_size / 2.0) else { continue };
            if batch.room(allowance.most) == 0 {
                break;
            }
            let line = batch.line(self.eye(), point);
            let light = reads_light.then(|| batch.light(point));
            rays.push(HuntRay { guard: self.id, hunt: hunt.id, cell, line, light });
        }
    }

    fn sign(&self, record: &Record) -> Sign {
        let away = (record.place - self.position()).truncate().normalize_or_zero() * FLED_AWAY;
        let heading = match record.source {
            Source::Target(_) => record.heading + away * (1.0 - record.heading.length()),
            Source::Place | Source::Ally(_) => Vec2::ZERO,
        };
        let (source, place, confirmed) = (record.source, record.place, record.is_confirmed());
        Sign { source, place, heading, at: record.sensed.at, confirmed }
    }

    /// Where it has just caught sight of something.
    fn glimpse(&self) -> Option<Vec3> {
        let is_fresh = |it: &&Record| {
            it.sensed.sense.continuous() && self.mind.clock.within(it.sensed.at, WATCH_SECONDS)
        };
        self.mind.with_role(Role::Threat).filter(is_fresh).max_by_key(|it| it.weight()).map(|it| it.place)
    }
}

impl GuardMut<'_> {
    /// Clears the cells in which these rays would have shown someone.
    pub fn take_hunt_rays(&mut self, rays: &[HuntRay], answers: Answers) {
        let Some(mut stranger) = Stranger::new() else { return };
        let mut values = std::mem::take(&mut self.shared.values);
        for ray in rays.iter().filter(|ray| answers.clear(ray.line) == Some(true)) {
            let hunts = &self.shared.searches.hunts;
            let Some(index) = hunts.iter().position(|hunt| hunt.id == ray.hunt) else { break };
            let Some(cell) = hunts[index].survey.map.cells().get(ray.cell) else { continue };
            let light = ray.light.and_then(|query| answers.amount(query)).unwrap_or(1.0).min(1.0);
            if self.as_ref().would_sense(&mut stranger, cell.place, light, &mut values) {
                self.shared.searches.hunts[index].clear(ray.cell, self.mind.evaluated);
            }
        }
        self.shared.values = values;
    }

    pub fn hunt_with_squad(&mut self) {
        self.offer_signs();
        let (now, squad, searcher) = (self.mind.clock, self.body.squad(self.id), self.searcher());
        let (settings, glimpse, speed) = (&self.def().hunt, self.as_ref().glimpse(), self.state().speed);
        let Some(hunt) = self.shared.searches.hunt_of_mut(&squad) else {
            // Otherwise a squad that is in a group search would call it back at once.
            self.mind.joined = self.shared.searches.of(&squad).map(|search| search.id).or(self.mind.joined);
            return self.finish_search();
        };
        if !hunt.has(self.id) {
            hunt.members.push(Hunter::new(self.id, self.mind.random().to_bits(), searcher.position, now));
        }
        if hunt.members.first().is_some_and(|first| first.id == self.id) {
            hunt.retune(settings, now);
        }
        (self.mind.joined, self.mind.activity.finished) = (Some(hunt.id), false);
        hunt.advance(&self.shared.places, now);
        if hunt.is_over(now) {
            let starter = self.shared.searches.end_hunt(&squad);
            self.shared.events.extend(starter.map(|starter| Event::new(starter, EventKind::SearchEnd)));
            return self.finish_search();
        }
        if let Some(place) = glimpse {
            if let Some(member) = hunt.members.iter_mut().find(|member| member.id == self.id) {
                member.goal = None;
            }
            self.go_to(place, CLOSER_LOOK);
            return self.face(place);
        }
        let (next, fresh) = hunt.move_for(&searcher, speed, self.mind.evaluated, now);
        if fresh {
            self.mind.activity.goal = None;
            self.mind.activity.stood = (now, self.body.pose.facing);
        }
        match next {
            Move::Walk(place, course) => self.walk_glancing(place, course),
            Move::Peek(place) => self.face(place),
            Move::Pause => self.look_about(),
            Move::Watch(place) => self.watch(place),
        }
    }

    fn walk_glancing(&mut self, place: Vec3, course: Vec2) {
        let glance = self.def().hunt.glance;
        if self.go_to(place, THERE) != Progress::Going {
            self.look_about();
        } else if glance > 0.0 && course != Vec2::ZERO {
            // Glances build up as it gets into its stride, and die down at a corner.
            let steadiness = course.length_squared();
            let glance = if self.position().distance(place) > ARRIVING { glance * steadiness } else { 0.0 };
            let own_start = (self.body.phase % 256) as f32 / 256.0;
            let turns = self.mind.clock.since(self.mind.entered) / GLANCE_PERIOD + own_start;
            self.ease_toward(turned(course, glance * libm::sinf(TAU * turns)));
        }
    }

    fn offer_signs(&mut self) {
        let since = std::mem::replace(&mut self.mind.activity.offered, self.mind.clock);
        let guard = self.as_ref();
        let is_new = |it: &&Record| {
            it.awareness != Awareness::Unknown && it.sensed.at > since && !guard.mind.is_masked(it)
        };
        let mut signs: Vec<_> =
            guard.mind.with_role(Role::Threat).filter(is_new).map(|it| guard.sign(it)).collect();
        // The surest goes first, so that a hunt does not begin at some old suspicion.
        signs.sort_by_key(|sign| (!sign.confirmed, sign.source == Source::Place, sign.at));
        if let Some((_, trace)) = guard.clue() {
            let next = trace.next.and_then(|serial| guard.shared.traces.get(serial, guard.shared.now));
            let heading =
                next.map_or(Vec2::ZERO, |it| (it.position - trace.position).truncate().normalize_or_zero());
            let (source, place, at) = (Source::Place, trace.position, guard.mind.clock);
            let (trail, serial) = (trace.trail, trace.serial);
            signs.retain(|sign| sign.source != source || sign.place != place);
            signs.push(Sign { source, place, heading, at, confirmed: false });
            self.mark_followed(trail, serial);
        }
        let (squad, settings, now) = (self.body.squad(self.id), &self.def().hunt, self.mind.clock);
        let walker = self.searcher().can_walk.then_some(self.position());
        for sign in signs {
            if self.shared.searches.take_sign(&squad, self.id, walker, sign, settings, now) {
                let space = self.shared.space;
                let (centre, radius) = (space.point_out(sign.place), space.length_out(settings.reach));
                self.emit(EventKind::Search { centre, radius });
            }
        }
    }
}
