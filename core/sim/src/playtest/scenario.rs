//! Puts the scenario together for one beginning.

use std::collections::{BTreeMap, BTreeSet};

use lookout_runtime::{GuardId, GuardView, Preset, Stance, TargetId, TargetPose};
use lookout_schema::Name;

use super::{
    Reenactment, Spotted, milliseconds,
    orders::Orders,
    posts, route, seconds,
    survey::{Deed, GuardSample, Survey, Trace, ground},
    tidy_place,
};
use crate::{
    def::{Action, Bodies, GuardDef, LevelDef, Library, PlaceDef, ScenarioDef, TargetDef},
    host::{Scenery, Simulation, Spotting},
    run::{Cursor, Recording},
};

/// The most ticks a second. More would only make the scenario slow.
const FASTEST: f64 = 240.0;
/// A body that appears within this many metres of where a guard went is that guard's.
const FELL_THERE: f32 = 2.0;
/// The light on the player in this many seconds before the spotting stands for the level's.
const LIGHT_SECONDS: f64 = 3.0;

struct Builder<'a> {
    run: &'a Recording,
    survey: &'a Survey<'a>,
    start: u32,
    /// The moment of `start`.
    first: Simulation,
    /// The moment of the spotting, whose presets the scenario takes.
    tuned: Simulation,
    def: ScenarioDef,
    library: Library,
}

pub(super) fn build(
    run: &Recording,
    survey: &Survey,
    start: u32,
    spotting: Option<&Spotting>,
) -> Reenactment {
    let end = *survey.ticks.end();
    let [first, tuned] = [start, spotting.map_or(end, |it| it.tick)].map(|tick| moment(run, tick));
    let length = survey.seconds(start, end);
    // A little over, so that every script gets to its end.
    let mut def = ScenarioDef::new(((length * 10.0).floor() as f32 + 2.0) / 10.0);
    def.seed = first.world().seed();
    def.tick_rate = (f64::from(end + 1 - start) / length).round().clamp(1.0, FASTEST) as u32;
    def.level = level(&first, &tuned, spotting);
    let mut builder = Builder { run, survey, start, first, tuned, def, library: Library::default() };

    let guards = builder.present(&survey.guards);
    let (things, people): (Vec<_>, Vec<_>) = builder
        .present(&survey.targets)
        .into_iter()
        .partition(|it| builder.arrival(it).world().target(it.id).is_none_or(|target| target.is_thing()));
    let mut orders = Orders::new(survey, start, names(&guards), names(&people));
    let mut unexplained = things.iter().filter(|it| builder.is_the_games(it)).map(|it| it.id).collect();
    for guard in guards {
        builder.add_guard(guard, &mut orders);
        builder.remove_guard(guard, &mut unexplained, &mut orders);
    }
    people.iter().for_each(|target| _ = builder.announce_target(target, &mut orders));
    survey.deeds_from(start).for_each(|(tick, deed)| orders.add(*tick, deed));
    people.iter().for_each(|target| _ = builder.add_target(target, &mut orders));
    orders.left_out.extend((!unexplained.is_empty()).then_some("things for guards to notice"));

    let Builder { mut def, library, .. } = builder;
    def.timeline = orders.timeline();
    // One on another storey is not in the level.
    let has_lamp = |name: &Name| def.level.lamps.iter().any(|lamp| lamp.name.as_ref() == Some(name));
    def.timeline.retain(|timed| !matches!(&timed.action, Action::Lamp { lamp, .. } if !has_lamp(lamp)));
    def.bodies = bodies(&people);
    share_layers(&mut def);
    light(&mut def.level, survey, spotting.map_or(end, |it| it.tick));
    let in_game = spotting.map(|it| Spotted {
        guard: it.guard.clone(),
        target: it.target.clone(),
        seconds: survey.seconds(start, it.tick),
    });
    let (from, left_out) = (survey.captured.began(start), orders.left_out.into_iter().collect());
    def.description = format!("Made from a game's run, from {} s on.", seconds(milliseconds(from) / 10 * 10));
    Reenactment { def, library, from, in_game, in_run: None, left_out }
}

