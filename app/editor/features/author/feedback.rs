//! What the canvas shows of the tool in hand and of what is picked.

use eframe::egui::{self, Align2, Response, Stroke, vec2};
use lookout_sim::def::Footprint;

use super::{
    Author, Input,
    handles::{self, Handle, Motion},
    paint,
    plan::{Plan, actor_of},
    select::{self, Drag, Under},
    sketch,
    tools::Tool,
};
use crate::editor::{
    session::Session,
    ui::{level_view::Canvas, theme},
};

impl Author {
    /// Where the handles are on screen, for labels to keep off.
    pub fn handle_areas(&self, session: &Session, canvas: &Canvas) -> Vec<egui::Rect> {
        let plan = self.plan.as_ref().filter(|_| self.tool == Tool::Select);
        let handles = plan.map(|plan| handles::of_picked(session, plan, canvas.view.scale));
        let area = |handle: &Handle| egui::Rect::from_center_size(canvas.at(handle.at), vec2(18.0, 18.0));
        handles.iter().flatten().map(area).collect()
    }

    /// Draws over the run, and returns a line that says what the pointer can do.
    pub fn draw(&mut self, session: &Session, response: &Response, canvas: &Canvas) -> Option<String> {
        let plan = Plan::current(session, &mut self.plan)?;
        let (input, moment) = (self.input(response, canvas.view), session.moment());
        let (accent, picked) = (canvas.palette.accent, session.picked().to_vec());
        let mut actors: Vec<_> = picked.iter().filter_map(actor_of).collect();
        actors.dedup();
        for actor in &actors {
            if let Some(guard) = plan.guard(actor) {
                paint::patrol(canvas, guard);
            } else if let Some(target) = plan.target(actor) {
                paint::route(canvas, target);
            }
        }
        for thing in &plan.things {
            let is_picked = picked.contains(&thing.path);
            let is_near = input.pointer.is_some() && !session.is_hidden(&thing.path);
            if is_picked || is_near || actors.contains(&thing.path) {
                // With many picked, a tag for each start would bury the level.
                let stands_out = actors.len() < 2 && (is_picked || actors.contains(&thing.path));
                paint::unseen(canvas, thing, moment.as_deref(), stands_out);
            }
            if is_picked {
                paint::outline(canvas, thing, accent);
            }
        }
        if !self.tool.selects() {
            self.draw_sketch(canvas, &plan, &input);
            let drawn_for = actors.first().filter(|_| self.tool == Tool::Route);
            return Some(
                match drawn_for.map(|actor| plan.guard(actor).is_some()) {
                    Some(true) => {
                        "Click each point of the patrol. Drag from a point to wait there and look that way."
                    }
                    Some(false) => "Click each point of the route, then press Enter.",
                    None => self.tool.about().hint,
                }
                .to_owned(),
            );
        }
        let mut handles = handles::of_picked(session, &plan, canvas.view.scale);
        // The box round a group changes as it turns, so its handle would jump about.
        if let Some(Drag::Handle { handle: Handle { motion: Motion::TurnGroup(group), .. }, .. }) = &self.drag
        {
            handles.clear();
            canvas.dashed([group.centre()].into_iter().chain(input.pointer), 1.0, accent);
        }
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
            None if self.tool == Tool::BoxSelect => Some(self.tool.about().hint.to_owned()),
            None if picked.len() > 1 => Some(
                "Drag one to move them all, or the round handle to turn them. Right-click for more."
                    .to_owned(),
            ),
            None if !actors.is_empty() && moment.is_some_and(|moment| moment.tick() > 0) => {
                Some("You are editing its start, at the flag, and its route. The run follows.".to_owned())
            }
            None if !picked.is_empty() => Some("Drag it or its handles. Right-click for more.".to_owned()),
            None if matches!(under, Under::Actor(_)) && plan.has_linked_guard_selected(session) => {
                Some("The selected guard comes from the linked map. Right-click to edit it here.".to_owned())
            }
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
                canvas.text(from, tool.about().glyph, theme::TITLE, colour);
                if tool.footprint() == Some(Footprint::Circle) {
                    canvas.dashed_ring(from, input.snap.length(from.distance(pointer)), colour);
                } else {
                    canvas.arrow(from, pointer, colour);
                }
            }
            _ if tool.takes_corners() => {
                let next = landing.filter(|_| tool != Tool::Ruler || corners.len() < 2).map(Into::into);
                paint::sketch(canvas, &Vec::from_iter(corners.iter().copied().chain(next)), false);
            }
            _ => landing.into_iter().for_each(|at| {
                canvas.text(at, tool.about().glyph, theme::TITLE, colour);
            }),
        }
    }
}
