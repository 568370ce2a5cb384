use std::io::{self, Write};

use super::{Results, at_check};
use crate::text::{explain::checks, words::count};

/// Only what needs attention, and a summary.
pub fn print(results: &Results, out: &mut impl Write) -> io::Result<()> {
    let totals = results.totals();
    for (_, audit) in &results.scenarios {
        for moved in audit.moved() {
            writeln!(out, "{}", checks::moved(audit, moved))?;
        }
        let never = (totals.approved > 0 && !audit.is_approved()).then_some(&None);
        for layer in audit.unapproved().chain(never) {
            writeln!(out, "{}: no outcomes are approved yet", checks::run_name(audit, layer))?;
        }
    }
    if results.approved {
        writeln!(out, "Approved the outcomes of {}", count(totals.approved, "scenario"))?;
    } else if totals.moved > 0 {
        writeln!(
            out,
            "If these moves are meant, accept them in the editor's Checks pane, or with --approve"
        )?;
    }
    // Last, so that a long list of moves cannot bury them.
    for (document, audit) in &results.scenarios {
        for (index, (check, verdict)) in audit.checks().enumerate() {
            let Some(breach) = &verdict.breach else { continue };
            let message = format!("check failed: {}", checks::intention(check));
            writeln!(
                out,
                "{}\n    {}",
                at_check(document, audit, index, message),
                checks::failure(verdict, breach)
            )?;
        }
    }
    let (files, warnings) = (count(results.files, "file"), count(results.warnings, "warning"));
    writeln!(out, "{files} checked, {warnings}, {}", totals.sentence())
}
