//! Explanations and drawn cones agree with what guards sense.

use std::cell::Cell;

use glam::Vec2;
use lookout_runtime::{Preset, Sense, Source};
use lookout_sim::{
    Cursor, EventKind, GuardEvent, LevelCache, Library, Recording, SenseTracer, Stage, def::LevelDef,
    encloses, nearest_side,
};
use proptest::{prelude::*, test_runner::TestRunner};

use crate::{runs::*, support::*};

/// A pinned guard with a preset of its own.
fn watched(preset: &str, facing: f32, level: LevelDef, rest: &str) -> Recording {
    let mut library = Library::default();
    let preset = Preset::from_ron("own", &format!("Preset(format: 1, {preset})"));
    library.presets.insert("own".into(), preset.expect("a valid preset"));
    let mut def = scenario(&format!(
        r#"tick_rate: 20, guards: [(name: "gate", preset: "own", at: (0, 0), facing: {facing:?}, pinned: true)], {rest}"#
    ));
    def.level = level;
    Recording::complete(Stage::new(def, library, &mut LevelCache::default()).expect("a valid scenario"))
}

fn any_senses() -> impl Strategy<Value = String> {
    let modes = prop::sample::select(vec!["ThroughWalls", "Muffled(per_wall: 0.6)", "RoundWalls"]);
    let points = prop::sample::select(vec!["Middle", "Any"]);
    let sight = (4.0..14.0_f32, 10.0..=180.0_f32, 5.0..=90.0_f32, points, 0.0..9.0_f32);
    (sight, 0.0..4.0_f32, modes).prop_map(|((range, half, down, points, zone), close, mode)| {
        format!(
            "sight: (range: {range:?}, keep_range: 15, half_angle: {half:?}, down: {down:?}, first_sighting: {points},
                zones: {{\"side\": (range: {zone:?}, half_angle: 120)}}),
             meter: (fill_rate: 3), close: (range: {close:?}), proximity: (range: 4), hearing: (mode: {mode})"
        )
    })
}

/// A target that pops up here and there, in any stance and on either team, with a noise each time.
fn any_script() -> impl Strategy<Value = String> {
    let stance = prop::sample::select(vec!["Stand", "Crouch", "Prone"]);
    let hop = (any_point(9.0), stance, 0..8_u32).prop_map(|(to, stance, team)| {
        format!(r#"Teleport(to: ({:?}, {:?})), Stance({stance}), SetTeam({team}), Noise(kind: "bottle"), Wait(0.3),"#, to.x, to.y)
    });
    prop::collection::vec(hop, 8).prop_map(|hops| hops.concat())
}

#[test]
fn the_gates_of_every_look_and_noise_agree_with_what_the_guard_sensed() {
    let tally = [const { Cell::new(0) }; 4];
    let count = |index: usize| tally[index].set(tally[index].get() + 1);
    let cases = (any_senses(), -180.0..180.0_f32, any_level(9.0, 14), any_script());
    let outcome = TestRunner::new(seeded(48)).run(&cases, |(senses, facing, level, script)| {
        let rest = format!(r#"duration: 2.4, targets: [(name: "player", at: (40, 0), script: [{script}])]"#);
        let run = watched(&senses, facing, level, &rest);
        let (mut cursor, mut tracer) = (Cursor::default(), SenseTracer::default());
        for tick in 3..=run.ticks() {
            let moment = cursor.seek(&run, tick);
            let look = tracer.sighting(&run, moment, "gate", "player").expect("a look");
            prop_assert!(look.gates.due);
            if look.tick != tick {
                continue;
            }
            let mind = moment.world().guards().next().expect("a guard");
            let memory = mind.memory(Source::Target(moment.targets()[0].id()));
            // Looks are 0.1 s apart, so a sighting that is younger than that is this look's.
            let seen = memory.as_ref().and_then(|it| it.since_seen).is_some_and(|age| age < 0.075);
            prop_assert_eq!(look.gates.sensed.contains(&Sense::Sight), seen, "{:?}", look);
            prop_assert_eq!(
                !look.gates.sensed.is_empty(),
                memory.is_some_and(|it| it.in_contact),
                "{:?}",
                look
            );
            for ray in look.gates.rays.iter().filter(|ray| ray.clear.is_some()) {
                prop_assert_eq!(look.blocker(ray).is_none(), ray.clear == Some(true));
            }
            count(usize::from(seen));
        }
        for noise in run.events().iter().filter(|event| matches!(event.kind, EventKind::Noise { .. })) {
            let same_tick = run.events_in(noise.tick..noise.tick + 1);
            let heard = same_tick
                .iter()
                .any(|event| matches!(event.kind, EventKind::Guard(GuardEvent::Heard { .. })));
            let gates = tracer.hearing(&run, noise, "gate").expect("a noise").gates;
            prop_assert_eq!(gates.noticed, heard, "{:?}", gates);
            count(2 + usize::from(heard));
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(tally.iter().all(|count| count.get() > 50), "each answer must come up often: {tally:?}");
}

#[test]
fn a_standing_target_is_seen_just_where_the_cone_is_drawn() {
    /// The rim is drawn in straight pieces, so a point this near to it could fall on either side.
    const BLUR: f32 = 0.05;
    let tally = [const { Cell::new(0) }; 3];
    let half_angle = prop_oneof![5.0..90.0_f32, 90.0..180.0_f32, Just(180.0)];
    let cone = (5.0..14.0_f32, half_angle, prop::option::of(0.3..1.3_f32));
    let cases = (cone, -180.0..180.0_f32, any_level(10.0, 10), prop::collection::vec(any_point(12.0), 40));
    let outcome = TestRunner::new(seeded(64)).run(&cases, |((range, half, narrowing), facing, level, places)| {
        let far = narrowing.map_or("None".to_owned(), |share| format!("{:?}", (half * share).min(180.0)));
        let preset = format!(
            "sight: (range: {range:?}, half_angle: {half:?}, far_half_angle: {far}, first_sighting: Any), memory: (capacity: 64)"
        );
        let target = |(index, at): (usize, &Vec2)| format!(r#"(name: "t{index}", at: ({:?}, {:?})),"#, at.x, at.y);
        let targets: String = places.iter().enumerate().map(target).collect();
        let run = watched(&preset, facing, level, &format!("duration: 0.2, targets: [{targets}]"));
        let (end, mind) = (run.latest(), run.latest().world().guards().next().expect("a guard"));
        let rim = end.cone_outline(mind.id(), &mind.cones(false).next().expect("a cone"));
        let drawn: Vec<[f32; 2]> = [Vec2::ZERO].into_iter().chain(rim).map(Into::into).collect();
        for target in end.targets() {
            let at = target.position();
            if nearest_side(&drawn, true, at).is_some_and(|(_, nearest)| nearest.distance(at) > BLUR) {
                let seen = mind.memory(Source::Target(target.id())).is_some_and(|it| it.since_seen.is_some());
                prop_assert_eq!(encloses(&drawn, at), seen, "at {}", at);
                let behind = seen && at.dot(lookout_sim::heading(facing)) < 0.0;
                let kind = &tally[usize::from(seen) + usize::from(behind)];
                kind.set(kind.get() + 1);
            }
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(tally.iter().all(|count| count.get() > 50), "unseen, seen ahead, seen behind: {tally:?}");
}
