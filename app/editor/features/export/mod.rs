//! Exporting to a game's folders.

mod contents;
mod dialog;

pub use dialog::ExportDialog;
use lookout_project::{ExportPlan, ExportTarget, Freshness};
use lookout_schema::Diagnostic;

use crate::{editor::session::Session, text::words::count};

pub fn export(session: &Session) {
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
pub fn export_to(session: &Session, targets: &[ExportTarget], overwrite_foreign: bool) -> bool {
    let (mut notes, mut written) = (Vec::new(), 0);
    for target in targets {
        let plan = session.project.plan_exports(std::slice::from_ref(target)).unwrap_or_else(|faults| {
            notes.extend(faults);
            ExportPlan::default()
        });
        for (folder, export) in plan.iter() {
            let result = export.write(folder, overwrite_foreign);
            written += usize::from(result.is_ok());
            notes.extend(result.unwrap_or_else(|fault| vec![fault]));
        }
    }
    session.review_again();
    if written > 0 {
        let folders: Vec<_> = targets.iter().map(|target| target.folder.as_str()).collect();
        let mut status = format!("Exported {} to {}", count(written, "file"), folders.join(" and "));
        if let left @ 1.. = session.project.leftover_exports(&session.document().settings().exports).len() {
            status += &format!(". Export settings lists {} there", count(left, "old export"));
        }
        session.set_status(status);
    }
    if notes.is_empty() {
        return true;
    }
    let failed = notes.iter().any(Diagnostic::is_error);
    let title = match (failed, written) {
        (false, _) => "Exported, with warnings",
        (true, 0) => "Nothing was exported",
        (true, _) => "Not everything was exported",
    };
    session.tell(title, notes);
    false
}
