//! What stays the same through every search of one mission.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use glam::Vec2;
use lookout_runtime::{Layer, Preset};
use lookout_schema::{Path, Problem};

use super::{
    lattice::{Ground, Lattice},
    time::{NEVER, Time, time},
};
use crate::{
    def::{MissionDef, ScenarioDef, ScriptStep, TargetDef},
    exposure::Posture,
    geometry::Rect,
    host::{Simulation, Stage},
    run::{Progress, Stopped, probe::reach, unreachable_goals, varied},
};

/// No search looks further ahead, in seconds.
const LONGEST_HORIZON: f32 = 3600.0;
/// Open floor that is searched beyond the guards' senses in a level without bounds, in metres.
const MARGIN: f32 = 4.0;
const MOST_GOALS: usize = 64;

/// A mission on its level, with no guards yet.
#[derive(Debug)]
pub(super) struct Course {
    pub mission: MissionDef,
    /// The index of its target.
    pub player: usize,
    /// Tick 0 of every run. The target has no script.
    start: Simulation,
    pub lattice: Lattice,
    pub horizon: Time,
    /// The ways of moving that it allows, each with its speed. Of two that do equally well, the earlier is taken.
    pub paces: Vec<(Posture, f32)>,
    /// The greatest of those speeds.
    pub fastest: f32,
    /// For each goal, whether each place counts as there.
    at_goal: Vec<Vec<bool>>,
    /// For each goal, the least time from each place through that goal and all later ones.
    to_go: Vec<Vec<Time>>,
}

/// Why a stage has no mission that can be searched. There are none if it has.
pub fn problems(stage: &Stage) -> Vec<Problem> {
    let Some(mission) = &stage.def().mission else {
        let message = "this scenario has no mission; add `mission: (goals: [(x, y)])`";
        return vec![Problem::warning(Path::default(), message)];
    };
    if mission.goals.len() > MOST_GOALS {
        let message = format!("the mission has {} goals, and the most is {MOST_GOALS}", mission.goals.len());
        return vec![Problem::warning(Path::dotted("mission.goals"), message)];
    }
    [stage.def().mission_problems(), unreachable_goals(stage)].concat()
}

/// Whether the finder would answer the same for two stages. The target's own script, for one, makes no difference.
pub fn is_same(one: &Stage, other: &Stage) -> bool {
    let essence = |stage: &Stage| {
        let mut def =
            ScenarioDef { format: 0, description: String::new(), checks: Vec::new(), ..stage.def().clone() };
        def.set_route(Vec::new(), None);
        def.targets.iter_mut().for_each(|target| target.takes.clear());
        // Naming the only target changes nothing.
        let player = def.player().map(|player| def.targets[player].name.clone());
        if let Some(mission) = &mut def.mission {
            mission.target = player;
        }
        def
    };
    let [ours, theirs] = [one, other].map(Stage::library);
    essence(one) == essence(other)
        && ours.presets.values().map(Preset::def).eq(theirs.presets.values().map(Preset::def))
        && ours.layers.values().map(Layer::def).eq(theirs.layers.values().map(Layer::def))
}

pub(super) fn duration(metres: f32, speed: f32) -> Time {
    time(metres / speed)
}

impl Course {
    pub fn new(stage: &Stage, progress: &Progress) -> Result<Self, Stopped> {
        let (problem, def) = (problems(stage).into_iter().next(), stage.def());
        let (None, Some(mission), Some(player)) = (&problem, def.mission.clone(), def.player()) else {
            return Err(Stopped::Refused(problem.map(|it| it.message).unwrap_or_default()));
        };
        let stage = varied(stage, |def, _| def.set_route(Vec::new(), None))?;
        let (start, bodies) = (Simulation::new(Arc::clone(&stage)), &def.bodies);
        let paces =
            [Posture::Run, Posture::Walk, Posture::Sneak, Posture::Crawl].map(|it| (it, it.speed(bodies)));
        let paces =
            Vec::from_iter(paces.into_iter().filter(|(it, _)| mission.prone || *it != Posture::Crawl));
        let fastest = paces.iter().map(|(_, speed)| *speed).fold(0.0, f32::max);
        // Someone who turns round at a goal must be within it at the tick before or after.
        let goal_radius = (MissionDef::GOAL_RADIUS - 0.01 - fastest / def.tick_rate as f32 / 2.0).max(0.2);
        let goals = Vec::from_iter(mission.goals.iter().map(|&goal| Vec2::from(goal)));
        let ground = Ground {
            level: stage.level(),
            def: &def.level,
            navigation: stage.eventual_navigation(),
            area: area(&start),
            cell: mission.grid,
            start: def.targets[player].at.into(),
            goals: &goals,
            goal_radius,
        };
        let lattice = Lattice::new(ground, progress)?;
        let is_at = |goal: &Vec2| {
            Vec::from_iter(lattice.places.all.iter().map(|it| it.at().distance(*goal) <= goal_radius))
        };
        let at_goal = Vec::from_iter(goals.iter().map(is_at));
        let mut to_go = vec![vec![0; lattice.len()]];
        for at_goal in at_goal.iter().rev() {
            progress.check()?;
            to_go.insert(0, least_times(&lattice, at_goal, &to_go[0], fastest));
        }
        if to_go[0][0] >= NEVER {
            let why = format!(
                "a grid of {} m has no way to the goals; make the mission's `grid` finer",
                lattice.cell
            );
            return Err(Stopped::Refused(why));
        }
        let horizon = time(def.duration.min(LONGEST_HORIZON));
        Ok(Self { mission, player, start, lattice, horizon, paces, fastest, at_goal, to_go })
    }

