//! Each side is a real process, killed at seeded moments. It is this test program, started again as a peer.

use std::{
    env,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{self, Child, Command, Stdio},
    thread,
    time::Duration,
};

use lookout_runtime::link::*;
use rand_pcg::{Pcg32, rand_core::Rng};

use super::support::*;
use crate::yard::*;

const PEER_FOLDER: &str = "LOOKOUT_TEST_PEER_FOLDER";

/// Killed when it is dropped.
struct Peer(Child);

impl Peer {
    /// Runs the calling test again, and waits until it is ready.
    fn start(folder: &Path) -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(PEER_FOLDER, folder);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("ready")));
        Self(child)
    }

    /// The folder of port files, if this process is a peer. It then ends if its parent does.
    fn folder() -> Option<PathBuf> {
        let folder = env::var_os(PEER_FOLDER)?;
        thread::spawn(|| {
            let _ = io::stdin().read(&mut [0]);
            process::exit(0)
        });
        Some(folder.into())
    }

    fn kill(mut self) {
        assert!(self.0.try_wait().unwrap().is_none(), "the peer crashed");
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// Whatever a designer might do next.
fn meddle(game: &Game, random: &mut Pcg32) {
    match random.next_u32() % 8 {
        0 => game.send_preset(&watchman((random.next_u32() % 20) as f32)).unwrap(),
        1 | 2 => game.pause(),
        3 => game.step(),
        4 => game.resume(),
        _ => _ = game.capture(),
    }
}

fn games(listener: &Listener) -> impl Iterator<Item = Game> + use<> {
    listener.poll().into_iter().map(|news| match news {
        News::Joined(game) => game,
        other => panic!("{other:?}"),
    })
}

/// From before the greeting to well into the run.
fn moment(random: &mut Pcg32) -> u32 {
    (random.next_u32() % 64) >> (random.next_u32() % 4)
}

const FRAME: Duration = Duration::from_micros(500);

#[test]
fn a_game_goes_on_when_its_editor_is_killed_at_a_hundred_seeded_moments() {
    let random = &mut Pcg32::new(1, 1);
    if let Some(folder) = Peer::folder() {
        let (listener, mut linked) = (listen(&folder), Vec::new());
        println!("ready");
        loop {
            linked.extend(games(&listener));
            linked.iter().for_each(|game| meddle(game, random));
            thread::sleep(FRAME);
        }
    }
    let (folder, mut world) = (tempfile::tempdir().unwrap(), duel(&watchman(15.0)).0);
    for _ in 0..100 {
        let editor = Peer::start(folder.path());
        world.link(Link::new("Heist").in_folder(folder.path()));
        for _ in 0..moment(random) {
            if !world.link_paused() {
                wait(&mut world, 1);
            }
            thread::sleep(FRAME);
        }
        editor.kill();
        let line = until(|| {
            world.link_paused();
            world.next_link_message().filter(|line| !line.ends_with("is linked"))
        });
        assert!(line.ends_with("has gone") || line.contains("cannot be reached"), "{line}");
        until(|| (!world.link_paused()).then_some(()));
        wait(&mut world, 1);
    }
    let listener = listen(folder.path());
    let game = joined(&listener);
    until(|| {
        wait(&mut world, 1);
        game.capture()
    });
    assert_eq!(caught_up(&game, &world).diverges_at(), None);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1, "the killed editors' files are left");
}

#[test]
fn an_editor_goes_on_when_its_game_is_killed_at_a_hundred_seeded_moments() {
    if let Some(folder) = Peer::folder() {
        let mut world = duel(&watchman(15.0)).0;
        world.link(Link::new("Heist").in_folder(folder));
        println!("ready");
        loop {
            if !world.link_paused() {
                wait(&mut world, 1);
            }
            thread::sleep(FRAME);
        }
    }
    let (folder, random) = (tempfile::tempdir().unwrap(), &mut Pcg32::new(2, 1));
    let (listener, mut linked) = (listen(folder.path()), Vec::new());
    for _ in 0..100 {
        let peer = Peer::start(folder.path());
        for _ in 0..moment(random) {
            linked.extend(games(&listener));
            linked.last().inspect(|game| meddle(game, random));
            thread::sleep(FRAME);
        }
        peer.kill();
    }
    linked.extend(games(&listener));
    for game in &linked {
        assert_eq!(until(|| game.status().ended), Ending::Closed);
        let Some(capture) = game.capture() else { continue };
        let last = capture.frame(capture.steps() - 1).unwrap();
        assert_eq!((last.world.now(), capture.diverges_at()), (TICK * capture.steps() as u32, None));
    }
    assert!(linked.iter().any(|game| game.capture().is_some()));
}
