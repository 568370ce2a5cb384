//! The level as a tool draws it. No rule reads it: guards learn of the level only through queries.

use std::sync::Arc;

use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{Error, Space};

/// A wall, a closed door or a block, as something that stops sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OutlinePiece {
    /// What Why calls it when it blocks a ray. It may be empty, and need not be unique.
    pub name: Name,
    /// Two or more corners along its foot, in order.
    pub points: Vec<[f32; 3]>,
    /// Joins the last corner to the first and fills the inside, as for a crate or a pillar.
    pub closed: bool,
    /// How far it reaches above its foot. With none, nobody can see over it.
    pub height: Option<f32>,
}

impl OutlinePiece {
    /// A line of wall at full height.
    pub fn new(name: impl Into<Name>, points: Vec<[f32; 3]>) -> Self {
        Self { name: name.into(), points, closed: false, height: None }
    }
}

/// What a game gave to [`World::set_outline`](crate::World::set_outline), in metres with z up.
///
/// Cloning it is cheap, and so is comparing it with its clone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<OutlinePiece>")]
pub struct Outline(Arc<[OutlinePiece]>);

impl Outline {
    /// The most corners that all of its pieces can have together.
    pub const MOST_CORNERS: usize = 100_000;

    pub(crate) fn new(mut pieces: Vec<OutlinePiece>, space: Space) -> Result<Self, Error> {
        let corners = || pieces.iter().map(|piece| piece.points.len());
        if corners().any(|count| count < 2) || corners().sum::<usize>() > Self::MOST_CORNERS {
            return Err(Error::BadOutline);
        }
        for piece in &mut pieces {
            for point in &mut piece.points {
                *point = space.point_in(*point)?.into();
            }
            piece.height = piece.height.map(|height| space.length_in(height)).transpose()?;
        }
        Ok(Self(pieces.into()))
    }

    /// In the order that the game gave them.
    pub fn pieces(&self) -> &[OutlinePiece] {
        &self.0
    }

    /// Whether the game gave none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// From pieces that are already in metres with z up.
impl TryFrom<Vec<OutlinePiece>> for Outline {
    type Error = Error;

    fn try_from(pieces: Vec<OutlinePiece>) -> Result<Self, Error> {
        Self::new(pieces, Space::default())
    }
}
