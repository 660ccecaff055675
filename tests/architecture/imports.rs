//! Reads from the source text which files import which.

use std::collections::BTreeSet;
use std::fs;
use std::iter::Peekable;
use std::path::{Path, PathBuf};

pub fn source_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The Rust files in a folder of `src`, each as a path from `src` such as `web/ui/mod.rs`.
pub fn files_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(source_root().join(folder)).unwrap().map(Result::unwrap);
    let files_of = |entry: fs::DirEntry| {
        let path = format!("{folder}/{}", entry.file_name().to_str().unwrap());
        if entry.path().is_dir() { files_in(&path) } else { vec![path] }
    };
    entries.flat_map(files_of).filter(|path| path.ends_with(".rs")).collect()
}

/// A file without its comments and its tests.
pub fn product_code(file: &str) -> String {
    if file.contains("/tests/") || file.ends_with("tests.rs") || file.ends_with("conformance.rs") {
        return String::new();
    }
    let code = fs::read_to_string(source_root().join(file)).unwrap();
    let code = code.split("#[cfg(test)]\nmod tests").next().unwrap();
    code.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The other files that `file` imports from. A `mod.rs` imports the modules that it declares.
pub fn imports_of(file: &str) -> BTreeSet<String> {
    let module = file.trim_end_matches(".rs").trim_end_matches("/mod");
    let paths = paths_in(&product_code(file), module);
    paths.iter().map(|path| file_of(path)).filter(|other| other != file).collect()
}

/// Each path into the crate that `code` names, in full and with slashes: `web/ui/widgets/icon`.
pub fn paths_in(code: &str, module: &str) -> Vec<String> {
    let code = code.replace("::", " / ");
    let is_mark = |c: char| !c.is_alphanumeric() && c != '_';
    let pieces = code
        .split_inclusive(is_mark)
        .flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(is_mark).len())));
    let mut tokens = pieces.filter(|token| !token.trim().is_empty()).peekable();
    let mut paths = vec![];
    while tokens.peek().is_some() {
        let next_two = Vec::from_iter(tokens.clone().take(2));
        if matches!(next_two[..], ["crate" | "super", "/"]) || tokens.next_if_eq(&"mod").is_some() {
            read_tree(&mut tokens, module.split('/').collect(), &mut paths);
        } else {
            tokens.next();
        }
    }
    paths
}

/// Reads a path such as `a::{b, c::d}`, and adds each of its branches to `paths`.
fn read_tree<'a>(
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
    mut path: Vec<&'a str>,
    paths: &mut Vec<String>,
) {
    loop {
        match tokens.next() {
            Some("crate") => path.clear(),
            Some("super") => _ = path.pop(),
            Some("{") => {
                while tokens.next_if_eq(&"}").is_none() {
                    read_tree(tokens, path.clone(), paths);
                    while tokens.next_if(|token| ![",", "}"].contains(token)).is_some() {}
                    tokens.next_if_eq(&",");
                }
                return;
            }
            name => path.extend(name),
        }
        if tokens.next_if_eq(&"/").is_none() {
            return paths.push(path.join("/"));
        }
    }
}

/// The file of the innermost module on a path.
fn file_of(path: &str) -> String {
    let modules = Path::new(path).ancestors().map(|module| module.to_str().unwrap());
    // `exists` alone would take the type `Seed` for `seed.rs` where file names ignore case.
    let mut files = modules
        .filter(|module| *module == module.to_lowercase())
        .flat_map(|module| [format!("{module}.rs"), format!("{module}/mod.rs")]);
    files.find(|file| source_root().join(file).exists()).unwrap_or("lib.rs".into())
}
