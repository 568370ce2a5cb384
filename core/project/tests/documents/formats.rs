//! Formats grow without changing what older releases read and wrote.

use std::{collections::BTreeSet, fs, path::PathBuf};

use lookout_project::{ExportFormat, Kind, Project};
use lookout_schema::{Described, Field, FileType, Map, Migration, Node, Shape, described, print, read};

use crate::support::stock;

fn frozen(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../tests/frozen", path].iter().collect()
}

/// The path of every field and variant that says it is of one format or older.
struct Inventory {
    format: u32,
    paths: BTreeSet<String>,
    /// The choices that lead here, because a condition contains conditions.
    within: Vec<*const ()>,
}

impl Inventory {
    fn of(format: u32) -> BTreeSet<String> {
        let mut inventory = Self { format, paths: BTreeSet::new(), within: Vec::new() };
        // Release 1 does not look for parts, whatever they say.
        let kinds = Kind::ALL.into_iter().filter(|kind| *kind != Kind::Part);
        kinds.for_each(|kind| inventory.shape(kind.shape(), kind.tag()));
        inventory.paths
    }

    fn shape(&mut self, shape: Shape, path: &str) {
        match shape {
            Shape::Optional(inner) | Shape::List(inner) | Shape::Map(inner) => self.shape(inner(), path),
            Shape::Struct(fields) => self.fields(fields, path),
            Shape::Choice(variants) if !self.within.contains(&variants.as_ptr().cast()) => {
                self.within.push(variants.as_ptr().cast());
                let format = self.format;
                for variant in variants.iter().filter(|variant| variant.since() <= format) {
                    let path = format!("{path}.{}", variant.name);
                    self.fields(&variant.fields, &path);
                    self.paths.insert(path);
                }
                self.within.pop();
            }
            _ => {}
        }
    }

    fn fields(&mut self, fields: &[Field], path: &str) {
        for field in fields {
            let path = format!("{path}.{}", field.name);
            if field.since() <= self.format {
                self.shape((field.shape)(), &path);
                self.paths.insert(path);
            } else {
                assert!(field.default.is_some(), "{path} needs a default, because older files lack it");
                assert!(field.since() <= lookout_schema::FORMAT, "{path} is newer than `FORMAT`");
            }
        }
    }
}

#[test]
fn a_field_or_variant_that_release_1_lacks_says_its_format() {
    let released = fs::read_to_string(frozen("format-1/fields.txt")).unwrap();
    let (released, now) = (released.lines().map(str::to_owned).collect(), Inventory::of(1));
    let (added, lost): (Vec<_>, Vec<_>) =
        (now.difference(&released).collect(), released.difference(&now).collect());
    assert!(added.is_empty(), "put `#[since({})]` on {added:#?}", lookout_schema::FORMAT);
    assert!(lost.is_empty(), "files of format 1 may say {lost:#?}");
}

described! {
    pub struct OldDog {
        format: u32 = 1,
        speed: f32 = 4.0,
        tricks: Map<OldTrick> = Map::new(),
    }

    pub enum OldTrick {
        Sit,
        Fetch { range: f32 = 9.0 },
    }

    pub struct Dog {
        format: u32 = 1,
        #[since(2)]
        nose: Nose = Nose::default(),
        speed: f32 = 4.0,
        tricks: Map<Trick> = Map::new(),
    }

    pub struct Nose {
        range: f32 = 0.0,
        wet: bool = true,
    }

    pub enum Trick {
        Sit {
            #[since(2)]
            seconds: f32 = 1.0,
        },
        Fetch { range: f32 = 9.0 },
        #[since(2)]
        Track { patience: f32 = 5.0 },
    }
}

const OLD_DOG: FileType = FileType::new("Dog", OldDog::shape, &[]);
const DOG: FileType = FileType::new("Dog", Dog::shape, &[]);

fn exported<D: Described>(file_type: FileType, text: &str) -> String {
    let def: D = read(&file_type.parse(text, 0).unwrap()).unwrap();
    print(&file_type.canonical(&def.to_node()))
}

