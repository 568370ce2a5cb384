//! One level of another program's file, whatever the format.
//!
//! Places are in tiles, with y running down as it does in those programs.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use glam::DVec2;
use lookout_schema::{Diagnostic, Name};

/// The most cells that a map's layers can hold between them.
pub(super) const MOST_CELLS: usize = 1 << 25;
/// The most corners before neighbouring shapes are merged.
const MOST_CORNERS: usize = 2_000_000;
/// How far from the origin anything may be, in tiles.
const FURTHEST: f64 = 100_000.0;
const MOST_PARTS: usize = 2_000;
const MOST_NOTES: usize = 50;
const LONGEST_NAME: usize = 256;

/// A name is copied for everything that has it.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    match name.chars().nth(LONGEST_NAME) {
        Some(_) => Err(format!("the name `{name:.20}…` is over {LONGEST_NAME} characters")),
        None => Ok(()),
    }
}

/// A level as its own editor sees it: named parts, none of which means "wall" yet.
#[derive(Debug, Default)]
pub struct Map {
    pub(super) levels: Vec<Name>,
    pub(super) parts: Vec<Part>,
    /// The least and greatest corner.
    pub(super) edge: Option<[DVec2; 2]>,
    pub(super) groups: BTreeMap<Labels, Group>,
    skipped: Vec<Diagnostic>,
    corners: usize,
    pub(super) solids: Mutex<Solids>,
}

/// The parts that a thing belongs to, by index, from the widest to the narrowest.
pub(super) type Labels = Vec<usize>;

/// A layer, a class or a value: something that can be given a role.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// What a level's link calls it.
    pub name: Name,
    pub kind: PartKind,
    /// What its name and its properties suggest.
    pub guess: Option<Role>,
    /// How many cells of a grid belong to it.
    pub cells: usize,
    /// How many freely placed things belong to it.
    pub objects: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PartKind {
    Layer,
    /// A class of tile, object or entity, or the name of some objects.
    Class,
    /// What a cell of a grid holds.
    Value,
}

/// Everything that belongs to the same parts.
#[derive(Debug, Default)]
pub(super) struct Group {
    pub areas: Vec<Vec<DVec2>>,
    pub lines: Vec<Vec<DVec2>>,
    pub marks: Vec<Mark>,
}

/// A placed thing, seen as a guard or a patrol.
#[derive(Debug, Default)]
pub(super) struct Mark {
    pub name: String,
    pub at: DVec2,
    /// Clockwise, in degrees.
    pub rotation: f64,
    pub route: Vec<DVec2>,
    pub loops: bool,
}

pub(super) fn rectangle(min: DVec2, max: DVec2) -> Vec<DVec2> {
    vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

impl Map {
    /// The names of the file's levels, if its format has several.
    pub fn levels(&self) -> &[Name] {
        &self.levels
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Warnings about what could not be read.
    pub fn skipped(&self) -> &[Diagnostic] {
        &self.skipped
    }

    /// The index of the part with this name, which is added if it is new.
    pub(super) fn part(&mut self, name: &str, kind: PartKind, guess: Option<Role>) -> Result<usize, String> {
        if let Some((index, part)) = self.parts.iter_mut().enumerate().find(|(_, part)| part.name == name) {
            part.guess = part.guess.take().or(guess);
            return Ok(index);
        }
        check_name(name)?;
        if self.parts.len() >= MOST_PARTS {
            return Err(format!("this map has over {MOST_PARTS} layers, classes and values"));
        }
        self.parts.push(Part { name: name.into(), kind, guess, cells: 0, objects: 0 });
        Ok(self.parts.len() - 1)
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

    fn group(&mut self, labels: &Labels) -> &mut Group {
        self.groups.entry(labels.clone()).or_default()
    }

    pub(super) fn add_area(&mut self, labels: &Labels, outline: Vec<DVec2>) -> Result<(), String> {
        self.admit(&outline).map(|()| self.group(labels).areas.push(outline))
    }

    pub(super) fn add_line(&mut self, labels: &Labels, points: Vec<DVec2>) -> Result<(), String> {
        self.admit(&points).map(|()| self.group(labels).lines.push(points))
    }

    pub(super) fn add_mark(&mut self, labels: &Labels, mark: Mark) -> Result<(), String> {
        self.admit(&[mark.at])?;
        self.admit(&mark.route)?;
        self.group(labels).marks.push(mark);
        self.parts_at(labels).for_each(|part| part.objects += 1);
        Ok(())
    }

    pub(super) fn count_cells(&mut self, labels: &Labels, cells: usize) {
        self.parts_at(labels).for_each(|part| part.cells += cells);
    }

    fn parts_at(&mut self, labels: &Labels) -> impl Iterator<Item = &mut Part> {
        self.parts.iter_mut().enumerate().filter(|(index, _)| labels.contains(index)).map(|it| it.1)
    }

    /// Adds the cells of a grid that have labels, each row's run of equal ones as one rectangle.
    pub(super) fn add_cells<'a, T>(
        &mut self,
        grid: Grid<T>,
        labels: impl Fn(&T) -> Option<&'a Labels>,
    ) -> Result<(), String> {
        for (row, cells) in grid.cells.chunks(grid.columns.max(1)).enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|a, b| labels(a) == labels(b)) {
                if let Some(labels) = run.first().and_then(&labels) {
                    let outline =
                        rectangle(grid.corner(column, row), grid.corner(column + run.len(), row + 1));
                    self.add_area(labels, outline)?;
                    self.count_cells(labels, run.len());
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

/// What a part of a map becomes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Role {
    Wall,
    /// A wall of this height in metres.
    Cover(f32),
    /// Guards with this preset.
    Guard(Name),
    Patrol,
}

/// An outline, then its holes.
pub(super) type Solid = Vec<Vec<DVec2>>;

/// Merged outlines by the groups that they are made of. Merging is the slow part of an import.
pub(super) type Solids = BTreeMap<Vec<Labels>, Arc<Vec<Solid>>>;
