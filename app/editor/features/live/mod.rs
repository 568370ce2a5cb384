//! Running games: the list of them, the bar of the one that is being tuned, and the commands that steer it.

pub mod bar;
mod devices;
pub mod list;
mod tuning;

use eframe::egui::Key;
use egui_phosphor::regular as icon;
use lookout_runtime::link::Playback;

use crate::editor::session::{
    Session,
    command::{Command, PLAIN},
};

pub const WATCH: Command = Command::new(
    icon::GAME_CONTROLLER,
    "Watch the running game",
    "Show the game that linked last, and tune it as it plays",
    |session| {
        if let Some(game) = session.games.running.last() {
            session.watch(game);
        }
    },
)
.when(|session| !session.games.running.is_empty());
pub const NOW: Command =
    Command::new(icon::FAST_FORWARD, "Jump to now", "Follow the game as it plays", Session::jump_to_now)
        .key(PLAIN, Key::F8)
        .when(|session| session.tuned().is_some() && !session.playback.following);
pub const PAUSE: Command = Command::new(
    icon::PAUSE_CIRCLE,
    "Pause or resume the game",
    "Pause or resume the game itself",
    |session| {
        let Some(tuned) = session.tuned() else { return };
        if tuned.status.playback == Playback::Running { tuned.game.pause() } else { tuned.game.resume() }
    },
)
.key(PLAIN, Key::F6)
.when(is_running);
pub const STEP: Command =
    Command::new(icon::STEPS, "Step the game", "Let the paused game take one step", |session| {
        if let Some(tuned) = session.tuned() {
            tuned.game.step();
        }
        session.jump_to_now();
    })
    .key(PLAIN, Key::F7)
    .when(is_running);
pub const DEVICES: Command = Command::new(
    icon::DEVICES,
    "Link a device…",
    "Let a game on another machine link to this editor",
    devices::Devices::ask,
);

fn is_running(session: &Session) -> bool {
    session.tuned().is_some_and(|tuned| !tuned.has_ended())
}
