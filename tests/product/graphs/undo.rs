//! Any sequence of gestures on the graphs can be undone and redone.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::Graphs;
use crate::driver::{CTRL, Driver};

/// What to do, and two numbers that pick what to do it to.
type Gesture = (u8, usize, usize);

fn pick(editor: &Driver, ending: &'static str, number: usize) -> Option<Pos2> {
    let named =
        editor.harness.query_all_by(move |node| node.label().is_some_and(|label| label.ends_with(ending)));
    let canvas = editor.spot("Graph canvas");
    let rects: Vec<_> = named.map(|node| node.rect()).filter(|rect| canvas.contains_rect(*rect)).collect();
    let rect = rects.get(number % rects.len().max(1))?;
    Some(if ending == " node" { rect.center_top() + vec2(0.0, 5.0) } else { rect.center() + vec2(2.0, 0.0) })
}

fn perform(editor: &mut Driver, (what, first, second): Gesture) -> Option<()> {
    let node = pick(editor, " node", first)?;
    if (4..=7).contains(&what) {
        editor.click_at(node, PointerButton::Primary);
    }
    match what {
        0 => editor.drag(node, node + vec2(20.0 + (second % 40) as f32, (second % 21) as f32 - 10.0)),
        1 | 2 => {
            let (socket, target) = (pick(editor, " output", second)?, node);
            editor.harness.event(Event::PointerMoved(socket));
            editor.harness.run_steps(2);
            editor.drag(socket, target);
        }
        3 => {
            editor.click("Add node");
            (0..second % 5).for_each(|_| editor.harness.key_press(Key::ArrowDown));
            editor.key(Key::Enter);
        }
        4 => editor.key(Key::Delete),
        5 => editor.press(CTRL, Key::D),
        6 => {
            editor.key(Key::Enter);
            editor.harness.query_by_label("Node name")?;
            editor.enter(&format!("name \"{}\"", second % 7));
        }
        7 => {
            editor.click_at(node, PointerButton::Secondary);
            editor
                .harness
                .query_by_label("Try later")
                .or(editor.harness.query_by_label("Start here"))?
                .click();
        }
        8 => editor.click("Lay out automatically"),
        _ => editor.click(["State machine", "Curves", "Overview"][second % 3]),
    }
    Some(())
}

proptest! {
    #![proptest_config(Config {
        cases: 4,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn any_gestures_undo_to_the_first_document_and_redo_to_the_last_one_step_each(
        preset in prop::sample::select(&["sentry", "hound"][..]),
        gestures in prop::collection::vec((0..11_u8, 0..1000_usize, 0..1000_usize), 24),
    ) {
        let mut editor = Driver::stock().in_logic();
        editor.command(preset);
        let mut versions = vec![editor.session().document().clone()];
        for gesture in gestures {
            perform(&mut editor, gesture);
            editor.settle();
            editor.key(Key::Escape);
            let document = editor.session().document();
            for file in document.own(Kind::Preset) {
                prop_assert!(document.preset(&file).value.is_some(), "{gesture:?} broke {file}");
            }
            if versions.last() != Some(document) {
                versions.push(document.clone());
            }
        }
        prop_assert!(versions.len() > 6, "only {} gestures changed anything", versions.len() - 1);
        let mut step = |modifiers: Modifiers| {
            editor.harness.key_press_modifiers(modifiers, Key::Z);
            editor.harness.run_steps(2);
            editor.session().document().clone()
        };
        for earlier in versions.iter().rev().skip(1) {
            prop_assert!(step(CTRL) == *earlier);
        }
        for later in &versions[1..] {
            prop_assert!(step(CTRL | Modifiers::SHIFT) == *later);
        }
    }
}
