//! A small game, written from the manual, plays the stock scenarios from their exports and keeps the preview's times.
//!
//! It shares nothing with the preview but the runtime, and the level's rays and paths, which an engine would
//! supply. It has Unreal's handedness and centimetres with y up, moves everyone by itself, and has no rules.

mod engine;
mod game;
mod player;

use std::{collections::BTreeSet, sync::Arc};

use game::Game;
use lookout_project::{ExportFormat, Kind};
use lookout_sim::{LevelCache, Recording, Stage};

use crate::fixture::{Run, project};

/// In seconds, for a change before anyone searches.
const EARLY: f32 = 0.25;
/// In seconds and as a share, for a later one.
const LATE: (f32, f32) = (2.0, 0.1);

/// The scenario once for each team of guards.
///
/// Teams tell each other nothing, and only get in each other's way. That is avoidance, which this game lacks.
fn by_team(stage: &Stage) -> Vec<Arc<Stage>> {
    let teams: BTreeSet<_> = stage.def().guards.iter().map(|guard| guard.team).collect();
    let alone = |team| {
        let mut def = stage.def().clone();
        def.guards.retain(|guard| guard.team == team);
        def.checks.clear();
        Stage::new(def, stage.library().clone(), &mut LevelCache::default()).unwrap()
    };
    teams.into_iter().map(alone).collect()
}

#[test]
fn a_game_with_its_own_movement_keeps_the_previews_times_in_every_stock_scenario() {
    let project = project(&[]);
    let (document, mut faults, mut changes, mut worst) = (project.document(), Vec::new(), 0, [0.0_f32; 2]);
    let stages = document.available(Kind::Scenario).into_iter().flat_map(|id| {
        let stage = document.stage(&id, &[], &mut LevelCache::default()).to_result().unwrap().clone();
        by_team(&stage).into_iter().map(move |stage| (id.clone(), stage))
    });
    for (id, stage) in stages {
        let folder = tempfile::tempdir().unwrap();
        for file in
            document.with_what_it_needs(&id).unwrap().into_iter().chain(document.available(Kind::Layer))
        {
            document.export(&file, ExportFormat::Ron).unwrap().write(folder.path(), false).unwrap();
        }
        let played = Game::new(stage.def(), folder.path(), id.name()).play();
        let preview = Run(Recording::complete(stage.clone()));
        for guard in &stage.def().guards {
            let story = preview.states(&guard.name);
            let expected: Vec<_> = story.moments().collect();
            let own = played.changes.iter().filter(|change| change.guard == guard.name);
            let found: Vec<_> = own.map(|change| (change.state.as_str(), change.seconds)).collect();
            let mut agrees = expected.len() == found.len();
            for (&(state, seconds), &(own_state, own_seconds)) in expected.iter().zip(&found) {
                let (is_late, off) = (seconds > played.first_search + EARLY, (seconds - own_seconds).abs());
                agrees &=
                    state == own_state && off <= if is_late { LATE.0.max(LATE.1 * seconds) } else { EARLY };
                (changes, worst[usize::from(is_late)]) = (changes + 1, worst[usize::from(is_late)].max(off));
            }
            if !agrees {
                faults
                    .push(format!("{id}, {}:\n  preview {expected:.2?}\n  game    {found:.2?}", guard.name));
            }
        }
    }
    println!(
        "{changes} changes of state; the worst is {:.2} s off before a search, and {:.2} s after",
        worst[0], worst[1]
    );
    assert!(faults.is_empty() && changes > 100, "{}", faults.join("\n"));
}
