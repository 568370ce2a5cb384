//! What a right click on the canvas offers.

use eframe::egui::{Button, Ui, ViewportCommand};
use lookout_schema::{Described, Path};
use lookout_sim::def::{Gait, PatrolStop, PatrolStyle, ScriptStep};

use super::{
    clipboard, create, edits,
    plan::{Kind, Plan, actor_of, index_in, slot},
    tools::Tool,
};
use crate::{
    editor::{session::Session, ui::widgets},
    text::words,
};

pub const GAITS: [Gait; 3] = [Gait::Crouch, Gait::Walk, Gait::Run];

fn item(ui: &mut Ui, text: &str, keys: &str) -> bool {
    widgets::named(ui.add(Button::new(text).shortcut_text(keys)), text).clicked()
}

/// `corner` is the corner that was clicked, if one was.
pub fn show(ui: &mut Ui, session: &Session, plan: &Plan, corner: Option<&Path>, tool: &mut Tool) {
    let picked = session.picked().to_vec();
    if picked.is_empty()
        && plan.has_linked_guard_selected(session)
        && item(ui, "Edit the selected guard here", "")
    {
        create::adopt_guard(session, plan);
    }
    if let [only] = &picked[..] {
        if let Some(corner) =
            corner.filter(|_| can_lose_corner(plan, only) && item(ui, "Remove this corner", ""))
        {
            edits::change(session, plan, "Remove a corner", |values| {
                edits::remove(values, std::slice::from_ref(corner));
                picked.clone()
            });
        }
        patrol(ui, session, plan, only);
        gait(ui, session, plan, only);
        if let Some(actor) = actor_of(only) {
            if item(ui, "Draw its route", "R") {
                *tool = Tool::Route;
            }
            if item(ui, "Show its settings", "") {
                session.pick(vec![actor]);
            }
            ui.separator();
        }
    }
    let whole = picked
        .iter()
        .filter_map(|path| plan.thing(path))
        .any(|thing| !thing.kind.is_owned() && thing.kind != Kind::Area);
    if whole && item(ui, "Copy", "Ctrl+C") {
        clipboard::copy(session, plan);
    }
    if item(ui, "Paste", "Ctrl+V") {
        ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
    }
    if whole && item(ui, "Duplicate", "Ctrl+D") {
        clipboard::duplicate(session, plan);
    }
    if !picked.is_empty() && item(ui, "Delete", "Del") {
        edits::delete(session, plan);
    }
}

fn can_lose_corner(plan: &Plan, path: &Path) -> bool {
    plan.thing(path).is_some_and(|thing| match thing.kind {
        Kind::Wall => thing.outline.len() > 2,
        Kind::Block | Kind::Ledge => thing.outline.len() > 3,
        _ => false,
    })
}

fn patrol(ui: &mut Ui, session: &Session, plan: &Plan, path: &Path) -> Option<()> {
    let (owner, old) = (actor_of(path)?, plan.def.guards.get(index_in("guards", path)?)?);
    let mut guard = old.clone();
    // The first point of a patrol is mostly hidden under the guard.
    let point =
        if *path == owner { old.patrol.iter().position(|at| *at == old.at) } else { Some(slot(path)?.1) };
    if let Some(point) = point.map(|point| point as u32) {
        let mut waits = old.stops.iter().any(|stop| stop.point == point);
        if ui.checkbox(&mut waits, "Wait here").changed() {
            guard.stops.retain(|stop| stop.point != point);
            guard.stops.extend(waits.then(|| PatrolStop::new(point)));
        }
    }
    if !old.patrol.is_empty() {
        for style in [PatrolStyle::Loop, PatrolStyle::BackAndForth] {
            ui.radio_value(&mut guard.patrol_style, style, words::capitalised(&words::choice(&style)));
        }
        ui.separator();
    }
    replace(session, plan, "Change the patrol", &owner, old, &guard);
    Some(())
}

fn gait(ui: &mut Ui, session: &Session, plan: &Plan, path: &Path) -> Option<()> {
    let old = plan.def.targets.get(index_in("targets", path)?)?.script.get(slot(path)?.1)?;
    let old = old.gait().filter(|_| path.0.len() > 2)?;
    let mut gait = old;
    for choice in GAITS {
        ui.radio_value(&mut gait, choice, format!("{choice:?}"));
    }
    replace(session, plan, "Change the gait", &path.key("gait"), &old, &gait);
    if item(ui, "Wait here", "") {
        let (list, index) = slot(path)?;
        edits::change(session, plan, "Add wait", |values| {
            vec![edits::insert(values, &list, index + 1, ScriptStep::Wait(2.0).to_node())]
        });
    }
    ui.separator();
    Some(())
}

fn replace<D: Described + PartialEq>(
    session: &Session,
    plan: &Plan,
    label: &str,
    path: &Path,
    old: &D,
    new: &D,
) {
    if old != new {
        let picked = session.picked().to_vec();
        edits::change(session, plan, label, |values| {
            edits::set(values, path, new);
            picked
        });
    }
}
