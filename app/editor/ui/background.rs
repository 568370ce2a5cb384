//! Long work off the UI thread, with progress and cancel.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, TryRecvError},
    },
    thread,
    time::{Duration, Instant},
};

use eframe::egui::{Context, ProgressBar, Ui};
use lookout_sim::analysis::{Progress, Stopped};

use super::{theme, widgets};

/// `follow` does not cancel work younger than this, or a drag would cancel every run before it had a result.
const GRACE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

/// Runs one job at a time on another thread, and keeps the latest answer `A` with its input, the question `Q`.
pub struct Background<Q, A> {
    running: Option<Running<Q, A>>,
    /// The question of the last job that ended, and why it stopped if it gave no answer.
    ended: Option<(Q, Option<Stopped>)>,
    answer: Option<(Q, Arc<A>)>,
}

struct Running<Q, A> {
    question: Q,
    started: Instant,
    progress: CancelOnDrop,
    result: Receiver<Result<A, Stopped>>,
}

struct CancelOnDrop(Arc<Progress>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<Q, A> Default for Background<Q, A> {
    fn default() -> Self {
        Self { running: None, ended: None, answer: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Background<Q, A> {
    /// Starts at once, in place of any work under way.
    pub fn start(
        &mut self,
        ctx: &Context,
        question: Q,
        work: impl FnOnce(&Q, &Progress) -> Result<A, Stopped> + Send + 'static,
    ) {
        let ((sender, result), progress) = (mpsc::channel(), Arc::<Progress>::default());
        let (ctx, asked, shared) = (ctx.clone(), question.clone(), Arc::clone(&progress));
        thread::spawn(move || {
            if sender.send(work(&asked, &shared)).is_ok() {
                ctx.request_repaint();
            }
        });
        self.running =
            Some(Running { question, started: Instant::now(), progress: CancelOnDrop(progress), result });
    }

    /// Starts the work again whenever the question changes. Call it every frame.
    pub fn follow(
        &mut self,
        ctx: &Context,
        question: Q,
        work: impl FnOnce(&Q, &Progress) -> Result<A, Stopped> + Send + 'static,
    ) {
        self.poll();
        match &self.running {
            Some(running) if running.question == question => {}
            Some(running) if running.started.elapsed() < GRACE => ctx.request_repaint_after(GRACE),
            None if self.ended.as_ref().is_some_and(|(ended, _)| *ended == question) => {}
            _ => self.start(ctx, question, work),
        }
    }

    /// Takes in a result, if one has come.
    pub fn poll(&mut self) {
        let result = match self.running.as_ref().map(|running| running.result.try_recv()) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(result)) => result,
            Some(Err(TryRecvError::Disconnected)) => Err(Stopped::Refused("the work broke off".to_owned())),
        };
        self.end(result);
    }

    fn end(&mut self, result: Result<A, Stopped>) {
        let Some(Running { question, .. }) = self.running.take() else { return };
        self.ended = Some((question.clone(), result.as_ref().err().cloned()));
        self.answer = result.ok().map(|answer| (question, Arc::new(answer)));
    }

    /// The latest answer and its question. It stays while newer work is under way.
    pub fn answer(&self) -> Option<(&Q, &Arc<A>)> {
        self.answer.as_ref().map(|(question, answer)| (question, answer))
    }

    /// Why the last job gave no answer, if it gave none.
    pub fn stopped(&self) -> Option<&Stopped> {
        self.ended.as_ref()?.1.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// A bar with a Cancel button while it runs, and afterwards why there is no answer, if there is none.
    pub fn status(&mut self, ui: &mut Ui) {
        if self.progress(ui) {
            self.cancel();
        }
    }

    pub fn cancel(&mut self) {
        self.end(Err(Stopped::Cancelled));
    }

    /// Draws what [`Self::status`] does, and returns whether Cancel was clicked.
    pub fn progress(&self, ui: &mut Ui) -> bool {
        match (&self.running, &self.ended) {
            (Some(running), _) => {
                ui.ctx().request_repaint_after(REDRAW);
                // Quick work would only make the bar flicker.
                if running.started.elapsed() > 3 * REDRAW {
                    let bar =
                        ProgressBar::new(running.progress.0.share()).desired_width(90.0).desired_height(8.0);
                    widgets::named(ui.add(bar.fill(theme::of(ui).accent)), "Progress");
                    return ui.button("Cancel").clicked();
                }
            }
            (None, Some((_, Some(Stopped::Cancelled)))) => _ = ui.weak("Cancelled."),
            (None, Some((_, Some(why)))) => {
                let text = crate::text::words::message(&why.to_string());
                ui.colored_label(theme::of(ui).error, text);
            }
            (None, None | Some((_, None))) => {}
        }
        false
    }
}
