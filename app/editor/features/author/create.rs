//! What each tool adds to the scenario.

use glam::Vec2;
use lookout_project::Kind as FileKind;
use lookout_schema::{Described, Name, Node, Path};
use lookout_sim::def::{
    Action, CoverFrom, Figure, Footprint, Gait, Gap, ObjectKind, PatrolStop, Point, ScriptStep, TimedAction,
};

use super::{
    Input, edits,
    handles::walk,
    plan::{PICK_RADIUS, Plan, actor_of},
    script,
    snap::{Snap, tidy},
    tools::Tool,
    transform,
    zone_kinds::ZoneKind,
};
use crate::editor::session::Session;

const KERB_HEIGHT: f32 = 0.15;
/// In metres.
const ON_HIS_POST: f32 = 0.4;

/// The choices beside the tools.
pub struct Options {
    /// Without one, a new guard is like the selected one.
    pub preset: Option<Name>,
    pub squad: Option<Name>,
    pub zone: ZoneKind,
    pub gait: Gait,
    pub noise: Name,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            preset: None,
            squad: None,
            zone: ZoneKind::default(),
            gait: Gait::Walk,
            noise: "bottle".into(),
        }
    }
}

impl Options {
    pub fn preset(&self, session: &Session) -> Name {
        let chosen =
            self.preset.clone().filter(|name| session.document().find(FileKind::Preset, name).is_ok());
        chosen
            .or_else(|| session.guards_preset().map(|id| id.name().into()))
            .unwrap_or_else(|| "sentry".into())
    }
}

fn add(session: &Session, plan: &Plan, tool: Tool, list: &Path, item: Node) {
    let label = format!("Add {}", tool.about().name.to_lowercase());
    edits::change(session, plan, &label, |values| vec![edits::add(values, list, item)]);
}

/// Adds the tool's kind of object, named after `wish`, with some fields away from their defaults.
fn add_object(
    session: &Session,
    plan: &Plan,
    tool: Tool,
    figure: &Figure,
    wish: &str,
    fields: Vec<(&str, Node)>,
) -> Option<()> {
    let kind = tool.kind()?;
    let mut object = kind.create(figure, &edits::free_name(&[&plan.with_linked(session)], wish))?;
    for (key, value) in fields {
        *object.get_mut(key)? = value;
    }
    add(session, plan, tool, &kind.list(), object);
    Some(())
}

/// Adds the outline that was drawn, if it has enough corners. One that ends where it began is a ring.
pub fn outline(session: &Session, plan: &Plan, tool: Tool, mut points: Vec<Point>, input: &Input) {
    let (Some(kind), snap) = (tool.kind(), input.snap) else { return };
    points.dedup();
    let ring = tool.drags_box() && points.len() > 3 && points.first() == points.last();
    points.truncate(points.len() - usize::from(ring));
    if let (Footprint::Opening, &[from, to]) = (kind.footprint(), &points[..]) {
        // A wall that is off the grid cannot be hit exactly.
        let reach = (PICK_RADIUS / snap.scale).max(snap.grid);
        let is_along = |Gap([start, _]): &Gap| Vec2::from(*start).distance(from.into()) < reach;
        let seated = transform::seated(Gap([from, to]), &plan.def.level.walls, snap).filter(is_along);
        points = seated.map_or(points, |Gap(ends)| ends.to_vec());
    }
    let figure =
        Figure { closed: ring || tool.footprint() == Some(Footprint::Polygon), ..Figure::open(points) };
    let field = match tool {
        Tool::Place(ObjectKind::Zone) => Some(input.zone.setting()),
        Tool::Cover => Some(("height", CoverFrom::USUAL_HEIGHT.to_node())),
        Tool::Kerb => Some(("height", KERB_HEIGHT.to_node())),
        _ => (tool == Tool::Steps).then(|| ("steps", true.to_node())),
    };
    let wish = if kind == ObjectKind::Zone { input.zone.about().0 } else { kind.noun() };
    add_object(session, plan, tool, &figure, wish, Vec::from_iter(field));
}

/// Copies the selected guard from the linked level. One of the scenario's own replaces a linked one by its name.
pub fn adopt_guard(session: &Session, plan: &Plan) -> Option<()> {
    let named = plan.with_linked(session);
    let is_selected =
        |guard: &&Node| guard.get("name").and_then(Node::text) == session.guard().map(Name::as_str);
    let guard = named.get("guards")?.items().iter().find(is_selected)?.clone();
    add(session, plan, Tool::Place(ObjectKind::Guard), &ObjectKind::Guard.list(), guard);
    Some(())
}

