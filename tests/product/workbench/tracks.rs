use eframe::egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use lookout_sim::def::{Action, ScriptStep};

use super::bench::{Bench, ron};
use crate::driver::CTRL;

const WALKER: &str = r#"targets: [(name: "player", at: (0, 0), script: [Wait(2), Move(to: (12, 0))])]"#;

fn script(bench: &Bench) -> Vec<ScriptStep> {
    bench.def().targets.remove(0).script
}

fn drag_mark(bench: &mut Bench, mark: &str, row: &str, seconds: f32) {
    let (from, to) = (bench.harness.get_by_label(mark).rect().center(), bench.in_row(row, seconds));
    bench.drag(from, to);
}

#[test]
fn a_noise_is_placed_at_the_playhead_dragged_in_time_and_deleted() {
    let mut bench = Bench::new("", "");
    bench.scrub_to(3.0);
    bench.click("Noise tool");
    bench.click_at([4.0, 2.0]);
    assert_eq!(bench.def().timeline, [ron(r#"(time: 3, action: Noise(kind: "bottle", at: (4, 2)))"#)]);
    drag_mark(&mut bench, "Noise bottle", "Timed actions", 7.5);
    assert_eq!((bench.def().timeline[0].time, bench.undo_label()), (7.5, Some("Move action")));
    bench.key(Key::Delete);
    assert_eq!(bench.def().timeline, []);
}

#[test]
fn a_right_click_adds_an_action_if_there_is_something_for_it_to_act_on() {
    let mut bench = Bench::new(r#"doors: [(name: "back", from: (0, 8), to: (2, 8))]"#, "");
    bench.choose_at(bench.in_row("Timed actions", 4.0), "Open door");
    let timed = bench.def().timeline.remove(0);
    assert_eq!((timed.time, timed.action), (4.0, Action::OpenDoor("back".into())));
    bench.choose_at(bench.in_row("Timed actions", 6.0), "Lamp");
    assert!(bench.shows("It needs a name from the scenario's lamps"));
    assert_eq!(bench.def().timeline.len(), 1);
}

#[test]
fn a_throw_splits_the_step_under_it_which_joins_up_again_when_it_is_dragged_off() {
    let mut bench = Bench::new("", WALKER);
    bench.scrub_to(4.0);
    bench.click("Throw tool");
    bench.click_at([5.0, 5.0]);
    let split = "[Wait(2), Move(to: (4, 0)), Throw(to: (5, 5)), Move(to: (12, 0))]";
    assert_eq!(script(&bench), ron::<Vec<_>>(split));
    drag_mark(&mut bench, "Throw bottle", "Script of player", 0.5);
    assert_eq!(script(&bench), ron::<Vec<_>>("[Wait(0.5), Throw(to: (5, 5)), Wait(1.5), Move(to: (12, 0))]"));
    drag_mark(&mut bench, "Throw bottle", "Script of player", 9.0);
    assert_eq!(script(&bench), ron::<Vec<_>>("[Wait(2), Move(to: (12, 0)), Wait(1), Throw(to: (5, 5))]"));
    bench.press(CTRL, Key::Z);
    bench.press(CTRL, Key::Z);
    assert_eq!(script(&bench), ron::<Vec<_>>(split));
}

#[test]
fn a_wait_is_lengthened_by_its_end() {
    let mut bench = Bench::new("", WALKER);
    let (from, to) = (bench.in_row("Script of player", 2.0), bench.in_row("Script of player", 3.5));
    bench.drag(from - vec2(3.0, 0.0), to);
    assert_eq!(script(&bench)[0], ScriptStep::Wait(3.5));
}

#[test]
fn a_right_click_on_a_walk_or_a_wait_adds_a_step_in_the_middle_of_it() {
    let mut bench = Bench::new("", WALKER);
    bench.choose_at(bench.in_row("Script of player", 5.0), "Throw");
    bench.choose_at(bench.in_row("Script of player", 1.0), "Stance");
    let expected =
        "[Wait(1), Stance(Stand), Wait(1), Move(to: (6, 0)), Throw(to: (6, 2)), Move(to: (12, 0))]";
    assert_eq!(script(&bench), ron::<Vec<_>>(expected));
    bench.choose_at(bench.in_row("Script of player", 7.0), "Delete");
    assert_eq!(script(&bench), ron::<Vec<ScriptStep>>(expected)[..5]);
}

#[test]
fn a_new_switch_changes_its_lamp_or_cloud() {
    for starts_on in [true, false] {
        let thing = |name: &str| format!(r#"[(name: "{name}", at: (3, 3), on: {starts_on})]"#);
        let mut bench = Bench::new(&format!("lamps: {}, smoke: {}", thing("porch"), thing("fog")), "");
        bench.choose_at(bench.in_row("Timed actions", 2.0), "Lamp");
        bench.choose_at(bench.in_row("Timed actions", 6.0), "Smoke");
        let actions: Vec<_> = bench.def().timeline.into_iter().map(|timed| timed.action).collect();
        let on = !starts_on;
        let wanted = format!(r#"[Lamp(lamp: "porch", on: {on}), Smoke(smoke: "fog", on: {on})]"#);
        assert_eq!(actions, ron::<Vec<Action>>(&wanted));
    }
}
