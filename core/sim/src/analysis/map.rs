//! A value for each place in a level.

use glam::Vec2;

use super::Stopped;
use crate::{def::LevelDef, geometry::Rect, host::Stage};

const MOST_CELLS: f32 = 4_000_000.0;
/// Open floor that is mapped round a level without bounds, in metres.
const MARGIN: f32 = 8.0;

/// Square cells, row by row from the least y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grid {
    /// The corner with the least x and y.
    pub origin: Vec2,
    /// The width of a cell, in metres.
    pub cell: f32,
    /// Cells along x.
    pub columns: usize,
    /// Cells along y.
    pub rows: usize,
}

/// What a map says of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// It is inside a solid block.
    Solid,
    /// Nobody there is detected, or watched.
    Safe,
    /// Seconds to detection, or the share of the time watched.
    Exposed(f32),
}

/// A grid with its values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelMap {
    /// Where the cells are.
    pub grid: Grid,
    /// One for each cell, for a target at its middle.
    pub spots: Vec<Spot>,
}

impl Grid {
    /// Cells of this width that cover `area`.
    pub fn over(area: Rect, cell: f32) -> Result<Self, Stopped> {
        if !(cell.is_finite() && cell > 0.0) {
            return Err(Stopped::Refused(format!("a cell must be wider than 0 m, not {cell} m")));
        }
        let count = ((area.max - area.min) / cell).ceil().max(Vec2::ONE);
        if count.x * count.y > MOST_CELLS {
            let why =
                format!("cells of {cell} m make a map of more than {MOST_CELLS} cells; use larger ones");
            return Err(Stopped::Refused(why));
        }
        Ok(Self { origin: area.min, cell, columns: count.x as usize, rows: count.y as usize })
    }

    /// Cells that cover a scenario's [floor](Self::floor).
    pub fn of_level(stage: &Stage, cell: f32) -> Result<Self, Stopped> {
        Self::over(Self::floor(stage), cell)
    }

    /// A level's bounds, or without any, the ground round everything in it.
    pub fn floor(stage: &Stage) -> Rect {
        let open = || {
            let Rect { min, max } = stage.extent().grown(MARGIN);
            Rect { min: min.floor(), max: max.ceil() }
        };
        stage.def().level.bounds.as_ref().map_or_else(open, |it| it.rect())
    }

    /// What the cells cover.
    pub fn area(&self) -> Rect {
        let size = Vec2::new(self.columns as f32, self.rows as f32) * self.cell;
        Rect { min: self.origin, max: self.origin + size }
    }

    /// The middle of the cell at this index.
    pub fn centre(&self, index: usize) -> Vec2 {
        let (column, row) = (index % self.columns, index / self.columns);
        self.origin + (Vec2::new(column as f32, row as f32) + 0.5) * self.cell
    }

    /// The index of the cell that holds a point.
    pub fn index_at(&self, point: Vec2) -> Option<usize> {
        self.touching(Rect { min: point, max: point }).next()
    }

    /// The indices of the cells that touch `area`.
    pub(super) fn touching(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let [min, max] = [area.min, area.max].map(|corner| ((corner - self.origin) / self.cell).floor());
        let span = |low: f32, high: f32, count: usize| low as usize..((high + 1.0) as usize).min(count);
        let (columns, width) = (span(min.x, max.x, self.columns), self.columns);
        span(min.y, max.y, self.rows).flat_map(move |row| columns.clone().map(move |it| row * width + it))
    }
}

impl LevelMap {
    pub(super) fn new(grid: Grid, values: impl Iterator<Item = Option<f32>>, level: &LevelDef) -> Self {
        let mut spots: Vec<_> = values.map(|value| value.map_or(Spot::Safe, Spot::Exposed)).collect();
        for wall in level.solid_walls().filter(|wall| wall.closed) {
            let near = grid.touching(Rect::around(wall.points.iter().map(|&point| point.into())));
            near.filter(|&index| wall.fills(grid.centre(index))).for_each(|it| spots[it] = Spot::Solid);
        }
        Self { grid, spots }
    }

    /// Only the blocks, with every other cell safe.
    pub fn blank(grid: Grid, level: &LevelDef) -> Self {
        Self::new(grid, std::iter::repeat_n(None, grid.columns * grid.rows), level)
    }

    /// What it says of a point, if it covers that.
    pub fn at(&self, point: Vec2) -> Option<Spot> {
        self.spots.get(self.grid.index_at(point)?).copied()
    }

    /// The values of the exposed cells.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.spots.iter().filter_map(|spot| if let Spot::Exposed(value) = spot { Some(*value) } else { None })
    }

    /// The share of the floor that is safe, from 0 to 1.
    pub fn safe_share(&self) -> f32 {
        let safe = self.spots.iter().filter(|spot| **spot == Spot::Safe).count();
        safe as f32 / (safe + self.values().count()).max(1) as f32
    }
}
