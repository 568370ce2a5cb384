//! A sentry spots a player who steps out from behind a wall, and runs at them. It needs no window.
//!
//! ```sh
//! cargo run -p bevy_lookout --example headless [-- EXPORT_FOLDER]
//! ```
//!
//! It ends after six seconds. Export a changed `sentry` before then, and the guard takes it up.

use std::{env, fs, time::Duration};

use bevy_app::{ScheduleRunnerPlugin, TaskPoolPlugin, prelude::*};
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use bevy_lookout::{
    Body, Guard, GuardEvent, LookoutPlugin, LookoutSystems, Questions, Target, Walk, runtime::EventKind,
};
use bevy_time::{Time, TimePlugin};
use bevy_transform::prelude::*;

const STOCK_PRESETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../presets/guards");
/// The wall runs along x at this z, up to x = 0.
const WALL_Z: f32 = -5.0;

fn main() -> std::io::Result<AppExit> {
    let folder = fs::canonicalize(env::args().nth(1).as_deref().unwrap_or(STOCK_PRESETS))?;
    Ok(App::new()
        .add_plugins((
            TaskPoolPlugin::default(),
            ScheduleRunnerPlugin::run_loop(Duration::from_millis(16)),
            TimePlugin,
            TransformPlugin,
            AssetPlugin { file_path: folder.to_string_lossy().into_owned(), ..AssetPlugin::default() },
            LookoutPlugin::default(),
        ))
        .add_systems(Startup, spawn)
        .add_systems(Update, (move_player, move_guards.in_set(LookoutSystems::Move), narrate, stop))
        .add_systems(PostUpdate, cast_rays.in_set(LookoutSystems::Answer))
        .run())
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Guard::new("gate", assets.load("sentry.preset.ron")), Body::default()));
    commands.spawn((Target::new("player"), Transform::from_xyz(-2.0, 0.0, -10.0)));
}

/// A real game would ask its physics engine here.
fn cast_rays(mut questions: ResMut<Questions>) {
    questions.answer_lines(|from, to| {
        let along = (WALL_Z - from.z) / (to.z - from.z);
        !(0.0..=1.0).contains(&along) || from.lerp(to, along).x > 0.0
    });
}

fn move_player(mut player: Single<&mut Transform, With<Target>>, time: Res<Time>) {
    player.translation.x += 1.5 * time.delta_secs();
}

/// With no pathfinder in `LookoutSystems::Navigate`, bodies walk straight.
fn move_guards(mut guards: Query<(&Walk, &mut Transform)>, time: Res<Time>) {
    for (walk, mut transform) in &mut guards {
        transform.translation += walk.velocity() * time.delta_secs();
    }
}

fn narrate(mut events: MessageReader<GuardEvent>, guards: Query<&Guard>, time: Res<Time>) -> Result {
    for event in events.read() {
        let (seconds, name) = (time.elapsed_secs(), &guards.get(event.guard)?.name);
        match &event.kind {
            EventKind::State { from, to, .. } => println!("{seconds:5.2} s  {name}: {from} to {to}"),
            EventKind::Cue { text, .. } => println!("{seconds:5.2} s  {name}: \"{text}\""),
            _ => {}
        }
    }
    Ok(())
}

fn stop(time: Res<Time>, mut exit: MessageWriter<AppExit>) {
    if time.elapsed_secs() > 6.0 {
        exit.write(AppExit::Success);
    }
}