#[test]
fn a_newer_setting_at_its_default_leaves_the_bytes_alone() {
    let old = exported::<OldDog>(OLD_DOG, r#"Dog(format: 1, tricks: {"a": Sit, "b": Fetch})"#);
    for text in [
        r#"Dog(format: 1, tricks: {"a": Sit, "b": Fetch})"#,
        r#"Dog(format: 2, nose: (wet: true), tricks: {"a": Sit(seconds: 1), "b": Fetch})"#,
    ] {
        assert_eq!(exported::<Dog>(DOG, text), old);
    }
    assert!(DOG.json_schema(2).contains("nose") && !DOG.json_schema(1).contains("nose"));
    assert!(DOG.json_schema(2).contains("Track") && !DOG.json_schema(1).contains("Track"));
}

#[test]
fn what_uses_something_newer_is_exported_with_its_format() {
    for (newer, spelt_out) in [
        ("nose: (range: 3)", "nose: (range: 3.0, wet: true)"),
        (r#"tricks: {"a": Sit(seconds: 2)}"#, "Sit(seconds: 2.0)"),
        (r#"tricks: {"a": Track}"#, "Track(patience: 5.0)"),
    ] {
        let text = exported::<Dog>(DOG, &format!("Dog(format: 1, {newer})"));
        assert!(text.contains("format: 2,") && text.contains(spelt_out), "{text}");
    }
}

fn upgraded(file_type: FileType, text: &str) -> Option<String> {
    file_type.upgrade(text, &file_type.parse(text, 0).unwrap())
}

#[test]
fn the_format_is_raised_only_in_a_text_that_says_something_newer() {
    assert_eq!(upgraded(DOG, "Dog(format: 1, speed: 2)"), None);
    assert_eq!(upgraded(DOG, "Dog(format: 2, speed: 2)"), None);
    // Even at its default, an older release would not know the field.
    let raised = upgraded(DOG, "Dog( format:1 , /* mine */ nose: ())");
    assert_eq!(raised.unwrap(), "Dog( format:2 , /* mine */ nose: ())");
}

#[test]
fn an_older_file_is_read_and_edited_through_its_migrations() {
    fn rename_pace(dog: &mut Node) {
        for entry in dog.entries_mut().unwrap().iter_mut().filter(|entry| entry.key == "pace") {
            entry.key = "speed".to_owned();
        }
    }
    const MIGRATED: FileType = FileType::new("Dog", Dog::shape, &[Migration::new(2, rename_pace)]);
    let speed = |document: Node| read::<Dog>(&document).map(|dog| dog.speed).ok();

    assert_eq!(speed(MIGRATED.parse("Dog(format: 1, pace: 7)", 0).unwrap()), Some(7.0));
    assert_eq!(speed(MIGRATED.parse_json(r#"{"format": 1, "pace": 7}"#).unwrap()), Some(7.0));
    assert_eq!(speed(MIGRATED.parse("Dog(format: 1, speed: 7)", 0).unwrap()), Some(7.0));
    assert_eq!(speed(MIGRATED.parse("Dog(format: 2, pace: 7)", 0).unwrap()), None);

    let text = upgraded(MIGRATED, "// Rex\nDog(\n    format: 1,\n    pace: 7,\n)");
    assert_eq!(text.unwrap(), "// Rex\nDog(\n    format: 2,\n    speed: 7,\n)");
    assert_eq!(upgraded(MIGRATED, "Dog(format: 1, speed: 7)"), None);
}

#[test]
fn every_kind_of_file_is_read_in_each_format_up_to_the_newest() {
    for kind in Kind::ALL {
        let name =
            if kind == Kind::Project { "lookout.ron".to_owned() } else { format!("a.{}.ron", kind.noun()) };
        let required = if kind == Kind::Scenario { "duration: 1" } else { "" };
        for (format, is_read) in [(0, false), (1, true), (2, true), (3, false)] {
            let text = format!("{}(format: {format}, {required})", kind.tag());
            let (_folder, project) = crate::support::project(&[(&name, text.as_bytes())]);
            let id = project.document().files().next().unwrap();
            assert_eq!(project.document().examine(id).value.is_some(), is_read, "{text}");
        }
    }
}

#[test]
fn release_1s_presets_and_layers_keep_their_revisions_and_exported_bytes() {
    let project = Project::open(&frozen("format-1"), stock()).unwrap();
    let document = project.document();
    let sentry = document.preset(&document.find(Kind::Preset, "sentry").unwrap());
    assert_eq!(sentry.to_result().unwrap().revision(), 0xedf0_260d_47b8_cc0a);
    let files = [document.own(Kind::Preset), document.own(Kind::Layer)].concat();
    assert_eq!(files.len(), 9);
    for id in files {
        for file_type in [ExportFormat::Ron, ExportFormat::Json] {
            let export = document.export(&id, file_type).unwrap();
            let released = fs::read_to_string(frozen("format-1-exports").join(&export.file_name)).unwrap();
            assert_eq!(export.text, released.replace("\r\n", "\n"), "{}", export.file_name);
        }
    }
}
