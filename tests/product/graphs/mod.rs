//! The three node graphs, driven by pointer and keyboard.

mod camera;
mod editing;
mod groups;
mod machines;
mod references;
mod tags;
mod undo;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::{Document, Kind};
use lookout_runtime::def::PresetDef;
use lookout_schema::Described;

use crate::driver::Driver;

/// A preset as it is edited, with its notes and layout.
fn def_of(document: &Document, preset: &str) -> PresetDef {
    let resolved = document.preset(&document.find(Kind::Preset, preset).unwrap());
    resolved.to_result().unwrap();
    PresetDef::from_node(&resolved.sheet.as_ref().unwrap().values).unwrap()
}

/// Gestures on a graph.
pub trait Graphs {
    fn def(&self, preset: &str) -> PresetDef;
    fn spot(&self, name: &str) -> Rect;
    /// A point on the canvas, as shares of its width and height.
    fn canvas(&self, x: f32, y: f32) -> Pos2;
    /// A point on a node's title.
    fn title(&self, node: &str) -> Pos2;
    fn click_at(&mut self, at: Pos2, button: PointerButton);
    fn select(&mut self, node: &str);
    fn add_at(&mut self, at: Pos2, search: &str);
    fn wire(&mut self, from: &str, to: &str);
    fn key(&mut self, key: Key);
    fn show_machine(&mut self);
}

impl Graphs for Driver {
    fn def(&self, preset: &str) -> PresetDef {
        def_of(self.session().document(), preset)
    }

    fn spot(&self, name: &str) -> Rect {
        self.harness.get_all_by_label(name).last().unwrap().rect()
    }

    fn canvas(&self, x: f32, y: f32) -> Pos2 {
        self.spot("Graph canvas").lerp_inside(vec2(x, y))
    }

    fn title(&self, node: &str) -> Pos2 {
        self.spot(&format!("{node} node")).center_top() + vec2(0.0, 6.0)
    }

    fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.harness.event(Event::PointerMoved(pos));
        // Long enough that two clicks are not taken for a double one.
        self.harness.run_steps(20);
        for pressed in [true, false] {
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
            self.harness.step();
        }
        self.settle();
    }

    fn select(&mut self, node: &str) {
        self.click_at(self.title(node), PointerButton::Primary);
    }

    fn add_at(&mut self, at: Pos2, search: &str) {
        self.click_at(at, PointerButton::Secondary);
        self.enter(search);
    }

    fn wire(&mut self, from: &str, to: &str) {
        let socket = self.spot(&format!("{from} output")).center() + vec2(2.0, 0.0);
        self.harness.event(Event::PointerMoved(socket));
        self.harness.run_steps(2);
        self.drag(socket, self.title(to));
    }

    fn show_machine(&mut self) {
        self.command("State machine");
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }
}
