//! How many of some guards are suspicious, hunting or sure, over the whole run.

use eframe::egui::{Mesh, Rect, Sense, Ui, vec2};
use lookout_runtime::Awareness;
use lookout_sim::{Event, Recording};

use super::lanes::{self, MARKS_HEIGHT};
use crate::{
    editor::{
        session::Session,
        ui::{
            theme,
            time_axis::{Axis, row_name},
            widgets,
        },
    },
    text::words,
};

pub(super) const HEIGHT: f32 = MARKS_HEIGHT + 22.0;
/// Stacked from the bottom up, each with what such guards are doing.
const LEVELS: [(Awareness, &str); 3] =
    [(Awareness::Detected, "sure"), (Awareness::Lost, "hunting"), (Awareness::Suspicious, "suspicious")];
/// One guard of a hundred still shows this high, in points.
const LEAST_HEIGHT: f32 = 2.0;

type Counts = [usize; LEVELS.len()];

pub(super) struct Summary {
    guards: usize,
    /// The counts from each tick at which they change.
    steps: Vec<(u32, Counts)>,
}

impl Summary {
    /// Of the guards with these indices.
    pub fn of(recording: &Recording, members: &[usize]) -> Self {
        // Each is a tick, a level, and whether a guard comes to that level or leaves it.
        let mut changes = Vec::new();
        for lane in members.iter().map(|&index| &recording.lanes()[index]) {
            let end = lane.states.last().map_or(0, |span| span.ticks.end);
            let stays = lane.samples.chunk_by(|one, next| one.awareness == next.awareness).map(|it| it[0]);
            let ends = stays.clone().skip(1).map(|next| next.tick).chain([end]);
            for (stay, until) in stays.zip(ends) {
                if let Some(level) = LEVELS.iter().position(|(level, _)| *level == stay.awareness) {
                    changes.extend([(stay.tick, level, true), (until, level, false)]);
                }
            }
        }
        changes.sort_unstable();
        let (mut steps, mut counts) = (vec![(0, Counts::default())], Counts::default());
        for together in changes.chunk_by(|one, next| one.0 == next.0) {
            for &(_, level, comes) in together {
                counts[level] = if comes { counts[level] + 1 } else { counts[level] - 1 };
            }
            steps.push((together[0].0, counts));
        }
        Self { guards: members.len(), steps }
    }

    /// The row above all the lanes, with a mark wherever a guard detects someone.
    pub fn lane(&self, ui: &mut Ui, session: &Session, recording: &Recording, axis: Axis) {
        let ((_, rect), palette) = (ui.allocate_space(vec2(ui.available_width(), HEIGHT)), theme::of(ui));
        let title = format!("All {}", words::count(self.guards, "guard"));
        row_name(ui, rect, axis, &title, palette.strong);
        let band = Rect::from_x_y_ranges(axis.across, rect.top() + MARKS_HEIGHT..=rect.bottom() - 3.0);
        ui.painter().rect_filled(band, 3.0, palette.field.gamma_multiply(0.6));
        self.show(ui, band, recording, axis, &title);
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, palette.line));
        let is_news = |event: &&Event| event.detected().is_some();
        let events: Vec<_> = lanes::events_on(recording, axis).iter().filter(is_news).collect();
        lanes::marks(ui, session, recording, &events, rect.with_max_y(band.top() + 1.0), axis, "Detection");
    }

    /// Bars as high as the share of the guards. `title` says whose they are.
    pub fn show(&self, ui: &Ui, band: Rect, recording: &Recording, axis: Axis, title: &str) {
        let (palette, mut mesh) = (theme::of(ui), Mesh::default());
        for (&(from, counts), &(to, _)) in self.steps.iter().zip(self.steps.iter().skip(1)) {
            let [left, right] = [from, to].map(|tick| axis.across.clamp(axis.x(tick)));
            let mut bottom = band.bottom();
            for ((level, _), count) in
                LEVELS.iter().zip(counts).filter(|(_, count)| *count > 0 && left < right)
            {
                let height = (band.height() * count as f32 / self.guards as f32).max(LEAST_HEIGHT);
                let top = (bottom - height).max(band.top());
                let colour = palette.panel.lerp_to_gamma(palette.awareness(*level).colour, 0.8);
                mesh.add_colored_rect(
                    Rect::from_x_y_ranges(left..=right.max(left + 1.0), top..=bottom),
                    colour,
                );
                bottom = top;
            }
        }
        axis.painter(ui).add(mesh);
        let response = ui.interact(band, ui.id().with(("summary", title)), Sense::hover());
        let response = widgets::picture(response, &format!("{title}: at most {}", self.peak()));
        if let Some(tick) = response.hover_pos().map(|pointer| axis.tick(pointer.x)) {
            let seconds = recording.stage().seconds(tick);
            response.on_hover_text_at_pointer(format!("{title} at {seconds:.1} s: {}", self.reading(tick)));
        }
    }

    fn peak(&self) -> String {
        let most = self.steps.iter().map(|(_, counts)| counts.iter().sum::<usize>()).max().unwrap_or(0);
        format!("{most} of {} alert at once", self.guards)
    }

    fn reading(&self, tick: u32) -> String {
        let counts =
            self.steps.iter().rfind(|(from, _)| *from <= tick).map(|(_, counts)| *counts).unwrap_or_default();
        let alert = LEVELS.iter().zip(counts).filter(|(_, count)| *count > 0);
        let parts: Vec<_> = alert.map(|((_, word), count)| format!("{count} {word}")).collect();
        if parts.is_empty() { "all calm".to_owned() } else { parts.join(", ") }
    }
}
