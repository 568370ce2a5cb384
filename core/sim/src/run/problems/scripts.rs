//! Steps of a target's script that did not go as written, or that no player could do.

use glam::Vec2;
use lookout_schema::{Path, Problem};

use super::routes::{obstacle, place};
use crate::{
    def::ScriptStep,
    host::{Event, EventKind, Overreach, REACH, Simulation, Stage},
};

fn step_path(target: usize, step: usize) -> Path {
    Path::dotted("targets").index(target).key("script").index(step)
}

/// A straight line of a take is left out: the scenario's own problems say what blocks that.
pub(super) fn blocked_move(stage: &Stage, event: &Event) -> Option<Problem> {
    let EventKind::Blocked { step, goal, stopped } = event.kind else { return None };
    let (index, target) = stage.def().targets.iter().enumerate().find(|(_, it)| it.name == event.who)?;
    let ScriptStep::Move { .. } = target.script.get(step)? else { return None };
    let (goal, stopped) = (goal.truncate(), stopped.truncate());
    let message = format!(
        "`{}` cannot reach {} and stops {:.1} m short at {:.2} s: {}",
        target.name,
        place(goal),
        stopped.distance(goal),
        stage.seconds(event.tick),
        obstacle(stage, stopped, goal)
    );
    Some(Problem::warning(step_path(index, step), message))
}

/// For each target, the first move with no way among those that the run was too short to finish.
pub(super) fn blocked_moves_to_come(end: &Simulation) -> Vec<Problem> {
    let stage = end.stage();
    let mut navigation = None;
    let first_blocked = |(index, done): (usize, usize)| {
        let def = stage.def().targets.get(index)?;
        let mut from = end.target(&def.name).filter(|target| target.is_present())?.position();
        for (number, step) in def.script.iter().enumerate().skip(done) {
            let Some(to) = step.destination().map(Vec2::from) else { continue };
            if matches!(step, ScriptStep::Move { .. })
                && from != to
                && navigation.get_or_insert_with(|| stage.eventual_navigation()).route(from, to).partial
            {
                let message =
                    format!("`{}` cannot reach {}: {}", def.name, place(to), obstacle(stage, from, to));
                return Some(Problem::warning(step_path(index, number), message));
            }
            from = to;
        }
        None
    };
    end.steps_done().filter_map(first_blocked).collect()
}

pub(super) fn out_of_reach(end: &Simulation) -> Vec<Problem> {
    let stage = end.stage();
    let warning = |&Overreach { target, step, tick, metres }: &Overreach| {
        let def = stage.def().targets.get(target)?;
        let deed = match def.script.get(step)? {
            ScriptStep::TakeDown(guard) => format!("takes `{guard}` down"),
            ScriptStep::Drag(guard) => format!("takes hold of the body of `{guard}`"),
            ScriptStep::OpenDoor(door) => format!("opens `{door}`"),
            ScriptStep::CloseDoor(door) => format!("shuts `{door}`"),
            _ => "does this".to_owned(),
        };
        let why = if metres > REACH {
            format!("it is {metres:.1} m away, and a target reaches {REACH} m")
        } else {
            "a wall or a shut door is between them".to_owned()
        };
        let message =
            format!("`{}` {deed} from out of reach at {:.2} s: {why}", def.name, stage.seconds(tick));
        Some(Problem::warning(step_path(target, step), message))
    };
    end.overreaches().iter().filter_map(warning).collect()
}
