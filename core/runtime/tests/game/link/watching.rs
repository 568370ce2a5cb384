use std::{
    fs,
    io::{self, Cursor},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use lookout_runtime::{link::*, *};

use super::support::*;
use crate::yard::*;

fn rewritten(capture: &Capture) -> Capture {
    let mut file = Cursor::new(Vec::new());
    capture.write(&mut file).unwrap();
    Capture::open(file.get_ref()).unwrap()
}

#[test]
fn the_editor_gets_every_step_as_the_game_had_it_and_the_game_plays_as_it_would_alone() {
    let space = Space::new(Up::Y, 100.0).unwrap();
    let mut pair = Pair::new(yard(space));
    pair.world.set_outline(vec![OutlinePiece::new("fence", vec![[700.0, 0.0, 0.0]; 2])]).unwrap();
    let mut played = play(&mut pair.world, 100);
    assert_eq!(played, play(&mut yard(space), 100));
    pair.world.reload(&sentry("\"Investigate\"", "\"Look\""));
    pair.world.add_guard(GuardDef::new("late", &watchman(9.0), AHEAD)).unwrap();
    played.extend(play(&mut pair.world, 100));

    let live = pair.caught_up();
    assert_eq!(pair.game.name(), "Heist");
    for capture in [rewritten(&live), live] {
        assert_eq!((capture.steps(), capture.diverges_at(), capture.gaps().count()), (200, None, 0));
        assert!(capture.events().map(|(_, event)| event).eq(played.iter().flatten()));
        let mut cursor = CaptureCursor::default();
        for step in [101, 102, 127, 128, 5, 100] {
            let world = &cursor.seek(&capture, step).unwrap().world;
            assert_eq!(
                (world.now(), world.guards().count()),
                (TICK * (step as u32 + 1), 10 + usize::from(step >= 100))
            );
            assert_eq!(world.outline().pieces()[0].name, "fence");
        }
        assert_eq!(capture.frame(199).unwrap().world.save(), pair.world.save());
    }
}

#[test]
fn a_game_that_plays_and_unlinks_before_the_greeting_is_over_loses_no_step() {
    let folder = tempfile::tempdir().unwrap();
    let (listener, mut world) = (listen(folder.path()), duel(&watchman(15.0)).0);
    world.link(Link::new("Heist").in_folder(folder.path()));
    wait(&mut world, 30);
    world.unlink();
    let game = joined(&listener);
    assert_eq!(until(|| game.status().ended), Ending::Closed);
    assert_eq!((game.capture().unwrap().steps(), world.is_linked()), (30, false));
}

#[test]
fn either_side_can_start_first_and_the_editor_can_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut world = duel(&watchman(15.0)).0;
    world.link(Link::new("Heist").in_folder(folder.path().join("not yet there")));
    for _ in 0..2 {
        wait(&mut world, 20);
        let (missed, listener) = (world.now(), listen(&folder.path().join("not yet there")));
        let game = joined(&listener);
        until(|| {
            wait(&mut world, 1);
            game.capture()
        });
        let capture = caught_up(&game, &world);
        assert!(capture.start() >= missed);
        assert_eq!(capture.frame(capture.steps() - 1).unwrap().world.save(), world.save());
        drop(listener);
        logged(&mut world, "has gone");
    }
}

#[test]
fn two_games_and_two_editors_each_see_the_others_apart() {
    let folder = tempfile::tempdir().unwrap();
    let listeners = [listen(folder.path()), listen(folder.path())];
    let worlds = [10, 25].map(|steps| {
        let mut world = duel(&watchman(15.0)).0;
        world.link(Link::new("Heist").in_folder(folder.path()));
        let games = listeners.each_ref().map(joined);
        wait(&mut world, steps);
        (world, games, steps)
    });
    assert_ne!(worlds[0].1[0], worlds[1].1[0]);
    for (world, games, steps) in &worlds {
        assert_eq!(games.each_ref().map(|game| caught_up(game, world).steps()), [*steps as usize; 2]);
    }
}

#[test]
fn only_the_latest_stretch_is_kept_and_its_steps_keep_their_numbers() {
    let mut pair = Pair::with(duel(&watchman(15.0)).0, |options| options.keep = TICK * 200);
    wait(&mut pair.world, 1000);
    let capture = pair.caught_up();
    let first = capture.first_step();
    assert!((800 - 2 * 64..=800).contains(&first), "{first}");
    assert_eq!((capture.steps(), capture.start()), (1000, TICK * first as u32));
    assert_eq!((capture.time(first - 1), capture.frame(first - 1).is_none()), (None, true));
    assert_eq!([0, 900].map(|ticks| capture.step_at(TICK * ticks)), [first, 899]);
    assert_eq!(rewritten(&capture).steps(), 1000 - first);
}

