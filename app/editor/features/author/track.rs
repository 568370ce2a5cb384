//! The timeline's rows that can be edited: each target's script, and the scenario's timed actions.

use std::sync::Arc;

use eframe::egui::{
    Align2, Color32, CursorIcon, Id, Rect, Response, Sense, Stroke, StrokeKind, TextWrapMode, Ui, pos2, vec2,
};
use egui_phosphor::regular as icon;
use lookout_schema::{Described, Node, Path, Place, Shape};
use lookout_sim::{
    Cursor, Recording,
    def::{Action, ObjectKind, ScriptStep, TargetDef, TimedAction},
};

use super::{edits, offer_delete, plan::Plan, script, tidy};
use crate::{
    editor::{
        session::Session,
        ui::{
            form::Names,
            theme,
            time_axis::{Axis, row_name},
            widgets,
        },
    },
    text::words,
};

const ROW_HEIGHT: f32 = 24.0;
const MARK: f32 = 16.0;
const BESIDE: glam::Vec2 = glam::Vec2::new(0.0, 2.0);

#[derive(Default)]
pub struct Tracks {
    plan: Option<Arc<Plan>>,
    /// A script as it was when a drag in it began, with its run and the index of the step.
    dragged: Option<(TargetDef, Arc<Recording>, usize)>,
    /// Where the open menu adds things.
    menu_tick: u32,
    /// What was picked in the last frame.
    picked: Option<Path>,
}

/// One row, in one frame.
struct Row<'a> {
    rect: Rect,
    axis: Axis,
    plan: &'a Plan,
    recording: &'a Recording,
}

impl Tracks {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, recording: &Recording, axis: Axis) {
        let Some(plan) = Plan::current(session, &mut self.plan) else { return };

