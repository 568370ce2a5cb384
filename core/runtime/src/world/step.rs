//! The two halves of a step.

use std::{ops::Range, time::Duration};

use super::{
    World,
    capture::{Call, FinishedStep},
};
use crate::{
    Answer, Event, GuardId, Host, Noise, Query, QueryKind,
    guard::{Ally, Delivery, GuardRef, Look, OwnLook},
    light::LampRays,
    queries::{Allowance, Answers, QueryBatch},
    search::{CellRay, hunt::HuntRay},
    target_grid::TargetGrid,
    time::Time,
};

/// Under a budget, one look spends at most this share of it on search cells, so that others still get to look.
const CELL_SHARE: usize = 8;

/// Those who ask questions. Under a budget they take turns to go first, so that none starves.
#[derive(Clone, Copy)]
enum Asker {
    Stimuli,
    Searches,
    Guards,
}

const ASKERS: [Asker; 3] = [Asker::Stimuli, Asker::Searches, Asker::Guards];

/// What lives between the two halves. The buffers are reused, so a steady step allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub open: bool,
    pub batch: QueryBatch,
    pub answers: Vec<Answer>,
    pub lamp_rays: LampRays,
    /// The game's answers, with the light levels worked out.
    pub lit_answers: Vec<Answer>,
    pub footsteps: Vec<Noise>,
    /// For the next step.
    pub incoming: Vec<Delivery>,
    pub deliveries: Vec<Delivery>,
    /// Each guard that is due, its scheduled time, and its part of `looks`.
    pub evaluations: Vec<(GuardId, Time, Range<usize>)>,
    pub looks: Vec<Look>,
    /// In the order of `evaluations`.
    pub own_looks: Vec<OwnLook>,
    pub cell_rays: Vec<CellRay>,
    pub hunt_rays: Vec<HuntRay>,
    pub checking_spots: Vec<GuardId>,
    pub query_limit: Option<u32>,
    /// What the step's lamp rays take from the limit, beyond the light queries that they stand for.
    pub extra_rays: usize,
    /// How many steps there have been under a limit. It decides who asks first.
    pub turn: u32,
    /// The slot of the first guard that the limit made wait.
    pub first_in_line: usize,
    pub grid: TargetGrid,
}

impl Step {
    /// Whether a step read from a save can be finished.
    pub fn is_valid(&self) -> bool {
        self.evaluations.iter().all(|(_, _, looks)| self.looks.get(looks.clone()).is_some())
    }

    /// Each look of the open step, and whose it is.
    pub fn looks(&self) -> impl Iterator<Item = (GuardId, &Look)> {
        self.evaluations
            .iter()
            .flat_map(|(id, _, looks)| self.looks[looks.clone()].iter().map(|look| (*id, look)))
    }

    /// How many queries the step may have.
    fn budget(&self) -> usize {
        self.query_limit.map_or(usize::MAX, |limit| (limit.max(1) as usize).saturating_sub(self.extra_rays))
    }

    /// Whether the queries since there were `before` are within the budget, or are the step's first.
    fn fits(&self, before: usize) -> bool {
        let asked = self.batch.asked.len();
        before == 0 || asked == before || asked <= self.budget()
    }

    /// Counts the lamp rays for the queries since there were `before`.
    fn count_lamp_rays(&mut self, before: usize, guard: GuardRef) {
        if self.query_limit.is_some() {
            self.extra_rays +=
                guard.shared.lighting.extra_rays(&self.batch.asked[before..], self.batch.space);
        }
    }

    /// Asks a guard's questions, unless they do not fit.
    #[inline]
    fn plan(&mut self, guard: GuardRef, due: Time) -> bool {
        let has_none = self.grid.has_none_near(&guard.plan().bounds, guard.position())
            && guard.def().senses.is_empty()
            && !guard.shared.searches.has(guard.id);
        if has_none {
            self.evaluations.push((guard.id, due, self.looks.len()..self.looks.len()));
        }
        has_none || self.plan_questions(guard, due)
    }

    #[inline(never)]
    fn plan_questions(&mut self, guard: GuardRef, due: Time) -> bool {
        let (asked, looks, own_looks) = (self.batch.asked.len(), self.looks.len(), self.own_looks.len());
        guard.plan_looks(&mut self.grid, &mut self.batch, &mut self.looks);
        if !guard.def().senses.is_empty() {
            guard.plan_own_looks(&mut self.batch, &mut self.own_looks);
        }
        let (extra_rays, is_searching) = (self.extra_rays, guard.shared.searches.has(guard.id));
        self.count_lamp_rays(asked, guard);
        let has_no_room = is_searching && asked > 0 && self.batch.room(self.budget()) == 0;
        if has_no_room || !self.fits(asked) {
            self.batch.asked.truncate(asked);
            self.looks.truncate(looks);
            self.own_looks.truncate(own_looks);
            self.extra_rays = extra_rays;
            return false;
        }
        if is_searching {
            self.plan_cells(guard, due);
        }
        self.evaluations.push((guard.id, due, looks..self.looks.len()));
        true
    }

