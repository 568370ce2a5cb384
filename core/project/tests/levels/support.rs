use std::{fs, path::PathBuf};

use lookout_project::{FileId, Project, Resolved, Setup, Stock};
use lookout_sim::def::{LevelDef, ScenarioDef};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

/// A folder with a scenario in it.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().expect("a scratch folder"));
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        lookout_project::resolved(self.0.path()).join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect("room on disk");
        fs::write(path, text).expect("room on disk");
    }

    /// Opens a scenario with these fields.
    pub fn open(&self, fields: &str) -> (Project, FileId) {
        self.write("a.scenario.ron", format!("Scenario(format: 1, duration: 5.0,\n{fields})"));
        let stock = Stock::new([("sentry.preset.ron", "Preset(format: 1)")]);
        let project = Project::open(&self.path("a.scenario.ron"), stock).expect("it opens");
        let id = project.opened().cloned().expect("a file was opened");
        (project, id)
    }

    pub fn link(&self, link: &str) -> Resolved<Setup> {
        let (project, id) = self.open(&format!("level: ({link})"));
        project.document().scenario(&id, &[])
    }

    #[track_caller]
    pub fn scenario(&self, link: &str) -> ScenarioDef {
        self.link(link).to_result().expect("the link works").def.clone()
    }

    #[track_caller]
    pub fn level(&self, link: &str) -> LevelDef {
        self.scenario(link).level
    }

    /// Every message, with the folder left out.
    pub fn messages(&self, link: &str) -> Vec<String> {
        let found = self.link(link).diagnostics;
        let folder = self.path("").display().to_string();
        found.iter().map(|it| it.to_string().replace(&folder, "")).collect()
    }

    #[track_caller]
    pub fn assert_says(&self, link: &str, expected: &str) {
        let messages = self.messages(link);
        assert!(messages.iter().any(|it| it.starts_with(expected)), "{messages:#?}");
    }
}

pub fn is_solid(level: &LevelDef, x: f32, y: f32) -> bool {
    level.walls.iter().any(|wall| wall.fills([x, y].into()))
}

/// Each cell as `#` for a wall, `-` for cover, `~` for what hides nothing, or `.`, in rows joined by spaces.
pub fn drawn(level: &LevelDef, columns: usize, rows: usize) -> String {
    let cell = |column: usize, row: usize| {
        let centre = [column as f32 + 0.5, -(row as f32 + 0.5)];
        match level.walls.iter().rfind(|wall| wall.fills(centre.into())).map(|wall| wall.height) {
            None => '.',
            Some(None) => '#',
            Some(Some(0.0)) => '~',
            Some(Some(_)) => '-',
        }
    };
    Vec::from_iter((0..rows).map(|row| String::from_iter((0..columns).map(|column| cell(column, row)))))
        .join(" ")
}

/// A Moving AI map from rows joined by spaces.
pub fn grid_map(rows: &str) -> String {
    let rows: Vec<_> = rows.split(' ').collect();
    format!("type octile\nheight {}\nwidth {}\nmap\n{}\n", rows.len(), rows[0].len(), rows.join("\n"))
}

/// A Tiled map of 3 by 2 tiles of 10 pixels. Its body starts on line 2.
pub fn tmx(body: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='3' height='2' tilewidth='10' tileheight='10'>\n{body}\n</map>"
    )
}

pub fn layer(name: &str, csv: &str) -> String {
    format!("<layer name='{name}' width='3' height='2'><data encoding='csv'>{csv}</data></layer>")
}

pub fn properties(values: &[(&str, &str)]) -> String {
    let listed = values.iter().map(|(name, value)| format!("<property name='{name}' value='{value}'/>"));
    format!("<properties>{}</properties>", String::from_iter(listed))
}

/// An object layer with one box in each cell of the first row. Each has these attributes and contents.
pub fn box_layer(name: &str, objects: &[(&str, &str)]) -> String {
    let boxes = objects.iter().enumerate().map(|(column, (attributes, contents))| {
        format!("<object x='{}' width='10' height='10' {attributes}>{contents}</object>", 10 * column)
    });
    format!("<objectgroup name='{name}'>{}</objectgroup>", String::from_iter(boxes))
}

/// `a.tmx` with such a layer, of boxes that have only attributes.
pub fn boxes(layer: &str, attributes: &[&str]) -> Folder {
    let objects = Vec::from_iter(attributes.iter().map(|&it| (it, "")));
    Folder::with(&[("a.tmx", &tmx(&box_layer(layer, &objects)))])
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
