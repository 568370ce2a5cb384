//! Authoring a scenario on the preview's canvas and on the timeline.
//!
//! Every tool reads a [`Plan`] of the document and writes back to the document. None of it waits for the run.

mod clipboard;
mod create;
mod edits;
mod feedback;
mod guard_menus;
mod handles;
mod label;
mod menu;
mod paint;
mod plan;
mod script;
mod select;
mod sketch;
mod snap;
mod strip;
mod tools;
mod track;
mod transform;
mod zone_kinds;

use std::sync::Arc;

use eframe::egui::{self, CursorIcon, Event, Key, Modifiers, PointerButton, Response, Ui};
use glam::Vec2;
use lookout_schema::Path;
use lookout_sim::def::ObjectKind;

use self::{
    create::Options,
    handles::{Handle, Motion},
    label::LabelField,
    plan::{Plan, index_in, slot},
    select::{Drag, Under},
    sketch::Sketch,
    snap::Snap,
    tools::Tool,
    zone_kinds::ZoneKind,
};
pub use self::{snap::tidy, track::Tracks};
use crate::editor::{session::Session, ui::level_view::View};

pub struct Author {
    tool: Tool,
    options: Options,
    /// The size of the grid that points snap to, in metres.
    grid: f32,
    plan: Option<Arc<Plan>>,
    sketch: Sketch,
    drag: Option<Drag>,
    /// What the drag has come to, in words.
    reading: Option<String>,
    /// The corner that the open menu is for.
    menu_corner: Option<Path>,
    label: Option<LabelField>,
}

/// The pointer in one frame, with its places on the ground.
struct Input<'a> {
    response: &'a Response,
    pointer: Option<Vec2>,
    pressed_at: Option<Vec2>,
    shift: bool,
    /// Whether a drag picks all that lies in a box, wherever it starts.
    boxes: bool,
    zone: ZoneKind,
    snap: Snap,
}

impl Default for Author {
    fn default() -> Self {
        let (tool, options, sketch) = Default::default();
        Self {
            tool,
            options,
            sketch,
            grid: 0.5,
            plan: None,
            drag: None,
            reading: None,
            menu_corner: None,
            label: None,
        }
    }
}

/// Whether plain keys belong to the pane that has the pointer.
pub(super) fn has_keys(ui: &Ui, session: &Session, area: egui::Rect) -> bool {
    ui.rect_contains_pointer(area) && !ui.ctx().egui_wants_keyboard_input() && session.panes_have_keys()
}

