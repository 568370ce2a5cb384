//! Changes to a document. Each gives a new one, with comments and layout kept.

use lookout_runtime::def::NameKind;
use lookout_schema::{Described, Entry, Node, Path, Place, Value, print, remove, rewrite, walk};

use crate::{
    Document, FileId, Kind, PartDef, ProjectDef, export::unmarked, names, placement::placed_by_name,
};

const LONGEST_NAME: usize = 120;

impl Document {
    /// Makes the file resolve to `values`, by the smallest change of its text. A stock file is copied first.
    pub fn with_values(&self, id: &FileId, values: &Node) -> Result<Self, String> {
        let resolved = self.examine(id);
        let (Some(sheet), Some(text)) = (resolved.sheet, self.text_to_edit(id)) else {
            return Err(resolved
                .diagnostics
                .first()
                .map_or_else(|| format!("`{id}` is gone"), ToString::to_string));
        };
        let own = if id.kind == Kind::Part { PartDef::values_among(values) } else { None };
        let values = own.as_ref().unwrap_or(values);
        if sheet.values == *values {
            return Ok(self.clone());
        }
        let inherited = sheet.parent.as_ref().map(|(_, values)| values);
        let text =
            rewrite(&text, sheet.shape, inherited, &sheet.values, &placed_by_name(&sheet.values, values))
                .map_err(|problem| problem.message)?;
        Ok(self.with_text(id, text))
    }

    /// Sets the one value at `path`. What names a relabelled state, or a scenario's renamed or removed thing,
    /// follows it.
    pub fn with_value(&self, id: &FileId, path: &Path, value: Node) -> Result<Self, String> {
        let old = self.examine(id).sheet.ok_or_else(|| format!("`{id}` cannot be read"))?.values;
        let mut values = old.clone();
        *values.at_mut(path).ok_or_else(|| format!("`{id}` has no `{path}`"))? = value;
        if id.kind == Kind::Scenario {
            lookout_sim::def::mend_references(&old, &mut values)?;
            lookout_sim::def::carry_gaps(&old, &mut values);
        }
        Ok(self.with_values(id, &values)?.with_value_followed(self, &id.editable(), path))
    }

    /// Whether a variant's own text says something at `path`.
    pub fn overrides(&self, id: &FileId, path: &Path) -> bool {
        self.tree(id).is_ok_and(|tree| tree.at(path).is_some())
    }

    /// Takes a variant's own entry out, so that it inherits again.
    pub fn without_override(&self, id: &FileId, path: &Path) -> Result<Self, String> {
        let text =
            remove(&self.text_to_edit(id).unwrap_or_default(), path).map_err(|problem| problem.message)?;
        Ok(self.with_text(id, text))
    }

    /// Gives a variant its parent's value at `path` again.
    ///
    /// A graph node or a list is overridden whole, so its override goes once nothing in it differs.
    pub fn with_inherited(&self, id: &FileId, path: &Path) -> Result<Self, String> {
        let sheet = self.examine(id).sheet.ok_or_else(|| format!("`{id}` cannot be read"))?;
        let (mut values, parent) = (sheet.values, sheet.parent.map(|(_, values)| values));
        let root = Place::root(&values, sheet.shape);
        let mut above = (0..path.0.len()).map(|depth| Path(path.0[..depth].to_vec()));
        let whole = above.find(|above| root.at(above).is_some_and(|place| !place.shape.merges()));
        let Some(whole) = whole else { return self.without_override(id, path) };
        let inherited = |path| parent.as_ref().and_then(|parent| parent.at(path));
        let (own, inherited_part) =
            values.at_mut(path).zip(inherited(path)).ok_or_else(|| format!("`{id}` inherits no `{path}`"))?;
        *own = inherited_part.clone();
        match values.at(&whole) == inherited(&whole) {
            true => self.without_override(id, &whole),
            false => self.with_values(id, &values),
        }
    }

    pub fn with_settings(&self, settings: &ProjectDef) -> Result<Self, String> {
        let id = self.settings_file();
        let document = if self.has(&id) {
            self.clone()
        } else {
            self.with_text(&id, text_of(Kind::Project, &ProjectDef::default()))
        };
        document.with_values(&id, &settings.to_node())
    }

