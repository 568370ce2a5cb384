//! A live game's recording, which grows at one end and is cut at the other.

use std::time::{Duration, Instant};

use glam::Vec2;
use lookout_runtime::{
    Capture,
    link::{self, Link, ListenOptions, Listener, News},
};
use lookout_sim::{Cursor, Follower, Recording};

use crate::{
    game::{Game, Legs},
    runs::place,
};

/// Only a hung test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const KEEP: f64 = 8.0;

struct Linked {
    game: Game,
    seen: link::Game,
    _listening: (Listener, tempfile::TempDir),
}

fn wait_for<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        match found() {
            Some(found) => return found,
            None => assert!(started.elapsed() < PATIENCE, "gave up waiting"),
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

impl Linked {
    fn new(mut game: Game) -> Self {
        let (folder, mut options) = (tempfile::tempdir().expect("a folder"), ListenOptions::default());
        (options.folder, options.keep) = (Some(folder.path().join("link")), Duration::from_secs_f64(KEEP));
        let listener = Listener::open(options, || ()).expect("a port on loopback");
        game.world.link(Link::new("yard").in_folder(folder.path().join("link")));
        let seen = wait_for(|| {
            game.world.link_paused();
            if let Some(News::Joined(seen)) = listener.poll().pop() { Some(seen) } else { None }
        });
        wait_for(|| {
            game.wait(0.001);
            seen.capture()
        });
        Self { game, seen, _listening: (listener, folder) }
    }

    /// Once it has every step so far.
    fn capture(&self) -> Capture {
        wait_for(|| self.seen.capture().filter(|it| it.time(it.steps() - 1) == Some(self.game.world.now())))
    }
}

/// Each event since a time, with its time.
fn story(run: &Recording, since: f64) -> Vec<(f64, String)> {
    let told =
        run.events().iter().map(|it| (run.stage().seconds(it.tick), format!("{} {:?}", it.who, it.kind)));
    told.filter(|(seconds, _)| *seconds >= since).collect()
}

#[test]
fn a_live_recording_is_the_end_of_the_whole_one_however_long_the_game_runs() {
    let mut game = Game::new(Vec2::new(30.0, 0.0));
    game.add_guard("gate", Vec2::ZERO, 0.0, Legs::Body, &[]);
    let (mut linked, mut follower) = (Linked::new(game), Follower::default());
    let (mut extra, mut first) = (None, None);
    for round in 0..30 {
        // A guard who lives for one round, and a player who is spotted in every eighth.
        let game = &mut linked.game;
        let added = game.add_guard(&format!("extra {round}"), Vec2::new(0.0, 90.0), 90.0, Legs::None, &[]);
        extra.replace(added).into_iter().for_each(|old| game.world.remove_guard(old).expect("a guard"));
        game.teleport(if round % 8 == 3 { (6.0, 0.0) } else { (40.0, 0.0) });
        game.wait(2.0);
        let run = follower.follow(linked.capture(), u32::MAX).expect("some steps");
        first.get_or_insert_with(|| run.clone());
    }
    let (live, whole) = (follower.follow(linked.capture(), 0).expect("some steps"), linked.game.recording());
    let [since, now] = [0, live.ticks()].map(|tick| live.stage().seconds(tick));
    assert!(live.finished() && now == linked.game.now());
    assert!((KEEP - 0.1..2.0 * KEEP).contains(&(now - since)), "it keeps {since} s to {now} s");
    assert!(story(live, since).len() > 5);
    assert_eq!(story(live, 0.0), story(&whole, since));
    let spotted = |run: &Recording| run.spottings().last().map(|it| run.stage().seconds(it.tick));
    assert_eq!((spotted(live), live.spottings().len()), (spotted(&whole), 1));

    assert!(live.lanes().len() < 12 && whole.lanes().len() == 31, "those who had gone are forgotten");
    let names = Vec::from_iter(live.lanes().iter().map(|lane| &lane.guard));
    assert_eq!(names, Vec::from_iter(live.stage().def().guards.iter().map(|guard| &guard.name)));
    let (mut back, mut again) = (Cursor::default(), Cursor::default());
    for tick in (0..live.ticks()).rev().step_by(37) {
        let then = again.seek(&whole, whole.stage().tick_at(live.stage().seconds(tick)));
        assert_eq!(place(back.seek(live, tick), "gate"), place(then, "gate"));
        let state =
            live.lanes()[0].states.iter().find(|span| span.ticks.contains(&tick)).map(|span| &span.key);
        assert_eq!(state, then.world().guards().next().map(|guard| guard.state_key()));
    }
    let kept = first.and_then(|old| old.stage().capture()).map(|capture| capture.first_step());
    assert_eq!(kept, Some(linked.capture().first_step()), "an old copy keeps no dropped steps alive");
}

#[test]
fn a_game_is_caught_up_with_a_batch_at_a_time_and_keeps_its_level_as_it_grows() {
    let mut game = Game::new(Vec2::new(30.0, 0.0));
    game.add_guard("gate", Vec2::ZERO, 0.0, Legs::None, &[]);
    game.set_walls(&[("shed", [(5.0, -3.0), (5.0, 3.0)], None)]);
    let (mut linked, mut follower) = (Linked::new(game), Follower::default());
    linked.game.wait(3.0);
    let early = follower.follow(linked.capture(), 20).expect("some steps").clone();
    assert_eq!((early.ticks(), early.finished(), early.stage().def().level.walls.len()), (20, false, 1));
    linked.game.wait(1.0);
    let late = follower.follow(linked.capture(), u32::MAX).expect("some steps");
    assert!(late.finished() && late.stage().is_set_like(early.stage()));
    assert!(early.latest().is_moment_of(late.stage(), 20));
}
