//! The drawing tools' clicks and drags, up to the moment when they make something.

use eframe::egui::PointerButton;
use glam::Vec2;
use lookout_sim::def::{Footprint, Point};

use super::{
    Input,
    create::{self, Options, Placing},
    plan::{PICK_RADIUS, Plan, actor_of, rectangle},
    select,
    tools::Tool,
};
use crate::editor::session::Session;

#[derive(Default)]
pub struct Sketch {
    /// The corners clicked so far, or the ends of the ruler.
    pub corners: Vec<Point>,
    pub dragged_from: Option<Vec2>,
}

/// Where a tool would put a point.
pub fn landing(tool: Tool, point: Vec2, plan: &Plan, input: &Input) -> Vec2 {
    if tool.takes_corners() { input.snap.to_corner(point, plan) } else { input.snap.to_grid(point) }
}

/// The outline that a drag makes.
pub fn dragged(tool: Tool, from: Vec2, to: Vec2) -> Vec<Point> {
    let mut corners = vec![from.into(), to.into()];
    if tool.drags_box() && from.x != to.x && from.y != to.y {
        corners = rectangle(from, to);
        corners.extend(corners.first().copied());
    }
    corners
}

impl Sketch {
    pub fn is_empty(&self) -> bool {
        self.corners.is_empty() && self.dragged_from.is_none()
    }

    /// Makes what the corners so far come to.
    pub fn finish(&mut self, session: &Session, plan: &Plan, tool: Tool, input: &Input) {
        create::outline(session, plan, tool, std::mem::take(&mut self.corners), input);
    }

    pub fn update(&mut self, session: &Session, plan: &Plan, tool: Tool, options: &Options, input: &Input) {
        let (response, Some(pointer)) = (input.response, input.pointer) else { return };
        let at = landing(tool, pointer, plan, input);
        let drawing = !self.corners.is_empty() && tool != Tool::Ruler;
        if response.drag_started_by(PointerButton::Primary) {
            self.dragged_from = input.pressed_at.map(|from| landing(tool, from, plan, input));
        }
        let released = self.dragged_from.take_if(|_| !response.dragged());
        match released {
            // A click with an unsteady hand is still a click.
            Some(_) if drawing => self.click(session, plan, tool, at, input),
            Some(from) if tool == Tool::Ruler => self.corners = dragged(tool, from, at),
            Some(from) if tool.takes_corners() => {
                create::outline(session, plan, tool, dragged(tool, from, at), input)
            }
            Some(from) => Placing { at: from, towards: Some(pointer), snap: input.snap, options }
                .place(session, plan, tool),
            None if !response.clicked() => {}
            None if tool.takes_corners() => self.click(session, plan, tool, at, input),
            None => match other_actor(session, plan, pointer, input).filter(|_| tool == Tool::Route) {
                Some(actor) => session.pick(vec![actor]),
                None => Placing { at, towards: None, snap: input.snap, options }.place(session, plan, tool),
            },
        }
    }

    /// A click on the last corner ends the outline, as a double click does. One on the first closes it.
    fn click(&mut self, session: &Session, plan: &Plan, tool: Tool, at: Vec2, input: &Input) {
        let is_on = |corner: &&Point| at.distance((**corner).into()) * input.snap.scale < PICK_RADIUS / 2.0;
        let first = self.corners.first().filter(is_on).copied().filter(|_| self.corners.len() > 2);
        let again = self.corners.last().filter(is_on).copied();
        if tool == Tool::Ruler && self.corners.len() > 1 {
            self.corners.clear();
        }
        self.corners.push(first.or(again).unwrap_or(at.into()));
        let done = first.or(again).is_some()
            || tool.footprint().is_some_and(Footprint::has_two_ends) && self.corners.len() > 1;
        if done && tool != Tool::Ruler {
            self.finish(session, plan, tool, input);
        }
    }
}

/// The guard or the target under the pointer, unless its route is the one being drawn.
fn other_actor(session: &Session, plan: &Plan, at: Vec2, input: &Input) -> Option<lookout_schema::Path> {
    let path = select::under(session, plan, &[], at, input.snap.scale).path(plan)?;
    actor_of(&path)
        .filter(|actor| *actor == path && session.picked().first().and_then(actor_of).as_ref() != Some(actor))
}
