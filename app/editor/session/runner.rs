//! Re-runs the scenario and checks the project, off the UI thread. A newer job drops an older one.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use eframe::egui;
use lookout_project::{Document, ExportTarget, FileId, Freshness};
use lookout_schema::{Diagnostic, Name};
use lookout_sim::{LevelCache, Recording, RunProblems};

/// How many ticks run between two looks for a newer job.
const BATCH: u32 = 30;
/// How often a growing run is shown.
const SHOW_EVERY: Duration = Duration::from_millis(200);
/// With no edit for this long, a drag counts as stopped.
const REST: Duration = Duration::from_millis(200);

#[derive(Clone, PartialEq)]
pub(super) struct Job {
    pub document: Document,
    /// What to run in place of the document. Problems and exports are still the document's.
    pub trial: Option<Document>,
    pub scenario: Option<FileId>,
    pub layers: Vec<Name>,
    pub seed: Option<u64>,
    pub exports: Vec<(PathBuf, ExportTarget)>,
}

/// The state of the whole project.
#[derive(Debug, Default)]
pub struct Review {
    /// Those of every file, and those of the open scenario's run.
    pub problems: Vec<Diagnostic>,
    /// How many files in the export folders are not current.
    pub stale_exports: usize,
}

pub(super) enum Update {
    Recorded(FileId, Arc<Recording>),
    Failed(FileId, Vec<Diagnostic>),
    Reviewed(Review),
}

struct Order {
    number: u64,
    job: Job,
    /// In seconds.
    playhead: f64,
    /// If no newer order has come by this time, the drag has stopped and this is its last edit.
    rests_at: Instant,
}

pub(super) struct Runner {
    orders: Sender<Order>,
    updates: Receiver<(u64, Update)>,
    latest: Option<Job>,
    sent: u64,
    finished: u64,
}

impl Runner {
    pub fn start(ctx: egui::Context) -> Self {
        let ((orders, inbox), (outbox, updates)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            Worker { ctx, inbox, outbox, waiting: None, levels: LevelCache::default() }.serve()
        });
        Self { orders, updates, latest: None, sent: 0, finished: 0 }
    }

    pub fn submit(&mut self, job: Job, playhead: f64) {
        if self.latest.as_ref() != Some(&job) {
            self.sent += 1;
            self.latest = Some(job.clone());
            // The worker only stops once this side has gone.
            let _ =
                self.orders.send(Order { number: self.sent, job, playhead, rests_at: Instant::now() + REST });
        }
    }

    /// Makes the next job run even if it is the same as the last.
    pub fn forget(&mut self) {
        self.latest = None;
    }

    pub fn has_finished(&self, job: &Job) -> bool {
        self.finished == self.sent && self.latest.as_ref() == Some(job)
    }

    pub fn updates(&mut self) -> Vec<Update> {
        let take = |(number, update)| {
            if matches!(update, Update::Reviewed(_)) {
                self.finished = number;
            }
            update
        };
        self.updates.try_iter().map(take).collect()
    }
}

struct Worker {
    ctx: egui::Context,
    inbox: Receiver<Order>,
    outbox: Sender<(u64, Update)>,
    waiting: Option<Order>,
    levels: LevelCache,
}

impl Worker {
    fn serve(mut self) {
        while let Some(order) = self.waiting.take().or_else(|| self.inbox.recv().ok()) {
            let Order { number, job, playhead, .. } = self.inbox.try_iter().last().unwrap_or(order);
            let run =
                job.scenario.as_ref().and_then(|scenario| self.record(number, &job, scenario, playhead));
            if !self.is_overtaken() {
                self.send(number, Update::Reviewed(review(&job, run.as_ref())));
            }
        }
    }

    fn is_overtaken(&mut self) -> bool {
        self.waiting = self.inbox.try_iter().last().or(self.waiting.take());
        self.waiting.is_some()
    }

    /// Returns whether anyone is still listening.
    fn send(&self, number: u64, update: Update) -> bool {
        self.ctx.request_repaint();
        self.outbox.send((number, update)).is_ok()
    }

