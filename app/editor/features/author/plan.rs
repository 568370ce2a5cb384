//! The open scenario as the document has it, seen as things that can be picked.

use std::sync::Arc;

use glam::Vec2;
use lookout_project::{FileId, Sheet};
use lookout_schema::{Described, Name, Node, Path, Step};
use lookout_sim::{
    Rect,
    def::{Action, Expectation, Figure, Footprint, GuardDef, ObjectKind, Point, ScenarioDef, TargetDef},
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
    Object(ObjectKind),
    PatrolPoint,
    Step,
    Noise,
    Goal,
    Bounds,
    /// What a check wants unseen.
    Area,
}

pub struct Thing {
    pub kind: Kind,
    pub path: Path,
    pub name: Option<Name>,
    pub figure: Figure<'static>,
}

impl Kind {
    pub fn object(self) -> Option<ObjectKind> {
        if let Self::Object(kind) = self { Some(kind) } else { None }
    }

    pub fn footprint(self) -> Option<Footprint> {
        self.object().map(ObjectKind::footprint)
    }

    /// Whether it is a part of a guard or a target.
    pub fn is_owned(self) -> bool {
        matches!(self, Self::PatrolPoint | Self::Step)
    }
}

impl Thing {
    pub fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Object(ObjectKind::Wall) if self.figure.closed => "block",
            Kind::Object(kind) => kind.noun(),
            Kind::PatrolPoint => "patrol point",
            Kind::Step => "step",
            Kind::Noise => "noise",
            Kind::Goal => "goal",
            Kind::Bounds => "bounds",
            Kind::Area => "area",
        }
    }

    /// Its corners, or its one point.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.figure.outline.iter().map(|&at| at.into())
    }

    /// Its name, if it is a guard, a target or a lure.
    pub fn actor(&self) -> Option<&Name> {
        if self.kind.object()?.is_in_level() { None } else { self.name.as_ref() }
    }
}

/// The index of the object of this kind that `path` leads to or into.
pub fn index_in(kind: ObjectKind, path: &Path) -> Option<usize> {
    ObjectKind::of(path).filter(|(found, _)| *found == kind).map(|(_, index)| index)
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
    let (kind, index) = ObjectKind::of(path)?;
    matches!(kind, ObjectKind::Guard | ObjectKind::Target).then(|| kind.list().index(index))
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

    /// The guard that a path leads to or into.
    pub fn guard(&self, path: &Path) -> Option<&GuardDef> {
        self.def.guards.get(index_in(ObjectKind::Guard, path)?)
    }

    pub fn target(&self, path: &Path) -> Option<&TargetDef> {
        self.def.targets.get(index_in(ObjectKind::Target, path)?)
    }

    /// What the canvas lets one pick. A script's steps come only with their target, or one of them, in `picked`.
    /// So does a check's area.
    fn pickable<'a>(
        &'a self,
        session: &'a Session,
        picked: &[Path],
    ) -> impl Iterator<Item = &'a Thing> + use<'a> {
        let open: Vec<_> = picked.iter().map(|path| actor_of(path).unwrap_or_else(|| path.clone())).collect();
        let is_open = move |thing: &Thing| open.iter().any(|owner| thing.path.starts_with(owner));
        let shown =
            self.things.iter().filter(move |it| !matches!(it.kind, Kind::Step | Kind::Area) || is_open(it));
        shown.filter(|thing| session.is_pickable(&thing.path))
    }

    /// What a click picks: a marker before a line, and a line before the inside of a shape.
    pub fn thing_at<'a>(&'a self, session: &'a Session, point: Vec2, scale: f32) -> Option<&'a Thing> {
        let nearness = |Thing { kind, figure, .. }: &Thing| match &figure.outline[..] {
            [only] => Some((0, point.distance((*only).into()) * scale)).filter(|it| it.1 < PICK_RADIUS),
            outline => {
                let gap = nearest_side(outline, figure.closed, point)?.1.distance(point) * scale;
                match (*kind == Kind::Bounds, gap < PICK_RADIUS / 2.0) {
                    (false, true) => Some((1, gap)),
                    (true, true) => Some((2, gap)),
                    (false, false) => (figure.closed && encloses(outline, point)).then_some((3, gap)),
                    (true, false) => None,
                }
            }
        };
        let near =
            self.pickable(session, session.picked()).filter_map(|thing| Some((nearness(thing)?, thing)));
        near.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, thing)| thing)
    }

    /// Everything that can be picked and is `wanted`, apart from the bounds.
    pub fn things_where(&self, session: &Session, wanted: impl Fn(&Thing) -> bool) -> Vec<Path> {
        let found = |picked: &[Path]| {
            let all = self.pickable(session, picked).filter(|it| it.kind != Kind::Bounds && wanted(it));
            Vec::from_iter(all.map(|thing| thing.path.clone()))
        };
        // The first pass finds targets, and the second their steps.
        found(&[session.picked(), &found(session.picked())].concat())
    }

    /// The box round some things, with the routes of those that have any.
    pub fn extent(&self, paths: &[Path]) -> Option<Rect> {
        let things = self.things.iter().filter(|thing| paths.iter().any(|path| thing.path.starts_with(path)));
        let points: Vec<_> = things.flat_map(Thing::points).collect();
        (!points.is_empty()).then(|| Rect::around(points))
    }

    /// Words for an undo step: `wall`, or `3 things`.
    pub fn noun(&self, paths: &[Path]) -> String {
        match paths {
            [only] if only.key_at(0) == Some("timeline") => "action".to_owned(),
            [only] if only.key_at(0) == Some("checks") && self.thing(only).is_none() => "check".to_owned(),
            [only] if only.key_at(2) == Some("takes") => "take".to_owned(),
            [only] if *only == Path::dotted("mission") => "mission".to_owned(),
            [only] => self.thing(only).map_or("step", Thing::noun).to_owned(),
            _ => format!("{} things", paths.len()),
        }
    }
}

