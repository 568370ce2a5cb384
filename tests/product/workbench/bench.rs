//! The editor on one scenario, driven in metres and seconds.

use std::ops::{Deref, DerefMut};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;
use lookout_schema::{Described, parse};
use lookout_sim::def::{Point, ScenarioDef};

use crate::{
    driver::{CTRL, Driver},
    program::folder,
};

pub const FILE: &str = "bench.scenario.ron";

pub struct Bench {
    driver: Driver,
    pub folder: tempfile::TempDir,
    origin: Pos2,
    /// Points to a metre.
    scale: f32,
}

impl Deref for Bench {
    type Target = Driver;
    fn deref(&self) -> &Driver {
        &self.driver
    }
}

impl DerefMut for Bench {
    fn deref_mut(&mut self) -> &mut Driver {
        &mut self.driver
    }
}

pub fn ron<D: Described>(text: &str) -> D {
    D::from_node(&parse(text, 0).unwrap()).unwrap()
}

impl Bench {
    /// A scenario of 10 s on a floor of 40 by 24 m, with more fields for its level and for itself.
    pub fn new(level: &str, fields: &str) -> Self {
        let text = format!(
            "Scenario(\n    format: 1,\n    duration: 10.0,\n    \
             level: (bounds: (min: (-20.0, -12.0), max: (20.0, 12.0)), {level}),\n    {fields}\n)\n"
        );
        let folder = folder(&[(FILE, &text)]);
        let driver = Driver::open(&folder.path().join(FILE));
        let mut bench = Self { driver, folder, origin: Pos2::ZERO, scale: 1.0 };
        bench.survey();
        bench
    }

    /// Finds where the ground is on screen, by placing two clouds freely and taking them back.
    pub fn survey(&mut self) {
        let canvas = self.harness.get_by_role_and_label(Role::Unknown, "Level").rect();
        let (centre, apart) = (canvas.center(), 200.0);
        self.click("Smoke tool");
        let [first, second] = [centre, centre + vec2(apart, 0.0)].map(|at| {
            self.with_keys(CTRL, |bench| bench.click_screen(at, PointerButton::Primary));
            let cloud = self.def().level.smoke.pop().unwrap();
            self.press(CTRL, Key::Z);
            cloud.at
        });
        self.scale = apart / (second[0] - first[0]);
        self.origin = centre - vec2(first[0], -first[1]) * self.scale;
        self.key(Key::V);
    }

    pub fn at(&self, [x, y]: Point) -> Pos2 {
        self.origin + vec2(x, -y) * self.scale
    }

    /// A point so many points from a place on the ground.
    pub fn beside(&self, place: Point, by: Vec2) -> Pos2 {
        self.at(place) + by
    }

    pub fn def(&self) -> ScenarioDef {
        ron(&self.text(Kind::Scenario, "bench"))
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn with_keys(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        act(self);
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.harness.step();
    }

    pub fn point_at(&mut self, place: Point) {
        let at = self.at(place);
        self.harness.event(Event::PointerMoved(at));
        self.harness.run_steps(2);
    }

    pub fn click_screen(&mut self, pos: Pos2, button: PointerButton) {
        self.harness.event(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.settle();
    }

    pub fn click_at(&mut self, place: Point) {
        self.click_screen(self.at(place), PointerButton::Primary);
    }

    pub fn choose_at(&mut self, at: Pos2, item: &str) {
        self.click_screen(at, PointerButton::Secondary);
        self.click(item);
    }

    pub fn drag_ground(&mut self, from: Point, to: Point) {
        let (from, to) = (self.at(from), self.at(to));
        self.drag(from, to);
    }

    /// The place of a time in the timeline's row with this name.
    pub fn in_row(&self, row: &str, seconds: f32) -> Pos2 {
        let track = self.harness.get_by_label("Timeline scrubber").rect().x_range().shrink(4.0);
        let row = self.harness.get_by_label(row).rect();
        Pos2::new(track.min + track.span() * seconds / 10.0, row.center().y)
    }

    pub fn scrub_to(&mut self, seconds: f32) {
        self.click_screen(self.in_row("Timed actions", seconds), PointerButton::Primary);
    }

    /// Holds keys for so many frames, each of which is a tick.
    pub fn hold(&mut self, keys: &[Key], frames: usize) {
        for (pressed, frames) in [(true, frames), (false, 0)] {
            let event = |&key| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            self.harness.input_mut().events.extend(keys.iter().map(event));
            self.harness.run_steps(frames);
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.session().project.undo_label()
    }
}
