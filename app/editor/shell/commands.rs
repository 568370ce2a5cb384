//! The list of every command, from which the menus, the palette and the shortcuts come.

use eframe::egui::{self, Key, KeyboardShortcut, ThemePreference};
use egui_phosphor::regular as icon;

use super::{palette::Palette, shortcuts::Shortcuts};
use crate::editor::{
    features::{
        capture, checks, export, import, live, mission, play,
        playback::{self, EVENT_BACK, EVENT_FORWARD, TICK_BACK, TICK_FORWARD},
        playtests,
        project_tree::commands as files,
        saving::{self, Next},
    },
    session::{
        Session, Workspace,
        command::{CTRL, Command, Groups, PLAIN, SHIFT},
        pane::{Pane, Request},
    },
};

const NEW_PROJECT: Command = Command::new(
    icon::FOLDER_PLUS,
    "New project…",
    "Start a project in a folder",
    saving::ask_for_new_project,
);
const OPEN: Command =
    Command::new(icon::FOLDER_OPEN, "Open project…", "Open a project's folder", |session| {
        saving::ask_for_project(session)
    })
    .key(CTRL, Key::O);
const OPEN_FILE: Command =
    Command::new(icon::FILE, "Open file…", "Open one file, with the project that it is in", |session| {
        saving::ask_for_file(session)
    })
    .key(CTRL.plus(SHIFT), Key::O);
const OPEN_STOCK: Command = Command::new(
    icon::PACKAGE,
    "Open the stock project",
    "Open the built-in guards and scenarios",
    |session| saving::after_saving(session, Next::OpenStock),
);
const SAVE: Command = Command::new(icon::FLOPPY_DISK, "Save", "Save every changed file", |session| {
    saving::save(session, Next::Nothing)
})
.key(CTRL, Key::S);
pub const SAVE_AS: Command = Command::new(
    icon::COPY,
    "Save a copy as my project…",
    "Copy the whole project to a folder, and carry on there",
    |session| saving::ask_where(session, Next::Nothing),
)
.key(CTRL.plus(SHIFT), Key::S);
pub const EXPORT: Command =
    Command::new(icon::EXPORT, "Export", "Write the presets to the game's folder", export::export)
        .key(CTRL, Key::E);
pub const EXPORT_SETTINGS: Command = Command::new(
    icon::GEAR,
    "Export settings…",
    "Choose where and how to export",
    export::ExportDialog::open,
)
.key(CTRL.plus(SHIFT), Key::E);
const QUIT: Command = Command::new(icon::SIGN_OUT, "Quit", "Close Lookout", |session| {
    saving::after_saving(session, Next::Quit)
})
.key(CTRL, Key::Q);

const UNDO: Command = Command::new(icon::ARROW_U_UP_LEFT, "Undo", "Take back the last change", |session| {
    session.queue(|session| session.project.undo())
})
.key(CTRL, Key::Z)
.when(|session| session.project.undo_label().is_some())
.detail(|session| session.project.undo_label());
const REDO: Command = Command::new(icon::ARROW_U_UP_RIGHT, "Redo", "Make the change again", |session| {
    session.queue(|session| session.project.redo())
})
.key(CTRL.plus(SHIFT), Key::Z)
.when(|session| session.project.redo_label().is_some())
.detail(|session| session.project.redo_label());
/// In the order of [`Workspace::ALL`].
pub const WORKSPACES: &[Command] = &[
    Command::new(
        Workspace::Tune.glyph(),
        "Tune workspace",
        "Change a guard's settings and watch what they do",
        |session| session.open_workspace(Workspace::Tune),
    )
    .key(CTRL, Key::Num1),
    Command::new(
        Workspace::Logic.glyph(),
        "Logic workspace",
        "Edit a guard's state machine and curves",
        |session| session.open_workspace(Workspace::Logic),
    )
    .key(CTRL, Key::Num2),
    Command::new(
        Workspace::Level.glyph(),
        "Level workspace",
        "Draw the level and place its guards",
        |session| session.open_workspace(Workspace::Level),
    )
    .key(CTRL, Key::Num3),
    Command::new(
        Workspace::Review.glyph(),
        "Review workspace",
        "See what happened and why, with checks and analysis",
        |session| session.open_workspace(Workspace::Review),
    )
    .key(CTRL, Key::Num4),
];
const PALETTE: Command = Command::new(
    icon::COMMAND,
    "Command palette…",
    "Find any command, file, guard or door by name",
    |session| session.ask(Palette::of(all())),
)
.key(CTRL, Key::P);
const SWITCH_THEME: Command =
    Command::new(icon::CIRCLE_HALF, "Switch dark and light", "Change the colours", |session| {
        let dark = session.ctx.theme() == egui::Theme::Dark;
        session.ctx.set_theme(if dark { ThemePreference::Light } else { ThemePreference::Dark });
    });
