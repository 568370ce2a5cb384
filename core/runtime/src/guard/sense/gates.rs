//! Answers "why not?" by running a guard's own sensing code on a copy of its mind.
//!
//! Nothing here runs unless it is asked for, and nothing here changes the world.

use lookout_schema::Name;

use super::{LocalNoise, Look, look::LOOKING};
use crate::{
    Answer, BodyPoint, Concealment, Cone, Giveaway, GuardView, Noise, Query, Sense, Source, TargetId,
    def::HearingMode,
    guard::data::{Bar, GuardMut, GuardRef, Strength},
    queries::{Answers, QueryBatch},
    time::Time,
};

/// One look at one target, gate by gate. Places are in the game's space; lengths are metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightGates {
    /// Whether the open step takes this look. If not, it is only what a look would find.
    pub due: bool,
    /// If set, nothing is sensed and no ray is cast.
    pub bar: Option<Bar>,
    /// If set, sight and the close sense pass it over.
    pub concealed: Option<Concealment>,
    /// The key of a disguise that the target wears in vain, and why.
    pub seen_through: Option<(Name, Giveaway)>,
    /// From feet to feet.
    pub distance: f32,
    /// Degrees off the guard's facing.
    pub angle: f32,
    /// Whether the target was already Detected or Lost, so that the keep range counts.
    pub confirmed: bool,
    /// Whether the rule for later sightings counts, rather than the one for a first.
    pub seen_before: bool,
    /// The cone that holds the target or comes nearest to it. There is none while the guard is blind.
    pub cone: Option<Cone>,
    /// That cone's key, unless it is the main one.
    pub zone: Option<Name>,
    /// Where the rays start.
    pub eye: [f32; 3],
    /// One for each body point that counts. There are none unless a cone or the close sense reaches it.
    pub rays: Vec<Ray>,
    /// How much of the target shows to sight, from 0 to 1. `None` if the game gave no answer.
    pub shown: Option<f32>,
    /// The light on the target, if the preset reads it.
    pub light: Option<f32>,
    /// The guard's and the target's multipliers for sight, together.
    pub multiplier: f32,
    /// The instant score of the sighting, for a preset that has one.
    pub score: Option<f32>,
    /// How much of the meter sight fills in a second, for any other preset.
    pub rate: Option<f32>,
    /// Which of sight, the close sense, proximity and always-aware had the target.
    pub sensed: Vec<Sense>,
}

/// The line from a guard's eye to one body point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Which part.
    pub point: BodyPoint,
    /// Where that is.
    pub to: [f32; 3],
    /// Whether it is within the upward and downward limits of sight.
    pub within_limits: bool,
    /// What the game said, if it was asked and answered.
    pub clear: Option<bool>,
    /// The same for the close sense, which smoke does not block.
    pub clear_close_by: Option<bool>,
}

/// One noise on its way to one guard, gate by gate. Lengths are metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HearingGates {
    /// What bars its maker.
    pub bar: Option<Bar>,
    /// The key of the disguise that makes the guard take no notice of it.
    pub excused_by: Option<Name>,
    /// What the zones under a footstep multiply its range by.
    pub ground: f32,
    /// The name of the zone that drowns it out.
    pub masked_by: Option<Name>,
    /// Whether the guard's hearing is on and not muted.
    pub listens: bool,
    /// How far it would be heard with nothing in the way. 0 if it makes no sound for this guard.
    pub reach: f32,
    /// Whether the preset's range cap is what sets that.
    pub capped: bool,
    /// In a straight line.
    pub distance: f32,
    /// Whether it would be heard with nothing in the way.
    pub in_earshot: bool,
    /// For muffled hearing: how many walls it crosses, and the reach that they leave.
    pub muffled: Option<(f32, f32)>,
    /// For hearing round walls: the length of the way with its doors, which is infinite if out of reach.
    pub way: Option<f32>,
    /// Whether it gets to the guard.
    pub arrives: bool,
    /// Whether the guard then takes notice. An instant score may find it too faint.
    pub noticed: bool,
}

