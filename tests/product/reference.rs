//! Writes docs/settings.md from the settings' own descriptions, and fails when the page is out of date.

use std::{fmt::Write, fs};

use lookout_project::Kind;
use lookout_schema::{FIRST_FORMAT, Field, Node, Refers, Shape, print};

const INTRODUCTION: &str = "\
# Settings reference

Every field of every file. [Files](files.md) explains the syntax and inheritance, and [the model](model.md) what the
settings do together. This page is generated: `UPDATE_DOCS=1 cargo test --test product reference` writes it again.
";

fn since(format: u32) -> String {
    if format == FIRST_FORMAT { String::new() } else { format!(" Since format {format}.") }
}

/// Each struct and choice gets one table, under the first path that leads to it.
#[derive(Default)]
struct Page {
    text: String,
    titles: Vec<(*const (), String)>,
    waiting: Vec<(String, Shape)>,
}

impl Page {
    fn link(&mut self, identity: *const (), path: &str, shape: Shape) -> String {
        if !self.titles.iter().any(|(known, _)| *known == identity) {
            self.titles.push((identity, path.to_owned()));
            self.waiting.push((path.to_owned(), shape));
        }
        let title = &self.titles.iter().find(|(known, _)| *known == identity).unwrap().1;
        format!("[{}](#{})", title.rsplit('.').next().unwrap(), title.to_lowercase().replace('.', ""))
    }

    fn kind(&mut self, shape: Shape, field: &Field, path: &str) -> String {
        let unit = field.setting.unit.suffix();
        let number =
            field.setting.legal.map_or(format!("a number{}", unit.replace(' ', " in ")), |(least, most)| {
                format!("{least} to {most}{unit}")
            });
        match (shape, field.setting.refers) {
            (Shape::Bool, _) => "`true` or `false`".to_owned(),
            (Shape::Number, _) => number,
            (Shape::Whole, _) => format!("{number}, whole"),
            (Shape::Point, _) => "`(x, y)`".to_owned(),
            (Shape::NumberOrKey(Refers::Key(_)), _) => format!("{number}, or a parameter"),
            (Shape::NumberOrKey(_), _) => "a number, or a node".to_owned(),
            (Shape::Text, Some(Refers::Key(map))) => format!("a name in `{map}`"),
            (Shape::Text, Some(Refers::Outside(kind))) => format!("a {kind}'s name"),
            (Shape::Optional(inner), _) => format!("{}, or `None`", self.kind(inner(), field, path)),
            (Shape::List(inner), _) => format!("a list of {}", self.kind(inner(), field, path)),
            (Shape::Map(inner), _) => format!("{{ name: {} }}", self.kind(inner(), field, path)),
            (Shape::Struct(fields), _) => self.link(fields.as_ptr().cast(), path, shape),
            (Shape::Choice(variants), _) => self.link(variants.as_ptr().cast(), path, shape),
            _ => "text".to_owned(),
        }
    }

    fn row(&mut self, name: &str, field: &Field, path: &str) {
        let kind = self.kind((field.shape)(), field, &format!("{path}.{}", field.name));
        let short = |node: &Node| {
            print(&(field.shape)().sparse(node)).split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let default = match (&field.default, (field.shape)()) {
            (None, _) => "required".to_owned(),
            (Some(_), Shape::Struct(_) | Shape::Map(_) | Shape::List(_)) => String::new(),
            (Some(node), _) => format!("`{}`", short(node).replace("( ", "(").replace(", )", ")")),
        };
        writeln!(self.text, "| {name} | {kind} | {default} | {}{} |", field.help, since(field.since()))
            .unwrap();
    }

    fn table(&mut self, path: &str, shape: Shape) {
        let level = if path.contains('.') { "###" } else { "##" };
        let first = if matches!(shape, Shape::Choice(_)) { "choice" } else { "field" };
        write!(self.text, "\n{level} {path}\n\n| {first} | takes | default | meaning |\n|---|---|---|---|\n")
            .unwrap();
        match shape {
            Shape::Struct(fields) => {
                fields.iter().for_each(|field| self.row(&format!("`{}`", field.name), field, path))
            }
            Shape::Choice(variants) => {
                for variant in variants {
                    let only = variant.fields.first().filter(|_| variant.positional);
                    let takes = only
                        .map(|field| self.kind((field.shape)(), field, &format!("{path}.{}", field.name)))
                        .unwrap_or_default();
                    let since = since(variant.since());
                    writeln!(self.text, "| `{}` | {takes} | | {}{since} |", variant.name, variant.help)
                        .unwrap();
                    for field in variant.fields.iter().filter(|_| only.is_none()) {
                        self.row(&format!("`{}({}: …)`", variant.name, field.name), field, path);
                    }
                }
            }
            _ => unreachable!("only structs and choices are queued"),
        }
        for (path, shape) in std::mem::take(&mut self.waiting) {
            self.table(&path, shape);
        }
    }
}

#[test]
fn the_settings_page_is_current() {
    let mut page = Page { text: INTRODUCTION.to_owned(), ..Page::default() };
    for kind in Kind::ALL {
        page.table(kind.tag(), kind.shape());
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/settings.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, &page.text).unwrap();
    }
    let current = fs::read_to_string(path).is_ok_and(|text| text.lines().eq(page.text.lines()));
    assert!(current, "docs/settings.md is out of date; run this test with UPDATE_DOCS=1");
}

#[test]
fn the_examples_on_the_files_page_are_valid() {
    let page = include_str!("../../docs/files.md").replace("\r\n", "\n");
    let examples: Vec<_> =
        page.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let names = ["a.preset.ron", "b.layer.ron", "c.scenario.ron"];
    assert_eq!(examples.len(), names.len());
    let files: Vec<_> = names.into_iter().zip(examples).collect();
    let checked = crate::program::lookout(crate::program::folder(&files), "check .");
    assert_eq!(checked.err, "");
    checked.succeeded();
}
