//! The player's stealth indicator, as a game might draw it.

use eframe::egui::{Align2, Pos2, Rect, Shape, Stroke, vec2};
use lookout_sim::{TargetKind, heading};

use super::{Overlay, Scene, labels::Labels};
use crate::editor::ui::theme;

const HALF_WIDTH: f32 = 19.0;
const HALF_HEIGHT: f32 = 11.0;
/// How many seconds the pop and the sound waves last.
const POP: f64 = 0.4;
const WAVES: f32 = 1.2;

pub(super) fn draw(scene: &Scene, labels: &mut Labels) {
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let intruders = || {
        scene
            .moment
            .targets()
            .iter()
            .filter(|target| target.kind() == TargetKind::Intruder && target.is_present())
    };
    let player = intruders()
        .find(|target| Some(target.name()) == scene.session.target())
        .or_else(|| intruders().next());
    let Some(player) = player.filter(|_| scene.shows(Overlay::Eye)) else { return };
    let indicator = scene.moment.world().indicator(player.id());

    let panel = Rect::from_min_size(canvas.view.rect.right_top() + vec2(-96.0, 8.0), vec2(88.0, 54.0));
    labels.keep_clear(panel);
    canvas.painter.rect_filled(panel, theme::RADIUS, palette.panel.gamma_multiply(0.85));
    let name = canvas.painter.with_clip_rect(panel.shrink(2.0));
    name.text(
        panel.center_bottom() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        player.name(),
        theme::SMALL,
        palette.weak,
    );

    let spotted =
        scene.recent(POP).find(|(event, _)| event.detected() == Some(player.name())).map(|(_, age)| age);
    let size = 1.0 + 0.35 * spotted.map_or(0.0, |age| 1.0 - age);
    let colour = match indicator.opening {
        _ if indicator.detected => palette.fighting,
        0.0 => palette.weak,
        _ => palette.watchful,
    };
    let centre = panel.center_top() + vec2(-8.0, 20.0);
    let lid = |lift: f32| {
        (0..=16).map(move |step| {
            let across = step as f32 / 8.0 - 1.0;
            centre + vec2(across * HALF_WIDTH, -lift * (1.0 - across * across)) * size
        })
    };
    let open = HALF_HEIGHT * indicator.opening;
    let stroke = Stroke::new(2.0, colour);
    canvas.painter.line(lid(open - 3.0 * (1.0 - indicator.opening)).collect(), stroke);
    canvas.painter.line(lid(-open.max(3.0)).collect(), stroke);
    canvas.painter.circle_filled(centre, (open * 0.6 - 1.0).max(0.0) * size, colour);

    if let Some(age) = indicator.since_heard.filter(|age| *age < WAVES) {
        let stroke = Stroke::new(1.5, palette.curious.gamma_multiply(1.0 - age / WAVES));
        for radius in [6.0, 11.0, 16.0] {
            let arc = (-4..=4).map(|step| heading(step as f32 * 10.0) * radius);
            let points: Vec<Pos2> =
                arc.map(|offset| centre + vec2(HALF_WIDTH + 3.0 + offset.x, offset.y)).collect();
            canvas.painter.add(Shape::line(points, stroke));
        }
    }
}