    /// Asks about as many of a search's cells as there is room for.
    fn plan_cells(&mut self, guard: GuardRef, due: Time) {
        let (asked, extra_rays, hunt_rays) = (self.batch.asked.len(), self.extra_rays, self.hunt_rays.len());
        let allowance = self.query_limit.map_or(Allowance::ALL, |_| {
            Allowance::up_to((asked + self.budget().div_ceil(CELL_SHARE)).min(self.budget()), due)
        });
        guard.plan_cell_rays(allowance, &mut self.batch, &mut self.cell_rays);
        guard.plan_hunt_rays(due, allowance, &mut self.batch, &mut self.hunt_rays);
        self.count_lamp_rays(asked, guard);
        // The light on a cell takes queries of its own, which may not fit.
        while self.batch.asked.len() > self.budget() && self.hunt_rays.len() > hunt_rays {
            let Some(ray) = self.hunt_rays.pop() else { break };
            self.batch.asked.truncate(ray.line.get());
            self.extra_rays = extra_rays;
            self.count_lamp_rays(asked, guard);
        }
    }
}

impl World {
    /// Caps the queries of one step, of every kind together. There is no cap at first.
    ///
    /// Guards that do not fit wait their turn, and then count the whole wait toward their meters. Noises and
    /// searches wait too. One guard's look at its targets is never split, nor is one noise, so a step passes
    /// the cap if that alone needs more.
    pub fn set_query_limit(&mut self, limit: Option<u32>) {
        self.capture_call(|| Call::SetRayLimit(limit));
        self.step.query_limit = limit;
    }

    /// The first release's name for [`set_query_limit`](Self::set_query_limit).
    pub fn set_ray_limit(&mut self, limit: Option<u32>) {
        self.set_query_limit(limit);
    }

    /// Advances time, asking `host` each question on the spot, and returns what happened.
    pub fn step(&mut self, elapsed: Duration, host: &mut (impl Host + ?Sized)) -> &[Event] {
        let mut answers = std::mem::take(&mut self.step.answers);
        let queries = self.begin_step(elapsed);
        for kind in QueryKind::assumed_in(&mut || answers.extend(queries.iter().map(|query| query.ask(host))))
        {
            self.note_assumed(kind);
        }
        self.finish_step(&answers);
        answers.clear();
        self.step.answers = answers;
        &self.events
    }

    /// Advances time, and returns the questions for the game to answer in a batch or a frame later.
    ///
    /// A step that was begun and never finished is first finished with no answers.
    pub fn begin_step(&mut self, elapsed: Duration) -> &[Query] {
        #[cfg(feature = "link")]
        self.follow_editors();
        self.capture_call(|| Call::BeginStep(elapsed));
        self.resolve(&[]);
        self.put_right();
        self.make_footsteps(elapsed);
        self.judge_names();
        self.post_messages();
        self.shared.now = self.shared.now.advanced(elapsed);
        self.shared.variables.merge();
        self.grant_roles();
        self.lay_trails();
        let (step, shared) = (&mut self.step, &mut self.shared);
        (step.open, step.extra_rays) = (true, 0);
        shared.traces.drop_faded(shared.now);
        step.batch.space = shared.space;
        let turn = step.query_limit.map_or(0, |_| step.turn as usize);
        step.turn = step.turn.wrapping_add(step.query_limit.is_some().into());
        for asker in ASKERS.into_iter().cycle().skip(turn % ASKERS.len()).take(ASKERS.len()) {
            match asker {
                Asker::Stimuli => self.ask_about_stimuli(),
                Asker::Searches => {
                    let (budget, now) = (self.step.budget(), self.shared.now);
                    self.shared.searches.ask(&mut self.step.batch, budget, turn / ASKERS.len(), now);
                }
                Asker::Guards => self.ask_for_guards(),
            }
        }
        self.step.lamp_rays.ask(&self.step.batch.asked, &self.shared.lighting, self.shared.space);
        self.queries()
    }

    fn ask_about_stimuli(&mut self) {
        let (step, shared) = (&mut self.step, &self.shared);
        let position_of = |id| self.guards.get(id).map(|guard| guard.body.pose.position).unwrap_or_default();
        Delivery::sort_noises(&mut step.incoming, position_of);
        let mut deliveries = std::mem::take(&mut step.deliveries);
        deliveries.append(&mut step.incoming);
        let mut is_full = false;
        deliveries.retain_mut(|delivery| {
            let Some(guard) = self.guards.get(delivery.to) else { return true };
            let asked = step.batch.asked.len();
            delivery.ask(guard.as_ref(delivery.to, shared), &mut step.batch);
            // Once one waits, all that ask wait, so that they arrive in order.
            is_full |= !step.fits(asked);
            if !is_full || step.batch.asked.len() == asked {
                return true;
            }
            step.batch.asked.truncate(asked);
            delivery.queries = [None; 2];
            let waits = delivery.can_wait(shared.now);
            step.incoming.extend(waits.then(|| delivery.clone()));
            !waits
        });
        step.deliveries = deliveries;
    }

