//! A tiny game that runs an exported `sentry` and takes up each new export while it runs.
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
    let started = env::args_os().nth(1).ok_or_else(|| "usage: game EXPORT_FOLDER".into()).and_then(Game::new);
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
