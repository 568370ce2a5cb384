//! Keeps the project's checks up to date in the background.

use std::{sync::Arc, time::Duration};

use lookout_project::{Audit, Document, FileId, Kind, Moved};

use crate::{
    editor::{
        features::saving::{self, Next},
        session::{Phase, Session},
        ui::background::Background,
    },
    text::words::count,
};

/// How long edits must have paused before the checks run, in seconds.
const PAUSE: f64 = 0.4;

/// Once a frame, after the panes. An edit stops the run, and the preview's own re-run always goes first.
pub fn update(session: &mut Session) {
    let (document, ctx) = (session.document().clone(), session.ctx.clone());
    let (now, held) = ctx.input(|input| (input.time, input.pointer.any_down()));
    if session.checks.document.as_ref() != Some(&document) {
        if std::mem::take(&mut session.checks.approving) {
            session.set_status("Nothing was approved, because the project changed meanwhile".to_owned());
        }
        (session.checks.document, session.checks.phase) =
            (Some(document.clone()), Phase::Waiting(now + PAUSE));
    }
    if !session.checks.watching {
        return;
    }
    match &mut session.checks.phase {
        Phase::Waiting(until) if now < *until => {
            ctx.request_repaint_after(Duration::from_secs_f64(*until - now))
        }
        Phase::Waiting(_) => {
            // The end of each of these brings a frame.
            if !held && session.playing().is_none() && session.is_settled() {
                let (auditor, approving) = (Arc::clone(&session.checks.auditor), session.checks.approving);
                let mut work = Background::default();
                work.start(&ctx, (), move |(), progress| {
                    auditor.audit(&document, &document.own(Kind::Scenario), approving, progress)
                });
                session.checks.phase = Phase::Running(work);
                ctx.request_repaint();
            }
        }
        Phase::Running(work) => {
            work.poll();
            match work.answer().map(|(_, audits)| Arc::clone(audits)) {
                Some(audits) => finish(session, audits),
                None if work.is_running() => return,
                None => session.checks.stop(),
            }
            ctx.request_repaint();
        }
        Phase::Current | Phase::Stopped => {}
    }
}

fn finish(session: &mut Session, audits: Arc<Vec<Audit>>) {
    if std::mem::take(&mut session.checks.approving) {
        let approved = audits.iter().fold(session.document().clone(), |all, audit| audit.approve(&all));
        let refusals: Vec<_> = audits.iter().filter_map(|audit| audit.errors.first().cloned()).collect();
        let done = format!("Approved the outcomes of {}", count(audits.len() - refusals.len(), "scenario"));
        if !refusals.is_empty() {
            session.tell(&format!("{} could not be approved", count(refusals.len(), "scenario")), refusals);
        }
        keep(session, "Approve outcomes", approved, done);
        session.checks.run_now(false);
    } else {
        (session.checks.audits, session.checks.phase) = (audits, Phase::Current);
    }
}

/// Accepts these moves of one scenario. The results stay current, so the next can be accepted at once.
pub(super) fn accept(session: &Session, scenario: &FileId, moves: &[Moved]) {
    let (scenario, moves) = (scenario.clone(), moves.to_vec());
    session.queue(move |session| {
        let document = session.document().clone();
        let audits = Arc::make_mut(&mut session.checks.audits);
        let Some(audit) = audits.iter_mut().find(|audit| audit.scenario == scenario) else { return };
        let accepted = audit.accept(&document, &moves);
        let done = format!("Accepted {} of {scenario}", count(moves.len(), "outcome"));
        keep(session, "Accept outcomes", accepted, done);
    });
}

/// Outcomes on disk must be those of the presets on disk, so they are saved at once only if all else is.
fn keep(session: &mut Session, label: &str, document: Document, done: String) {
    let at_once = session.project.root().is_some() && !session.has_unsaved();
    session.project.apply(label, document.clone());
    session.checks.document = Some(document);
    if at_once {
        saving::save(session, Next::Nothing);
    }
    session.queue(|session| {
        session.set_status(if session.has_unsaved() { done + ". Save to keep this." } else { done })
    });
}