/// Takes a press of a key with no modifier.
pub(super) fn pressed(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// Lets Delete act on what is picked while the pointer is over `area`, as it does over the canvas.
pub fn offer_delete(ui: &Ui, session: &Session, area: egui::Rect) {
    if has_keys(ui, session, area)
        && (pressed(ui, Key::Delete) || pressed(ui, Key::Backspace))
        && let Some(plan) = Plan::current(session, &mut None)
    {
        edits::delete(session, &plan);
    }
}

impl Author {
    fn take_up(&mut self, tool: Tool) {
        (self.tool, self.sketch) = (tool, Sketch::default());
    }

    /// Drops whatever is half done, as when another scenario opens.
    pub fn reset(&mut self) {
        self.take_up(Tool::Select);
        (self.drag, self.label, self.options.squad) = (None, None, None);
    }

    /// The box round what is picked.
    pub fn picked_extent(&self, session: &Session) -> Option<lookout_sim::Rect> {
        Some(self.plan.as_ref()?.extent(session.picked())?.grown(2.0))
    }

    fn input<'a>(&self, response: &'a Response, view: View) -> Input<'a> {
        let held = response.dragged() || response.drag_stopped();
        let over = held || response.contains_pointer();
        response.ctx.input(|input| Input {
            response,
            pointer: input.pointer.latest_pos().filter(|_| over).map(|at| view.to_ground(at)),
            pressed_at: input.pointer.press_origin().map(|at| view.to_ground(at)),
            shift: input.modifiers.shift,
            zone: self.options.zone,
            boxes: self.tool == Tool::BoxSelect,
            snap: Snap { grid: if input.modifiers.command { 0.0 } else { self.grid }, scale: view.scale },
        })
    }

    /// Acts on the pointer and the keys. Returns whether a drag is left over for the camera.
    pub fn interact(&mut self, ui: &Ui, session: &Session, response: &Response, view: View) -> bool {
        let Some(plan) = Plan::current(session, &mut self.plan) else {
            select::only_actors(session, response, view);
            return true;
        };

        let input = self.input(response, view);
        // The session has already taken back what a cancelled drag did.
        if (self.drag.is_some() || !self.sketch.is_empty()) && pressed(ui, Key::Escape) {
            (self.drag, self.reading, self.sketch) = (None, None, Sketch::default());
            return false;
        }
        let was_typing = self.label.is_some();
        self.label = self.label.take().and_then(|field| field.show(ui, session, &plan, view));
        self.choices(ui, session, &plan, response.rect);
        if self.tool.selects() {
            self.select(session, &plan, &input);
        } else if response.secondary_clicked() && self.sketch.is_empty() {
            self.take_up(Tool::Select);
        } else if response.secondary_clicked() {
            self.sketch.finish(session, &plan, self.tool, &input);
        } else {
            self.sketch.update(session, &plan, self.tool, &self.options, &input);
            response.clone().on_hover_cursor(CursorIcon::Crosshair);
            let is_placed = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
            if is_placed && self.tool == Tool::Place(ObjectKind::Label) {
                self.label = Some(LabelField::new(plan.def.level.labels.len()));
                self.take_up(Tool::Select);
            }
        }
        if self.drag.is_none() && !was_typing && has_keys(ui, session, ui.max_rect()) {
            self.keys(ui, session, &plan, &input, view);
        }
        !response.dragged_by(PointerButton::Primary) || self.tool == Tool::Select && self.drag.is_none()
    }

    fn select(&mut self, session: &Session, plan: &Arc<Plan>, input: &Input) {
        let (response, handles) = (input.response, handles::of_picked(session, plan, input.snap.scale));
        self.drag = self.drag.take().or_else(|| Drag::begin(session, plan, &handles, input));
        if let Some(drag) = self.drag.take_if(|_| !response.dragged()) {
            drag.end(session, plan, input);
            self.tool = Tool::Select;
        }
        self.reading = self.drag.as_ref().and_then(|drag| drag.follow(session, input));
        if let Some(at) = input.pointer.filter(|_| !response.dragged()) {
            let under = select::under(session, plan, &handles, at, input.snap.scale);
            under.hover(session);
            if response.secondary_clicked() {
                self.menu_corner = match under {
                    Under::Handle(Handle { path, motion: Motion::Corner, .. }) => {
                        slot(path).map(|_| path.clone())
                    }
                    _ => None,
                };
            }
            if response.double_clicked() || response.triple_clicked() {
                self.label =
                    under.path(plan).and_then(|it| index_in(ObjectKind::Label, &it)).map(LabelField::new);
            }
            let is_picked = under.path(plan).is_some_and(|path| session.picked().contains(&path));
            if response.clicked() || response.secondary_clicked() && !is_picked {
                under.click(session, plan, input.shift);
            }
        }
        response.context_menu(|ui| menu::show(ui, session, plan, self.menu_corner.as_ref(), &mut self.tool));
    }

    fn keys(&mut self, ui: &Ui, session: &Session, plan: &Plan, input: &Input, view: View) {
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::D)) {
            clipboard::duplicate(session, plan);
        } else if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::A)) {
            self.take_up(Tool::Select);
            session.pick(plan.things_where(session, |_| true));
        } else if pressed(ui, Key::Delete) || pressed(ui, Key::Backspace) {
            if self.sketch.corners.pop().is_none() {
                edits::delete(session, plan);
            }
        } else if pressed(ui, Key::Enter) {
            self.sketch.finish(session, plan, self.tool, input);
            self.tool = if self.tool == Tool::Route { Tool::Select } else { self.tool };
        } else if pressed(ui, Key::Escape) && std::mem::take(&mut self.tool) == Tool::Select {
            session.pick(Vec::new());
        } else if let Some(tool) =
            Tool::groups().concat().into_iter().find(|it| it.about().key.is_some_and(|key| pressed(ui, key)))
        {
            self.take_up(tool);
        }
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Copy => clipboard::copy(session, plan),
                Event::Cut => {
                    clipboard::copy(session, plan);
                    edits::delete(session, plan);
                }
                Event::Paste(text) => {
                    clipboard::paste(session, plan, &text, input.pointer.unwrap_or(view.centre), input.snap)
                }
                _ => {}
            }
        }
    }
}