fn moment(run: &Recording, tick: u32) -> Simulation {
    Cursor::default().seek(run, tick).clone()
}

/// The storey and the walls of the spotting, with the lamps and the zones as they were at first.
fn level(first: &Simulation, spotted: &Simulation, spotting: Option<&Spotting>) -> LevelDef {
    let lower = |it: &Spotting| Some(spotted.guard(&it.guard)?.z().min(spotted.target(&it.target)?.z()));
    let ground = spotting.and_then(lower).unwrap_or(spotted.stage().ground());
    let mut level = Scenery::at_height(first.world(), ground).level();
    level.walls = Scenery::at_height(spotted.world(), ground).level().walls;
    level
}

fn names<Id: Copy + Ord, Sample>(traces: &[&Trace<Id, Sample>]) -> BTreeMap<Id, Name> {
    traces.iter().map(|trace| (trace.id, trace.name.clone())).collect()
}

impl Builder<'_> {
    fn present<'a, Id, Sample: Copy>(&self, traces: &'a [Trace<Id, Sample>]) -> Vec<&'a Trace<Id, Sample>> {
        traces.iter().filter(|trace| trace.end() > self.start).collect()
    }

    /// The first moment of the scenario that has this actor.
    fn arrival<Id, Sample>(&self, trace: &Trace<Id, Sample>) -> std::borrow::Cow<'_, Simulation> {
        match trace.first <= self.start {
            true => std::borrow::Cow::Borrowed(&self.first),
            false => std::borrow::Cow::Owned(moment(self.run, trace.first)),
        }
    }

    /// Whether the game added this thing. The runtime makes those of unlit lamps, in the scenario too.
    fn is_the_games(&self, thing: &Trace<TargetId, TargetPose>) -> bool {
        let is_of_a_lamp = |tags: &[Name]| tags.iter().any(|tag| tag == PlaceDef::UNLIT_LAMP);
        self.arrival(thing).world().target(thing.id).is_some_and(|it| !is_of_a_lamp(it.tags()))
    }

    fn add_guard(&mut self, trace: &Trace<GuardId, GuardSample>, orders: &mut Orders) -> Option<()> {
        let arrival = self.arrival(trace).into_owned();
        let guard = arrival.world().guard(trace.id)?;
        let given = guard.def();
        let preset = self.tuned.world().guard(trace.id).and_then(|it| it.preset()).unwrap_or(&given.preset);
        let mut def = GuardDef::new(trace.name.clone(), preset.name().clone(), [0.0; 2]);
        (def.team, def.squad, def.pinned) = (given.team, given.squad.clone(), given.pinned);
        def.layers = preset.layers().iter().map(|layer| layer.name().clone()).collect();
        def.facts = changed_variables(guard, preset);
        posts::place(&mut def, self.survey, self.start, trace, &given);
        self.library.presets.insert(preset.name().clone(), preset.base().clone());
        self.library.layers.extend(preset.layers().iter().map(|layer| (layer.name().clone(), layer.clone())));
        self.def.level.indoors |= given.indoors;
        self.def.guards.push(def);

        // A scenario has all its guards from the start, so a late one waits with its senses off.
        if trace.first > self.start {
            let name = Some(trace.name.clone());
            orders.act(self.start, Action::Sensing { on: false, guard: name.clone() });
            orders.act(trace.first, Action::Sensing { on: true, guard: name });
        }
        for command in guard.switches() {
            orders.add(trace.first.max(self.start), &Deed::Guard(trace.id, command));
        }
        Some(())
    }

    /// Takes the guard down if the game left a body in its place, which is then no longer among the `things`.
    fn remove_guard(
        &self,
        trace: &Trace<GuardId, GuardSample>,
        things: &mut BTreeSet<TargetId>,
        orders: &mut Orders,
    ) {
        let (gone, name) = (trace.end(), trace.name.clone());
        let Some(last) = trace.samples.last().filter(|_| self.survey.ticks.contains(&gone)) else { return };
        let is_body = |thing: &&Trace<TargetId, TargetPose>| {
            things.contains(&thing.id)
                && thing.first + 1 >= gone
                && ground(thing.samples[0].position).distance(last.at) <= FELL_THERE
                && self
                    .arrival(thing)
                    .world()
                    .target(thing.id)
                    .is_some_and(|it| it.tags().contains(&lookout_runtime::TargetDef::BODY.into()))
        };
        match self.survey.targets.iter().find(is_body) {
            Some(body) => {
                things.remove(&body.id);
                orders.act(gone, Action::TakeDown(name));
            }
            None => orders.act(gone, Action::RemovePreset { guard: Some(name) }),
        }
    }

    /// Its coming and going, and how hard it is to sense at first.
    fn announce_target(&self, trace: &Trace<TargetId, TargetPose>, orders: &mut Orders) -> Option<()> {
        let block = |on| Action::Block { target: trace.name.clone(), on, guard: None };
        if trace.first > self.start {
            orders.act(self.start, block(true));
            orders.act(trace.first, block(false));
        }
        if self.survey.ticks.contains(&trace.end()) {
            orders.act(trace.end(), Action::RemoveTarget(trace.name.clone()));
        }
        for command in self.arrival(trace).world().target(trace.id)?.switches() {
            orders.add(trace.first.max(self.start), &Deed::Target(trace.id, command));
        }
        Some(())
    }

    fn add_target(&mut self, trace: &Trace<TargetId, TargetPose>, orders: &mut Orders) -> Option<()> {
        let given = self.arrival(trace).world().target(trace.id)?.def();
        let mut def = TargetDef::new(trace.name.clone(), tidy_place(ground(given.pose.position)));
        (def.stance, def.large, def.registered) = (given.pose.stance, given.large, given.registered);
        (def.team, def.tags, def.facts) = (given.team, given.tags, given.facts.into_iter().collect());
        def.script =
            route::script(self.survey, self.start, trace, orders.steps.remove(&trace.id).unwrap_or_default());
        orders.left_out.extend(given.answers_visibility.then_some("the game's own measure of visibility"));
        self.def.targets.push(def);
        Some(())
    }
}

