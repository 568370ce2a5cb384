//! What each tool adds to the scenario.

use glam::Vec2;
use lookout_project::Kind as FileKind;
use lookout_schema::{Described, Name, Node, Path};
use lookout_sim::{
    def::{
        Action, CoverFrom, DoorDef, Gait, GuardDef, LabelDef, LampDef, LedgeDef, LureDef, PatrolStop, Point,
        ScriptStep, SmokeDef, TargetDef, TimedAction, WallDef,
    },
    nearest_side,
};

use super::{
    edits,
    handles::walk,
    plan::{Plan, actor_of, index_in},
    script,
    snap::{Snap, tidy},
    tools::Tool,
};
use crate::editor::session::Session;

/// A door whose ends are this near a wall, in metres, is in it.
const IN_WALL: f32 = 0.2;

/// The choices beside the tools.
pub struct Options {
    /// Without one, a new guard is like the selected one.
    pub preset: Option<Name>,
    pub gait: Gait,
    pub noise: Name,
}

impl Default for Options {
    fn default() -> Self {
        Self { preset: None, gait: Gait::Walk, noise: "bottle".into() }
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

fn add(session: &Session, plan: &Plan, tool: Tool, list: &str, item: Node) {
    let label = format!("Add {}", tool.about().name.to_lowercase());
    edits::change(session, plan, &label, |values| vec![edits::push(values, &Path::dotted(list), item)]);
}

/// Adds the outline that was drawn, if it has enough corners. One that ends where it began is a ring.
pub fn outline(session: &Session, plan: &Plan, tool: Tool, mut points: Vec<Point>) {
    points.dedup();
    let ring = points.len() > 3 && points.first() == points.last();
    let closed = matches!(tool, Tool::Block | Tool::Ledge) || tool == Tool::Cover && ring;
    // A ring of wall is a room, so it stays a line.
    points.truncate(points.len() - usize::from(ring && closed));
    match (tool, &points[..]) {
        (Tool::Door, &[from, to]) => door(session, plan, from, to),
        (Tool::Ledge, [_, _, _, ..]) => {
            add(session, plan, tool, "level.ledges", LedgeDef::new(points).to_node())
        }
        (Tool::Wall | Tool::Cover, [_, _, ..]) | (Tool::Block, [_, _, _, ..]) => {
            let mut wall = WallDef::new(points);
            (wall.closed, wall.height) = (closed, (tool == Tool::Cover).then_some(CoverFrom::USUAL_HEIGHT));
            add(session, plan, tool, "level.walls", wall.to_node());
        }
        _ => {}
    }
}

fn door(session: &Session, plan: &Plan, from: Point, to: Point) {
    let (walls, name) =
        (Path::dotted("level.walls"), edits::free_name(&[&plan.with_linked(session)], "door"));
    edits::change(session, plan, "Add door", |values| {
        let mut cuts = plan.def.level.walls.iter().enumerate().map(|(index, it)| (index, cut(it, from, to)));
        if let Some((index, Some(pieces))) = cuts.find(|(_, pieces)| pieces.is_some()) {
            edits::remove(values, &[walls.index(index)]);
            pieces.iter().rev().for_each(|piece| drop(edits::insert(values, &walls, index, piece.to_node())));
        }
        let door = DoorDef::new(name, from, to);
        vec![edits::push(values, &Path::dotted("level.doors"), door.to_node())]
    });
}

/// What is left of a wall with a gap between two points, if both lie on one side of it.
fn cut(wall: &WallDef, a: Point, b: Point) -> Option<Vec<WallDef>> {
    let holds = |side: &[Point], end: Point| {
        nearest_side(side, false, end.into()).is_some_and(|(_, at)| at.distance(end.into()) < IN_WALL)
    };
    let side = wall.points.windows(2).position(|side| !wall.closed && holds(side, a) && holds(side, b))?;
    let (before, after) = wall.points.split_at(side + 1);
    let along = |end: Point| Vec2::from(end).distance(wall.points[side].into());
    let (near, far) = if along(a) < along(b) { (a, b) } else { (b, a) };
    let piece = |points: Vec<Point>| {
        let mut piece = wall.clone();
        piece.points = points;
        piece.points.dedup();
        (piece.points.len() > 1).then_some(piece)
    };
    Some([[before, &[near]].concat(), [&[far], after].concat()].into_iter().filter_map(piece).collect())
}

/// Copies the selected guard from the linked level. One of the scenario's own replaces a linked one by its name.
pub fn adopt_guard(session: &Session, plan: &Plan) -> Option<()> {
    let named = plan.with_linked(session);
    let is_selected =
        |guard: &&Node| guard.get("name").and_then(Node::text) == session.guard().map(Name::as_str);
    let guard = named.get("guards")?.items().iter().find(is_selected)?.clone();
    add(session, plan, Tool::Guard, "guards", guard);
    Some(())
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
        let named = plan.with_linked(session);
        let name = |wish: &str| edits::free_name(&[&named], wish);
        let radius = self.towards.map(|rim| self.snap.length(rim.distance(self.at)));
        let (list, item) = match tool {
            Tool::Smoke => {
                let mut smoke = SmokeDef::new(at);
                (smoke.name, smoke.radius) = (Some(name("smoke")), radius.unwrap_or(smoke.radius));
                ("level.smoke", smoke.to_node())
            }
            Tool::Lamp => {
                let mut lamp = LampDef::new(at);
                (lamp.name, lamp.radius) = (Some(name("lamp")), radius.unwrap_or(lamp.radius));
                ("level.lamps", lamp.to_node())
            }
            Tool::Label => ("level.labels", LabelDef::new("Place".to_owned(), at).to_node()),
            Tool::Guard => {
                let mut guard = GuardDef::new(name("guard"), self.options.preset(session), at);
                guard.facing = self.facing().unwrap_or(guard.facing);
                ("guards", guard.to_node())
            }
            Tool::Target => ("targets", TargetDef::new(name("player"), at).to_node()),
            Tool::Lure => {
                let mut lure = LureDef::new(name("lure"), at);
                lure.facing = self.facing().unwrap_or(lure.facing);
                ("lures", lure.to_node())
            }
            Tool::Noise => {
                let action = Action::Noise { kind: noise, at, range: None };
                ("timeline", TimedAction::new(script::tidy_time(session.playback.seconds), action).to_node())
            }
            Tool::Throw => {
                return script::add_now(session, plan, "throw", ScriptStep::Throw { kind: noise, to: at });
            }
            Tool::Shot => return script::add_now(session, plan, "shot", ScriptStep::Shoot { at }),
            Tool::Route => return self.extend_route(session, plan),
            _ => return,
        };
        add(session, plan, tool, list, item);
    }

    fn extend_route(&self, session: &Session, plan: &Plan) {
        let Some(actor) = session.picked().first().and_then(actor_of) else { return };
        let Some(guard) = index_in("guards", &actor).and_then(|index| plan.def.guards.get(index)) else {
            let step = walk(self.at, self.options.gait).to_node();
            return edits::change(session, plan, "Add to the route", |values| {
                vec![edits::push(values, &actor.key("script"), step)]
            });
        };
        let mut guard = guard.clone();
        if guard.patrol.is_empty() {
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
