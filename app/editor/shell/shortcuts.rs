//! Every shortcut and gesture, by where it works.

use eframe::egui::{Grid, RichText, ScrollArea, Ui};

use crate::editor::{
    session::{Dialog, Flow, Session, command::Groups},
    ui::{
        theme,
        widgets::{buttons, key_hint},
    },
};

const WIDTH: f32 = 820.0;
/// The left column's share of it.
const KEYS_SHARE: f32 = 0.38;

/// What the mouse does, and keys that belong to one pane.
const GESTURES: &[(&str, &[(&str, &str)])] = &[
    ("Everywhere", &[("Change a number", "Drag it, or click and type"), ("Cancel a drag", "Escape")]),
    (
        "Over the preview",
        &[
            ("Pan", "Drag the floor, or scroll with two fingers"),
            ("Zoom", "Mouse wheel, or pinch"),
            ("Frame", "F"),
            ("Take up a tool", "Its key. V or Escape puts it down"),
            ("Pick several things", "Shift and click, or Shift and drag a box"),
            ("Copy, paste, duplicate", "Ctrl+C, Ctrl+V, Ctrl+D"),
            ("Place without snapping", "Hold Ctrl"),
            ("Play as the intruder", "WASD or mouse, Shift run, C crouch, Q throw, F shoot"),
        ],
    ),
    (
        "In the outliner",
        &[
            ("Select several things", "Ctrl and click, Shift and click, or click a heading"),
            ("Frame a thing", "Double-click it"),
        ],
    ),
    (
        "Over the timeline",
        &[
            ("Zoom", "Wheel over the ruler, Ctrl and the wheel, or pinch"),
            ("Pan", "Shift and the wheel, or drag the bar under it"),
            ("Mark a loop", "Shift and drag"),
            ("Make a check of an event", "Right-click it"),
        ],
    ),
    (
        "Over a graph",
        &[
            ("Pan", "Right-drag, or scroll with two fingers"),
            ("Frame", "F"),
            ("Add a node", "A, or a right-click"),
            ("Copy, paste, duplicate", "Ctrl+C, Ctrl+V, Ctrl+D"),
            ("Rename a node", "Enter, or a double-click"),
            ("Make a group of states", "Ctrl+Shift+G"),
            ("Set a breakpoint", "F9, on a state or a transition"),
        ],
    ),
    ("Over a curve", &[("Add a point", "Click"), ("Delete a point", "Right-click it, or Delete")]),
];

/// With each menu's title and commands.
pub struct Shortcuts(pub &'static [(&'static str, Groups)]);

fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(theme::of(ui).accent));
    ui.end_row();
}

fn line(ui: &mut Ui, what: &str, how: &str) {
    ui.label(what.trim_end_matches('…'));
    ui.weak(key_hint(ui, how));
    ui.end_row();
}

fn keys(ui: &mut Ui, menus: &[(&str, Groups)]) {
    // Playing is what a newcomer looks for first.
    let (run, others): (Vec<_>, Vec<_>) = menus.iter().partition(|(title, _)| *title == "Run");
    for (title, groups) in run.into_iter().chain(others) {
        heading(ui, title);
        for command in groups.iter().copied().flatten().filter(|command| command.shortcut.is_some()) {
            line(ui, command.label, &command.keys(ui.ctx()));
        }
    }
}

fn gestures(ui: &mut Ui) {
    for (title, lines) in GESTURES {
        heading(ui, title);
        lines.iter().for_each(|(what, how)| line(ui, what, how));
    }
}

impl Dialog for Shortcuts {
    fn title(&self) -> String {
        "Mouse and keyboard".to_owned()
    }

    fn width(&self) -> f32 {
        WIDTH
    }

    fn show(&mut self, ui: &mut Ui, _: &Session) -> Flow {
        let height = ui.ctx().content_rect().height() * 0.8 - 4.0 * theme::ROW;
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.auto_shrink([false, true]).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let keys: &dyn Fn(&mut Ui) = &|ui| keys(ui, self.0);
                for (name, rows) in [("keys", keys), ("gestures", &gestures)] {
                    ui.vertical(|ui| {
                        ui.set_min_width(WIDTH * KEYS_SHARE);
                        Grid::new(name).min_row_height(18.0).spacing([16.0, 1.0]).show(ui, rows);
                    });
                }
            });
        });
        buttons(ui, "Close", true, &[]).map_or(Flow::Stay, |_| Flow::Close)
    }
}
