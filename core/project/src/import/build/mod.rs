//! Turns the chosen parts of a map into walls, doors, lamps, guards and the player.

mod doors;
mod faces;
mod gaps;
mod guards;
mod marks;
mod walls;

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, Vec2};
use lookout_schema::{Path, Problem};
use lookout_sim::{
    Rect,
    def::{Bounds, FURTHEST, GuardDef, LevelDef, Point, Proportions, TargetDef},
};
use marks::Placed;
pub(super) use walls::MergedWalls;
use walls::Walls;

use super::{
    Map, Role,
    map::{GroupId, rectangle},
    selection::Selection,
};

/// A map has no floor if less than this share of it is open, and less than this many tiles.
const LEAST_FLOOR: (f64, f64) = (0.05, 25.0);

/// What a link adds to a scenario.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Imported {
    pub level: LevelDef,
    pub guards: Vec<GuardDef>,
    /// One at each of the map's starts.
    pub targets: Vec<TargetDef>,
    /// What is wrong with the link. Paths start inside the level.
    pub problems: Vec<Problem>,
}

/// From tiles to metres, and from y down to y up.
#[derive(Clone, Copy)]
struct Scale(DVec2);

impl Scale {
    fn point(self, point: DVec2) -> Point {
        [(point.x * self.0.x) as f32, (0.0 - point.y * self.0.y) as f32]
    }

    fn points(self, points: &[DVec2]) -> Vec<Point> {
        points.iter().map(|&point| self.point(point)).collect()
    }

    /// A place as a message gives it.
    fn describe(self, point: DVec2) -> String {
        let [x, y] = self.point(point).map(|it| (it * 100.0).round() / 100.0 + 0.0);
        format!("({x}, {y})")
    }
}

/// The groups that have each role.
#[derive(Default)]
struct Chosen {
    /// By the bits of the height, which sort as the heights do.
    solid: BTreeMap<Option<u32>, Vec<GroupId>>,
    guards: Vec<(GroupId, lookout_schema::Name)>,
    patrols: Vec<(GroupId, ())>,
    doors: Vec<(GroupId, ())>,
    lamps: Vec<(GroupId, f32)>,
    starts: Vec<(GroupId, ())>,
}

impl Map {
    /// What a link chooses.
    pub fn build(&self, link: &LevelDef) -> Imported {
        let mut imported = Imported { problems: self.unknown_names(link), ..Imported::default() };
        let (selection, scale) = (Selection::new(self, link), self.scale(link, &mut imported));
        if let Err(problem) = self.add_chosen(&self.chosen(&selection), scale, &mut imported) {
            imported.problems.push(problem);
        }
        if imported.level.walls.is_empty() && !imported.problems.iter().any(Problem::is_error) {
            imported.warn(match link.walls_from {
                None => "this map has no walls that can be guessed; choose them with `walls_from`",
                Some(_) => "this map has no walls: nothing that is chosen for them has a shape",
            });
        }
        if link.walls_from.is_none() {
            self.guess_warnings(&selection).into_iter().for_each(|message| imported.warn(message));
        }
        imported.set_bounds(self.edge.iter().flatten().map(|&corner| scale.point(corner)));
        imported
    }

    fn scale(&self, link: &LevelDef, imported: &mut Imported) -> Scale {
        let width = f64::from(link.metres_per_tile);
        let height = match (self.oblong_tile, link.proportions) {
            (None, _) | (_, Some(Proportions::SquareTiles)) => width,
            (Some(tile), Some(_)) => width * tile.y / tile.x,
            (Some(DVec2 { x, y }), None) => {
                imported.warn(format!(
                    "the map's tiles are {x} by {y} pixels, and making them square stretches its shapes; \
                     write `proportions: AsDrawn` to keep the shapes, or `SquareTiles` to keep this scale"
                ));
                width
            }
        };
        Scale(DVec2::new(width, height))
    }

    fn chosen(&self, selection: &Selection) -> Chosen {
        let mut chosen = Chosen::default();
        for (id, group) in self.groups.iter().enumerate() {
            match selection.role(group) {
                Some(Role::Wall) => chosen.solid.entry(None).or_default().push(id),
                Some(Role::Cover(height)) => chosen.solid.entry(Some(height.to_bits())).or_default().push(id),
                Some(Role::Guard(preset)) => chosen.guards.push((id, preset)),
                Some(Role::Patrol) => chosen.patrols.push((id, ())),
                Some(Role::Door) => chosen.doors.push((id, ())),
                Some(Role::Lamp(radius)) => chosen.lamps.push((id, radius)),
                Some(Role::Start) => chosen.starts.push((id, ())),
                Some(Role::LeftOut) | None => {}
            }
        }
        chosen
    }

    fn add_chosen(&self, chosen: &Chosen, scale: Scale, imported: &mut Imported) -> Result<(), Problem> {
        let mut sets = Vec::new();
        // Full walls come last, to be drawn over the cover that they overlap.
        for (height, groups) in chosen.solid.iter().rev() {
            let (walls, height) = (self.walls(groups)?, height.map(f32::from_bits));
            imported.level.walls.extend(walls.defs(height, scale));
            if let Some(message) = gaps::warning(walls.gaps(), scale).filter(|_| height != Some(0.0)) {
                imported.warn(message);
            }
            sets.push(walls);
        }
        if self.lacks_floor(&sets) {
            imported.warn("the walls fill the map and leave no floor; something that is taken for a wall is probably floor");
        }

        let mut placed = Placed::new(imported, scale);
        placed.add_guards(
            &self.objects(&chosen.guards, "guards_from")?,
            &self.objects(&chosen.patrols, "patrols_from")?,
        );
        placed.add_starts(&self.places(&chosen.starts, "starts_from")?);
        placed.add_doors(self, &self.places(&chosen.doors, "doors_from")?, &sets);
        placed.add_lamps(&self.places(&chosen.lamps, "lamps_from")?);
        Ok(())
    }

    fn lacks_floor(&self, sets: &[Arc<Walls>]) -> bool {
        let Some([min, max]) = self.edge else { return false };
        let whole = (max - min).element_product();
        let least = (whole * LEAST_FLOOR.0).min(LEAST_FLOOR.1);
        // The sum is quick, but counts twice what overlaps, and counts what lies beyond the edge.
        let most_walled: f64 = sets.iter().map(|walls| walls.area()).sum();
        whole - most_walled < least && walls::open_area(&rectangle(min, max), sets) < least
    }
}

impl Imported {
    fn warn(&mut self, message: impl Into<String>) {
        self.problems.push(Problem::warning(Path::dotted("file"), message));
    }

    /// The floor ends at the map's edge, or further out where something stands beyond it.
    fn set_bounds(&mut self, edge: impl Iterator<Item = Point>) {
        let walls = self.level.walls.iter().flat_map(|wall| &wall.points);
        let guards = self.guards.iter().flat_map(|guard| guard.patrol.iter().chain([&guard.at]));
        let things = walls.chain(guards).chain(self.targets.iter().map(|target| &target.at));
        let Rect { min, max } = Rect::around(edge.chain(things.copied()).map(Vec2::from));
        let reach = min.abs().max(max.abs()).max_element();
        if f64::from(reach) > FURTHEST {
            let message = format!("at this scale the map reaches {reach:.0} m, and the most is {FURTHEST} m");
            self.problems.push(Problem::error(Path::dotted("metres_per_tile"), message));
        }
        self.level.bounds = min.cmplt(max).all().then(|| Bounds::new(min.into(), max.into()));
    }
}
