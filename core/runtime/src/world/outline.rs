//! The level's outline, which the world keeps only to pass it on.

use super::{World, capture::Call};
use crate::{Error, Outline, OutlinePiece};

impl World {
    /// Describes the level to captures and linked editors, in place of the last description.
    ///
    /// The editor then cuts cones at walls, and names what blocked a ray. Guards are not affected, and a
    /// save leaves it out. Call it again when a door opens or a wall falls.
    pub fn set_outline(&mut self, pieces: Vec<OutlinePiece>) -> Result<(), Error> {
        let outline = Outline::new(pieces, self.shared.space)?;
        if outline != self.outline {
            self.capture_call(|| Call::SetOutline(outline.clone()));
            self.outline = outline;
        }
        Ok(())
    }

    /// The level's outline, in metres with z up whatever the world's space. It is empty unless the game gave one.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }
}
