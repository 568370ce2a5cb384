//! How often and how soon a squad finds an intruder who runs and hides.
//!
//! At his start time he gives himself away where he stands: the squad detects him. He then runs to a hiding place
//! and keeps still. Each place gets an ordinary run of its own.

use glam::Vec2;
use lookout_runtime::{Awareness, Source, Stance};
use lookout_schema::{Name, did_you_mean};

use super::{Grid, HidingPlace, Progress, Stopped, hiding_places::hiding_places};
use crate::{
    def::{Action, Gait, GuardDef, ScenarioDef, ScriptStep, TargetDef, TimedAction},
    geometry::Rect,
    host::{Simulation, Stage},
    run::varied,
};

/// Found within this many seconds of hiding, he never shook them off.
const ON_HIS_HEELS: f32 = 0.5;
/// How much of the level a map shows round the places, in metres.
const MARGIN: f32 = 5.0;

/// How hide and seek is played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HideRules {
    /// How many hiding places to try. A small level may have fewer.
    pub places: u16,
    /// He has got away if he is not found within this many seconds of the alarm.
    pub within: f32,
    /// The furthest that he runs, in metres.
    pub reach: f32,
    /// How he holds himself in hiding.
    pub stance: Stance,
    /// The squad, or the lone guard, to whom he gives himself away. If not set, it is the nearest guard's.
    pub squad: Option<Name>,
}

impl HideRules {
    /// The most hiding places.
    pub const MOST_PLACES: u16 = 2000;
    /// The legal values of [`Self::within`].
    pub const WITHIN: [f32; 2] = [1.0, 600.0];
    /// The legal values of [`Self::reach`].
    pub const REACH: [f32; 2] = [2.0, 1000.0];

    fn check(&self) -> Result<(), Stopped> {
        for (what, value, [least, most], unit) in [
            ("the number of hiding places", self.places.into(), [1.0, Self::MOST_PLACES.into()], ""),
            ("the time to find him", self.within, Self::WITHIN, " s"),
            ("how far he runs", self.reach, Self::REACH, " m"),
        ] {
            if !(least..=most).contains(&value) {
                return Err(Stopped::Refused(format!(
                    "{what} must be from {least} to {most}{unit}, not {value}"
                )));
            }
        }
        Ok(())
    }
}

impl Default for HideRules {
    fn default() -> Self {
        Self { places: 40, within: 60.0, reach: 40.0, stance: Stance::Crouch, squad: None }
    }
}

/// The hunt for one hiding place. Its times count from the alarm.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Round {
    /// Where he hides.
    pub place: HidingPlace,
    /// The seed of its run.
    pub seed: u64,
    /// When he got there.
    pub hidden: f32,
    /// Who found him and when, unless he got away.
    pub found: Option<(Name, f32)>,
}

impl Round {
    /// When he was found.
    pub fn seconds(&self) -> Option<f32> {
        self.found.as_ref().map(|(_, seconds)| *seconds)
    }

    /// Whether he was found as soon as he got there.
    pub fn was_followed(&self) -> bool {
        self.seconds().is_some_and(|seconds| seconds - self.hidden <= ON_HIS_HEELS)
    }
}

/// Every hunt of one game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HideAndSeek {
    /// How it was played.
    pub rules: HideRules,
    /// Who hides.
    pub intruder: Name,
    /// Where he gives himself away.
    pub start: Vec2,
    /// When.
    pub alarm: f32,
    /// To whom. Other guards join in by their own senses and relays.
    pub seekers: Vec<Name>,
    /// One for each hiding place, and at least one.
    pub rounds: Vec<Round>,
    /// The intruder as the stage has him. He may come from a linked map, and so be missing from the scenario's file.
    hider: TargetDef,
}

impl HideAndSeek {
    /// Plays it in a scenario, with that scenario's guards, level and timeline.
    pub fn play(stage: &Stage, rules: &HideRules, progress: &Progress) -> Result<Self, Stopped> {
        rules.check()?;
        let def = stage.def();
        let nobody =
            || Stopped::Refused("hide and seek needs a target to hide; add one to the scenario".into());
        let (index, alarm) = def.intruder().zip(def.start_time()).ok_or_else(nobody)?;
        let hider = def.targets[index].clone();
        let (intruder, start) = (hider.name.clone(), Vec2::from(hider.at));
        let seekers = seekers(def, rules.squad.as_ref(), start)?;
        let mut game =
            Self { rules: rules.clone(), intruder, start, alarm, seekers, rounds: Vec::new(), hider };
        let opening = varied(stage, |def, _| game.write_opening(def))?;

        let places = hiding_places(stage, start, rules, progress)?;
        if places.is_empty() {
            let (name, reach) = (&game.intruder, rules.reach);
            return Err(Stopped::Refused(format!(
                "`{name}` has nowhere to hide: no place within {reach} m on foot is out of sight of where he stands"
            )));
        }
        let seeded = Vec::from_iter((0..).map(|next| def.seed.wrapping_add(next)).zip(places));
        game.rounds = progress.each(&seeded, |&(seed, place)| {
            let run = Simulation::new(opening.with_script(index, game.script(place)).with_seed(seed));
            game.hunt(run, Round { place, seed, hidden: rules.within, found: None }, progress)
        })?;
        Ok(game)
    }

