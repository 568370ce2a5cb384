//! One level of another program's file, whatever the format.
//!
//! Places are in tiles, with y running down as it does in those programs.

use std::{collections::BTreeMap, sync::Mutex};

use glam::DVec2;
use lookout_schema::{Diagnostic, Name};

use super::{
    build::MergedWalls,
    guess::Guess,
    labels::{Label, Labels},
    parts::{Part, Parts},
};

/// The most cells that a map's layers can hold between them.
pub(super) const MOST_CELLS: usize = 1 << 25;
/// The most corners before neighbouring shapes are merged.
const MOST_CORNERS: usize = 2_000_000;
/// How far from the origin anything may be, in tiles.
const FURTHEST: f64 = 100_000.0;
const MOST_NOTES: usize = 50;

/// A level as its own editor sees it: named parts, none of which means "wall" yet.
#[derive(Debug, Default)]
pub struct Map {
    pub(super) levels: Vec<Name>,
    pub(super) parts: Parts,
    /// The least and greatest corner.
    pub(super) edge: Option<[DVec2; 2]>,
    /// A tile's width and height in pixels, where they differ.
    pub(super) oblong_tile: Option<DVec2>,
    pub(super) groups: Vec<Group>,
    group_ids: BTreeMap<Labels, GroupId>,
    /// What a designer should know of the guess, if it is used.
    pub(super) guess_notes: Vec<String>,
    skipped: Vec<Diagnostic>,
    corners: usize,
    marks: usize,
    pub(super) merged: Mutex<MergedWalls>,
}

/// An index of [`Map::groups`].
pub(super) type GroupId = usize;

/// Everything that has the same labels.
#[derive(Debug, Default)]
pub(super) struct Group {
    pub labels: Labels,
    pub areas: Vec<Vec<DVec2>>,
    pub lines: Vec<Vec<DVec2>>,
    pub marks: Vec<Mark>,
    pub cells: usize,
    pub guess: Option<Guess>,
}

/// A placed thing, seen as a guard, a patrol, a door, a lamp or a start.
#[derive(Clone, Debug, Default)]
pub(super) struct Mark {
    pub name: String,
    /// Its middle, or the first point of its route.
    pub at: DVec2,
    /// Clockwise, in degrees.
    pub rotation: f64,
    /// Its corners. A point has one.
    pub outline: Vec<DVec2>,
    pub route: Vec<DVec2>,
    pub loops: bool,
    /// How many came before it in the file.
    pub order: usize,
}

pub(super) fn rectangle(min: DVec2, max: DVec2) -> Vec<DVec2> {
    vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

impl Group {
    pub fn is_empty(&self) -> bool {
        self.cells == 0 && self.marks.is_empty()
    }
}

impl Map {
    /// The names of the file's levels, if its format has several.
    pub fn levels(&self) -> &[Name] {
        &self.levels
    }

    pub fn parts(&self) -> &[Part] {
        self.parts.all()
    }

    /// Warnings about what could not be read.
    pub fn skipped(&self) -> &[Diagnostic] {
        &self.skipped
    }

    /// Whether a tile's width and height differ, so that a link has to say which proportions it wants.
    pub fn has_oblong_tiles(&self) -> bool {
        self.oblong_tile.is_some()
    }

    /// Works out what depends on the whole map. A reader's last step.
    pub(super) fn finished(mut self) -> Self {
        self.parts.count(&self.groups);
        self.guess_groups();
        self
    }

    /// `note` is called only if there is room for it, because finding a line takes time.
    pub(super) fn skip(&mut self, note: impl FnOnce() -> Diagnostic) {
        if self.skipped.len() < MOST_NOTES {
            self.skipped.push(note());
        }
    }

    /// Widens the map's edge to hold a rectangle.
    pub(super) fn reach(&mut self, min: DVec2, max: DVec2) -> Result<(), String> {
        self.admit(&[min, max])?;
        self.edge = Some(self.edge.map_or([min, max], |[least, most]| [least.min(min), most.max(max)]));
        Ok(())
    }

    fn admit(&mut self, points: &[DVec2]) -> Result<(), String> {
        self.corners += points.len();
        if self.corners > MOST_CORNERS {
            Err(format!("this map is too detailed: it has over {MOST_CORNERS} corners"))
        } else if points.iter().all(|point| point.abs().cmple(DVec2::splat(FURTHEST)).all()) {
            Ok(())
        } else {
            Err(format!("this lies more than {FURTHEST} tiles from the map's corner"))
        }
    }

    /// The group with these labels, which is added if it is new. An empty one still has a guess.
    pub(super) fn group(&mut self, labels: &[Label]) -> Result<GroupId, String> {
        self.parts.spend(labels.len())?;
        if let Some(&id) = self.group_ids.get(labels) {
            return Ok(id);
        }
        self.group_ids.insert(labels.to_vec(), self.groups.len());
        self.groups.push(Group { labels: labels.to_vec(), ..Group::default() });
        Ok(self.groups.len() - 1)
    }

    pub(super) fn add_area(&mut self, group: GroupId, outline: Vec<DVec2>) -> Result<(), String> {
        self.admit(&outline).map(|()| self.groups[group].areas.push(outline))
    }

    pub(super) fn add_line(&mut self, group: GroupId, points: Vec<DVec2>) -> Result<(), String> {
        self.admit(&points).map(|()| self.groups[group].lines.push(points))
    }

    pub(super) fn add_mark(&mut self, group: GroupId, mark: Mark) -> Result<(), String> {
        self.admit(&[mark.at])?;
        self.admit(&mark.route)?;
        self.groups[group].marks.push(Mark {
            order: self.marks,
            name: crate::names::normalised(&mark.name),
            ..mark
        });
        self.marks += 1;
        Ok(())
    }

    pub(super) fn count_cells(&mut self, group: GroupId, cells: usize) {
        self.groups[group].cells += cells;
    }

    /// Adds the cells of a grid that have a group, each row's run of equal ones as one rectangle.
    pub(super) fn add_cells<T>(
        &mut self,
        grid: Grid<T>,
        group_of: impl Fn(&T) -> Option<GroupId>,
    ) -> Result<(), String> {
        for (row, cells) in grid.cells.chunks(grid.columns.max(1)).enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|a, b| group_of(a) == group_of(b)) {
                if let Some(group) = run.first().and_then(&group_of) {
                    let outline =
                        rectangle(grid.corner(column, row), grid.corner(column + run.len(), row + 1));
                    self.add_area(group, outline)?;
                    self.count_cells(group, run.len());
                }
                column += run.len();
            }
        }
        Ok(())
    }
}

/// Cells row by row, and where they lie.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a, T> {
    pub cells: &'a [T],
    pub columns: usize,
    pub origin: DVec2,
    /// The side of a cell, in tiles.
    pub cell: f64,
}

impl<T> Grid<'_, T> {
    pub fn corner(&self, column: usize, row: usize) -> DVec2 {
        self.origin + DVec2::new(column as f64, row as f64) * self.cell
    }
}
