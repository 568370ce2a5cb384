//! The player's stealth indicator, as a game might draw it: in the toolbar, and over the player in a take.

use eframe::egui::{Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};
use lookout_runtime::Indicator;
use lookout_sim::{Recording, Simulation, Target, TargetKind, heading};

use super::{Overlay, Scene, labels::Labels, scene::recent};
use crate::editor::{
    session::Session,
    ui::{
        theme::{self, Palette},
        widgets,
    },
};

/// With its waves, in points.
const SIZE: Vec2 = vec2(58.0, theme::ROW - 2.0);
const HALF_WIDTH: f32 = 13.0;
const HALF_HEIGHT: f32 = 7.5;
/// How many seconds the pop and the sound waves last.
const POP: f64 = 0.4;
const WAVES: f32 = 1.2;

struct Eye {
    indicator: Indicator,
    /// How much it is swollen by a fresh detection, from 0 to 1.
    pop: f32,
}

/// For the selected intruder, or else the first.
pub(super) fn in_toolbar(ui: &mut Ui, session: &Session) -> Option<()> {
    let (recording, moment) =
        session.recording().zip(session.moment()).filter(|_| Overlay::Eye.is_on(&session.preferences))?;
    let intruders =
        || moment.targets().iter().filter(|it| it.kind() == TargetKind::Intruder && it.is_present());
    let player = intruders().find(|it| Some(it.name()) == session.target()).or_else(|| intruders().next())?;
    let eye = Eye::of(player, &recording, &moment);
    let (rect, response) = ui.allocate_exact_size(SIZE, Sense::hover());
    eye.paint(ui.painter(), rect.center(), theme::of(ui));
    let reading = format!("The eye of {}: {}", player.name(), eye.reading());
    widgets::picture(response, &reading).on_hover_text(reading);
    Some(())
}

pub(super) fn over_player(scene: &Scene, labels: &mut Labels) -> Option<()> {
    let player =
        scene.moment.target(scene.session.playing()?.take.target()).filter(|_| scene.shows(Overlay::Eye))?;
    let (canvas, eye) = (&scene.canvas, Eye::of(player, scene.recording, scene.moment));
    let centre = canvas.at(player.position()) - vec2(0.0, 1.25 * scene.marker_radius() + 4.0 + SIZE.y / 2.0);
    labels.keep_clear(Rect::from_center_size(centre, SIZE));
    eye.paint(&canvas.painter, centre, canvas.palette);
    Some(())
}

impl Eye {
    fn of(player: &Target, recording: &Recording, moment: &Simulation) -> Self {
        let spotted =
            recent(recording, moment, POP).find(|(event, _)| event.detected() == Some(player.name()));
        Self {
            indicator: moment.world().indicator(player.id()),
            pop: spotted.map_or(0.0, |(_, age)| 1.0 - age),
        }
    }

    fn heard(&self) -> Option<f32> {
        self.indicator.since_heard.filter(|age| *age < WAVES)
    }

    fn reading(&self) -> String {
        let seen = match self.indicator.opening {
            _ if self.indicator.detected => "detected".to_owned(),
            0.0 => "unseen".to_owned(),
            opening => format!("{:.0}% open", 100.0 * opening),
        };
        seen + if self.heard().is_some() { ", and heard" } else { "" }
    }

    fn paint(&self, painter: &Painter, centre: Pos2, palette: &Palette) {
        let (opening, size) = (self.indicator.opening, 1.0 + 0.3 * self.pop);
        let colour = match opening {
            _ if self.indicator.detected => palette.fighting,
            0.0 => palette.weak,
            _ => palette.watchful,
        };
        let lid = |lift: f32| {
            let across = (0..=16u8).map(|step| f32::from(step) / 8.0 - 1.0);
            Vec::from_iter(across.map(|x| centre + vec2(x * HALF_WIDTH, -lift * (1.0 - x * x)) * size))
        };
        let (open, stroke) = (HALF_HEIGHT * opening, Stroke::new(1.7, colour));
        painter.line(lid(open - 2.5 * (1.0 - opening)), stroke);
        painter.line(lid(-open.max(2.5)), stroke);
        painter.circle_filled(centre, (open * 0.6 - 0.7).max(0.0) * size, colour);
        // Shut, it is only a line, and the lashes say what it is.
        for across in [-0.55, 0.0, 0.55].into_iter().filter(|_| opening == 0.0) {
            let root = centre + vec2(across * HALF_WIDTH, 2.5 * (1.0 - across * across));
            painter.line_segment([root, root + vec2(3.0 * across, 4.0)], Stroke::new(1.3, colour));
        }

        let Some(age) = self.heard() else { return };
        let stroke = Stroke::new(1.5, palette.curious.gamma_multiply(1.0 - age / WAVES));
        for (side, radius) in
            [-1.0, 1.0].into_iter().flat_map(|side| [4.0, 8.0, 12.0].map(|radius| (side, radius)))
        {
            let arc = (-4..=4i8).map(|step| heading(f32::from(step) * 10.0) * radius);
            let points = arc.map(|offset| centre + vec2(side * (HALF_WIDTH + 2.0 + offset.x), offset.y));
            painter.add(Shape::line(points.collect(), stroke));
        }
    }
}
