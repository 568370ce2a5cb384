//! Sweeps and rankings as CSV.

use lookout_sim::analysis::{Effect, Study, Sweep, Tally};

use super::measures::naming;

/// Tells a spreadsheet that the file is UTF-8.
const MARK: &str = "\u{feff}";

/// A row for each run. What never happened is an empty cell.
pub fn sweep(sweep: &Sweep) -> String {
    let settings = sweep.axes.iter().map(|axis| axis.swept.full_name());
    let mut csv = heading(settings.chain(["seed".to_owned()]), &sweep.study);
    for point in &sweep.points {
        for (seed, tally) in sweep.seeds.iter().zip(&point.tallies) {
            csv +=
                &row(point.values.iter().map(f32::to_string).chain([seed.to_string()]), tally, &sweep.study);
        }
    }
    csv
}

/// A row for each value tried, in the order of `effects`.
pub fn ranking(effects: &[Effect], study: &Study) -> String {
    let mut csv =
        heading(["preset", "setting", "changes_run", "value"].map(str::to_owned).into_iter(), study);
    for Effect { swept, trials, changes_run, .. } in effects {
        for (value, tally) in trials {
            let cells = [
                text(&swept.owner.to_string()),
                text(&swept.key),
                u8::from(*changes_run).to_string(),
                value.to_string(),
            ];
            csv += &row(cells.into_iter(), tally, study);
        }
    }
    csv
}

fn heading(first: impl Iterator<Item = String>, study: &Study) -> String {
    let names = first.chain(study.measures().map(|measure| naming(measure).key.to_owned()));
    format!("{MARK}{}\r\n", names.map(|name| text(&name)).collect::<Vec<_>>().join(","))
}

fn row(first: impl Iterator<Item = String>, tally: &Tally, study: &Study) -> String {
    let measures =
        study.measures().map(|measure| tally.get(measure).map(|it| it.to_string()).unwrap_or_default());
    first.chain(measures).collect::<Vec<_>>().join(",") + "\r\n"
}

/// Quotes do not stop a spreadsheet from reading `=a1`, `007`, `mar-1` or `true` as something else.
/// An apostrophe does, so one goes before whatever is not plainly a word.
fn text(name: &str) -> String {
    let is_word = name.starts_with(char::is_alphabetic)
        && !name.contains(|it: char| it.is_ascii_digit())
        && name.to_lowercase().parse::<bool>().is_err();
    format!("\"{}{}\"", if is_word { "" } else { "'" }, name.replace('"', "\"\""))
}
