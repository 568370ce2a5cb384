//! What a right click on the canvas offers.

use eframe::egui::{Button, Ui, ViewportCommand};
use lookout_schema::{Described, Map, Path};
use lookout_sim::def::{Footprint, Gait, GuardDef, ObjectKind, PatrolStop, PatrolStyle, ScriptStep};

use super::{
    clipboard, create, edits,
    guard_menus::{preset_menu, squad_menu},
    plan::{Kind, Plan, Thing, actor_of, slot},
    tools::Tool,
    transform::Group,
};
use crate::{
    editor::{session::Session, ui::widgets},
    text::words,
};

pub const GAITS: [Gait; 3] = [Gait::Crouch, Gait::Walk, Gait::Run];

fn item(ui: &mut Ui, text: &str, keys: &str) -> bool {
    widgets::named(ui.add(Button::new(text).shortcut_text(widgets::key_hint(ui, keys))), text).clicked()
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
        facts(ui, session, plan, only);
        if let Some(actor) = actor_of(only) {
            if item(ui, "Draw its route", "R") {
                *tool = Tool::Route;
            }
            if actor != *only && item(ui, "Show its settings", "") {
                session.pick(vec![actor]);
            }
        }
    }
    guards(ui, session, plan);
    switch(ui, session, plan);
    turn(ui, session, plan);
    if !picked.is_empty() {
        ui.separator();
    }
    let whole = picked
        .iter()
        .filter_map(|path| plan.thing(path))
        .any(|thing| !thing.kind.is_owned() && !matches!(thing.kind, Kind::Area | Kind::Goal));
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
    ui.separator();
    if item(ui, "Select all", "Ctrl+A") {
        session.pick(plan.things_where(session, |_| true));
    }
    let first = picked.first().and_then(|path| plan.thing(path)?.kind.object());
    let kind = first.unwrap_or(ObjectKind::Guard);
    if item(ui, &format!("Select all {}", kind.plural()), "") {
        session.pick(plan.things_where(session, |thing| thing.kind == Kind::Object(kind)));
    }
}

fn can_lose_corner(plan: &Plan, path: &Path) -> bool {
    plan.thing(path).is_some_and(|Thing { kind, figure, .. }| {
        kind.footprint().is_some_and(Footprint::has_corner_list)
            && figure.outline.len() > figure.fewest_corners()
    })
}

/// The squad and the preset of all the picked guards.
fn guards(ui: &mut Ui, session: &Session, plan: &Plan) -> Option<()> {
    let whole = session.picked().iter().filter(|path| actor_of(path).as_ref() == Some(path));
    let (paths, guards): (Vec<_>, Vec<&GuardDef>) =
        whole.filter_map(|it| Some((it, plan.guard(it)?))).unzip();
    let first = guards.first()?;
    let fields = |key| Vec::from_iter(paths.iter().map(|path: &&Path| path.key(key)));
    let squad = guards.iter().all(|guard| guard.squad == first.squad).then_some(&first.squad);
    let preset = guards.iter().all(|guard| guard.preset == first.preset).then_some(&first.preset);
    let squads = ui.menu_button("Squad", |ui| {
        if let Some(squad) = squad_menu(ui, plan, squad) {
            edits::set_all(session, plan, "Change the squad", &fields("squad"), &squad);
        }
    });
    widgets::named(squads.response, "Change the squad");
    let presets = ui.menu_button("Preset", |ui| {
        if let Some(preset) = preset_menu(ui, session, preset) {
            edits::set_all(session, plan, "Change the preset", &fields("preset"), &preset);
        }
    });
    widgets::named(presets.response, "Change the preset");
    let name = squad?.as_ref()?;
    if item(ui, &format!("Select the squad {name}"), "") {
        let is_member = |thing: &Thing| {
            !thing.kind.is_owned() && plan.guard(&thing.path).is_some_and(|guard| guard.squad == first.squad)
        };
        session.pick(plan.things_where(session, is_member));
    }
    Some(())
}

/// How the picked lamps, doors or the like start, if they are all of one kind.
fn switch(ui: &mut Ui, session: &Session, plan: &Plan) -> Option<()> {
    let (kind, _) = ObjectKind::of(session.picked().first()?)?;
    let key = kind.switch()?;
    let field = |path: &Path| (plan.thing(path)?.kind == Kind::Object(kind)).then(|| path.key(key));
    let fields: Vec<_> = session.picked().iter().map(field).collect::<Option<_>>()?;
    let mut on = fields.iter().all(|field| edits::get(plan.values(), field) == Some(true));
    if ui.checkbox(&mut on, format!("Starts {key}")).changed() {
        edits::set_all(session, plan, &format!("Switch {}", plan.noun(session.picked())), &fields, &on);
    }
    Some(())
}

/// A tick for each fact that the guards read, on a target or a zone.
fn facts(ui: &mut Ui, session: &Session, plan: &Plan, path: &Path) -> Option<()> {
    let (path, run) = (path.key("facts"), session.recording()?);
    let old: Map<f32> = edits::get(plan.values(), &path).filter(|_| plan.guard(&path).is_none())?;
    let mut facts = old.clone();
    for fact in run.stage().facts() {
        let mut has_it = old.get(fact).is_some_and(|value| *value > 0.0);
        if ui.checkbox(&mut has_it, words::capitalised(fact)).changed() {
            _ = if has_it { facts.insert(fact.clone(), 1.0) } else { facts.shift_remove(fact) };
        }
    }
    replace(session, plan, "Change a fact", &path, &old, &facts);
    Some(())
}

fn turn(ui: &mut Ui, session: &Session, plan: &Plan) -> Option<()> {
    let (picked, group) = (session.picked(), Group::to_turn(plan, session.picked())?);
    for (text, degrees) in [("Turn 90° left", 90.0), ("Turn 90° right", -90.0)] {
        if item(ui, text, "") {
            edits::change(session, plan, &format!("Turn {}", plan.noun(picked)), |values| {
                *values = group.turned(plan, degrees);
                picked.to_vec()
            });
        }
    }
    Some(())
}

fn patrol(ui: &mut Ui, session: &Session, plan: &Plan, path: &Path) -> Option<()> {
    let (owner, old) = (actor_of(path)?, plan.guard(path)?);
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
    let old = plan.target(path)?.script.get(slot(path)?.1)?;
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
        edits::set_all(session, plan, label, std::slice::from_ref(path), new);
    }
}
