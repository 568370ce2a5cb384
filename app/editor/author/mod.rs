//! Authoring a scenario on the preview's canvas and on the timeline.
//!
//! Every tool reads a [`Plan`] of the document and writes back to the document. None of it waits for the run.

mod clipboard;
mod create;
mod edits;
mod handles;
mod menu;
mod paint;
mod picking;
mod plan;
mod script;
mod select;
mod sketch;
mod snap;
mod strip;
mod tools;
mod track;

use std::sync::Arc;

use eframe::egui::{
    self, Align2, CursorIcon, Event, Key, Modifiers, PointerButton, Response, Stroke, Ui, vec2,
};
use glam::Vec2;
use lookout_schema::Path;

use self::{
    create::Options,
    handles::{Handle, Motion},
    plan::{Plan, actor_of, index_in, slot},
    select::{Drag, Under},
    sketch::Sketch,
    snap::Snap,
    tools::Tool,
};
pub use self::{snap::tidy, track::Tracks};
use super::{
    Session,
    preview::{Canvas, View},
};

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
}

/// The pointer in one frame, with its places on the ground.
struct Input<'a> {
    response: &'a Response,
    pointer: Option<Vec2>,
    pressed_at: Option<Vec2>,
    shift: bool,
    snap: Snap,
}

impl Default for Author {
    fn default() -> Self {
        let (tool, options, sketch) = Default::default();
        Self { tool, options, sketch, grid: 0.5, plan: None, drag: None, reading: None, menu_corner: None }
    }
}

/// Whether plain keys belong to the pane that has the pointer.
pub(super) fn has_keys(ui: &Ui, session: &Session, area: egui::Rect) -> bool {
    ui.rect_contains_pointer(area)
        && !ui.ctx().egui_wants_keyboard_input()
        && session.dialogs.is_empty()
        && session.playing.is_none()
}

