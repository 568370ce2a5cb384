//! A slim bar over the whole run, so that a workspace without a timeline can still be scrubbed.

use eframe::egui::{CursorIcon, Rangef, Rect, Sense, Ui, WidgetInfo, pos2, remap_clamp, vec2};

use crate::editor::{session::Session, ui::theme};

/// With less room than this it is left out.
const LEAST_WIDTH: f32 = 60.0;
const KNOB_RADIUS: f32 = 5.0;
const TRACK_HEIGHT: f32 = 4.0;

/// Takes the width that is left.
pub fn show(ui: &mut Ui, session: &Session) {
    let Some(recording) = session.recording().filter(|_| ui.available_width() >= LEAST_WIDTH) else { return };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, session.playback.seconds, "Playhead"));
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    let (stage, palette, painter) = (recording.stage(), theme::of(ui), ui.painter());
    let (across, ticks) =
        (rect.x_range().shrink(theme::GAP + KNOB_RADIUS), 0.0..=stage.ticks().max(1) as f32);
    let x = |tick: u32| remap_clamp(tick as f32, ticks.clone(), across);
    let tick_at = |x: f32| remap_clamp(x, across, ticks.clone()).round() as u32;
    let band = |from: u32, to: u32, height: f32| {
        Rect::from_x_y_ranges(x(from)..=x(to), Rangef::point(rect.center().y).expand(height / 2.0))
    };

    let now = session.playback.tick(&recording);
    if let Some(looped) = &session.playback.looped {
        let range = band(stage.tick_at(looped.start), stage.tick_at(looped.end), 3.0 * TRACK_HEIGHT);
        painter.rect_filled(range, 2.0, palette.accent.gamma_multiply(0.25));
    }
    painter.rect_filled(band(0, stage.ticks(), TRACK_HEIGHT), 2.0, palette.hover);
    painter.rect_filled(band(0, now, TRACK_HEIGHT), 2.0, palette.weak);
    for event in recording.events().iter().filter(|event| event.detected().is_some()) {
        let mark = band(event.tick, event.tick, 2.5 * TRACK_HEIGHT).expand2(vec2(0.75, 0.0));
        painter.rect_filled(mark, 0.0, palette.fighting);
    }
    let lit = response.hovered() || response.dragged();
    painter.circle_filled(pos2(x(now), rect.center().y), KNOB_RADIUS + f32::from(lit), palette.strong);

    if let Some(pointer) = response.interact_pointer_pos() {
        session.seek(tick_at(pointer.x));
    } else if let Some(pointer) = response.hover_pos() {
        let seconds = stage.seconds(tick_at(pointer.x));
        response.on_hover_text_at_pointer(format!("Go to {seconds:.1} s. A red mark is a detection"));
    }
}
