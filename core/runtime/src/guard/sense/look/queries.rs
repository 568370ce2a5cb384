//! The first half of an evaluation: what a guard asks about each target that it might sense.

use glam::Vec3;

use crate::{
    Concealment, Cone, Query, Sense, Source, TargetId,
    def::BodyPoints,
    guard::data::GuardRef,
    queries::{Answers, QueryBatch, QueryIndex},
    space::Bearing,
    target::{Target, TargetBody},
    target_grid::TargetGrid,
};

/// One guard's look at one target, between the two halves of a step.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub target: TargetId,
    pub body: TargetBody,
    pub bearing: Bearing,
    /// Whether sight reaches out to the keep range.
    pub kept: bool,
    pub in_cone: bool,
    /// Whether the close sense reaches it.
    pub close: bool,
    /// Whether proximity does.
    pub near: bool,
    pub always_aware: bool,
    pub asked: Asked,
    /// The index of its first query. The rest follow it.
    pub query: QueryIndex,
}

/// The queries of one look, in the order that they were asked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Asked {
    pub visibility: bool,
    /// A bit for each body point that a line goes to.
    pub lines: u8,
    /// A bit for each of those that is within the vertical limits.
    pub in_tilt: u8,
    pub light: bool,
    /// Whether the close sense asked about each line again.
    pub close_lines: bool,
}

/// What is the same for all of one guard's looks in an evaluation.
pub(crate) struct LookSetup {
    /// In the game's space.
    place: [f32; 3],
    sees: bool,
    keeps: bool,
    reads_light: bool,
    /// Each range is below 0 while its sense is off.
    close: f32,
    proximity: f32,
}

impl<'a> GuardRef<'a> {
    /// Its cones of sight, or none while it is blind.
    pub fn cones(&self, confirmed: bool) -> impl Iterator<Item = Cone> + use<'a> {
        let sees = self.sees();
        Cone::all(&self.def().sight, &self.plan().sight, confirmed).filter(move |_| sees)
    }

    #[inline]
    pub fn in_cone(&self, confirmed: bool, bearing: Bearing) -> bool {
        self.sees() && self.in_own_cone(confirmed, bearing)
    }

    #[inline]
    fn in_own_cone(&self, confirmed: bool, bearing: Bearing) -> bool {
        self.plan().bounds.surely_sees(bearing) || self.in_cone_by_angle(confirmed, bearing)
    }

    #[inline(never)]
    fn in_cone_by_angle(&self, confirmed: bool, bearing: Bearing) -> bool {
        let angle = bearing.angle();
        self.cones(confirmed).any(|cone| cone.contains(bearing.distance, angle))
    }

    fn sees(&self) -> bool {
        self.def().sight.enabled && self.body.uses(&Sense::Sight)
    }

    /// The range of a sense that works all round, or 0 while it is off.
    pub fn circle(&self, sense: &Sense) -> f32 {
        let def = self.def();
        match sense {
            _ if !self.body.uses(sense) => 0.0,
            Sense::Proximity => def.proximity.range,
            Sense::Close => def.close.range,
            Sense::Danger => def.danger.range,
            Sense::Other(name) => def.senses.get(name).map_or(0.0, |own| own.range),
            _ => 0.0,
        }
    }

    /// Whether `point` is within the upward and downward limits of sight.
    #[inline]
    pub fn within_tilt(&self, point: Vec3) -> bool {
        let sight = &self.def().sight;
        sight.up >= 90.0 && sight.down >= 90.0 || self.within_limits(point)
    }

    #[inline(never)]
    fn within_limits(&self, point: Vec3) -> bool {
        let (sight, offset) = (&self.def().sight, point - self.eye());
        let pitch = self.body.eye.as_ref().map_or(0.0, |eye| eye.pitch);
        let tilt = libm::atan2f(offset.z, offset.truncate().length()).to_degrees() - pitch;
        (sight.up >= 90.0 || tilt <= sight.up) && (sight.down >= 90.0 || tilt >= -sight.down)
    }

    /// Asks about each target that some sense could reach.
    #[inline]
    pub fn plan_looks(&self, grid: &mut TargetGrid, batch: &mut QueryBatch, looks: &mut Vec<Look>) {
        let found = grid.find(&self.plan().bounds, self.position(), self.body.pose.facing);
        if !found.is_empty() && self.body.active() {
            self.plan_looks_at(found, batch, looks);
        }
    }

    fn plan_looks_at(&self, targets: &[TargetId], batch: &mut QueryBatch, looks: &mut Vec<Look>) {
        let setup = self.look_setup();
        for &id in targets {
            if let Some(look) = self.sensable(id).and_then(|target| self.plan_look(&setup, id, target, batch))
            {
                looks.push(look);
            }
        }
    }

    #[inline]
    pub fn look_setup(&self) -> LookSetup {
        let sight = &self.def().sight;
        let range = |sense| Some(self.circle(sense)).filter(|range| *range > 0.0).unwrap_or(-1.0);
        LookSetup {
            place: self.shared.space.point_out(self.eye()),
            sees: self.sees(),
            keeps: sight.keep_range > sight.range,
            reads_light: self.preset.reads_light(),
            close: range(&Sense::Close),
            proximity: range(&Sense::Proximity),
        }
    }

    pub fn bearing(&self, place: Vec3) -> Bearing {
        Bearing::new(self.body.pose.facing, place - self.position())
    }

    pub fn has_seen(&self, id: TargetId) -> bool {
        let record = self.mind.record(Source::Target(id));
        record.is_some_and(|record| record.is_confirmed() || record.last(&Sense::Sight).is_some())
    }

    /// How many of a target's body points are tried, counting from its middle.
    #[inline]
    pub fn points_that_count(&self, id: TargetId) -> usize {
        let sight = &self.def().sight;
        let later = sight.later_sightings != sight.first_sighting && self.has_seen(id);
        let wanted = if later { sight.later_sightings } else { sight.first_sighting };
        if wanted == BodyPoints::Middle { 1 } else { 3 }
    }

    #[inline]
    pub fn plan_look(
        &self,
        setup: &LookSetup,
        id: TargetId,
        target: &Target,
        batch: &mut QueryBatch,
    ) -> Option<Look> {
        let (def, body) = (self.def(), target.body);
        let record = || self.mind.record(Source::Target(id));
        let kept = setup.keeps && record().is_some_and(|it| it.is_confirmed());
        let bearing = self.bearing(body.position);
        let mut look = Look {
            target: id,
            body,
            bearing,
            kept,
            in_cone: setup.sees && self.in_own_cone(kept, bearing),
            close: bearing.distance <= setup.close,
            near: bearing.distance <= setup.proximity && !target.thing && record().is_some(),
            always_aware: def.memory.always_aware && target.registered && !target.thing,
            asked: Asked::default(),
            query: batch.next_index(),
        };
        if let Some(concealment) = self.concealment(id, target) {
            (look.in_cone, look.close) = (false, false);
            // Proximity works through walls, and so through grass.
            look.near &= matches!(concealment, Concealment::Zone(_));
        }
        if !look.in_cone && !look.close {
            return (look.near || look.always_aware).then_some(look);
        }
        if target.answers_visibility {
            look.in_cone &= self.within_tilt(body.body_point(0));
            look.asked.visibility = true;
            batch.ask(Query::Visibility { guard: self.id, target: id });
        } else {
            for index in 0..self.points_that_count(id) {
                let point = body.body_point(index);
                let in_tilt = self.within_tilt(point);
                if in_tilt || look.close {
                    look.asked.lines |= 1 << index;
                    look.asked.in_tilt |= u8::from(in_tilt) << index;
                    batch.ask(Query::Line { from: setup.place, to: self.shared.space.point_out(point) });
                }
            }
        }
        if setup.reads_light {
            look.asked.light = true;
            batch.light(body.body_point(0));
        }
        if look.close && !look.asked.visibility {
            look.asked.close_lines = true;
            for index in 0..self.points_that_count(id) {
                let to = self.shared.space.point_out(body.body_point(index));
                batch.ask(Query::CloseLine { from: setup.place, to });
            }
        }
        Some(look)
    }
}

