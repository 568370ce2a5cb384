//! Self-contained presets and layers for a game to load.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use lookout_runtime::{Preset, def::PresetDef};
use lookout_schema::{
    Described, Diagnostic, Entry, FIRST_FORMAT, Node, Place, Refers, Value, decode, print, print_json, walk,
};

use crate::{
    Document, ExportFormat, ExportTarget, FileId, Kind, Project,
    disk::{self, io_fault, write_atomically},
    file::{EXPORT_MARK, is_export},
};

/// The names that a game must supply or handle, by what they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Needs(pub BTreeMap<&'static str, BTreeSet<String>>);

impl Needs {
    pub fn of(def: &PresetDef) -> Self {
        let mut needs = Self::default();
        let mut add = |kind, name: &str| needs.0.entry(kind).or_default().extend([name.to_owned()]);
        def.cues.keys().for_each(|cue| add("cue", cue));
        def.noises.kinds().for_each(|(kind, _)| add("noise", kind));
        walk(&Place::root(&def.to_node(), PresetDef::shape()), &mut |place| {
            if let (Some(Refers::Outside(kind @ ("flag" | "tag" | "noise" | "sense"))), Some(name)) =
                (place.refers(), place.node.text())
            {
                add(kind, name);
            }
        });
        needs
    }

    fn names(&self) -> impl Iterator<Item = (&'static str, &String)> {
        self.0.iter().flat_map(|(kind, names)| names.iter().map(|name| (*kind, name)))
    }
}

/// How an export compares with what is in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Freshness {
    Current,
    Stale,
    Missing,
    /// A file of that name is there, and Lookout did not write it.
    Foreign,
}

/// One file for a game. The same settings always give the same bytes.
#[derive(Clone, Debug)]
pub struct Export {
    pub file_name: String,
    pub text: String,
    /// The hash that a game can log.
    pub revision: u64,
    needs: Needs,
    /// For JSON, the schema's file name and text.
    schema: Option<(String, String)>,
}

impl Document {
    /// Refuses a file that has errors.
    pub fn export(&self, id: &FileId, format: ExportFormat) -> Result<Export, Vec<Diagnostic>> {
        let (values, revision, needs) = match id.kind {
            Kind::Preset => {
                let preset = self.preset(id).to_result()?.clone();
                (preset.def().settings(), preset.revision(), Needs::of(preset.def()))
            }
            Kind::Layer => {
                let layer = self.layer(id).to_result()?.clone();
                (layer.def().settings(), layer.revision(), Needs::default())
            }
            _ => {
                return Err(vec![Diagnostic::about(
                    &self.shown(id),
                    "only presets and layers can be exported",
                )]);
            }
        };
        let needed = id.kind.file_type().format_needed(&values);
        let entries: Vec<_> =
            values.entries().iter().filter(|entry| entry.key != "extends").cloned().collect();
        let about = about(revision, &needs);
        let noun = id.kind.noun();
        let (extension, text, schema) = if format == ExportFormat::Json {
            let suffix = if needed == FIRST_FORMAT { String::new() } else { format!("-{needed}") };
            let schema = format!("lookout-{noun}{suffix}.schema.json");
            let head = [
                Entry::new("$schema", schema.to_node()),
                Entry::new(
                    "lookout",
                    Value::Fields(None, about.into_iter().chain(order(&values)).collect()).into(),
                ),
            ];
            let text = print_json(&Value::Fields(None, head.into_iter().chain(entries).collect()).into());
            ("json", text, Some((schema, id.kind.file_type().json_schema(needed))))
        } else {
            let body = print(&Value::Fields(Some(id.kind.tag().to_owned()), entries).into());
            ("ron", about.iter().map(comment).collect::<String>() + &body, None)
        };
        Ok(Export { file_name: format!("{}.{noun}.{extension}", id.name()), text, revision, needs, schema })
    }

    /// The presets that a target asks for, and all of the project's own layers.
    pub fn exports_for(&self, target: &ExportTarget) -> Result<Vec<Export>, Vec<Diagnostic>> {
        let source = |id: &FileId| {
            self.find(id.kind, id.name()).as_ref() == Ok(id) || !self.text(id).is_some_and(is_export)
        };
        let own = |kind| self.own(kind).into_iter().filter(source).collect::<Vec<_>>();
        let named =
            target.presets.iter().map(|name| self.find(Kind::Preset, name)).collect::<Result<Vec<_>, _>>();
        let named =
            named.map_err(|message| vec![Diagnostic::about(&self.shown(&self.settings_file()), message)])?;
        let files = [if named.is_empty() { own(Kind::Preset) } else { named }, own(Kind::Layer)].concat();
        files.iter().map(|id| self.export(id, target.file_type)).collect()
    }
}