    /// Returns the run if it got to its end.
    fn record(&mut self, number: u64, job: &Job, scenario: &FileId, playhead: f64) -> Option<Recording> {
        let document = job.trial.as_ref().unwrap_or(&job.document);
        let stage = match document.stage(scenario, &job.layers, &mut self.levels).to_result() {
            Ok(stage) => job.seed.map_or_else(|| Arc::clone(stage), |seed| stage.with_seed(seed)),
            Err(errors) => {
                self.send(number, Update::Failed(scenario.clone(), errors));
                return None;
            }
        };
        let needed = stage.tick_at(playhead);
        let (mut recording, mut shown) = (Recording::start(stage), Instant::now());
        loop {
            let finished = recording.extend(BATCH);
            let (covered, due) = (finished || recording.ticks() >= needed, shown.elapsed() >= SHOW_EVERY);
            let overtaken = self.is_overtaken();
            // A run that ends before the playhead is never shown, so the preview does not blank or jump.
            if covered && (finished || due || overtaken) {
                shown = Instant::now();
                if !self.send(number, Update::Recorded(scenario.clone(), Arc::new(recording.clone()))) {
                    return None;
                }
            }
            // During a drag a newer job always waits, so this run must reach the playhead or none would show.
            let at_rest = self.waiting.as_ref().is_some_and(|newest| Instant::now() >= newest.rests_at);
            if finished || overtaken && covered || at_rest {
                return finished.then_some(recording);
            }
        }
    }
}

fn review(job: &Job, run: Option<&Recording>) -> Review {
    let stale = |(folder, target): &(PathBuf, ExportTarget)| {
        let exports = job.document.exports_for(target).unwrap_or_default();
        exports.iter().filter(|export| export.freshness(folder) != Freshness::Current).count()
    };
    let mut problems = job.document.diagnostics_of(job.document.files());
    if let Some((scenario, run)) = job.scenario.as_ref().zip(run).filter(|_| job.trial.is_none()) {
        // A layer that is only being tried shows its problems too.
        let tried =
            (!job.layers.is_empty()).then(|| job.document.scenario(scenario, &job.layers).diagnostics);
        let tried: Vec<_> = tried.into_iter().flatten().filter(|it| !problems.contains(it)).collect();
        problems.extend(tried);
        problems.extend(job.document.run_warnings(scenario, &RunProblems::of(run)));
    }
    Review { problems, stale_exports: job.exports.iter().map(stale).sum() }
}

#[cfg(test)]
mod tests {
    use lookout_project::{Kind, Project};

    use super::*;

    const STILL_DRAGGING: Duration = Duration::from_secs(3600);

    /// A worker with these seeds waiting, numbered from 1, and what it will say.
    fn worker(seeds: &[u64], until_rest: Duration) -> (Worker, Receiver<(u64, Update)>) {
        let ((orders, inbox), (outbox, updates)) = (mpsc::channel(), mpsc::channel());
        for (number, seed) in (1..).zip(seeds) {
            let rests_at = Instant::now() + until_rest;
            orders.send(Order { number, job: job(*seed), playhead: 0.0, rests_at }).unwrap();
        }
        (
            Worker { ctx: Default::default(), inbox, outbox, waiting: None, levels: Default::default() },
            updates,
        )
    }

    fn job(seed: u64) -> Job {
        let document = Project::stock(crate::stock()).document().clone();
        let scenario = document.find(Kind::Scenario, "spotted-in-the-open").ok();
        Job { document, trial: None, scenario, layers: Vec::new(), seed: Some(seed), exports: Vec::new() }
    }

    #[test]
    fn of_the_jobs_that_piled_up_only_the_newest_runs() {
        let (worker, updates) = worker(&[11, 12, 13], Duration::ZERO);
        worker.serve();
        let runs = updates.iter().filter_map(|(number, update)| match update {
            Update::Recorded(_, run) => Some((number, run.stage().def().seed)),
            _ => None,
        });
        assert_eq!(std::collections::BTreeSet::from_iter(runs), [(3, 13)].into());
    }

    #[test]
    fn an_overtaken_run_is_shown_up_to_the_playhead_and_then_dropped() {
        let ((mut worker, updates), job) = (worker(&[2], STILL_DRAGGING), job(1));
        worker.record(0, &job, job.scenario.as_ref().unwrap(), 5.0);
        let Ok((_, Update::Recorded(_, run))) = updates.try_recv() else { panic!("nothing was shown") };
        assert_eq!(run.ticks(), 5 * 60);
        assert!(updates.try_recv().is_err() && worker.waiting.is_some());
    }

    #[test]
    fn once_a_drag_rests_its_last_edit_does_not_wait_for_an_older_run() {
        let ((mut worker, updates), job) = (worker(&[2], Duration::ZERO), job(1));
        worker.record(0, &job, job.scenario.as_ref().unwrap(), 5.0);
        assert!(updates.try_recv().is_err() && worker.waiting.is_some());
    }
}
