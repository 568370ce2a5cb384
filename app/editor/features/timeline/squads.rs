//! The guards by squad, each squad under a row that folds it.

use std::collections::BTreeMap;

use eframe::egui::{Align2, Rect, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_schema::Name;
use lookout_sim::Recording;

use super::{
    lanes::{LANE_HEIGHT, Lanes},
    summary::Summary,
};
use crate::editor::{
    session::Session,
    ui::{theme, time_axis::Axis, widgets},
};

/// Squads start out folded if there are more guards than this, and no room for all their lanes.
const FEW: usize = 6;
const HEADER_HEIGHT: f32 = 22.0;

/// The guards of one squad, or all that have none.
struct Squad {
    name: Option<Name>,
    /// Their indices in the scenario.
    members: Vec<usize>,
    summary: Summary,
}

/// A run's squads, and how alert each is over time.
pub(super) struct Squads {
    list: Vec<Squad>,
    pub everyone: Summary,
}

/// Which squads are open.
#[derive(Default)]
pub(super) struct Folds {
    /// Those that the designer has opened or folded.
    chosen: BTreeMap<Option<Name>, bool>,
    /// The guard that was selected in the last frame.
    followed: Option<Name>,
}

impl Squads {
    pub fn of(recording: &Recording) -> Self {
        let guards = &recording.stage().def().guards;
        let mut squads = Vec::<(Option<Name>, Vec<usize>)>::new();
        for (index, guard) in guards.iter().enumerate().take(recording.lanes().len()) {
            match squads.iter_mut().find(|(squad, _)| *squad == guard.squad) {
                Some((_, members)) => members.push(index),
                None => squads.push((guard.squad.clone(), vec![index])),
            }
        }
        squads.sort_by_key(|(squad, _)| (squad.is_none(), squad.clone()));
        let squad =
            |(name, members): (_, Vec<_>)| Squad { name, summary: Summary::of(recording, &members), members };
        let everyone = Summary::of(recording, &Vec::from_iter(0..recording.lanes().len()));
        Self { list: squads.into_iter().map(squad).collect(), everyone }
    }
}

impl Folds {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        recording: &Recording,
        squads: &Squads,
        axis: Axis,
    ) {
        let selected = session.guard().cloned();
        let is_new = std::mem::replace(&mut self.followed, selected.clone()) != selected;
        let selected = recording.lanes().iter().position(|lane| Some(&lane.guard) == selected.as_ref());
        let (lanes, has_headers) = (Lanes::new(session, recording, axis), squads.list.len() > 1);
        let height = recording.lanes().len() as f32 * LANE_HEIGHT + squads.list.len() as f32 * HEADER_HEIGHT;
        let starts_open = recording.lanes().len() <= FEW || height <= ui.clip_rect().height();
        for squad in &squads.list {
            let has_selected = selected.is_some_and(|index| squad.members.contains(&index));
            // Selecting a guard opens its squad, even one that was folded on purpose.
            if is_new && has_selected {
                self.chosen.insert(squad.name.clone(), true);
            }
            let mut is_open = self.chosen.get(&squad.name).copied().unwrap_or(starts_open);
            if has_headers && header(ui, session, recording, squad, is_open, axis) {
                is_open = !is_open;
                self.chosen.insert(squad.name.clone(), is_open);
            }
            for &index in squad.members.iter().filter(|_| is_open || !has_headers) {
                let rect = lanes.show(ui, index);
                if is_new && selected == Some(index) {
                    ui.scroll_to_rect(rect, None);
                }
            }
        }
    }
}

/// Returns whether it was clicked.
fn header(
    ui: &mut Ui,
    session: &Session,
    recording: &Recording,
    squad: &Squad,
    is_open: bool,
    axis: Axis,
) -> bool {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEADER_HEIGHT));
    if !ui.is_rect_visible(rect) {
        return false;
    }
    let (palette, title) = (theme::of(ui), squad.name.as_deref().unwrap_or("No squad"));
    let name = rect.with_max_x(axis.across.min - 4.0);
    let response = ui.interact(name, ui.id().with(("squad", &squad.name)), Sense::click());
    let lit = response.hovered()
        || squad.members.iter().any(|&it| session.is_hovered(&recording.lanes()[it].guard));
    ui.painter().rect_filled(
        rect.shrink2(vec2(0.0, 1.0)),
        0.0,
        palette.field.gamma_multiply(if lit { 1.0 } else { 0.5 }),
    );
    let (caret, verb) = if is_open { (icon::CARET_DOWN, "Fold") } else { (icon::CARET_RIGHT, "Unfold") };
    let count = squad.members.len().to_string();
    let count = ui.painter().text(
        name.right_center() - vec2(4.0, 0.0),
        Align2::RIGHT_CENTER,
        count,
        theme::SMALL,
        palette.weak,
    );
    let painter = ui.painter().with_clip_rect(name.with_max_x(count.left() - 4.0));
    painter.text(
        name.left_center() + vec2(8.0, 0.0),
        Align2::LEFT_CENTER,
        format!("{caret} {title}"),
        theme::BODY,
        palette.text,
    );
    squad.summary.show(
        ui,
        Rect::from_x_y_ranges(axis.across, rect.y_range().shrink(3.0)),
        recording,
        axis,
        title,
    );
    let action = format!("{verb} {title}");
    widgets::named(response, &action).on_hover_text(action).clicked()
}
