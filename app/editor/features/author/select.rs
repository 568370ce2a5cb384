//! The Select tool: picking, moving, and dragging handles.

use std::sync::Arc;

use eframe::egui::{CursorIcon, PointerButton};
use glam::Vec2;
use lookout_project::Sheet;
use lookout_schema::{Name, Path};
use lookout_sim::{Rect, def::Footprint};

use super::{
    Input,
    handles::Handle,
    plan::{Kind, PICK_RADIUS, Plan, Thing},
    transform::Group,
};
use crate::{editor::session::Session, text::words};

/// A drag works from the values that it began with, so nothing drifts and it can always come back.
pub enum Drag {
    Handle {
        handle: Handle,
        sheet: Arc<Sheet>,
        plan: Arc<Plan>,
    },
    /// `anchor` is the corner that snaps, and `grip` is where it was from the pointer.
    Move {
        group: Group,
        anchor: Vec2,
        grip: Vec2,
        label: String,
        plan: Arc<Plan>,
    },
    Box {
        from: Vec2,
    },
}

/// What is under the pointer.
pub enum Under<'a> {
    Handle(&'a Handle),
    Thing(&'a Thing),
    /// Someone in the run who has left their start, or who comes from a linked level.
    Actor(Name),
    Floor,
}

/// The guard or target that is under the pointer at the playhead, and where it stands.
fn actor_at(session: &Session, at: Vec2, scale: f32) -> Option<(Name, Vec2)> {
    let (moment, gap) = (session.moment()?, |other: Vec2| other.distance(at) * scale);
    let guards = moment.guards().iter().filter(|it| !it.is_down()).map(|it| (it.name(), it.position()));
    let targets = moment.targets().iter().filter(|it| it.is_present()).map(|it| (it.name(), it.position()));
    let is_pickable = |name| session.item_of_actor(name).is_none_or(|item| session.is_pickable(&item.path()));
    let near = guards.chain(targets).filter(|it| gap(it.1) < PICK_RADIUS && is_pickable(it.0));
    near.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))).map(|(name, place)| (name.clone(), place))
}

/// With no scenario to edit, as in a capture, a click still selects a guard or a target.
pub fn only_actors(
    session: &Session,
    response: &eframe::egui::Response,
    view: crate::editor::ui::level_view::View,
) {
    let under =
        response.hover_pos().and_then(|pointer| actor_at(session, view.to_ground(pointer), view.scale));
    let Some((name, _)) = under else { return };
    session.hover(&name);
    match session.moment().filter(|_| response.clicked()) {
        Some(moment) if moment.guard(&name).is_some() => session.select_guard(&name),
        Some(_) => session.select_target(Some(&name)),
        None => {}
    }
}

pub fn under<'a>(
    session: &'a Session,
    plan: &'a Plan,
    handles: &'a [Handle],
    at: Vec2,
    scale: f32,
) -> Under<'a> {
    let gap = |other: Vec2| other.distance(at) * scale;
    let near = handles.iter().filter(|handle| gap(handle.at) < PICK_RADIUS * 0.75);
    if let Some(handle) = near.min_by(|a, b| gap(a.at).total_cmp(&gap(b.at))) {
        return Under::Handle(handle);
    }
    match (plan.thing_at(session, at, scale), actor_at(session, at, scale)) {
        (Some(thing), None) => Under::Thing(thing),
        (Some(thing), Some((_, actor))) if matches!(thing.figure.outline[..], [only] if gap(only.into()) <= gap(actor) + 1.0) => {
            Under::Thing(thing)
        }
        (_, Some((name, _))) => Under::Actor(name),
        (None, None) => Under::Floor,
    }
}