    /// Says why `name` will not do for a new file of this kind, if it will not.
    pub fn check_name(&self, kind: Kind, name: &str) -> Result<(), String> {
        let fault = match name {
            "" => "Type a name.".to_owned(),
            _ if names::has_forbidden_character(name) => {
                "A name cannot contain / \\ : * ? \" < > or |.".to_owned()
            }
            _ if name.starts_with('.') || name.trim() != name => {
                "A name cannot begin with a dot, or begin or end with a space.".to_owned()
            }
            _ if name.len() > LONGEST_NAME => "That name is too long.".to_owned(),
            _ if names::is_reserved_on_windows(name) => {
                "Windows does not allow that name for a file.".to_owned()
            }
            _ if self.own(kind).iter().any(|id| names::folded(id.name()) == names::folded(name)) => {
                format!("There is already a {} named {name}.", kind.noun())
            }
            _ => return Ok(()),
        };
        Err(fault)
    }

    /// `wish`, with a number after it if a file of this kind has that name already.
    pub fn free_name(&self, kind: Kind, wish: &str) -> String {
        let taken: Vec<_> = self.available(kind).iter().map(|id| names::folded(id.name())).collect();
        let free = |name: &String| !taken.contains(&names::folded(name));
        let numbered = (2..).map(|number| format!("{wish}-{number}"));
        std::iter::once(wish.to_owned()).chain(numbered).find(free).unwrap_or_default()
    }

    /// Adds a file beside the others of its kind.
    pub fn with_new(&self, kind: Kind, name: &str, def: &impl Described) -> Result<(Self, FileId), String> {
        self.add(kind, name, text_of(kind, def))
    }

    fn add(&self, kind: Kind, name: &str, text: String) -> Result<(Self, FileId), String> {
        self.check_name(kind, name)?;
        let is_near = |id: &FileId| id.name() != name && names::folded(id.name()) == names::folded(name);
        if let Some(stock) = self.available(kind).into_iter().find(is_near).filter(|_| kind != Kind::Scenario)
        {
            return Err(format!(
                "The stock {} is spelt {stock}. Spell it so, or choose another name.",
                kind.noun()
            ));
        }
        let id = self
            .own(kind)
            .into_iter()
            .find(|id| self.is_source(id))
            .unwrap_or_else(|| FileId::own("", kind))
            .sibling(name);
        Ok((self.with_text(&id, text).with_own_parents(&id), id))
    }

    /// Adds a preset that inherits everything from `parent`.
    pub fn with_variant(&self, parent: &FileId, name: &str) -> Result<(Self, FileId), String> {
        let mut def = lookout_runtime::def::PresetDef::default();
        def.extends = Some(parent.name().into());
        self.with_new(Kind::Preset, name, &def)
    }

    /// Makes a variant inherit from another preset. Its overrides stay.
    pub fn with_parent(&self, id: &FileId, parent: &FileId) -> Result<Self, String> {
        let span = self.tree(id).ok().and_then(|tree| tree.get("extends")?.span);
        let span = span.ok_or_else(|| format!("{id} is not a variant."))?;
        let edited = self.with_spans_replaced(id, [(span, parent.name().to_owned())]);
        edited.lineage(&id.editable()).map_err(|fault| fault.message)?;
        Ok(edited.with_own_parents(&id.editable()))
    }

