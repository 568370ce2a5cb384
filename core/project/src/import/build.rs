//! Turns the chosen parts of a map into walls and guards.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, PoisonError},
};

use glam::{DVec2, Vec2};
use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{Overlay, ShapeType},
        overlay_rule::OverlayRule,
    },
    i_float::int::point::IntPoint,
};
use lookout_schema::{Name, Path, Problem, did_you_mean};
use lookout_sim::{
    Rect, bearing,
    def::{Bounds, FURTHEST, GuardDef, LevelDef, PatrolStyle, Point, WallDef},
    too_many_crossings,
};

use super::{
    Map, Role,
    map::{Group, Labels, Mark, Solid},
};

/// Shapes merge in whole numbers, so that tiles meet exactly.
const UNITS_A_TILE: f64 = 1024.0;
const MOST_SOLIDS_KEPT: usize = 16;
const MOST_MARKS: usize = 2_000;

/// What a link adds to a scenario.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Imported {
    pub level: LevelDef,
    pub guards: Vec<GuardDef>,
    /// What is wrong with the link. Paths start inside the level.
    pub problems: Vec<Problem>,
}

/// From tiles to metres, and from y down to y up.
#[derive(Clone, Copy)]
struct Scale(f64);

impl Scale {
    fn point(self, point: DVec2) -> Point {
        [(point.x * self.0) as f32, (0.0 - point.y * self.0) as f32]
    }

    fn points(self, points: &[DVec2]) -> Vec<Point> {
        points.iter().map(|&point| self.point(point)).collect()
    }
}

impl Map {
    /// The walls and guards that a link chooses.
    pub fn build(&self, link: &LevelDef) -> Imported {
        let (roles, scale) = (self.roles(link), Scale(link.metres_per_tile.into()));
        let mut imported = Imported { problems: self.unknown_names(link), ..Imported::default() };
        // By the bits of the height, which sort as the heights do.
        let mut by_height = BTreeMap::<Option<u32>, Vec<(&Labels, &Group)>>::new();
        let (mut posts, mut patrols) = (Vec::new(), Vec::new());
        for (labels, group) in &self.groups {
            // The narrowest name decides: a class over its layer, a layer over its group.
            match labels.iter().rev().find_map(|&part| roles.get(part)?.as_ref()) {
                Some(Role::Wall) => by_height.entry(None).or_default().push((labels, group)),
                Some(Role::Cover(height)) => {
                    by_height.entry(Some(height.to_bits())).or_default().push((labels, group));
                }
                Some(Role::Guard(preset)) => posts.extend(group.marks.iter().map(|mark| (mark, preset))),
                Some(Role::Patrol) => patrols.extend(&group.marks),
                None => {}
            }
        }
        // Full walls come last, to be drawn over the cover that they overlap.
        for (height, groups) in by_height.into_iter().rev() {
            match self.walls(&groups, height.map(f32::from_bits), scale) {
                Ok(walls) => imported.level.walls.extend(walls),
                Err(why) => imported.problems.push(Problem::error(Path::dotted("file"), why)),
            }
        }
        if imported.level.walls.is_empty() && imported.problems.is_empty() {
            let message = match link.walls_from {
                None => "this map has no walls that can be guessed; choose them with `walls_from`",
                Some(_) => "this map has no walls: nothing that is chosen for them has a shape",
            };
            imported.problems.push(Problem::warning(Path::dotted("file"), message));
        }
        imported.add_guards(&posts, &patrols, scale);
        imported.set_bounds(self.edge.iter().flatten().map(|&corner| scale.point(corner)));
        imported
    }

    fn unknown_names(&self, link: &LevelDef) -> Vec<Problem> {
        let lists: [(&str, Vec<&Name>); 4] = [
            ("walls_from", link.walls_from.iter().flatten().collect()),
            ("cover_from", link.cover_from.iter().map(|it| &it.name).collect()),
            ("guards_from", link.guards_from.iter().map(|it| &it.name).collect()),
            ("patrols_from", link.patrols_from.iter().collect()),
        ];
        let known = || self.parts.iter().map(|part| part.name.as_str());
        let mut problems = Vec::new();
        for (list, names) in lists {
            for (index, name) in names.into_iter().enumerate().filter(|(_, it)| !known().any(|k| *it == k)) {
                let message =
                    format!("the map has no layer, class or value `{name}`{}", did_you_mean(name, known()));
                // A class goes when its last object does, which must not stop the scenario.
                let problem = if list == "walls_from" { Problem::error } else { Problem::warning };
                problems.push(problem(Path::dotted(list).index(index), message));
            }
        }
        problems
    }

