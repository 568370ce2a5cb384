//! The open scenario as the document has it, seen as things that can be picked.

use std::sync::Arc;

use glam::Vec2;
use lookout_project::{FileId, Sheet};
use lookout_schema::{Described, Name, Node, Path, Step};
use lookout_sim::{
    Rect,
    def::{Action, Expectation, Point, ScenarioDef, ScriptStep},
    encloses, nearest_side,
};

use crate::editor::session::Session;

/// A click this many points from a marker picks it. A line needs half that.
pub const PICK_RADIUS: f32 = 12.0;

/// It never waits for a re-run, so what is drawn from it stays under the pointer.
pub struct Plan {
    pub file: FileId,
    sheet: Arc<Sheet>,
    pub def: ScenarioDef,
    /// Of two at the same place, the earlier is picked.
    pub things: Vec<Thing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Guard,
    Target,
    Lure,
    PatrolPoint,
    Step,
    Noise,
    Lamp,
    Smoke,
    Label,
    Door,
    Wall,
    Block,
    Ledge,
    Bounds,
    /// What a check wants unseen.
    Area,
}

pub struct Thing {
    pub kind: Kind,
    pub path: Path,
    /// One point for a marker.
    pub outline: Vec<Point>,
}

impl Kind {
    pub fn noun(self) -> String {
        if self == Self::PatrolPoint { "patrol point".to_owned() } else { format!("{self:?}").to_lowercase() }
    }

    pub fn is_closed(self) -> bool {
        matches!(self, Self::Block | Self::Ledge | Self::Bounds | Self::Area)
    }

    /// Whether it is a part of a guard or a target.
    pub fn is_owned(self) -> bool {
        matches!(self, Self::PatrolPoint | Self::Step)
    }
}

/// The position in `list` of the item that `path` leads to or into.
pub fn index_in(list: &str, path: &Path) -> Option<usize> {
    let list = Path::dotted(list);
    match path.0.get(list.0.len()) {
        Some(Step::Index(index)) if path.starts_with(&list) => Some(*index),
        _ => None,
    }
}

/// The list that holds the item at `path`, and its position there.
pub fn slot(path: &Path) -> Option<(Path, usize)> {
    match path.split_last()? {
        (list, Step::Index(index)) => Some((list, *index)),
        _ => None,
    }
}

/// The guard or the target that `path` leads to or into.
pub fn actor_of(path: &Path) -> Option<Path> {
    ["guards", "targets"].into_iter().find_map(|list| Some(Path::dotted(list).index(index_in(list, path)?)))
}

impl Plan {
    /// The plan of the open scenario. `known` is kept for as long as the document stays the same.
    pub fn current(session: &Session, known: &mut Option<Arc<Self>>) -> Option<Arc<Self>> {
        let file = session.scenario().cloned()?;
        let sheet = session.sheet(&file)?;
        if known.as_ref().is_none_or(|plan| !Arc::ptr_eq(&plan.sheet, &sheet)) {
            let def = ScenarioDef::from_node(&sheet.values)?;
            *known = Some(Arc::new(Self { file, sheet, things: things(&def), def }));
        }
        known.clone()
    }

    pub fn values(&self) -> &Node {
        &self.sheet.values
    }

    /// Its values with the linked level's guards, doors and the like, whose names are taken too.
    pub fn with_linked(&self, session: &Session) -> Node {
        session.document().import(&self.file, &self.def.level, &mut Vec::new()).with_named(self.values())
    }

    /// Whether the selected guard is in the run only because a linked level has it.
    pub fn has_linked_guard_selected(&self, session: &Session) -> bool {
        let is_linked = |name: &Name| {
            self.def.guards.iter().all(|guard| guard.name != *name)
                && session.moment().is_some_and(|moment| moment.guard(name).is_some())
        };
        self.def.level.file.is_some() && session.guard().is_some_and(is_linked)
    }

