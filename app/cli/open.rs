//! Finds what an argument names.

use std::{path::Path, sync::Arc};

use lookout_project::{FileId, Kind, Project, is_project};
use lookout_runtime::{Layer, Stance};
use lookout_schema::{Diagnostic, Name, Severity};
use lookout_sim::{LevelCache, Stage, analysis::STANCES};

use super::{Failure, Outcome, warn};
use crate::stock;

/// Opens a project, and says what was passed over in its folder.
fn project_of(path: &Path) -> Result<Project, Failure> {
    let project = Project::open(path, stock())?;
    let mut skipped = project.document().folder_diagnostics();
    // A place that cannot be read stops a command only if a name might lead there.
    skipped.iter_mut().for_each(|found| found.severity = Severity::Warning);
    warn(&skipped);
    Ok(project)
}

/// An argument is a path to a file, or else a name in the current folder's project or the stock.
pub(super) fn named(argument: &Path, kinds: &[Kind]) -> Result<(Project, FileId), Failure> {
    let text = argument.to_string_lossy();
    if !argument.is_file() && !text.contains(['/', '\\']) && !text.to_lowercase().ends_with(".ron") {
        let project = project_of(Path::new("."))?;
        let document = project.document();
        // A name that one of the project's files has, in any letter case, never means a stock file of another kind.
        let is_own = |kind: &&Kind| {
            document.own(**kind).iter().any(|id| id.name().to_lowercase() == text.to_lowercase())
        };
        let own: Vec<_> = kinds.iter().filter(is_own).copied().collect();
        let found = (if own.is_empty() { kinds } else { &own }.iter())
            .map(|kind| document.find(*kind, &text))
            .reduce(|first, next| first.or_else(|why| next.map_err(|_| why)));
        let id = found.unwrap_or_else(|| Err(text.into_owned())).map_err(Failure::usage)?;
        return Ok((project, id));
    }
    let project = project_of(argument)?;
    let wanted = kinds.iter().map(|kind| kind.noun()).collect::<Vec<_>>().join(" or ");
    match project.opened().cloned() {
        Some(id) if kinds.contains(&id.kind()) => Ok((project, id)),
        Some(id) => {
            Err(Diagnostic::about(&text, format!("this is a {}, not a {wanted}", id.kind().noun())).into())
        }
        None => Err(Diagnostic::about(&text, format!("this is a folder, not a {wanted}")).into()),
    }
}

/// The scenario that an argument names, ready to run under the layers that `--layer` named.
pub(super) fn staged(argument: &Path, names: &[Name]) -> Result<(Project, FileId, Arc<Stage>), Failure> {
    let (project, id) = named(argument, &[Kind::Scenario])?;
    layers(&project, names)?;
    let staged = project.document().stage(&id, names, &mut LevelCache::default());
    warn(&staged.diagnostics);
    let stage = Arc::clone(staged.to_result()?);
    Ok((project, id, stage))
}

/// The files of the layers that `--layer` named.
pub(super) fn layers(project: &Project, names: &[Name]) -> Result<Vec<FileId>, Failure> {
    names.iter().map(|name| project.document().find(Kind::Layer, name).map_err(Failure::usage)).collect()
}

/// The layers that `--layer` named, ready to go over a preset.
pub(super) fn loaded_layers(project: &Project, names: &[Name]) -> Result<Vec<Layer>, Failure> {
    let load = |id| Ok(project.document().layer(id).to_result()?.clone());
    layers(project, names)?.iter().map(load).collect()
}

/// Reads the value of `--stance`.
pub(super) fn stance(text: &str) -> Result<Stance, String> {
    let found = STANCES.into_iter().find(|stance| format!("{stance:?}").eq_ignore_ascii_case(text));
    found.ok_or_else(|| "the stances are stand, crouch and prone".to_owned())
}

pub(super) fn editor(path: Option<&Path>) -> Outcome {
    if let Some(capture) =
        path.filter(|path| crate::capture::is_capture(path) || crate::capture::is_folder(path))
    {
        // Its explanations link to the presets of the project that the command was run in.
        let here = is_project(Path::new(".")).then(|| Project::open(Path::new("."), stock()));
        return launch(here.transpose()?.unwrap_or_else(|| Project::stock(stock())), Some(capture));
    }
    let offered = path.filter(|path| path.is_file() && crate::editor::features::import::takes(path));
    // A map opens in the project of its own folder.
    let folder =
        offered.and_then(Path::parent).map(|it| if it.as_os_str().is_empty() { Path::new(".") } else { it });
    let project =
        folder.or(path).map_or_else(|| Ok(Project::stock(stock())), |path| Project::open(path, stock()))?;
    launch(project, offered)
}

fn launch(project: Project, offered: Option<&Path>) -> Outcome {
    crate::editor::launch(project, offered).map_err(|error| {
        let no_display = cfg!(all(unix, not(target_os = "macos")))
            && ["DISPLAY", "WAYLAND_DISPLAY"]
                .iter()
                .all(|name| std::env::var_os(name).is_none_or(|value| value.is_empty()));
        let cause = if no_display { "there is no display".to_owned() } else { error.to_string() };
        Failure::usage(format!(
            "cannot open the editor: {cause}. The other commands need no display; see `lookout --help`"
        ))
    })
}