fn things(def: &ScenarioDef) -> Vec<Thing> {
    let objects = def.objects().map(|object| Thing {
        kind: Kind::Object(object.kind),
        path: object.path(),
        name: object.name.cloned(),
        figure: object.figure.into_owned(),
    });
    let mut things: Vec<_> = objects.filter(|thing| !thing.figure.outline.is_empty()).collect();
    let mut add = |kind, path, figure| things.push(Thing { kind, path, name: None, figure });
    for (index, guard) in def.guards.iter().enumerate() {
        let patrol = ObjectKind::Guard.list().index(index).key("patrol");
        for (index, at) in guard.patrol.iter().enumerate() {
            add(Kind::PatrolPoint, patrol.index(index), Figure::open(vec![*at]));
        }
    }
    for (index, target) in def.targets.iter().enumerate() {
        let script = ObjectKind::Target.list().index(index).key("script");
        for (index, step) in target.script.iter().enumerate() {
            if let Some(at) = step.place() {
                add(Kind::Step, script.index(index), Figure::open(vec![at]));
            }
        }
    }
    for (index, timed) in def.timeline.iter().enumerate() {
        if let Action::Noise { at, .. } = timed.action {
            add(Kind::Noise, Path::dotted("timeline").index(index), Figure::open(vec![at]));
        }
    }
    for (index, at) in def.mission.iter().flat_map(|mission| &mission.goals).enumerate() {
        add(Kind::Goal, Path::dotted("mission.goals").index(index), Figure::open(vec![*at]));
    }
    let boxed = |from: Point, to: Point| Figure::polygon(rectangle(from.into(), to.into()));
    for (index, check) in def.checks.iter().enumerate() {
        if let Expectation::AreaUnseen { from, to, .. } = check.expect {
            add(Kind::Area, Path::dotted("checks").index(index), boxed(from, to));
        }
    }
    if let Some(bounds) = &def.level.bounds {
        add(Kind::Bounds, Path::dotted("level.bounds"), boxed(bounds.min, bounds.max));
    }
    things
}

pub fn rectangle(a: Vec2, b: Vec2) -> Vec<Point> {
    let (min, max) = (a.min(b), a.max(b));
    vec![[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]]
}