impl GuardView<'_> {
    /// What the guard would make of a target if it looked now. `ask` answers as the game does in a step.
    ///
    /// Between [`begin_step`](crate::World::begin_step) and [`finish_step`](crate::World::finish_step)
    /// this is just the look that the step takes, if one is due.
    pub fn sight_gates(&self, id: TargetId, mut ask: impl FnMut(Query) -> Answer) -> Option<SightGates> {
        let (guard, space) = (self.0, self.0.shared.space);
        let target = guard.shared.targets.get(id)?;
        let bearing = guard.bearing(target.body.position);
        let (distance, angle) = (bearing.distance, bearing.angle());
        let confirmed = guard.mind.record(Source::Target(id)).is_some_and(|record| record.is_confirmed());
        let nearest = guard.nearest_cone(confirmed, distance, angle);
        let mut gates = SightGates {
            due: guard.scheduled() > guard.mind.evaluated,
            bar: guard.bar(id),
            concealed: guard.concealment(id, target),
            seen_through: guard.seen_through(id, target),
            distance,
            angle,
            confirmed,
            seen_before: guard.has_seen(id),
            cone: nearest.map(|(cone, _)| cone),
            zone: nearest.and_then(|(_, zone)| zone.cloned()),
            eye: space.point_out(guard.eye()),
            rays: Vec::new(),
            shown: Some(0.0),
            light: None,
            multiplier: guard.multiplier(&Sense::Sight, Some(id)),
            score: None,
            rate: None,
            sensed: Vec::new(),
        };
        let mut batch = QueryBatch { space, asked: Vec::new() };
        if let Some(look) =
            guard.plan_look(&guard.look_setup(), id, target, &mut batch).filter(|_| gates.bar.is_none())
        {
            let answer = |query| guard.shared.lighting.answer(query, space, &mut ask);
            let given: Vec<_> = batch.asked.into_iter().map(answer).collect();
            let answers = Answers { space, given: &given };
            gates.rays = guard.rays(&look, answers);
            guard.dry_run(|guard| guard.fill_gates(&look, answers, &mut gates));
        }
        Some(gates)
    }

    /// What the guard would make of a noise that sounded now. `None` if its numbers are not valid.
    pub fn hearing_gates(&self, noise: &Noise, ask: impl FnMut(Query) -> Answer) -> Option<HearingGates> {
        let (guard, space) = (self.0, self.0.shared.space);
        let sound = LocalNoise::new(noise.clone(), space).ok()?;
        let loudness = guard.loudness(&sound.kind, sound.range, sound.maker, sound.place).unwrap_or(0.0);
        let (zones, places) = (&guard.shared.zones, [sound.place, guard.position()]);
        let ground = zones.ground_factor(&sound.kind, sound.place);
        let range = sound.range.or_else(|| guard.def().noises.range(&sound.kind));
        let cap = guard.def().hearing.range.unwrap_or(f32::INFINITY);
        let mut gates = HearingGates {
            bar: sound.maker.and_then(|maker| guard.bar(maker)),
            excused_by: guard.excusing_disguise(&sound).cloned(),
            ground,
            masked_by: range
                .and_then(|range| zones.masking(range * ground, places))
                .map(|zone| zone.name.clone()),
            listens: guard.listens(sound.maker),
            reach: loudness.min(cap),
            capped: cap < loudness,
            distance: guard.position().distance(sound.place),
            in_earshot: guard.in_earshot(&sound).is_some(),
            muffled: None,
            way: None,
            arrives: false,
            noticed: false,
        };
        if gates.in_earshot {
            let mut batch = QueryBatch { space, asked: Vec::new() };
            let queries = guard.ask_about(&sound, loudness, &mut batch);
            let given: Vec<_> = batch.asked.into_iter().map(ask).collect();
            let answers = Answers { space, given: &given };
            let (way, left) = guard.carry(&sound, loudness, queries[0], answers);
            let walls = queries[0].and_then(|query| answers.amount(query)).unwrap_or(0.0);
            match guard.def().hearing.mode {
                HearingMode::ThroughWalls => {}
                HearingMode::Muffled { .. } => gates.muffled = Some((walls, left.min(cap))),
                HearingMode::RoundWalls => gates.way = Some(way),
            }
            let heard = guard.hear(&sound, loudness, queries, answers);
            gates.arrives = heard.is_some();
            gates.noticed =
                heard.is_some_and(|heard| guard.dry_run(|guard| guard.react_to(&heard)).is_some());
        }
        Some(gates)
    }

    /// By how many metres a shot along this path would miss the guard.
    pub fn miss_distance(&self, from: [f32; 3], to: [f32; 3]) -> Option<f32> {
        let space = self.0.shared.space;
        Some(self.0.miss(space.point_in(from).ok()?, space.point_in(to).ok()?))
    }

    /// When its latest look was due, by [`World::now`](crate::World::now).
    pub fn last_look(&self) -> std::time::Duration {
        self.0.mind.evaluated.duration()
    }
}

