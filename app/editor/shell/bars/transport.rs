//! Play, step and speed, which are always in reach.

use eframe::egui::{Button, ComboBox, Label, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::editor::{
    features::playback,
    session::{
        SPEEDS, Session,
        command::{Command, run_by},
    },
    ui::{theme, widgets},
};

pub fn show(ui: &mut Ui, session: &Session) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let buttons = [
        playback::TO_START,
        playback::EVENT_BACK,
        playback::TICK_BACK,
        playback::PLAY,
        playback::TICK_FORWARD,
        playback::EVENT_FORWARD,
        playback::TO_END,
    ];
    buttons.iter().for_each(|command| button(ui, session, command));

    let seconds = session.moment().map_or(0.0, |moment| moment.seconds());
    let clock = RichText::new(format!("{seconds:6.2} s")).monospace().strong();
    let tick = session.moment().map_or(0, |moment| moment.tick());
    ui.add_sized([84.0, theme::ROW], Label::new(clock)).on_hover_text(format!("Tick {tick}"));

    let speed = session.playback.speed;
    let menu =
        ComboBox::from_id_salt("speed").width(56.0).selected_text(format!("{speed}×")).show_ui(ui, |ui| {
            for choice in SPEEDS {
                if ui.selectable_label(speed == choice, format!("{choice}×")).clicked() {
                    playback::set_speed(session, choice);
                }
            }
        });
    widgets::named(menu.response, "Speed").on_hover_text("How fast it plays");
    ui.spacing_mut().item_spacing.x = theme::GAP;
}

fn button(ui: &mut Ui, session: &Session, command: &Command) {
    let main = command.label == playback::PLAY.label;
    let glyph = if main && (session.playback.playing || session.playback.following) {
        icon::PAUSE
    } else {
        command.glyph
    };
    let mut button =
        Button::new(RichText::new(glyph).font(theme::TITLE)).min_size(vec2(26.0, theme::ROW + 2.0));
    if main {
        button = button.fill(theme::of(ui).hover).min_size(vec2(38.0, theme::ROW + 2.0));
    }
    run_by(ui, session, command, button);
}