/// Takes a press of a key with no modifier.
pub(super) fn pressed(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

impl Author {
    fn take_up(&mut self, tool: Tool) {
        (self.tool, self.sketch) = (tool, Sketch::default());
    }

    /// Drops whatever is half done, as when another scenario opens.
    pub fn reset(&mut self) {
        self.take_up(Tool::Select);
        self.drag = None;
    }

    /// The box round what is picked.
    pub fn picked_extent(&self, session: &Session) -> Option<lookout_sim::Rect> {
        Some(self.plan.as_ref()?.extent(&session.picked)?.grown(2.0))
    }

    fn input<'a>(&self, response: &'a Response, view: View) -> Input<'a> {
        let held = response.dragged() || response.drag_stopped();
        let over = held || response.contains_pointer();
        response.ctx.input(|input| Input {
            response,
            pointer: input.pointer.latest_pos().filter(|_| over).map(|at| view.to_ground(at)),
            pressed_at: input.pointer.press_origin().map(|at| view.to_ground(at)),
            shift: input.modifiers.shift,
            snap: Snap { grid: if input.modifiers.command { 0.0 } else { self.grid }, scale: view.scale },
        })
    }

    /// Acts on the pointer and the keys. Returns whether a drag is left over for the camera.
    pub fn interact(&mut self, ui: &Ui, session: &mut Session, response: &Response, view: View) -> bool {
        let Some(plan) = Plan::current(session, &mut self.plan) else {
            select::only_actors(session, response, view);
            return true;
        };
        picking::keep_valid(session, &plan);
        let input = self.input(response, view);
        // The session has already taken back what a cancelled drag did.
        if (self.drag.is_some() || !self.sketch.is_empty()) && pressed(ui, Key::Escape) {
            (self.drag, self.reading, self.sketch) = (None, None, Sketch::default());
            return false;
        }
        if self.tool == Tool::Select {
            self.select(session, &plan, &input);
        } else if response.secondary_clicked() {
            self.sketch.finish(session, &plan, self.tool);
        } else {
            self.sketch.update(session, &plan, self.tool, &self.options, &input);
            response.clone().on_hover_cursor(CursorIcon::Crosshair);
        }
        if self.drag.is_none() && has_keys(ui, session, ui.max_rect()) {
            self.keys(ui, session, &plan, &input, view);
        }
        !response.dragged_by(PointerButton::Primary) || self.tool == Tool::Select && self.drag.is_none()
    }

    fn select(&mut self, session: &mut Session, plan: &Arc<Plan>, input: &Input) {
        let (response, handles) = (input.response, handles::of_picked(session, plan, input.snap.scale));
        self.drag = self.drag.take().or_else(|| Drag::begin(session, plan, &handles, input));
        if let Some(drag) = self.drag.take_if(|_| !response.dragged()) {
            drag.end(session, plan, input);
        }
        self.reading = self.drag.as_ref().and_then(|drag| drag.follow(session, input));
        if let Some(at) = input.pointer.filter(|_| !response.dragged()) {
            let under = select::under(session, plan, &handles, at, input.snap.scale);
            under.hover(session, plan);
            if response.secondary_clicked() {
                self.menu_corner = match under {
                    Under::Handle(Handle { path, motion: Motion::Corner, .. }) => {
                        slot(path).map(|_| path.clone())
                    }
                    _ => None,
                };
            }
            let is_picked = under.path(plan).is_some_and(|path| session.picked.contains(&path));
            if response.clicked() || response.secondary_clicked() && !is_picked {
                under.click(session, plan, input.shift);
            }
        }
        response.context_menu(|ui| menu::show(ui, session, plan, self.menu_corner.as_ref(), &mut self.tool));
    }

    fn keys(&mut self, ui: &Ui, session: &mut Session, plan: &Plan, input: &Input, view: View) {
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::D)) {
            clipboard::duplicate(session, plan);
        } else if pressed(ui, Key::Delete) || pressed(ui, Key::Backspace) {
            if self.sketch.corners.pop().is_none() {
                edits::delete(session, plan);
            }
        } else if pressed(ui, Key::Enter) {
            self.sketch.finish(session, plan, self.tool);
            self.tool = if self.tool == Tool::Route { Tool::Select } else { self.tool };
        } else if pressed(ui, Key::Escape) && std::mem::take(&mut self.tool) == Tool::Select {
            session.pick(Vec::new());
        } else if let Some(&tool) =
            Tool::GROUPS.iter().copied().flatten().find(|it| pressed(ui, it.about().key))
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

    /// Draws over the run, and returns a line that says what the pointer can do.
    pub fn draw(&mut self, session: &mut Session, response: &Response, canvas: &Canvas) -> Option<String> {
        let plan = Plan::current(session, &mut self.plan)?;
        let (input, moment) = (self.input(response, canvas.view), session.moment());
        let (accent, picked) = (canvas.palette.accent, session.picked.clone());
        let mut actors: Vec<_> = picked.iter().filter_map(actor_of).collect();
        actors.dedup();
        for actor in &actors {
            let guard = index_in("guards", actor).and_then(|index| plan.def.guards.get(index));
            guard.into_iter().for_each(|guard| paint::patrol(canvas, guard));
            let target = index_in("targets", actor).and_then(|index| plan.def.targets.get(index));
            target.into_iter().for_each(|target| paint::route(canvas, target));
        }
        for thing in &plan.things {
            let is_picked = picked.contains(&thing.path);
            if is_picked || input.pointer.is_some() || actors.contains(&thing.path) {
                paint::unseen(
                    canvas,
                    &plan,
                    thing,
                    moment.as_deref(),
                    is_picked || actors.contains(&thing.path),
                );
            }
            if is_picked {
                paint::outline(canvas, thing, accent);
            }
        }
        if self.tool != Tool::Select {
            self.draw_sketch(canvas, &plan, &input);
            let drawn_for = actors.first().filter(|_| self.tool == Tool::Route);
            return Some(
                match drawn_for.map(|actor| index_in("guards", actor).is_some()) {
                    Some(true) => {
                        "Click each point of the patrol. Drag from a point to wait there and look that way."
                    }
                    Some(false) => "Click each point of the route, then press Enter.",
                    None => self.tool.about().hint,
                }
                .to_owned(),
            );
        }
        let handles = handles::of_picked(session, &plan, canvas.view.scale);
        let free = input.pointer.filter(|_| !response.dragged());
        let under =
            free.map_or(Under::Floor, |at| select::under(session, &plan, &handles, at, canvas.view.scale));
        let lit = match (&self.drag, &under) {
            (Some(Drag::Handle { handle, .. }), _) => Some(handle),
            (_, Under::Handle(handle)) => Some(*handle),
            (_, Under::Thing(thing)) if !picked.contains(&thing.path) => {
                paint::outline(canvas, thing, accent.gamma_multiply(0.5));
                None
            }
            _ => None,
        };
        handles.iter().for_each(|it| {
            paint::handle(canvas, it, lit.is_some_and(|lit| lit.path == it.path && lit.does == it.does))
        });
        self.draw_drag(canvas, &input);
        match lit {
            Some(handle) => Some(format!("{} by dragging this.", handle.does)),
            None if !actors.is_empty() && moment.is_some_and(|moment| moment.tick() > 0) => {
                Some("You are editing its start, at the flag, and its route. The run follows.".to_owned())
            }
            None if !picked.is_empty() => Some("Drag it or its handles. Right-click for more.".to_owned()),
            None => input.pointer.map(|_| self.tool.about().hint.to_owned()),
        }
    }

    fn draw_drag(&self, canvas: &Canvas, input: &Input) {
        let Some(pointer) = input.pointer.map(|at| canvas.at(at)) else { return };
        if let Some(Drag::Box { from }) = self.drag {
            let (area, colour) = (egui::Rect::from_two_pos(canvas.at(from), pointer), canvas.palette.accent);
            canvas.painter.rect(
                area,
                0.0,
                colour.gamma_multiply(0.1),
                Stroke::new(1.0, colour),
                egui::StrokeKind::Inside,
            );
        }
        if let Some(reading) = &self.reading {
            paint::tag(
                canvas,
                pointer + vec2(14.0, -10.0),
                Align2::LEFT_BOTTOM,
                reading,
                canvas.palette.strong,
            );
        }
    }

    fn draw_sketch(&self, canvas: &Canvas, plan: &Plan, input: &Input) {
        let (tool, colour, corners) = (self.tool, canvas.palette.accent, &self.sketch.corners);
        let landing = input.pointer.map(|pointer| sketch::landing(tool, pointer, plan, input));
        let from = self.sketch.dragged_from.filter(|_| corners.is_empty() || tool == Tool::Ruler);
        match (from, landing.zip(input.pointer)) {
            (Some(from), Some((to, _))) if tool.takes_corners() => {
                let outline = sketch::dragged(tool, from, to);
                paint::sketch(canvas, &outline, outline.len() > 2);
            }
            (Some(from), Some((_, pointer))) => {
                canvas.text(from, tool.about().glyph, super::theme::TITLE, colour);
                match tool {
                    Tool::Smoke | Tool::Lamp => {
                        canvas.dashed_ring(from, input.snap.length(from.distance(pointer)), colour)
                    }
                    _ => canvas.arrow(from, pointer, colour),
                }
            }
            _ if tool.takes_corners() => {
                let next = landing.filter(|_| tool != Tool::Ruler || corners.len() < 2).map(Into::into);
                paint::sketch(canvas, &Vec::from_iter(corners.iter().copied().chain(next)), false);
            }
            _ => landing.into_iter().for_each(|at| {
                canvas.text(at, tool.about().glyph, super::theme::TITLE, colour);
            }),
        }
    }
}
