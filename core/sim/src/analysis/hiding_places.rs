//! Where an intruder who has been seen could run to and hide.

use glam::Vec2;

use super::{Grid, HideRules, Progress, Stopped};
use crate::{
    geometry::{Rect, encloses},
    host::Stage,
    level::{Fixtures, Navigation},
};

/// How many points are tried for each place that is wanted.
const TRIES: u32 = 100;
/// The least distance between two places, and from where he was seen, in metres.
const APART: f32 = 1.5;
/// He presses up to a wall that is this near.
const TO_COVER: f32 = 4.0;
/// How much he leaves between himself and that wall.
const ELBOW_ROOM: f32 = 0.05;
/// With walls this near on both sides, a place is a passage.
const PASSAGE: f32 = 0.8;

/// Somewhere to hide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HidingPlace {
    /// Where it is.
    pub at: Vec2,
    /// Whether he gets inside something, such as a locker.
    pub enclosed: bool,
}

/// The level's own hiding places, and then seeded ones spread evenly over the floor. Each is in reach of `start` on
/// foot, and out of sight from there. They depend on no guard, so two squads are tried on the same ones.
pub(super) fn hiding_places(
    stage: &Stage,
    start: Vec2,
    rules: &HideRules,
    progress: &Progress,
) -> Result<Vec<HidingPlace>, Stopped> {
    let (def, level) = (stage.def(), stage.level());
    let fixtures = Fixtures::new(&def.level);
    let navigation = level.navigation(&fixtures);
    // He must be in hiding for at least half of the hunt.
    let reach = rules.reach.min(def.bodies.run_speed * rules.within / 2.0);
    let height = def.bodies.height(rules.stance);
    let is_concealed = |at: Vec2| {
        let eye = level.on_floor(start).with_z(level.floor_at(start) + def.bodies.stand_height);
        !level.is_clear_of_solids(&fixtures, eye, at.extend(level.floor_at(at) + height))
            || def.level.zones.iter().any(|zone| zone.hides_below >= height && encloses(&zone.points, at))
    };

    let own = def.level.hiding_places().map(|at| HidingPlace { at, enclosed: true });
    let floor = Grid::floor(stage);
    let area = Rect { min: floor.min.max(start - reach), max: floor.max.min(start + reach) };
    let seeded = spread(area, def.seed).take((TRIES * u32::from(rules.places)) as usize);
    let seeded = seeded.filter(|&at| navigation.place_to_stand(start, at, 0.0).is_some());
    let seeded =
        seeded.map(|at| against_cover(at, &navigation)).filter(|&at| !is_in_a_passage(at, &navigation));
    let seeded = seeded.map(|at| HidingPlace { at, enclosed: false });

    let mut places = Vec::<HidingPlace>::new();
    for place in own.chain(seeded) {
        progress.check()?;
        if places.len() == usize::from(rules.places) {
            break;
        }
        let is_new = || places.iter().map(|it| it.at).chain([start]).all(|it| it.distance(place.at) >= APART);
        if place.enclosed || (is_new() && is_concealed(place.at)) {
            let way = navigation.route(start, place.at);
            places.extend((!way.partial && way.length() <= reach).then_some(place));
        }
    }
    Ok(places)
}

/// Endless points that fill an area evenly however many are taken: the R2 sequence, shifted by the seed.
fn spread(area: Rect, seed: u64) -> impl Iterator<Item = Vec2> {
    // The inverses of the plastic number and of its square, and for the shift two other irrationals, all times 2⁶⁴.
    const STEPS: [u64; 2] = [0xc13f_a9a9_02a6_328f, 0x91e1_0da5_c79e_7b1c];
    const SHIFTS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0x6a09_e667_f3bc_c909];
    (1..).map(move |index: u64| {
        let share = |axis: usize| {
            let turned = STEPS[axis].wrapping_mul(index).wrapping_add(SHIFTS[axis].wrapping_mul(seed));
            (turned >> 40) as f32 / (1 << 24) as f32
        };
        area.min + (area.max - area.min) * Vec2::new(share(0), share(1))
    })
}

/// The place moved up to the nearest wall, and along it into a corner if there is one near.
fn against_cover(mut at: Vec2, navigation: &Navigation) -> Vec2 {
    let mut first = Vec2::ZERO;
    for _ in 0..2 {
        let across = navigation.edges_near(at, TO_COVER).filter(|(toward, _)| toward.dot(first).abs() < 0.5);
        let mut across = Vec::from_iter(across);
        across.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut nearer =
            across.into_iter().map(|(toward, room)| (at + toward * (room - ELBOW_ROOM).max(0.0), toward));
        // An edge goes on past the end of its wall, where it is no cover.
        let is_cover = |&(place, toward): &(Vec2, Vec2)| {
            navigation.fits(at, place) && !navigation.fits(place, place + toward * 2.0 * ELBOW_ROOM)
        };
        let Some(found) = nearer.find(is_cover) else { break };
        (at, first) = found;
    }
    // Whole centimetres read well in a file.
    (at * 100.0).round() / 100.0
}

/// Nobody hides in a doorway.
fn is_in_a_passage(at: Vec2, navigation: &Navigation) -> bool {
    let is_barred = |toward: Vec2| !navigation.fits(at, at + toward * PASSAGE);
    navigation.edges_near(at, PASSAGE).any(|(toward, _)| {
        is_barred(toward) && is_barred(-toward) && !is_barred(toward.perp()) && !is_barred(-toward.perp())
    })
}
