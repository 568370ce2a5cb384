//! The lines of `check --json`. Scripts rely on these shapes: fields and kinds may be added, never changed.

use std::io::{self, Write};

use serde_json::json;

use super::Results;
use crate::text::explain::{changes, checks};

pub fn print(results: &Results, out: &mut impl Write) -> io::Result<()> {
    for (_, audit) in &results.scenarios {
        let scenario = audit.scenario.name();
        for (index, (check, verdict)) in audit.checks().enumerate() {
            let failure = verdict.breach.as_ref().map(|breach| {
                json!({
                    "t": breach.failure.seconds,
                    "who": breach.failure.guard,
                    "seed": breach.variation.seed,
                    "layer": breach.variation.layer,
                    "why": checks::cause(breach),
                })
            });
            let line = json!({
                "event": "check",
                "scenario": scenario,
                "index": index,
                "check": checks::intention(check),
                "passed": failure.is_none(),
                "runs": verdict.runs,
                "failed_runs": verdict.failed,
                "failure": failure,
            });
            writeln!(out, "{line}")?;
        }
        let groups = audit.move_groups();
        for moved in audit.moved() {
            let group = groups.iter().position(|group| group.moves.iter().any(|it| it.layer == moved.layer));
            let line = json!({
                "event": "moved",
                "scenario": scenario,
                "layer": moved.layer,
                "group": group,
                "who": moved.change.guard,
                "before": moved.change.before.map(|seconds| (seconds * 1000.0).round() / 1000.0),
                "after": moved.change.after,
                "why": changes::sentence(&moved.change),
            });
            writeln!(out, "{line}")?;
        }
    }
    let totals = results.totals();
    let summary = json!({
        "event": "summary",
        "files": results.files,
        "warnings": results.warnings,
        "checks": totals.checks,
        "failed": totals.failed,
        "moved": totals.moved,
    });
    writeln!(out, "{summary}")
}
