//! The first half of an evaluation: what a guard asks about each target that it might sense.

use glam::Vec3;

use super::Moment;
use crate::{
    Cone, Query, Sense, Source, TargetId,
    def::{BodyPoints, Input},
    nearby::Nearby,
    questions::{Answers, Questions, Ticket},
    space::Bearing,
    target::{Figure, Target},
};

/// One guard's look at one target, between the two halves of a step.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub target: TargetId,
    pub figure: Figure,
    pub bearing: Bearing,
    /// Whether sight reaches out to the keep range.
    pub kept: bool,
    pub in_cone: bool,
    pub close: bool,
    pub near: bool,
    pub always_aware: bool,
    pub asked: Asked,
    /// Of its first query. The rest follow.
    pub ticket: Ticket,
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
}

/// What is the same for all of one guard's looks in an evaluation.
pub(crate) struct Eyes {
    /// In the game's space.
    place: [f32; 3],
    sees: bool,
    keeps: bool,
    reads_light: bool,
    /// Each range is below 0 while its sense is off.
    close: f32,
    proximity: f32,
}

impl<'a> Moment<'a> {
    /// Its cones of sight, or none while it is blind.
    pub fn cones(&self, confirmed: bool) -> impl Iterator<Item = Cone> + use<'a> {
        let sees = self.sees();
        Cone::all(&self.def().sight, &self.plan().def, confirmed).filter(move |_| sees)
    }

    #[inline]
    pub(super) fn in_cone(&self, confirmed: bool, bearing: Bearing) -> bool {
        self.sees() && self.in_own_cone(confirmed, bearing)
    }

    #[inline]
    fn in_own_cone(&self, confirmed: bool, bearing: Bearing) -> bool {
        self.plan().reach.surely_sees(bearing) || self.in_cone_by_angle(confirmed, bearing)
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
            _ => 0.0,
        }
    }

    /// Whether `point` is within the upward and downward limits of sight.
    #[inline]
    pub(super) fn within_tilt(&self, point: Vec3) -> bool {
        let sight = &self.def().sight;
        sight.up >= 90.0 && sight.down >= 90.0 || (-sight.down..=sight.up).contains(&self.tilt(point))
    }

    #[inline(never)]
    fn tilt(&self, point: Vec3) -> f32 {
        let offset = point - self.eye();
        libm::atan2f(offset.z, offset.truncate().length()).to_degrees()
    }

    /// Asks about each target that some sense could reach.
    #[inline]
    pub fn plan_looks(&self, nearby: &mut Nearby, questions: &mut Questions, looks: &mut Vec<Look>) {
        let found = nearby.find(&self.plan().reach, self.position(), self.body.stand.facing);
        if !found.is_empty() && self.body.active() {
            self.plan_looks_at(found, questions, looks);
        }
    }

    fn plan_looks_at(&self, targets: &[TargetId], questions: &mut Questions, looks: &mut Vec<Look>) {
        let eyes = self.eyes();
        for &id in targets {
            if let Some(look) =
                self.sensible(id).and_then(|target| self.plan_look(&eyes, id, target, questions))
            {
                looks.push(look);
            }
        }
    }

    #[inline]
    pub(super) fn eyes(&self) -> Eyes {
        let sight = &self.def().sight;
        let range = |sense| Some(self.circle(sense)).filter(|range| *range > 0.0).unwrap_or(-1.0);
        Eyes {
            place: self.shared.space.point_out(self.eye()),
            sees: self.sees(),
            keeps: sight.keep_range > sight.range,
            reads_light: self.preset.sight_graph().is_some_and(|graph| graph.reads(Input::Light)),
            close: range(&Sense::Close),
            proximity: range(&Sense::Proximity),
        }
    }

    pub(super) fn bearing(&self, place: Vec3) -> Bearing {
        Bearing::new(self.body.stand.facing, place - self.position())
    }

    pub(super) fn has_seen(&self, id: TargetId) -> bool {
        let record = self.mind.record(Source::Target(id));
        record.is_some_and(|record| record.is_confirmed() || record.last(&Sense::Sight).is_some())
    }

    /// How many of a target's body points are tried, counting from its middle.
    #[inline]
    pub(super) fn points_that_count(&self, id: TargetId) -> usize {
        let sight = &self.def().sight;
        let later = sight.later_sightings != sight.first_sighting && self.has_seen(id);
        let wanted = if later { sight.later_sightings } else { sight.first_sighting };
        if wanted == BodyPoints::Middle { 1 } else { 3 }
    }

    #[inline]
    pub(super) fn plan_look(
        &self,
        eyes: &Eyes,
        id: TargetId,
        target: &Target,
        questions: &mut Questions,
    ) -> Option<Look> {
        let (def, figure) = (self.def(), target.figure);
        let record = || self.mind.record(Source::Target(id));
        let kept = eyes.keeps && record().is_some_and(|it| it.is_confirmed());
        let bearing = self.bearing(figure.position);
        let mut look = Look {
            target: id,
            figure,
            bearing,
            kept,
            in_cone: eyes.sees && self.in_own_cone(kept, bearing),
            close: bearing.distance <= eyes.close,
            near: bearing.distance <= eyes.proximity && !target.thing && record().is_some(),
            always_aware: def.memory.always_aware
                && target.registered
                && target.team.is_some()
                && !target.thing,
            asked: Asked::default(),
            ticket: questions.next_ticket(),
        };
        if !look.in_cone && !look.close {
            return (look.near || look.always_aware).then_some(look);
        }
        if target.answers_visibility {
            look.in_cone &= self.within_tilt(figure.body_point(0));
            look.asked.visibility = true;
            questions.ask(Query::Visibility { guard: self.id, target: id });
        } else {
            for index in 0..self.points_that_count(id) {
                let point = figure.body_point(index);
                let in_tilt = self.within_tilt(point);
                if in_tilt || look.close {
                    look.asked.lines |= 1 << index;
                    look.asked.in_tilt |= u8::from(in_tilt) << index;
                    questions.ask(Query::Line { from: eyes.place, to: self.shared.space.point_out(point) });
                }
            }
        }
        if eyes.reads_light {
            look.asked.light = true;
            questions.light(figure.body_point(0));
        }
        Some(look)
    }
}