/// Those that are not as its preset starts them.
fn changed_variables(guard: GuardView, preset: &Preset) -> lookout_schema::Map<f32> {
    let start = |name: &Name| preset.def().variables.get(name).map_or(0.0, |variable| variable.start);
    let changed = guard.variables().filter(|variable| variable.value != start(&variable.name));
    changed.map(|variable| (variable.name, variable.value)).collect()
}

/// The height in each stance of the first target that takes it.
fn bodies(people: &[&Trace<TargetId, TargetPose>]) -> Bodies {
    let mut bodies = Bodies::default();
    for (stance, height) in [
        (Stance::Stand, &mut bodies.stand_height),
        (Stance::Crouch, &mut bodies.crouch_height),
        (Stance::Prone, &mut bodies.prone_height),
    ] {
        let pose = people.iter().flat_map(|trace| &trace.samples).find(|pose| pose.stance == stance);
        *height = pose.and_then(|pose| pose.height).map_or(*height, |it| (it * 1000.0).round() / 1000.0);
    }
    bodies
}

/// Layers that every guard has alike are the scenario's.
fn share_layers(def: &mut ScenarioDef) {
    let layers = def.guards.first().map(|guard| guard.layers.clone()).unwrap_or_default();
    if def.guards.iter().all(|guard| guard.layers == layers) {
        def.guards.iter_mut().for_each(|guard| guard.layers.clear());
        def.layers = layers;
    }
}

/// A game that measures light itself has no lamps to copy, so the level is as light as the player was.
fn light(level: &mut LevelDef, survey: &Survey, spotted: u32) {
    let since = survey.captured.seconds(spotted) - LIGHT_SECONDS;
    let recent =
        survey.light.iter().filter(|(tick, _)| *tick <= spotted && survey.captured.seconds(*tick) >= since);
    let (count, sum) =
        recent.fold((0.0, 0.0), |(count, sum), (_, light)| (count + 1.0, sum + light.clamp(0.0, 1.0)));
    if count > 0.0 {
        level.ambient_light = (sum / count * 100.0).round() / 100.0;
    }
}
