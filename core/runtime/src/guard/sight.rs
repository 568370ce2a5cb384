//! The senses that are checked at each evaluation: sight, the close sense and proximity.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Moment, Turn,
    memory::{Percept, Strength},
    record::Appearance,
};
use crate::{
    Cone, Inputs, Query, Sense, Source, TargetId,
    def::{BodyPoints, Input},
    nearby::Nearby,
    questions::{Answers, Questions, Ticket},
    space::angle_to,
    target::{Figure, Target},
    time::Time,
};

/// For an instant score, a target counts as making a sound for this long after each one.
const SOUND_LINGERS: f32 = 0.6;

/// One guard's look at one target, between the two halves of a step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Look {
    target: TargetId,
    pub(super) figure: Figure,
    distance: f32,
    angle: f32,
    confirmed: bool,
    pub(super) in_cone: bool,
    pub(super) close: bool,
    near: bool,
    always_aware: bool,
    /// A line to each body point tried, and whether the point is within the vertical limits.
    lines: [Option<(Ticket, bool)>; 3],
    pub(super) visibility: Option<Ticket>,
    pub(super) light: Option<Ticket>,
}

impl<'a> Moment<'a> {
    /// Its cones of sight, or none while it is blind.
    pub fn cones(&self, confirmed: bool) -> impl Iterator<Item = Cone> + use<'a> {
        let sees = self.sees();
        Cone::all(&self.def().sight, &self.plan().def, confirmed).filter(move |_| sees)
    }

    pub(super) fn in_cone(&self, confirmed: bool, distance: f32, angle: f32) -> bool {
        let (sight, state) = (&self.def().sight, &self.plan().def);
        let inside = |cone: Cone| cone.contains(distance, angle);
        self.sees() && (inside(Cone::main(sight, state, confirmed)) || Cone::zones(sight, state).any(inside))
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
    pub(super) fn within_tilt(&self, point: Vec3) -> bool {
        let sight = &self.def().sight;
        if sight.up >= 90.0 && sight.down >= 90.0 {
            return true;
        }
        let offset = point - self.eye();
        (-sight.down..=sight.up).contains(&libm::atan2f(offset.z, offset.truncate().length()).to_degrees())
    }

    /// The first half of an evaluation: asks about each target that some sense could reach.
    pub fn plan_looks(&self, nearby: &mut Nearby, questions: &mut Questions, looks: &mut Vec<Look>) {
        if !self.body.active() {
            return;
        }
        for &id in nearby.find(self.plan().reach, self.position(), self.body.stand.facing) {
            looks.extend(self.sensible(id).and_then(|target| self.plan_look(id, target, questions)));
        }
    }

    /// How far away a place is, and how many degrees off the facing.
    pub(super) fn bearing(&self, place: Vec3) -> (f32, f32) {
        let offset = place - self.position();
        (offset.length(), angle_to(self.body.stand.facing, offset))
    }

    pub(super) fn has_seen(&self, id: TargetId) -> bool {
        let record = self.mind.record(Source::Target(id));
        record.is_some_and(|record| record.is_confirmed() || record.last(&Sense::Sight).is_some())
    }

    /// How many of a target's body points are tried, counting from its middle.
    pub(super) fn points_that_count(&self, id: TargetId) -> usize {
        let sight = &self.def().sight;
        let later = sight.later_sightings != sight.first_sighting && self.has_seen(id);
        let wanted = if later { sight.later_sightings } else { sight.first_sighting };
        if wanted == BodyPoints::Middle { 1 } else { 3 }
    }

    pub(super) fn plan_look(&self, id: TargetId, target: &Target, questions: &mut Questions) -> Option<Look> {
        let (def, figure) = (self.def(), target.figure);
        let record = self.mind.record(Source::Target(id));
        let confirmed = record.is_some_and(|record| record.is_confirmed());
        let (distance, angle) = self.bearing(figure.position);
        let within = |range: f32, sense: &Sense| distance <= range && self.circle(sense) > 0.0;
        let mut look = Look {
            target: id,
            figure,
            distance,
            angle,
            confirmed,
            in_cone: self.in_cone(confirmed, distance, angle),
            close: within(def.close.range, &Sense::Close),
            near: record.is_some() && !target.thing && within(def.proximity.range, &Sense::Proximity),
            always_aware: def.memory.always_aware
                && target.registered
                && target.team.is_some()
                && !target.thing,
            lines: [None; 3],
            visibility: None,
            light: None,
        };
        if !look.in_cone && !look.close {
            return (look.near || look.always_aware).then_some(look);
        }
        let points = figure.body_points();
        if target.answers_visibility {
            look.in_cone &= self.within_tilt(points[0]);
            look.visibility = Some(questions.ask(Query::Visibility { guard: self.id, target: id }));
        } else {
            for (line, &point) in look.lines.iter_mut().zip(&points[..self.points_that_count(id)]) {
                let in_tilt = self.within_tilt(point);
                *line = (in_tilt || look.close).then(|| (questions.line(self.eye(), point), in_tilt));
            }
        }
        if self.preset.sight_graph().is_some_and(|graph| graph.reads(Input::Light)) {
            look.light = Some(questions.light(points[0]));
        }
        Some(look)
    }
}

