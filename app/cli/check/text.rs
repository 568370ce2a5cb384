use std::io::{self, Write};

use lookout_project::{Audit, MoveGroup};

use super::{Results, at_check};
use crate::text::{explain::checks, words::count};

/// Only what needs attention, and a summary.
pub fn print(results: &Results, out: &mut impl Write) -> io::Result<()> {
    let totals = results.totals();
    for (_, audit) in &results.scenarios {
        for group in audit.move_groups() {
            print_group(audit, &group, out)?;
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

fn print_group(audit: &Audit, group: &MoveGroup, out: &mut impl Write) -> io::Result<()> {
    const MOST_LISTED: usize = 12;
    if let [only] = group.moves[..] {
        return writeln!(out, "{}", checks::moved(audit, only));
    }
    writeln!(out, "{}: {}", checks::group_name(audit, group), checks::move_group(group))?;
    for moved in group.moves.iter().take(MOST_LISTED) {
        writeln!(out, "    {}", checks::moved(audit, moved))?;
    }
    if group.moves.len() > MOST_LISTED {
        writeln!(out, "    and {} more, which --json lists", group.moves.len() - MOST_LISTED)?;
    }
    Ok(())
}
