//! The header and the C# declarations are written from the Rust source, and must be current.

use std::{env, fs};

use heck::ToShoutySnakeCase;

use super::{csharp, declarations::Declarations, path, text};
use crate::{values::SENSES, version::lookout_version};

pub fn header() -> String {
    let mut config = cbindgen::Config::from_file(path("cbindgen.toml")).unwrap();
    let version = format!(
        "\n// The version of this header, as `lookout_version` counts.\n#define LOOKOUT_VERSION {}\n",
        lookout_version()
    );
    let senses =
        SENSES.map(|(name, _)| format!("#define LOOKOUT_SENSE_{} {name:?}", name.to_shouty_snake_case()));
    config.after_includes = Some(format!("{version}\n// The built-in senses.\n{}", senses.join("\n")));
    let bindings = cbindgen::Builder::new().with_config(config).with_src(path("src/lib.rs")).generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

fn assert_current(file: &str, generated: &str) {
    if env::var_os("UPDATE_BINDINGS").is_some() {
        fs::write(path(file), generated).unwrap();
    }
    assert!(
        text(file) == generated,
        "{file} is out of date: run UPDATE_BINDINGS=1 cargo test -p lookout-ffi"
    );
}

#[test]
fn the_header_is_current() {
    assert_current("include/lookout.h", &header());
}

#[test]
fn the_csharp_declarations_are_current() {
    assert_current("csharp/Generated.cs", &csharp::generate(&Declarations::read()));
}

#[test]
fn the_unity_package_has_the_librarys_version() {
    assert!(text("csharp/package.json").contains(concat!(
        "\"version\": \"",
        env!("CARGO_PKG_VERSION"),
        "\""
    )));
}
