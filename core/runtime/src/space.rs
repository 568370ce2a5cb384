//! The game's axes and units, converted once at the boundary. Inside, z is up and lengths are metres.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::Error;

/// Which axis points up. A 2D game uses `Z`, and a [flattened](Space::flattened) space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Up {
    /// As in Bevy, Unity and Godot.
    Y,
    /// As in Unreal.
    #[default]
    Z,
}

/// Whether a game's axes are a mirror image of the editor's. Guards sweep, glance and search to one side
/// first, so with the wrong one they turn the other way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handedness {
    /// As in the editor, Bevy, Godot in 3D, and 2D with y up.
    #[default]
    Right,
    /// As in Unity, Unreal, and 2D with y down.
    Left,
}

/// The axes and units of every position, length and speed that the game passes or gets back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Space {
    up: Up,
    units_per_metre: f32,
    #[serde(default)]
    handedness: Handedness,
    #[serde(default)]
    flat: bool,
}

impl Default for Space {
    fn default() -> Self {
        Self { up: Up::Z, units_per_metre: 1.0, handedness: Handedness::Right, flat: false }
    }
}

/// Further out than this, in metres, squared distances stop being useful.
const FURTHEST: f32 = 1e9;

impl Space {
    /// `units_per_metre` is 100 for centimetres, or 32 for a 2D game with 32 pixels to a metre.
    pub fn new(up: Up, units_per_metre: f32) -> Result<Self, Error> {
        if units_per_metre.is_normal() && units_per_metre > 0.0 {
            Ok(Self { up, units_per_metre, ..Self::default() })
        } else {
            Err(Error::BadNumber)
        }
    }

    /// The same with axes of this handedness. They are right-handed at first.
    ///
    /// The editor's x is always the game's. Its y is the game's −z (y up, right-handed), +z (y up, left-handed),
    /// +y (z up, right-handed) or −y (z up, left-handed), so a level seen from above is never mirrored.
    #[must_use]
    pub fn with_handedness(self, handedness: Handedness) -> Self {
        Self { handedness, ..self }
    }

    /// The same for a 2D game whose third axis only orders sprites: every point that it gives is on the ground.
    /// Rays still have heights, so that a game can tell low cover from walls.
    #[must_use]
    pub fn flattened(self) -> Self {
        Self { flat: true, ..self }
    }

    /// Whether the heights of the game's points are ignored.
    pub fn is_flat(self) -> bool {
        self.flat
    }

    /// Whether the axes are a mirror image of the editor's.
    pub fn handedness(self) -> Handedness {
        self.handedness
    }

    /// Which axis points up.
    pub fn up(self) -> Up {
        self.up
    }

    /// How many of the game's units make a metre.
    pub fn units_per_metre(self) -> f32 {
        self.units_per_metre
    }

    /// One of the game's points, in metres with z up.
    #[inline]
    pub fn in_metres(self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let [y, z] = if self.up == Up::Y { [-z, y] } else { [y, z] };
        [x, self.mirrored(y), z].map(|units| units / self.units_per_metre)
    }

    /// The reverse: one of the editor's points, in the game's axes and units.
    pub fn from_metres(self, point: [f32; 3]) -> [f32; 3] {
        self.point_out(point.into())
    }

    fn mirrored(self, y: f32) -> f32 {
        if self.handedness == Handedness::Left { -y } else { y }
    }

    #[inline]
    pub(crate) fn point_in(self, point: [f32; 3]) -> Result<Vec3, Error> {
        self.offset_in(point).map(|point| if self.flat { point.with_z(0.0) } else { point })
    }

    /// The same, but it keeps its height even in a flat space.
    #[inline]
    pub(crate) fn offset_in(self, point: [f32; 3]) -> Result<Vec3, Error> {
        let point = Vec3::from(self.in_metres(point));
        if point.abs().cmple(Vec3::splat(FURTHEST)).all() { Ok(point) } else { Err(Error::BadNumber) }
    }

    /// The level part of a direction. `None` if it has none.
    pub(crate) fn facing_in(self, forward: [f32; 3]) -> Result<Option<Vec2>, Error> {
        Ok(self.point_in(forward)?.truncate().try_normalize())
    }

    /// The same, at whatever length it has.
    #[inline]
    pub(crate) fn direction_in(self, forward: [f32; 3]) -> Result<Option<Vec2>, Error> {
        let level = self.point_in(forward)?.truncate();
        Ok(level.try_normalize().is_some().then_some(level))
    }

    pub(crate) fn length_in(self, length: f32) -> Result<f32, Error> {
        amount(length / self.units_per_metre)
    }

    #[inline]
    pub(crate) fn point_out(self, point: Vec3) -> [f32; 3] {
        self.direction_out(point * self.units_per_metre)
    }

    #[inline]
    pub(crate) fn direction_out(self, Vec3 { x, y, z }: Vec3) -> [f32; 3] {
        let y = self.mirrored(y);
        if self.up == Up::Y { [x, z, -y] } else { [x, y, z] }
    }

    pub(crate) fn length_out(self, metres: f32) -> f32 {
        metres * self.units_per_metre
    }
}

/// A finite number from 0 up.
pub(crate) fn amount(number: f32) -> Result<f32, Error> {
    if number.is_finite() && number >= 0.0 { Ok(number) } else { Err(Error::BadNumber) }
}

/// Where a place lies from a guard. The angle is worked out only on request, because that is slow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing {
    pub distance: f32,
    /// Along the facing, and to either side of it.
    pub level: Vec2,
}

impl Bearing {
    pub fn new(facing: Vec2, offset: Vec3) -> Self {
        let level = offset.truncate();
        Self { distance: offset.length(), level: Vec2::new(facing.dot(level), facing.perp_dot(level).abs()) }
    }

    /// Degrees off the facing, on the level. Straight above or below counts as ahead.
    pub fn angle(self) -> f32 {
        if self.level == Vec2::ZERO { 0.0 } else { libm::atan2f(self.level.y, self.level.x).to_degrees() }
    }

    /// Whether the angle's cosine is greater than this one.
    pub fn is_ahead_of(self, cosine: f32) -> bool {
        self.level.x * self.level.x.abs() > cosine * cosine.abs() * self.level.length_squared()
    }
}

/// The unit vector of a direction in degrees: 0° is +x and 90° is +y.
pub(crate) fn heading(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
    Vec2::new(cos as f32, sin as f32)
}

/// The direction of a vector in degrees, from −180 to 180.
pub(crate) fn degrees(direction: Vec2) -> f32 {
    libm::atan2(direction.y.into(), direction.x.into()).to_degrees() as f32
}

/// `direction` turned anticlockwise.
pub(crate) fn turned(direction: Vec2, degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec2::new(cos, sin).rotate(direction)
}
