mod checks;
mod difficulty;
mod plain_search;
mod property;
mod routes;

use std::sync::Arc;

use glam::Vec2;
use lookout_runtime::{Awareness, Source};
use lookout_sim::{
    Simulation, Stage,
    analysis::Progress,
    def::{ScenarioDef, ScriptStep},
    mission::{Answer, Finder, NoRoute, Route},
};

use crate::analysis::{scenario, stage, stage_with};

/// A corridor along x, 24 m by 4 m, to be crossed from (1, 2) to (23, 2). `level` adds to its fields.
fn corridor(duration: f32, level: &str, mission: &str, rest: &str) -> ScenarioDef {
    scenario(&format!(
        r#"duration: {duration:?},
        level: (bounds: (min: (0.0, 0.0), max: (24.0, 4.0)), {level}),
        targets: [(name: "player", at: (1.0, 2.0))],
        mission: (target: "player", goals: [(23.0, 2.0)], {mission}),
        {rest}"#
    ))
}

/// A sentry of other settings, called `own`.
fn with_own(def: ScenarioDef, settings: &str) -> Arc<Stage> {
    let text = format!("Preset(format: 1, {settings})");
    stage_with(def, [lookout_runtime::Preset::from_ron("own.preset.ron", &text).expect("a valid preset")])
}

fn finder(stage: &Stage) -> Finder {
    Finder::new(stage, &Progress::default()).expect("a mission")
}

fn answer(stage: &Stage) -> Answer {
    finder(stage).quickest(&Progress::default()).expect("an answer")
}

/// The quickest route, which must win just as it says when it is run.
#[track_caller]
fn route(stage: &Stage) -> Route {
    match answer(stage) {
        Answer::Beatable(route) => {
            assert_eq!(won_at(stage, &route.script), Some(route.end()), "{:?}", route.script);
            route
        }
        Answer::Unbeatable(none) => panic!("no route: {:?} at {}", none.closure, none.furthest),
    }
}

#[track_caller]
fn no_route(stage: &Stage) -> NoRoute {
    match answer(stage) {
        Answer::Beatable(route) => panic!("there is a route: {:?}", route.script),
        Answer::Unbeatable(none) => none,
    }
}

/// When a script reaches the last goal in an ordinary run, unless a guard knows of the player before.
fn won_at(stage: &Stage, script: &[ScriptStep]) -> Option<f32> {
    let mut def = stage.def().clone();
    def.targets[0].script = script.to_vec();
    let mission = def.mission.clone()?;
    let staged = Stage::new(def, stage.library().clone(), &mut stage.level().clone().into()).ok()?;
    let (mut run, mut goals) = (Simulation::new(staged), mission.goals.iter().peekable());
    while !run.finished() {
        run.step();
        let player = &run.targets()[0];
        let mut records = run.world().guards().filter_map(|guard| guard.memory(Source::Target(player.id())));
        if records.any(|record| !mission.glimpses || record.awareness >= Awareness::Suspicious) {
            return None;
        }
        while goals.next_if(|&&goal| Vec2::from(goal).distance(player.position()) <= 1.0).is_some() {}
        if goals.peek().is_none() {
            return Some(run.seconds() as f32);
        }
    }
    None
}

/// A deaf camera of 5 m and 30° to each side, on the south wall of the corridor.
const CAMERA: &str = "sight: (range: 5.0, half_angle: 30.0), hearing: (enabled: false)";

/// The camera at x = 12, which is blind for each of some stretches of time.
fn gate(duration: f32, blind: &[[f32; 2]], mission: &str) -> Arc<Stage> {
    let switch = |time: f32, on: bool| format!("(time: {time:?}, action: Sense(sense: Sight, on: {on})),");
    let timeline: String =
        blind.iter().map(|&[from, until]| switch(from, false) + &switch(until, true)).collect();
    let rest = format!(
        r#"guards: [(name: "camera", preset: "own", at: (12.0, 0.0), facing: 90.0, pinned: true)],
        timeline: [{timeline}]"#
    );
    // The walls keep the player 2 m from the camera, where its cone is 2.3 m wide.
    let walls = "walls: [(points: [(6.0, 0.0), (6.0, 1.7), (18.0, 1.7), (18.0, 0.0)], height: 0.0)]";
    with_own(corridor(duration, walls, mission, &rest), CAMERA)
}
