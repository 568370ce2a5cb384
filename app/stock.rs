use include_dir::{Dir, include_dir};
use lookout_project::Stock;

static STOCK: Dir = include_dir!("$CARGO_MANIFEST_DIR/presets");

/// The stock project, which is built into the program.
pub fn stock() -> Stock {
    let (mut folders, mut files) = (vec![&STOCK], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?))));
    }
    Stock::new(files)
}
