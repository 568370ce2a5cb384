//! How this run differs from the pinned one: in words, and as the moment at which they part.

use eframe::egui::{
    Align, Label, Layout, Popup, Rect, RichText, ScrollArea, Sense, Shape, Stroke, Ui, UiBuilder, pos2, vec2,
};
use egui_phosphor::regular as icon;
use lookout_runtime::Awareness;
use lookout_sim::{Change, Milestone, Recording};

use crate::{
    editor::{
        session::Session,
        ui::{theme, time_axis::Axis, widgets},
    },
    text::{explain::changes, words},
};

/// A bar along the bottom of the pane. Returns the room that it leaves.
pub(super) fn summary(ui: &mut Ui, session: &Session, recording: &Recording) -> Rect {
    let pane = ui.available_rect_before_wrap();
    let Some(baseline) = &session.baseline else { return pane };
    let (rest, rect) = pane.split_top_bottom_at_y(pane.bottom() - theme::ROW);
    let palette = theme::of(ui);
    ui.painter().rect_filled(rect, 0.0, palette.panel.lerp_to_gamma(palette.warning, 0.1));
    let inside = UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 0.0)));
    let ui = &mut ui.new_child(inside.layout(Layout::left_to_right(Align::Center)));
    ui.colored_label(palette.warning, format!("{} Baseline", icon::PUSH_PIN));

    let mut picked = None;
    if let Some(seconds) = baseline.parting
        && ui.link(format!("First difference at {seconds:.2} s",)).clicked()
    {
        picked = Some(seconds);
    }
    if baseline.changes.is_empty() {
        ui.weak(match baseline.parting {
            Some(_) => "Every change of state and awareness still comes at the same time.",
            None => "This run is the same. Change a setting to see what it does.",
        });
    } else {
        let button = ui.small_button(format!(
            "{} {}",
            words::count(baseline.changes.len(), "change"),
            icon::CARET_DOWN
        ));
        Popup::menu(&widgets::named(button, "All changes")).show(|ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for change in &baseline.changes {
                    if ui.button(changes::sentence(change)).clicked() {
                        picked = change.after.or(change.before);
                    }
                }
            });
        });
        ui.add(Label::new(RichText::new(gist(&baseline.changes)).color(palette.strong)).truncate());
    }
    if let Some(seconds) = picked {
        session.seek(recording.stage().tick_at(seconds));
    }
    rest
}

/// The first few changes, with detections ahead of the rest.
fn gist(all: &[Change]) -> String {
    let mut all: Vec<_> = all.iter().collect();
    all.sort_by_key(|change| !matches!(change.milestone, Milestone::Awareness(_, Awareness::Detected)));
    all.iter().take(3).map(|change| changes::sentence(change)).collect::<Vec<_>>().join("; ")
}

pub(super) fn mark_parting(ui: &Ui, area: Rect, axis: Axis, session: &Session, recording: &Recording) {
    let Some(seconds) = session.baseline.as_ref().and_then(|baseline| baseline.parting) else { return };
    let (x, colour) = (axis.x(recording.stage().tick_at(seconds)), theme::of(ui).warning);
    let (top, painter) = (pos2(x, area.top() + 6.0), axis.painter(ui));
    painter.extend(Shape::dashed_line(&[top, pos2(x, area.bottom())], Stroke::new(1.5, colour), 4.0, 3.0));
    painter.circle_filled(top, 4.0, colour);
    ui.interact(Rect::from_center_size(top, vec2(12.0, 12.0)), ui.id().with("parting"), Sense::hover())
        .on_hover_text(format!("From {seconds:.2} s on, this run differs from the baseline"));
}
