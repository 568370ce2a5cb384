//! When each place of the lattice is unsafe, and for which postures.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, OnceLock},
};

use lookout_runtime::TraceDef;

use super::{
    course::Course,
    time::{SLOT, Spans, Time, slot, slot_start, time},
};
use crate::{
    def::ScriptStep,
    exposure::{AT_ONCE, Levels, Posture, Rounds, SLOT_SECONDS, TRAIL, Table, Watch, away},
    host::Simulation,
    run::{Progress, Stopped},
};

const STILL: u8 = Posture::Stand.bit() | Posture::Crouch.bit() | Posture::Lie.bit();
pub(super) const EVERY_POSTURE: u8 = (1 << TRAIL) - 1;

/// An undisturbed run, and who would sense the mission's target where in it.
#[derive(Clone, Debug)]
pub(super) struct Survey {
    pub rounds: Rounds,
    table: Table,
}

/// What replays have shown that the survey did not.
#[derive(Clone, Debug, Default)]
pub(super) struct Lessons {
    /// By place.
    marks: BTreeMap<u32, Vec<Mark>>,
    /// A trail gives the target away if it is found before this slot. A later find is too late to matter.
    trails_until: usize,
}

/// Some slots in which one guard notices some postures.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub guard: usize,
    pub postures: u8,
    pub slots: Vec<Range<usize>>,
}

/// The unsafe times of one place.
#[derive(Clone, Debug, Default)]
pub(super) struct Dangers {
    /// When no way of keeping still is safe.
    pub resting: Spans,
    /// For each of the course's paces. They include `resting`.
    pub moving: [Spans; 4],
    /// The highest levels of any guard, from each slot at which they change. Only glimpses need them.
    levels: OnceLock<Vec<(usize, Levels)>>,
}

/// The dangers of every place, worked out as a search comes to it. Clones share that work.
#[derive(Clone)]
pub(super) struct Hazards<'a> {
    pub course: &'a Course,
    pub survey: &'a Survey,
    pub lessons: Lessons,
    /// Whether each guard counts.
    guards: Vec<bool>,
    known: Arc<[OnceLock<Dangers>]>,
    /// In place of those that were known before the latest lessons.
    revised: BTreeMap<u32, Dangers>,
}

/// It outlasts the scenario, to tell whether more time would help a player who is late.
fn run_after(course: &Course, script: &[ScriptStep]) -> Simulation {
    course.longer_run_of([script, &[away()]].concat(), super::Window::WIDE_OPEN)
}

impl Survey {
    pub fn new(course: &Course) -> Self {
        Self {
            rounds: Rounds::new(run_after(course, &[]), course.player, SLOT_SECONDS),
            table: Table::new(Arc::clone(&course.lattice.places), course.postures()),
        }
    }

    /// The survey of a run in which the target first does something, and then keeps out of it.
    pub fn after(&self, course: &Course, script: &[ScriptStep]) -> Self {
        let mut survey = self.clone();
        survey.rounds.restart(run_after(course, script));
        survey
    }

    pub fn extend(&mut self, until: Time, progress: &Progress) -> Result<(), Stopped> {
        self.rounds.extend(slot(until + SLOT - 1), progress)?;
        self.table.catch_up(&self.rounds, progress)
    }

    pub fn watches(&self, node: u32) -> impl Iterator<Item = Watch<'_>> {
        self.table.watches(&self.rounds, node as usize)
    }
}

impl<'a> Hazards<'a> {
    pub fn new(course: &'a Course, survey: &'a Survey, lessons: Lessons) -> Self {
        let guards = vec![true; course.stage().def().guards.len()];
        Self { course, survey, lessons, guards, known: unknown(course), revised: BTreeMap::new() }
    }

    /// The same with only some of the guards, by index.
    pub fn with_guards(&self, counts: impl Fn(usize) -> bool) -> Self {
        let guards = (0..self.guards.len()).map(counts).collect();
        Self { guards, ..Self::new(self.course, self.survey, self.lessons.clone()) }
    }

    pub fn mark(&mut self, node: u32, mark: Mark) {
        self.lessons.marks.entry(node).or_default().push(mark);
        self.revised.insert(node, self.work_out(node));
    }

    /// Says whether that is news.
    pub fn mind_trails_until(&mut self, until: Time) -> bool {
        let is_news = slot(until) > self.lessons.trails_until;
        if is_news {
            (self.lessons.trails_until, self.known) = (slot(until), unknown(self.course));
            self.revised.clear();
        }
        is_news
    }

    /// Takes over what others have learnt of trails.
    pub fn mind_trails_as(&mut self, other: &Self) {
        self.mind_trails_until(slot_start(other.lessons.trails_until));
    }

    #[inline]
    pub fn of(&self, node: u32) -> &Dangers {
        self.revised
            .get(&node)
            .unwrap_or_else(|| self.known[node as usize].get_or_init(|| self.work_out(node)))
    }

