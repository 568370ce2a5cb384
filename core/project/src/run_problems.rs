//! Ties what went wrong in a scenario's runs to the files and lines that cause it.

use lookout_schema::{Diagnostic, Name, Path, Problem};
use lookout_sim::{Flicker, RunProblems};

use crate::{Document, FileId, Kind, resolved::capped};

impl Document {
    /// The warnings of one run of a scenario.
    pub fn run_warnings(&self, scenario: &FileId, found: &RunProblems) -> Vec<Diagnostic> {
        self.warnings_of_runs(scenario, [(None, found)])
    }

    /// The first run is the scenario as it is written. The others, each with a layer, add only their flickers.
    pub(crate) fn warnings_of_runs<'a>(
        &self,
        scenario: &FileId,
        runs: impl IntoIterator<Item = (Option<&'a Name>, &'a RunProblems)>,
    ) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (layer, found) in runs {
            let own = if layer.is_none() { found.in_scenario.clone() } else { Vec::new() };
            warnings.extend(capped(own).map(|problem| self.locate(scenario, problem)));
            let run = layer.map_or(format!("`{scenario}`"), |layer| format!("`{scenario}` with `{layer}`"));
            let mut rest: Vec<_> = found.flickers.iter().collect();
            while let Some(&first) = rest.first() {
                let alike;
                (alike, rest) = rest.into_iter().partition(|other| has_same_cause(first, other));
                add_run_warnings(&mut warnings, self.flicker_warning(&run, &alike));
            }
        }
        warnings
    }

    /// One warning for all the guards and spells, at the transition that the nearest of the preset's line wrote.
    fn flicker_warning(&self, run: &str, alike: &[&Flicker]) -> Option<Diagnostic> {
        let first = alike.first()?;
        let mut paths: Vec<_> =
            first.transitions.iter().map(|key| Path::dotted("machine.transitions").key(key)).collect();
        paths.sort();
        let preset = self.find(Kind::Preset, &first.preset).ok()?;
        let line = self.lineage(&preset).ok()?;
        let written =
            line.iter().find_map(|file| Some((file, paths.iter().find(|it| self.overrides(file, it))?)));
        let in_part = self.source_of(&preset, paths.first()?);
        let (author, path) = written.unwrap_or((&in_part.0, &in_part.1));

        let mut guards: Vec<_> = alike.iter().map(|flicker| &flicker.guard).collect();
        guards.sort();
        guards.dedup();
        let others = if guards.len() > 1 { format!(" and {} more", guards.len() - 1) } else { String::new() };
        let variant = if author == &line[0] { String::new() } else { format!(", as `{}`,", first.preset) };
        let message = format!(
            "the states {} flicker, because the transitions {} keep undoing each other: \
             {} changes of `{}`{others}{variant} in {run}, from {:.2} s on",
            listed(&first.states),
            listed(&first.transitions),
            alike.iter().map(|flicker| flicker.changes).sum::<usize>(),
            first.guard,
            first.seconds.start,
        );
        Some(self.locate(author, Problem::warning(path.clone(), message)))
    }
}

fn has_same_cause(one: &Flicker, other: &Flicker) -> bool {
    one.preset == other.preset
        && one.transitions.len() == other.transitions.len()
        && one.transitions.iter().all(|key| other.transitions.contains(key))
}

/// Adds the warnings of further runs. Several runs can blame the same transition, which gets only one.
pub fn add_run_warnings(warnings: &mut Vec<Diagnostic>, more: impl IntoIterator<Item = Diagnostic>) {
    for warning in more {
        if !warnings.iter().any(|known| (&known.file, &known.path) == (&warning.file, &warning.path)) {
            warnings.push(warning);
        }
    }
}

/// "`a`, `b` and `c`".
fn listed(names: &[Name]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}
