//! Damaged files are refused with a place, or else they run.

use lookout_project::{Kind, Project};
use lookout_sim::{LevelCache, Recording};
use proptest::{prelude::*, sample::Index};

use crate::support::{seeded, stock};

const SPLINTERS: &[&str] = &["", "(", ")", "]", "\"", ",", "-", "None", "Removed", "é", "/*", "{", "\0"];
const NUMBERS: &[&str] =
    &["0", "0.0001", "1", "-1", "180", "999", "9999", "-9999", "1e30", "1e-40", "18446744073709551616"];

/// Swaps a number for an extreme one, which often still validates, or else splinters the text.
fn damaged(text: &str, (place, kind, with): (Index, Index, Index)) -> String {
    let is_part = |character: char| character.is_ascii_digit() || character == '.';
    let numbers: Vec<_> = text
        .match_indices(|c: char| c.is_ascii_digit())
        .map(|(at, _)| at)
        .filter(|at| !text[..*at].ends_with(is_part))
        .collect();
    if kind.index(4) > 0 && !numbers.is_empty() {
        let start = *place.get(&numbers);
        return format!(
            "{}{}{}",
            &text[..start],
            with.get(NUMBERS),
            text[start..].trim_start_matches(is_part)
        );
    }
    let start = text.floor_char_boundary(place.index(text.len() + 1));
    format!(
        "{}{}{}",
        &text[..start],
        with.get(SPLINTERS),
        &text[text.floor_char_boundary(start + with.index(12))..]
    )
}

#[test]
fn a_damaged_preset_or_scenario_is_refused_with_a_place_or_runs() {
    let project = Project::stock(stock());
    let scenarios = project.document().own(Kind::Scenario);
    let ran = std::cell::Cell::new(0);
    let cases = (any::<Index>(), any::<bool>(), prop::collection::vec(any::<(Index, Index, Index)>(), 1..3));
    let outcome = seeded(150).run(&cases, |(scenario, hit_preset, blows)| {
        let (document, scenario) = (project.document(), scenario.get(&scenarios));
        let preset = document.scenario(scenario, &[]).value.unwrap().def.guards[0].preset.clone();
        let victim =
            if hit_preset { document.find(Kind::Preset, &preset).unwrap() } else { scenario.clone() };
        let text = blows
            .into_iter()
            .fold(document.text(&victim).unwrap().to_owned(), |text, blow| damaged(&text, blow));
        let document = document.with_text(&victim, text);
        match document.stage(scenario, &[], &mut LevelCache::default()).to_result() {
            Ok(stage) => {
                let mut recording = Recording::start(stage.clone());
                recording.extend(360);
                prop_assert!(recording.latest().guards().iter().all(|guard| guard.position().is_finite()));
                ran.set(ran.get() + 1);
            }
            Err(faults) => prop_assert!(
                !faults.is_empty() && faults.iter().all(|fault| document.file_of(fault).is_some())
            ),
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(ran.get() > 30, "only {} damaged files were valid enough to run", ran.get());
}
