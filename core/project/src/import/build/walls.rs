//! Merges the shapes of some groups into walls.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock, PoisonError},
};

use glam::DVec2;
use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{Overlay, ShapeType},
        overlay_rule::OverlayRule,
    },
    i_float::int::point::IntPoint,
};
use lookout_schema::{Path, Problem};
use lookout_sim::{def::WallDef, encloses, too_many_crossings};

use super::{
    Scale,
    gaps::{self, Gap},
};
use crate::import::{Map, map::GroupId};

/// Shapes merge in whole numbers, so that tiles meet exactly.
pub(super) const UNITS_A_TILE: f64 = 1024.0;
const MOST_KEPT: usize = 16;

/// Walls by the groups that they are made of. Merging is the slow part of an import.
#[derive(Debug, Default)]
pub struct MergedWalls(BTreeMap<Vec<GroupId>, Arc<Walls>>);

/// An outline, then its holes.
type Block = Vec<Vec<DVec2>>;

/// Walls of one height, in tiles.
#[derive(Debug)]
pub(super) struct Walls {
    pub blocks: Vec<Block>,
    pub lines: Vec<Vec<DVec2>>,
    gaps: OnceLock<Vec<Gap>>,
}

impl Map {
    pub(super) fn walls(&self, groups: &[GroupId]) -> Result<Arc<Walls>, Problem> {
        let MergedWalls(kept) = &mut *self.merged.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(walls) = kept.get(groups) {
            return Ok(Arc::clone(walls));
        }
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        let areas = groups.iter().flat_map(|&id| &self.groups[id].areas);
        if let Some(why) =
            too_many_crossings(areas.clone().map(|area| (Scale(DVec2::ONE).points(area), true)))
        {
            return Err(Problem::error(Path::dotted("file"), why));
        }
        let lines = groups.iter().flat_map(|&id| &self.groups[id].lines).filter(|line| line.len() > 1);
        let walls = Walls { blocks: merge(areas), lines: lines.cloned().collect(), gaps: OnceLock::new() };
        Ok(Arc::clone(kept.entry(groups.to_vec()).or_insert(Arc::new(walls))))
    }
}

impl Walls {
    pub fn defs(&self, height: Option<f32>, scale: Scale) -> Vec<WallDef> {
        let wall = |points: &[DVec2], closed, holes: &[Vec<DVec2>]| {
            let mut wall = WallDef::new(scale.points(points));
            (wall.height, wall.closed) = (height, closed);
            wall.holes = holes.iter().map(|hole| scale.points(hole)).collect();
            wall
        };
        let blocks = self.blocks.iter().filter_map(|block| block.split_first());
        let blocks = blocks.map(|(outline, holes)| wall(outline, true, holes));
        blocks.chain(self.lines.iter().map(|line| wall(line, false, &[]))).collect()
    }

    pub fn gaps(&self) -> &[Gap] {
        self.gaps.get_or_init(|| gaps::find(self))
    }

    /// In tiles.
    pub fn area(&self) -> f64 {
        area(&self.blocks)
    }

    pub fn fills(&self, point: DVec2) -> bool {
        let (scale, rings) = (Scale(DVec2::ONE), self.blocks.iter().flatten());
        rings.filter(|ring| encloses(&scale.points(ring), scale.point(point).into())).count() % 2 == 1
    }
}

/// It is positive if the inside is on the side to which `perp` turns an edge.
pub(super) fn signed_area(ring: &[DVec2]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f64>() / 2.0
}

fn area(blocks: &[Block]) -> f64 {
    blocks.iter().map(|rings| rings.iter().map(|ring| signed_area(ring)).sum::<f64>().abs()).sum()
}

/// How much of an outline no wall covers, in tiles.
pub(super) fn open_area(outline: &[DVec2], sets: &[Arc<Walls>]) -> f64 {
    let mut overlay = Overlay::new(0);
    overlay.add_contour(&in_units(outline), ShapeType::Subject);
    for ring in sets.iter().flat_map(|walls| &walls.blocks).flatten() {
        overlay.add_contour(&in_units(ring), ShapeType::Clip);
    }
    area(&in_tiles(&overlay.overlay(OverlayRule::Difference, FillRule::NonZero)))
}

/// Joins areas that touch or overlap.
fn merge<'a>(areas: impl Iterator<Item = &'a Vec<DVec2>>) -> Vec<Block> {
    let mut overlay = Overlay::new(0);
    for area in areas {
        let mut ring = in_units(area);
        // Rings that wind opposite ways would cancel where they overlap.
        if signed_area(area) < 0.0 {
            ring.reverse();
        }
        overlay.add_contour(&ring, ShapeType::Subject);
    }
    in_tiles(&overlay.overlay(OverlayRule::Subject, FillRule::NonZero))
}

fn in_units(ring: &[DVec2]) -> Vec<IntPoint> {
    let units = ring.iter().map(|&point| (point * UNITS_A_TILE).round().as_ivec2());
    units.map(|point| IntPoint::new(point.x, point.y)).collect()
}

fn in_tiles(shapes: &[Vec<Vec<IntPoint>>]) -> Vec<Block> {
    let tiles = |point: &IntPoint| DVec2::new(point.x.into(), point.y.into()) / UNITS_A_TILE;
    shapes.iter().map(|rings| rings.iter().map(|ring| ring.iter().map(tiles).collect()).collect()).collect()
}
