//! What happened in the run, in words.

mod menu;
mod topic;

use std::{collections::BTreeSet, ops::Range};

use eframe::egui::{Button, ComboBox, RichText, ScrollArea, Ui, vec2};
use lookout_schema::Name;
use lookout_sim::{Event, Recording};
pub use menu::respond;
pub use topic::{Topic, badge};

use crate::{
    editor::{
        session::Session,
        ui::{theme, widgets},
    },
    text::words,
};

#[derive(Default)]
pub struct Events {
    search: String,
    who: Option<Name>,
    topic: Option<Topic>,
    everything: bool,
    /// The rows that the playhead had last reached, and those that were wholly in view.
    reached: Range<usize>,
    in_view: Range<usize>,
}

impl Events {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let Some(recording) = session.recording() else {
            return widgets::empty_pane(ui, "Open a scenario to see what happens in it.");
        };
        ui.horizontal(|ui| self.filters(ui, &recording));
        let events = self.listed(&recording);
        if events.is_empty() {
            return widgets::empty_pane(ui, "No event passes these filters.");
        }
        let (now, palette) = (session.playback.tick(&recording), theme::of(ui));
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = self.follow(&events, events.partition_point(|event| event.tick <= now)) {
            // Low in the pane, so that what led to it shows too.
            let above = (ui.available_height() / theme::ROW * 0.7) as usize;
            list = list.vertical_scroll_offset(row.saturating_sub(above) as f32 * theme::ROW);
        }
        let shown = list.show_rows(ui, theme::ROW, events.len(), |ui, rows| {
            for event in &events[rows] {
                let time = format!("{:6.2} s", recording.stage().seconds(event.tick));
                let (badge, sentence) =
                    (badge(event, &recording, palette), words::sentence(event, &recording));
                let parts = (
                    RichText::new(time).monospace().weak(),
                    RichText::new(badge.glyph).color(badge.colour),
                    RichText::new(&sentence).color(if event.tick <= now {
                        palette.text
                    } else {
                        palette.weak
                    }),
                );
                let row = Button::selectable(event.tick == now, parts).right_text("").truncate();
                let response = ui.add(row.min_size(vec2(ui.available_width(), theme::ROW)));
                respond(&widgets::named(response, &sentence), session, &recording, event, &[event]);
            }
        });
        let top = shown.state.offset.y / theme::ROW;
        self.in_view = top.ceil() as usize..(top + shown.inner_rect.height() / theme::ROW) as usize;
    }

    /// The row to scroll to, when the playhead has moved on to events that are out of view.
    fn follow(&mut self, events: &[&Event], passed: usize) -> Option<usize> {
        let latest = events[passed.saturating_sub(1)].tick;
        let reached = events.partition_point(|event| event.tick < latest)..passed.max(1);
        let has_moved = std::mem::replace(&mut self.reached, reached.clone()) != reached;
        let is_in_view = reached.start < self.in_view.end && self.in_view.start < reached.end;
        (has_moved && !is_in_view).then_some(reached.start)
    }

    fn filters(&mut self, ui: &mut Ui, recording: &Recording) {
        widgets::search_field(ui, &mut self.search, "Search events", 200.0);

        let actors: BTreeSet<&Name> = recording.events().iter().map(|event| &event.who).collect();
        self.who.take_if(|who| recording.finished() && !actors.contains(who));
        let chosen = self.who.as_deref().unwrap_or("Everyone").to_owned();
        let menu = ComboBox::from_id_salt("who").selected_text(chosen).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.who, None, "Everyone");
            for actor in actors {
                ui.selectable_value(&mut self.who, Some(actor.clone()), actor.as_str());
            }
        });
        widgets::named(menu.response, "Whose events");

        let chosen = Topic::ALL.iter().find(|(topic, _)| Some(*topic) == self.topic);
        let chosen = chosen.map_or("Every kind", |(_, name)| name);
        let menu = ComboBox::from_id_salt("topic").width(130.0).selected_text(chosen).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.topic, None, "Every kind");
            for (topic, name) in Topic::ALL {
                ui.selectable_value(&mut self.topic, Some(topic), name);
            }
        });
        widgets::named(menu.response, "Kind of event");
        ui.checkbox(&mut self.everything, "Footsteps, meters and doors too");
    }

    fn listed<'a>(&self, recording: &'a Recording) -> Vec<&'a Event> {
        let search = self.search.trim().to_lowercase();
        let passes = |event: &&Event| {
            (self.everything || words::is_notable(event))
                && self.who.as_ref().is_none_or(|who| *who == event.who)
                && self.topic.is_none_or(|topic| topic == Topic::of(event))
                && (search.is_empty() || words::sentence(event, recording).to_lowercase().contains(&search))
        };
        recording.events().iter().filter(passes).collect()
    }
}
