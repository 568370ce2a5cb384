//! JUnit XML: a suite for each scenario, with a case for each check and one for its approved outcomes.

use super::{Results, at_check};
use crate::text::{explain::checks, words::count};

struct Case {
    name: String,
    /// The element's name, its message and its text.
    fault: Option<(&'static str, String, String)>,
}

pub fn of_results(results: &Results) -> String {
    let suites = results.scenarios.iter().map(|(document, audit)| {
        let checks = audit.checks().enumerate().map(|(index, (check, verdict))| {
            let why = verdict.breach.as_ref().map(|breach| checks::failure(verdict, breach));
            let fault =
                why.map(|why| ("failure", why.clone(), at_check(document, audit, index, why).to_string()));
            Case { name: checks::intention(check), fault }
        });
        let moves: Vec<_> = audit.moved().iter().map(|moved| checks::moved(audit, moved)).collect();
        let outcomes = audit.is_approved().then(|| Case {
            name: "outcomes are as approved".to_owned(),
            fault: (!moves.is_empty())
                .then(|| ("failure", format!("{} moved", count(moves.len(), "outcome")), moves.join("\n"))),
        });
        (audit.scenario.name(), checks.chain(outcomes).collect::<Vec<_>>())
    });
    document(&Vec::from_iter(suites.filter(|(_, cases)| !cases.is_empty())))
}

/// The report for input that could not be run at all.
pub fn of_errors(lines: &[String]) -> String {
    let fault = Some(("error", count(lines.len(), "error"), lines.join("\n")));
    document(&[("lookout", vec![Case { name: "the files are valid".to_owned(), fault }])])
}

fn document(suites: &[(&str, Vec<Case>)]) -> String {
    let all = counts(suites.iter().flat_map(|(_, cases)| cases));
    let mut xml =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lookout\" {all}>\n");
    for (suite, cases) in suites {
        let suite = escaped(suite);
        xml += &format!("  <testsuite name=\"{suite}\" {}>\n", counts(cases.iter()));
        for Case { name, fault } in cases {
            xml += &format!("    <testcase classname=\"{suite}\" name=\"{}\"", escaped(name));
            xml += &fault.as_ref().map_or("/>\n".to_owned(), |(tag, message, text)| {
                let (message, text) = (escaped(message), escaped(text));
                format!(">\n      <{tag} message=\"{message}\">{text}</{tag}>\n    </testcase>\n")
            });
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn counts<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> String {
    let with = |tag| cases.clone().filter(|case| case.fault.as_ref().is_some_and(|it| it.0 == tag)).count();
    format!(
        "tests=\"{}\" failures=\"{}\" errors=\"{}\"",
        cases.clone().count(),
        with("failure"),
        with("error")
    )
}

fn escaped(text: &str) -> String {
    let escape = |character| match character {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        '\t' | '\n' | '\r' => format!("&#{};", character as u32),
        // XML has no way to write these.
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.to_string(),
        other => other.to_string(),
    };
    text.chars().map(escape).collect()
}
