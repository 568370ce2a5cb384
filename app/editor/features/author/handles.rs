//! The handles of what is picked, and what dragging each one changes.

use std::sync::Arc;

use glam::Vec2;
use lookout_project::{FileId, Kind as FileKind};
use lookout_runtime::def::PresetDef;
use lookout_schema::{Described, Node, Path, Place};
use lookout_sim::{
    Navigation, bearing,
    def::{Footprint, Gait, GuardDef, PatrolStyle, Point, ScenarioDef, ScriptStep, TargetDef, carry_gaps},
    heading,
};

use super::{
    edits,
    plan::{Plan, Thing, actor_of},
    snap::{Snap, tidy},
    transform::Group,
};
use crate::{
    editor::{session::Session, ui::level_view::along},
    text::words,
};

/// How far a handle for turning stands from its owner, in points.
const ARM: f32 = 34.0;
/// How far along the edge of a cone its handle stands at most, so that it stays in view.
const EDGE: f32 = 90.0;
/// How far from straight ahead the first relay's handle stands, in degrees.
const RELAY_TURN: f32 = 12.0;
/// The height of a handle's caption, in points.
const CAPTION: f32 = 18.0;
/// A side shorter than this many points has no handle in its middle.
const SHORTEST_SIDE: f32 = 44.0;

#[derive(Clone)]
pub struct Handle {
    pub at: Vec2,
    /// What dragging it does: the hint, and the name of the undo step.
    pub does: String,
    pub file: FileId,
    pub path: Path,
    pub motion: Motion,
}

#[derive(Clone)]
pub enum Motion {
    Corner,
    /// Puts this item into a list first. The handle's path leads into it.
    NewCorner {
        list: Path,
        index: usize,
        item: Node,
    },
    Turn {
        centre: Vec2,
    },
    /// Turns all that is picked about its centre. The handle stands straight above that.
    TurnGroup(Group),
    /// The distance across a strip, whose middle line this is.
    Width {
        from: Vec2,
        to: Vec2,
        least: f32,
    },
    /// `caption` names a ring that nothing else on the canvas explains.
    Radius {
        centre: Vec2,
        caption: Option<String>,
    },
    Range {
        centre: Vec2,
        facing: f32,
        half_angle: f32,
    },
    HalfAngle {
        centre: Vec2,
        facing: f32,
    },
}

impl Handle {
    /// Changes its file's values as if it were dragged to `pointer`, and says what it now reads.
    pub fn drag(&self, values: &mut Node, pointer: Vec2, snap: Snap, plan: &Plan) -> String {
        let (number, unit) = match &self.motion {
            Motion::Corner | Motion::NewCorner { .. } => {
                if let Motion::NewCorner { list, index, item } = &self.motion {
                    edits::insert(values, list, *index, item.clone());
                }
                let at = snap.to_corner(pointer, plan);
                edits::set(values, &self.path, &Point::from(at));
                carry_gaps(plan.values(), values);
                return format!("{}, {}", words::number(at.x), words::number(at.y));
            }
            Motion::TurnGroup(group) => {
                let degrees = snap.angle(bearing(-(pointer - group.centre()).perp()));
                *values = group.turned(plan, degrees);
                return format!("{}°", words::number(degrees));
            }
            Motion::Width { from, to, least } => {
                let aside = (*to - *from).normalize_or_zero().perp_dot(pointer - *from).abs();
                (snap.length(2.0 * aside).max(*least), " m")
            }
            Motion::Turn { centre } => (snap.bearing(*centre, pointer), "°"),
            Motion::Radius { centre, .. } => (snap.length(centre.distance(pointer)), " m"),
            Motion::Range { centre, .. } => {
                let (range, keep) = (snap.length(centre.distance(pointer)), Path::dotted("sight.keep_range"));
                if edits::get(values, &keep).is_some_and(|keep: f32| keep < range) {
                    edits::set(values, &keep, &range);
                }
                (range, " m")
            }
            Motion::HalfAngle { centre, facing } => {
                (snap.angle(bearing(heading(-facing).rotate(pointer - *centre)).abs()), "° to each side")
            }
        };
        edits::set(values, &self.path, &number);
        format!("{}{unit}", words::number(number))
    }
}

