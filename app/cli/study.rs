//! Reads the outcomes and the settings that `sweep` and `solve` name.

use lookout_project::Document;
use lookout_runtime::Stance;
use lookout_schema::did_you_mean;
use lookout_sim::{
    Stage,
    analysis::{Measure, Owner, Study, SweptSetting},
};

use super::{Failure, hide_and_seek::Rules};
use crate::{
    analysis::{owners, swept_setting},
    text::measures::naming,
};

pub(super) fn measure(text: &str) -> Result<Measure, String> {
    let found = Measure::ALL.into_iter().find(|measure| naming(*measure).key == text);
    found.ok_or_else(|| format!("the outcomes are {}", Measure::ALL.map(|it| naming(it).key).join(", ")))
}

pub(super) fn study(measure: Measure, rules: &Rules, stance: Option<Stance>) -> Study {
    let mut study = Study::of(measure);
    study.hiding = rules.with_stance(stance);
    study
}

/// A preset, `guard/NAME` or `scenario/`.
pub(super) fn owner(text: &str, document: &Document, stage: &Stage) -> Result<Owner, Failure> {
    let (owner, known) = (Owner::named(text), owners(document, stage));
    if known.contains(&owner) {
        return Ok(owner);
    }
    let as_guard = Owner::Guard(text.into());
    let hint = match known.contains(&as_guard) {
        true => format!("; for the guard, write `{as_guard}`"),
        false => did_you_mean(text, known.iter().map(Owner::to_string)),
    };
    Err(Failure::usage(match owner {
        Owner::Guard(name) => format!("this scenario has no guard `{name}`{hint}"),
        Owner::Preset(_) | Owner::Scenario => format!("this scenario does not use a preset `{text}`{hint}"),
    }))
}

/// `OWNER:SETTING`. The scenario's own settings need no owner, and nor do those of its only preset.
pub(super) fn setting(text: &str, document: &Document, stage: &Stage) -> Result<SweptSetting, Failure> {
    if let Some((name, key)) = text.split_once(':') {
        return Ok(swept_setting(document, stage, &owner(name, document, stage)?, key)?);
    }
    if let Some(own) = SweptSetting::of_scenario(stage.def()).into_iter().find(|swept| swept.key == text) {
        return Ok(own);
    }
    let mut presets = owners(document, stage);
    presets.retain(|owner| matches!(owner, Owner::Preset(_)));
    if stage.library().presets.len() > 1 {
        let all = Vec::from_iter(presets.iter().map(Owner::to_string)).join(", ");
        return Err(Failure::usage(format!(
            "this scenario uses several presets ({all}), so write PRESET:{text}"
        )));
    }
    let preset = presets.first().ok_or_else(|| Failure::usage("this scenario has no guards"))?;
    Ok(swept_setting(document, stage, preset, text)?)
}
