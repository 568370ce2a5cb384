use eframe::egui::{Grid, ScrollArea, Ui};

use super::{Dialog, Flow, buttons};
use crate::editor::{Session, commands};

/// What the mouse does, and keys that belong to one pane.
const GESTURES: &[(&str, &str)] = &[
    ("Pan the preview", "Drag the floor, or scroll with two fingers"),
    ("Zoom the preview", "Mouse wheel, or pinch"),
    ("Frame the selection, or the level", "F, over the preview"),
    ("Take up a tool", "Its key, over the preview. V or Escape puts it down"),
    ("Pick several things", "Shift and click, or Shift and drag a box"),
    ("Copy, paste, duplicate, delete", "Ctrl+C, Ctrl+V, Ctrl+D, Delete, over the preview"),
    ("Place without snapping", "Hold Ctrl"),
    ("While playing as the intruder", "WASD or arrows, Shift run, C crouch, Q throw, F shoot"),
    ("Zoom the timeline", "Mouse wheel over the ruler, Ctrl and the wheel, or pinch"),
    ("Pan the timeline", "Shift and the wheel, or drag the bar under it"),
    ("Mark a loop", "Shift-drag on the timeline"),
    ("Add a point to a curve", "Click the plot"),
    ("Delete a curve's point", "Right-click it, or Delete over the plot"),
    ("Pan a graph", "Drag with the right button, or scroll with two fingers"),
    ("Add a node", "A or a right-click, over a graph"),
    ("Copy, paste, duplicate nodes", "Ctrl+C, Ctrl+V, Ctrl+D"),
    ("Rename a node", "Enter, or a double-click"),
    ("Set a breakpoint", "F9, on a state or a transition"),
    ("Make a check of an event", "Right-click it, on the timeline or in the list"),
    ("Change a number", "Drag it, or click and type"),
    ("Cancel a drag", "Escape"),
];

pub struct Shortcuts;

impl Dialog for Shortcuts {
    fn title(&self) -> String {
        "Mouse and keyboard".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Session) -> Flow {
        let ctx = ui.ctx().clone();
        let keys = commands::all()
            .filter(|command| command.shortcut.is_some())
            .map(|command| (command.label, command.keys(&ctx)));
        let rows = GESTURES.iter().map(|(what, how)| (*what, (*how).to_owned())).chain(keys);
        ScrollArea::vertical().max_height(ctx.content_rect().height() * 0.7).auto_shrink([false, true]).show(
            ui,
            |ui| {
                Grid::new("shortcuts").spacing([24.0, 1.0]).show(ui, |ui| {
                    for (what, how) in rows {
                        ui.label(what.trim_end_matches('…'));
                        ui.weak(how);
                        ui.end_row();
                    }
                });
            },
        );
        buttons(ui, "Close", true, &[]).map_or(Flow::Stay, |_| Flow::Close)
    }
}
