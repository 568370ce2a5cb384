//! JUnit XML: a suite for each scenario, with a case for each check and one for its approved outcomes.

use std::collections::BTreeSet;

use lookout_project::{Audit, Document};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Results, at_check};
use crate::text::{explain::checks, words::count};

type Case = (String, TestCaseStatus);

pub fn of_results(results: &Results) -> Report {
    let suites = results.scenarios.iter().map(|(document, audit)| {
        let name = audit.scenario.name();
        let is_shared =
            results.scenarios.iter().filter(|(_, other)| other.scenario.name() == name).count() > 1;
        (if is_shared { document.shown(&audit.scenario) } else { name.to_owned() }, cases(document, audit))
    });
    report(suites.filter(|(_, cases)| !cases.is_empty()))
}

/// The report for input that could not be run at all.
pub fn of_errors(lines: &[String]) -> Report {
    let status = fault(NonSuccessKind::Error, &count(lines.len(), "error"), lines);
    report([("lookout".to_owned(), vec![("the files are valid".to_owned(), status)])])
}

fn cases(document: &Document, audit: &Audit) -> Vec<Case> {
    let checks = audit.checks().enumerate().map(|(index, (check, verdict))| {
        let status = verdict.breach.as_ref().map_or_else(TestCaseStatus::success, |breach| {
            let why = checks::failure(verdict, breach);
            fault(NonSuccessKind::Failure, &why, &[at_check(document, audit, index, why.clone()).to_string()])
        });
        (checks::intention(check), status)
    });
    let moves: Vec<_> = audit.moved().iter().map(|moved| checks::moved(audit, moved)).collect();
    let status = match moves.len() {
        0 => TestCaseStatus::success(),
        moved => fault(NonSuccessKind::Failure, &format!("{} moved", count(moved, "outcome")), &moves),
    };
    checks.chain(audit.is_approved().then(|| ("outcomes are as approved".to_owned(), status))).collect()
}

fn fault(kind: NonSuccessKind, message: &str, lines: &[String]) -> TestCaseStatus {
    let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(printable(message)).set_description(lines.join("\n"));
    status
}

fn report(suites: impl IntoIterator<Item = (String, Vec<Case>)>) -> Report {
    let (mut report, mut suite_names) = (Report::new("lookout"), BTreeSet::new());
    for (name, cases) in suites {
        let (suite_name, mut case_names) = (unique(&name, &mut suite_names), BTreeSet::new());
        let mut suite = TestSuite::new(&suite_name);
        for (name, status) in cases {
            let mut case = TestCase::new(unique(&name, &mut case_names), status);
            case.set_classname(&suite_name);
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    report
}

/// CI servers keep one result for each name, so a passing case could hide a failing one.
fn unique(name: &str, taken: &mut BTreeSet<String>) -> String {
    let name = printable(name);
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    std::iter::once(name.clone()).chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or_default()
}

/// Marks the characters that XML cannot hold, which would otherwise vanish from a name.
fn printable(line: &str) -> String {
    line.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
