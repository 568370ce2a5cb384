use eframe::egui::Key;
use lookout_sim::def::ScriptStep;

use super::bench::{Bench, ron};

const DOOR: &str =
    r#"guards: [(name: "door", preset: "doorman", at: (-6, 0))], targets: [(name: "player", at: (4, 0))],"#;

#[test]
fn a_disguise_and_a_restricted_zone_are_made_by_mouse_and_why_explains_them() {
    let mut bench = Bench::new("", DOOR);
    let is_spotted = |bench: &Bench| {
        bench.session().recording().unwrap().events().iter().any(|it| it.detected().is_some())
    };
    assert!(is_spotted(&bench));
    bench.choose_at(bench.at([4.0, 0.0]), "Disguised");
    assert!(!is_spotted(&bench));
    bench.click("Why");
    assert!(bench.shows("ignores them: disguised, and not armed or restricted"));

    bench.click("Zone tool");
    bench.click("Restricted");
    bench.drag_ground([2.0, -2.0], [8.0, 2.0]);
    let zone =
        r#"(name: "restricted", points: [(2, -2), (8, -2), (8, 2), (2, 2)], facts: {"restricted": 1})"#;
    assert_eq!(bench.def().level.zones, [ron(zone)]);
    assert!(is_spotted(&bench));
}

#[test]
fn a_player_switches_a_fact_puts_out_a_lamp_takes_down_a_guard_and_drags_him() {
    let mut bench =
        Bench::new(r#"lamps: [(name: "porch", at: (-7, 1))]"#, &DOOR.replace("(4, 0)", "(-7, 0)"));
    bench.key(Key::P);
    for key in [Key::Num2, Key::E, Key::T, Key::G, Key::G] {
        bench.hold(&[key], 3);
    }
    bench.key(Key::Enter);
    let mut script = bench.def().targets.remove(0).script;
    script.retain(|step| !matches!(step, ScriptStep::Wait(_)));
    let expected =
        r#"[SetFact(name: "disguised"), Lamp(lamp: "porch"), TakeDown("door"), Drag("door"), Drop]"#;
    assert_eq!(script, ron::<Vec<_>>(expected));
}