    /// The project's files whose texts are not those that they had in `before`.
    pub fn changed_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = &'a FileId> {
        self.files().filter(|id| before.has(id) && before.source(id) != self.source(id))
    }

    /// Adds a copy, comments and all.
    pub fn with_copy(&self, of: &FileId, name: &str) -> Result<(Self, FileId), String> {
        self.add(of.kind, name, unmarked(self.text(of).unwrap_or_default()))
    }

    /// Copies in the stock presets and parts that `id` is made from, so that a newer Lookout cannot retune it.
    fn with_own_parents(self, id: &FileId) -> Self {
        let line = if id.kind == Kind::Preset { self.lineage(id).unwrap_or_default() } else { Vec::new() };
        let hidden = |stock: &FileId| line.iter().any(|own| !own.stock && own.name() == stock.name());
        let stock = line.iter().filter(|file| file.stock && !hidden(file));
        let document = stock.fold(self.clone(), |document, file| {
            document.with_text(file, self.text(file).unwrap_or_default().to_owned())
        });
        line.iter().fold(document, Self::with_own_parts)
    }

    #[must_use]
    pub fn without(&self, id: &FileId) -> Self {
        self.with_files(|files| drop(files.remove(id)))
    }

    /// Deletes a file, and with a scenario its approved outcomes.
    #[must_use]
    pub fn with_deletion(&self, id: &FileId) -> Self {
        if id.kind == Kind::Scenario {
            self.without(id).without(&self.outcomes_of(id))
        } else {
            self.without(id)
        }
    }

    /// Renames a file, and updates every file that names it.
    pub fn with_rename(&self, id: &FileId, name: &str) -> Result<(Self, FileId), String> {
        self.without(id).check_name(id.kind, name)?;
        let renamed = id.sibling(name);
        let mut document =
            self.with_deletion(id).with_text(&renamed, self.text(id).unwrap_or_default().to_owned());
        if let Some(text) = self.text(&self.outcomes_of(id)).filter(|_| id.kind == Kind::Scenario) {
            document = document.with_text(&renamed.outcomes(), text.to_owned());
        }
        for user in self.mentioners(id) {
            // A level is linked by its path, and everything else by its name.
            let name =
                if id.kind == Kind::Level { &self.link_text(&user, &self.path_of(&renamed)) } else { name };
            let (Ok(old), Some(text)) = (self.tree(&user), self.text_to_edit(&user)) else { continue };
            let mut new = old.clone();
            for path in self.mentions(&user, id) {
                if let Some(node) = new.at_mut(&path) {
                    node.value = Value::Text(name.to_owned());
                }
            }
            let text =
                rewrite(&text, user.kind.shape(), None, old, &new).map_err(|problem| problem.message)?;
            document = document.with_text(&user, text);
        }
        Ok((document, renamed))
    }

    /// The project's files that need `id`. Approved outcomes and other layers name layers, but can do without them.
    pub fn users(&self, id: &FileId) -> Vec<FileId> {
        self.mentioners(id).filter(|user| !matches!(user.kind, Kind::Outcomes | Kind::Layer)).collect()
    }

    fn mentioners(&self, id: &FileId) -> impl Iterator<Item = FileId> {
        self.files().filter(move |user| *user != id && !self.mentions(user, id).is_empty()).cloned()
    }

    /// The project's files that a change to `id` would touch, directly or through variants.
    pub fn affected_by(&self, id: &FileId) -> Vec<FileId> {
        let mut touched = vec![id.clone()];
        let mut next = 0;
        while let Some(file) = touched.get(next) {
            let users: Vec<_> = self.users(file).into_iter().filter(|user| !touched.contains(user)).collect();
            touched.extend(users);
            next += 1;
        }
        touched.split_off(1)
    }

    fn mentions(&self, user: &FileId, id: &FileId) -> Vec<Path> {
        if id.kind == Kind::Level && self.link_of(user) == Some(self.path_of(id)) {
            return vec![Path::dotted("level.file")];
        }
        let named = [
            (Kind::Preset, NameKind::Preset),
            (Kind::Part, NameKind::Part),
            (Kind::Layer, NameKind::Layer),
            (Kind::Scenario, NameKind::Scenario),
        ];
        let named = named.into_iter().find(|(kind, _)| *kind == id.kind);
        named.map(|(_, kind)| self.uses_of(user, kind, id.name())).unwrap_or_default()
    }

    /// Where a file's own text names something outside it: a preset, a relay, a state.
    pub(crate) fn uses_of(&self, user: &FileId, kind: NameKind, name: &str) -> Vec<Path> {
        let mut paths = Vec::new();
        // A name with a quote, a backslash or an accent may be spelt otherwise in the text.
        let may_use = |text: &str| text.contains(name) || name.contains(['"', '\\']) || !name.is_ascii();
        let Some(tree) = self.tree(user).ok().filter(|_| self.text(user).is_some_and(may_use)) else {
            return paths;
        };
        walk(&Place::root(tree, user.kind.shape()), &mut |place| {
            if NameKind::of(place) == Some(kind) && place.node.text() == Some(name) {
                paths.push(place.path.clone());
            }
        });
        paths
    }
}

/// A new file that says only what differs from the defaults.
pub(crate) fn text_of<D: Described>(kind: Kind, def: &D) -> String {
    let sparse = D::shape().sparse(&def.to_node());
    let format = Entry::new("format", kind.file_type().format_needed(&sparse).to_node());
    let settings = sparse.entries().iter().filter(|entry| entry.key != "format").cloned();
    let entries = std::iter::once(format).chain(settings).collect();
    print(&Value::Fields(Some(kind.tag().to_owned()), entries).into())
}