struct Handles<'a> {
    plan: &'a Plan,
    /// Points to a metre.
    scale: f32,
    /// Of the run on screen.
    navigation: Option<Arc<Navigation>>,
    list: Vec<Handle>,
}

/// Those of one thing, or of one guard or target with its route. Several things have one, which turns them.
pub fn of_picked(session: &Session, plan: &Plan, scale: f32) -> Vec<Handle> {
    let navigation = session.recording().map(|run| run.stage().eventual_navigation());
    let mut handles = Handles { plan, scale, navigation, list: Vec::new() };
    let [picked] = session.picked() else {
        handles.group(session.picked());
        return handles.list;
    };
    let path = actor_of(picked).unwrap_or(picked.clone());
    if let Some(guard) = plan.guard(&path) {
        handles.guard(guard, &path);
        if *picked == path {
            handles.preset(session, guard);
        }
    } else if let Some(target) = plan.target(&path) {
        handles.route(target, &path);
    } else if let Some(thing) = plan.thing(&path) {
        handles.thing(thing);
    }
    handles.list
}

impl Handles<'_> {
    fn add(&mut self, at: impl Into<Vec2>, does: &str, path: Path, motion: Motion) {
        self.list.push(Handle {
            at: at.into(),
            does: does.to_owned(),
            file: self.plan.file.clone(),
            path,
            motion,
        });
    }

    fn turn(&mut self, centre: Point, facing: f32, does: &str, path: Path) {
        let centre = Vec2::from(centre);
        self.add(centre + heading(facing) * ARM / self.scale, does, path, Motion::Turn { centre });
    }

    /// The middle of a side, or of the way that is `walked` between its ends, if that has room for a handle.
    fn middle(&self, from: Point, to: Point, walked: bool) -> Option<Vec2> {
        let (from, to) = (Vec2::from(from), Vec2::from(to));
        if from.distance(to) * self.scale < SHORTEST_SIDE {
            return None;
        }
        let way = self.navigation.as_ref().filter(|_| walked).map(|navigation| navigation.route(from, to));
        Some(way.and_then(|way| along(&way.points, 0.5)).map_or(from.midpoint(to), |[_, middle]| middle))
    }

    fn new_corners(&mut self, points: &[Point], closed: bool, does: &str, list: &Path) {
        let next = points.iter().skip(1).chain(points.first().filter(|_| closed));
        let walked = actor_of(list).is_some();
        for (index, (from, to)) in (1..).zip(points.iter().zip(next)) {
            let Some(at) = self.middle(*from, *to, walked) else { continue };
            let motion = Motion::NewCorner { list: list.clone(), index, item: tidy(at).to_node() };
            self.add(at, does, list.index(index), motion);
        }
    }

    fn group(&mut self, picked: &[Path]) {
        if let Some(group) = Group::to_turn(self.plan, picked) {
            let at = Vec2::new(group.centre().x, group.area().max.y + ARM / self.scale);
            self.add(at, "Turn them together", Path::default(), Motion::TurnGroup(group));
        }
    }

    fn thing(&mut self, thing: &Thing) {
        let Thing { kind, path, figure, .. } = thing;
        if let [centre] = figure.outline[..] {
            if let Some(radius) = figure.radius {
                let motion = Motion::Radius { centre: centre.into(), caption: None };
                self.add([centre[0] + radius, centre[1]], "Change the radius", path.key("radius"), motion);
            }
            if let Some(facing) = figure.facing {
                self.turn(centre, facing, &format!("Turn the {}", thing.noun()), path.key("facing"));
            }
            return;
        }
        let corners = edits::places(self.plan.values(), path);
        if let (Some(Footprint::Strip), [(_, from), (_, to), ..]) = (kind.footprint(), &corners[..]) {
            let width = path.key("width");
            let field = Place::root(self.plan.values(), ScenarioDef::shape()).at(&width);
            let least = field.map_or(0.0, |field| field.setting().clamp(0.0) as f32);
            let side = Vec2::from(figure.outline[0]).midpoint(figure.outline[1].into());
            self.add(side, "Change the width", width, Motion::Width { from: *from, to: *to, least });
        }
        for (corner, at) in corners {
            self.add(at, "Move a corner", corner, Motion::Corner);
        }
        if kind.footprint().is_some_and(Footprint::has_corner_list) {
            self.new_corners(&figure.outline, figure.closed, "Add a corner", &path.key("points"));
        }
    }

    fn guard(&mut self, guard: &GuardDef, path: &Path) {
        self.turn(guard.at, guard.facing, "Turn the guard", path.key("facing"));
        for (index, stop) in guard.stops.iter().enumerate() {
            let Some(&at) = guard.patrol.get(stop.point as usize) else { continue };
            let before = guard.patrol.iter().cycle().nth(stop.point as usize + guard.patrol.len() - 1);
            let facing = stop.facing.or(before.map(|&before| bearing(Vec2::from(at) - Vec2::from(before))));
            let path = path.key("stops").index(index).key("facing");
            self.turn(at, facing.unwrap_or(0.0), "Change where it looks while it waits", path);
        }
        self.new_corners(&guard.patrol, loops(guard), "Add a patrol point", &path.key("patrol"));
    }

    fn route(&mut self, target: &TargetDef, path: &Path) {
        let (mut from, list) = (target.at, path.key("script"));
        for (index, step) in target.script.iter().enumerate() {
            let Some(to) = step.destination() else { continue };
            if let Some((at, gait)) =
                self.middle(from, to, matches!(step, ScriptStep::Move { .. })).zip(step.gait())
            {
                let motion = Motion::NewCorner { list: list.clone(), index, item: walk(at, gait).to_node() };
                self.add(at, "Add a point to the route", list.index(index).key("to"), motion);
            }
            from = to;
        }
    }

    /// These stand where the cone is drawn, which is wherever the guard has got to.
    fn preset(&mut self, session: &Session, guard: &GuardDef) -> Option<()> {
        let file = session.document().find(FileKind::Preset, &guard.preset).ok()?;
        let preset: PresetDef = session.def(&file)?;
        let moment = session.moment().filter(|moment| moment.tick() > 0);
        let body = moment.as_ref().and_then(|moment| moment.guard(&guard.name));
        let (centre, facing) =
            body.map_or((guard.at.into(), guard.facing), |it| (it.position(), it.facing()));
        let mut add = |turn: f32, reach: f32, what: &str, path: Path, motion| {
            let (at, does) =
                (centre + heading(facing + turn) * reach, format!("Change the {what} of {file}"));
            self.list.push(Handle { at, does, file: file.clone(), path, motion });
        };
        let (range, half_angle) = (preset.sight.range, preset.sight.half_angle);
        if preset.sight.enabled {
            add(
                0.0,
                range,
                "sight range",
                Path::dotted("sight.range"),
                Motion::Range { centre, facing, half_angle },
            );
            for turn in [half_angle, -half_angle] {
                let (path, motion) = (Path::dotted("sight.half_angle"), Motion::HalfAngle { centre, facing });
                add(turn, (range * 0.75).min(EDGE / self.scale), "half-angle", path, motion);
            }
        }
        let mut relays: Vec<_> = preset.relays.iter().filter(|(_, relay)| relay.enabled).collect();
        relays.sort_by(|a, b| a.1.radius.total_cmp(&b.1.radius));
        let mut aside = f32::MIN;
        for (name, relay) in relays {
            // Each stands a line further aside than the last, so that their captions stay apart at any zoom.
            aside = (heading(RELAY_TURN).y * relay.radius).max(aside + CAPTION / self.scale);
            let ahead = (relay.radius * relay.radius - aside * aside).max(0.0).sqrt();
            let caption = Some(format!("{name} {} m", words::number(relay.radius)));
            let (path, motion) =
                (Path::dotted("relays").key(name).key("radius"), Motion::Radius { centre, caption });
            add(bearing(Vec2::new(ahead, aside)), relay.radius, &format!("{name} relay"), path, motion);
        }
        Some(())
    }
}

pub fn loops(guard: &GuardDef) -> bool {
    guard.patrol_style == PatrolStyle::Loop && guard.patrol.len() > 2
}

pub fn walk(to: Vec2, gait: Gait) -> ScriptStep {
    ScriptStep::Move { to: tidy(to), gait }
}
