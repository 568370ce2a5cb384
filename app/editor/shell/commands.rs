//! Every command, with its label, tooltip and shortcut. Menus, buttons and the palette all come from here.

use eframe::egui::{self, Key, KeyboardShortcut, ThemePreference};
use egui_phosphor::regular as icon;
use lookout_project::Kind;
use lookout_sim::Recording;

use super::{palette::Palette, shortcuts::Shortcuts};
use crate::editor::{
    features::{
        capture, checks,
        dialogs::{self, Naming},
        export, import, play,
        saving::{self, Next},
    },
    session::{
        Playback, SPEEDS, Session,
        command::{CTRL, Command, Groups, PLAIN, SHIFT, has_run},
        pane::{Pane, Request},
    },
};

fn has_own_file(session: &Session) -> bool {
    session
        .inspected
        .as_ref()
        .is_some_and(|inspected| !inspected.file.is_stock() && inspected.file.kind() != Kind::Project)
}

fn with_inspected(session: &mut Session, act: fn(&mut Session, &lookout_project::FileId)) {
    if let Some(inspected) = session.inspected.clone() {
        act(session, &inspected.file);
    }
}

fn steer(session: &mut Session, act: fn(&mut Playback, &Recording)) {
    if let Some(recording) = session.recording() {
        act(&mut session.playback, &recording);
    }
}

fn change_speed(session: &mut Session, steps: isize) {
    let index = SPEEDS.iter().position(|speed| *speed >= session.playback.speed).unwrap_or(0);
    session.playback.speed = SPEEDS[index.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
}

pub const NEW_PRESET: Command =
    Command::new(icon::SHIELD_PLUS, "New guard preset…", "Make a new kind of guard", |session| {
        Naming::new_file(session, Kind::Preset)
    })
    .key(CTRL, Key::N);
pub const NEW_SCENARIO: Command =
    Command::new(icon::FILM_SLATE, "New scenario…", "Make a scenario to try guards in", |session| {
        Naming::new_file(session, Kind::Scenario)
    });
pub const NEW_LAYER: Command =
    Command::new(icon::STACK, "New layer…", "Make a list of changes, such as a difficulty", |session| {
        Naming::new_file(session, Kind::Layer)
    });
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
    session.project.undo()
})
.key(CTRL, Key::Z)
.when(|session| session.project.undo_label().is_some())
.detail(|session| session.project.undo_label());
const REDO: Command =
    Command::new(icon::ARROW_U_UP_RIGHT, "Redo", "Make the change again", |session| session.project.redo())
        .key(CTRL.plus(SHIFT), Key::Z)
        .when(|session| session.project.redo_label().is_some())
        .detail(|session| session.project.redo_label());
pub const NEW_VARIANT: Command =
    Command::new(icon::GIT_BRANCH, "New variant…", "Make a preset that inherits from this one", |session| {
        with_inspected(session, Naming::variant)
    })
    .when(|session| {
        session.inspected.as_ref().is_some_and(|inspected| inspected.file.kind() == Kind::Preset)
    });
pub const DUPLICATE: Command = Command::new(
    icon::COPY_SIMPLE,
    "Duplicate file…",
    "Copy the inspected file under a new name",
    |session| with_inspected(session, Naming::duplicate),
)
.when(|session| session.inspected.as_ref().is_some_and(|inspected| inspected.file.kind() != Kind::Project));
pub const RENAME: Command = Command::new(
    icon::PENCIL_SIMPLE,
    "Rename file…",
    "Rename the inspected file, and update what refers to it",
    |session| with_inspected(session, Naming::rename),
)
.when(has_own_file);
pub const DELETE: Command =
    Command::new(icon::TRASH, "Delete file…", "Delete the inspected file", |session| {
        with_inspected(session, dialogs::Deletion::open)
    })
    .when(has_own_file);

const PALETTE: Command =
    Command::new(icon::COMMAND, "Command palette…", "Find any command or file by name", |session| {
        session.ask(Palette::of(all()))
    })
    .key(CTRL, Key::P);
const SWITCH_THEME: Command =
    Command::new(icon::CIRCLE_HALF, "Switch dark and light", "Change the colours", |session| {
        let dark = session.ctx.theme() == egui::Theme::Dark;
        session.ctx.set_theme(if dark { ThemePreference::Light } else { ThemePreference::Dark });
    });
