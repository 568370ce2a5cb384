//! The rows and columns of a comparison, worked out from the document.

use std::{collections::BTreeMap, sync::Arc};

use lookout_project::{FileId, Kind, Sheet};
use lookout_runtime::def::{Behaviour, Change, HearingMode, LayerDef, PresetDef};
use lookout_schema::{Described, Node, Path, Place, Shape, Step, Value};

use crate::{
    editor::{session::Session, ui::form},
    text::words,
};

pub struct Table {
    /// The presets, then the layers.
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// What the other columns are held against: the first preset, or else the defaults.
    pub base: Node,
}

pub struct Column {
    pub file: FileId,
    pub content: Content,
}

pub enum Content {
    Preset(Arc<Sheet>),
    /// With what it makes of the first preset.
    Layer(Box<LayerDef>, Option<Node>),
    Unreadable,
}

pub struct Row {
    pub path: Path,
    pub section: String,
    pub name: String,
    pub help: String,
    /// The kind of value, as the first preset that has it describes it.
    pub shape: Shape,
    pub differs: bool,
}

/// Having no state at all is no different from having one without a label, as far as the label goes.
fn says_something(node: &&Node) -> bool {
    node.value != Value::None && node.value != Value::List(Vec::new())
}

impl Column {
    pub fn value(&self, path: &Path) -> Option<&Node> {
        let Content::Preset(sheet) = &self.content else { return None };
        sheet.values.at(path)
    }

    pub fn change(&self, path: &Path) -> Option<Change> {
        let Content::Layer(def, _) = &self.content else { return None };
        def.changes.get(path.to_string().as_str()).copied()
    }

    pub fn differs(&self, base: &Node, path: &Path) -> bool {
        match self.content {
            Content::Preset(_) => {
                self.value(path).filter(says_something) != base.at(path).filter(says_something)
            }
            _ => self.change(path).is_some(),
        }
    }
}

impl Table {
    pub fn new(session: &Session, files: &[FileId]) -> Self {
        let document = session.document().clone();
        let first = files.iter().find(|file| file.kind() == Kind::Preset);
        let preset = first.and_then(|file| document.preset(file).value.clone());
        let base = first.and_then(|file| session.sheet(file));
        let base = base.map_or_else(|| PresetDef::default().to_node(), |sheet| sheet.values.clone());
        let content = |file: &FileId| match file.kind() {
            Kind::Preset => session.sheet(file).map(Content::Preset),
            _ => {
                let both = preset.as_ref().zip(document.layer(file).value);
                let effect = both.map(|(preset, layer)| preset.with_layers(&[layer]).def().to_node());
                Some(Content::Layer(Box::new(session.def(file)?), effect))
            }
        };
        let column = |file: &FileId| Column {
            file: file.clone(),
            content: content(file).unwrap_or(Content::Unreadable),
        };
        let columns: Vec<_> = files.iter().map(column).collect();

        let mut rows = rows_of(&base);
        for column in &columns {
            let more = match &column.content {
                Content::Preset(sheet) => rows_of(&sheet.values),
                Content::Layer(def, _) => def.changes.keys().map(|key| Row::of_key(key)).collect(),
                Content::Unreadable => Vec::new(),
            };
            rows.extend(more);
        }
        let mut rows = merged(rows, &base);
        for row in &mut rows {
            row.differs = columns.iter().any(|column| column.differs(&base, &row.path));
        }
        Self { columns, rows, base }
    }
}

/// Each row once. What a later column adds goes after the rows that share most of its path.
fn merged(mut rows: Vec<Row>, preset: &Node) -> Vec<Row> {
    let sections = preset.entries().iter().map(|entry| vec![Step::Key(entry.key.clone())]);
    let mut first_seen: BTreeMap<_, _> = sections.zip(0..).collect();
    rows.sort_by_cached_key(|row| {
        let rank = |depth| {
            let next = first_seen.len();
            *first_seen.entry(row.path.0[..=depth].to_vec()).or_insert(next)
        };
        (0..row.path.0.len()).map(rank).collect::<Vec<_>>()
    });
    rows.dedup_by(|later, earlier| later.path == earlier.path);
    rows
}

fn rows_of(preset: &Node) -> Vec<Row> {
    let mut rows = Vec::new();
    for section in form::members(&Place::root(preset, PresetDef::shape())).filter(|it| it.shape.merges()) {
        collect(&section, &form::label(&section, None), "", &mut rows);
    }
    rows
}

fn collect(place: &Place, section: &str, above: &str, rows: &mut Vec<Row>) {
    for member in form::members(place) {
        let label = form::label(&member, Some(place));
        let name = if above.is_empty() { label } else { format!("{above} › {label}") };
        if !member.shape.merges() {
            let (path, help) = (member.path.clone(), form::help(&member, true));
            let section = section.to_owned();
            rows.push(Row { path, section, name: name.clone(), help, shape: member.shape, differs: false });
        }
        if member.shape.merges() && place.path == Path::dotted("machine") {
            // States and transitions are sections of their own, which keeps their rows' names short.
            collect(&member, &name, "", rows);
        } else if member.shape.merges() || has_own_rows(member.shape) {
            collect(&member, section, &name, rows);
        }
    }
}

/// Whether a choice's values are plain numbers that are worth comparing one by one.
pub fn has_own_rows(shape: Shape) -> bool {
    shape.is_choice::<Behaviour>() || shape.is_choice::<HearingMode>()
}

impl Row {
    /// For a layer's change to something that no preset on show has.
    fn of_key(key: &str) -> Self {
        let (section, name) = key.split_once('.').unwrap_or((key, key));
        let fields = PresetDef::shape().fields(&Value::None.into());
        let field = fields.iter().find(|field| field.name == section);
        Self {
            path: Path::dotted(key),
            section: field.map_or_else(|| words::setting(section), |field| field.label()),
            name: name.replace('.', " › "),
            help: String::new(),
            shape: Shape::Number,
            differs: false,
        }
    }

    /// "Sight: Range", for screen readers and undo steps.
    pub fn full_name(&self) -> String {
        format!("{}: {}", self.section, self.name)
    }

    pub fn matches(&self, search: &str) -> bool {
        let text = format!("{} {}", self.full_name(), words::setting(&self.path.to_string())).to_lowercase();
        search.split_whitespace().all(|word| text.contains(word))
    }
}