        let (mut area, picked) = (Rect::NOTHING, session.picked().first().cloned());
        let newly_picked = picked.clone().filter(|_| picked != self.picked);
        self.picked = picked;
        for target in (0..plan.def.targets.len()).map(Some).chain([None]) {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
            area |= rect;
            let list = target.map_or(Path::dotted("timeline"), script::path);
            if newly_picked.as_ref().is_some_and(|path| path.starts_with(&list)) {
                ui.scroll_to_rect(rect, None);
            }
            let row = Row { rect, axis, plan: &plan, recording };
            match target {
                _ if !ui.is_rect_visible(rect) => {}
                Some(target) => self.script(ui, session, &row, target),
                None => self.actions(ui, session, &row),
            }
        }
        offer_delete(ui, session, area);
        if ui.input(|input| !input.pointer.any_down()) {
            self.dragged = None;
        }
    }

    /// The empty part of a row. A click scrubs, and a right click offers to add a `D`.
    fn backdrop<D: Described>(
        &mut self,
        ui: &Ui,
        session: &Session,
        row: &Row,
        name: &str,
    ) -> (Response, Option<Node>) {
        let response = widgets::named(ui.interact(row.rect, ui.id().with(name), Sense::click()), name);
        if let Some(tick) = row.clicked_tick(&response).filter(|_| response.clicked()) {
            session.seek(tick);
        }
        let chosen = self.add_menu::<D>(session, row, &response, false);
        (response, chosen)
    }

    /// Offers every variant of `D` at the time that was right-clicked, and Delete too if that was on a step.
    fn add_menu<D: Described>(
        &mut self,
        session: &Session,
        row: &Row,
        response: &Response,
        on_step: bool,
    ) -> Option<Node> {
        if response.secondary_clicked() {
            self.menu_tick = row.clicked_tick(response).unwrap_or(session.playback.tick(row.recording));
        }
        let mut chosen = None;
        response.context_menu(|ui| {
            if on_step {
                row.delete_button(ui, session);
                ui.separator();
            }
            let Shape::Choice(variants) = D::shape() else { return };
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            ui.weak(format!("Add at {:.2} s", row.recording.stage().seconds(self.menu_tick)));
            widgets::menu_list(ui).show(ui, |ui| {
                for variant in variants {
                    let example = variant.example();
                    let text = format!("{} {}", glyph(&example), variant.label());
                    if widgets::named(ui.button(text), &variant.label())
                        .on_hover_text(&variant.help)
                        .clicked()
                    {
                        chosen = Some(example);
                    }
                }
            });
        });
        completed::<D>(session, row.plan, chosen?)
    }

    fn actions(&mut self, ui: &Ui, session: &Session, row: &Row) {
        let (plan, palette, stage, list) =
            (row.plan, theme::of(ui), row.recording.stage(), Path::dotted("timeline"));
        row_name(ui, row.rect, row.axis, "Actions", palette.weak);
        let (backdrop, chosen) = self.backdrop::<Action>(ui, session, row, "Timed actions");
        if plan.def.timeline.is_empty() && backdrop.contains_pointer() {
            let (at, text) = (
                pos2(row.axis.across.min + 6.0, row.rect.center().y),
                "Right-click to add an alarm, a door, a lamp…",
            );
            ui.painter().text(at, Align2::LEFT_CENTER, text, theme::SMALL, palette.weak);
        }
        if let Some(action) = chosen.and_then(|node| Action::from_node(&node)) {
            let action = as_a_change(action, plan);
            let timed = TimedAction::new(script::tidy_time(stage.seconds(self.menu_tick)), action).to_node();
            edits::change(session, plan, "Add action", |values| vec![edits::push(values, &list, timed)]);
        }
        let mut marks: Vec<_> =
            plan.def.timeline.iter().map(|it| stage.tick_at(it.time.into())).zip(0..).collect();
        marks.sort_unstable();
        let mut free = f32::MIN;
        for (tick, index) in marks.into_iter().filter(|(tick, _)| row.axis.shows(*tick)) {
            let (path, node) = (list.index(index), plan.def.timeline[index].action.to_node());
            let response = row.mark(ui, session, &path, &node, row.beside(tick, &mut free), palette.text);
            if let Some(tick) = row.dragged_to(&response) {
                let time = script::tidy_time(stage.seconds(tick)).to_node();
                session
                    .edit("Move action", session.document().with_value(&plan.file, &path.key("time"), time));
            }
        }
    }

    fn script(&mut self, ui: &Ui, session: &Session, row: &Row, target: usize) {
        let (plan, palette, list) = (row.plan, theme::of(ui), script::path(target));
        let name = &plan.def.targets[target].name;
        row_name(ui, row.rect, row.axis, name, palette.target);
        let (backdrop, chosen) = self.backdrop::<ScriptStep>(ui, session, row, &format!("Script of {name}"));
        if backdrop.contains_pointer() {
            session.hover(name);
        }
        if backdrop.clicked() {
            session.pick(vec![ObjectKind::Target.list().index(target)]);
        }
        self.add_step(session, row, target, chosen);
        // Only the run knows when each step happens, so it is the run's script that is drawn.
        let Some(def) = row.recording.stage().def().targets.get(target) else { return };
        let ends = row.recording.step_ends(target);
        let spans = [0].iter().chain(ends).zip(ends.iter().copied().chain([row.recording.ticks()]));
        let (bars, marks): (Vec<_>, Vec<_>) =
            def.script.iter().zip(spans).enumerate().partition(|(_, (step, _))| step.takes_time());
        let mut grips = Vec::new();
        for (index, (step, (&start, end))) in bars {
            let Some((bar, grip)) = row.bar(ui, session, &list.index(index), step, start..end) else {
                continue;
            };
            let chosen = self.add_menu::<ScriptStep>(session, row, &bar, true);
            self.add_step(session, row, target, chosen);
            grips.extend(grip.map(|grip| (index, grip)));
        }
        let mut free = f32::MIN;
        for (index, (step, (_, tick))) in
            marks.into_iter().filter(|(_, (_, (_, tick)))| row.axis.shows(*tick))
        {
            let place = row.beside(tick, &mut free);
            grips.push((
                index,
                row.mark(ui, session, &list.index(index), &step.to_node(), place, palette.target),
            ));
        }
        if let Some((index, _)) = grips.iter().find(|(_, grip)| grip.drag_started()) {
            let current = session.recording().filter(|_| *def == plan.def.targets[target]);
            self.dragged = current.map(|recording| (def.clone(), recording, *index));
            // A step's index changes as it passes others, so the drag moves to an id that stays.
            ui.ctx().set_dragged_id(drag_id(target));
        }
        let held = ui.interact(Rect::NOTHING, drag_id(target), Sense::drag());
        if let Some(tick) = row.dragged_to(&held) {
            self.drag_step(session, plan, target, tick);
        }
    }

    /// A step that goes, throws or aims somewhere starts out beside the target, and not at the origin.
    fn add_step(&self, session: &Session, row: &Row, target: usize, chosen: Option<Node>) -> Option<()> {
        let mut node = chosen?;
        let here = Cursor::default().seek(row.recording, self.menu_tick).targets().get(target)?.position();
        let fields = Place::root(&node, ScriptStep::shape());
        let places: Vec<_> =
            fields.children().filter(|it| matches!(it.shape, Shape::Point)).map(|it| it.path).collect();
        places.iter().for_each(|path| edits::set(&mut node, path, &tidy(here.round() + BESIDE)));
        script::add(session, row.plan, "step", target, self.menu_tick, ScriptStep::from_node(&node)?);
        Some(())
    }

    fn drag_step(&self, session: &Session, plan: &Plan, target: usize, tick: u32) -> Option<()> {
        let (def, recording, index) = self.dragged.as_ref()?;
        let (label, (steps, index)) = match def.script.get(*index)? {
            ScriptStep::Wait(_) => {
                let began = index.checked_sub(1).and_then(|before| recording.step_ends(target).get(before));
                let (mut steps, ticks) =
                    (def.script.clone(), tick.saturating_sub(began.copied().unwrap_or(0)));
                steps[*index] = ScriptStep::Wait(script::tidy_time(recording.stage().seconds(ticks)));
                ("Change wait", (steps, *index))
            }
            _ => ("Move step", script::retimed(recording, def, *index, tick)?),
        };
        if plan.def.targets.get(target)?.script != steps {
            session.edit(
                label,
                session.document().with_value(&plan.file, &script::path(target), steps.to_node()),
            );
            session.pick(vec![script::path(target).index(index)]);
        }
        Some(())
    }
}