const RESET_LAYOUT: Command =
    Command::new(icon::LAYOUT, "Reset the layout", "Put every pane back where it began", |session| {
        session.dock_requests.push(Request::ResetLayout)
    });

pub const PLAY: Command =
    Command::new(icon::PLAY, "Play or pause", "Play or pause", |session| steer(session, Playback::toggle))
        .key(PLAIN, Key::Space)
        .when(has_run);
pub const TO_START: Command =
    Command::new(icon::SKIP_BACK, "Go to the start", "Go to the start", |session| {
        steer(session, |playback, run| playback.go_to(0, run))
    })
    .key(PLAIN, Key::Home)
    .when(has_run);
pub const TO_END: Command = Command::new(icon::SKIP_FORWARD, "Go to the end", "Go to the end", |session| {
    steer(session, |playback, run| playback.go_to(run.ticks(), run))
})
.key(PLAIN, Key::End)
.when(has_run);
pub const TICK_BACK: Command = Command::new(icon::CARET_LEFT, "Back one tick", "Back one tick", |session| {
    steer(session, |playback, run| playback.step(-1, run))
})
.key(PLAIN, Key::ArrowLeft)
.when(has_run);
pub const TICK_FORWARD: Command =
    Command::new(icon::CARET_RIGHT, "Forward one tick", "Forward one tick", |session| {
        steer(session, |playback, run| playback.step(1, run))
    })
    .key(PLAIN, Key::ArrowRight)
    .when(has_run);
pub const EVENT_BACK: Command =
    Command::new(icon::CARET_DOUBLE_LEFT, "Previous event", "Back to the previous event", |session| {
        steer(session, |playback, run| playback.step_to_event(false, run))
    })
    .key(SHIFT, Key::ArrowLeft)
    .when(has_run);
pub const EVENT_FORWARD: Command =
    Command::new(icon::CARET_DOUBLE_RIGHT, "Next event", "Forward to the next event", |session| {
        steer(session, |playback, run| playback.step_to_event(true, run))
    })
    .key(SHIFT, Key::ArrowRight)
    .when(has_run);
pub const LOOP: Command = Command::new(
    icon::REPEAT,
    "Loop",
    "Play the seconds round the playhead over and over. Shift-drag on the timeline marks any loop",
    |session| steer(session, Playback::toggle_loop),
)
.when(has_run);
const WHY: Command =
    Command::new(icon::QUESTION, "Ask why", "Explain the selected guard at this moment", |session| {
        session.dock_requests.push(Request::Show(Pane::Why))
    })
    .key(PLAIN, Key::F2);
pub const PIN: Command = Command::new(
    icon::PUSH_PIN,
    "Pin or unpin the baseline",
    "Pin this run as the baseline, to see what later edits change",
    Session::toggle_baseline,
)
.key(CTRL, Key::B)
.when(Session::can_pin);
const SLOWER: Command =
    Command::new(icon::MINUS, "Slower", "Play more slowly", |session| change_speed(session, -1))
        .key(PLAIN, Key::OpenBracket);
const FASTER: Command = Command::new(icon::PLUS, "Faster", "Play faster", |session| change_speed(session, 1))
    .key(PLAIN, Key::CloseBracket);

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
            &[NEW_PRESET, NEW_SCENARIO, NEW_LAYER],
            &[NEW_PROJECT, OPEN, OPEN_FILE, capture::OPEN, OPEN_STOCK],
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
    ("Edit", &[&[UNDO, REDO], &[NEW_VARIANT, DUPLICATE, RENAME, DELETE]]),
    ("View", &[&[PALETTE], &[SWITCH_THEME, RESET_LAYOUT]]),
    (
        "Run",
        &[
            &[play::TAKE_OVER],
            &[PLAY],
            &[TICK_BACK, TICK_FORWARD, EVENT_BACK, EVENT_FORWARD, TO_START, TO_END],
            &[SLOWER, FASTER, LOOP],
            &[WHY, PIN],
            &[checks::RUN, checks::APPROVE],
        ],
    ),
    ("Help", &[&[SHORTCUTS, ABOUT]]),
];

pub fn all() -> impl Iterator<Item = &'static Command> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
}

pub fn run_shortcuts(ctx: &egui::Context, session: &mut Session) {
    if !session.dialogs.is_empty() {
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
