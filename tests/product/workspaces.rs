//! Tune, Logic, Level and Review.

use std::collections::BTreeMap;

use eframe::{
    App, Storage,
    egui::{Event, Key, Modifiers, PointerButton, Rect, Vec2, accesskit::Role, vec2},
};
use egui_kittest::kittest::{NodeT, Queryable};
use lookout::Workspace;

use crate::{
    driver::{CTRL, Driver},
    program::folder,
};

const LARGE: Vec2 = vec2(1920.0, 1080.0);
const SMALL: Vec2 = vec2(1280.0, 720.0);

/// Each workspace, with its main pane and the others that it must show at once.
const PANES: [(Workspace, &str, &[&str]); 4] = [
    (Workspace::Tune, "Preview", &["Inspector", "Timeline"]),
    (Workspace::Logic, "State machine", &["Preview", "Inspector"]),
    (Workspace::Level, "Preview", &["Outliner", "Inspector"]),
    (Workspace::Review, "Timeline", &["Events", "Why", "Preview"]),
];

/// What eframe keeps between launches.
#[derive(Default)]
struct Stored(BTreeMap<String, String>);

impl Storage for Stored {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

fn resize(editor: &mut Driver, size: Vec2) {
    editor.harness.set_size(size);
    editor.settle();
}

fn open(editor: &mut Driver, workspace: Workspace) {
    editor.click(&format!("{} workspace", workspace.title()));
}

/// The room that a pane has under its tab, if it is in front.
fn pane(editor: &Driver, title: &str) -> Option<Rect> {
    editor.harness.query_by_label(&format!("{title} pane")).map(|node| node.rect())
}

fn relaunch(editor: &mut Driver) -> Driver {
    let mut stored = Stored::default();
    editor.harness.state_mut().save(&mut stored);
    Driver::remembering(Box::leak(Box::new(stored)))
}

#[test]
fn each_workspace_is_one_click_or_one_key_away() {
    let mut editor = Driver::stock();
    assert_eq!(editor.session().workspace(), Workspace::Tune);
    for (workspace, main, _) in PANES.into_iter().rev() {
        open(&mut editor, workspace);
        assert!(editor.session().workspace() == workspace && pane(&editor, main).is_some());
    }
    for (key, workspace) in [Key::Num1, Key::Num2, Key::Num3, Key::Num4].into_iter().zip(Workspace::ALL).rev()
    {
        editor.press(CTRL, key);
        assert_eq!(editor.session().workspace(), workspace);
    }
}

#[test]
fn the_main_pane_of_every_workspace_has_half_of_a_large_window_even_after_a_resize() {
    let mut editor = Driver::stock();
    for (workspace, main, _) in PANES {
        open(&mut editor, workspace);
        resize(&mut editor, SMALL);
        resize(&mut editor, LARGE);
        let share = pane(&editor, main).unwrap().area() / (LARGE.x * LARGE.y);
        assert!(share >= 0.5, "{main} has {share} of {workspace:?}");
    }
}

#[test]
fn every_workspace_has_room_for_its_panes_and_for_playback_in_a_small_window() {
    let mut editor = Driver::stock();
    resize(&mut editor, SMALL);
    let window = Rect::from_min_size(Default::default(), SMALL);
    for (workspace, main, others) in PANES {
        open(&mut editor, workspace);
        assert!(pane(&editor, main).unwrap().size().min_elem() > 400.0, "{main} in {workspace:?}");
        for other in others {
            let size = pane(&editor, other).unwrap().size();
            assert!(size.x > 220.0 && size.y > 110.0, "{other} is {size} in {workspace:?}");
        }
        let controls = ["Review workspace", "Play or pause", "Speed", "Playhead", "Export"];
        let [.., playhead, _] = controls.map(|name| editor.harness.get_by_label(name).rect());
        for pair in controls.map(|name| editor.harness.get_by_label(name).rect()).windows(2) {
            assert!(pair[0].right() <= pair[1].left() && window.contains_rect(pair[1]), "{pair:?}");
        }

        editor.drag(playhead.left_center() + vec2(2.0, 0.0), playhead.center());
        let (moment, ticks) =
            (editor.session().moment().unwrap(), editor.session().recording().unwrap().ticks());
        assert!(moment.tick().abs_diff(ticks / 2) <= 1);
        editor.click("Forward one tick");
        assert_eq!(editor.session().moment().unwrap().tick(), moment.tick() + 1);
        editor.click("Go to the start");
    }
}

#[test]
fn each_workspace_remembers_its_own_layout_across_launches() {
    let mut editor = Driver::stock();
    let in_tune = pane(&editor, "Inspector").unwrap();
    open(&mut editor, Workspace::Level);
    let before = pane(&editor, "Inspector").unwrap();
    let divider = before.left_center() - vec2(1.0, 0.0);
    editor.drag(divider, divider - vec2(120.0, 0.0));
    let widened = pane(&editor, "Inspector").unwrap();
    assert!(widened.width() > before.width() + 90.0);

    let mut editor = relaunch(&mut editor);
    assert_eq!((editor.session().workspace(), pane(&editor, "Inspector")), (Workspace::Level, Some(widened)));
    open(&mut editor, Workspace::Tune);
    assert_eq!(pane(&editor, "Inspector"), Some(in_tune));
    editor.command("Reset the layout");
    open(&mut editor, Workspace::Level);
    assert_eq!(pane(&editor, "Inspector"), Some(widened), "only the open workspace is reset");
    editor.command("Reset the layout");
    assert_eq!(pane(&editor, "Inspector"), Some(before));
}

#[test]
fn a_pane_can_be_added_to_a_workspace_and_closed_and_is_never_lost() {
    let mut editor = Driver::stock();
    open(&mut editor, Workspace::Level);
    editor.click("Add a pane beside Inspector");
    editor.click("Checks");
    assert!(editor.session().workspace() == Workspace::Level && pane(&editor, "Checks").is_some());

    open(&mut editor, Workspace::Logic);
    let pos = editor.harness.get_by_label("Overview").rect().center();
    editor.harness.event(Event::PointerMoved(pos));
    for pressed in [true, false] {
        let (button, modifiers) = (PointerButton::Secondary, Modifiers::NONE);
        editor.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
    }
    editor.settle();
    editor.click("Close Overview in this workspace");
    assert!(editor.harness.query_by_label("Overview").is_none());
    open(&mut editor, Workspace::Tune);
    editor.command("Show Overview");
    assert!(editor.session().workspace() == Workspace::Logic && pane(&editor, "Overview").is_some());
}

#[test]
fn opening_a_thing_leads_to_a_workspace_that_has_it_and_else_stays() {
    let mut editor = Driver::stock();
    for (wish, workspace) in [
        ("Show Why", Workspace::Tune),
        ("Show Curves", Workspace::Logic),
        ("hound", Workspace::Logic),
        ("Run checks", Workspace::Review),
        ("camp-alerted", Workspace::Review),
        ("Show Inspector", Workspace::Review),
        ("Show Outliner", Workspace::Level),
        ("hard", Workspace::Tune),
    ] {
        editor.command(wish);
        assert_eq!(editor.session().workspace(), workspace, "after {wish}");
    }
}

#[test]
fn a_problem_opens_in_the_workspace_where_it_is_mended() {
    let preset = r#"Preset(format: 1, machine: (entry: "a", states: {"a": (behaviour: Hold)},
        transitions: {"off": (from: "a", to: "limbo", when: Exactly(Lost))}))"#;
    let scenario =
        r#"Scenario(format: 1, duration: 2.0, guards: [(name: "gate", preset: "nobody", at: (0, 0))])"#;
    let project = folder(&[("odd.preset.ron", preset), ("yard.scenario.ron", scenario)]);
    let mut editor = Driver::open(project.path());
    for (problem, workspace) in [("limbo", Workspace::Logic), ("nobody", Workspace::Level)] {
        open(&mut editor, Workspace::Review);
        editor.command("Show Problems");
        let rows = editor.harness.get_all_by_label_contains(problem);
        rows.rev().find(|row| row.accesskit_node().role() == Role::Button).unwrap().click();
        editor.settle();
        assert!(
            editor.session().workspace() == workspace && pane(&editor, "Inspector").is_some(),
            "{problem}"
        );
    }
}

