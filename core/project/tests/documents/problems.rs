//! What is reported about files that load, and where.

use lookout_project::{Document, Project};

use crate::support::{assert_begin, project, stock, with_presets};

/// Each problem as its file, its place and its message.
fn problems(document: &Document) -> Vec<String> {
    let found = document.diagnostics_of(document.files());
    found
        .iter()
        .map(|it| format!("{} {}: {}", document.file_of(it).unwrap().name(), it.path, it.message))
        .collect()
}

#[track_caller]
fn check(fields: &str, expected: &[&str]) {
    assert_begin(&problems(&with_presets(&[("a", fields)])), expected);
}

fn machine(transitions: &str) -> String {
    let states = r#""A": (behaviour: Hold), "B": (behaviour: Hold)"#;
    let parameters = if transitions.contains(r#""off""#) { r#""off": 0.0"# } else { "" };
    format!(
        r#"parameters: {{{parameters}}}, machine: (states: {{{states}}}, transitions: {{{transitions}}})"#
    )
}

const BACK: &str = r#""back": (from: "B", to: "A", when: Arrived)"#;

#[test]
fn the_stock_project_and_a_blank_preset_have_no_problems() {
    assert_begin(&problems(Project::stock(stock()).document()), &[]);
    check("", &[]);
}

#[test]
fn a_variant_that_only_sees_further_is_told_only_of_its_keep_range() {
    let fields = r#"extends: "sentry", sight: (range: 20.0, half_angle: 135.0), hearing: (range: 5.0),
        meter: (fill_rate: 0.3), memory: (grace: 12.0)"#;
    check(fields, &["a sight.range: the keep range (18 m)"]);
}

#[test]
fn a_state_needs_a_way_in_and_a_way_out() {
    let there = r#""there": (from: "A", to: "B", when: Heard)"#;
    check(&machine(&format!("{there}, {BACK}")), &[]);
    check(&machine(there), &["a machine.states.B: the state `B` is a dead end"]);
    check(
        &machine(BACK),
        &[
            "a machine.states.A: the state `A` is a dead end",
            "a machine.states.B: the state `B` is never reached",
        ],
    );
}

#[test]
fn a_state_that_a_parameter_switches_off_is_not_unreachable() {
    check(&machine(&format!(r#""there": (to: "B", when: Parameter("off")), {BACK}"#)), &[]);
}

#[test]
fn a_loop_of_always_true_transitions_is_named() {
    let found = "a machine.transitions.there: these transitions are always true, so the guard never settles: A to B to A";
    check(&machine(r#""there": (from: "A", to: "B"), "back": (from: "B", to: "A")"#), &[found]);
}

#[test]
fn a_transition_is_shadowed_only_by_an_earlier_one_that_holds_whenever_it_does() {
    let pair = |first: &str, second: &str| {
        machine(&format!(
            r#""1": (from: "A", to: "B", when: {first}), "2": (from: "A", to: "B", when: {second}), {BACK}"#
        ))
    };
    for (wide, narrow) in [
        ("Always", "Heard"),
        ("Heard", r#"Heard(kind: "bottle")"#),
        ("Heard", "All([HasTarget, Heard])"),
        ("Any([Heard, HasTarget, Arrived])", "Any([Arrived, Heard])"),
        ("AtLeast(Suspicious)", "Exactly(Lost)"),
        ("Meter(0.3)", "Meter(0.6)"),
        ("Not(Meter(0.6))", "Not(Meter(0.3))"),
        ("InState(seconds: 2.0)", "InState(seconds: 2.0, hold: Heard)"),
    ] {
        check(
            &pair(wide, narrow),
            &["a machine.transitions.2: the transition `2` is never taken: `1` is tried first"],
        );
        check(&pair(narrow, wide), &[]);
    }
}

#[test]
fn a_transition_from_any_state_shadows_one_that_is_listed_before_it() {
    let transitions =
        format!(r#""own": (from: "A", to: "B", when: Heard), "any": (to: "B", when: Heard), {BACK}"#);
    check(&machine(&transitions), &["a machine.transitions.own: the transition `own` is never taken: `any`"]);
}

#[test]
fn loose_ends_of_a_graph_are_reported_at_their_nodes() {
    let graph = r#"graphs: {"g": {"far": Input(Distance), "bend": Curve, "out": Output("bend")}}"#;
    let loose = [
        "a graphs.g.far: the node `far` of the graph `g` leads to no output",
        "a graphs.g.bend: the node `bend` of the graph `g` has nothing wired",
    ];
    check(&format!(r#"sight: (graph: "g"), {graph}"#), &loose);
    check(
        r#"graphs: {"g": {"far": Input(Distance), "out": Output("far")}}"#,
        &["a graphs.g: no setting uses"],
    );
}

#[test]
fn a_guard_with_no_way_to_confirm_a_target_is_told_which_setting_is_to_blame() {
    for (fields, place) in [
        ("sight: (enabled: false), hearing: (enabled: false)", "sight.enabled"),
        ("sight: (range: 0.0), proximity: (range: 0.0)", "sight.range"),
        ("meter: (fill_rate: 0.0)", "meter.fill_rate"),
        ("ceilings: (sight: Suspicious, proximity: Suspicious)", "ceilings.sight"),
        ("teams: (hostiles: false, neutrals: false)", "teams.hostiles"),
    ] {
        check(fields, &[&format!("a {place}: this guard can never detect anything")]);
    }
    let blind = "sight: (enabled: false), proximity: (range: 0.0)";
    for way in [
        "ceilings: (hearing: Detected)",
        "close: (range: 2.0)",
        "targeting: (minimum: Suspicious)",
        r#"ceilings: (other: {"smell": Detected})"#,
    ] {
        check(&format!("{blind}, {way}"), &[]);
    }
}

const CALLER: &str = r#"relays: {"whistle": (radius: 9.0, on: Detection)}"#;

fn hearer() -> String {
    machine(&format!(r#""called": (to: "B", when: Not(Not(Relay(name: "whistle")))), {BACK}"#))
}

#[test]
fn a_relay_needs_a_sender_and_either_a_payload_or_a_preset_that_asks_for_it() {
    check(CALLER, &["a relays.whistle: nobody reacts to the relay `whistle`"]);
    check(r#"relays: {"whistle": (radius: 9.0, on: Detection, payload: Place)}"#, &[]);
    check(
        r#"relays: {"whistle": (radius: 9.0, payload: Place)}"#,
        &["a relays.whistle: the relay `whistle` is never sent"],
    );
    assert_begin(&problems(&with_presets(&[("a", CALLER), ("b", &hearer())])), &[]);
}

fn scenario(fields: &str) -> Vec<String> {
    let [caller, hearer] = [CALLER, &hearer()].map(|fields| format!("Preset(format: 1, {fields})"));
    let scenario = format!("Scenario(format: 1, duration: 5.0, {fields})");
    let files =
        [("caller.preset.ron", &caller), ("hearer.preset.ron", &hearer), ("s.scenario.ron", &scenario)];
    problems(project(&files.map(|(name, text)| (name, text.as_bytes()))).1.document())
}

#[test]
fn a_scenario_is_told_when_none_of_its_guards_reacts_to_a_relay() {
    let with = |mate: &str| {
        scenario(&format!(
            r#"guards: [(name: "x", preset: "caller", at: (0, 0)), (name: "y", preset: "{mate}", at: (3, 0))]"#
        ))
    };
    assert_begin(
        &with("sentry"),
        &["s guards[0].preset: no guard in this scenario reacts to the relay `whistle`"],
    );
    assert_begin(&with("hearer"), &[]);
}

#[test]
fn a_target_on_a_guards_team_is_reported_unless_it_changes_team() {
    let with = |target: &str| {
        scenario(&format!(
            r#"guards: [(name: "x", preset: "sentry", at: (0, 0))], targets: [(name: "p", at: (3, 0), {target})]"#
        ))
    };
    assert_begin(&with("team: 1"), &["s targets[0].team: `p` is on team 1 with the guard `x`"]);
    assert_begin(&with("team: 2"), &[]);
    assert_begin(&with("team: 1, script: [Wait(1.0), SetTeam(2)]"), &[]);
}

#[test]
fn a_circle_of_variants_is_named() {
    let found = problems(&with_presets(&[("a", r#"extends: "b""#), ("b", r#"extends: "a""#)]));
    assert_begin(
        &found,
        &[
            "a extends: these presets extend each other in a circle: `a` extends `b` extends `a`",
            "b extends: ",
        ],
    );
}

#[test]
fn a_problem_is_reported_once_in_the_preset_that_causes_it() {
    check(r#"extends: "sentry", sight: (keep_range: 10.0)"#, &["a sight.range: the keep range (10 m)"]);
    let inherited = with_presets(&[("a", "sight: (range: 30.0)"), ("b", r#"extends: "a""#)]);
    assert_begin(&problems(&inherited), &["a sight.range: the keep range (18 m)"]);
}

#[test]
fn a_scenario_is_warned_of_what_none_of_its_guards_can_sense() {
    let with_guard = |preset: &str| {
        let text = format!(
            r#"Scenario(format: 1, duration: 1, level: (ambient_light: 0.1),
                guards: [(name: "gate", preset: "{preset}", at: (0, 0))],
                targets: [(name: "player", at: (5, 0), script: [Noise(kind: "gunshoot")])])"#
        );
        problems(project(&[("a.scenario.ron", text.as_bytes())]).1.document())
    };
    let unheard = "a targets[0].script[0].kind: no guard here can hear `gunshoot`; did you mean `gunshot`?";
    assert_begin(&with_guard("night-watch"), &[unheard]);
    assert_begin(&with_guard("sentry"), &[unheard, "a level.ambient_light: darkness hides nobody here"]);
}

#[test]
fn a_misspelt_name_is_a_warning_with_the_likely_one() {
    let when = |condition: &str| {
        format!(
            r#"extends: "night-watch", machine: (transitions: {{"x": (from: "Scoff", to: "Stare", when: {condition})}})"#
        )
    };
    let at = "a machine.transitions.x.when";
    check(
        r#"extends: "trooper", parameters: {"search tme": 3}"#,
        &["a parameters.search tme: nothing reads the parameter `search tme`; did you mean `search time`?"],
    );
    check(
        &when(r#"Relay(name: "alrt")"#),
        &[&format!("{at}: no preset sends the relay `alrt`; did you mean `alert`?")],
    );
    check(
        &when(r#"Heard(kind: "botle")"#),
        &[&format!("{at}.kind: there is no noise `botle`; did you mean `bottle`?")],
    );
    check(
        &when(r#"Counter(name: "botles", at_least: 1)"#),
        &[&format!("{at}.name: no action sets the counter `botles`; did")],
    );
    check(&when(r#"Any([Relay(name: "alert"), Heard(kind: "thunder")])"#), &[]);
}

#[test]
fn radii_and_score_bands_out_of_order_are_warned_of() {
    check(
        "search: (radii: (outdoor_minimum: 20))",
        &["a search.radii.outdoor_medium: the outdoor radii should grow"],
    );
    check(r#"extends: "warden", score: (suspicious_from: 5)"#, &["a score.suspicious_from: this is above"]);
}