    pub fn stage(&self) -> &Arc<Stage> {
        self.start.stage()
    }

    pub fn target(&self) -> &TargetDef {
        &self.stage().def().targets[self.player]
    }

    /// Tick 0 of a run in which the target follows a script.
    pub fn run_of(&self, script: Vec<ScriptStep>) -> Simulation {
        self.start.restaged(&self.stage().with_script(self.player, script))
    }

    /// The same, with so much more time before the scenario ends.
    pub fn longer_run_of(&self, script: Vec<ScriptStep>, more: f32) -> Simulation {
        let mut def = self.stage().def().clone();
        (def.targets[self.player].script, def.duration) = (script, def.duration + more);
        self.start.restaged(&self.stage().with_def(def))
    }

    pub fn goals(&self) -> usize {
        self.at_goal.len()
    }

    /// How many goals are behind someone who had so many behind him, once he is at a place.
    pub fn goals_after(&self, mut reached: usize, node: u32) -> usize {
        while self.at_goal.get(reached).is_some_and(|at_goal| at_goal[node as usize]) {
            reached += 1;
        }
        reached
    }

    /// The least time in which the rest could be done with no guards about.
    pub fn to_go(&self, reached: usize, node: u32) -> Time {
        self.to_go[reached][node as usize]
    }

    /// The places along that quickest way, from `node` on.
    pub fn open_way(&self, reached: usize, node: u32) -> impl Iterator<Item = u32> {
        let next = move |&(reached, node): &(usize, u32)| {
            let left = self.to_go(reached, node);
            let onward = self.lattice.edges[node as usize].iter().filter(|edge| {
                left > 0 && self.to_go(reached, edge.to) + duration(edge.length, self.fastest).max(1) == left
            });
            onward.map(|edge| (self.goals_after(reached, edge.to), edge.to)).next()
        };
        std::iter::successors(Some((reached, node)), next).map(|(_, node)| node)
    }

    /// The postures that the mission allows.
    pub fn postures(&self) -> Vec<Posture> {
        let allowed = |it: &Posture| self.mission.prone || !matches!(it, Posture::Lie | Posture::Crawl);
        Posture::ALL.into_iter().filter(allowed).collect()
    }
}

/// The level's floor, or without bounds, enough ground to walk round everything and everyone.
fn area(start: &Simulation) -> Rect {
    let (stage, def) = (start.stage(), start.stage().def());
    if let Some(bounds) = &def.level.bounds {
        return bounds.rect();
    }
    let mut corners = stage.extent().corners().to_vec();
    for (body, guard) in start.guards().iter().zip(&def.guards) {
        let range = start.world().guard(body.id()).map_or(0.0, reach);
        let posts = guard.patrol.iter().chain([&guard.at]).map(|&post| Vec2::from(post));
        corners.extend(posts.flat_map(|post| [post - range, post + range]));
    }
    let Rect { min, max } = Rect::around(corners).grown(MARGIN);
    Rect { min: min.floor(), max: max.ceil() }
}

/// Dijkstra's search outward from a goal's places, each of which starts with the time that the later goals take.
fn least_times(lattice: &Lattice, at_goal: &[bool], afterwards: &[Time], speed: f32) -> Vec<Time> {
    let mut times = vec![NEVER; lattice.len()];
    let mut open = BinaryHeap::new();
    for node in (0..lattice.len()).filter(|&node| at_goal[node]) {
        times[node] = afterwards[node];
        open.push(Reverse((times[node], node)));
    }
    while let Some(Reverse((time, node))) = open.pop() {
        for edge in if time == times[node] { &lattice.edges[node][..] } else { &[] } {
            // Every step counts for something, so that following these times never goes round in a circle.
            let (to, then) = (edge.to as usize, time + duration(edge.length, speed).max(1));
            if then < times[to] {
                times[to] = then;
                open.push(Reverse((then, to)));
            }
        }
    }
    times
}