impl<'a> GuardRef<'a> {
    fn bar(&self, id: TargetId) -> Option<Bar> {
        if !self.body.active() {
            return Some(Bar::SwitchedOff);
        }
        let bar = self.body.bar(self.preset, id, self.shared.targets.get(id)?);
        bar.or_else(|| self.sensable(id).is_none().then_some(Bar::Handled))
    }

    /// The first cone that holds the target, or else the one that it is nearest to, with its zone's key.
    fn nearest_cone(&self, confirmed: bool, distance: f32, angle: f32) -> Option<(Cone, Option<&'a Name>)> {
        let zones = std::iter::once(None).chain(self.def().sight.zones.keys().map(Some));
        let metres_outside = |cone: &Cone| {
            let aside = (angle - cone.half_angle_at(distance)).max(0.0).to_radians() * distance;
            if cone.contains(distance, angle) { -1.0 } else { (distance - cone.range).max(0.0) + aside }
        };
        self.cones(confirmed).zip(zones).min_by(|a, b| metres_outside(&a.0).total_cmp(&metres_outside(&b.0)))
    }

    fn rays(&self, look: &Look, answers: Answers) -> Vec<Ray> {
        let (target, queries) = look.lines();
        let cast = (look.in_cone || look.close) && !look.asked.visibility;
        let ray = |index: usize| {
            let to = look.body.body_point(index);
            Ray {
                point: BodyPoint::ALL[index],
                to: self.shared.space.point_out(to),
                within_limits: self.within_tilt(to),
                clear: queries[index].and_then(|query| answers.clear(query)),
                clear_close_by: if look.close { look.is_clear_close_by(index as u32, answers) } else { None },
            }
        };
        (0..if cast { self.points_that_count(target) } else { 0 }).map(ray).collect()
    }

    /// The latest time up to now at which a look was due.
    fn scheduled(&self) -> Time {
        self.shared.now.on_grid(self.preset.plan().interval, self.body.phase)
    }

    /// Runs `act` on a copy of the guard.
    fn dry_run<R>(&self, act: impl FnOnce(&mut GuardMut) -> R) -> R {
        let (mind, shared) = (&mut self.mind.clone(), &mut self.shared.clone());
        mind.clock = mind.clock.max(self.scheduled());
        act(&mut GuardMut { id: self.id, body: self.body, preset: self.preset, mind, shared })
    }
}

impl GuardMut<'_> {
    fn fill_gates(&mut self, look: &Look, answers: Answers, gates: &mut SightGates) {
        let [shown, close] = look.shares(answers);
        let light = look.lit(answers);
        (gates.shown, gates.light) = (shown, look.asked.light.then_some(light));
        if self.def().score.graph.is_some() {
            gates.score = self.rate_or_score(look, &Sense::Sight, shown.unwrap_or(0.0), light);
        }
        for (sense, strength) in LOOKING.iter().zip(self.senses(look, [shown, close], light, 1.0)) {
            let Some(strength) = strength else { continue };
            if let (Sense::Sight, Strength::Fill(in_a_second)) = (sense, strength) {
                gates.rate = Some(in_a_second);
            }
            gates.sensed.push(sense.clone());
        }
    }
}
