//! The places that a target is tried at.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

/// The height of a row of the index, in metres.
const ROW: f32 = 1.0;

/// Somewhere that a target can be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub feet: Vec3,
    /// The door that the target is passing through, and so holds open.
    pub door: Option<usize>,
    /// Whether it is inside a hiding place.
    pub hidden: bool,
}

/// A list of places that can be searched by position.
#[derive(Debug)]
pub(crate) struct Places {
    pub all: Vec<Place>,
    /// Each row's places from left to right, with their indices.
    rows: BTreeMap<i32, Vec<(Vec2, usize)>>,
}

impl Place {
    pub fn open(feet: Vec3) -> Self {
        Self { feet, door: None, hidden: false }
    }

    pub fn at(&self) -> Vec2 {
        self.feet.truncate()
    }
}

fn row(y: f32) -> i32 {
    (y / ROW).floor() as i32
}

impl Places {
    pub fn new(all: Vec<Place>) -> Self {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for (index, place) in all.iter().enumerate() {
            rows.entry(row(place.feet.y)).or_default().push((place.at(), index));
        }
        rows.values_mut().for_each(|row| row.sort_by(|a, b| a.0.x.total_cmp(&b.0.x)));
        Self { all, rows }
    }

    /// The index of each place in a circle, with its distance from the centre.
    pub fn within(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = (usize, f32)> {
        let rows = self.rows.range(row(centre.y - radius)..=row(centre.y + radius));
        let boxed = rows.flat_map(move |(_, row)| {
            let rest = &row[row.partition_point(|(at, _)| at.x < centre.x - radius)..];
            rest.iter().take_while(move |(at, _)| at.x <= centre.x + radius)
        });
        boxed.map(move |(at, index)| (*index, at.distance(centre))).filter(move |(_, away)| *away <= radius)
    }
}