impl Look {
    /// The line asked about for each of the target's body points, if any was.
    pub fn lines(&self) -> (TargetId, [Option<Ticket>; 3]) {
        (self.target, [0, 1, 2].map(|index| (self.asked.lines & 1 << index != 0).then(|| self.line(index))))
    }

    fn line(&self, index: u32) -> Ticket {
        self.ticket.plus((self.asked.lines & ((1 << index) - 1)).count_ones())
    }

    /// Whether it was one line, which was blocked, with no other sense in play. Most looks in a crowd are.
    #[inline]
    pub fn came_to_nothing(&self, answers: Answers) -> bool {
        let is_one_line = (self.asked.lines == 1) & !self.near & !self.always_aware;
        is_one_line & (answers.clear(self.ticket) == Some(false))
    }

    pub(super) fn lit(&self, answers: Answers) -> f32 {
        let ticket = || self.line(3).plus(self.asked.visibility.into());
        self.asked.light.then(ticket).and_then(|ticket| answers.amount(ticket)).unwrap_or(1.0).min(1.0)
    }

    /// How much of the target shows to sight, and to the close sense.
    #[inline]
    pub(super) fn shares(&self, answers: Answers) -> [Option<f32>; 2] {
        [
            if self.in_cone { self.shown(answers, self.asked.in_tilt) } else { Some(0.0) },
            if self.close { self.shown(answers, self.asked.lines) } else { Some(0.0) },
        ]
    }

    /// How much of the target shows at these body `points`, from 0 to 1. `None` is no news.
    #[inline]
    fn shown(&self, answers: Answers, points: u8) -> Option<f32> {
        if self.asked.visibility {
            return answers.amount(self.ticket).map(|share| share.min(1.0));
        }
        let mut shown = Some(0.0);
        for index in (0..3).filter(|index| points & 1 << index != 0) {
            match answers.clear(self.line(index)) {
                Some(true) => return Some(1.0),
                Some(false) => {}
                None => shown = None,
            }
        }
        shown
    }
}
