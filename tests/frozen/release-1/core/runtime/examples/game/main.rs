//! A tiny game that runs an exported preset, `sentry` unless another is named, and takes up each new export.
//!
//! ```sh
//! cargo run -- export sentry --to game/ai
//! cargo run -p lookout-runtime --features watch --example game -- game/ai
//! ```

mod game;

use std::{
    env,
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use game::Game;

fn main() -> ExitCode {
    let preset = env::args_os().nth(2).unwrap_or("sentry".into());
    let folder = env::args_os().nth(1).ok_or_else(|| "usage: game EXPORT_FOLDER [PRESET]".into());
    let started = folder.and_then(|folder| Game::new(folder, &preset.to_string_lossy()));
    let mut game = match started {
        Ok(game) => game,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::from(2);
        }
    };
    let mut last_frame = Instant::now();
    loop {
        thread::sleep(Duration::from_millis(16));
        let now = Instant::now();
        for line in game.frame(now - last_frame) {
            println!("{:7.2} s  {line}", game.world().now().as_secs_f32());
        }
        last_frame = now;
    }
}
