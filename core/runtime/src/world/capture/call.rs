//! The calls that a capture is made of. This is a file format: a variant is never renamed or removed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::FinishedStep;
use crate::{
    GuardCommand, GuardDef, GuardId, LampDef, LampId, Layer, Name, Outline, PathStatus, PlaceDef, PlaceId,
    Preset, Report, RouteDef, TargetCommand, TargetDef, TargetId, World, ZoneDef, ZoneId,
};

/// One call that changes a world. Every such method of [`World`] adds itself to the capture.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Call {
    /// Not a call of the game's: the world as it was after some calls that are missing.
    Resume(#[serde(with = "super::file::snapshot")] Box<World>),
    SetOutline(Outline),
    AddGuard(Box<GuardDef>),
    RemoveGuard(GuardId),
    AddTarget(Box<TargetDef>),
    RemoveTarget(TargetId),
    Guard(GuardId, GuardCommand),
    Target(TargetId, TargetCommand),
    Report(Box<Report>),
    Reload(Preset),
    ReloadLayer(Layer),
    SetLayers(Vec<Layer>),
    SetRayLimit(Option<u32>),
    BeginStep(Duration),
    FinishStep(Box<FinishedStep>),
    AddPlace(Box<PlaceDef>),
    SetPlace(PlaceId, Box<PlaceDef>),
    RemovePlace(PlaceId),
    SetRoute(Box<RouteDef>),
    AddZone(Box<ZoneDef>),
    RemoveZone(ZoneId),
    SetZoneFact(ZoneId, Name, f32),
    Steer(GuardId, Duration, Option<[f32; 3]>),
    Walked(GuardId, [f32; 3], PathStatus),
    SetAmbientLight(Option<f32>),
    AddLamp(Box<LampDef>),
    SetLamp(LampId, Box<LampDef>),
    RemoveLamp(LampId),
    AddDisturbance(Box<PlaceDef>),
}

impl Call {
    /// A call that was refused in the game is refused again here.
    pub fn repeat(&self, world: &mut World) {
        match self {
            Self::Resume(snapshot) => world.clone_from(snapshot),
            Self::SetOutline(outline) => world.outline.clone_from(outline),
            Self::AddGuard(def) => drop(world.add_guard((**def).clone())),
            Self::RemoveGuard(id) => drop(world.remove_guard(*id)),
            Self::AddTarget(def) => drop(world.add_target((**def).clone())),
            Self::RemoveTarget(id) => drop(world.remove_target(*id)),
            Self::Guard(id, command) => drop(world.command(*id, command.clone())),
            Self::Target(id, command) => drop(world.command_target(*id, command.clone())),
            Self::AddPlace(def) => drop(world.add_place((**def).clone())),
            Self::SetPlace(id, def) => drop(world.set_place(*id, (**def).clone())),
            Self::RemovePlace(id) => drop(world.remove_place(*id)),
            Self::SetRoute(def) => drop(world.set_route((**def).clone())),
            Self::Report(report) => drop(world.report((**report).clone())),
            // Later calls hold the presets that guards really got, so these are not remembered.
            Self::Reload(preset) => drop(world.swap_preset(preset)),
            Self::ReloadLayer(layer) => drop(world.swap_layer(layer)),
            Self::Steer(id, elapsed, course) => drop(world.steer(*id, *elapsed, *course)),
            Self::Walked(id, position, status) => drop(world.walked(*id, *position, *status)),
            Self::SetAmbientLight(light) => drop(world.set_ambient_light(*light)),
            Self::AddLamp(def) => drop(world.add_lamp((**def).clone())),
            Self::SetLamp(id, def) => drop(world.set_lamp(*id, (**def).clone())),
            Self::RemoveLamp(id) => drop(world.remove_lamp(*id)),
            Self::AddDisturbance(def) => drop(world.add_disturbance((**def).clone())),
            Self::AddZone(def) => drop(world.add_zone((**def).clone())),
            Self::RemoveZone(id) => drop(world.remove_zone(*id)),
            Self::SetZoneFact(id, name, value) => drop(world.set_zone_fact(*id, name.clone(), *value)),
            Self::SetLayers(layers) => world.set_layers(layers),
            Self::SetRayLimit(limit) => world.set_ray_limit(*limit),
            Self::BeginStep(elapsed) => _ = world.begin_step(*elapsed),
            Self::FinishStep(step) => _ = step.repeat(world),
        }
    }
}

#[cfg(feature = "link")]
impl Call {
    /// Whether it holds a preset or a layer.
    pub fn holds_settings(&self) -> bool {
        matches!(
            self,
            Self::AddGuard(_)
                | Self::Guard(_, GuardCommand::Preset(_))
                | Self::Reload(_)
                | Self::ReloadLayer(_)
                | Self::SetLayers(_)
        )
    }

    pub fn is_bulky(&self) -> bool {
        self.holds_settings() || matches!(self, Self::SetOutline(_) | Self::Resume(_))
    }

    /// Roughly what it costs to keep and to send, where a pose is 1.
    pub fn weight(&self) -> usize {
        if let Self::FinishStep(step) = self {
            1 + step.size()
        } else if let Self::SetOutline(outline) = self {
            outline.pieces().iter().map(|piece| 1 + piece.points.len() / 4).sum()
        } else if self.holds_settings() {
            256
        } else {
            1
        }
    }
}
