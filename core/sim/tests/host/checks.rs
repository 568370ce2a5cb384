//! A guard at the origin looks along x. It sees 15 m, and its meter fills at 0.9 a second: 1.11 s to detect.

use lookout_runtime::{Layer, Preset};
use lookout_schema::{Described, Path, Value};
use lookout_sim::{
    LevelCache, Library, Stage,
    analysis::{Progress, Stopped},
    checks::{Failure, Reason, Verdict, examine},
    def::{ScenarioDef, mend_references},
};

use crate::support::{assert_near, from_text};

const GATE: &str = r#"(name: "gate", preset: "plain", at: (0.0, 0.0), pinned: true)"#;
const IN_VIEW: &str = r#"targets: [(name: "player", at: (10.0, 0.0))]"#;
const FAR_OFF: &str = r#"targets: [(name: "player", at: (20.0, 0.0))]"#;
const PRESET: &str = r#"Preset(format: 1, machine: (
    states: {"Calm": (behaviour: Hold), "fight": (label: "Combat", behaviour: Hold)},
    transitions: {
        "spot": (to: "fight", when: Exactly(Detected)),
        "rest": (from: "fight", to: "Calm", when: Exactly(Lost)),
    },
))"#;

fn scenario(guards: &str, rest: &str, checks: &str) -> ScenarioDef {
    from_text(&format!("(duration: 10.0, seed: 4, guards: [{guards}], {rest}, checks: [{checks}])"))
}

