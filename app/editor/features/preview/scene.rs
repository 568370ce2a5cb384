//! What the drawing functions read in one frame.

use std::ops::Range;

use eframe::egui::Pos2;
use lookout_runtime::GuardView;
use lookout_sim::{BODY_RADIUS, Event, Guard, Recording, Simulation, def::ObjectKind};

use super::{Overlay, shapes::Shapes};
use crate::editor::{
    session::{Mark, Session},
    ui::{level_view::Canvas, theme::Badge},
};

/// The least radius of an actor's marker, in points: as a rule, and where the level is small on screen.
const LEAST_RADII: [f32; 2] = [8.0, 6.0];
/// With more guards than this, only the selected one shows all that it has in mind.
const FEW: usize = 6;

pub(super) struct Scene<'a> {
    pub canvas: Canvas,
    pub session: &'a Session,
    pub recording: &'a Recording,
    pub moment: &'a Simulation,
    pub shapes: &'a Shapes,
    /// Those that are on their feet and not hidden. While one guard's belief is on show, only that one.
    pub guards: Vec<ShownGuard<'a>>,
    hidden: Vec<(ObjectKind, Range<usize>)>,
}

pub(super) struct ShownGuard<'a> {
    /// In the scenario.
    pub index: usize,
    pub body: &'a Guard,
    pub mind: GuardView<'a>,
    pub at: Pos2,
    /// Of its state.
    pub badge: Badge,
    /// Whether it is the guard that the other panes are about.
    pub selected: bool,
    /// Whether it is that, or picked, or under the pointer in some pane.
    pub lit: bool,
}

impl<'a> Scene<'a> {
    pub fn new(
        canvas: Canvas,
        session: &'a Session,
        (recording, moment): (&'a Recording, &'a Simulation),
        shapes: &'a Shapes,
    ) -> Self {
        let hidden = session.items().iter().filter(|item| session.has_mark(item, Mark::Hidden));
        let hidden = hidden.filter_map(|item| {
            let (kind, first) = ObjectKind::of(&item.path())?;
            Some((kind, first..first + item.count()))
        });
        let mut scene =
            Self { canvas, session, recording, moment, shapes, guards: Vec::new(), hidden: hidden.collect() };
        let picked: Vec<_> = session.picked().iter().filter_map(ObjectKind::of).collect();
        let believer = session.believer();
        for (index, body) in moment.guards().iter().enumerate() {
            let shows = believer.map_or(!scene.is_hidden(ObjectKind::Guard, index), |it| it == body.name());
            let Some(mind) = moment.world().guard(body.id()).filter(|_| shows) else { continue };
            let selected = session.guard() == Some(body.name());
            scene.guards.push(ShownGuard {
                index,
                body,
                mind,
                at: scene.canvas.at(body.position()),
                badge: scene.canvas.palette.state_of(moment.stage(), body.name(), mind.state_key()),
                selected,
                lit: selected
                    || session.is_hovered(body.name())
                    || picked.contains(&(ObjectKind::Guard, index)),
            });
        }
        scene
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        overlay.is_on(&self.session.preferences) && (self.session.believer().is_none() || overlay.is_belief())
    }

    /// Whether the outliner hides it.
    pub fn is_hidden(&self, kind: ObjectKind, index: usize) -> bool {
        self.hidden.iter().any(|(hidden, indices)| *hidden == kind && indices.contains(&index))
    }

    /// The objects of one of the level's lists that are not hidden, each with its index.
    pub fn visible<T>(&self, kind: ObjectKind, list: &'a [T]) -> impl Iterator<Item = (usize, &'a T)> {
        list.iter().enumerate().filter(move |(index, _)| !self.is_hidden(kind, *index))
    }

    /// Whether a guard's lesser marks are drawn. Those of a dozen guards would bury the level.
    pub fn in_detail(&self, guard: &ShownGuard) -> bool {
        guard.lit || self.guards.len() <= FEW
    }

    pub fn marker_radius(&self) -> f32 {
        let [usual, least] = LEAST_RADII;
        self.canvas.span(BODY_RADIUS).max(self.canvas.span(1.0).clamp(least, usual))
    }

    /// Events of the last `seconds`, each with how much of that time has gone, from 0 to 1.
    pub fn recent(&self, seconds: f64) -> impl Iterator<Item = (&'a Event, f32)> {
        let shows =
            |(event, _): &(&Event, f32)| self.hidden.is_empty() || !self.session.is_actor_hidden(&event.who);
        recent(self.recording, self.moment, seconds).filter(shows)
    }
}

/// The same, whoever is hidden.
pub(super) fn recent<'a>(
    run: &'a Recording,
    moment: &'a Simulation,
    seconds: f64,
) -> impl Iterator<Item = (&'a Event, f32)> {
    let (stage, now) = (moment.stage(), moment.seconds());
    let events = run.events_in(stage.tick_at((now - seconds).max(0.0))..moment.tick() + 1);
    events.iter().map(move |event| (event, ((now - stage.seconds(event.tick)) / seconds).min(1.0) as f32))
}