impl Look {
    /// The line asked about for each of the target's body points, if any was.
    pub fn lines(&self) -> (TargetId, [Option<QueryIndex>; 3]) {
        (self.target, [0, 1, 2].map(|index| (self.asked.lines & 1 << index != 0).then(|| self.line(index))))
    }

    fn line(&self, index: u32) -> QueryIndex {
        self.query.plus((self.asked.lines & ((1 << index) - 1)).count_ones())
    }

    /// Whether the close sense has a clear line to a body point.
    pub fn is_clear_close_by(&self, index: u32, answers: Answers) -> Option<bool> {
        let query = self.line(3).plus(u32::from(self.asked.light) + index);
        let own = if self.asked.close_lines { answers.clear(query) } else { None };
        own.or(answers.clear(self.line(index)))
    }

    /// Whether it was one line, which was blocked, with no other sense in play. Most looks in a crowd are.
    #[inline]
    pub fn is_blocked(&self, answers: Answers) -> bool {
        let is_one_line = (self.asked.lines == 1) & !self.close & !self.near & !self.always_aware;
        is_one_line & (answers.clear(self.query) == Some(false))
    }

    pub fn lit(&self, answers: Answers) -> f32 {
        let query = || self.line(3).plus(self.asked.visibility.into());
        self.asked.light.then(query).and_then(|query| answers.amount(query)).unwrap_or(1.0).min(1.0)
    }

    /// How much of the target shows to sight, and to the close sense.
    #[inline]
    pub fn shares(&self, answers: Answers) -> [Option<f32>; 2] {
        let (by_sight, close_by) =
            (|index| answers.clear(self.line(index)), |index| self.is_clear_close_by(index, answers));
        [
            if self.in_cone { self.shown(answers, self.asked.in_tilt, by_sight) } else { Some(0.0) },
            if self.close { self.shown(answers, self.asked.lines, close_by) } else { Some(0.0) },
        ]
    }

    /// How much of the target shows at these body `points`, from 0 to 1. `None` if unanswered.
    #[inline]
    fn shown(&self, answers: Answers, points: u8, is_clear: impl Fn(u32) -> Option<bool>) -> Option<f32> {
        if self.asked.visibility {
            return answers.amount(self.query).map(|share| share.min(1.0));
        }
        let mut shown = Some(0.0);
        for index in (0..3).filter(|index| points & 1 << index != 0) {
            match is_clear(index) {
                Some(true) => return Some(1.0),
                Some(false) => {}
                None => shown = None,
            }
        }
        shown
    }
}
