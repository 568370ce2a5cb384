//! Runs the guards that designers tune in Lookout: how they notice, remember, hunt and give up.
//!
//! The game owns geometry and pathfinding. Each frame it tells a [`World`] where everyone is
//! and what they did, answers some questions about the level, and gets back an [`Intent`] for each
//! guard and a list of [`Event`]s. A guard with a [body](BodyDef) also patrols, turns and arrives by
//! itself. The editor's preview runs this same code.
//!
//! ```
//! use std::time::Duration;
//! use lookout_runtime::{Awareness, GuardDef, Host, Pose, Preset, TargetDef, World};
//!
//! struct OpenField;
//! impl Host for OpenField {
//!     fn line_is_clear(&mut self, _from: [f32; 3], _to: [f32; 3]) -> bool {
//!         true
//!     }
//! }
//!
//! let preset = Preset::from_ron("watchman.preset.ron", "Preset(format: 1, meter: (fill_rate: 0.5))")?;
//! let mut world = World::new(7);
//! let pose = Pose { position: [0.0, 0.0, 0.0], forward: [1.0, 0.0, 0.0] };
//! let guard = world.add_guard(GuardDef::new("gate", &preset, pose))?;
//! let player = world.add_target(TargetDef::new("player", [10.0, 0.0, 0.0]))?;
//!
//! for _ in 0..22 {
//!     world.step(Duration::from_millis(100), &mut OpenField);
//! }
//! assert_eq!(world.guard(guard).map(|guard| guard.awareness(player)), Some(Awareness::Detected));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod actor;
mod body;
mod command;
mod cone;
pub mod def;
mod error;
mod event;
mod facts;
mod guard;
mod hash;
mod host;
mod id;
mod intent;
mod layout;
mod light;
#[cfg(feature = "link")]
pub mod link;
mod list;
mod notice;
mod outline;
mod place;
mod preset;
mod queries;
mod query_kind;
mod save;
mod search;
mod sense;
mod sense_bounds;
mod space;
mod target;
mod target_grid;
mod time;
mod trace;
mod variables;
#[cfg(feature = "watch")]
mod watch;
mod world;
mod zone;

pub use actor::{Eye, GuardDef, Pose, TargetDef, TargetPose};
pub use body::{BodyDef, Cadence, Destination, FootstepsDef, Gait, PathStatus, PatrolPoint, Steering};
pub use command::{Effect, GuardCommand, Noise, Report, TargetCommand};
pub use cone::Cone;
pub use error::Error;
pub use event::{Cause, Event, EventKind, Failure, StateKeys};
#[doc(hidden)]
pub use guard::TargetProbe;
pub use guard::{
    Bar, Concealment, ErrandView, Giveaway, GuardView, HearingGates, LostDraw, Memory, OwnSenseGates, Ray,
    SightGates, SightProbe, Timer, VariableValue, Withheld, WithheldRelay,
};
pub use host::{Answer, Host, Query};
pub use id::{GuardId, LampId, PlaceId, Source, TargetId, ZoneId};
pub use intent::{Intent, Movement};
pub use layout::{Layout, Post};
pub use light::LampDef;
pub use lookout_schema::{Diagnostic, Name, Problem, Severity};
pub use notice::Notice;
pub use outline::{Outline, OutlinePiece};
pub use place::{PlaceDef, RouteDef};
pub use preset::{CurveGraph, Inputs, Layer, LoadError, Preset};
pub use query_kind::QueryKind;
pub use save::OpenError;
pub use sense::{Awareness, Sense, Stance};
pub use space::{Handedness, Space, Up};
pub use target::BodyPoint;
pub use trace::TraceDef;
#[cfg(feature = "watch")]
pub use watch::{PresetWatcher, Reload};
pub use world::{
    BeliefCell, Capture, CaptureCursor, Cell, Drawing, Frame, HuntGoal, HuntView, Indicator, Ink, Label,
    LayoutError, Line, LoadedLayout, SearchView, SightLine, TargetView, TraceView, World, ZoneView,
};
pub use zone::ZoneDef;

/// Keeps the guide's Rust example compiling.
#[cfg(all(doctest, feature = "watch"))]
#[doc = include_str!("../../../docs/games.md")]
struct Guide;
