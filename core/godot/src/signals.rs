//! Turns each event into a signal of the node that it is about.

use godot::prelude::*;
use lookout_runtime::{Awareness, Event, EventKind, Name, Noise, TargetId};

use crate::{
    convert::{from_awareness, from_name},
    queries::Level,
    runtime::{Kind, LookoutRuntime},
};

fn name(name: &Name) -> Variant {
    from_name(name).to_variant()
}

fn awareness(awareness: Awareness) -> Variant {
    from_awareness(awareness).to_variant()
}

pub fn emit(event: &Event, runtime: &Gd<LookoutRuntime>, level: &mut Level) {
    // Each is looked up afresh, since an earlier signal's handler may have freed it.
    let node = |kind, id: u64| runtime.bind().nodes.get(kind, id);
    let target = |id: Option<TargetId>| id.and_then(|id| node(Kind::Target, id.into())).to_variant();
    let guard = || node(Kind::Guard, event.guard.into());
    let emit = |signal: &str, values: &[Variant]| {
        if let Some(mut guard) = guard() {
            guard.emit_signal(signal, values);
        }
    };
    match &event.kind {
        EventKind::Awareness { source, from, to, .. } => {
            emit("awareness_changed", &[target(source.target()), awareness(*from), awareness(*to)]);
            let about = target(source.target());
            if !about.is_nil() && *to == Awareness::Detected {
                emit("spotted", &[about]);
            } else if !about.is_nil() && *to == Awareness::Lost {
                emit("lost", &[about]);
            }
        }
        EventKind::Meter { source, mark, rising, .. } => {
            emit("meter_crossed", &[target(source.target()), mark.to_variant(), rising.to_variant()]);
        }
        EventKind::Highest { from, to, .. } => emit("highest_changed", &[awareness(*from), awareness(*to)]),
        EventKind::State { from, to, .. } => {
            let keys = event.state_keys.as_ref().map_or([from, to], |keys| [&keys.from, &keys.to]);
            emit("state_changed", &[name(keys[0]), name(keys[1]), to.as_str().to_variant()]);
        }
        EventKind::Target { to, .. } => emit("target_changed", &[target(*to)]),
        EventKind::Cue { cue, text, .. } => emit("cue", &[name(cue), text.as_str().to_variant()]),
        EventKind::Heard { kind, place, .. } => emit("heard", &[name(kind), level.in_game(*place)]),
        EventKind::Danger { source, level, .. } => {
            emit("felt_danger", &[target(source.target()), level.to_variant()]);
        }
        EventKind::RelaySent { relay, .. } => emit("relay_sent", &[name(relay)]),
        EventKind::RelayReceived { relay, from, .. } => {
            emit("relay_received", &[name(relay), node(Kind::Guard, (*from).into()).to_variant()]);
        }
        EventKind::Search { centre, radius, .. } => {
            emit("search_started", &[level.in_game(*centre), radius.to_variant()]);
        }
        EventKind::SearchEnd => emit("search_ended", &[]),
        EventKind::Using { id, tag, seconds, .. } => {
            let place = node(Kind::Place, (*id).into()).to_variant();
            emit("using", &[place, name(tag), seconds.to_variant()]);
        }
        EventKind::Used { id, tag, .. } => {
            if let Some(mut place) = node(Kind::Place, (*id).into()) {
                place.emit_signal("used", &[guard().to_variant(), name(tag)]);
            }
            emit("used", &[node(Kind::Place, (*id).into()).to_variant(), name(tag)]);
        }
        EventKind::Task { task, .. } => emit("task_started", &[name(task)]),
        other => godot_warn!("Lookout: there is no signal for {other:?}"),
    }
}

pub fn emit_footstep(footstep: &Noise, runtime: &Gd<LookoutRuntime>) {
    let maker = footstep.maker.and_then(|id| runtime.bind().nodes.get(Kind::Target, id));
    if let Some(mut maker) = maker {
        maker.emit_signal("footstep", &[name(&footstep.kind)]);
    }
}