impl Project {
    /// Exports in the folders of `targets` that none of them writes any more, as after a rename.
    ///
    /// A game would go on loading them. They are never removed unasked, because projects can share a folder.
    pub fn leftover_exports(&self, targets: &[ExportTarget]) -> Vec<PathBuf> {
        let (mut found, mut written) = (BTreeSet::new(), BTreeSet::new());
        for target in targets {
            let (folder, exports) = (self.folder_of(target), self.document().exports_for(target));
            let Ok(exports) = exports else { return Vec::new() };
            written.extend(exports.iter().map(|export| folder.join(export.file_name.to_lowercase())));
            found.extend(
                fs::read_dir(&folder)
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(|it| (folder.clone(), it.file_name())),
            );
        }
        let is_leftover = |(folder, name): &(PathBuf, OsString)| {
            let lower = name.to_string_lossy().to_lowercase();
            let stem = lower.strip_suffix(".ron").or(lower.strip_suffix(".json")).unwrap_or_default();
            (stem.ends_with(".preset") || stem.ends_with(".layer"))
                && !written.contains(&folder.join(&lower))
                && is_export(&disk::read(&folder.join(name), "").source.text)
        };
        found.into_iter().filter(is_leftover).map(|(folder, name)| folder.join(name)).collect()
    }
}

fn about(revision: u64, needs: &Needs) -> Vec<Entry> {
    let note =
        format!("{EXPORT_MARK} Change it in the project and export again; edits here are overwritten.");
    let revision = Entry::new("revision", format!("{revision:016x}").to_node());
    let lists = needs.0.iter().map(|(kind, names)| {
        Entry::new(&format!("{kind}s"), names.iter().cloned().collect::<Vec<_>>().to_node())
    });
    [Entry::new("note", note.to_node()), revision].into_iter().chain(lists).collect()
}

/// The order that a machine's behaviour depends on, in lists, which survive a tool that sorts keys.
fn order(values: &Node) -> Option<Entry> {
    let keys = |path| {
        let entries = values.at(&lookout_schema::Path::dotted(path))?.entries();
        Some(Entry::new(path, Vec::from_iter(entries.iter().map(|entry| entry.key.clone())).to_node()))
    };
    let lists = vec![keys("machine.states")?, keys("machine.transitions")?];
    Some(Entry::new("order", Value::Map(lists).into()))
}

/// Names are quoted and escaped, so that none can end the comment.
fn comment(entry: &Entry) -> String {
    let names: Vec<_> =
        entry.node.items().iter().filter_map(Node::text).map(|name| format!("{name:?}")).collect();
    match (entry.key.as_str(), entry.node.text()) {
        ("note", Some(note)) => format!("// {note}\n"),
        (key, Some(text)) => format!("// {key}: {text}\n"),
        (key, None) => format!("// {key} for the game: {}\n", names.join(", ")),
    }
}

impl Export {
    fn existing(&self, folder: &Path) -> io::Result<String> {
        let bytes = fs::read(folder.join(&self.file_name))?;
        Ok(decode("", &bytes).map(|(text, _)| text).unwrap_or_default())
    }

    pub fn freshness(&self, folder: &Path) -> Freshness {
        match self.existing(folder) {
            Err(_) => Freshness::Missing,
            // Version control may have changed the line ends.
            Ok(text) if text.lines().eq(self.text.lines()) => Freshness::Current,
            Ok(text) if is_export(&text) => Freshness::Stale,
            Ok(_) => Freshness::Foreign,
        }
    }

    /// Writes the file unless it is current, and returns a warning for each name that the old export had and this lacks.
    pub fn write(&self, folder: &Path, overwrite_foreign: bool) -> Result<Vec<Diagnostic>, Diagnostic> {
        let path = folder.join(&self.file_name);
        let shown = path.display().to_string();
        let freshness = self.freshness(folder);
        if freshness == Freshness::Foreign && !overwrite_foreign {
            return Err(Diagnostic::about(&shown, "Lookout did not write this file, so it was left alone"));
        }
        let warnings = self.dropped_names(folder, &shown);
        let fail = |error| io_fault(&shown, "export", &error);
        if let Some((name, text)) = &self.schema
            && fs::read(folder.join(name)).ok().as_deref() != Some(text.as_bytes())
        {
            write_atomically(&folder.join(name), text.as_bytes()).map_err(fail)?;
        }
        if freshness != Freshness::Current {
            write_atomically(&path, self.text.as_bytes()).map_err(fail)?;
        }
        Ok(warnings)
    }

    fn dropped_names(&self, folder: &Path, shown: &str) -> Vec<Diagnostic> {
        let load = if self.schema.is_some() { Preset::from_json } else { Preset::from_ron };
        let old = self.existing(folder).ok().and_then(|text| load(&self.file_name, &text).ok());
        let old = old.map(|preset| Needs::of(preset.def())).unwrap_or_default();
        let warn = |(kind, name)| {
            let message =
                format!("the {kind} `{name}` has gone since the last export; the game may still use it");
            lookout_schema::Problem::warning(lookout_schema::Path::default(), message).in_file(shown, "")
        };
        old.names().filter(|name| self.needs.names().all(|kept| kept != *name)).map(warn).collect()
    }
}
