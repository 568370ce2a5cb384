//! A target's poses and deeds as a script.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use lookout_runtime::{Stance, TargetId, TargetPose};

use super::{
    milliseconds, seconds,
    simplify::corners,
    survey::{Survey, Trace, ground},
    tidy_place,
};
use crate::def::ScriptStep;

/// The script is never further than this from where the target was at that time, in metres.
const TOLERANCE: f32 = 0.04;
/// A shorter move is the jitter of someone who stands still.
const LEAST_MOVE: f32 = 0.02;
/// A step that is this long and this fast is a teleport, in metres and in metres a second.
const JUMP: (f32, f32) = (2.0, 50.0);
/// A speed that the game gave is kept if it is further than this from the true one.
const SPEED_SLACK: f32 = 0.3;

struct Waypoint {
    tick: Option<u32>,
    milliseconds: u64,
    at: Vec2,
    stance: Stance,
    speed: f32,
}

/// What the target does from `start` on. `deeds` are the steps that take no time, by tick.
pub(super) fn script(
    survey: &Survey,
    start: u32,
    trace: &Trace<TargetId, TargetPose>,
    mut deeds: BTreeMap<u32, Vec<ScriptStep>>,
) -> Vec<ScriptStep> {
    let points = waypoints(survey, start, trace);
    let Some(first) = points.first() else { return Vec::new() };
    let jumps = |index: usize| {
        let (from, to) = (&points[index - 1], &points[index]);
        from.at.distance(to.at) > JUMP.0.max(JUMP.1 * seconds(to.milliseconds - from.milliseconds))
    };
    let mut fixed = BTreeSet::from([points.len() - 1]);
    for (index, point) in points.iter().enumerate().skip(1) {
        if point.stance != points[index - 1].stance || point.tick.is_some_and(|it| deeds.contains_key(&it)) {
            fixed.insert(index);
        }
        if jumps(index) {
            fixed.extend([index - 1, index]);
        }
    }
    let (mut script, mut from, mut at) = (Vec::new(), 0, tidy_place(first.at));
    for end in fixed {
        for to in corners(from, end, TOLERANCE, |chord, index| strays(&points, chord, index)) {
            let (point, lasts) = (&points[to], seconds(points[to].milliseconds - points[from].milliseconds));
            let length = point.at.distance(at.into());
            if length < LEAST_MOVE || jumps(to) {
                wait(&mut script, lasts);
            }
            if length >= LEAST_MOVE {
                at = tidy_place(point.at);
                let given = points[from + 1..=to].iter().map(|it| it.speed).sum::<f32>() / (to - from) as f32;
                let speed =
                    ((given - length / lasts).abs() > SPEED_SLACK).then(|| (given * 10.0).round() / 10.0);
                script.push(match jumps(to) {
                    true => ScriptStep::Teleport { to: at },
                    false => ScriptStep::Retrace { to: at, seconds: lasts, speed },
                });
            }
            script.extend((point.stance != points[from].stance).then_some(ScriptStep::Stance(point.stance)));
            script.extend(point.tick.and_then(|tick| deeds.remove(&tick)).into_iter().flatten());
            from = to;
        }
    }
    script.pop_if(|last| matches!(last, ScriptStep::Wait(_)));
    script
}

/// One at 0 s, where it was first, and then one for each tick.
fn waypoints(survey: &Survey, start: u32, trace: &Trace<TargetId, TargetPose>) -> Vec<Waypoint> {
    let waypoint = |tick: Option<u32>, pose: TargetPose| Waypoint {
        tick,
        milliseconds: tick.map_or(0, |tick| milliseconds(survey.seconds(start, tick))),
        at: ground(pose.position),
        stance: pose.stance,
        speed: pose.speed,
    };
    let first = trace.since(start).next().map(|(_, pose)| waypoint(None, pose));
    first.into_iter().chain(trace.since(start).map(|(tick, pose)| waypoint(Some(tick), pose))).collect()
}

/// How far a point is from where one would be at its time, going evenly along the chord.
fn strays(points: &[Waypoint], chord: [usize; 2], index: usize) -> f32 {
    let ([from, to], point) = (chord.map(|end| &points[end]), &points[index]);
    let share =
        (point.milliseconds - from.milliseconds) as f32 / (to.milliseconds - from.milliseconds).max(1) as f32;
    from.at.lerp(to.at, share).distance(point.at)
}

fn wait(script: &mut Vec<ScriptStep>, lasts: f32) {
    if let Some(ScriptStep::Wait(before)) = script.last_mut() {
        *before = ((*before + lasts) * 1000.0).round() / 1000.0;
    } else if lasts > 0.0 {
        script.push(ScriptStep::Wait(lasts));
    }
}
