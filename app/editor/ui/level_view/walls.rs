//! Walls, cut up once so that a map with tens of thousands of corners draws in every frame.

use eframe::egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, emath::TSTransform, pos2};
use glam::Vec2;
use lookout_sim::def::{Point, WallDef};

use super::Canvas;
use crate::editor::ui::theme::Palette;

/// Walls are lines; this is only how thick they look, in metres.
const THICKNESS: f32 = 0.16;
/// A guard of ordinary height sees over a wall lower than this.
const LOW: f32 = 1.7;
/// A longer outline is cut into stretches, so that only those on screen are drawn.
const STRETCH: usize = 64;
/// Beyond this many corners on screen, blocks lose their outlines, which would only blur them.
const MOST_OUTLINED: usize = 5_000;

/// How thick a wall's line is on screen.
pub fn line_width(canvas: &Canvas) -> f32 {
    canvas.span(THICKNESS).clamp(1.0, 7.0)
}

/// Places are in metres with y turned down, so that scaling and shifting puts them on screen.
#[derive(Default)]
pub struct Walls(Vec<Wall>);

struct Wall {
    height: Option<f32>,
    area: Rect,
    /// Empty unless it is a block.
    fill: Mesh,
    lines: Vec<Line>,
}

struct Line {
    area: Rect,
    points: Vec<Pos2>,
    closed: bool,
}

impl Walls {
    pub fn new(walls: &[WallDef]) -> Self {
        Self(walls.iter().map(Wall::new).collect())
    }

    pub fn draw(&self, canvas: &Canvas) {
        self.draw_except(canvas, |_| false);
    }

    /// `is_hidden` is given each wall's index.
    pub fn draw_except(&self, canvas: &Canvas, is_hidden: impl Fn(usize) -> bool) {
        let shown = self.0.iter().enumerate().filter(|(index, _)| !is_hidden(*index)).map(|(_, wall)| wall);
        draw(shown, canvas, |height| colours(height, canvas.palette));
    }

    /// `colours` gives the edge and the inside for a height.
    pub fn draw_in(&self, canvas: &Canvas, colours: impl Fn(Option<f32>) -> (Color32, Color32)) {
        draw(self.0.iter(), canvas, colours);
    }
}

fn draw<'a>(
    walls: impl Iterator<Item = &'a Wall> + Clone,
    canvas: &Canvas,
    colours: impl Fn(Option<f32>) -> (Color32, Color32),
) {
    let to_screen = TSTransform::new(canvas.at(Vec2::ZERO).to_vec2(), canvas.view.scale);
    let seen = to_screen.inverse() * canvas.view.rect.expand(line_width(canvas));
    let walls = walls.filter(|wall| seen.intersects(wall.area));
    let shows = |line: &&Line| seen.intersects(line.area);
    let corners: usize =
        walls.clone().flat_map(|wall| &wall.lines).filter(shows).map(|it| it.points.len()).sum();
    for wall in walls {
        let (edge, inside) = colours(wall.height);
        let mut width = line_width(canvas);
        if !wall.fill.vertices.is_empty() {
            width = width.min(1.5);
            let mut mesh = wall.fill.clone();
            mesh.vertices.iter_mut().for_each(|vertex| vertex.color = inside);
            mesh.transform(to_screen);
            canvas.painter.add(mesh);
            if corners > MOST_OUTLINED {
                continue;
            }
        }
        for line in wall.lines.iter().filter(shows) {
            let points = line.points.iter().map(|&point| to_screen * point).collect();
            let shape = if line.closed { Shape::closed_line } else { Shape::line };
            canvas.painter.add(shape(points, Stroke::new(width, edge)));
        }
    }
}

/// The colours of the edge and the inside of a wall of this height.
fn colours(height: Option<f32>, palette: &Palette) -> (Color32, Color32) {
    let tinted = |edge| (edge, palette.canvas.lerp_to_gamma(edge, 0.35));
    match height {
        Some(0.0) => tinted(palette.canvas.lerp_to_gamma(palette.accent, 0.45)),
        Some(..LOW) => tinted(palette.low_wall),
        _ => (palette.wall, palette.block),
    }
}

fn turned(ring: &[Point]) -> Vec<Pos2> {
    ring.iter().map(|&[x, y]| pos2(x, -y)).collect()
}

impl Wall {
    fn new(def: &WallDef) -> Self {
        let (mut fill, mut starts, mut lines) = (Mesh::default(), Vec::new(), Vec::new());
        for ring in def.rings().filter(|ring| !ring.is_empty()).map(|ring| turned(ring)) {
            if def.closed {
                starts.push(fill.vertices.len() as u32);
                ring.iter().for_each(|&corner| fill.colored_vertex(corner, Color32::PLACEHOLDER));
            }
            lines.extend(Line::along(ring, def.closed));
        }
        let corners = fill.vertices.iter().map(|vertex| [f64::from(vertex.pos.x), f64::from(vertex.pos.y)]);
        earcut::Earcut::new().earcut(corners, starts.get(1..).unwrap_or_default(), &mut fill.indices);
        Self { height: def.height, area: Rect::from_points(&turned(&def.points)), fill, lines }
    }
}

impl Line {
    fn along(mut points: Vec<Pos2>, closed: bool) -> Vec<Self> {
        if points.len() <= STRETCH || !closed {
            return vec![Self { area: Rect::from_points(&points), points, closed }];
        }
        points.extend(points.first().copied());
        let stretches = (0..points.len() - 1).step_by(STRETCH).map(|start| {
            let points = points[start..points.len().min(start + STRETCH + 1)].to_vec();
            Self { area: Rect::from_points(&points), points, closed: false }
        });
        stretches.collect()
    }
}
