use eframe::egui::{Key, Modifiers};
use lookout_project::Kind;
use lookout_sim::{
    Cursor, Simulation,
    def::{Gait, ScriptStep},
};

use super::bench::{Bench, FILE, ron};
use crate::{driver::CTRL, program::lookout};

const PLAYER: &str = r#"targets: [(name: "player", at: (0, 0), script: [Wait(1), Move(to: (0, 9))])]"#;

/// Everything about the moment on screen.
fn state(bench: &Bench) -> String {
    state_of(&bench.session().moment().unwrap())
}

fn state_of(now: &Simulation) -> String {
    format!("{:?}", (now.tick(), now.world(), now.guards(), now.targets(), now.fixtures(), now.events()))
}

#[test]
fn a_designer_draws_a_level_plays_it_scrubs_back_changes_a_value_and_reads_why() {
    let mut bench = Bench::new("", "");
    bench.key(Key::W);
    bench.drag_ground([0.0, 2.0], [0.0, 11.0]);
    bench.key(Key::G);
    bench.drag_ground([-8.0, 0.0], [-4.0, 0.0]);
    bench.key(Key::T);
    bench.click_at([3.0, 6.0]);
    bench.key(Key::V);
    assert!(bench.session().recording().unwrap().events().is_empty(), "the wall hides the player");

    bench.key(Key::P);
    bench.hold(&[Key::S], 180);
    bench.hold(&[], 60);
    bench.key(Key::Escape);
    assert_eq!(bench.def().targets[0].script, [ron("Straight(to: (3, 0))")]);
    bench.scrub_to(0.0);
    bench.click_at([-8.0, 0.0]);
    assert!(bench.shows("sentry spots player"));

    bench.scrub_to(3.5);
    let before = state(&bench);
    for key in [Key::ArrowLeft, Key::ArrowRight] {
        (0..35).for_each(|_| bench.key(key));
        assert_eq!(state(&bench) == before, key == Key::ArrowRight);
    }

    bench.click("Why");
    assert!(bench.shows("Sight: yes") && bench.shows("In range ("));
    bench.click("Inspector");
    bench.click("preset sentry");
    bench.set_number("Range", "9");
    assert!(bench.shows("sentry never spots anyone"));
    bench.click("Why");
    assert!(bench.shows("Sight: no") && bench.shows("Out of range (11") && bench.shows("of 9 m)"));
    assert_eq!(bench.session().moment().unwrap().tick(), 210);
}

#[test]
fn what_was_played_is_what_the_saved_script_replays() {
    let guard = r#"guards: [(name: "gate", preset: "stalker", at: (-9, 2))],"#;
    let mut bench = Bench::new("walls: [(points: [(3, -6), (3, 6)])]", &format!("{guard}{PLAYER}"));
    bench.point_at([-4.0, -4.0]);
    bench.key(Key::P);
    bench.with_keys(Modifiers::SHIFT, |bench| bench.hold(&[Key::D, Key::ArrowUp], 70));
    bench.hold(&[Key::Q], 10);
    bench.hold(&[Key::C, Key::A], 50);
    bench.hold(&[Key::F], 20);
    bench.hold(&[Key::Space], 1);
    let live = (state(&bench), bench.session().recording().unwrap());
    bench.key(Key::Enter);

    let replay = bench.session().recording().unwrap();
    assert!(replay.finished() && !live.1.finished());
    assert_eq!(replay.events_in(0..live.1.ticks() + 1), live.1.events());
    assert_eq!(state_of(Cursor::default().seek(&replay, live.1.ticks())), live.0);
    let script = bench.def().targets.remove(0).script;
    let gaits = Vec::from_iter(script.iter().filter_map(ScriptStep::gait));
    assert_eq!(gaits, [Gait::Run, Gait::Run, Gait::Crouch], "to the wall, along it, and away: {script:?}");
    assert!(
        script.iter().any(|step| matches!(step, ScriptStep::Throw { to, .. } if (to[0] + 4.0).abs() < 0.1))
    );
    assert!(matches!(script.last(), Some(ScriptStep::Shoot { .. })));
}

#[test]
fn a_take_from_the_middle_is_one_undo_step_and_its_keys_are_no_shortcuts() {
    let mut bench = Bench::new("", PLAYER);
    let before = bench.text(Kind::Scenario, "bench");
    bench.scrub_to(2.0);
    bench.point_at([5.0, 5.0]);
    bench.key(Key::P);
    bench.hold(&[Key::ArrowRight], 30);
    bench.hold(&[Key::W, Key::Home], 30);
    bench.key(Key::P);
    let expected: Vec<ScriptStep> =
        ron("[Wait(1), Move(to: (0, 2)), Straight(to: (1, 2)), Straight(to: (1, 3))]");
    assert_eq!(bench.def().targets[0].script, expected);
    assert!(bench.shows("Click to pick"), "W did not take up the wall tool");
    bench.press(CTRL, Key::Z);
    assert_eq!((bench.text(Kind::Scenario, "bench"), bench.undo_label()), (before, None));
}

#[test]
fn a_take_in_which_nothing_was_pressed_changes_nothing() {
    let mut bench = Bench::new("", PLAYER);
    bench.click("Play as the intruder");
    bench.click("Stop and keep the take");
    assert!(bench.undo_label().is_none() && bench.session().recording().unwrap().finished());
}

#[test]
fn a_wall_drawn_across_a_take_is_reported_in_the_editor_and_by_the_commands() {
    let mut bench = Bench::new("", PLAYER);
    bench.point_at([5.0, 5.0]);
    bench.key(Key::P);
    bench.hold(&[Key::D], 180);
    bench.key(Key::Escape);
    bench.key(Key::W);
    bench.drag_ground([3.0, -2.0], [3.0, 2.0]);
    bench.press(CTRL, Key::S);
    bench.command("Problems");
    let report = "is blocked: a wall is in the way from (0, 0) to (6, 0)";
    assert!(bench.shows(report));
    for command in ["check", "run"] {
        assert!(lookout(&bench.folder, &format!("{command} {FILE}")).err.contains(report));
    }
}

#[test]
fn holding_the_mouse_walks_the_intruder_toward_it() {
    let mut bench = Bench::new("", PLAYER);
    let target = bench.at([-6.0, 0.0]);
    bench.key(Key::P);
    bench.pointer(target, true);
    bench.harness.run_steps(58);
    bench.pointer(target, false);
    bench.harness.run_steps(30);
    bench.key(Key::Enter);
    // A second at 2 m/s. The camera may have moved to him, so only the way's length is exact.
    let at = bench.session().moment().unwrap().targets()[0].position();
    assert!((at.length() - 2.0).abs() < 0.2 && at.x < -1.0, "{at}");
    assert!(!bench.def().targets[0].script.iter().any(|step| matches!(step, ScriptStep::Shoot { .. })));
}
