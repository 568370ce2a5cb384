use std::{fs, path::Path};

use lookout_project::{Auditor, Document, FileId, Kind, Listing, Project, Stock};
use lookout_schema::{Described, Path as Setting};
use lookout_sim::analysis::Progress;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub fn stock() -> Stock {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../presets");
    let read = |path: &Path| {
        (path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap())
    };
    let files: Vec<_> = Listing::of(&root).files.iter().map(|path| read(path)).collect();
    Stock::new(files.iter().map(|(path, text)| (path.as_str(), text.as_str())))
}

/// A project in a folder of its own, with these files.
pub fn project(files: &[(&str, &[u8])]) -> (tempfile::TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let project = Project::open(folder.path(), stock()).unwrap();
    (folder, project)
}

pub fn preset(document: &Document, name: &str) -> FileId {
    document.find(Kind::Preset, name).unwrap()
}

pub fn set(project: &mut Project, name: &str, setting: &str, value: f32) {
    let document = project.document();
    let edited = document.with_value(&preset(document, name), &Setting::dotted(setting), value.to_node());
    project.apply(setting, edited.unwrap());
}

pub fn seeded(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

/// The stock files, and a preset with each of these names and fields.
pub fn with_presets(presets: &[(&str, &str)]) -> Document {
    let file = |(name, fields)| (format!("{name}.preset.ron"), format!("Preset(format: 1,\n{fields})"));
    let files: Vec<_> = presets.iter().copied().map(file).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
    project(&files).1.document().clone()
}

/// All that `lookout check` warns of in a project of these files, each as its file, its place and its message.
pub fn warnings(files: &[(&str, &str)]) -> Vec<String> {
    let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    let (_folder, project) = project(&files);
    let document = project.document();
    let audits =
        Auditor::default().audit(document, &document.own(Kind::Scenario), false, &Progress::default());
    let mut found = document.diagnostics_of(document.files());
    found.extend(audits.unwrap().into_iter().flat_map(|audit| audit.warnings));
    assert!(found.iter().all(|it| !it.is_error()), "{found:#?}");
    found
        .iter()
        .map(|it| format!("{} {}: {}", document.file_of(it).unwrap().name(), it.path, it.message))
        .collect()
}

#[track_caller]
pub fn assert_begin(found: &[String], expected: &[&str]) {
    let agree =
        found.len() == expected.len() && found.iter().zip(expected).all(|(it, start)| it.starts_with(start));
    assert!(agree, "found {found:#?}\nexpected {expected:#?}");
}
