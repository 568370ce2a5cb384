//! Keeps takes by name, and finds those that the level has come to block.

use std::cell::LazyCell;

use glam::Vec2;
use lookout_schema::{Name, Problem};

use super::{Action, Heights, ScenarioDef, ScriptStep, TakeDef, TargetDef, items};
use crate::geometry::{BODY_RADIUS, Rect, Segment, sides};

/// A take's places are rounded, so one that hugs a wall may brush it by this much.
const BRUSH: f32 = 0.02;

impl TargetDef {
    /// Gives it another script. The one that it had is kept as a take, unless it is one already.
    pub fn switch_script(&mut self, script: Vec<ScriptStep>) {
        if !self.script.is_empty() && self.script != script {
            self.keep_script("script");
        }
        self.script = script;
    }

    /// Keeps its script as a take called "`stem` 1" or the like, unless a take has it. Returns that take's name.
    pub fn keep_script(&mut self, stem: &str) -> Name {
        if let Some(take) = self.takes.iter().find(|take| take.script == self.script) {
            return take.name.clone();
        }
        let number = |take: &TakeDef| take.name.strip_prefix(stem)?.trim().parse::<u32>().ok();
        let next = self.takes.iter().filter_map(number).max().map_or(1, |last| u64::from(last) + 1);
        let name = Name::from(format!("{stem} {next}"));
        self.takes.push(TakeDef { name: name.clone(), script: self.script.clone() });
        name
    }
}

impl ScenarioDef {
    /// Its target of this one's name. One from a linked map, which has no place for a script, is copied in first.
    pub fn own_target(&mut self, like: &TargetDef) -> &mut TargetDef {
        let index = self.targets.iter().position(|own| own.name == like.name).unwrap_or_else(|| {
            self.targets.push(TargetDef { script: Vec::new(), ..like.clone() });
            self.targets.len() - 1
        });
        &mut self.targets[index]
    }

    /// Reports the first blocked line of each script. The detour delays every later step, so those say nothing new.
    pub(super) fn check_takes(&self, found: &mut Vec<Problem>) {
        let obstacles = LazyCell::new(|| self.obstacles());
        for (target, path) in self.targets.iter().zip(items("targets")) {
            let (mut at, mut lines) = (target.at, Vec::new());
            for (index, step) in target.script.iter().enumerate() {
                if let ScriptStep::Straight { to, .. } = step {
                    lines.push((index, Segment::new(at, *to)));
                }
                at = step.destination().unwrap_or(at);
            }
            if lines.is_empty() {
                continue;
            }
            let area = reach_of(lines.iter().map(|(_, line)| *line));
            let near: Vec<_> = obstacles.iter().filter(|(_, side)| touches(area, *side)).collect();
            let blocked = lines.iter().find_map(|&(index, line)| {
                let area = reach_of([line]);
                let (what, _) = near.iter().find(|(_, side)| touches(area, *side) && blocks(*side, line))?;
                Some((index, line, what))
            });
            if let Some((index, Segment { from, to }, what)) = blocked {
                let message = format!(
                    "the take of `{}` is blocked: {what} is in the way from ({}, {}) to ({}, {}), \
                     so it no longer plays as recorded",
                    target.name, from.x, from.y, to.x, to.y
                );
                found.push(Problem::warning(path.key("script").index(index), message));
            }
        }
    }

    fn obstacles(&self) -> Vec<(String, Segment)> {
        let level = &self.level;
        let doors = level.doors.iter().filter(|door| door.locked && !door.open && !self.opens(&door.name));
        let edges =
            level.bounds.iter().flat_map(|bounds| Vec::from_iter(sides(&bounds.rect().corners(), true)));
        let heights = Heights::new(level);
        (heights.barriers(level).map(|(kind, side)| (kind.noun(), side)))
            .chain(doors.map(|door| ("locked door", Segment::new(door.from, door.to))))
            .map(|(noun, side)| (format!("a {noun}"), side))
            .chain(edges.map(|side| ("the edge of the floor".to_owned(), side)))
            .collect()
    }

    pub(crate) fn takes_down(&self, guard: &Name) -> bool {
        let mut steps = self.targets.iter().flat_map(|target| &target.script);
        steps.any(|step| matches!(step, ScriptStep::TakeDown(name) if name == guard))
            || self.actions().any(|(action, _)| matches!(action, Action::TakeDown(name) if name == guard))
    }

    pub(crate) fn opens(&self, door: &Name) -> bool {
        let mut steps = self.targets.iter().flat_map(|target| &target.script);
        steps.any(|step| matches!(step, ScriptStep::OpenDoor(name) if name == door))
            || self.actions().any(|(action, _)| matches!(action, Action::OpenDoor(name) if name == door))
    }
}

fn reach_of(lines: impl IntoIterator<Item = Segment>) -> Rect {
    Rect::around(lines.into_iter().flat_map(|line| [line.from, line.to])).grown(BODY_RADIUS)
}

fn touches(area: Rect, Segment { from, to }: Segment) -> bool {
    Vec2::min(from, to).cmple(area.max).all() && Vec2::max(from, to).cmpge(area.min).all()
}

/// Someone who starts tight against a wall can still walk away from it.
fn blocks(side: Segment, line: Segment) -> bool {
    line.gap(side) < BODY_RADIUS.min(side.distance(line.from)) - BRUSH
}
