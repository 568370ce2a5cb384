//! Drawing in metres. Line widths and markers keep their size on screen.

use std::rc::Rc;

use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke};
use glam::Vec2;
use lookout_sim::heading;

use super::{Ways, camera::View};
use crate::editor::ui::theme::{self, Palette};

/// These four are in points.
const DASH: f32 = 5.0;
const GAP: f32 = 4.0;
/// A longer line is drawn solid. Zoomed far in, the dashes off screen would run to millions.
const MOST_DASHED: f32 = 20_000.0;
/// How far a simplified line may stray from the true one.
const TOLERANCE: f32 = 0.2;

pub struct Canvas {
    pub painter: Painter,
    pub view: View,
    pub palette: &'static Palette,
    /// Without them, every way is a straight line.
    pub ways: Option<Rc<Ways>>,
}

impl Canvas {
    pub fn new(painter: Painter, view: View, palette: &'static Palette) -> Self {
        Self { painter, view, palette, ways: None }
    }

    pub fn at(&self, ground: impl Into<Vec2>) -> Pos2 {
        self.view.to_screen(ground.into())
    }

    /// A length in points.
    pub fn span(&self, metres: f32) -> f32 {
        metres * self.view.scale
    }

    /// Whether anything within `radius` metres of a place is on screen.
    pub fn sees(&self, ground: Vec2, radius: f32) -> bool {
        self.view.rect.expand(self.span(radius) + 20.0).contains(self.at(ground))
    }

    pub fn points(&self, ground: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<Pos2> {
        ground.into_iter().map(|point| self.at(point)).collect()
    }

    pub fn line(&self, ground: impl IntoIterator<Item = impl Into<Vec2>>, width: f32, colour: Color32) {
        self.painter.line(self.points(ground), Stroke::new(width, colour));
    }

    /// The corners of the way that is walked between two places. What is left of it where there is no way is marked here.
    pub fn way(&self, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let Some(route) = self.ways.as_ref().filter(|_| from != to).map(|ways| ways.between(from, to)) else {
            return vec![from, to];
        };
        if let Some(&end) = route.points.last().filter(|_| route.partial) {
            self.dashed([end, to], 1.0, self.palette.error.gamma_multiply(0.7));
            self.text(to, egui_phosphor::regular::X, theme::TITLE, self.palette.error);
        }
        route.points.clone()
    }

    /// A thin line drawn segment by segment, because joins spike at sharp corners.
    pub fn jagged(&self, ground: impl IntoIterator<Item = Vec2>, colour: Color32) {
        let edge = |pair: &[Pos2]| Shape::line_segment([pair[0], pair[1]], Stroke::new(1.0, colour));
        self.painter.extend(self.points(ground).windows(2).map(edge));
    }

    /// The line without the points that make no visible difference at this zoom.
    pub fn simplified(&self, line: &[Vec2]) -> Vec<Vec2> {
        let (mut kept, mut from) = (Vec::from_iter(line.first().copied()), 0);
        for to in 2..line.len() {
            let chord = line[to] - line[from];
            // Along a wall or an arc, the point halfway strays furthest.
            let strays = [(from + to) / 2, to - 1].into_iter().any(|between| {
                let offset = line[between] - line[from];
                let nearest = chord * (offset.dot(chord) / chord.length_squared().max(1e-12)).clamp(0.0, 1.0);
                self.span(offset.distance(nearest)) > TOLERANCE
            });
            if strays {
                from = to - 1;
                kept.push(line[from]);
            }
        }
        kept.extend(line.last().filter(|_| line.len() > 1));
        kept
    }

    pub fn dashed(&self, ground: impl IntoIterator<Item = impl Into<Vec2>>, width: f32, colour: Color32) {
        let points = self.points(ground);
        if Rect::from_points(&points).size().length() > MOST_DASHED {
            self.painter.line(points, Stroke::new(width, colour));
        } else if points.len() > 1 {
            self.painter.extend(Shape::dashed_line(&points, Stroke::new(width, colour), DASH, GAP));
        }
    }

    pub fn arrow(&self, from: Vec2, to: Vec2, colour: Color32) {
        let (tail, tip) = (self.at(from), self.at(to));
        let back = (tail - tip).normalized() * 8.0;
        self.painter.line_segment([tail, tip + back], Stroke::new(1.5, colour));
        let head = vec![tip, tip + back - back.rot90() * 0.5, tip + back + back.rot90() * 0.5];
        self.painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
    }

    pub fn disc(&self, centre: impl Into<Vec2>, radius: f32, fill: Color32) {
        self.painter.circle_filled(self.at(centre), self.span(radius), fill);
    }

    pub fn ring(&self, centre: impl Into<Vec2>, radius: f32, width: f32, colour: Color32) {
        self.painter.circle_stroke(self.at(centre), self.span(radius), Stroke::new(width, colour));
    }

    pub fn dashed_ring(&self, centre: Vec2, radius: f32, colour: Color32) {
        let round = self.span(radius) * std::f32::consts::TAU;
        if round > MOST_DASHED {
            return self.ring(centre, radius, 1.0, colour);
        }
        let count = (round / (DASH + GAP)).round().max(8.0);
        let [dash, step] = [DASH / (DASH + GAP), 1.0].map(|share| heading(share * 360.0 / count));
        let starts = std::iter::successors(Some(Vec2::X * radius), |start| Some(step.rotate(*start)));
        self.painter.extend(starts.take(count as usize).map(|start| {
            let ends = [start, dash.rotate(start)].map(|end| self.at(centre + end));
            Shape::line_segment(ends, Stroke::new(1.0, colour))
        }));
    }

    /// Triangles from `centre` to each two neighbours on `rim`, in the colour that each distance gives.
    pub fn fan(&self, centre: Vec2, rim: &[Vec2], colour: impl Fn(f32) -> Color32) {
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(rim.len() + 1);
        mesh.reserve_triangles(rim.len());
        for point in std::iter::once(&centre).chain(rim) {
            mesh.colored_vertex(self.at(*point), colour(point.distance(centre)));
        }
        (1..rim.len() as u32).for_each(|index| mesh.add_triangle(0, index, index + 1));
        self.painter.add(mesh);
    }

    /// Fills any simple polygon, concave too.
    pub fn fill(&self, corners: &[[f32; 2]], colour: Color32) {
        let mut mesh = Mesh::default();
        earcut::Earcut::new().earcut(corners.iter().copied(), &[], &mut mesh.indices);
        corners.iter().for_each(|corner| mesh.colored_vertex(self.at(*corner), colour));
        self.painter.add(mesh);
    }

    pub fn text(&self, ground: impl Into<Vec2>, text: &str, font: FontId, colour: Color32) -> Rect {
        self.painter.text(self.at(ground), Align2::CENTER_CENTER, text, font, colour)
    }
}