fn drag_id(target: usize) -> Id {
    Id::new(("dragged step", target))
}

impl Row<'_> {
    /// Where a mark goes: at its tick, or as far to the right of it as keeps it off the last one.
    fn beside(&self, tick: u32, free: &mut f32) -> Rect {
        let x = self.axis.x(tick).max(*free);
        *free = x + MARK * 0.7;
        Rect::from_center_size(pos2(x, self.rect.center().y), vec2(MARK, MARK))
    }

    fn dragged_to(&self, response: &Response) -> Option<u32> {
        let pointer = response.ctx.pointer_latest_pos().filter(|_| response.dragged())?;
        Some(self.axis.tick(self.axis.across.clamp(pointer.x)))
    }

    fn clicked_tick(&self, response: &Response) -> Option<u32> {
        let pointer = response.interact_pointer_pos().filter(|at| self.axis.across.contains(at.x))?;
        Some(self.axis.tick(pointer.x))
    }

    fn delete_button(&self, ui: &mut Ui, session: &Session) {
        if ui.button("Delete").clicked() {
            edits::delete(session, self.plan);
        }
    }

    /// A click picks it.
    fn item(
        &self,
        ui: &Ui,
        session: &Session,
        path: &Path,
        node: &Node,
        rect: Rect,
        sense: Sense,
    ) -> Response {
        let words = describe(node);
        let response =
            widgets::named(ui.interact(rect, ui.id().with(path), sense), &words).on_hover_text(words);
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            session.pick(vec![path.clone()]);
        }
        response
    }

    fn mark(
        &self,
        ui: &Ui,
        session: &Session,
        path: &Path,
        node: &Node,
        rect: Rect,
        colour: Color32,
    ) -> Response {
        let response = self.item(ui, session, path, node, rect, Sense::click_and_drag());
        response.context_menu(|ui| self.delete_button(ui, session));
        let (palette, painter) = (theme::of(ui), ui.painter());
        let edge =
            if session.picked().contains(path) || response.hovered() { palette.accent } else { palette.line };
        painter.rect(rect, theme::RADIUS, palette.popup, Stroke::new(1.0, edge), StrokeKind::Inside);
        painter.text(rect.center(), Align2::CENTER_CENTER, glyph(node), theme::SMALL, colour);
        response.on_hover_cursor(CursorIcon::ResizeHorizontal)
    }

    /// Returns the bar, and the grip at its end if it is a wait.
    fn bar(
        &self,
        ui: &Ui,
        session: &Session,
        path: &Path,
        step: &ScriptStep,
        ticks: std::ops::Range<u32>,
    ) -> Option<(Response, Option<Response>)> {
        let (palette, painter, across) = (theme::of(ui), self.axis.painter(ui), self.axis.across);
        let (left, right) = (across.clamp(self.axis.x(ticks.start)), across.clamp(self.axis.x(ticks.end)));
        let rect = Rect::from_x_y_ranges(left..=right - 1.0, self.rect.y_range().shrink(4.0));
        if rect.width() <= 0.0 {
            return None;
        }
        let bar = self.item(ui, session, path, &step.to_node(), rect, Sense::click());
        let is_wait = matches!(step, ScriptStep::Wait(_));
        let text = step.gait().map_or_else(|| words::choice(step), |gait| format!("{gait:?}"));
        let strength = if is_wait { 0.1 } else { 0.26 };
        let edge =
            if session.picked().contains(path) { Stroke::new(1.0, palette.accent) } else { Stroke::NONE };
        painter.rect(
            rect,
            3.0,
            palette.panel.lerp_to_gamma(palette.target, strength),
            edge,
            StrokeKind::Inside,
        );
        let text = painter.layout_no_wrap(text, theme::SMALL, palette.text);
        if text.size().x + MARK < rect.width() {
            painter.galley(rect.center() - text.size() / 2.0, text, palette.text);
        }
        let grip = Rect::from_center_size(rect.right_center() - vec2(4.0, 0.0), vec2(16.0, rect.height()));
        let grip = is_wait.then(|| ui.interact(grip, ui.id().with((path, "end")), Sense::drag()));
        Some((
            bar,
            grip.map(|it| {
                widgets::named(it, "End of the wait").on_hover_cursor(CursorIcon::ResizeHorizontal)
            }),
        ))
    }
}

