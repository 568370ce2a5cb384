//! What happened in the run, in words.

use eframe::egui::{Button, RichText, ScrollArea, Ui, vec2};

use crate::{
    editor::{Session, theme, widgets},
    words,
};

#[derive(Default)]
pub struct Events {
    search: String,
    everything: bool,
}

impl Events {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(recording) = session.recording() else {
            return widgets::empty_pane(ui, "Open a scenario to see what happens in it.");
        };
        ui.horizontal(|ui| {
            widgets::search_field(ui, &mut self.search, "Search events", 220.0);
            ui.checkbox(&mut self.everything, "Footsteps, meters and doors too");
        });
        let search = self.search.trim().to_lowercase();
        let sentence =
            |event: &lookout_sim::Event| format!("{} {}", event.who, words::event(event, &recording));
        let events = recording.events().iter().filter(|event| self.everything || words::is_notable(event));
        let events: Vec<_> = events
            .filter(|event| search.is_empty() || sentence(event).to_lowercase().contains(&search))
            .collect();
        let (now, palette) = (session.playback.tick(&recording), theme::of(ui));
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, events.len(), |ui, rows| {
            for event in &events[rows] {
                let time = RichText::new(format!("{:6.2} s", recording.stage().seconds(event.tick)))
                    .monospace()
                    .weak();
                let text = RichText::new(sentence(event)).color(if event.tick <= now {
                    palette.text
                } else {
                    palette.weak
                });
                let row = Button::selectable(event.tick == now, (time, text)).right_text("").truncate();
                let response = ui.add(row.min_size(vec2(ui.available_width(), theme::ROW)));
                if response.hovered() {
                    session.hover.set(&event.who);
                }
                if response.clicked() {
                    session.playback.go_to(event.tick, &recording);
                }
            }
        });
    }
}