    /// Turns the scenario that it was played in into one of its hunts.
    pub fn write_round(&self, round: &Round, def: &mut ScenarioDef) {
        self.write_opening(def);
        def.seed = round.seed;
        def.own_target(&self.hider).script = self.script(round.place);
    }

    fn write_opening(&self, def: &mut ScenarioDef) {
        def.duration = self.alarm + self.rules.within;
        def.checks.clear();
        def.cancel_removal(&self.intruder);
        def.timeline.extend(self.seekers.iter().map(|guard| {
            let (target, guard) = (self.intruder.clone(), Some(guard.clone()));
            TimedAction::new(self.alarm, Action::Force { target, awareness: Awareness::Detected, guard })
        }));
    }

    fn script(&self, place: HidingPlace) -> Vec<ScriptStep> {
        let flight = [
            ScriptStep::Wait(self.alarm),
            ScriptStep::Stance(Stance::Stand),
            ScriptStep::Move { to: place.at.into(), gait: Gait::Run },
            ScriptStep::Stance(self.rules.stance),
        ];
        flight.into_iter().chain(place.enclosed.then_some(ScriptStep::Hide)).collect()
    }

    fn hunt(&self, mut run: Simulation, mut round: Round, progress: &Progress) -> Result<Round, Stopped> {
        let (steps, now) =
            (self.script(round.place).len(), |run: &Simulation| run.seconds() as f32 - self.alarm);
        while !run.finished() && run.script_step(&self.intruder) != Some(steps) {
            progress.check()?;
            run.step();
        }
        round.hidden = now(&run);
        while !run.finished() && round.found.is_none() {
            progress.check()?;
            run.step();
            round.found = self.finder(&run, now(&run) - round.hidden).map(|name| (name.clone(), now(&run)));
        }
        Ok(round)
    }

    /// A guard who has detected him in the last so many seconds, which he has spent in hiding.
    /// One who has just heard of where he was before does not count.
    fn finder<'a>(&self, run: &'a Simulation, in_hiding: f32) -> Option<&'a Name> {
        let target = run.target(&self.intruder)?;
        let finders = run.guards().iter().filter_map(|guard| {
            let memory = run.world().guard(guard.id())?.memory(Source::Target(target.id()))?;
            let there = Vec2::from_slice(&memory.last_known).distance(target.position()) < 0.01;
            let has_him = memory.awareness == Awareness::Detected && memory.age < in_hiding && there;
            has_him.then(|| (guard.position().distance(target.position()), guard.name()))
        });
        // A squad that shares what it knows has him all at once, and the nearest gets the credit.
        finders.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1))).map(|(_, name)| name)
    }

    /// The part of the level that it is played in.
    pub fn area(&self, stage: &Stage) -> Rect {
        let places = self.rounds.iter().map(|round| round.place.at);
        let seekers = stage.def().guards.iter().filter(|guard| self.seekers.contains(&guard.name));
        let around =
            Rect::around(places.chain(seekers.map(|it| it.at.into())).chain([self.start])).grown(MARGIN);
        let floor = Grid::floor(stage);
        Rect { min: around.min.floor().max(floor.min), max: around.max.ceil().min(floor.max) }
    }

    /// When he was found, for each place where he was, the soonest first.
    pub fn times(&self) -> Vec<f32> {
        let mut times = Vec::from_iter(self.rounds.iter().filter_map(Round::seconds));
        times.sort_by(f32::total_cmp);
        times
    }

    /// In how many places of a hundred he was found.
    pub fn percent_found(&self) -> f32 {
        100.0 * self.times().len() as f32 / self.rounds.len() as f32
    }

    /// The median of [`Self::times`].
    pub fn median_seconds(&self) -> Option<f32> {
        let times = self.times();
        Some(times.get(times.len() / 2)?.midpoint(times[(times.len() - 1) / 2]))
    }
}

/// The name that a guard's squad goes by. A guard without one is a squad of his own.
pub fn squad_of(guard: &GuardDef) -> &Name {
    guard.squad.as_ref().unwrap_or(&guard.name)
}

/// In order of name.
fn seekers(def: &ScenarioDef, squad: Option<&Name>, start: Vec2) -> Result<Vec<Name>, Stopped> {
    // A distance is never negative, so its bits sort as it does.
    let nearest =
        def.guards.iter().min_by_key(|it| (it.pinned, start.distance(it.at.into()).to_bits(), &it.name));
    let nobody = || Stopped::Refused("hide and seek needs a guard to seek; add one to the scenario".into());
    let squad = squad.or(nearest.map(squad_of)).ok_or_else(nobody)?;
    let members = def.guards.iter().filter(|guard| squad_of(guard) == squad);
    let mut names = Vec::from_iter(members.map(|guard| guard.name.clone()));
    if names.is_empty() {
        let hint = did_you_mean(squad, def.guards.iter().map(|guard| squad_of(guard).as_str()));
        return Err(Stopped::Refused(format!("there is no squad `{squad}`{hint}")));
    }
    names.sort();
    Ok(names)
}