#[test]
fn a_preset_that_is_picked_or_made_is_not_left_behind_another_tab() {
    let mut editor = Driver::stock();
    editor.command("Show Why");
    editor.click("preset warden");
    assert!(pane(&editor, "Inspector").is_some());
    for (start, workspace) in [("Start with a guard", Workspace::Tune), ("Start blank", Workspace::Logic)] {
        editor.command("Show Why");
        editor.press(CTRL, Key::N);
        editor.harness.get_by_label_contains(start).click();
        editor.settle();
        editor.click("Create");
        assert!(editor.session().workspace() == workspace && pane(&editor, "Inspector").is_some(), "{start}");
    }

    open(&mut editor, Workspace::Review);
    editor.command("Show Project");
    editor.click("preset my-guard");
    assert!(pane(&editor, "Project").is_some(), "the list that was clicked stays in front");
}

#[test]
fn logic_has_the_timeline_and_the_problems_beside_the_graph() {
    let mut editor = Driver::stock().in_logic();
    editor.click("Add node");
    editor.enter("hold");
    editor.enter("Stranded");
    editor.harness.get_by_label_contains(" warning").click();
    editor.settle();
    assert!(pane(&editor, "Problems").is_some() && pane(&editor, "State machine").is_some());
    editor.command("Show Timeline");
    assert!(pane(&editor, "Timeline").is_some() && pane(&editor, "State machine").is_some());
}

