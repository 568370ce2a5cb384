//! Classes and custom properties, and how they are inherited.

use std::{collections::BTreeMap, fs, path::PathBuf};

use lookout_schema::{Diagnostic, Name};

use super::{Import, element::Element, json};
use crate::import::labels::Description;

/// How many folders above the map's are searched for its Tiled project.
const FOLDERS_UP: usize = 3;

/// What one tile, template or object says of itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Properties {
    class: Option<String>,
    values: lookout_schema::Map<String>,
}

/// The default properties of each class.
#[derive(Default)]
pub(super) struct Classes(BTreeMap<String, Properties>);

impl Properties {
    pub fn of(element: &Element) -> Self {
        let mut own = Self { class: element.class().map(str::to_owned), ..Self::default() };
        own.add_listed("", element);
        own
    }

    fn add_listed(&mut self, prefix: &str, holder: &Element) {
        for property in holder.all("properties").flat_map(|list| &list.children) {
            self.add(prefix, property);
        }
    }

    /// A property that is of a class has members, which go by `property.member`.
    fn add(&mut self, prefix: &str, property: &Element) {
        let Some(name) = property.get("name").map(|name| format!("{prefix}{name:.300}")) else { return };
        let value = property.get("value").unwrap_or(property.text.trim());
        self.add_listed(&format!("{name:.300}."), property);
        for members in property.all("value") {
            self.add_members(&name, members);
        }
        self.values.insert(name.into(), value.to_owned());
    }

    /// JSON's form of the members.
    fn add_members(&mut self, name: &str, members: &Element) {
        for (member, value) in &members.attributes {
            self.values.insert(format!("{name:.300}.{member}").into(), value.clone());
        }
        for inner in &members.children {
            self.add_members(&format!("{name:.300}.{}", inner.tag), inner);
        }
    }
}

impl Classes {
    /// `sources` go from the farthest that a thing inherits from to the thing itself. The nearest wins.
    pub fn describe<'a>(&'a self, name: Option<&'a str>, sources: &[&'a Properties]) -> Description<'a> {
        let class = sources.iter().rev().find_map(|it| it.class.as_deref());
        let defaults = class.and_then(|class| self.0.get(class));
        let mut nearest = BTreeMap::<&Name, (usize, &str)>::new();
        let all = defaults.into_iter().chain(sources.iter().copied()).flat_map(|it| &it.values);
        nearest.extend(all.enumerate().map(|(order, (name, value))| (name, (order, value.as_str()))));
        let mut properties = Vec::from_iter(nearest);
        properties.sort_by_key(|(_, (order, _))| *order);
        let properties = properties.into_iter().map(|(name, (_, value))| (name.as_str(), value)).collect();
        Description { name, class, properties }
    }
}

impl Import<'_, '_> {
    /// A map does not say which project it is of, so the nearest counts.
    fn project_file(&self) -> Option<PathBuf> {
        self.file.path.ancestors().skip(1).take(FOLDERS_UP + 1).find_map(|folder| {
            let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
            paths.filter(|path| path.extension().is_some_and(|it| it == "tiled-project")).min()
        })
    }

    /// A map stores only the properties that differ from their class's, which are in the project.
    pub(super) fn read_classes(&mut self) -> Classes {
        let Some(path) = self.project_file() else { return Classes::default() };
        let project = self.reader.open(&path).and_then(|file| json::parse(&file, "project", &mut 0));
        let project = project.unwrap_or_else(|fault: Diagnostic| {
            let message = format!(
                "`{}` is skipped, so classes have no default properties: {}",
                fault.file, fault.message
            );
            let file = self.file;
            self.map.skip(|| file.warning(0, message));
            Element::default()
        });
        let class = |definition: &Element| {
            let mut defaults = Properties::default();
            definition.all("members").for_each(|member| defaults.add("", member));
            Some((definition.get("name")?.to_owned(), defaults))
        };
        Classes(project.all("propertyTypes").filter_map(class).collect())
    }
}
