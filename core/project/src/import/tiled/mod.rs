//! Tiled maps, with their tilesets and templates, in XML or JSON or a mix.

mod cells;
mod element;
mod json;
mod layers;
mod objects;
mod properties;
mod shape;
mod tileset;
mod unread;
mod xml;

use std::{collections::BTreeMap, path::PathBuf, rc::Rc};

use element::Element;
use glam::DVec2;
use layers::Layer;
use lookout_schema::Diagnostic;
use properties::{Classes, Properties};
use tileset::{Tileset, Tilesets};

use super::{
    Map,
    source::{Reader, Text},
};

/// A map that is being read.
struct Import<'a, 'r> {
    file: &'a Text,
    reader: &'a mut Reader<'r>,
    map: Map,
    /// The size of a cell in pixels.
    tile: DVec2,
    tilesets: Tilesets,
    classes: Classes,
    cells_read: usize,
    /// Other files, each read once. One that is missing is there as a blank.
    tileset_files: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<String, Rc<Template>>,
}

/// An object that others take their values from.
#[derive(Default)]
struct Template {
    object: Element,
    properties: Properties,
    bytes: usize,
    tilesets: Tilesets,
}

pub(super) fn read(file: &Text, reader: &mut Reader) -> Result<Map, Diagnostic> {
    let root = parse(file, "map", &mut reader.items)?;
    let fail = |message: String| file.error(root.at, message);
    if let Some(other) = root.get("orientation").filter(|&it| it != "orthogonal") {
        return Err(fail(format!("{other} maps are not supported; Lookout reads orthogonal ones")));
    }
    let tile = root.pair("tilewidth", "tileheight").map_err(fail)?;
    if tile.min_element() < 1.0 {
        return Err(fail("a Tiled map needs a `tilewidth` and a `tileheight` of 1 or more".to_owned()));
    }
    let mut import = Import {
        file,
        reader,
        map: Map::default(),
        tile,
        tilesets: Tilesets::default(),
        classes: Classes::default(),
        cells_read: 0,
        tileset_files: BTreeMap::new(),
        templates: BTreeMap::new(),
    };
    if !matches!(root.get("infinite"), Some("1" | "true")) {
        root.pair("width", "height").and_then(|size| import.map.reach(DVec2::ZERO, size)).map_err(fail)?;
    }
    import.map.oblong_tile = (tile.x != tile.y).then_some(tile);
    unread::warn(&root, file, &mut import.map);
    import.classes = import.read_classes();
    import.tilesets = import.tilesets_of(&root, file)?;
    import.add_layers(&root, &Layer { labels: Vec::new(), offset: DVec2::ZERO })?;
    Ok(import.map)
}

impl Import<'_, '_> {
    /// A file that `holder` names at `at`. The map can do without one that is not there.
    fn open(&mut self, holder: &Text, at: usize, name: &str, loss: &str) -> Option<Text> {
        let opened = self.reader.open(&holder.beside(name));
        let note = |fault: Diagnostic| {
            holder.warning(at, format!("`{name}` is skipped, so {loss}: {}", fault.message))
        };
        opened.map_err(|fault| self.map.skip(|| note(fault))).ok()
    }

    fn parse(&mut self, file: &Text, tag: &str) -> Result<Element, Diagnostic> {
        self.reader.count(file.text.len()).map_err(|message| file.error(0, message))?;
        parse(file, tag, &mut self.reader.items).inspect(|root| unread::warn(root, file, &mut self.map))
    }

    fn tilesets_of(&mut self, parent: &Element, file: &Text) -> Result<Tilesets, Diagnostic> {
        let mut tilesets = Tilesets::default();
        for entry in parent.all("tileset") {
            let first = entry.whole("firstgid").map_err(|message| file.error(entry.at, message))?;
            let tileset = match entry.get("source") {
                Some(name) => self.tileset_file(file, entry.at, name)?,
                None => Rc::new(Tileset::read(entry, file)?),
            };
            tilesets.0.insert(first.unwrap_or(1), tileset);
        }
        Ok(tilesets)
    }

    fn tileset_file(&mut self, holder: &Text, at: usize, name: &str) -> Result<Rc<Tileset>, Diagnostic> {
        let path = holder.beside(name);
        if let Some(known) = self.tileset_files.get(&path) {
            return Ok(Rc::clone(known));
        }
        let tileset = match self.open(holder, at, name, "its tiles have no classes or collision shapes") {
            Some(file) => Tileset::read(&self.parse(&file, "tileset")?, &file)?,
            None => Tileset::missing(),
        };
        Ok(Rc::clone(self.tileset_files.entry(path).or_insert(Rc::new(tileset))))
    }

    fn template(&mut self, at: usize, name: &str) -> Result<Rc<Template>, Diagnostic> {
        if let Some(known) = self.templates.get(name) {
            self.reader.count(known.bytes).map_err(|message| self.file.error(at, message))?;
            return Ok(Rc::clone(known));
        }
        let mut template = Template::default();
        if let Some(file) = self.open(self.file, at, name, "its objects have no class or shape") {
            let root = self.parse(&file, "template")?;
            template.bytes = file.text.len();
            template.tilesets = self.tilesets_of(&root, &file)?;
            template.object = root.child("object").cloned().unwrap_or_default();
            template.properties = Properties::of(&template.object);
        }
        Ok(Rc::clone(self.templates.entry(name.to_owned()).or_insert(Rc::new(template))))
    }
}

/// Reads a file in either notation, whose outermost element must be a `tag`.
fn parse(file: &Text, tag: &str, items: &mut usize) -> Result<Element, Diagnostic> {
    let is_json = file.text.trim_start().starts_with('{');
    let root = if is_json { json::parse(file, tag, items)? } else { xml::parse(file, items)? };
    if root.tag == tag { Ok(root) } else { Err(file.error(root.at, format!("this is not a Tiled {tag}"))) }
}
