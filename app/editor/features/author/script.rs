//! Putting steps into a script by time. A script has no times of its own, so this asks the run.

use glam::Vec2;
use lookout_schema::Path;
use lookout_sim::{
    Cursor, Cut, Recording,
    def::{ObjectKind, ScriptStep, TargetDef},
    nearest_side,
};

use super::{edits, plan::Plan};
use crate::editor::session::Session;

/// A corner this near the line between its neighbours, in metres, is no corner.
const IN_LINE: f32 = 0.01;

pub fn tidy_time(seconds: f64) -> f32 {
    ((seconds * 100.0).round() / 100.0) as f32
}

pub fn path(target: usize) -> Path {
    ObjectKind::Target.list().index(target).key("script")
}

/// There is none while the run is of an older script.
fn cut(recording: &Recording, target: &TargetDef, tick: u32) -> Option<Cut> {
    recording
        .stage()
        .def()
        .targets
        .contains(target)
        .then(|| Cursor::default().seek(recording, tick).cut(&target.name))?
}

/// Adds a step at the playhead, for the selected target or else the first.
pub fn add_now(session: &Session, plan: &Plan, noun: &str, step: ScriptStep) {
    let Some(target) = session.chosen_target(&plan.def) else {
        session.set_status(format!("A {noun} needs a target. Place one first"));
        return;
    };
    let tick = session.moment().map_or(0, |moment| moment.tick());
    add(session, plan, noun, target, tick, step);
}

pub fn add(session: &Session, plan: &Plan, noun: &str, target: usize, tick: u32, step: ScriptStep) {
    let both = session.recording().zip(plan.def.targets.get(target));
    let Some(Cut { before, after, .. }) = both.and_then(|(recording, def)| cut(&recording, def, tick)) else {
        session.set_status(format!("The {noun} was not added, because the preview is not up to date"));
        return;
    };
    let index = before.len();
    edits::change(session, plan, &format!("Add {noun}"), |values| {
        edits::set(values, &path(target), &[before, vec![step], after].concat());
        vec![path(target).index(index)]
    });
}

/// The script with one of its instant steps moved to a tick, and that step's new index.
pub fn retimed(
    recording: &Recording,
    target: &TargetDef,
    index: usize,
    tick: u32,
) -> Option<(Vec<ScriptStep>, usize)> {
    let Cut { mut before, mut after, .. } = cut(recording, target, tick)?;
    let step = match after.len().checked_sub(target.script.len().checked_sub(index)?) {
        Some(index) => {
            let start = before.iter().rev().find_map(ScriptStep::destination).unwrap_or(target.at);
            take_out(&mut after, index, start.into())
        }
        None => take_out(&mut before, index, target.at.into()),
    }?;
    let index = before.len();
    Some(([before, vec![step], after].concat(), index))
}

/// Removes a step, and joins the two halves of the wait or the move that it had split.
fn take_out(steps: &mut Vec<ScriptStep>, index: usize, start: Vec2) -> Option<ScriptStep> {
    let step = (index < steps.len()).then(|| steps.remove(index))?;
    let Some(first) = index.checked_sub(1).filter(|_| index < steps.len()) else { return Some(step) };
    let from = steps[..first].iter().rev().find_map(ScriptStep::destination).unwrap_or(start.into());
    let joined = match (&steps[first], &steps[index]) {
        (ScriptStep::Wait(a), ScriptStep::Wait(b)) => Some(ScriptStep::Wait(tidy_time((a + b).into()))),
        (a, b) if a.gait().is_some() && a.gait() == b.gait() => {
            let (corner, to) = (Vec2::from(a.destination()?), b.destination()?);
            let nearest = nearest_side(&[from, to], false, corner)?.1;
            (nearest.distance(corner) < IN_LINE).then(|| b.clone())
        }
        _ => None,
    };
    if let Some(joined) = joined {
        steps.splice(first..=index, [joined]);
    }
    Some(step)
}