/// The first goal makes the mission, for the selected target or else the first.
fn add_goal(session: &Session, plan: &Plan, at: Point) {
    let mut mission = plan.def.mission.clone().unwrap_or_default();
    let run = session.recording();
    let def = run.as_ref().map_or(&plan.def, |run| run.stage().def());
    mission.target = mission.target.or_else(|| Some(def.targets[session.chosen_target(def)?].name.clone()));
    mission.goals.push(at);
    edits::change(session, plan, "Add goal", |values| {
        edits::set(values, &Path::dotted("mission"), &mission);
        vec![Path::dotted("mission.goals").index(mission.goals.len() - 1)]
    });
}

/// One click or drag of a tool that places a thing.
pub struct Placing<'a> {
    pub at: Vec2,
    /// Where the drag ended, if it was one.
    pub towards: Option<Vec2>,
    pub snap: Snap,
    pub options: &'a Options,
}

impl Placing<'_> {
    fn facing(&self) -> Option<f32> {
        self.towards.map(|towards| self.snap.bearing(self.at, towards))
    }

    pub fn place(&self, session: &Session, plan: &Plan, tool: Tool) {
        let (at, noise) = (tidy(self.at), self.options.noise.clone());
        match tool {
            Tool::Place(kind) => self.object(session, plan, kind),
            Tool::Noise => {
                let action = Action::Noise { kind: noise, at, range: None };
                let timed = TimedAction::new(script::tidy_time(session.playback.seconds), action);
                add(session, plan, tool, &Path::dotted("timeline"), timed.to_node());
            }
            Tool::Throw => script::add_now(session, plan, "throw", ScriptStep::Throw { kind: noise, to: at }),
            Tool::Shot => script::add_now(session, plan, "shot", ScriptStep::Shoot { at }),
            Tool::Route => self.extend_route(session, plan),
            Tool::Goal => add_goal(session, plan, at),
            Tool::Select
            | Tool::BoxSelect
            | Tool::Ruler
            | Tool::Block
            | Tool::Cover
            | Tool::Kerb
            | Tool::Steps => {}
        }
    }

    fn object(&self, session: &Session, plan: &Plan, kind: ObjectKind) {
        let mut figure = Figure::open(vec![tidy(self.at)]);
        if kind.footprint() == Footprint::Circle {
            figure.radius = self.towards.map(|rim| self.snap.length(rim.distance(self.at)));
        } else if kind.footprint() == Footprint::Arrow {
            figure.facing = self.facing();
        }
        let preset = self.options.preset(session);
        let (wish, fields) = match kind {
            ObjectKind::Guard => {
                (preset.as_str(), vec![("preset", preset.to_node()), ("squad", self.options.squad.to_node())])
            }
            ObjectKind::Target => ("player", Vec::new()),
            ObjectKind::Label => ("", vec![("text", "Place".to_owned().to_node())]),
            // Any other kind needs nothing beyond its declaration.
            _ => (kind.noun(), Vec::new()),
        };
        add_object(session, plan, Tool::Place(kind), &figure, wish, fields);
    }

    fn extend_route(&self, session: &Session, plan: &Plan) {
        let Some(actor) = session.picked().first().and_then(actor_of) else { return };
        let Some(guard) = plan.guard(&actor) else {
            let step = walk(self.at, self.options.gait).to_node();
            return edits::change(session, plan, "Add to the route", |values| {
                vec![edits::push(values, &actor.key("script"), step)]
            });
        };
        let mut guard = guard.clone();
        if guard.patrol.is_empty() {
            // A click on the guard only says whose patrol it is.
            if self.towards.is_none() && self.at.distance(guard.at.into()) < ON_HIS_POST {
                return;
            }
            guard.patrol.push(guard.at);
        }
        if self.towards.is_some() {
            let mut stop = PatrolStop::new(guard.patrol.len() as u32);
            stop.facing = self.facing();
            guard.stops.push(stop);
        }
        guard.patrol.push(tidy(self.at));
        edits::change(session, plan, "Add to the patrol", |values| {
            edits::set(values, &actor, &guard);
            vec![actor.key("patrol").index(guard.patrol.len() - 1)]
        });
    }
}
