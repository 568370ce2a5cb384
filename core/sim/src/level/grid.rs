//! Finds the few things near a line among many.

use std::ops::Range;

use glam::Vec2;

use crate::geometry::{Rect, Segment};

const CELL: f32 = 4.0;
/// A larger level gets larger cells.
const MOST_CELLS_ACROSS: f32 = 512.0;
/// Covers rounding, so that a thing on the border of two cells is in both.
const SLACK: f32 = 0.01;

/// A uniform grid. Its cells lie row by row in one list, so a line reads one slice for each row.
#[derive(Debug)]
pub(super) struct Grid<T> {
    frame: Frame,
    starts: Vec<u32>,
    items: Vec<T>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    area: Rect,
    cells_a_metre: f32,
    columns: usize,
    rows: usize,
}

impl Frame {
    /// For each row, the cells within `margin` of the line.
    fn cells(self, line: Segment, margin: f32) -> impl Iterator<Item = Range<usize>> {
        let local = |point: Vec2| (point - self.area.min) * self.cells_a_metre;
        let (from, to, margin) = (local(line.from), local(line.to), margin * self.cells_a_metre);
        let (low, high) = if from.y <= to.y { (from, to) } else { (to, from) };
        // Casts saturate, which clips at the low edge. They are quicker to `u32` than to `usize`.
        let clip = move |least: f32, most: f32, count: usize| {
            let end = ((most + margin + 1.0) as u32 as usize).min(count);
            ((least - margin) as u32 as usize).min(end)..end
        };
        let (rise, run) = (high.y - low.y, high.x - low.x);
        clip(low.y, high.y, self.rows).map(move |row| {
            let x_at = |y: f32| low.x + run * ((y - low.y) / rise).clamp(0.0, 1.0);
            let (a, b) = match rise > 0.0 {
                true => (x_at(row as f32 - margin), x_at(row as f32 + 1.0 + margin)),
                false => (low.x, high.x),
            };
            let columns = clip(a.min(b), a.max(b), self.columns);
            row * self.columns + columns.start..row * self.columns + columns.end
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
        let [columns, rows] = size.to_array().map(|metres| (metres * cells_a_metre) as usize + 1);
        let frame = Frame { area, cells_a_metre, columns, rows };

        let mut placed = Vec::new();
        for item in items {
            let (line, margin) = cover(item);
            placed.extend(frame.cells(line, margin + SLACK).flatten().map(|cell| (cell, *item)));
        }
        placed.sort_by_key(|&(cell, _)| cell);
        let starts =
            (0..=columns * rows).map(|cell| placed.partition_point(|it| it.0 < cell) as u32).collect();
        Self { frame, starts, items: placed.into_iter().map(|(_, item)| item).collect() }
    }

    /// Everything within `margin` of the line, and a little more. An item can come several times.
    pub fn near(&self, line: Segment, margin: f32) -> impl Iterator<Item = &T> {
        self.rows_near(line, margin).flat_map(|row| &self.items[row])
    }

    /// The same a row at a time, as places in [`items`](Self::items).
    pub fn rows_near(&self, line: Segment, margin: f32) -> impl Iterator<Item = Range<usize>> {
        let slice = |cells: Range<usize>| self.starts[cells.start] as usize..self.starts[cells.end] as usize;
        self.frame.cells(line, margin).map(slice)
    }

    /// What each cell holds, one after the other.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}
