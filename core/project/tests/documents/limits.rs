//! Each limit lets through what is just within it, and names itself to what is just past it.

use lookout_project::Kind;
use lookout_runtime::Preset;
use lookout_schema::{Described, Path};

use crate::support::{preset, project, with_presets};

fn errors(kind: Kind, fields: &str) -> Vec<String> {
    let text = format!("{}(format: 1, {fields})", kind.tag());
    let (_folder, project) = project(&[(&format!("a.{}.ron", kind.noun()), text.as_bytes())]);
    let found = project.document().diagnostics_of(project.document().files());
    found.into_iter().filter(|it| it.is_error()).map(|it| it.message).collect()
}

#[track_caller]
fn assert_refused(kind: Kind, fields: &str, cause: &str) {
    let errors = errors(kind, fields);
    assert!(errors.first().is_some_and(|first| first.contains(cause)), "{errors:?}");
}

#[track_caller]
fn assert_limit(kind: Kind, most: usize, cause: &str, fields: impl Fn(usize) -> String) {
    assert_eq!(errors(kind, &fields(most)), [""; 0]);
    assert_refused(kind, &fields(most + 1), cause);
}

fn each(count: usize, item: &str) -> String {
    (0..count).map(|number| item.replace('#', &number.to_string()) + ",").collect()
}

#[test]
fn a_preset_is_limited_in_size_depth_and_entries() {
    let frame = "Preset(format: 1, description: \"\")".len();
    assert_limit(Kind::Preset, 2 << 20, "over 2 MB", |size| {
        format!("description: {:?}", "a".repeat(size - frame))
    });
    assert_limit(Kind::Preset, 2000, "limit of 2000", |count| {
        format!("parameters: {{{}}}", each(count, "\"#\": 1"))
    });
    assert_limit(Kind::Preset, 48, "the limit is 48", |depth| {
        let when = format!("{}Always{}", "Not(".repeat(depth - 4), ")".repeat(depth - 4));
        format!(
            r#"machine: (states: {{"A": (behaviour: Patrol)}}, transitions: {{"t": (to: "A", when: {when})}})"#
        )
    });
    assert_refused(Kind::Preset, &" ".repeat(5 << 20), "over 2 MB");
}

#[test]
fn values_are_counted_with_or_without_their_commas() {
    for value in ["1,", "a ", "$"] {
        assert_refused(Kind::Preset, &format!("x: [{}]", value.repeat(200_001)), "limit of 200000");
    }
    let points = "(-1.5e-3, 2.0),".repeat(66_000);
    assert_eq!(errors(Kind::Level, &format!("walls: [(points: [{points}])]")), [""; 0]);
}

#[test]
fn no_fault_lets_the_parser_go_deeper_than_the_brackets() {
    let cases = [
        (r#"{"a":}"#.repeat(200), "a value is missing before this `}`"),
        ("[Some()] ()".repeat(200), "a value is missing before this `)`"),
        (format!(r#"ar"\""{}"#, "[".repeat(200)), "expected `,` before this text"),
        (format!(r#"/* /*/ */ "*/ {}"#, "[".repeat(200)), "nested too deeply"),
    ];
    cases.iter().for_each(|(items, cause)| assert_refused(Kind::Preset, &format!("x: [{items}]"), cause));
}

#[test]
fn a_json_preset_has_the_same_limits() {
    let cases = [
        (format!("{{{}\"a\": 1}}", each(2000, "\"#\": 1")), "limit of 2000"),
        (format!("[{}1]", "1,".repeat(200_000)), "limit of 200000"),
        ("[".repeat(60) + &"]".repeat(60), "the limit is 48"),
    ];
    for (value, cause) in cases {
        let text = format!(r#"{{"format": 1, "parameters": {value}}}"#);
        assert!(Preset::from_json("a.json", &text).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_scenario_is_limited_in_actors_fixtures_and_ticks() {
    assert_limit(Kind::Scenario, 10_000, "the most is 10000", |count| {
        format!("duration: 1, guards: [{}]", each(count, r##"(name: "#", preset: "sentry", at: (0, 0))"##))
    });
    assert_limit(Kind::Scenario, 2000, "the most is 2000", |count| {
        format!("duration: 1, level: (lamps: [{}])", each(count, "(at: (#, 0))"))
    });
    assert_limit(Kind::Scenario, 2000, "the most is 2000000", |seconds| {
        format!("duration: {seconds}, tick_rate: 1000")
    });
}

#[test]
fn a_line_of_variants_can_be_32_long() {
    let line: Vec<_> = (0..32).map(|at| (format!("v{}", at + 1), format!("extends: \"v{at}\""))).collect();
    let line: Vec<_> = line.iter().map(|(name, fields)| (&**name, &**fields)).chain([("v0", "")]).collect();
    let document = with_presets(&line);
    assert!(document.preset(&preset(&document, "v31")).value.is_some());
    assert!(document.preset(&preset(&document, "v32")).diagnostics[0].message.contains("limit of 32"));
}

#[test]
fn an_error_is_listed_however_many_warnings_come_before_it() {
    let late = each(500, "(time: 9, action: Layer(layer: \"hard\"))");
    let fields = format!("duration: 1, timeline: [{late}], layers: [\"hrad\"]");
    assert_refused(Kind::Scenario, &fields, "did you mean `hard`");
    let errors = errors(Kind::Scenario, &format!("duration: 1, layers: [{}]", each(500, "\"#\"")));
    assert_eq!((errors.len(), &*errors[100]), (101, "only the first 100 problems of a file are listed"));
}

#[test]
fn an_edit_that_makes_a_file_too_long_to_open_again_says_so_at_once() {
    let document = with_presets(&[("a", "")]);
    let id = preset(&document, "a");
    let edited =
        document.with_value(&id, &Path::dotted("description"), "a".repeat(2 << 20).to_node()).unwrap();
    assert_eq!(edited.examine(&id).diagnostics[0].message, "the file is over 2 MB");
}

#[test]
fn an_ambiguous_value_is_refused_by_its_cause() {
    let cases = [
        ("sight: (range: 1, range: 2)", "`range` is given twice"),
        (r#"cues: {"hey": (), "hey": ()}"#, "`hey` is given twice"),
        ("sight: (range: NaN)", "`NaN` is not a finite number"),
        ("sight: (range: -3)", "`sight.range` must be from 0 to 1000 m, not -3"),
        ("sight: (range: 1500)", "not 1500; if that is centimetres, write 15.0"),
        ("sight: (range: 1,5)", "write decimals with a point"),
    ];
    cases.iter().for_each(|(fields, cause)| assert_refused(Kind::Preset, fields, cause));
    let twins = each(2, r#"(name: "twin", at: (0, 0))"#);
    assert_refused(Kind::Scenario, &format!("duration: 1, targets: [{twins}]"), "`twin` is used twice");
}
