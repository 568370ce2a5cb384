//! Finds the few things near a line among many.

use std::ops::Range;

use glam::Vec2;

use super::{Rect, Segment};

const CELL: f32 = 4.0;
/// A larger level gets larger cells.
const MOST_CELLS_ACROSS: f32 = 512.0;
/// Covers rounding, so that a thing on the border of two cells is in both.
const SLACK: f32 = 0.01;
/// Rows overlap by this share of a cell, so that a horizontal line on the border of two is not missed.
const ROW_OVERLAP: f32 = 1e-3;

/// A uniform grid. Its cells lie row by row in one list, so a line reads one slice for each row.
#[derive(Debug)]
pub(crate) struct Grid<T> {
    frame: Frame,
    starts: Vec<u32>,
    items: Vec<T>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    area: Rect,
    cells_a_metre: f32,
    columns: u32,
    rows: u32,
}

/// Unlike `f32::clamp` it turns NaN into 0, and unlike `max` and `min` it is two instructions.
fn up_to(number: f32, most: f32) -> f32 {
    let number = if number > 0.0 { number } else { 0.0 };
    if number < most { number } else { most }
}

/// The cells from one place to another, kept within `count`. A place on a border may get either cell.
fn between(least: f32, most: f32, count: u32) -> Range<usize> {
    // Adding this leaves a whole number in the low bits, which is much quicker than a cast.
    const ROUNDER: f32 = (3 << 22) as f32;
    let cell = |place: f32| (up_to(place - 0.5, count as f32 - 1.0) + ROUNDER).to_bits() - ROUNDER.to_bits();
    cell(least) as usize..cell(most) as usize + 1
}

impl Frame {
    /// For each row, the cells within `margin` of the line.
    #[inline]
    fn cells(self, line: Segment, margin: f32) -> impl Iterator<Item = Range<usize>> {
        let local = |point: Vec2| (point - self.area.min) * self.cells_a_metre;
        let (from, to, margin) = (local(line.from), local(line.to), margin * self.cells_a_metre);
        let (low, high) = (from.min(to), from.max(to));
        // Mirrored if need be, so that x grows with y.
        let mirrored = (to.x - from.x) * (to.y - from.y) < 0.0;
        let (size, slack) = (high - low, margin + ROW_OVERLAP);
        let (start, toward) = if mirrored { (high.y - 1.0, -1.0) } else { (low.y, 1.0) };
        let slope = size.x / size.y.max(f32::EPSILON);
        between(low.y - margin, high.y + margin, self.rows).map(move |row| {
            let y = (row as i32 as f32 - start) * toward;
            let x_at = |y: f32| low.x + up_to(y * slope, size.x);
            let columns = between(x_at(y - slack) - margin, x_at(y + 1.0 + slack) + margin, self.columns);
            let first = row * self.columns as usize;
            first + columns.start..first + columns.end
        })
    }
}

impl<T: Copy> Grid<T> {
    /// `cover` gives a line, and how far from it an item reaches.
    pub fn new(items: &[T], cover: impl Fn(&T) -> (Segment, f32)) -> Self {
        let reaches = items
            .iter()
            .map(&cover)
            .flat_map(|(line, margin)| [line.from.min(line.to) - margin, line.from.max(line.to) + margin]);
        let area = Rect::around(reaches).grown(2.0 * SLACK);
        let size = area.max - area.min;
        let cells_a_metre = 1.0 / CELL.max(size.max_element() / MOST_CELLS_ACROSS);
        let [columns, rows] = size.to_array().map(|metres| (metres * cells_a_metre) as u32 + 1);
        let frame = Frame { area, cells_a_metre, columns, rows };

        let mut placed = Vec::new();
        for item in items {
            let (line, margin) = cover(item);
            placed.extend(frame.cells(line, margin + SLACK).flatten().map(|cell| (cell, *item)));
        }
        placed.sort_by_key(|&(cell, _)| cell);
        let starts = (0..=(columns * rows) as usize)
            .map(|cell| placed.partition_point(|it| it.0 < cell) as u32)
            .collect();
        Self { frame, starts, items: placed.into_iter().map(|(_, item)| item).collect() }
    }

    /// Everything within `margin` of the line, and a little more. An item can come several times.
    pub fn near(&self, line: Segment, margin: f32) -> impl Iterator<Item = &T> {
        self.rows_near(line, margin).flat_map(|row| &self.items[row])
    }

    /// The same a row at a time, as places in [`items`](Self::items).
    #[inline]
    pub fn rows_near(&self, line: Segment, margin: f32) -> impl Iterator<Item = Range<usize>> {
        let slice = |cells: Range<usize>| self.starts[cells.start] as usize..self.starts[cells.end] as usize;
        self.frame.cells(line, margin).map(slice)
    }

    /// What each cell holds, one after the other.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}