const RESET_LAYOUT: Command = Command::new(
    icon::LAYOUT,
    "Reset the layout",
    "Put the panes of this workspace back where they began",
    |session| session.ask_dock(Request::ResetLayout),
);

const WHY: Command =
    Command::new(icon::QUESTION, "Ask why", "Explain the selected guard at this moment", |session| {
        session.show_pane(Pane::Why)
    })
    .key(PLAIN, Key::F2);
const SHORTCUTS: Command =
    Command::new(icon::KEYBOARD, "Mouse and keyboard", "List every shortcut", |session| {
        session.ask(Shortcuts(MENUS))
    })
    .key(PLAIN, Key::F1);
const ABOUT: Command = Command::new(icon::INFO, "About Lookout", "The version and the licence", |session| {
    session.tell(
        concat!("Lookout ", env!("CARGO_PKG_VERSION")),
        vec![env!("CARGO_PKG_DESCRIPTION"), env!("CARGO_PKG_LICENSE")],
    );
});

/// Each menu, with its commands in groups.
pub const MENUS: &[(&str, Groups)] = &[
    (
        "File",
        &[
            &[files::NEW_PRESET, files::NEW_SCENARIO, files::NEW_LAYER, files::NEW_PART],
            &[NEW_PROJECT, OPEN, OPEN_FILE, capture::OPEN, playtests::OPEN, OPEN_STOCK],
            &[
                import::LINK_LEVEL,
                import::UNLINK_LEVEL,
                import::MOVE_OUT,
                import::COPY_IN,
                import::LAY_PICTURE,
            ],
            &[SAVE, SAVE_AS],
            &[EXPORT, EXPORT_SETTINGS],
            &[QUIT],
        ],
    ),
    ("Edit", &[&[UNDO, REDO], &[files::NEW_VARIANT, files::DUPLICATE, files::RENAME, files::DELETE]]),
    ("View", &[WORKSPACES, &[PALETTE], &[SWITCH_THEME, RESET_LAYOUT]]),
    (
        "Run",
        &[
            &[play::TAKE_OVER],
            &[mission::PLAY, mission::WATCH, mission::EDIT],
            &[playback::PLAY],
            &[TICK_BACK, TICK_FORWARD, EVENT_BACK, EVENT_FORWARD, playback::TO_START, playback::TO_END],
            &[playback::SLOWER, playback::FASTER, playback::LOOP],
            &[WHY, playback::PIN],
            &[checks::RUN, checks::APPROVE],
            &[live::WATCH, live::PAUSE, live::STEP, live::NOW, capture::MAKE_SCENARIO, live::DEVICES],
        ],
    ),
    ("Help", &[&[SHORTCUTS, ABOUT]]),
];

pub fn all() -> impl Iterator<Item = &'static Command> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
}

pub fn run_shortcuts(ctx: &egui::Context, session: &Session) {
    if !session.window.dialogs.is_empty() {
        return;
    }
    let typing = ctx.egui_wants_keyboard_input();
    let mut bound: Vec<_> = all().filter_map(|command| Some((command.shortcut?, command))).collect();
    bound.push((KeyboardShortcut::new(CTRL, Key::Y), &REDO));
    // egui ignores an extra Shift, so Ctrl+Shift+Z must be tried before Ctrl+Z.
    bound.sort_by_key(|(shortcut, _)| !shortcut.modifiers.shift);
    for (shortcut, command) in bound {
        let for_the_field = typing && !shortcut.modifiers.command
            || ctx.text_edit_focused() && [Key::Z, Key::Y].contains(&shortcut.logical_key);
        if !for_the_field
            && ctx.input_mut(|input| input.consume_shortcut(&shortcut))
            && (command.enabled)(session)
        {
            (command.run)(session);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_commands_share_a_shortcut_or_a_label() {
        let commands: Vec<_> = super::all().collect();
        for (index, command) in commands.iter().enumerate() {
            for other in &commands[..index] {
                assert_ne!(command.label, other.label);
                assert!(
                    command.shortcut.is_none() || command.shortcut != other.shortcut,
                    "{} and {}",
                    command.label,
                    other.label
                );
            }
        }
    }
}
