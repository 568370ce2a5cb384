//! One thing that the editor can be told to do, and the controls that show it.

use eframe::egui::{self, Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::Session;
use crate::editor::ui::{theme, widgets};

pub struct Command {
    pub label: &'static str,
    pub glyph: &'static str,
    pub tip: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    pub enabled: fn(&Session) -> bool,
    /// Words to follow the label, such as the step that Undo would take back.
    detail: fn(&Session) -> Option<&str>,
    pub run: fn(&Session),
}

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const SHIFT: Modifiers = Modifiers::SHIFT;
pub const PLAIN: Modifiers = Modifiers::NONE;

impl Command {
    pub const fn new(glyph: &'static str, label: &'static str, tip: &'static str, run: fn(&Session)) -> Self {
        Self { label, glyph, tip, shortcut: None, enabled: |_| true, detail: |_| None, run }
    }

    pub const fn key(self, modifiers: Modifiers, key: Key) -> Self {
        Self { shortcut: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    pub const fn when(self, enabled: fn(&Session) -> bool) -> Self {
        Self { enabled, ..self }
    }

    pub const fn detail(self, detail: fn(&Session) -> Option<&str>) -> Self {
        Self { detail, ..self }
    }

    pub fn full_label(&self, session: &Session) -> String {
        (self.detail)(session)
            .map_or_else(|| self.label.to_owned(), |detail| format!("{}: {detail}", self.label))
    }

    pub fn keys(&self, ctx: &egui::Context) -> String {
        let words = |shortcut: KeyboardShortcut| match shortcut.logical_key {
            key @ (Key::OpenBracket | Key::CloseBracket) => key.symbol_or_name().to_owned(),
            _ => shortcut.format(&egui::ModifierNames::NAMES, ctx.os().is_mac()),
        };
        self.shortcut.map(words).unwrap_or_default()
    }

    pub fn tooltip(&self, ctx: &egui::Context) -> String {
        if self.shortcut.is_some() {
            format!("{} ({})", self.tip, self.keys(ctx))
        } else {
            self.tip.to_owned()
        }
    }
}

pub fn has_run(session: &Session) -> bool {
    session.recording().is_some()
}

/// A command's glyph, lit while what it switches is on.
pub fn toggle(ui: &mut Ui, session: &Session, command: &Command, on: bool) {
    let button = Button::selectable(on, command.glyph).small().min_size(egui::Vec2::splat(theme::ROW - 2.0));
    run_by(ui, session, command, button);
}

/// Shows `button` with the command's name and tooltip, and runs the command on a click.
pub fn run_by(ui: &mut Ui, session: &Session, command: &Command, button: Button) {
    let response = widgets::named(ui.add_enabled((command.enabled)(session), button), command.label);
    if response.on_hover_text(command.tooltip(ui.ctx())).clicked() {
        (command.run)(session);
    }
}

/// A command as a line of a menu.
pub fn menu_item(ui: &mut Ui, session: &Session, command: &Command) {
    let label = command.full_label(session);
    let button = Button::new(format!("{}  {label}", command.glyph)).shortcut_text(command.keys(ui.ctx()));
    let response = ui.add_enabled((command.enabled)(session), button);
    if widgets::named(response, &label).on_hover_text(command.tip).clicked() {
        (command.run)(session);
        ui.close();
    }
}

pub type Groups = &'static [&'static [Command]];
