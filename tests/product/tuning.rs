//! The whole loop: tune a guard, watch it, export it, and see a running game change.

use std::time::Duration;

use eframe::egui::{Key, Modifiers, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;
use lookout_runtime::{Awareness, Source};
use lookout_sim::{EventKind, GuardEvent};

use crate::driver::{CTRL, Driver, new_project};

#[path = "../../core/runtime/examples/game/game.rs"]
mod game;

const FRAME: Duration = Duration::from_micros(16_667);
/// One evaluation interval and one tick.
const TOLERANCE: f64 = 0.1 + 1.0 / 60.0;

/// When the preview's guard first detects someone. The inspector must say the same.
fn detection(editor: &Driver) -> f64 {
    let recording = editor.session().recording().unwrap();
    let spotted = |kind: &EventKind| {
        matches!(kind, EventKind::Guard(GuardEvent::Awareness { to: Awareness::Detected, .. }))
    };
    let seconds =
        recording.stage().seconds(recording.events().iter().find(|event| spotted(&event.kind)).unwrap().tick);
    assert!(editor.shows(&format!("gate spots player at {seconds:.2} s")));
    seconds
}

#[track_caller]
fn assert_near(seconds: f64, expected: f64) {
    assert!((seconds - expected).abs() <= TOLERANCE, "{seconds} s, not {expected} s");
}

fn awareness(game: &game::Game) -> Awareness {
    game.world().guard(game.guard()).unwrap().awareness(game.player())
}

/// Plays until the guard's awareness is `wanted`, and returns the game's time.
fn play_until(game: &mut game::Game, wanted: Awareness) -> f64 {
    while awareness(game) != wanted {
        assert!(game.world().now().as_secs() < 60, "the guard never got to {wanted:?}");
        game.frame(FRAME);
    }
    game.world().now().as_secs_f64()
}

#[test]
fn a_new_fill_rate_shows_at_once_undoes_redoes_and_reaches_a_running_game() {
    let (project, game_folder) = (new_project(), tempfile::tempdir().unwrap());
    let mut editor = Driver::open(project.path());
    editor.click("Export");
    editor.enter(game_folder.path().to_str().unwrap());
    let mut game = game::Game::new(game_folder.path(), "sentry").unwrap();
    assert_near(play_until(&mut game, Awareness::Detected), 1.11);

    assert_near(detection(&editor), 1.11);
    editor.set_number("Fill rate", "0.3");
    assert_near(detection(&editor), 3.33);
    editor.press(CTRL, Key::Z);
    assert_near(detection(&editor), 1.11);
    editor.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_near(detection(&editor), 3.33);

    // The guard has lost the player, so only its memory can keep it searching.
    play_until(&mut game, Awareness::Lost);
    let memory = |game: &game::Game| {
        game.world().guard(game.guard()).unwrap().memory(Source::Target(game.player())).unwrap()
    };
    let before = memory(&game);
    editor.click("Export");
    for _ in 0..90 {
        game.frame(FRAME);
    }
    let guard = game.world().guard(game.guard()).unwrap();
    assert_eq!(guard.preset().unwrap().def().meter.fill_rate, 0.3);
    assert_eq!(guard.state(), "Search");
    assert_eq!((memory(&game).awareness, memory(&game).last_known), (Awareness::Lost, before.last_known));

    // The player steps out again at 24 s.
    play_until(&mut game, Awareness::Unknown);
    assert_near(play_until(&mut game, Awareness::Detected) - 24.0, 3.33);
}

#[test]
fn an_edit_keeps_the_playhead_and_changes_the_past() {
    let mut editor = Driver::stock();
    let state = |editor: &Driver| {
        let moment = editor.session().moment().unwrap();
        (moment.tick(), moment.world().guards().next().unwrap().state().to_string())
    };
    editor.click("Next event");
    editor.click("Next event");
    editor.click("Forward one tick");
    let (tick, before) = state(&editor);
    assert_eq!(before, "Combat");
    editor.set_number("Fill rate", "0,3");
    assert_eq!(state(&editor), (tick, "Investigate".to_owned()));
    editor.press(Modifiers::NONE, Key::ArrowLeft);
    assert_eq!(state(&editor).0, tick - 1);
    editor.press(Modifiers::NONE, Key::Home);
    assert_eq!(state(&editor), (0, "Patrol".to_owned()));
}

#[test]
fn space_plays_and_pauses() {
    let mut editor = Driver::stock();
    let tick = |editor: &Driver| editor.session().moment().unwrap().tick();
    editor.press(Modifiers::NONE, Key::Space);
    editor.wait_until("half a second of play", |editor| tick(editor) >= 30);
    editor.press(Modifiers::NONE, Key::Space);
    let paused = tick(&editor);
    editor.harness.run_steps(10);
    assert_eq!(tick(&editor), paused);
}

#[test]
fn a_drag_is_one_undo_step_and_escape_cancels_it() {
    let mut editor = Driver::stock();
    let original = editor.text(Kind::Preset, "sentry");
    let start = editor.harness.get_by_role_and_label(Role::SpinButton, "Fill rate").rect().center();
    editor.drag(start, start + vec2(40.0, 0.0));
    assert_ne!(editor.text(Kind::Preset, "sentry"), original);
    editor.press(CTRL, Key::Z);
    assert_eq!(editor.text(Kind::Preset, "sentry"), original);
    assert_eq!(editor.session().project.undo_label(), None);

    editor.hold_and_move(start, start + vec2(40.0, 0.0));
    assert_ne!(editor.text(Kind::Preset, "sentry"), original);
    editor.press(Modifiers::NONE, Key::Escape);
    editor.pointer(start, false);
    assert_eq!(editor.text(Kind::Preset, "sentry"), original);
}

#[test]
fn reset_brings_back_the_default_or_the_parents_value() {
    let mut editor = Driver::stock();
    editor.set_number("Fill rate", "2");
    editor.click("Reset Fill rate");
    assert!(!editor.session().has_unsaved());

    editor.click("preset sleepy-sentry");
    editor.click("Reset Fill rate");
    assert!(!editor.text(Kind::Preset, "sleepy-sentry").contains("fill_rate"));
}

#[test]
fn a_layer_switched_on_in_the_preview_changes_the_run_and_no_file() {
    let mut editor = Driver::stock();
    editor.click("Preview with easy");
    assert_near(detection(&editor), 1.0 / (0.9 * 0.6));
    assert!(!editor.session().has_unsaved());
}

#[test]
fn an_idle_editor_asks_for_no_repaint() {
    let mut editor = Driver::stock();
    editor.harness.run();
    assert_eq!(editor.harness.run(), 1);
}

#[test]
fn a_new_variant_is_given_to_a_guard_with_one_click() {
    let mut editor = Driver::stock();
    assert!(!editor.shows("Give it to"));
    editor.command("New variant");
    editor.enter("porter");
    editor.click("Give it to gate");
    editor.set_number("Fill rate", "0,3");
    assert_near(detection(&editor), 3.33);
    assert!(!editor.shows("Give it to") && editor.text(Kind::Preset, "sentry").contains("fill_rate: 0.9"));
}

#[test]
fn a_new_scenario_starts_with_its_guard_live_in_the_graphs() {
    let mut editor = Driver::stock();
    editor.command("hound");
    editor.click("New scenario with it…");
    editor.enter("kennel");
    editor.click("Logic workspace");
    assert!(editor.text(Kind::Scenario, "kennel").contains("hound") && editor.shows("Live for guard"));
}

#[test]
fn the_palette_reopens_a_recent_project() {
    let project = new_project();
    let mut editor = Driver::open(project.path());
    let root = editor.session().project.root().unwrap().to_owned();
    editor.command("Open the stock project");
    assert_eq!(editor.session().project.root(), None);
    editor.command(root.file_name().unwrap().to_str().unwrap());
    assert_eq!(editor.session().project.root(), Some(&*root));
}

#[test]
fn a_layer_that_the_timeline_switches_on_is_lit_from_then_on() {
    let mut editor = Driver::stock();
    editor.command("stalker-hard-layer");
    assert!(!editor.shows("which the scenario has on"));
    editor.command("Go to the end");
    assert!(editor.shows("Preview with hard, which the scenario has on"));
}
