//! Runs the guards that designers tune in Lookout inside a Bevy app.
//!
//! Give an entity a [`Guard`] or a [`Target`], and answer the [`Questions`] with your own ray cast.
//! Each guard's [`GuardIntent`] then says what its body should do, and [`GuardEvent`]s say what happened.
//! With a [`Body`] it patrols, turns and arrives as in the preview, and you only find paths and move it.
//! Presets and layers are assets, so they hot-reload when Bevy's `file_watcher` feature is on.
//!
//! ```no_run
//! use bevy_app::prelude::*;
//! use bevy_asset::AssetServer;
//! use bevy_ecs::prelude::*;
//! use bevy_lookout::{Guard, LookoutPlugin, LookoutSystems, Questions, Target};
//! use bevy_transform::components::Transform;
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(Guard::new("gate", assets.load("ai/sentry.preset.ron")));
//!     commands.spawn((Target::new("player"), Transform::from_xyz(0.0, 0.0, -10.0)));
//! }
//!
//! fn cast_rays(mut questions: ResMut<Questions>) {
//!     questions.answer_lines(|_from, _to| true);
//! }
//!
//! # let mut app = App::new();
//! app.add_plugins(LookoutPlugin::default())
//!     .add_systems(Startup, spawn)
//!     .add_systems(PostUpdate, cast_rays.in_set(LookoutSystems::Answer));
//! ```

#![warn(missing_docs)]
// The runtime's enums can grow, so a match needs a wildcard. This names any variant that would fall into it.
#![deny(clippy::wildcard_enum_match_arm)]

mod actors;
mod assets;
mod body;
mod layout;
#[cfg(feature = "link")]
mod link;
mod scenery;
mod step;
mod sync;
mod world;

pub use actors::{Footsteps, Guard, GuardIntent, Place, Target};
pub use assets::{LayerAsset, Layers, PresetAsset};
use bevy_app::{App, Plugin, PostUpdate, PreUpdate, Update};
use bevy_ecs::schedule::{IntoScheduleConfigs, SystemSet};
use bevy_transform::TransformSystems;
pub use body::{Body, Eye, Walk};
pub use layout::{LayoutAsset, LevelLayout};
#[cfg(feature = "link")]
pub use link::LinkPlugin;
pub use lookout_runtime as runtime;
use lookout_runtime::{Space, Up, World};
pub use scenery::{Lamp, Zone};
pub use step::{GameNotice, GuardEvent, Questions};
pub use world::Lookout;

/// Steps the guards once a frame, by Bevy's virtual time. Add it after Bevy's asset and time plug-ins.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LookoutPlugin {
    /// For the guards' random streams.
    pub seed: u64,
    /// By default metres with y up, and a guard looks along its −z. With z up, as in 2D, it looks along its +x.
    /// In 2D, [flatten](Space::flattened) it, so that z only orders sprites.
    pub space: Space,
}

impl LookoutPlugin {
    /// For a game with its own seed, axes or units.
    pub fn new(seed: u64, space: Space) -> Self {
        Self { seed, space }
    }
}

impl Default for LookoutPlugin {
    fn default() -> Self {
        Self::new(0, Space::new(Up::Y, 1.0).unwrap_or_default())
    }
}

/// The parts of a step. The first four run in this order in `PostUpdate`, once transforms are up to date.
/// The rest are for [bodies](Body), and run in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LookoutSystems {
    /// Brings the [`Lookout`] world in line with assets and entities.
    Sync,
    /// Advances time and lists the [`Questions`].
    Ask,
    /// Empty, for the game's own system that answers them.
    Answer,
    /// Lets guards sense and think, then writes intents and events.
    Think,
    /// Empty, for the game's own system that gives each [`Walk`] a path.
    Navigate,
    /// Turns each body, and works out its velocity.
    Steer,
    /// Empty, for the game's own system that moves bodies by that.
    Move,
}

impl Plugin for LookoutPlugin {
    fn build(&self, app: &mut App) {
        use LookoutSystems::{Answer, Ask, Move, Navigate, Steer, Sync, Think};
        let scenery = (sync::layers, scenery::places, scenery::zones, scenery::lamps).chain();
        let actors = (sync::targets, sync::footsteps, sync::guards, body::sync, body::sync_eyes).chain();
        assets::register(app);
        app.insert_resource(Lookout::new(World::in_space(self.seed, self.space)))
            .init_resource::<Questions>()
            .add_message::<GuardEvent>()
            .configure_sets(PostUpdate, (Sync, Ask, Answer, Think).chain().after(TransformSystems::Propagate))
            .add_message::<GameNotice>()
            .configure_sets(Update, (Navigate, Steer, Move).chain())
            .add_systems(PreUpdate, layout::spawn)
            .add_systems(Update, (body::plan.before(Navigate), body::steer.in_set(Steer)))
            .add_systems(PostUpdate, (scenery, actors).chain().in_set(Sync))
            .add_systems(PostUpdate, step::ask.in_set(Ask))
            .add_systems(PostUpdate, (step::think, scenery::relight).chain().in_set(Think));
    }
}