    fn ask_for_guards(&mut self) {
        let (step, shared) = (&mut self.step, &mut self.shared);
        step.grid.gather(&shared.targets);
        let (slots, mut waiting) = (self.guards.span(), None);
        let first = step.first_in_line.clamp(slots.start, slots.end);
        for slot in (first..slots.end).chain(slots.start..first) {
            let Some((id, guard)) = self.guards.slot_mut(slot) else { continue };
            guard.as_mut(id, shared).refresh_variables();
            let (eye_height, feet) = (guard.body.eye_offset(&guard.preset).z, guard.body.pose.position);
            let budget = step.budget();
            if guard.mind.activity.spots.ask(eye_height, feet, &mut step.batch, budget) {
                step.checking_spots.push(id);
            }
            let due = shared.now.on_grid(guard.preset.plan().interval, guard.body.phase);
            if due > guard.mind.evaluated && waiting.is_none() && !step.plan(guard.as_ref(id, shared), due) {
                waiting = Some(slot);
            }
        }
        step.first_in_line = waiting.unwrap_or(0);
    }

    /// Takes the answers, each at its query's index, and returns what happened. A missing answer is [`Answer::Unknown`].
    pub fn finish_step(&mut self, answers: &[Answer]) -> &[Event] {
        let captured_queries = self.is_captured().then(|| self.queries().to_vec());
        self.resolve(answers);
        self.events.clear();
        self.events.append(&mut self.shared.events);
        self.pick_voices();
        if let Some(queries) = captured_queries {
            let step = FinishedStep::new(queries, answers, &self.events);
            self.capture_call(|| Call::FinishStep(Box::new(step)));
        }
        #[cfg(feature = "link")]
        self.send_finished_step();
        &self.events
    }

    /// The questions of the step that has begun. There are none once it has finished.
    pub fn queries(&self) -> &[Query] {
        if self.step.lamp_rays.ambient.is_some() {
            &self.step.lamp_rays.queries
        } else {
            &self.step.batch.asked
        }
    }

    /// What the latest step returned.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn resolve(&mut self, given: &[Answer]) {
        let step = &mut self.step;
        if step.lamp_rays.ambient.is_none() {
            self.notices.check_answers(&step.batch.asked, given);
            return self.take_answers(given);
        }
        self.notices.check_answers(&step.lamp_rays.queries, given);
        let mut answers = std::mem::take(&mut step.lit_answers);
        answers.extend(step.lamp_rays.answers(&step.batch.asked, given));
        step.lamp_rays.clear();
        self.take_answers(&answers);
        answers.clear();
        self.step.lit_answers = answers;
    }

    fn take_answers(&mut self, given: &[Answer]) {
        let (step, shared, guards) = (&mut self.step, &mut self.shared, &mut self.guards);
        if !std::mem::take(&mut step.open) {
            return;
        }
        shared.hidden.clear();
        shared.hidden.extend(shared.targets.iter().filter(|(_, it)| it.hiding.is_some()).map(|(id, _)| id));
        let answers = Answers { space: shared.space, given };
        shared.searches.take_answers(&step.cell_rays, answers, shared.now);
        for id in step.checking_spots.drain(..) {
            if let Some(guard) = guards.get_mut(id) {
                guard.mind.activity.spots.take_answers(guard.body.pose.position, answers);
            }
        }
        let mut own_looks = &step.own_looks[..];
        for (id, due, looks) in &step.evaluations {
            let own;
            (own, own_looks) = own_looks.split_at(own_looks.iter().take_while(|it| it.guard == *id).count());
            if let Some(guard) = guards.get_mut(*id) {
                guard.as_mut(*id, shared).evaluate(*due, &step.looks[looks.clone()], own, answers);
            }
        }
        for rays in step.hunt_rays.chunk_by(|one, next| one.guard == next.guard) {
            if let Some(guard) = guards.get_mut(rays[0].guard) {
                guard.as_mut(rays[0].guard, shared).take_hunt_rays(rays, answers);
            }
        }
        step.hunt_rays.clear();
        step.evaluations.clear();
        step.deliveries.retain_mut(|delivery| {
            let id = delivery.to;
            guards.get_mut(id).is_some_and(|guard| delivery.deliver(&mut guard.as_mut(id, shared), answers))
        });
        step.looks.clear();
        step.own_looks.clear();
        step.cell_rays.clear();
        step.batch.asked.clear();
        self.think();
    }

    fn think(&mut self) {
        let (shared, guards) = (&mut self.shared, &mut self.guards);
        shared.allies.clear();
        for slot in guards.span() {
            let Some((_, guard)) = guards.slot_mut(slot).filter(|(_, it)| it.mind.woken) else { continue };
            if guard.preset.plan().seeks_allies && shared.allies.is_empty() {
                let active = guards.iter().filter(|(_, guard)| guard.body.active());
                shared.allies.extend(active.map(|(id, guard)| Ally {
                    id,
                    team: guard.body.team,
                    position: guard.body.pose.position,
                    fights: guard.preset.plan().fights,
                    phase: guard.body.phase,
                }));
            }
            if let Some((id, guard)) = guards.slot_mut(slot) {
                guard.as_mut(id, shared).think();
            }
        }
    }
}
