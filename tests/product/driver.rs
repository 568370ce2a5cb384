//! Drives the editor as a designer would, with no window.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};
use lookout::{Editor, Session};
use lookout_project::Project;

pub const CTRL: Modifiers = Modifiers::COMMAND;

/// Only a hung test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Driver {
    pub harness: Harness<'static, Editor>,
}

/// A folder with its own copy of the stock project.
pub fn new_project() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    Project::stock(lookout::stock()).save_as(folder.path()).unwrap();
    folder
}

impl Driver {
    pub fn stock() -> Self {
        Self::with(Project::stock(lookout::stock()))
    }

    pub fn open(path: &Path) -> Self {
        Self::with(Project::open(path, lookout::stock()).unwrap())
    }

    /// The stock project, launched with what an earlier launch stored.
    pub fn remembering(storage: &'static dyn eframe::Storage) -> Self {
        Self::launch(Project::stock(lookout::stock()), Some(storage))
    }

    fn with(project: Project) -> Self {
        Self::launch(project, None)
    }

    fn launch(project: Project, storage: Option<&'static dyn eframe::Storage>) -> Self {
        let builder = Harness::builder().with_size([1500.0, 940.0]).with_step_dt(1.0 / 60.0);
        let mut driver = Self {
            harness: builder.build_eframe(|creation| {
                creation.storage = storage;
                Editor::new(creation, project)
            }),
        };
        driver.settle();
        driver
    }

    /// Goes to the workspace of the graphs.
    pub fn in_logic(mut self) -> Self {
        self.press(CTRL, Key::Num2);
        self
    }

    pub fn session(&self) -> &Session {
        self.harness.state().session()
    }

    /// Runs frames until `done`, for what happens on other threads.
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(3));
            self.harness.step();
        }
    }

    /// Runs frames until the input is handled and the re-run is on screen.
    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        self.wait_until("the re-run", |driver| driver.session().is_settled());
        self.harness.run_steps(2);
    }

    /// Clicks the widget with this name. Of several, the last is the one on top.
    pub fn click(&mut self, name: &str) {
        self.harness.get_all_by_label(name).last().unwrap().click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types into whatever has the keyboard.
    pub fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Replaces the text that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.press(CTRL, Key::A);
        self.type_text(text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn set_number(&mut self, name: &str, text: &str) {
        self.harness.get_all_by_role_and_label(Role::SpinButton, name).next().unwrap().click();
        self.settle();
        self.enter(text);
    }

    /// Runs a command, or opens a file or a pane, through the palette.
    pub fn command(&mut self, name: &str) {
        self.press(CTRL, Key::P);
        self.enter(name);
    }

    pub fn pointer(&mut self, pos: Pos2, pressed: bool) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.harness.run_steps(2);
    }

    /// Presses at `from` and moves to `to` over several frames, without letting go.
    pub fn hold_and_move(&mut self, from: Pos2, to: Pos2) {
        self.pointer(from, true);
        for step in 1..=6 {
            self.harness.event(Event::PointerMoved(from.lerp(to, step as f32 / 6.0)));
            self.harness.step();
        }
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hold_and_move(from, to);
        self.pointer(to, false);
        self.settle();
    }

    /// Whether any widget's name or text contains this.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The text of a file in the open document.
    pub fn text(&self, kind: lookout_project::Kind, name: &str) -> String {
        let document = self.session().document();
        document.text(&document.find(kind, name).unwrap()).unwrap().to_owned()
    }
}
