//! Imports point one way: a folder uses only the layers below it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    iter::Peekable,
    path::Path,
};

type ModulePath = Vec<String>;

/// One file's mention of something in its own crate.
struct Import {
    from: ModulePath,
    to: ModulePath,
}

/// Words, `::` and single signs, without the comments and the file's own tests.
fn tokens(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    for line in code.lines() {
        let mut rest = line.split("//").next().unwrap().trim_start();
        while let Some(first) = rest.chars().next() {
            let length = match rest.find(|character| !is_word(character)) {
                Some(0) if rest.starts_with("::") => 2,
                Some(0) => first.len_utf8(),
                end => end.unwrap_or(rest.len()),
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// Follows a path, or each branch of `a::{b, c::d}`, on from `path`.
fn branches<'a>(
    mut path: ModulePath,
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
) -> Vec<ModulePath> {
    loop {
        match tokens.next() {
            Some("{") => {
                let mut found = Vec::new();
                while tokens.next_if_eq(&"}").is_none() {
                    found.extend(branches(path.clone(), tokens));
                    while tokens.next_if(|token| *token != "," && *token != "}").is_some() {}
                    tokens.next_if_eq(&",");
                }
                return found;
            }
            Some("crate") => path.clear(),
            Some("super") => drop(path.pop()),
            Some("self") | None => {}
            Some(name) => path.push(name.to_owned()),
        }
        if tokens.next_if_eq(&"::").is_none() {
            return vec![path];
        }
    }
}

fn imports_in(module: &[String], source: &str) -> Vec<Import> {
    let (mut tokens, mut found) = (tokens(source).into_iter().peekable(), Vec::new());
    while let Some(token) = tokens.next() {
        let start = match token {
            "crate" => &[],
            "super" => &module[..module.len().saturating_sub(1)],
            _ => continue,
        };
        if tokens.next_if_eq(&"::").is_some() {
            found.extend(branches(start.to_vec(), &mut tokens));
        }
    }
    found.into_iter().map(|to| Import { from: module.to_vec(), to }).collect()
}

/// Those of every file under a module's folder.
fn imports_under(folder: &Path, module: &[String]) -> Vec<Import> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = [module, std::slice::from_ref(&name)].concat();
        match name.as_str() {
            "tests" | "benches" => {}
            _ if path.is_dir() => found.extend(imports_under(&path, &inner)),
            "mod" | "lib" => found.extend(imports_in(module, &fs::read_to_string(&path).unwrap())),
            _ => found.extend(imports_in(&inner, &fs::read_to_string(&path).unwrap())),
        }
    }
    found
}

/// For each child of the module `parent`, the other children that it uses, each with a file that does so.
fn uses(sources: &str, parent: &str) -> BTreeMap<String, BTreeMap<String, String>> {
    let parent = Vec::from_iter(parent.split_terminator('/').map(str::to_owned));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(sources).join(parent.join("/"));
    let child = |path: &[String]| path.strip_prefix(&parent[..])?.first().cloned();
    let mut uses = BTreeMap::<_, BTreeMap<_, _>>::new();
    for import in imports_under(&folder, &parent) {
        if let Some((from, to)) = child(&import.from).zip(child(&import.to)).filter(|(from, to)| from != to) {
            uses.entry(from).or_default().insert(to, import.from.join("/"));
        }
    }
    assert!(!uses.is_empty(), "no imports were found in {}", folder.display());
    uses
}

/// `layers` are listed from the lowest. Whatever else is in `parent` counts as above them all, so a layer
/// cannot reach upwards through a re-export either.
fn assert_layered(sources: &str, parent: &str, layers: &[&str]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(sources).join(parent);
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir()) {
        let name = entry.file_name().into_string().unwrap();
        assert!(
            name == "benches" || layers.contains(&&*name),
            "give the new folder {name} its place in {layers:?}"
        );
    }
    let height = |name: &str| layers.iter().position(|layer| *layer == name).unwrap_or(layers.len());
    let mut upwards = Vec::new();
    for (from, used) in uses(sources, parent) {
        let above = used.iter().filter(|(to, _)| height(to) > height(&from));
        upwards.extend(above.map(|(to, file)| format!("{file} uses {to}")));
    }
    assert!(upwards.is_empty(), "in {sources} the order is {layers:?}, but:\n{}", upwards.join("\n"));
}

#[test]
fn the_editor_and_the_commands_import_downwards() {
    assert_layered("app", "", &["stock", "text", "analysis", "capture", "editor", "cli"]);
    assert_layered("app", "editor", &["ui", "session", "features", "shell"]);
}

#[test]
fn the_sim_imports_downwards() {
    let layers = [
        "geometry", "def", "level", "motion", "host", "run", "exposure", "mission", "checks", "analysis",
        "playtest",
    ];
    assert_layered("core/sim/src", "", &layers);
}

#[test]
fn a_guard_imports_in_the_order_of_a_step() {
    let layers = ["data", "sense", "memory", "share", "targeting", "machine", "behaviour"];
    assert_layered("core/runtime/src", "guard", &layers);
}

#[test]
fn no_features_of_the_editor_import_each_other_in_a_circle() {
    let mut left = uses("app", "editor/features");
    loop {
        let users = BTreeSet::from_iter(left.keys().cloned());
        left.values_mut().for_each(|used| used.retain(|feature, _| users.contains(feature)));
        left.retain(|_, used| !used.is_empty());
        if left.len() == users.len() {
            break;
        }
    }
    assert!(left.is_empty(), "these lead into a circle: {left:#?}");
}

#[test]
fn imports_are_found_however_they_are_written() {
    let source =
        "use super::{a::{self, B as C}, super::d};\npub(crate) fn f() { crate::e::g(); } // crate::h";
    let found = imports_in(&["x".into(), "y".into(), "z".into()], source);
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.to.join("/"))), ["x/y/a", "x/y/a/B", "x/d", "e/g"]);
}
