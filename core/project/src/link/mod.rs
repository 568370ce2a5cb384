//! Follows a level's link, and adds what it leads to.

mod maps;

use std::path::{Component, Path as FilePath, PathBuf};

use lookout_schema::{Described, Diagnostic, Entry, Node, Path, Problem, Value, read};
use lookout_sim::def::{GuardDef, LevelDef, ObjectKind, TargetDef};

use crate::{
    Document, FileId, Imported, Kind,
    import::{Content, Shelf, beside},
    resolved::capped,
};

impl Document {
    /// Where one of the project's files is, or would be once it is saved.
    pub fn path_of(&self, id: &FileId) -> PathBuf {
        let path = self.shelf.root.join(id.path());
        // Its folder may be a link, which paths that lead to the file have resolved.
        path.file_name().map_or(path.clone(), |name| beside(&path, &name.to_string_lossy()))
    }

    /// The file that a scenario's level links.
    pub fn link_of(&self, scenario: &FileId) -> Option<PathBuf> {
        self.path_at(scenario, "level.file")
    }

    /// The picture that a scenario lays under its level.
    pub fn picture_of(&self, scenario: &FileId) -> Option<PathBuf> {
        self.path_at(scenario, "level.picture.file")
    }

    fn path_at(&self, holder: &FileId, setting: &str) -> Option<PathBuf> {
        Some(self.linked_path(holder, self.tree(holder).ok()?.at(&Path::dotted(setting))?.text()?))
    }

    /// Where a path leads that is written in one of the project's files.
    pub fn linked_path(&self, holder: &FileId, written: &str) -> PathBuf {
        beside(&self.path_of(holder), written)
    }

    /// How `holder` should write a path: from its own folder where it can, so that the project can move.
    pub fn link_text(&self, holder: &FileId, path: &FilePath) -> String {
        let holder = self.path_of(holder);
        link_from(holder.parent().unwrap_or(&holder), path)
    }

    /// The same document in another folder, with its links still leading where they did.
    pub(crate) fn moved_to(&self, root: &FilePath) -> Self {
        let mut moved = self.clone();
        moved.shelf = Shelf::new(root.to_owned());
        let links = ["level.file", "level.picture.file", "file", "picture.file"];
        for (id, link) in self.files().flat_map(|id| links.iter().map(move |link| (id, link))) {
            let Some(path) = self.path_at(id, link) else { continue };
            if self.own_at(&path).is_none() {
                let text = Value::Text(moved.link_text(id, &path));
                moved = moved.with_value(id, &Path::dotted(link), text.into()).unwrap_or(moved);
            }
        }
        moved
    }

    fn own_at(&self, path: &FilePath) -> Option<&FileId> {
        self.files()
            .find(|id| FilePath::new(id.path()).file_name() == path.file_name() && self.path_of(id) == path)
    }

    /// What the link of a level in `holder` brings. Faults in the linked files go to `found`.
    pub fn import(&self, holder: &FileId, link: &LevelDef, found: &mut Vec<Diagnostic>) -> Imported {
        let Some(written) = &link.file else { return Imported::default() };
        let path = self.linked_path(holder, written);
        let own = self.own_at(&path).filter(|_| holder.kind != Kind::Level);
        // A level of the project counts as it is now, unsaved edits and all.
        let content = match own.and_then(|id| self.source(id)) {
            Some(source) => source.unreadable.clone().map_or_else(|| Ok(Content::Level(source.clone())), Err),
            None if holder.kind == Kind::Level => self.map(&path, link.level_name.as_ref()).map(Content::Map),
            None => self.shelved(&path, link.level_name.as_ref()),
        };
        match content {
            Ok(Content::Map(map)) => {
                found.extend_from_slice(map.skipped());
                map.build(link)
            }
            Ok(Content::Level(source)) => {
                let mut problems = Vec::new();
                let tree = source.tree(Kind::Level).map_err(|problem| problems.push(problem)).ok();
                let imported = tree.and_then(|tree| self.level_file(&path, tree, &mut problems, found));
                let placed = capped(problems).map(|it| tree.into_iter().fold(it, Problem::within));
                found.extend(placed.map(|it| it.in_file(&self.shown_path(&path), &source.text)));
                imported.unwrap_or_default()
            }
            // A file that is not there has no line to point at, and the mistake is the link's.
            Err(_) if !path.exists() => {
                let message = format!("cannot read `{written}`: there is no such file");
                Imported {
                    problems: vec![Problem::error(Path::dotted("file"), message)],
                    ..Imported::default()
                }
            }
            Err(fault) => {
                found.push(fault);
                Imported::default()
            }
        }
    }

