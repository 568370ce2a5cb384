//! The outline of an object, in pixels.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2};

use super::element::Element;
use crate::import::map::rectangle;

const ELLIPSE_SIDES: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Point,
    Text,
    /// A rectangle, an ellipse or a capsule.
    Box,
    Polygon,
    Line,
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub form: Form,
    pub points: Vec<DVec2>,
}

/// From an object's own frame to its layer's. With y running down, a positive angle turns clockwise.
pub(super) fn placement(object: &Element) -> Result<DAffine2, String> {
    Ok(DAffine2::from_angle_translation(object.number("rotation", 0.0)?.to_radians(), object.pair("x", "y")?))
}

impl Shape {
    pub fn block(size: DVec2) -> Self {
        Self { form: Form::Box, points: rectangle(DVec2::ZERO, size) }
    }

    /// A rectangle whose corners are quarters of an ellipse with these radii.
    fn rounded(size: DVec2, radii: DVec2) -> Self {
        let (mut points, quarter) = (Vec::new(), ELLIPSE_SIDES / 4);
        for (turns, corner) in (0..).zip([DVec2::ONE, DVec2::Y, DVec2::ZERO, DVec2::X]) {
            let middle = radii + corner * (size - 2.0 * radii);
            let rim = |side| DVec2::from_angle(TAU * f64::from(side) / f64::from(ELLIPSE_SIDES));
            points.extend((turns * quarter..=(turns + 1) * quarter).map(|side| middle + rim(side) * radii));
        }
        points.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-9));
        if points.first().zip(points.last()).is_some_and(|(a, b)| a.abs_diff_eq(*b, 1e-9)) {
            points.pop();
        }
        Self { form: Form::Box, points }
    }

    /// Whether it is the rectangle with these corners, in whatever order.
    pub fn is_rectangle(&self, corners: &[DVec2]) -> bool {
        self.form == Form::Box && self.points.len() == 4 && corners.iter().all(|it| self.points.contains(it))
    }

    /// The shape of an object that is no tile, in its layer's frame.
    pub fn of(object: &Element) -> Result<Self, String> {
        let size = object.pair("width", "height")?;
        let shape = if let Some(polygon) = object.child("polygon") {
            Self { form: Form::Polygon, points: points(polygon)? }
        } else if let Some(line) = object.child("polyline") {
            Self { form: Form::Line, points: points(line)? }
        } else if object.child("text").is_some() {
            Self { form: Form::Text, points: vec![DVec2::ZERO] }
        } else if object.child("point").is_some() || size == DVec2::ZERO {
            Self { form: Form::Point, points: vec![DVec2::ZERO] }
        } else if size.min_element() == 0.0 {
            Self { form: Form::Line, points: vec![DVec2::ZERO, size] }
        } else if object.child("ellipse").is_some() {
            Self::rounded(size, size / 2.0)
        } else if object.child("capsule").is_some() {
            Self::rounded(size, DVec2::splat(size.min_element() / 2.0))
        } else {
            Self::block(size)
        };
        Ok(shape.moved(placement(object)?))
    }

    pub fn moved(&self, by: DAffine2) -> Self {
        Self {
            form: self.form,
            points: self.points.iter().map(|&point| by.transform_point2(point)).collect(),
        }
    }
}

fn points(shape: &Element) -> Result<Vec<DVec2>, String> {
    let point = |text: &str| {
        let pair = text.split_once(',').and_then(|(x, y)| Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)));
        pair.filter(|pair| pair.is_finite()).ok_or_else(|| format!("`{text:.30}` is not a point"))
    };
    shape.get("points").ok_or("a shape has no points")?.split_whitespace().map(point).collect()
}
