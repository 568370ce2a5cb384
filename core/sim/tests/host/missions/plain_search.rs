//! A search that shares nothing with the finder: breadth first through time, on whole metres, asking the runtime's
//! gates about the very place and moment of each step.

use std::{collections::BTreeMap, sync::Arc};

use glam::{IVec2, Vec2, Vec3};
use lookout_runtime::{Host, Noise, Stance, TargetCommand, TargetPose, World};
use lookout_sim::{
    Simulation, Stage,
    def::{Gait, ScriptStep},
};

const TICKS_A_STEP: u32 = 6;
const STEP_SECONDS: f32 = 0.1;

struct Answers<'a>(&'a Simulation);

impl Host for Answers<'_> {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.0.stage().level().is_clear(self.0.fixtures(), from.into(), to.into())
    }

    fn light(&mut self, at: [f32; 3]) -> f32 {
        self.0.light_at(Vec3::from(at).truncate())
    }

    fn sound_path(&mut self, from: [f32; 3], to: [f32; 3], limit: f32) -> Option<f32> {
        let [from, to] = [from, to].map(|point| Vec3::from(point).truncate());
        self.0.stage().level().sound_distance(self.0.fixtures(), from, to, limit)
    }
}

struct Moment {
    run: Simulation,
    world: World,
    known: BTreeMap<([u32; 2], Option<u8>), bool>,
}

impl Moment {
    /// Whoever does not move crouches.
    fn is_safe(&mut self, at: Vec2, gait: Option<Gait>) -> bool {
        let (run, world) = (&self.run, &mut self.world);
        *self.known.entry((at.to_array().map(f32::to_bits), gait.map(|it| it as u8))).or_insert_with(|| {
            let (player, mut pose) = (run.targets()[0].id(), TargetPose::at(at.extend(0.0).into()));
            let sound = match gait {
                Some(Gait::Run) => Some("run"),
                Some(Gait::Walk) => Some("walk"),
                _ => None,
            };
            pose.stance = if sound.is_some() { Stance::Stand } else { Stance::Crouch };
            pose.speed = gait.map_or(0.0, |gait| run.stage().def().bodies.speed(gait));
            world.command_target(player, TargetCommand::Pose(pose)).expect("the player");
            world.guards().all(|guard| {
                let ask = |query: lookout_runtime::Query| query.ask(&mut Answers(run));
                let noise = sound.map(|kind| Noise::new(kind, pose.position, Some(player)));
                guard.sight_gates(player, ask).is_some_and(|gates| gates.sensed.is_empty())
                    && noise
                        .and_then(|noise| guard.hearing_gates(&noise, ask))
                        .is_none_or(|gates| !gates.noticed)
            })
        })
    }
}

fn undisturbed(stage: &Stage) -> Vec<Moment> {
    let mut def = stage.def().clone();
    def.targets[0].at = [5000.0; 2];
    let mut run =
        Simulation::new(Stage::new(def, stage.library().clone(), &mut Default::default()).expect("a stage"));
    let mut moments = Vec::new();
    while !run.finished() {
        moments.push(Moment { world: run.world().clone(), run: run.clone(), known: BTreeMap::new() });
        (0..TICKS_A_STEP).for_each(|_| _ = run.step());
    }
    moments
}

/// The quickest script of waits and moves between whole metres to the mission's one goal.
pub fn plain_search(stage: &Arc<Stage>) -> Option<Vec<ScriptStep>> {
    let (def, mut moments) = (stage.def(), undisturbed(stage));
    let [start, goal] =
        [def.targets[0].at, def.mission.as_ref()?.goals[0]].map(|it| Vec2::from(it).as_ivec2());
    // For each step, how each place was got to: from when and where, and with what.
    let mut reached = vec![BTreeMap::<[i32; 2], (usize, IVec2, Vec<ScriptStep>)>::new(); moments.len()];
    reached[0].insert(start.into(), (0, start, Vec::new()));
    let end = (0..moments.len()).find(|&now| {
        for from in Vec::from_iter(reached[now].keys().map(|&it| IVec2::from(it))) {
            let neighbours = (-1..=1).flat_map(|x| (-1..=1).map(move |y| from + IVec2::new(x, y)));
            for to in neighbours
                .filter(|to| *to == from || moments[0].run.navigation().fits(from.as_vec2(), to.as_vec2()))
                .collect::<Vec<_>>()
            {
                let gaits = if to == from {
                    vec![None]
                } else {
                    [Gait::Run, Gait::Walk, Gait::Crouch].map(Some).to_vec()
                };
                for gait in gaits {
                    let seconds =
                        gait.map_or(0.0, |gait| (to - from).as_vec2().length() / def.bodies.speed(gait));
                    let steps = ((seconds / STEP_SECONDS - 1e-3).ceil() as usize).max(1);
                    let mut is_safe = |step: usize| {
                        let share = (step as f32 * STEP_SECONDS / seconds.max(1e-6)).min(1.0);
                        moments[now + step].is_safe(from.as_vec2().lerp(to.as_vec2(), share), gait)
                    };
                    if reached.get(now + steps).is_some_and(|it| !it.contains_key(&to.to_array()))
                        && (0..=steps).all(&mut is_safe)
                    {
                        let rest = [
                            ScriptStep::Stance(Stance::Crouch),
                            ScriptStep::Wait((steps as f32 * STEP_SECONDS - seconds).max(0.0)),
                        ];
                        let moves = gait.map(|gait| {
                            [
                                ScriptStep::Stance(Stance::Stand),
                                ScriptStep::Move { to: to.as_vec2().into(), gait },
                            ]
                        });
                        reached[now + steps].insert(
                            to.into(),
                            (now, from, moves.into_iter().flatten().chain(rest).collect()),
                        );
                    }
                }
            }
        }
        reached[now].contains_key(&goal.to_array())
    })?;
    let (mut now, mut at, mut script) = (end, goal, Vec::new());
    while now > 0 {
        let (before, from, steps) = &reached[now][&at.to_array()];
        script.splice(0..0, steps.iter().cloned());
        (now, at) = (*before, *from);
    }
    Some(script)
}
