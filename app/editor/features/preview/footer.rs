//! The strip under the level: what can be done, which kind of guard has which mark, and the scale.
//!
//! It has room of its own, so that nothing lies over the level.

use eframe::egui::{Align, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;

use crate::editor::{
    session::Session,
    ui::{
        level_view::{Canvas, GuardKinds, View, round_length, scale_bar},
        theme, widgets,
    },
};

pub(super) const HEIGHT: f32 = 22.0;
/// The line of text keeps this many points, whatever the key would like.
const TEXT_ROOM: f32 = 380.0;
const MARK: f32 = 18.0;

pub(super) fn show(
    ui: &mut Ui,
    rect: Rect,
    session: &Session,
    (view, kinds): (View, &GuardKinds),
    hint: Option<String>,
) {
    let palette = theme::of(ui);
    let bar =
        Canvas::new(ui.painter_at(rect), View { rect: rect.translate(vec2(0.0, 6.0)), ..view }, palette);
    scale_bar(&bar);
    let right = rect.right() - bar.span(round_length(&bar, 48.0)) - 24.0;
    let inside = rect.with_min_x(rect.left() + f32::from(theme::PANE_MARGIN)).with_max_x(right);
    let ui =
        &mut ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::right_to_left(Align::Center)));
    ui.set_clip_rect(inside.intersect(ui.clip_rect()));
    key(ui, kinds, rect.width());
    let line = match (session.believer(), hint) {
        (Some(guard), _) => {
            let title = format!("{} As {guard} believes it to be. Outlines show the truth.", icon::BRAIN);
            RichText::new(title).color(palette.hunting)
        }
        (None, Some(hint)) => RichText::new(hint),
        (None, None) => RichText::new(debug_line(session).unwrap_or_default()).weak(),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(line.small()).truncate()));
}

fn debug_line(session: &Session) -> Option<String> {
    let moment = session.moment()?;
    Some(moment.world().guard(moment.guard(session.guard()?)?.id())?.debug_line())
}

/// Each kind's mark, with its name if the strip is wide enough.
fn key(ui: &mut Ui, kinds: &GuardKinds, width: f32) {
    let palette = theme::of(ui);
    let name =
        |ui: &Ui, preset: &str| ui.painter().layout_no_wrap(preset.to_owned(), theme::SMALL, palette.weak);
    let names: f32 = kinds.iter().map(|(preset, _)| name(ui, preset).size().x + theme::GAP).sum();
    let (marks, spare) = (kinds.iter().len() as f32 * (MARK + theme::GAP), width - TEXT_ROOM - 120.0);
    if kinds.iter().len() < 2 || marks > spare.max(width / 2.5) {
        return;
    }
    for (preset, mark) in Vec::from_iter(kinds.iter()).into_iter().rev() {
        let text = (marks + names <= spare).then(|| name(ui, preset));
        let size = vec2(MARK + text.as_ref().map_or(0.0, |text| text.size().x + theme::GAP), MARK);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        mark.paint_plain(ui.painter(), rect.left_center() + vec2(MARK / 2.0, 0.0), palette);
        if let Some(text) = text {
            ui.painter().galley(
                rect.left_center() + vec2(MARK + 2.0, -text.size().y / 2.0),
                text,
                palette.weak,
            );
        }
        let meaning = format!("The mark of a guard with the preset {preset}");
        widgets::picture(response, &meaning).on_hover_text(meaning);
    }
}
