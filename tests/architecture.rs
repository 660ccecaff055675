//! Imports follow the arrows of `ARCHITECTURE.md`, and the core stays pure.

use std::fs;
use std::path::{Path, PathBuf};

const CORE: [&str; 4] = ["sim", "game", "agent", "analysis"];
const FRONT_ENDS: [&str; 4] = ["web", "worker", "server", "cli"];

fn source_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|kind| kind == "rs"))
        .collect()
}

/// The top-level modules that a file `depth` modules deep reaches, by `crate::` or by `super::`.
/// A braced list gives an empty name, which no layer is allowed.
fn reaches(code: &str, depth: usize) -> Vec<String> {
    let code: String = code.lines().filter(|line| !line.trim().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let name = |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    code.split("crate::").skip(1).map(name).collect()
}

fn product_code(path: &Path) -> String {
    let is_test =
        path.iter().any(|part| part == "tests" || part == "tests.rs" || part == "conformance.rs");
    let code = fs::read_to_string(source_root().join(path)).unwrap();
    if is_test { String::new() } else { code.split("#[cfg(test)]\nmod tests {").take(1).collect() }
}

fn files_of(layer: &str) -> Vec<PathBuf> {
    let paths = sources(&source_root().join(layer));
    paths.iter().map(|path| path.strip_prefix(source_root()).unwrap().to_owned()).collect()
}

#[test]
fn imports_follow_the_arrows() {
    for (rank, layer) in CORE.into_iter().chain(FRONT_ENDS).enumerate() {
        let beneath = &CORE[..rank.min(CORE.len())];
        for path in files_of(layer) {
            let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
            for module in reaches(&product_code(&path), depth) {
                let is_allowed = module == layer
                    || beneath.contains(&module.as_str())
                    || (layer, module.as_str()) == ("cli", "server");
                assert!(is_allowed, "{} reaches crate::{module}", path.display());
            }
        }
    }
}

#[test]
fn the_scan_sees_each_way_of_reaching_out() {
    let code = "use crate::web::Play;\nuse super::super::cli;\nuse crate::{game};\n// crate::agent";
    assert_eq!(reaches(code, 2), ["web", "cli", ""]);
}

#[test]
fn the_core_has_no_io_clock_threads_or_dom() {
    let banned = [
        "std::fs",
        "std::io",
        "std::net",
        "std::env",
        "std::thread",
        "Instant",
        "SystemTime",
        "thread_local",
        "println!",
        "getrandom",
        "rayon",
        "web_sys",
        "js_sys",
        "leptos",
    ];
    for path in CORE.into_iter().flat_map(files_of) {
        let code = product_code(&path);
        let found = banned.iter().find(|name| code.contains(**name));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn every_folder_has_a_place_in_the_order() {
    for entry in fs::read_dir(source_root()).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let mut known = CORE.iter().chain(&FRONT_ENDS).chain(&["bin", "fuzz", "lib.rs"]);
        assert!(known.any(|layer| *layer == name), "src/{name} is in no layer");
    }
}
