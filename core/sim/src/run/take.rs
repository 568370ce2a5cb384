//! Records a target that is steered live as a script.
//!
//! Live play runs the script that it is writing. While a direction is held, the last step is a line to the
//! next wall. When the controls change, that step is cut short and played again as it will be saved, so
//! the take and its replay cannot differ.

use glam::Vec2;
use lookout_runtime::Stance;
use lookout_schema::Name;

use super::{Cursor, Recording};
use crate::{
    def::{Gait, ScriptStep},
    geometry::heading,
    level::Navigation,
};

/// The longest line that is planned at once, in metres.
const HORIZON: f32 = 200.0;
/// How far short of a wall a line ends.
const SHORT_OF_WALL: f32 = 0.02;
/// With less room than this in a direction, it is blocked.
const LEAST_ROOM: f32 = 0.3;
/// The turns that are tried, in degrees, to slide along a wall.
const SLIDES: [f32; 10] = [15.0, -15.0, 30.0, -30.0, 45.0, -45.0, 60.0, -60.0, 75.0, -75.0];

/// What the player is holding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    /// Where to go. Zero stands still.
    pub direction: Vec2,
    /// How to go there. [`Gait::Crouch`] also crouches while standing still.
    pub gait: Gait,
}

/// A run in which one target is steered.
#[derive(Clone, Debug)]
pub struct Take {
    recording: Recording,
    name: Name,
    target: usize,
    /// How many steps of the script are final. After them there is at most the line being walked.
    settled: usize,
    controls: Option<Controls>,
    sliding: bool,
    /// Throws and shots that are not in the script yet.
    acts: Vec<ScriptStep>,
}

impl Take {
    /// Takes a target over at a tick, dropping what it did from then on. There is none if it has gone.
    pub fn start(recording: &Recording, name: &str, tick: u32) -> Option<Self> {
        let mut cursor = Cursor::default();
        let moment = cursor.seek(recording, tick);
        let (target, def) =
            moment.stage().def().targets.iter().enumerate().find(|(_, it)| it.name == name)?;
        let mut cut = moment.cut(name).filter(|_| moment.targets()[target].is_present())?;
        // A move that found no way ended elsewhere than it says, and the take's first line starts from there.
        let said = cut.before.iter().rev().find_map(ScriptStep::destination).unwrap_or(def.at);
        if cut.at != said.into() {
            cut.before.push(ScriptStep::Teleport { to: cut.at.into() });
        }
        let (settled, mut recording) = (cut.before.len(), recording.clone());
        let (name, mut scenario) = (def.name.clone(), moment.stage().def().clone());
        scenario.targets[target].script = cut.before;
        if scenario.player() == Some(target) {
            scenario.cancel_removal(&name);
        }
        recording.retake(&moment.stage().with_def(scenario), cut.since, moment.tick());
        Some(Self { recording, name, target, settled, controls: None, sliding: false, acts: Vec::new() })
    }

    /// The run so far.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Who is steered.
    pub fn target(&self) -> &Name {
        &self.name
    }

    /// Adds a step that takes no time, such as a throw, at the next tick.
    pub fn act(&mut self, step: ScriptStep) {
        self.acts.push(step);
    }

    /// Plays one tick.
    pub fn step(&mut self, controls: Controls) {
        if self.needs_new_steps(controls) {
            self.rewrite(Some(controls));
        }
        self.recording.extend(1);
    }

    /// Ends the take. The recording's stage has the finished script, and running it gives this very recording.
    pub fn finish(mut self) -> Recording {
        self.rewrite(None);
        self.recording
    }

    fn needs_new_steps(&self, controls: Controls) -> bool {
        let now = self.recording.latest();
        let step = now.script_step(&self.name).unwrap_or(0);
        let standing = step == now.stage().def().targets[self.target].script.len();
        let (at, direction) = (now.targets()[self.target].position(), controls.direction);
        step >= self.settled
            && (self.controls != Some(controls)
                || !self.acts.is_empty()
                || standing && plan(now.navigation(), at, direction).is_some()
                || self.sliding
                    && now.navigation().fits(at, at + direction.normalize_or_zero() * 2.0 * LEAST_ROOM))
    }

    /// Ends the step under way, and goes on as the controls say, if there are any.
    fn rewrite(&mut self, controls: Option<Controls>) {
        let now = self.recording.latest();
        let Some(cut) = now.cut(&self.name) else { return };
        let mut script = cut.before;
        if now.script_step(&self.name) < Some(self.settled) {
            script = now.stage().def().targets[self.target].script[..self.settled].to_vec();
        }
        let cut_short = script.len();
        script.append(&mut self.acts);
        let crouches = controls.map(|controls| controls.gait == Gait::Crouch);
        if let Some(crouches) = crouches.filter(|&crouches| crouches == (cut.stance == Stance::Stand)) {
            script.push(ScriptStep::Stance(if crouches { Stance::Crouch } else { Stance::Stand }));
        }
        let line = controls.and_then(|it| Some((plan(now.navigation(), cut.at, it.direction)?, it.gait)));
        // Standing still needs no step until something follows it.
        if line.is_none() && script.len() == cut_short && cut.after.is_empty() {
            script.truncate(self.settled.max(now.script_step(&self.name).unwrap_or(0)));
        }
        (self.settled, self.controls) = (script.len(), controls);
        self.sliding = line.is_some_and(|(line, _)| line.slides);
        script.extend(
            line.map(|(line, gait)| ScriptStep::Straight { to: now.round_place(line.to).into(), gait }),
        );
        let (stage, tick) = (now.stage().with_script(self.target, script), now.tick());
        self.recording.retake(&stage, cut.since, tick);
    }
}

#[derive(Clone, Copy)]
struct Line {
    to: Vec2,
    slides: bool,
}

/// The line to walk from `at`: straight on if there is room, or else along the wall.
fn plan(navigation: &Navigation, at: Vec2, direction: Vec2) -> Option<Line> {
    let direction = direction.try_normalize()?;
    if !navigation.fits(at, at) {
        // Someone placed tight against a wall first steps clear of it.
        let route = navigation.route(at, at + direction * LEAST_ROOM);
        let to =
            route.points.last().copied().filter(|&to| navigation.fits(to, to) && route.length() < 1.0)?;
        return Some(Line { to, slides: false });
    }
    let turned = SLIDES.iter().map(|&turn| (heading(turn).rotate(direction), true));
    let mut ways = std::iter::once((direction, false)).chain(turned);
    let (way, slides) = ways.find(|(way, _)| navigation.fits(at, at + *way * LEAST_ROOM))?;
    let (mut free, mut blocked) = (LEAST_ROOM, HORIZON);
    while blocked - free > SHORT_OF_WALL / 4.0 {
        let middle = free.midpoint(blocked);
        *(if navigation.fits(at, at + way * middle) { &mut free } else { &mut blocked }) = middle;
    }
    Some(Line { to: at + way * (free - SHORT_OF_WALL), slides })
}
