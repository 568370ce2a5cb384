//! Checks that an area stays unseen, by placing a test target all over it throughout a run.

use glam::Vec2;
use lookout_runtime::{Sense, Stance};
use lookout_schema::Name;

use super::{Failure, Reason};
use crate::{
    def::Point,
    geometry::Rect,
    host::Simulation,
    run::{
        Cursor, Recording,
        probe::{Probe, position, reach},
    },
};

/// Between the places that are tried, in metres.
const SPACING: f32 = 0.5;
/// A larger area is tried more thinly.
const MOST_GAPS_A_SIDE: f32 = 64.0;
const LOOKS_A_SECOND: u32 = 10;

/// The first time that a guard would see someone between two corners.
pub(super) fn seen(
    run: &Recording,
    corners: [Point; 2],
    stance: Stance,
    guard: Option<&Name>,
) -> Option<Failure> {
    let (def, area) = (run.stage().def(), Rect::around(corners.map(Vec2::from)));
    let places: Vec<_> =
        places(area).filter(|at| !def.level.solid_walls().any(|wall| wall.fills(*at))).collect();
    if places.is_empty() {
        return Some(Failure::new(Reason::NoFloor));
    }
    let (mut cursor, stride) = (Cursor::default(), (def.tick_rate / LOOKS_A_SECOND).max(1));
    let mut tried = false;
    let sighting = (1..=run.ticks()).step_by(stride as usize).find_map(|tick| {
        let moment = cursor.seek(run, tick);
        tried = tried || is_sensible(moment, area.min, stance, guard);
        let (guard, place) = watcher(moment, area, &places, stance, guard)?;
        Some(Failure::new(Reason::Seen(place)).at(moment.seconds(), Some(guard)))
    });
    sighting.or_else(|| (!tried).then(|| Failure::new(Reason::Ignored)))
}

/// Whether teams, tags and switches let any of the guards sense the test target.
fn is_sensible(moment: &Simulation, at: Vec2, stance: Stance, only: Option<&Name>) -> bool {
    let Ok(test_target) = Probe::new(moment).and_then(|probe| probe.place_target(at, stance)) else {
        return false;
    };
    let mut meant = test_target.world().guards().filter(|guard| only.is_none_or(|name| name == guard.name()));
    meant.any(|guard| test_target.gates(guard).is_some_and(|gates| gates.bar.is_none()))
}

/// An even grid that takes in the edges.
fn places(Rect { min, max }: Rect) -> impl Iterator<Item = Vec2> {
    let gaps = ((max - min) / SPACING).ceil().min(Vec2::splat(MOST_GAPS_A_SIDE));
    let step = (max - min) / gaps.max(Vec2::ONE);
    let row = move |y| (0..=gaps.x as u32).map(move |x| min + step * Vec2::new(x as f32, y as f32));
    (0..=gaps.y as u32).flat_map(row)
}

fn watcher<'a>(
    moment: &'a Simulation,
    area: Rect,
    places: &[Vec2],
    stance: Stance,
    only: Option<&Name>,
) -> Option<(&'a Name, Vec2)> {
    let meant = moment.world().guards().filter(|guard| only.is_none_or(|name| name == guard.name()));
    let mut near = meant.filter(|guard| area.grown(reach(*guard)).contains(position(*guard))).peekable();
    near.peek()?;
    let mut test_target = Probe::new(moment).ok()?.place_target(area.min, stance).ok()?;
    near.find_map(|guard| {
        let (stands, reach) = (position(guard), reach(guard));
        let place = places.iter().filter(|place| place.distance(stands) <= reach).find(|place| {
            let gates = test_target
                .move_to(**place)
                .ok()
                .and_then(|()| test_target.look(test_target.world().guard(guard.id())?));
            gates.is_some_and(|it| it.sensed.iter().any(|sense| matches!(sense, Sense::Sight | Sense::Close)))
        })?;
        Some((guard.name(), *place))
    })
}