    fn watches(&self, node: u32) -> impl Iterator<Item = Watch<'a>> {
        self.survey.watches(node).filter(|watch| self.guards[watch.guard])
    }

    /// Gives `visit` the spans in which postures are out of the question, however briefly they are held.
    fn for_each_ban(&self, node: u32, mut visit: impl FnMut(Range<usize>, u8)) {
        let slots = self.survey.rounds.slots();
        let mut visit =
            |span: Range<usize>, postures| visit(span.start.min(slots)..span.end.min(slots), postures);
        for mark in self.lessons.marks.get(&node).into_iter().flatten().filter(|it| self.guards[it.guard]) {
            mark.slots.iter().for_each(|span| visit(span.clone(), mark.postures));
        }
        if let Some(door) = self.course.lattice.place(node).door {
            self.survey.rounds.barred(door).iter().for_each(|span| visit(span.clone(), EVERY_POSTURE));
        }
        let (until, lifetime) = (self.lessons.trails_until, slot(time(TraceDef::USUAL_LIFETIME)));
        if until > 0 {
            let finds = self.watches(node).filter(|it| it.levels[TRAIL] > 0).flat_map(|it| it.slots);
            for span in finds.filter(|span| span.start < until) {
                visit(span.start.saturating_sub(lifetime)..span.end.min(until), EVERY_POSTURE);
            }
        }
    }

    /// For each slot, the set of postures that would be noticed or that the mission does not allow.
    pub fn unsafe_postures(&self, node: u32) -> Vec<u8> {
        let banned = if self.course.mission.prone { 0 } else { Posture::Lie.bit() | Posture::Crawl.bit() };
        let mut sets = vec![banned; self.survey.rounds.slots()];
        let mut add =
            |span: Range<usize>, postures: u8| sets[span].iter_mut().for_each(|set| *set |= postures);
        for watch in self.watches(node) {
            let postures = (0..TRAIL).fold(0, |set, bit| set | u8::from(watch.levels[bit] > 0) << bit);
            watch.slots.iter().for_each(|span| add(span.clone(), postures));
        }
        self.for_each_ban(node, add);
        sets
    }

    fn work_out(&self, node: u32) -> Dangers {
        let (mut dangers, mut start) = (Dangers::default(), 0);
        for run in self.unsafe_postures(node).chunk_by(|a, b| a == b) {
            let (set, span) = (run[0], slot_start(start)..slot_start(start + run.len()));
            let add = |spans: &mut Spans| match spans.0.last_mut() {
                Some(last) if last.end == span.start => last.end = span.end,
                _ => spans.0.push(span.clone()),
            };
            let cannot_rest = set & STILL == STILL;
            if cannot_rest {
                add(&mut dangers.resting);
            }
            for ((pace, _), spans) in self.course.paces.iter().zip(&mut dangers.moving) {
                if cannot_rest || set & pace.bit() != 0 {
                    add(spans);
                }
            }
            start += run.len();
        }
        dangers
    }

    /// How fast the keenest guard would grow Suspicious, from each slot at which that changes.
    pub fn levels(&self, node: u32) -> &[(usize, Levels)] {
        self.of(node).levels.get_or_init(|| {
            let mut all = vec![Levels::default(); self.survey.rounds.slots()];
            let mut raise = |span: Range<usize>, to: Levels| {
                all[span]
                    .iter_mut()
                    .for_each(|levels| *levels = std::array::from_fn(|it| levels[it].max(to[it])));
            };
            for watch in self.watches(node) {
                watch.slots.iter().for_each(|span| raise(span.clone(), watch.levels));
            }
            self.for_each_ban(node, |span, set| {
                raise(span, std::array::from_fn(|bit| (set >> bit & 1) * AT_ONCE))
            });
            let mut changes = Vec::from_iter(all.into_iter().enumerate());
            changes.dedup_by_key(|(_, levels)| *levels);
            changes
        })
    }

    /// For how long each guard, by index, would sense some places in a posture.
    pub fn watch_times(&self, nodes: impl IntoIterator<Item = u32>, posture: Posture) -> Vec<usize> {
        let mut slots = vec![0; self.guards.len()];
        for node in nodes {
            for watch in self.watches(node).filter(|watch| watch.levels[posture as usize] > 0) {
                slots[watch.guard] += watch.length();
            }
            for mark in self.lessons.marks.get(&node).into_iter().flatten() {
                slots[mark.guard] += mark.slots.iter().map(|span| span.len()).sum::<usize>();
            }
        }
        slots
    }

    /// The guard who would find a trail at one of these places.
    pub fn tracker(&self, nodes: impl IntoIterator<Item = u32>) -> Option<usize> {
        let mut watches = nodes.into_iter().flat_map(|node| self.watches(node));
        watches
            .find(|watch| self.lessons.trails_until > 0 && watch.levels[TRAIL] > 0)
            .map(|watch| watch.guard)
    }
}

fn unknown(course: &Course) -> Arc<[OnceLock<Dangers>]> {
    (0..course.lattice.len()).map(|_| OnceLock::new()).collect()
}
