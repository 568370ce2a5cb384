//! A hunt's belief as it spreads and is cleared, and who is going where.

use eframe::egui::{Color32, Mesh, Stroke};
use lookout_runtime::HuntView;
use lookout_sim::heading;

use super::{Overlay, Scene, errands::flat};
use crate::editor::ui::theme;

/// A cell's glow reaches this many cells, so that neighbours blend evenly.
const GLOW: f32 = 0.95;
const GLOW_CORNERS: u8 = 8;
/// How opaque the likeliest cell is.
const STRONGEST: f32 = 0.62;
/// A cell that has been seen counts as cleared while it has less belief than this.
const CLEARED: f32 = 0.05;
/// Its dot pales over this many seconds.
const FRESH: f32 = 6.0;
/// The length of the arrow for a heading that is certain, in metres.
const HEADING: f32 = 4.0;

pub(super) fn draw(scene: &Scene) {
    if !scene.shows(Overlay::Hunts) {
        return;
    }
    let believer = scene.session.believer().and_then(|name| scene.moment.guard(name));
    for hunt in scene.moment.world().hunts().filter(|hunt| believer.is_none_or(|it| hunt.has(it.id()))) {
        belief(scene, hunt);
        goals(scene, hunt);
    }
}

fn belief(scene: &Scene, hunt: HuntView) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let rim =
        |corner: u8| heading(360.0 * f32::from(corner) / f32::from(GLOW_CORNERS)) * GLOW * hunt.cell_size();
    let rim: Vec<_> = (0..GLOW_CORNERS).map(rim).collect();
    let (mut glow, dot) = (Mesh::default(), canvas.span(0.13).clamp(1.0, 2.5));
    for cell in hunt.cells().filter(|cell| canvas.sees(flat(cell.place), hunt.cell_size())) {
        let at = flat(cell.place);
        if let Some(age) = cell.since_cleared.filter(|_| cell.belief < CLEARED) {
            let colour = palette.good.gamma_multiply(0.85 - 0.5 * (age / FRESH).min(1.0));
            canvas.painter.circle_filled(canvas.at(at), dot, colour);
            continue;
        }
        let middle = glow.vertices.len() as u32;
        glow.colored_vertex(canvas.at(at), palette.belief.gamma_multiply(STRONGEST * cell.belief.sqrt()));
        for (corner, offset) in (1..).zip(&rim) {
            glow.colored_vertex(canvas.at(at + *offset), Color32::TRANSPARENT);
            glow.add_triangle(middle, middle + corner, middle + corner % u32::from(GLOW_CORNERS) + 1);
        }
    }
    canvas.painter.add(glow);
    let (origin, way) = (flat(hunt.origin()), flat(hunt.heading()) * HEADING);
    if canvas.span(way.length()) > 12.0 {
        canvas.arrow(origin, origin + way, palette.belief);
    }
}

fn goals(scene: &Scene, hunt: HuntView) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    for goal in hunt.goals() {
        let Some(guard) = scene.guards.iter().find(|guard| guard.body.id() == goal.guard) else { continue };
        let (place, colour) = (flat(goal.place), if guard.lit { palette.strong } else { palette.text });
        // While he only turns to look, he has no path.
        let mut way: Vec<_> = std::iter::once(guard.body.position()).chain(guard.body.path()).collect();
        way.extend((way.len() == 1).then_some(place));
        canvas.line(way, if guard.lit { 1.8 } else { 1.2 }, colour.gamma_multiply(0.7));
        canvas.painter.circle(canvas.at(place), 8.0, palette.canvas, Stroke::new(1.2, colour));
        canvas.text(place, egui_phosphor::regular::MAGNIFYING_GLASS, theme::SMALL, colour);
    }
}