impl Under<'_> {
    /// The part of the scenario that a click picks.
    pub fn path(&self, plan: &Plan) -> Option<Path> {
        match self {
            Self::Thing(thing) => Some(thing.path.clone()),
            Self::Actor(name) => {
                let named = |thing: &&Thing| thing.actor() == Some(name);
                plan.things.iter().find(named).map(|thing| thing.path.clone())
            }
            _ => None,
        }
    }

    pub fn hover(&self, session: &Session) {
        match self {
            Self::Handle(_) => return session.ctx.set_cursor_icon(CursorIcon::Grab),
            Self::Thing(thing) => session.hover_part(&thing.path),
            Self::Actor(name) => session.hover(name),
            Self::Floor => return,
        }
        session.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }

    pub fn click(&self, session: &Session, plan: &Plan, adds: bool) {
        match (self.path(plan), self) {
            (Some(path), _) if adds => {
                let mut picked = session.picked().to_vec();
                picked.retain(|other| *other != path);
                picked.extend((picked.len() == session.picked().len()).then_some(path));
                session.pick(picked);
            }
            (Some(path), _) => session.pick(vec![path]),
            (None, Self::Actor(name)) if session.moment().is_some_and(|it| it.guard(name).is_some()) => {
                session.pick(Vec::new());
                session.select_guard(name);
            }
            (None, Self::Actor(name)) => session.select_target(Some(name)),
            (None, Self::Floor) if !adds => session.pick(Vec::new()),
            _ => {}
        }
    }
}

impl Drag {
    /// The drag that begins in this frame, if it is not one that pans.
    pub fn begin(session: &Session, plan: &Arc<Plan>, handles: &[Handle], input: &Input) -> Option<Self> {
        let from = input.pressed_at.filter(|_| input.response.drag_started_by(PointerButton::Primary))?;
        if input.boxes {
            return Some(Self::Box { from });
        }
        match under(session, plan, handles, from, input.snap.scale) {
            Under::Handle(handle) => Some(Self::Handle {
                handle: handle.clone(),
                sheet: session.sheet(&handle.file)?,
                plan: plan.clone(),
            }),
            _ if input.shift => Some(Self::Box { from }),
            Under::Thing(thing) => {
                let mut picked = session.picked().to_vec();
                if !picked.contains(&thing.path) {
                    // These can fill the view, and then there would be nowhere to pan by.
                    if thing.kind == Kind::Bounds || thing.kind.footprint() == Some(Footprint::Polygon) {
                        return None;
                    }
                    picked = vec![thing.path.clone()];
                    session.pick(picked.clone());
                }
                let anchor = thing.points().min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
                let group = Group::to_move(plan, &picked);
                let label = format!("Move {}", plan.noun(&picked));
                Some(Self::Move { group, anchor, grip: anchor - from, label, plan: plan.clone() })
            }
            _ => None,
        }
    }

    /// Follows the pointer, and returns what to show beside it.
    pub fn follow(&self, session: &Session, input: &Input) -> Option<String> {
        let pointer = input.pointer?;
        let (label, file, values, reading) = match self {
            Self::Handle { handle, sheet, plan } => {
                let mut values = sheet.values.clone();
                let reading = handle.drag(&mut values, pointer, input.snap, plan);
                (&handle.does, &handle.file, values, reading)
            }
            Self::Move { group, anchor, grip, label, plan } => {
                let to = input.snap.to_grid(pointer + *grip);
                let values = group.moved(plan, to - *anchor, input.snap);
                (label, &plan.file, values, format!("{}, {}", words::number(to.x), words::number(to.y)))
            }
            Self::Box { .. } => return None,
        };
        let file = session.document().own_copy(file);
        if session.sheet(&file).is_some_and(|sheet| sheet.values != values) {
            session.edit_values(label, &file, &values);
        }
        Some(reading)
    }

    pub fn end(self, session: &Session, plan: &Plan, input: &Input) {
        if let (Self::Box { from }, Some(to)) = (self, input.pointer) {
            let area = Rect::around([from, to]);
            let mut picked = if input.shift { session.picked().to_vec() } else { Vec::new() };
            let more = plan.things_where(session, |it| it.points().all(|at| area.contains(at)));
            picked.retain(|path| !more.contains(path));
            picked.extend(more);
            session.pick(picked);
        }
    }
}
