//! What a screen reader finds.

use std::collections::BTreeSet;

use eframe::egui::{Key, Modifiers, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::Driver;

/// The roles of what can be pressed, dragged or typed in.
const CONTROLS: [Role; 11] = [
    Role::Button,
    Role::CheckBox,
    Role::ComboBox,
    Role::Link,
    Role::MultilineTextInput,
    Role::ProgressIndicator,
    Role::RadioButton,
    Role::Slider,
    Role::SpinButton,
    Role::Tab,
    Role::TextInput,
];

/// Icons are characters for private use, which are read out as noise or not at all.
fn is_icon(character: char) -> bool {
    ('\u{e000}'..='\u{f8ff}').contains(&character)
}

struct Tour {
    editor: Driver,
    unnamed: BTreeSet<String>,
}

impl Tour {
    fn new() -> Self {
        Self { editor: Driver::stock(), unnamed: BTreeSet::new() }
    }

    fn look(&mut self, place: &str) {
        let all = self.editor.harness.root().children_recursive().map(|node| node.accesskit_node());
        let controls: Vec<_> = all.filter(|node| CONTROLS.contains(&node.role())).collect();
        assert!(controls.len() > 20, "{place} has only {} controls", controls.len());
        for node in controls {
            let name = node.label().unwrap_or_default();
            if !name.contains(char::is_alphanumeric) || name.contains(is_icon) {
                self.unnamed.insert(format!(
                    "{place}: {:?} {name:?} at {:?}",
                    node.role(),
                    node.bounding_box()
                ));
            }
        }
    }

    fn command(&mut self, name: &str) {
        self.editor.command(name);
        self.look(name);
    }

    fn click(&mut self, name: &str) {
        self.editor.click(name);
        self.look(name);
    }

    /// Looks at a menu or a dialog, and closes it.
    fn peek(&mut self, open: fn(&mut Self, &str), name: &str) {
        open(self, name);
        self.editor.press(Modifiers::NONE, Key::Escape);
    }

    fn end(self) {
        assert!(self.unnamed.is_empty(), "{}", Vec::from_iter(self.unnamed).join("\n"));
    }
}

#[test]
fn every_control_of_every_pane_has_a_name_in_words() {
    let mut tour = Tour::new();
    tour.editor.command("trooper-under-fire");
    tour.editor.command("Next event");
    tour.command("Pin or unpin the baseline");
    tour.editor.set_number("Range", "5");
    let panes = "Outliner, Mission, Compare, Preview, Overview, Curves, State machine, Card, Why, Inspector, Events, Problems, \
                 Checks, Timeline, Analysis";
    panes.split(", ").for_each(|pane| tour.command(&format!("Show {pane}")));
    ["Sweep", "Rank", "Solve", "Map"].into_iter().for_each(|tool| tour.click(tool));
    tour.command("Show State machine");
    tour.editor.harness.get_all_by_label_contains("Danger").next().unwrap().click();
    tour.editor.settle();
    tour.look("a transition");
    ["scenario trooper-under-fire", "layer hard"].into_iter().for_each(|file| tour.click(file));
    tour.end();
}

#[test]
fn every_control_of_the_menus_and_dialogs_has_a_name_in_words() {
    let mut tour = Tour::new();
    for menu in ["File", "Edit", "View", "Run", "Help", "Overlays", "Snap", "Add a pane beside Preview"] {
        tour.peek(Tour::click, menu);
    }
    tour.command("Logic workspace");
    tour.peek(Tour::click, "Add node");
    for dialog in ["Command palette", "New guard preset", "Export settings", "Open project", "Delete file"] {
        tour.peek(Tour::command, dialog);
    }
    tour.end();
}