    pub fn thing(&self, path: &Path) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.path == *path)
    }

    /// A script's steps show only while its target, or one of them, is picked. So does a check's area.
    pub fn shown<'a>(&'a self, picked: &[Path]) -> impl Iterator<Item = &'a Thing> + use<'a> {
        let open: Vec<_> = picked.iter().map(|path| actor_of(path).unwrap_or_else(|| path.clone())).collect();
        let is_open = move |thing: &Thing| open.iter().any(|owner| thing.path.starts_with(owner));
        self.things
            .iter()
            .filter(move |thing| !matches!(thing.kind, Kind::Step | Kind::Area) || is_open(thing))
    }

    /// What a click picks: a marker before a line, and a line before the inside of a shape.
    pub fn thing_at(&self, point: Vec2, scale: f32, picked: &[Path]) -> Option<&Thing> {
        let nearness = |thing: &Thing| match (&thing.outline[..], thing.kind) {
            ([only], _) => Some((0, point.distance((*only).into()) * scale)).filter(|it| it.1 < PICK_RADIUS),
            (outline, kind) => {
                let gap = nearest_side(outline, kind.is_closed(), point)?.1.distance(point) * scale;
                match kind {
                    Kind::Bounds => (gap < PICK_RADIUS / 2.0).then_some((2, gap)),
                    _ if gap < PICK_RADIUS / 2.0 => Some((1, gap)),
                    _ => (kind.is_closed() && encloses(outline, point)).then_some((3, gap)),
                }
            }
        };
        let near = self.shown(picked).filter_map(|thing| Some((nearness(thing)?, thing)));
        near.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, thing)| thing)
    }

    /// Everything that lies wholly in a box. The steps of a script come only with their target.
    pub fn things_in(&self, area: Rect, picked: &[Path]) -> Vec<Path> {
        let inside = |picked: &[Path]| {
            let all = self.shown(picked).filter(|it| it.outline.iter().all(|&at| area.contains(at.into())));
            Vec::from_iter(all.filter(|it| it.kind != Kind::Bounds).map(|thing| thing.path.clone()))
        };
        inside(&[picked, &inside(picked)].concat())
    }

    /// The box round some things, with the routes of those that have any.
    pub fn extent(&self, paths: &[Path]) -> Option<Rect> {
        let things = self.things.iter().filter(|thing| paths.iter().any(|path| thing.path.starts_with(path)));
        let points: Vec<_> = things.flat_map(|thing| &thing.outline).map(|&at| Vec2::from(at)).collect();
        (!points.is_empty()).then(|| Rect::around(points))
    }

    /// Words for an undo step: `wall`, or `3 things`.
    pub fn noun(&self, paths: &[Path]) -> String {
        match paths {
            [only] if index_in("timeline", only).is_some() => "action".to_owned(),
            [only] if index_in("checks", only).is_some() && self.thing(only).is_none() => "check".to_owned(),
            [only] => self.thing(only).map_or(Kind::Step, |thing| thing.kind).noun(),
            _ => format!("{} things", paths.len()),
        }
    }
}

fn things(def: &ScenarioDef) -> Vec<Thing> {
    let (mut things, level) = (Vec::new(), &def.level);
    let mut add = |kind, list: &Path, index, outline: &[Point]| {
        things.push(Thing { kind, path: list.index(index), outline: outline.to_vec() });
    };
    let mut markers = |kind, list: Path, places: &mut dyn Iterator<Item = Option<Point>>| {
        places
            .enumerate()
            .for_each(|(index, at)| at.into_iter().for_each(|at| add(kind, &list, index, &[at])));
    };
    let list = Path::dotted;
    markers(Kind::Guard, list("guards"), &mut def.guards.iter().map(|it| Some(it.at)));
    markers(Kind::Target, list("targets"), &mut def.targets.iter().map(|it| Some(it.at)));
    markers(Kind::Lure, list("lures"), &mut def.lures.iter().map(|it| Some(it.at)));
    for (index, guard) in def.guards.iter().enumerate() {
        let patrol = list("guards").index(index).key("patrol");
        markers(Kind::PatrolPoint, patrol, &mut guard.patrol.iter().copied().map(Some));
    }
    for (index, target) in def.targets.iter().enumerate() {
        let mut places = target.script.iter().map(|step| match step {
            ScriptStep::Throw { to: at, .. } | ScriptStep::Shoot { at } => Some(*at),
            _ => step.destination(),
        });
        markers(Kind::Step, list("targets").index(index).key("script"), &mut places);
    }
    let mut noises = def.timeline.iter().map(|timed| match timed.action {
        Action::Noise { at, .. } => Some(at),
        _ => None,
    });
    markers(Kind::Noise, list("timeline"), &mut noises);
    markers(Kind::Lamp, list("level.lamps"), &mut level.lamps.iter().map(|it| Some(it.at)));
    markers(Kind::Smoke, list("level.smoke"), &mut level.smoke.iter().map(|it| Some(it.at)));
    markers(Kind::Label, list("level.labels"), &mut level.labels.iter().map(|it| Some(it.at)));
    for (index, check) in def.checks.iter().enumerate() {
        if let Expectation::AreaUnseen { from, to, .. } = check.expect {
            add(Kind::Area, &list("checks"), index, &rectangle(from.into(), to.into()));
        }
    }
    for (index, door) in level.doors.iter().enumerate() {
        add(Kind::Door, &list("level.doors"), index, &[door.from, door.to]);
    }
    for (index, wall) in level.walls.iter().enumerate() {
        add(if wall.closed { Kind::Block } else { Kind::Wall }, &list("level.walls"), index, &wall.points);
    }
    for (index, ledge) in level.ledges.iter().enumerate() {
        add(Kind::Ledge, &list("level.ledges"), index, &ledge.points);
    }
    things.extend(level.bounds.iter().map(|bounds| Thing {
        kind: Kind::Bounds,
        path: list("level.bounds"),
        outline: rectangle(bounds.min.into(), bounds.max.into()),
    }));
    things.retain(|thing| !thing.outline.is_empty());
    things
}

pub fn rectangle(a: Vec2, b: Vec2) -> Vec<Point> {
    let (min, max) = (a.min(b), a.max(b));
    vec![[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]]
}
