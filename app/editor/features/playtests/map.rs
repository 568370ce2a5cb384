//! The level, with the players' routes and a mark for each spotting.

use eframe::egui::{Align2, CursorIcon, Rect, Sense, Stroke, Ui, vec2};
use lookout_sim::playtest::{LevelReport, Mark};

use crate::editor::ui::{
    level_view::{Camera, Canvas, Walls, scale_bar},
    theme, widgets,
};

/// These three are in points.
const SPOT: f32 = 5.0;
const POST: f32 = 3.0;
const REACH: f32 = 10.0;
/// The metres left round the level.
const SURROUNDINGS: f32 = 1.5;

pub(super) struct Map {
    camera: Camera,
    walls: Walls,
}

impl Map {
    pub fn new(report: &LevelReport) -> Self {
        Self {
            camera: Camera::Framing(report.area.grown(SURROUNDINGS)),
            walls: Walls::new(&report.level.walls),
        }
    }

    /// Returns a mark that was clicked.
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        report: &'a LevelReport,
        is_lit: impl Fn(usize, &Mark) -> bool,
        describe: impl Fn(&Mark) -> String,
    ) -> Option<&'a Mark> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = widgets::named(response, "Where players were spotted");
        self.camera.navigate(ui, &response, true);
        let (canvas, palette) =
            (Canvas::new(painter, self.camera.view(response.rect), theme::of(ui)), theme::of(ui));
        canvas.painter.rect_filled(response.rect, 0.0, palette.canvas);
        self.walls.draw(&canvas);
        // Faint enough that the ways which many took stand out.
        let strength = (1.5 / report.captures.len() as f32).clamp(0.08, 0.4);
        for route in &report.routes {
            canvas.jagged(canvas.simplified(route), palette.target.gamma_multiply(strength));
        }

        let away =
            |mark: &Mark| response.hover_pos().map_or(REACH, |it| it.distance(canvas.at(mark.spotting.at)));
        let near = report.marks.iter().filter(|mark| away(mark) < REACH);
        let pointed = near.min_by(|a, b| away(a).total_cmp(&away(b)));
        let shines = |(index, mark): &(usize, &Mark)| {
            pointed.map_or(is_lit(*index, mark), |it| std::ptr::eq(it, *mark))
        };
        let (lit, dim): (Vec<_>, Vec<_>) = report.marks.iter().enumerate().partition(shines);
        dim.iter().for_each(|(_, mark)| draw(&canvas, mark, 0.25));
        lit.iter().for_each(|(_, mark)| draw(&canvas, mark, 1.0));
        name_guards(&canvas, lit.iter().map(|(_, mark)| *mark), &report.marks);
        scale_bar(&canvas);
        if report.level.walls.is_empty() {
            let (at, text) =
                (response.rect.left_bottom() + vec2(8.0, -8.0), "The game gave no outline of this level.");
            canvas.painter.text(at, Align2::LEFT_BOTTOM, text, theme::SMALL, palette.weak);
        }
        let response = response.on_hover_cursor(if pointed.is_some() {
            CursorIcon::PointingHand
        } else {
            CursorIcon::Default
        });
        pointed.filter(|mark| response.on_hover_text_at_pointer(describe(mark)).clicked())
    }
}

/// A dot where the player was, on a line from where the guard stood.
fn draw(canvas: &Canvas, mark: &Mark, strength: f32) {
    let (palette, spotting) = (canvas.palette, &mark.spotting);
    canvas.line([spotting.from, spotting.at], 1.0, palette.fighting.gamma_multiply(0.4 * strength));
    canvas.painter.circle_filled(canvas.at(spotting.from), POST, palette.text.gamma_multiply(strength));
    let (fill, edge) = (palette.fighting.gamma_multiply(0.85 * strength), Stroke::new(1.0, palette.canvas));
    canvas.painter.circle(canvas.at(spotting.at), SPOT, fill, edge);
}

/// Each guard once, at the first of its places where the name covers no mark and no other name.
fn name_guards<'a>(canvas: &Canvas, lit: impl Iterator<Item = &'a Mark>, all: &[Mark]) {
    let dot = |mark: &Mark| Rect::from_center_size(canvas.at(mark.spotting.at), vec2(2.0 * SPOT, 2.0 * SPOT));
    let (mut taken, mut named) = (Vec::from_iter(all.iter().map(dot)), Vec::new());
    for spotting in lit.map(|mark| &mark.spotting) {
        if named.contains(&&spotting.guard) {
            continue;
        }
        let text =
            canvas.painter.layout_no_wrap(spotting.guard.to_string(), theme::SMALL, canvas.palette.strong);
        let beside =
            |side: f32| canvas.at(spotting.from) + vec2(0.0, side * (POST + 2.0 + text.size().y / 2.0));
        let mut plates = [-1.0, 1.0]
            .map(|side| Rect::from_center_size(beside(side), text.size() + vec2(6.0, 0.0)))
            .into_iter();
        if let Some(plate) = plates.find(|plate| taken.iter().all(|other| !other.intersects(*plate))) {
            canvas.painter.rect_filled(plate, theme::RADIUS, canvas.palette.canvas.gamma_multiply(0.8));
            canvas.painter.galley(plate.min + vec2(3.0, 0.0), text, canvas.palette.strong);
            taken.push(plate);
            named.push(&spotting.guard);
        }
    }
}