#[test]
fn no_workspace_repaints_while_idle() {
    let mut editor = Driver::stock();
    for workspace in Workspace::ALL {
        open(&mut editor, workspace);
        editor.harness.event(Event::PointerGone);
        editor.harness.run_steps(60);
        assert!(editor.harness.try_run().is_ok(), "{workspace:?} keeps repainting");
    }
}

#[test]
fn what_release_1_stored_or_nonsense_starts_with_the_default_workspaces() {
    let usual = pane(&Driver::stock(), "Preview");
    for workspaces in [None, Some("{Tune: (tree: 7"), Some(LAYOUT_OF_RELEASE_1)] {
        let mut stored = Stored::default();
        stored.set_string("layout", LAYOUT_OF_RELEASE_1.to_owned());
        stored.set_string("preferences", r#"(recent_projects:["/old/camp"],last_scenarios:{})"#.to_owned());
        if let Some(text) = workspaces {
            stored.set_string("workspaces", text.to_owned());
        }
        let editor = Driver::remembering(Box::leak(Box::new(stored)));
        assert_eq!(pane(&editor, "Preview"), usual);
        assert!(editor.shows("Reopen camp"), "the preferences are kept");
    }
}

const LAYOUT_OF_RELEASE_1: &str = include_str!("workspaces/release-1-layout.txt");

#[test]
fn the_row_of_tools_is_whole_in_a_small_window() {
    let mut editor = Driver::stock();
    for (width, is_one_row) in [(1280.0, true), (1100.0, false)] {
        resize(&mut editor, Vec2::new(width, 720.0));
        for workspace in [Workspace::Tune, Workspace::Level] {
            open(&mut editor, workspace);
            let [first, last] = ["Select tool", "Snap"].map(|name| editor.harness.get_by_label(name).rect());
            assert!(pane(&editor, "Preview").unwrap().contains_rect(last), "{width}: {last:?}");
            assert_eq!(last.center().y < first.bottom(), is_one_row, "{width}");
        }
    }
}
