//! What the link costs a game of 100 guards, and how soon an edit is in force: `cargo bench -p lookout-sim --bench link`.
//!
//! The game runs at 60 frames a second of real time, with a listener in this process. `live` has the editor's side.

mod camp;

use std::{
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use camp::{Camp, FRAME, Outcome, RATE};
use lookout_runtime::{
    Preset,
    link::{Game, Link, ListenOptions, Listener},
};

const FRAMES: u32 = 20 * RATE;
const EDITS: u16 = 100;

fn main() -> Outcome<()> {
    let (folder, mut options) = (tempfile::tempdir()?, ListenOptions::default());
    options.folder = Some(folder.path().join("editor"));
    let listener = Listener::open(options, || ())?;

    let mut alone = Camp::new()?;
    alone.world.link(Link::new("camp").in_folder(folder.path().join("nobody")));
    report("added to a frame, with no editor", added_to_frames(&mut alone)?);
    drop(alone);

    let mut camp = Camp::new()?;
    let game = camp.link(&listener)?;
    report("added to a frame, with an editor", added_to_frames(&mut camp)?);
    edits(&mut camp, &game)
}

fn report(what: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let at = |percent: usize| times[(times.len() - 1) * percent / 100] * 1000.0;
    println!("{what}: median {:.3} ms, 95% {:.3} ms, most {:.3} ms", at(50), at(95), at(100));
}

fn timed_frame(camp: &mut Camp) -> Outcome<f64> {
    let started = Instant::now();
    camp.world.link_paused();
    camp.frame()?;
    Ok(started.elapsed().as_secs_f64())
}

/// Each frame is also played by a twin that is not linked. They take turns to go first, which is slower.
fn added_to_frames(camp: &mut Camp) -> Outcome<Vec<f64>> {
    let (mut twin, mut added) = (camp.clone(), Vec::new());
    for _ in 0..FRAMES / 2 {
        let (linked, plain) = (timed_frame(camp)?, timed_frame(&mut twin)?);
        thread::sleep(FRAME);
        let (later_plain, later_linked) = (timed_frame(&mut twin)?, timed_frame(camp)?);
        thread::sleep(FRAME);
        added.push((linked - plain + later_linked - later_plain) / 2.0);
    }
    Ok(added)
}

fn sentry(camp: &Camp) -> Outcome<Preset> {
    Ok(camp.world.guards().next().and_then(|guard| guard.preset()).ok_or("no sentry")?.clone())
}

/// The editor is a thread of its own, so an edit falls anywhere in the game's frame.
fn edits(camp: &mut Camp, game: &Game) -> Outcome<()> {
    let (stock, game, (sent, sendings)) = (sentry(camp)?, game.clone(), mpsc::channel());
    let editor = thread::spawn(move || {
        let edit = |number: u16| {
            let mut def = stock.def().clone();
            def.sight.range -= f32::from(number) / 100.0;
            let preset = Preset::new("sentry", def).ok()?;
            let revision = preset.revision();
            thread::sleep(FRAME * u32::from(number % 7) / 7);
            let started = Instant::now();
            sent.send(started).ok()?;
            game.send_preset(&preset).ok()?;
            while !game.status().presets.iter().any(|it| it.revision == revision) {
                game.status().ended.is_none().then(|| thread::sleep(Duration::from_micros(500)))?;
            }
            Some(started.elapsed().as_secs_f64())
        };
        (1..=EDITS).map(edit).collect::<Option<Vec<_>>>()
    });
    let (mut in_force, mut frames) = (Vec::new(), Vec::new());
    while !editor.is_finished() {
        let (range, seconds) = (sentry(camp)?.def().sight.range, timed_frame(camp)?);
        if sentry(camp)?.def().sight.range != range {
            frames.push(seconds);
            in_force.push(sendings.recv()?.elapsed().as_secs_f64());
        }
        thread::sleep(FRAME);
    }
    let confirmed = editor.join().ok().flatten().ok_or("an edit was not confirmed")?;
    report("from an edit until it is in force", in_force);
    report("from an edit until it is confirmed", confirmed);
    report("the whole frame that takes an edit in", frames);
    Ok(())
}
