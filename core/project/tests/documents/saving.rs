use std::fs;

use lookout_project::Kind;

use crate::support::{preset, project, set};

const TEXT: &str = "// 見張り\r\nPreset(\r\n\tformat: 1.0,\r\n\tmeter: (fill_rate: 0.9,),\r\n)\r\n";

#[test]
fn a_file_is_saved_in_the_encoding_that_it_came_in() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let (folder, mut project) = project(&[("a.preset.ron", &encode(TEXT))]);
        set(&mut project, "a", "meter.fill_rate", 0.3);
        project.save().unwrap();
        assert_eq!(
            fs::read(folder.path().join("a.preset.ron")).unwrap(),
            encode(&TEXT.replace("0.9", "0.3"))
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_read_only_file_keeps_its_old_text_and_the_edits() {
    let (folder, mut project) = project(&[("a.preset.ron", TEXT.as_bytes())]);
    let path = folder.path().join("a.preset.ron");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    set(&mut project, "a", "meter.fill_rate", 0.3);
    assert!(project.save().unwrap_err()[0].message.contains("read-only"));
    assert_eq!((fs::read_to_string(path).unwrap().as_str(), project.unsaved().len()), (TEXT, 1));
}

#[test]
fn a_vanished_folder_keeps_the_work_which_can_be_saved_elsewhere() {
    let (folder, mut project) =
        project(&[("a.preset.ron", TEXT.as_bytes()), ("b.preset.ron", TEXT.as_bytes())]);
    set(&mut project, "a", "meter.fill_rate", 0.3);
    drop(folder);
    project.refresh();
    assert!(project.save().unwrap_err()[0].message.contains("folder is gone"));
    let elsewhere = tempfile::tempdir().unwrap();
    project.save_as(elsewhere.path()).unwrap();
    assert!(fs::read_to_string(elsewhere.path().join("a.preset.ron")).unwrap().contains("0.3"));
    assert!(elsewhere.path().join("b.preset.ron").exists());
}

#[test]
fn saving_never_overwrites_a_change_on_disk_that_nobody_has_seen() {
    let (folder, mut project) = project(&[("a.preset.ron", TEXT.as_bytes())]);
    set(&mut project, "a", "meter.fill_rate", 0.3);
    fs::write(folder.path().join("a.preset.ron"), "Preset(format: 1)").unwrap();
    assert!(project.save().unwrap_err()[0].message.contains("also changed on disk"));
    assert_eq!(fs::read_to_string(folder.path().join("a.preset.ron")).unwrap(), "Preset(format: 1)");
}

#[test]
fn broken_and_newer_files_keep_nothing_else_from_opening_and_are_never_rewritten() {
    let newer = b"Preset(format: 99, smell: (range: 9))";
    let files: [(&str, &[u8]); 3] = [
        ("a.preset.ron", TEXT.as_bytes()),
        ("newer.preset.ron", newer),
        ("latin.preset.ron", b"// caf\xe9\nPreset(format: 1)"),
    ];
    let (folder, mut project) = project(&files);
    let document = project.document().clone();
    let places: Vec<_> = document
        .diagnostics_of(document.files())
        .iter()
        .filter(|found| found.is_error())
        .map(|found| (found.line, found.column))
        .collect();
    assert_eq!(places, [(1, 7), (1, 16)]);
    let values = document.examine(&preset(&document, "a")).sheet.unwrap().values;
    assert!(
        document.with_values(&preset(&document, "newer"), &values).unwrap_err().contains("newer Lookout")
    );
    set(&mut project, "a", "meter.fill_rate", 0.3);
    project.save().unwrap();
    files[1..]
        .iter()
        .for_each(|(name, bytes)| assert_eq!(fs::read(folder.path().join(name)).unwrap(), *bytes));
}

#[test]
fn a_name_cannot_lead_out_of_the_project() {
    let (_folder, project) = project(&[]);
    for name in ["../up", "a/b", "a\\b", "C:x", "..", ".hidden", "nul", "COM1", "", " a"] {
        assert!(project.document().check_name(Kind::Preset, name).is_err(), "{name:?}");
    }
    assert_eq!(project.document().check_name(Kind::Preset, "страж 2"), Ok(()));
}

#[test]
fn pasted_spaces_and_old_line_ends_read_like_clean_ones() {
    let clean = "// it's \"mine\nPreset(\n format: 1,\n description: \"a\\\" \u{a0}b\",\n meter: (fill_rate: 0.4),\n)";
    let pasted = clean.replace("\n ", "\n\u{a0}\u{3000}").replace(": ", ":\u{a0}");
    for text in [pasted, clean.replace('\n', "\r")] {
        let (_folder, mut project) = project(&[("a.preset.ron", text.as_bytes())]);
        set(&mut project, "a", "meter.fill_rate", 0.3);
        let preset = project.document().preset(&preset(project.document(), "a")).value.clone().unwrap();
        assert_eq!((preset.def().description.as_str(), preset.def().meter.fill_rate), ("a\" \u{a0}b", 0.3));
    }
}

#[test]
fn a_number_needs_no_digit_before_or_after_its_point() {
    let text =
        "Preset(format: 1, meter: (fill_rate: .5), sight: (range: 9.), score: (suspicious_from: -.25))";
    let (_folder, mut project) = project(&[("a.preset.ron", text.as_bytes())]);
    set(&mut project, "a", "sight.range", 8.0);
    let file = preset(project.document(), "a");
    let read = project.document().preset(&file).value.clone().unwrap();
    assert_eq!((read.def().meter.fill_rate, read.def().score.suspicious_from), (0.5, -0.25));
    assert_eq!(project.document().text(&file).unwrap(), text.replace("9.", "8.0"));
}

#[test]
fn a_missing_quote_is_reported_where_its_text_begins() {
    let text = "Preset(\n format: 1,\n extends: \"sentry,\n description: \"tall\",\n)";
    let (_folder, project) = project(&[("a.preset.ron", text.as_bytes())]);
    let fault = project.document().examine(&preset(project.document(), "a")).diagnostics[0].to_string();
    assert!(fault.ends_with("a.preset.ron:3:11: this text has no closing quote"), "{fault}");
}
