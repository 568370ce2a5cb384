// The enums that are matched here are `syn`'s.
#![allow(clippy::wildcard_enum_match_arm)]

mod calls;
mod coverage;
mod csharp;
mod declarations;
mod generated;
mod layout;
#[cfg(feature = "link")]
mod link;

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A file of this crate.
fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn text(file: &str) -> String {
    fs::read_to_string(path(file)).unwrap_or_default().replace("\r\n", "\n")
}