    fn walls(
        &self,
        groups: &[(&Labels, &Group)],
        height: Option<f32>,
        scale: Scale,
    ) -> Result<Vec<WallDef>, String> {
        let solids = {
            let mut kept = self.solids.lock().unwrap_or_else(PoisonError::into_inner);
            if kept.len() >= MOST_SOLIDS_KEPT {
                kept.clear();
            }
            let areas = groups.iter().flat_map(|(_, group)| &group.areas);
            let key = groups.iter().map(|(labels, _)| Labels::clone(labels)).collect();
            if !kept.contains_key(&key) {
                too_many_crossings(areas.clone().map(|area| (Scale(1.0).points(area), true)))
                    .map_or(Ok(()), Err)?;
            }
            Arc::clone(kept.entry(key).or_insert_with(|| Arc::new(merge(areas))))
        };
        let wall = |points: &[DVec2], closed, holes: &[Vec<DVec2>]| {
            let mut wall = WallDef::new(scale.points(points));
            (wall.height, wall.closed) = (height, closed);
            wall.holes = holes.iter().map(|hole| scale.points(hole)).collect();
            wall
        };
        let blocks = solids.iter().filter_map(|solid| solid.split_first());
        let lines = groups.iter().flat_map(|(_, group)| &group.lines).filter(|line| line.len() > 1);
        let blocks = blocks.map(|(outline, holes)| wall(outline, true, holes));
        Ok(blocks.chain(lines.map(|line| wall(line, false, &[]))).collect())
    }
}

/// Joins areas that touch or overlap.
fn merge<'a>(areas: impl Iterator<Item = &'a Vec<DVec2>>) -> Vec<Solid> {
    let mut overlay = Overlay::new(0);
    for area in areas {
        let units = area.iter().map(|&point| (point * UNITS_A_TILE).round().as_ivec2());
        let mut ring: Vec<_> = units.map(|point| IntPoint::new(point.x, point.y)).collect();
        // Rings that wind opposite ways would cancel where they overlap.
        if area.iter().zip(area.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f64>() < 0.0 {
            ring.reverse();
        }
        overlay.add_contour(&ring, ShapeType::Subject);
    }
    let tiles = |point: &IntPoint| DVec2::new(point.x.into(), point.y.into()) / UNITS_A_TILE;
    let shapes = overlay.overlay(OverlayRule::Subject, FillRule::NonZero);
    shapes.iter().map(|rings| rings.iter().map(|ring| ring.iter().map(tiles).collect()).collect()).collect()
}

impl Imported {
    fn add_guards(&mut self, posts: &[(&Mark, &Name)], patrols: &[&Mark], scale: Scale) {
        if posts.len().max(patrols.len()) > MOST_MARKS {
            let message = format!("a map can bring at most {MOST_MARKS} guards, and as many patrols");
            return self.problems.push(Problem::error(Path::dotted("guards_from"), message));
        }
        let mut names = BTreeSet::new();
        for &(mark, preset) in posts {
            let stem = Some(mark.name.trim()).filter(|name| !name.is_empty()).unwrap_or("guard");
            let numbered =
                (1..).map(|count| if count == 1 { stem.into() } else { format!("{stem} {count}") });
            let name = numbered.into_iter().find(|name| !names.contains(name)).unwrap_or_default();
            let mut guard = GuardDef::new(name.as_str().into(), preset.clone(), scale.point(mark.at));
            guard.facing = libm::remainder(0.0 - mark.rotation, 360.0) as f32;
            give_route(&mut guard, mark, scale);
            names.insert(name);
            self.guards.push(guard);
        }
        let unused = self.share_patrols(patrols, scale);
        if unused > 0 {
            let message = format!(
                "{unused} of the map's {} patrols are skipped: each needs a route, and a guard who has none",
                patrols.len()
            );
            self.problems.push(Problem::warning(Path::dotted("patrols_from"), message));
        }
    }

    /// Pairs patrols with idle guards, nearest first, and counts the patrols that are left.
    fn share_patrols(&mut self, patrols: &[&Mark], scale: Scale) -> usize {
        let mut pairs = Vec::new();
        for (patrol, mark) in patrols.iter().enumerate() {
            let route = scale.points(&mark.route);
            for (guard, at) in self.guards.iter().map(|guard| Vec2::from(guard.at)).enumerate() {
                let nearest = route.iter().map(|&point| at.distance(point.into())).min_by(f32::total_cmp);
                pairs.extend(nearest.map(|distance| (distance, guard, patrol)));
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut used = BTreeSet::new();
        for (_, guard, patrol) in pairs {
            if self.guards[guard].patrol.is_empty() && used.insert(patrol) {
                give_route(&mut self.guards[guard], patrols[patrol], scale);
            }
        }
        patrols.len() - used.len()
    }

    /// The floor ends at the map's edge, or further out where something stands beyond it.
    fn set_bounds(&mut self, edge: impl Iterator<Item = Point>) {
        let walls = self.level.walls.iter().flat_map(|wall| &wall.points);
        let guards = self.guards.iter().flat_map(|guard| guard.patrol.iter().chain([&guard.at]));
        let Rect { min, max } = Rect::around(edge.chain(walls.chain(guards).copied()).map(Vec2::from));
        let reach = min.abs().max(max.abs()).max_element();
        if f64::from(reach) > FURTHEST {
            let message = format!("at this scale the map reaches {reach:.0} m, and the most is {FURTHEST} m");
            self.problems.push(Problem::error(Path::dotted("metres_per_tile"), message));
        }
        self.level.bounds = min.cmplt(max).all().then(|| Bounds::new(min.into(), max.into()));
    }
}

fn give_route(guard: &mut GuardDef, mark: &Mark, scale: Scale) {
    guard.patrol = scale.points(&mark.route);
    if let Some(&next) = guard.patrol.iter().find(|&&point| point != guard.at) {
        guard.facing = bearing(Vec2::from(next) - Vec2::from(guard.at));
        guard.patrol_style = if mark.loops { PatrolStyle::Loop } else { PatrolStyle::BackAndForth };
    }
}