impl Look {
    /// The line asked about for each of the target's body points, if any was.
    pub fn lines(&self) -> (TargetId, [Option<Ticket>; 3]) {
        (self.target, self.lines.map(|line| line.map(|(ticket, _)| ticket)))
    }

    pub(super) fn lit(&self, answers: Answers) -> f32 {
        self.light.and_then(|ticket| answers.amount(ticket)).unwrap_or(1.0).min(1.0)
    }

    /// How much of the target shows to sight, and to the close sense.
    pub(super) fn shares(&self, answers: Answers) -> [Option<f32>; 2] {
        [
            if self.in_cone { self.shown(answers, true) } else { Some(0.0) },
            if self.close { self.shown(answers, false) } else { Some(0.0) },
        ]
    }

    /// How much of the target shows, from 0 to 1. `None` is no news.
    fn shown(&self, answers: Answers, needs_tilt: bool) -> Option<f32> {
        if let Some(ticket) = self.visibility {
            return answers.amount(ticket).map(|share| share.min(1.0));
        }
        let mut shown = Some(0.0);
        for (ticket, _) in self.lines.iter().flatten().filter(|(_, in_tilt)| *in_tilt || !needs_tilt) {
            match answers.clear(*ticket) {
                Some(true) => return Some(1.0),
                Some(false) => {}
                None => shown = None,
            }
        }
        shown
    }
}