/// `node` with a name wherever it needs one. There is none if the scenario has nothing that it could name.
fn completed<D: Described>(session: &Session, plan: &Plan, node: Node) -> Option<Node> {
    let names = Names { document: session.document(), root: plan.values() };
    let mut node = names.completed(&Place::root(&node, D::shape()), node.clone());
    if let Some((who, target)) = node.get_mut("who").zip(plan.def.targets.first()) {
        *who = target.name.to_node();
    }
    let mut lacking = None;
    lookout_schema::walk(&Place::root(&node, D::shape()), &mut |place| {
        lacking = lacking.take().or(place.referent().filter(|_| place.node.text() == Some("")));
    });
    let Some(list) = lacking else { return Some(node) };
    let list = list.key_at(list.0.len() - 1).unwrap_or_default();
    session.tell(
        "That has nothing to act on",
        vec![format!("It needs a name from the scenario's {list}. Add one first.")],
    );
    None
}

/// A new switch turns a lamp or a cloud from how it starts, since the other way would do nothing.
fn as_a_change(mut action: Action, plan: &Plan) -> Action {
    let level = &plan.def.level;
    if let Action::Lamp { lamp, on, .. } = &mut action {
        *on = !level.lamps.iter().any(|it| it.on && it.name.as_ref() == Some(&*lamp));
    } else if let Action::Smoke { smoke, on, .. } = &mut action {
        *on = !level.smoke.iter().any(|it| it.on && it.name.as_ref() == Some(&*smoke));
    }
    action
}

/// Such as "Throw bottle".
fn describe(node: &Node) -> String {
    let details = node.entries().iter().map(|entry| &entry.node).chain(node.items());
    let details = details.filter_map(|it| it.text().or(it.tag()).map(str::to_owned));
    let seconds = node.items().first().and_then(Node::number).filter(|_| node.tag() == Some("Wait"));
    let seconds = seconds.map(|seconds| format!("{} s", words::number(seconds as f32)));
    let kind = [Action::shape(), ScriptStep::shape()].into_iter().find_map(|shape| shape.variant(node));
    kind.map(|kind| kind.label()).into_iter().chain(details).chain(seconds).collect::<Vec<_>>().join(" ")
}

fn glyph(node: &Node) -> &'static str {
    match node.tag().unwrap_or_default() {
        "Noise" => icon::SPEAKER_HIGH,
        "Throw" => icon::BEER_BOTTLE,
        "Shoot" => icon::CROSSHAIR,
        "Hit" => icon::SWORD,
        "Wait" => icon::HOURGLASS,
        "Move" | "Straight" | "Retrace" => icon::FOOTPRINTS,
        "Stance" => icon::PERSON_SIMPLE,
        "OpenDoor" => icon::DOOR_OPEN,
        "CloseDoor" => icon::DOOR,
        "Lamp" => icon::LIGHTBULB,
        "Smoke" => icon::CLOUD,
        "Layer" => icon::STACK,
        "SetFact" | "TargetFact" | "ZoneFact" => icon::TAG,
        "Hide" => icon::EYE_SLASH,
        "Flag" => icon::FLAG,
        "TakeDown" | "Drag" | "Drop" => icon::SKULL,
        "Broadcast" => icon::BROADCAST,
        "SetTeam" => icon::USERS,
        _ => icon::LIGHTNING,
    }
}