    fn level_file(
        &self,
        path: &FilePath,
        tree: &Node,
        problems: &mut Vec<Problem>,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Imported> {
        let mut level = read::<LevelDef>(tree).map_err(|wrong| problems.extend(wrong)).ok()?;
        let own_problems = level.problems(&Path::default());
        let sound = !own_problems.iter().any(Problem::is_error);
        problems.extend(own_problems);
        // An absolute path stands for itself wherever it is joined on.
        let holder = FileId::own(&path.to_string_lossy(), Kind::Level);
        let mut imported = self.import(&holder, &level, found);
        problems.append(&mut imported.problems);
        if level.file.is_some() {
            let mut with_named = tree.clone();
            imported.add_named_objects(&mut with_named);
            level = LevelDef::from_node(&with_named)?;
        }
        level.add_scenery(&imported.level);
        if let Some(picture) = &mut level.picture {
            picture.file = beside(path, &picture.file).display().to_string();
        }
        sound.then_some(Imported { level, ..imported })
    }

    /// The link of a scenario's level, followed. Its problems have their paths in the scenario.
    pub(crate) fn import_into(
        &self,
        scenario: &FileId,
        tree: &Node,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Imported> {
        let link = read::<LevelDef>(tree.get("level").filter(|level| level.get("file").is_some())?).ok()?;
        let mut imported = self.import(scenario, &link, found);
        for problem in &mut imported.problems {
            problem.path = Path([Path::dotted("level").0, problem.path.0.clone()].concat());
        }
        // One message at the link says it better than one for each guard.
        let missing = |preset| self.find(Kind::Preset, preset).err();
        for (index, choice) in link.guards_from.iter().enumerate() {
            if let Some(message) = missing(&choice.preset) {
                let path = Path::dotted("level.guards_from").index(index).key("preset");
                imported.problems.push(Problem::error(path, message));
                imported.guards.retain(|guard| guard.preset != choice.preset);
            }
        }
        Some(imported)
    }
}

impl Imported {
    /// A scenario's tree with the linked things that have names, so that its scripts can refer to them.
    /// They come after its own, and one of its own replaces a linked one of the same name.
    pub fn with_named(&self, scenario: &Node) -> Node {
        let mut tree = scenario.clone();
        append(&mut tree, "guards", self.guards.iter().map(GuardDef::to_node));
        append(&mut tree, "targets", self.targets.iter().map(TargetDef::to_node));
        if let Some(level) = tree.get_mut("level") {
            self.add_named_objects(level);
        }
        tree
    }

    fn add_named_objects(&self, level: &mut Node) {
        for kind in ObjectKind::all().filter(|kind| kind.is_in_level() && kind.names().is_some()) {
            append(level, kind.key(), self.level.nodes_of(kind).into_iter());
        }
    }
}

fn append(parent: &mut Node, key: &str, items: impl Iterator<Item = Node>) {
    if parent.get(key).is_none() {
        parent
            .entries_mut()
            .into_iter()
            .for_each(|it| it.push(Entry::new(key, Value::List(Vec::new()).into())));
    }
    let Some(list) = parent.get_mut(key).and_then(Node::items_mut) else { return };
    let taken: Vec<_> = list.iter().filter_map(|item| Some(item.get("name")?.text()?.to_owned())).collect();
    let name_is_free = |item: &Node| {
        item.get("name").and_then(Node::text).is_none_or(|it| !taken.iter().any(|own| own == it))
    };
    list.extend(items.filter(name_is_free));
}

/// How a file in `folder` should write a path.
pub(crate) fn link_from(folder: &FilePath, path: &FilePath) -> String {
    let shared = folder.components().zip(path.components()).take_while(|(a, b)| a == b);
    let (count, in_common) = shared.fold((0, false), |(count, named), (part, _)| {
        (count + 1, named || matches!(part, Component::Normal(_)))
    });
    if !in_common && path.is_absolute() {
        return path.display().to_string();
    }
    let up = folder.components().skip(count).map(|_| "..".into());
    Vec::from_iter(up.chain(path.iter().skip(count).map(|part| part.to_string_lossy()))).join("/")
}
