//! LDtk projects.

mod file;
mod layers;
mod values;

use file::{Level, Project, Signature};
use glam::DVec2;
use layers::Import;
use lookout_schema::{Diagnostic, did_you_mean};
use serde::de::DeserializeOwned;
use values::{Survey, ValueHints};

use super::{
    Map,
    parts::check_name,
    source::{Reader, Text},
};

pub(super) fn is_project(file: &Text) -> bool {
    let members = serde_json::from_str::<Signature>(&file.text);
    members.is_ok_and(|it| it.layers.is_none() && it.defs.or(it.levels).or(it.worlds).is_some())
}

fn parse<T: DeserializeOwned>(file: &Text) -> Result<T, Diagnostic> {
    serde_json::from_str(&file.text).map_err(|error| file.json_error(&error))
}

/// Where a name is last quoted, which is as near as a parsed file can be traced.
fn place_of(file: &Text, name: &str) -> usize {
    file.text.rfind(&format!("\"{name}\"")).unwrap_or(0)
}

pub(super) fn read(file: &Text, wanted: Option<&str>, reader: &mut Reader) -> Result<Map, Diagnostic> {
    let project: Project = parse(file)?;
    let mut levels: Vec<_> = project.levels.iter().map(|level| (level.identifier.clone(), level)).collect();
    for world in &project.worlds {
        check_name(&world.identifier)
            .map_err(|message| file.error(place_of(file, &world.identifier), message))?;
        // Levels of different worlds can share a name.
        let prefix = if project.worlds.len() > 1 { format!("{}/", world.identifier) } else { String::new() };
        levels.extend(world.levels.iter().map(|level| (format!("{prefix}{}", level.identifier), level)));
    }
    let chosen =
        levels.iter().find(|(name, level)| wanted.is_none_or(|it| it == name || it == level.identifier));
    let Some((_, level)) = chosen else {
        let hint = |name| format!(" `{name}`{}", did_you_mean(name, levels.iter().map(|it| &it.0)));
        let message = format!("this project has no level{}", wanted.map(hint).unwrap_or_default());
        return Err(file.error(place_of(file, "levels"), message));
    };
    let hints = value_hints(&project, levels.iter().map(|(_, level)| *level), file, reader);
    let separate = match level.own_file() {
        Some(path) => {
            let own_file = reader.open(&file.beside(path))?;
            Some((parse::<Level>(&own_file)?, own_file))
        }
        None => None,
    };
    let (level, file) = separate.as_ref().map_or((*level, file), |(level, file)| (level, file));
    let fail = |name: &str, message| file.error(place_of(file, name), format!("in `{name:.80}`: {message}"));
    let tile = project.default_grid_size.or(level.layers().first().map(|layer| layer.cell)).unwrap_or(16.0);
    if tile < 1.0 {
        return Err(fail(&level.identifier, "the grid size must be 1 or more".to_owned()));
    }

    let mut map = Map::default();
    map.levels = levels.iter().map(|(name, _)| name.as_str().into()).collect();
    map.guess_notes.clone_from(&hints.notes);
    let size = DVec2::new(level.px_wid, level.px_hei) / tile;
    map.reach(DVec2::ZERO, size).map_err(|message| fail(&level.identifier, message))?;
    if level.bg_rel_path.is_some() {
        map.skip(|| file.warning(place_of(file, "bgRelPath"), "the level's background image is skipped"));
    }
    let mut import = Import { defs: &project.defs, hints: &hints, tile, map: &mut map };
    for layer in level.layers() {
        if let Some(note) = import.add_layer(layer).map_err(|message| fail(&layer.name, message))? {
            import.map.skip(|| file.warning(place_of(file, &layer.name), note));
        }
    }
    Ok(map)
}

/// The guess looks at every level, so that it is the same for each.
fn value_hints<'a>(
    project: &Project,
    levels: impl Iterator<Item = &'a Level>,
    file: &Text,
    reader: &mut Reader,
) -> ValueHints {
    let mut survey = Survey::new(&project.defs);
    let mut others = reader.for_extras();
    let needs_other_files = survey.has_untelling_names();
    for level in levels {
        match level.own_file() {
            None => survey.add(level),
            // A level that cannot be read says so when it is the one that is linked.
            Some(path) if needs_other_files && others.has_room() => {
                let opened =
                    others.open(&file.beside(path)).ok().filter(|it| others.count(it.text.len()).is_ok());
                if let Some(level) = opened.and_then(|own_file| parse(&own_file).ok()) {
                    survey.add(&level);
                }
            }
            Some(_) => {}
        }
    }
    reader.watch_too(others);
    survey.hints()
}
