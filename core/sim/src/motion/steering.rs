//! Good manners: falling in behind those who go the same way, and keeping right of the rest.

use glam::Vec2;

use super::{
    crowd::{AT_HAND, AT_HIS_BACK, Agent, LOOK_AHEAD, SPACE, STACKED},
    right_of_way::Ticket,
};
use crate::level::Navigation;

/// The share of its speed that a guard keeps while it works its way round someone.
pub(super) const EDGE_PAST: f32 = 0.25;
/// The same with the right of way.
const PRESS_ON: f32 = 0.6;
/// The distance at which it passes with the right of way.
const BRUSH_PAST: f32 = 0.4;
/// Within this distance of level, two are side by side.
const LEVEL: f32 = 0.05;

fn is_oncoming(me: &Agent, other: &Agent) -> bool {
    me.forward.dot(other.forward) < -0.25
}

/// Whether `other` is in front of `me` and will not move off by itself.
pub(super) fn confronts(me: &Agent, other: &Agent) -> bool {
    (other.stands() || is_oncoming(me, other)) && (other.at - me.at).dot(me.velocity) > 0.0
}

/// Whether `walker` has failed to get round `other`, and is about to squeeze past him.
pub(super) fn presses(walker: &Agent, other: &Agent) -> bool {
    let (offset, forward) = (other.at - walker.at, walker.forward);
    other.is_within(AT_HIS_BACK, walker.at)
        && offset.dot(forward) > 0.0
        && offset.dot(forward.perp()).abs() < STACKED
}

/// The step that takes `me`, who stands, out of the way of `walker`.
pub(super) fn step_aside(me: &Agent, walker: &Agent) -> Vec2 {
    let leftward = walker.forward.perp();
    let beside = (me.at - walker.at).dot(leftward);
    leftward * (SPACE.copysign(beside) - beside)
}

/// The share of its speed at which `me` queues behind those in front of it, or takes time to get round them.
pub(super) fn pace(me: &Agent, ticket: Option<Ticket>, neighbours: &[&Agent]) -> f32 {
    let paces = neighbours.iter().filter_map(|other| {
        let (offset, closing) = (other.at - me.at, me.velocity - other.velocity);
        let margin = |space: f32| {
            let soonest = (offset.dot(closing) / closing.length_squared().max(1e-6)).clamp(0.0, 1.0);
            let miss = (offset - closing * soonest).length();
            ((offset.length() - SPACE) / 1.5).max((miss - space + 0.15) / 0.15)
        };
        if other.stands() || is_oncoming(me, other) {
            let least = if ticket.is_some() { PRESS_ON } else { EDGE_PAST };
            return confronts(me, other).then(|| margin(STACKED).max(least));
        }
        // The other guard gets the same number with the opposite sign, so only one falls behind.
        let lead = offset.dot(me.forward + other.forward);
        let behind = if lead.abs() < LEVEL { other.rank < me.rank } else { lead > 0.0 };
        let outranks = ticket.is_some_and(|mine| other.claim.is_none_or(|claim| mine <= claim.ticket));
        behind.then(|| margin(SPACE).max(if outranks { EDGE_PAST } else { 0.0 }))
    });
    paces.fold(1.0, f32::min)
}

/// How far to its left `me` should shift, to get past whoever is nearest in its way. It has `left` metres to go.
pub(super) fn sidestep(
    me: &Agent,
    ticket: Option<Ticket>,
    left: f32,
    neighbours: &[&Agent],
    navigation: &Navigation,
) -> f32 {
    let space = if ticket.is_some() { BRUSH_PAST } else { SPACE };
    // Two who meet measure from one line, so that they choose opposite sides.
    let axis = |other: &Agent| match is_oncoming(me, other) {
        true => (me.forward - other.forward).normalize_or_zero(),
        false => me.forward,
    };
    let in_the_way = |other: &&Agent| {
        let slower =
            me.forward.dot(other.forward) > 0.8 && other.velocity.length() < 0.75 * me.velocity.length();
        let reach = if other.stands() { left.min(AT_HAND) } else { LOOK_AHEAD };
        let offset = other.at - me.at;
        (other.stands() || slower || is_oncoming(me, other))
            && (-0.2..reach).contains(&offset.dot(axis(other)))
            && offset.dot(axis(other).perp()).abs() < space
    };
    let nearest = (neighbours.iter().copied().filter(in_the_way))
        .min_by(|a, b| a.at.distance_squared(me.at).total_cmp(&b.at.distance_squared(me.at)));
    let Some(other) = nearest else { return 0.0 };

    // Keep right unless already on the left.
    let leftward: Vec2 = axis(other).perp();
    let beside = (other.at - me.at).dot(leftward);
    let mut side = if beside < -LEVEL { 1.0 } else { -1.0 };
    let has_room = |side: f32| {
        let place = other.at + leftward * side * STACKED;
        navigation.fits(place, place) && !navigation.separates(other.at, place)
    };
    if other.stands() && !has_room(side) && has_room(-side) {
        side = -side;
    }
    side * space + beside
}
