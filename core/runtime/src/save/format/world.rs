//! A saved world.

use lookout_schema::Name;

use super::{
    body::{SavedLighting, SavedStepper},
    errand::{SavedPlace, SavedRoute, SavedTraces},
    guard::{SavedBody, SavedMind},
    search::SavedSearches,
    step::{SavedMessage, SavedStep, SavedTargetBody},
    stored::{SavedArena, SavedTime, Stored, stored_struct},
    variables::SavedVariables,
    zones::{SavedBlownDisguise, SavedFacts, SavedHiding, SavedZone},
};
use crate::{
    Event, GuardId, Layer, Outline, PlaceId, Preset, Sense, Space, ZoneId,
    guard::{Body, Mind, Shared},
    id::Arena,
    target::Target,
    world::Step,
};

/// A world's state, not yet checked, with each preset listed once however many guards share it.
pub(crate) struct Snapshot {
    pub seed: u64,
    pub presets: Vec<Preset>,
    pub layers: Vec<Layer>,
    pub guards: Arena<GuardId, SnapshotGuard>,
    pub shared: Shared,
    pub step: Step,
    pub events: Vec<Event>,
    pub outline: Outline,
}

pub(crate) struct SnapshotGuard {
    /// An index into the snapshot's presets.
    pub preset: usize,
    pub body: Body,
    pub mind: Mind,
}

stored_struct! {
    pub(crate) SavedWorld for Snapshot {
        "seed" => seed: u64,
        "presets" => presets: Vec<Preset>,
        "layers" => layers: Vec<Layer>,
        "guards" => guards: SavedArena<SavedGuard>,
        "shared" => shared: SavedShared,
        "step" => step: SavedStep,
        "events" => events: Vec<Event>,
        #[serde(default, skip_serializing_if = "Outline::is_empty")]
        "outline" => outline: Outline,
    }

    SavedGuard for SnapshotGuard {
        "preset" => preset: usize,
        "body" => body: SavedBody,
        "mind" => mind: SavedMind,
    }

    SavedShared for Shared without(allies, hidden, values) {
        "space" => space: Space,
        "now" => now: SavedTime,
        "targets" => targets: SavedArena<SavedTarget>,
        #[serde(default)]
        "zones" => zones: SavedArena<SavedZone>,
        #[serde(default)]
        "lighting" => lighting: SavedLighting,
        "searches" => searches: SavedSearches,
        #[serde(default)]
        "places" => places: SavedArena<SavedPlace>,
        #[serde(default)]
        "routes" => routes: Vec<SavedRoute>,
        #[serde(default)]
        "traces" => traces: SavedTraces,
        #[serde(default)]
        "variables" => variables: SavedVariables,
        "outbox" => outbox: Vec<SavedMessage>,
        "events" => events: Vec<Event>,
    }

    SavedTarget for Target {
        "name" => name: Name,
        "figure" => body: SavedTargetBody,
        "team" => team: Option<u32>,
        "tags" => tags: Vec<Name>,
        "thing" => thing: bool,
        "large" => large: bool,
        "registered" => registered: bool,
        "answers_visibility" => answers_visibility: bool,
        "multipliers" => multipliers: Vec<(Sense, f32)>,
        "noise" => noise: Option<(SavedTime, Name, Option<f32>)>,
        #[serde(default)]
        "own_facts" => own_facts: SavedFacts,
        #[serde(default)]
        "facts" => facts: SavedFacts,
        #[serde(default)]
        "cover" => cover: Option<ZoneId>,
        #[serde(default)]
        "hiding" => hiding: Option<SavedHiding>,
        #[serde(default)]
        "attacked" => attacked: Option<SavedTime>,
        #[serde(default)]
        "blown" => blown: Vec<SavedBlownDisguise>,
        #[serde(default)]
        "footsteps" => stepper: Option<Box<SavedStepper>>,
        #[serde(default)]
        "disturbance" => disturbance: Option<PlaceId>,
    }
}
