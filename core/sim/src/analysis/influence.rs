//! Which guards can have any effect on each other while nobody moves.

use lookout_runtime::{
    GuardView, World,
    def::{Behaviour, Scope},
};

use crate::run::probe::position;

/// For each guard in order, the number of his circle. Nothing that happens in one circle reaches another.
pub(super) fn circles(world: &World) -> Vec<usize> {
    let guards = Vec::from_iter(world.guards().map(|guard| (guard, reach(guard))));
    let (mut circles, mut left) = (vec![0; guards.len()], Vec::from_iter(0..guards.len()));
    while let Some(first) = left.pop() {
        let mut joined = vec![first];
        while let Some(member) = joined.pop() {
            circles[member] = first;
            joined.extend(left.extract_if(.., |other| are_linked(guards[member], guards[*other])));
        }
    }
    circles
}

fn are_linked((one, reach): (GuardView, f32), (other, other_reach): (GuardView, f32)) -> bool {
    one.squad().is_some() && one.squad() == other.squad()
        || one.team() == other.team() && position(one).distance(position(other)) <= reach.max(other_reach)
}

/// How far off a team-mate may be and still have word from him.
fn reach(guard: GuardView) -> f32 {
    let Some(def) = guard.preset().map(|preset| preset.def()) else { return 0.0 };
    let shares = def.variables.values().any(|variable| variable.scope == Scope::Team);
    let tells = def.machine.states.values().any(|it| matches!(it.behaviour, Behaviour::GoToAlly { .. }));
    if shares || tells {
        return f32::INFINITY;
    }
    def.relays.values().filter(|relay| relay.enabled).map(|relay| relay.radius).fold(0.0, f32::max)
}
