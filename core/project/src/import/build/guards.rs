//! Guards, and the patrols that they walk.

use std::collections::BTreeSet;

use glam::Vec2;
use lookout_schema::{Name, Path, Problem};
use lookout_sim::{
    bearing,
    def::{GuardDef, PatrolStyle},
};

use super::{
    Scale,
    marks::{Found, Placed},
};
use crate::import::map::Mark;

impl Placed<'_> {
    pub fn add_guards(&mut self, posts: &[Found<Name>], patrols: &[Found<()>]) {
        for Found { mark, with: preset, .. } in posts {
            let name = self.name(&mark.name, "guard");
            let mut guard = GuardDef::new(name, preset.clone(), self.scale.point(mark.at));
            guard.facing = libm::remainder(0.0 - mark.rotation, 360.0) as f32;
            give_route(&mut guard, mark, self.scale);
            self.imported.guards.push(guard);
        }
        let unused = share_patrols(&mut self.imported.guards, patrols, self.scale);
        if unused > 0 {
            let message = format!(
                "{unused} of the map's {} patrols are skipped: each needs a route, and a guard who has none",
                patrols.len()
            );
            self.imported.problems.push(Problem::warning(Path::dotted("patrols_from"), message));
        }
    }
}

/// Pairs patrols with idle guards, nearest first, and counts the patrols that are left.
fn share_patrols(guards: &mut [GuardDef], patrols: &[Found<()>], scale: Scale) -> usize {
    let mut pairs = Vec::new();
    for (patrol, Found { mark, .. }) in patrols.iter().enumerate() {
        let route = scale.points(&mark.route);
        for (guard, at) in guards.iter().map(|guard| Vec2::from(guard.at)).enumerate() {
            let nearest = route.iter().map(|&point| at.distance(point.into())).min_by(f32::total_cmp);
            pairs.extend(nearest.map(|distance| (distance, guard, patrol)));
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut used = BTreeSet::new();
    for (_, guard, patrol) in pairs {
        if guards[guard].patrol.is_empty() && used.insert(patrol) {
            give_route(&mut guards[guard], &patrols[patrol].mark, scale);
        }
    }
    patrols.len() - used.len()
}

fn give_route(guard: &mut GuardDef, mark: &Mark, scale: Scale) {
    guard.patrol = scale.points(&mark.route);
    if let Some(&next) = guard.patrol.iter().find(|&&point| point != guard.at) {
        guard.facing = bearing(Vec2::from(next) - Vec2::from(guard.at));
        guard.patrol_style = if mark.loops { PatrolStyle::Loop } else { PatrolStyle::BackAndForth };
    }
}
