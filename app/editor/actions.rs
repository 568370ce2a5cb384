//! Opening, saving and exporting, with the questions that they need answered first.

use std::path::Path;

use eframe::egui::ViewportCommand;
use lookout_project::{ExportTarget, Freshness, Project};
use lookout_schema::Diagnostic;

use super::{
    Session,
    dialogs::{ExportDialog, Next, PathPrompt, Unsaved},
    import,
};
use crate::{stock, words::count};

/// Goes on to `next`, after asking about unsaved edits.
pub fn after_saving(session: &mut Session, next: Next) {
    match next {
        // A capture, a map or a picture joins the open project, so no edit is at risk.
        Next::Open(path) if crate::capture::is_capture(&path) => super::capture::open(session, &path),
        Next::Open(path) if import::takes(&path) => import::offer(session, &path),
        _ if session.has_unsaved() => session.ask(Unsaved(next)),
        _ => carry_on(session, next),
    }
}

pub fn carry_on(session: &mut Session, next: Next) {
    match next {
        Next::Nothing => {}
        Next::OpenStock => session.open(Project::stock(stock())),
        Next::Open(path) => match Project::open(&path, stock()) {
            Ok(project) => session.open(project),
            Err(fault) => session.tell("That could not be opened", vec![fault]),
        },
        Next::Quit => {
            session.quitting = true;
            session.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

pub fn save(session: &mut Session, next: Next) {
    if session.project.root().is_none() {
        return PathPrompt::save_as(session, next);
    }
    let result = session.project.save();
    finish_saving(session, result, next);
}

pub fn save_as(session: &mut Session, folder: &Path, next: Next) {
    let result = session.project.save_as(folder);
    session.preferences.remember(session.project.root());
    finish_saving(session, result, next);
}

fn finish_saving(session: &mut Session, result: Result<(), Vec<Diagnostic>>, next: Next) {
    if let Err(faults) = result {
        return session.tell("Not everything was saved. Your edits are still here.", faults);
    }
    session.status.clear();
    let mut targets = session.document().settings().exports;
    targets.retain(|target| target.on_save);
    if targets.is_empty() || export_to(session, &targets, false) {
        carry_on(session, next);
    }
}

pub fn export(session: &mut Session) {
    let targets = session.document().settings().exports;
    let foreign = |target: &ExportTarget| {
        let exports = session.document().exports_for(target).unwrap_or_default();
        exports
            .iter()
            .any(|export| export.freshness(&session.project.folder_of(target)) == Freshness::Foreign)
    };
    if targets.is_empty() || targets.iter().any(foreign) {
        ExportDialog::open(session);
    } else {
        export_to(session, &targets, false);
    }
}

/// Returns whether it all went through without a word to read.
pub fn export_to(session: &mut Session, targets: &[ExportTarget], overwrite_foreign: bool) -> bool {
    let (mut notes, mut written) = (Vec::new(), 0);
    for target in targets {
        let folder = session.project.folder_of(target);
        for export in session.document().exports_for(target).unwrap_or_else(|faults| {
            notes.extend(faults);
            Vec::new()
        }) {
            let result = export.write(&folder, overwrite_foreign);
            written += usize::from(result.is_ok());
            notes.extend(result.unwrap_or_else(|fault| vec![fault]));
        }
    }
    session.review_again();
    if written > 0 {
        let folders: Vec<_> = targets.iter().map(|target| target.folder.as_str()).collect();
        session.status = format!("Exported {} to {}", count(written, "file"), folders.join(" and "));
    }
    if notes.is_empty() {
        return true;
    }
    let failed = notes.iter().any(Diagnostic::is_error);
    session.tell(if failed { "Not everything was exported" } else { "Exported, with warnings" }, notes);
    false
}
