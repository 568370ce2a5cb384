//! What the two sides say. Nothing here names a file.
//!
//! The editor greets first, so a game never sends its token to some other program. The game answers with its
//! own greeting, and the editor with [`ToGame::Welcome`] or a refusal.

use serde::{Deserialize, Serialize};

use super::{Breakpoint, Ending};
use crate::{GuardId, Layer, Preset, world::Call};

/// Raise it when a message changes between releases.
const PROTOCOL: u32 = 1;

/// The first message each way. Every version must be able to read it, so its fields never change.
#[derive(Serialize, Deserialize)]
pub(super) struct Greeting {
    protocol: u32,
    pub version: String,
    pub name: String,
    pub token: String,
}

impl Greeting {
    pub fn new(name: &str, token: &str) -> Self {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Self { protocol: PROTOCOL, version, name: name.to_owned(), token: token.to_owned() }
    }

    /// The editor works out what guards think by its own rules, so those must be the game's.
    pub fn check_versions(game: &Self, editor: &Self) -> Result<(), Ending> {
        if (game.protocol, &game.version) == (editor.protocol, &editor.version) {
            return Ok(());
        }
        Err(Ending::refused(format!(
            "the versions do not match: the game has Lookout {} (protocol {}), and the editor is {} (protocol {})",
            game.version, game.protocol, editor.version, editor.protocol
        )))
    }
}

/// `C` is a call, or a reference to one.
#[derive(Serialize, Deserialize)]
pub(super) enum ToEditor<C = Call> {
    /// The first is always a [`Call::Resume`].
    Call(C),
    Playback(PauseReport),
    Refused(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToGame {
    Welcome,
    Order(Order),
    Refused(String),
}

/// Reads as the `Refused` of either side.
#[derive(Serialize)]
pub(super) enum Refusal<'a> {
    Refused(&'a str),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Order {
    Edit(Edit),
    Breakpoints(Vec<Breakpoint>),
    Pause,
    Step,
    Resume,
    /// The editor is still responding, so its pause may go on.
    Heartbeat,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Edit {
    Preset(Preset),
    Layer(Layer),
    Layers(Vec<Layer>),
}

impl Edit {
    /// Whether `earlier` makes no difference once this has been applied.
    pub(super) fn replaces(&self, earlier: &Self) -> bool {
        match self {
            Self::Preset(new) => matches!(earlier, Self::Preset(old) if old.name() == new.name()),
            Self::Layer(new) => matches!(earlier, Self::Layer(old) if old.name() == new.name()),
            Self::Layers(_) => matches!(earlier, Self::Layers(_)),
        }
    }
}

/// Whether a game is standing still for an editor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Playback {
    /// No editor asks it to pause.
    #[default]
    Running,
    /// It has been asked, and has not stopped yet. One that never calls
    /// [`link_paused`](crate::World::link_paused) stays like this.
    Pausing,
    /// It has stopped.
    Paused,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PauseReport {
    pub playback: Playback,
    pub hit: Option<(GuardId, Breakpoint)>,
}
