//! A guard designed from nothing.

use eframe::egui::{Key, PointerButton};
use lookout_project::Kind;
use lookout_runtime::def::{Curve, GraphNode};
use lookout_sim::{EventKind, GuardEvent};

use super::Graphs;
use crate::driver::{CTRL, Driver, new_project};

fn build_machine(editor: &mut Driver) {
    for (x, behaviour, name) in [(0.1, "sweep", "Sweep"), (0.45, "stare", "Track"), (0.8, "hold", "Alarm")] {
        editor.add_at(editor.canvas(x, 0.7), behaviour);
        editor.enter(name);
    }
    editor.wire("Sweep", "Track");
    editor.click("is at least suspicious");
    editor.wire("Track", "Alarm");
    editor.click("detects someone");
    editor.wire("Alarm", "Sweep");
    editor.enter("unseen");
    editor.set_number("Condition seconds", "4");
    assert!(editor.shows("Alarm to Sweep: has had no contact for 4 s"));
}

fn build_distance_curve(editor: &mut Driver) {
    editor.click("Curves");
    editor.click("New graph");
    editor.click("Empty");
    editor.add_at(editor.canvas(0.03, 0.2), "distance");
    editor.add_at(editor.canvas(0.3, 0.1), "curve");
    editor.wire("distance", "curve");
    editor.wire("curve", "result");
    editor.click("Used for");
    editor.click("Sight rate");
    editor.key(Key::Escape);
}

fn build_relay(editor: &mut Driver) {
    editor.click("Overview");
    editor.add_at(editor.canvas(0.6, 0.7), "relay");
    editor.enter("intruder");
    editor.wire("State machine", "intruder");
    editor.click_at(editor.title("intruder"), PointerButton::Secondary);
    editor.click("Send on entering Alarm");
    editor.select("Hearing");
    editor.key(Key::Delete);
}

#[test]
fn a_security_camera_is_built_from_a_blank_preset_saved_reopened_and_seen_to_work() {
    let folder = new_project();
    let mut editor = Driver::open(folder.path()).in_logic();
    editor.press(CTRL, Key::N);
    editor.click("Start blank");
    editor.click("Name");
    editor.enter("camera");
    build_machine(&mut editor);
    build_distance_curve(&mut editor);
    build_relay(&mut editor);
    editor.command("New scenario");
    editor.enter("lobby");
    editor.press(CTRL, Key::S);
    assert!(!editor.session().has_unsaved());
    let (built, text) = (editor.def("camera"), editor.text(Kind::Preset, "camera"));
    assert!(text.lines().any(|line| line.trim().starts_with("\"machine.states.Track\": (")), "{text}");

    let mut editor = Driver::open(folder.path()).in_logic();
    editor.command("lobby");
    let camera = editor.def("camera");
    assert_eq!(camera, built);
    assert!(!camera.hearing.enabled);
    let GraphNode::Curve { curve, .. } = &camera.graphs[camera.sight.graph.as_ref().unwrap()]["curve"] else {
        panic!("{text}")
    };
    assert_eq!(*curve, Curve::Linear(vec![[0.0, 1.0], [15.0, 0.0]]));

    let run = editor.session().recording().unwrap();
    let story = run.events().iter().filter_map(|event| match &event.kind {
        EventKind::Guard(GuardEvent::State { from, to, .. }) => Some((format!("{from} to {to}"), event.tick)),
        EventKind::Guard(GuardEvent::RelaySent { relay, .. }) => Some((format!("sends {relay}"), event.tick)),
        _ => None,
    });
    let (story, ticks): (Vec<_>, Vec<_>) = story.unzip();
    assert_eq!(story, ["Sweep to Track", "Track to Alarm", "sends intruder"], "{text}");
    // The intruder stops 8 m away, where the curve gives 7/15. At that rate the meter needs 1.9 s to go
    // from 0.2 to 1, and with no curve it would need 0.9 s.
    assert!(run.stage().seconds(ticks[1] - ticks[0]) > 1.8);
}