#[test]
fn less_is_kept_when_memory_is_short() {
    let mut pair = Pair::with(duel(&watchman(15.0)).0, |options| options.memory = 50_000);
    wait(&mut pair.world, 2000);
    let capture = pair.caught_up();
    // A step's summary alone takes about 50 bytes.
    assert!((64..1000).contains(&(capture.steps() - capture.first_step())), "{}", capture.first_step());
}

#[test]
fn an_editor_that_stops_reading_holds_up_no_frame_and_goes_on_from_a_snapshot_after_a_gap() {
    let folder = tempfile::tempdir().unwrap();
    let (listener, relay) = (listen(folder.path()), TcpListener::bind("127.0.0.1:0").unwrap());
    let (mut world, _, player) = duel(&watchman(15.0));
    world.link(Link::new("Heist").at(relay.local_addr().unwrap().to_string(), listener.token()));
    // Nothing is passed on yet, so all of this has to wait in the game's queue.
    for _ in 0..50 {
        for _ in 0..4000 {
            world.command_target(player, TargetCommand::Attacked).unwrap();
        }
        wait(&mut world, 1);
    }
    let ends = [relay.accept().unwrap().0, TcpStream::connect(listener.address()).unwrap()];
    for (from, to) in [(0, 1), (1, 0)] {
        let [mut from, mut to] = [from, to].map(|end: usize| ends[end].try_clone().unwrap());
        thread::spawn(move || io::copy(&mut from, &mut to));
    }
    let game = joined(&listener);
    until(|| {
        wait(&mut world, 1);
        game.capture()?.gaps().next()
    });
    let live = caught_up(&game, &world);
    // The first step's commands are in the snapshot. The queue's 131,072 calls are 32 more and the one that fills it.
    assert_eq!(live.gaps().collect::<Vec<_>>(), [34]);
    assert!(live.time(34).unwrap() > TICK * 50);
    assert_eq!(live.frame(live.steps() - 1).unwrap().world.save(), world.save());
    let file = rewritten(&live);
    assert_eq!((file.gaps().next(), file.time(34), file.diverges_at()), (Some(34), live.time(34), None));
}

#[test]
fn steps_wake_the_editor_only_if_it_has_asked_for_the_capture() {
    let folder = tempfile::tempdir().unwrap();
    let ((wake, woken), slot) = (mpsc::channel(), Arc::new(Mutex::new(None::<Game>)));
    let seen = Arc::clone(&slot);
    let report = move || _ = wake.send(seen.lock().unwrap().as_ref().map(Game::status));
    let listener = Listener::open(options(folder.path()), report).unwrap();
    let mut world = duel(&watchman(15.0)).0;
    world.link(Link::new("Heist").in_folder(folder.path()));
    assert_eq!(woken.recv(), Ok(None));
    let game = slot.lock().unwrap().insert(joined(&listener)).clone();
    wait(&mut world, 1);
    assert_eq!(woken.recv().unwrap().unwrap().presets.len(), 1);
    for _ in 0..20 {
        wait(&mut world, 1);
        thread::sleep(Duration::from_millis(1));
    }
    drop(world);
    assert_eq!(woken.recv().unwrap().unwrap().ended, Some(Ending::Closed));
    slot.lock().unwrap().take();
    assert_eq!(game.capture().unwrap().steps(), 21);
}

#[test]
fn the_port_file_is_private_and_goes_with_its_editor() {
    let folder = tempfile::tempdir().unwrap();
    let files = || Vec::from_iter(fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()));
    fs::write(folder.path().join("killed.editor"), "127.0.0.1:1\na secret\n").unwrap();
    let listener = listen(folder.path());
    let [file] = &files()[..] else { panic!("{:?}", files()) };
    assert!(listener.address().ip().is_loopback() && listener.token().len() == 32);
    assert_eq!(fs::read_to_string(file).unwrap(), format!("{}\n{}\n", listener.address(), listener.token()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(file).unwrap()) & 0o777, 0o600);
    drop(listener);
    assert!(files().is_empty());
}

#[test]
fn a_game_leaves_alone_the_port_of_an_editor_that_was_killed() {
    let (folder, stranger) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let listener = listen(folder.path());
    let stale = format!("{}\na secret\n", stranger.local_addr().unwrap());
    fs::write(folder.path().join("killed.editor"), stale).unwrap();
    let mut world = World::new(1);
    world.link(Link::new("Heist").in_folder(folder.path()));
    joined(&listener);
    world.unlink();
    stranger.set_nonblocking(true).unwrap();
    assert_eq!(stranger.accept().unwrap_err().kind(), io::ErrorKind::WouldBlock);
}

#[test]
fn a_copy_of_a_linked_world_is_not_linked_and_a_world_keeps_its_traits() {
    fn usable<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(_: &T) {}
    let mut pair = Pair::new(duel(&watchman(15.0)).0);
    wait(&mut pair.world, 5);
    let mut copy = pair.world.clone();
    wait(&mut copy, 50);
    wait(&mut pair.world, 5);
    assert_eq!((copy.is_linked(), pair.caught_up().steps()), (false, 10));
    usable(&copy);
    usable(&pair.caught_up());
}
