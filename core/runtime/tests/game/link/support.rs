use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use ciborium::{Value, cbor};
use lookout_runtime::{link::*, *};
use tempfile::TempDir;

use crate::yard::*;

/// Waits for something that must happen. The limit only turns a hang into a failure.
#[track_caller]
pub fn until<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

/// Quick to send and to read.
pub fn watchman(range: f32) -> Preset {
    Preset::from_ron("watchman", &format!("Preset(format: 1, sight: (range: {range:?}))")).unwrap()
}

pub fn options(folder: &Path) -> ListenOptions {
    let mut options = ListenOptions::default();
    options.folder = Some(folder.into());
    options
}

pub fn listen(folder: &Path) -> Listener {
    Listener::open(options(folder), || ()).unwrap()
}

/// For a listener that one game is joining.
#[track_caller]
pub fn joined(listener: &Listener) -> Game {
    match until(|| listener.poll().pop()) {
        News::Joined(game) => game,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
pub fn refusal(listener: &Listener) -> String {
    match until(|| listener.poll().pop()) {
        News::Refused(text) => text,
        other => panic!("{other:?}"),
    }
}

/// The game's next line of log that has these words.
#[track_caller]
pub fn logged(world: &mut World, words: &str) -> String {
    until(|| {
        world.link_paused();
        std::iter::from_fn(|| world.next_link_message()).find(|line| line.contains(words))
    })
}

/// A game and an editor that are linked.
pub struct Pair {
    pub world: World,
    pub listener: Listener,
    pub game: Game,
    pub folder: TempDir,
}

impl Pair {
    pub fn new(world: World) -> Self {
        Self::with(world, |_| ())
    }

    pub fn with(mut world: World, change: impl FnOnce(&mut ListenOptions)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut options = options(folder.path());
        change(&mut options);
        let listener = Listener::open(options, || ()).unwrap();
        world.link(Link::new("Heist").in_folder(folder.path()));
        Self { world, game: joined(&listener), listener, folder }
    }

    /// The capture, once it has the game's latest step.
    #[track_caller]
    pub fn caught_up(&self) -> Capture {
        caught_up(&self.game, &self.world)
    }

    /// One frame of each side. The game steps unless it is paused.
    pub fn frame(&mut self) {
        self.listener.poll();
        if !self.world.link_paused() {
            wait(&mut self.world, 1);
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, holds: impl Fn(&Status) -> bool) -> Status {
        until(|| {
            self.frame();
            Some(self.game.status()).filter(&holds)
        })
    }
}

#[track_caller]
pub fn caught_up(game: &Game, world: &World) -> Capture {
    until(|| game.capture().filter(|capture| capture.time(capture.steps() - 1) == Some(world.now())))
}

/// One end of a link, played by hand.
pub struct Wire(pub TcpStream);

pub fn encoded(message: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(message, &mut bytes).unwrap();
    bytes
}

pub fn framed(payload: &[u8]) -> Vec<u8> {
    let length = payload.len() as u32;
    [[length, !length, crc32fast::hash(payload)].map(u32::to_le_bytes).as_flattened(), payload].concat()
}

pub fn greeting(protocol: u32, version: &str, token: &str) -> Value {
    cbor!({ "protocol" => protocol, "version" => version, "name" => "Fake", "token" => token }).unwrap()
}

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

impl Wire {
    /// A game that the listener has let in.
    pub fn game(listener: &Listener) -> (Self, Game) {
        let mut wire = Self(TcpStream::connect(listener.address()).unwrap());
        wire.send(&greeting(1, VERSION, listener.token()));
        (wire, joined(listener))
    }

    /// An editor that the world has connected to, and that has not greeted it yet.
    pub fn silent_editor(world: &mut World) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap();
        world.link(Link::new("Heist").at(port.local_addr().unwrap().to_string(), "a secret"));
        Self(port.accept().unwrap().0)
    }

    /// An editor that has let the world in.
    pub fn editor(world: &mut World) -> Self {
        let mut wire = Self::silent_editor(world);
        wire.send(&greeting(1, VERSION, ""));
        wire.frame().unwrap();
        wire.send(&"Welcome".into());
        wire
    }

    pub fn send(&mut self, message: &Value) {
        self.write(&framed(&encoded(message)));
    }

    /// The other side may have hung up already.
    pub fn write(&mut self, bytes: &[u8]) {
        let _ = self.0.write_all(bytes);
    }

    pub fn frame(&mut self) -> Option<Vec<u8>> {
        let mut header = [[0; 4]; 3];
        self.0.read_exact(header.as_flattened_mut()).ok()?;
        let mut payload = vec![0; u32::from_le_bytes(header[0]) as usize];
        self.0.read_exact(&mut payload).ok().map(|()| payload)
    }

    /// Reads until the other side hangs up, and returns the reason that it gave.
    pub fn reason(mut self) -> String {
        let last = std::iter::from_fn(|| self.frame()).last().unwrap();
        let message: Value = ciborium::from_reader(&last[..]).unwrap();
        let (key, reason) = &message.as_map().unwrap()[0];
        assert_eq!(key.as_text(), Some("Refused"));
        reason.as_text().unwrap().to_owned()
    }
}