fn stage(def: ScenarioDef) -> std::sync::Arc<Stage> {
    let mut library = Library::default();
    library.presets.insert("plain".into(), Preset::from_ron("plain", PRESET).expect("a valid preset"));
    for (name, factor) in [("far", 2.0), ("near", 0.5)] {
        let text = format!(r#"Layer(format: 1, changes: {{"sight.range": Multiply({factor:?})}})"#);
        library.layers.insert(name.into(), Layer::from_ron(name, &text).expect("a valid layer"));
    }
    Stage::new(def, library, &mut LevelCache::default()).expect("checks never make a scenario invalid")
}

fn verdict(guards: &str, rest: &str, check: &str) -> Verdict {
    examine(&stage(scenario(guards, rest, check)), false, &Progress::default())
        .expect("a report")
        .verdicts
        .remove(0)
}

fn failure(rest: &str, expect: &str) -> Option<Failure> {
    verdict(GATE, rest, &format!("(expect: {expect})")).breach.map(|breach| breach.failure)
}

fn reason(rest: &str, expect: &str) -> Option<Reason> {
    failure(rest, expect).map(|failure| failure.reason)
}

#[test]
fn never_detected_fails_with_the_guard_the_time_and_the_event() {
    assert_eq!(reason(FAR_OFF, "NeverDetected()"), None);
    let failure = failure(IN_VIEW, "NeverDetected()").unwrap();
    assert_eq!((failure.reason, failure.guard.as_deref()), (Reason::Happened, Some("gate")));
    assert_near(failure.seconds.unwrap() as f32, 1.11, 0.12);
    assert!(failure.event.is_some());
}

#[test]
fn never_detected_fails_on_a_route_that_was_not_finished() {
    let unfinished = |step, blocked| Some(Reason::Unfinished { target: "player".into(), step, blocked });
    let walk = |to| {
        format!(r#"targets: [(name: "player", at: (20.0, 0.0), script: [Wait(1.0), Move(to: ({to}, 0.0))])]"#)
    };
    assert_eq!(reason(&walk("30.0"), "NeverDetected()"), None);
    assert_eq!(reason(&walk("60.0"), "NeverDetected()"), unfinished(1, false));
    let pen =
        "level: (walls: [(points: [(26.0, -3.0), (34.0, -3.0), (34.0, 3.0), (26.0, 3.0), (26.0, -3.0)])])";
    assert_eq!(reason(&format!("{}, {pen}", walk("30.0")), "NeverDetected()"), unfinished(1, true));
    let removed = format!(r#"{}, timeline: [(time: 0.5, action: RemoveTarget("player"))]"#, walk("30.0"));
    assert_eq!(reason(&removed, "NeverDetected()"), unfinished(0, false));
}

#[test]
fn a_detection_must_fall_inside_its_window() {
    assert_eq!(reason(IN_VIEW, "Detected(after: 1.0, by: 1.3)"), None);
    assert_eq!(reason(IN_VIEW, "Detected(after: 2.0, by: 3.0)"), Some(Reason::TooSoon));
    assert_eq!(reason(IN_VIEW, "Detected(by: 0.9)"), Some(Reason::TooLate));
    assert_eq!(reason(FAR_OFF, "Detected(by: 9.0)"), Some(Reason::Never));
    assert_eq!(reason(IN_VIEW, "Detected(after: 3.0, by: 1.0)"), Some(Reason::Backwards));
}

#[test]
fn a_state_is_known_by_its_label_or_its_key_and_must_be_entered() {
    for state in ["Combat", "fight"] {
        assert_eq!(reason(IN_VIEW, &format!(r#"Reaches(guard: "gate", state: "{state}", by: 2.0)"#)), None);
        assert_eq!(reason(IN_VIEW, &format!(r#"NeverReaches(state: "{state}")"#)), Some(Reason::Happened));
    }
    assert_eq!(reason(IN_VIEW, r#"Reaches(state: "Combat", by: 0.5)"#), Some(Reason::TooLate));
    assert_eq!(reason(FAR_OFF, r#"NeverReaches(state: "Combat")"#), None);
    assert_eq!(reason(FAR_OFF, r#"Reaches(state: "Calm", by: 5.0)"#), Some(Reason::Never));
    assert_eq!(reason(FAR_OFF, r#"NeverReaches(state: "Calm")"#), Some(Reason::StartsIn("Calm".into())));
}

#[test]
fn calm_needs_an_alarm_first_and_lasts_to_the_end() {
    // Lost 0.5 s after it leaves at 2 s, and forgotten 5 s later.
    let leaves =
        r#"targets: [(name: "player", at: (10.0, 0.0), script: [Wait(2.0), Teleport(to: (50.0, 0.0))])]"#;
    assert_eq!(reason(leaves, "AllCalm(by: 8.0)"), None);
    let Some(Reason::StillAlert { until: Some(until), .. }) = reason(leaves, "AllCalm(by: 7.0)") else {
        panic!()
    };
    assert_near(until as f32, 7.5, 0.15);
    assert!(matches!(reason(IN_VIEW, "AllCalm(by: 60.0)"), Some(Reason::StillAlert { until: None, .. })));
    assert_eq!(reason(FAR_OFF, "AllCalm(by: 8.0)"), Some(Reason::NobodyAlerted));
}

#[test]
fn the_guard_that_is_one_too_many_is_named() {
    let guards = format!(
        r#"{GATE}, (name: "late", preset: "plain", at: (0.0, 40.0)), (name: "away", preset: "plain", at: (0.0, 90.0))"#
    );
    let hops =
        r#"targets: [(name: "player", at: (10.0, 0.0), script: [Wait(3.0), Teleport(to: (10.0, 40.0))])]"#;
    assert!(verdict(&guards, hops, "(expect: AtMostAlerted(guards: 2))").breach.is_none());
    let failure = verdict(&guards, hops, "(expect: AtMostAlerted(guards: 1))").breach.unwrap().failure;
    assert_eq!((failure.reason, failure.guard.as_deref()), (Reason::TooMany(2), Some("late")));
}

#[test]
fn an_area_is_seen_if_any_of_it_ever_is() {
    let area =
        |near: f32, stance| format!("AreaUnseen(from: (18.0, 1.0), to: ({near:?}, -1.0), stance: {stance})");
    assert_eq!(reason(FAR_OFF, &area(15.5, "Stand")), None);
    assert!(matches!(reason(FAR_OFF, &area(14.5, "Stand")), Some(Reason::Seen(at)) if at.length() <= 15.0));

    let low_wall = "level: (walls: [(points: [(13.5, -3.0), (13.5, 3.0)], height: 0.8)])";
    assert_eq!(reason(low_wall, &area(14.0, "Prone")), None);
    assert!(reason(low_wall, &area(14.0, "Stand")).is_some());

    let later = r#"timeline: [(time: 6.0, action: Layer(layer: "far"))]"#;
    assert_near(failure(later, &area(15.5, "Stand")).unwrap().seconds.unwrap() as f32, 6.0, 0.11);

    let block =
        "level: (walls: [(points: [(9.0, -3.0), (19.0, -3.0), (19.0, 3.0), (9.0, 3.0)], closed: true)])";
    assert_eq!(reason(block, &area(14.0, "Stand")), Some(Reason::NoFloor));

    let team_mate = r#"targets: [(name: "friend", at: (30.0, 0.0), team: 1)]"#;
    assert_eq!(reason(team_mate, &area(14.0, "Stand")), Some(Reason::Ignored));
}

#[test]
fn a_check_that_names_something_missing_fails() {
    let missing = |check: &str| match verdict(GATE, FAR_OFF, check).breach.unwrap().failure.reason {
        Reason::Missing { kind, name, .. } => format!("{kind} {name}"),
        other => panic!("{other:?}"),
    };
    assert_eq!(missing(r#"(expect: NeverDetected(guard: "gone"))"#), "guard gone");
    assert_eq!(missing(r#"(expect: NeverDetected(target: "gone"))"#), "target gone");
    assert_eq!(missing(r#"(expect: NeverReaches(state: "gone"))"#), "state gone");
    assert_eq!(missing(r#"(expect: NeverDetected(), layers: ["gone"])"#), "layer gone");
    assert_eq!(
        missing(r#"(expect: AreaUnseen(from: (40.0, 0.0), to: (41.0, 1.0), guard: "gone"))"#),
        "guard gone"
    );
}

#[test]
fn a_check_with_nobody_to_hold_it_for_fails() {
    assert_eq!(reason("targets: []", "NeverDetected()"), Some(Reason::NoneAtAll("target")));
    for expect in
        ["NeverDetected()", "AtMostAlerted(guards: 1)", "AreaUnseen(from: (0.0, 0.0), to: (1.0, 1.0))"]
    {
        let breach = verdict("", FAR_OFF, &format!("(expect: {expect})")).breach;
        assert_eq!(breach.unwrap().failure.reason, Reason::NoneAtAll("guard"));
    }
}

#[test]
fn a_check_is_held_for_each_seed_with_each_layer() {
    let every = verdict(GATE, FAR_OFF, "(expect: NeverDetected(), seeds: 3, every_layer: true)");
    assert_eq!((every.runs, every.failed), (9, 3));
    let first = every.breach.unwrap().variation;
    assert_eq!((first.layer.as_deref(), first.seed), (Some("far"), 4));
    let near = verdict(GATE, FAR_OFF, r#"(expect: NeverDetected(), layers: ["near"])"#);
    assert_eq!((near.runs, near.failed), (2, 0));
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads() {
    let stage = stage(scenario(GATE, IN_VIEW, "(expect: Detected(by: 2.0), seeds: 12, every_layer: true)"));
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut report = pool.install(|| examine(&stage, true, &Progress::default())).unwrap();
        let Verdict { failed, breach, .. } = report.verdicts.remove(0);
        (failed, breach.map(|it| (it.variation, it.failure)), report.outcomes)
    });
    assert_eq!(one, five);
    assert_eq!((one.0, one.2.len()), (12, 3));
}

#[test]
fn cancelled_work_gives_no_report() {
    let progress = Progress::default();
    progress.cancel();
    let stage = stage(scenario(GATE, IN_VIEW, "(expect: NeverDetected())"));
    assert_eq!(examine(&stage, false, &progress).err(), Some(Stopped::Cancelled));
}

#[test]
fn a_check_follows_a_renamed_guard_and_outlives_a_removed_one() {
    let old =
        scenario(GATE, IN_VIEW, r#"(expect: NeverDetected(guard: "gate", target: "player"))"#).to_node();
    let edited = |path: Path, value: Value| {
        let mut new = old.clone();
        new.at_mut(&path).unwrap().value = value;
        mend_references(&old, &mut new).unwrap();
        let expect = ScenarioDef::from_node(&new).unwrap().checks.remove(0).expect;
        format!("{} {}", expect.guard().unwrap(), expect.target().unwrap())
    };
    let [guards, targets] = ["guards", "targets"].map(Path::dotted);
    assert_eq!(edited(guards.index(0).key("name"), Value::Text("door".into())), "door player");
    assert_eq!(edited(targets.index(0).key("name"), Value::Text("thief".into())), "gate thief");
    assert_eq!(edited(guards, Value::List(Vec::new())), "gate player");
}

#[test]
fn a_check_can_ask_about_a_variable_and_hold_a_chance_over_seeds() {
    let set = format!(r#"{FAR_OFF}, timeline: [(time: 1, action: SetVariable(name: "alarm", to: 2))]"#);
    let reason = |check: &str| verdict(GATE, &set, check).breach.map(|breach| breach.failure.reason);
    let asks = |fields: &str, more: &str| reason(&format!("(expect: Variable({fields}), {more})"));
    assert_eq!(asks(r#"name: "alarm", value: 2, time: 2"#, ""), None);
    assert_eq!(asks(r#"name: "alarm", is: Under, value: 2, time: 2"#, ""), Some(Reason::Value(2.0)));
    assert_eq!(asks(r#"name: "alarm", value: 2, time: 900"#, ""), Some(Reason::AfterTheEnd));
    let misspelt = asks(r#"name: "alram", value: 0, time: 2"#, "chance: 0.0");
    assert!(matches!(misspelt, Some(Reason::Missing { kind: "variable", .. })));
    let always = r#"name: "alarm", value: 2, time: 2"#;
    assert_eq!(asks(always, "seeds: 4, chance: 0.5"), Some(Reason::Share { held: 4, runs: 4 }));
    assert_eq!(asks(always, "seeds: 4, chance: 0.9"), None);
}
