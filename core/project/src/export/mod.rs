//! Self-contained presets, layers and level layouts for a game to load.

mod choice;
mod level;
mod needs;
mod origin;
mod pinned;
mod plan;
mod queries;

use std::{fs, io, path::Path};

use lookout_runtime::{Layer, Layout, Preset, QueryKind, def::LayoutDef};
use lookout_schema::{Described, Diagnostic, Entry, FIRST_FORMAT, Node, Value, decode, print, print_json};
pub use needs::Needs;
use origin::EXPORT_MARK;
pub(crate) use origin::{Origin, is_export, unmarked};
pub use plan::ExportPlan;
pub(crate) use plan::is_named_as_export;

use crate::{
    Document, ExportFormat, ExportTarget, FileId, Kind,
    disk::{clear_stale_temporaries, io_fault, warning, write_atomically},
    file::{LONGEST_TEXT, too_long},
};

/// How an export compares with what is in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The file that it is made from.
    pub source: FileId,
    needs: Needs,
    queries: Vec<QueryKind>,
    /// For JSON, the schema's file name and text.
    schema: Option<(String, String)>,
}

impl Document {
    /// Refuses a file that has errors, or whose name another has too.
    pub fn export(&self, id: &FileId, format: ExportFormat) -> Result<Export, Vec<Diagnostic>> {
        if let Some(clash) = self.name_clash(id) {
            return Err(vec![clash]);
        }
        let (mut file_type, mut queries) = (id.kind.file_type(), Vec::new());
        let (values, revision, needs) = match id.kind {
            Kind::Preset => {
                let preset = self.preset(id).to_result()?.clone();
                queries = preset.queries();
                (preset.def().settings(), preset.revision(), Needs::of(preset.def()))
            }
            Kind::Layer => {
                let layer = self.layer(id).to_result()?.clone();
                (layer.def().settings(), layer.revision(), Needs::default())
            }
            Kind::Scenario | Kind::Level => {
                let layout = self.layout(id)?;
                file_type = LayoutDef::FILE_TYPE;
                (layout.def().to_node(), layout.revision(), Needs::default())
            }
            Kind::Part | Kind::Outcomes | Kind::Project => {
                let message = "only presets, layers, scenarios and levels can be exported";
                return Err(vec![Diagnostic::about(&self.shown(id), message)]);
            }
        };
        let needed = file_type.format_needed(&values);
        let entries: Vec<_> =
            values.entries().iter().filter(|entry| entry.key != "extends").cloned().collect();
        let about = about(revision, &needs);
        let noun = file_type.tag().to_lowercase();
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
            ("json", text, Some((schema, file_type.json_schema(needed))))
        } else {
            let body = print(&Value::Fields(Some(file_type.tag().to_owned()), entries).into());
            ("ron", about.iter().map(comment).collect::<String>() + &body, None)
        };
        Ok(Export {
            file_name: format!("{}.{noun}.{extension}", id.name()),
            text,
            revision,
            source: id.clone(),
            needs,
            queries,
            schema,
        })
    }

    /// The exports that a target asks for. It refuses any that needs a newer format than the target is pinned to.
    pub fn exports_for(&self, target: &ExportTarget) -> Result<Vec<Export>, Vec<Diagnostic>> {
        let files = self.exported_to(target)?;
        let too_new: Vec<_> = files.iter().flat_map(|id| self.too_new_for(target, id)).collect();
        if !too_new.is_empty() {
            return Err(too_new);
        }
        files.iter().map(|id| self.export(id, target.file_type)).collect()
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

    /// Why Lookout would not read it back. With every value spelt out, it can pass a limit that its source keeps.
    fn unreadable(&self) -> Option<String> {
        let (name, bytes) = (&self.file_name, self.text.as_bytes());
        let fault = match self.source.kind {
            _ if bytes.len() > LONGEST_TEXT => return Some(too_long()),
            Kind::Layer => Layer::from_bytes(name, bytes).err(),
            Kind::Scenario | Kind::Level => Layout::from_bytes(name, bytes).err(),
            _ => Preset::from_bytes(name, bytes).err(),
        };
        Some(fault?.diagnostics().first()?.message.clone())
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
        clear_stale_temporaries(folder);
        let fail = |error| io_fault(&shown, "export", &error);
        if let Some((name, text)) = &self.schema
            && fs::read(folder.join(name)).ok().as_deref() != Some(text.as_bytes())
        {
            write_atomically(&folder.join(name), text.as_bytes()).map_err(fail)?;
        }
        if freshness != Freshness::Current {
            write_atomically(&path, self.text.as_bytes()).map_err(fail)?;
        }
        self.list_queries(folder).map_err(fail)?;
        Ok(warnings)
    }

    fn dropped_names(&self, folder: &Path, shown: &str) -> Vec<Diagnostic> {
        let load = if self.schema.is_some() { Preset::from_json } else { Preset::from_ron };
        let old = self.existing(folder).ok().and_then(|text| load(&self.file_name, &text).ok());
        let old = old.map(|preset| Needs::of(preset.def())).unwrap_or_default();
        let warn = |(kind, name)| {
            warning(
                shown,
                format!("the {kind} `{name}` has gone since the last export; the game may still use it"),
            )
        };
        old.names().filter(|name| self.needs.names().all(|kept| kept != *name)).map(warn).collect()
    }
}