impl Turn<'_> {
    /// The second half of an evaluation, which was scheduled for `due`.
    pub fn evaluate(&mut self, due: Time, looks: &[Look], answers: Answers) {
        let previous = std::mem::replace(&mut self.mind.evaluated, due);
        self.mind.clock = self.mind.clock.max(due);
        self.mind.woken = true;
        for recent in
            self.mind.recent.iter_mut().filter(|recent| recent.what.continuous() && recent.at <= previous)
        {
            recent.fresh = false;
        }
        for look in looks.iter().filter(|_| self.body.active()) {
            if self.take_in(look, due.since(previous), answers).is_none() {
                self.carry_over(look);
            }
        }
        self.decay(previous);
    }

    /// With no news, a target that was in view stays so, and its meter stands still.
    fn carry_over(&mut self, look: &Look) {
        let Some(record) = self.mind.record(Source::Target(look.target)) else { return };
        if record.is_held() {
            let (sense, place) = (record.sensed.sense.clone(), record.place);
            let sense = if sense.continuous() { sense } else { Sense::Sight };
            self.perceive(Percept {
                held: true,
                ..self.percept(record.source, sense, place, Strength::Fill(0.0))
            });
        }
    }

    /// `None` if the game left the look unanswered.
    fn take_in(&mut self, look: &Look, seconds: f32, answers: Answers) -> Option<()> {
        let (light, [sight, close]) = (look.lit(answers), look.shares(answers));
        if [sight, close] == [Some(0.0); 2] && !look.near && !look.always_aware {
            return Some(());
        }
        let mut sensed = self.senses(look, [sight, close], light, seconds);
        // The senses do not add up: the strongest fills the meter, and the rest only count as evidence.
        let gain = |sensed: &Option<(Sense, Strength)>| {
            if let Some((_, Strength::Fill(gain))) = sensed { *gain } else { 0.0 }
        };
        let mut left = sensed.iter().map(gain).fold(0.0, f32::max);
        let any = sensed.iter().any(Option::is_some);
        for (sense, mut strength) in sensed.iter_mut().filter_map(Option::take) {
            if let Strength::Fill(gain) = &mut strength {
                *gain = gain.min(left);
                left -= *gain;
            }
            let visual = sense.visual();
            let percept = self.percept(Source::Target(look.target), sense, look.figure.position, strength);
            if let Some(index) = self.perceive(Percept { held: true, ..percept }).filter(|_| visual) {
                self.mind.records[index].appearance =
                    Appearance { stance: look.figure.stance, speed: look.figure.speed, light };
            }
        }
        (any || sight.is_some() && close.is_some()).then_some(())
    }

    /// What each sense makes of `seconds` of a look.
    pub(super) fn senses(
        &mut self,
        look: &Look,
        [sight, close]: [Option<f32>; 2],
        light: f32,
        seconds: f32,
    ) -> [Option<(Sense, Strength)>; 4] {
        let shows = |shown: &f32| *shown > 0.0;
        [
            sight.filter(shows).and_then(|shown| self.by_sight(look, Sense::Sight, shown, light, seconds)),
            close.filter(shows).and_then(|shown| self.by_sight(look, Sense::Close, shown, light, seconds)),
            look.near.then(|| (Sense::Proximity, Strength::Fill(self.full_rate() * seconds))),
            look.always_aware.then_some((Sense::AlwaysAware, Strength::Confirm)),
        ]
    }

    pub(super) fn full_rate(&self) -> f32 {
        let meter = &self.def().meter;
        if meter.gradual { meter.fill_rate } else { 1.0 }
    }

    /// What sight or the close sense makes of a target of which `shown` is in the clear.
    fn by_sight(
        &mut self,
        look: &Look,
        sense: Sense,
        shown: f32,
        light: f32,
        seconds: f32,
    ) -> Option<(Sense, Strength)> {
        let best = self.worth(look, &sense, shown, light)?;
        if self.def().score.graph.is_some() {
            return Some((sense, self.judge(best)?));
        }
        let rate =
            self.state().fill_rate.map_or(self.full_rate(), |change| change.apply(self.full_rate())) * best;
        (rate > 0.0).then_some((sense, Strength::Fill(rate * seconds)))
    }

    /// The instant score of a sighting, or else what it multiplies the fill rate by.
    pub(super) fn worth(&mut self, look: &Look, sense: &Sense, shown: f32, light: f32) -> Option<f32> {
        let factor = shown * self.moment().multiplier(sense, Some(look.target));
        if factor <= 0.0 {
            return None;
        }
        let inputs = self.sighting_inputs(look, light)?;
        let (def, state) = (self.def(), self.state());
        let graph = self.preset.sight_graph();
        let scored = def.score.graph.is_some();
        // Multipliers scale a score's margin above going unnoticed, so that 0 mutes there too.
        let floor = if scored { def.score.suspicious_from } else { 0.0 };
        // The close sense works as the main cone would with the target straight ahead.
        let (close, angle) = if *sense == Sense::Close { (true, 0.0) } else { (false, look.angle) };
        let mut inputs = inputs.with(Input::Angle, angle);
        let mut worth = |cone: Cone| {
            inputs.scale = Some([cone.range, cone.half_angle_at(look.distance)]);
            floor + (graph.map_or(1.0, |graph| self.run(graph, &inputs)) - floor) * cone.rate * factor
        };
        let main = Cone::main(&def.sight, state, look.confirmed);
        let main = (close || main.contains(look.distance, angle)).then(|| worth(main));
        let zones =
            Cone::zones(&def.sight, state).filter(|zone| !close && zone.contains(look.distance, angle));
        zones.map(worth).fold(main, |best, worth| Some(best.map_or(worth, |best| best.max(worth))))
    }

    fn sighting_inputs(&self, look: &Look, light: f32) -> Option<Inputs> {
        let guard = self.moment();
        let target = guard.sensible(look.target)?;
        let sound = target.noise.as_ref().filter(|(at, ..)| self.mind.clock.within(*at, SOUND_LINGERS));
        let loudness = sound.and_then(|(_, kind, range)| guard.loudness(kind, *range, Some(look.target)));
        Some(
            guard
                .inputs_about(Source::Target(look.target))
                .with(Input::Distance, look.distance)
                .with(Input::Stance, look.figure.stance as u8)
                .with(Input::Speed, look.figure.speed)
                .with(Input::Light, light)
                .with(Input::InView, 1.0)
                .with(
                    Input::Sound,
                    loudness.filter(|&range| look.distance <= guard.earshot(range)).unwrap_or(0.0),
                ),
        )
    }
}
