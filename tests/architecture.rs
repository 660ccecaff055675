//! Imports follow the arrows of `ARCHITECTURE.md`, and the core stays pure.

#[path = "architecture/imports.rs"]
mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use imports::{files_in, imports_of, paths_in, product_code, source_root};

const CORE: [&str; 4] = ["sim", "game", "agent", "analysis"];
const FRONT_ENDS: [&str; 4] = ["web", "worker", "server", "cli"];
const PAGE: [&str; 7] = ["logic", "browser", "ui", "state", "boards", "features", "shell"];

/// Fails if a file in `folder` imports one for which `is_allowed` is false.
fn assert_imports(folder: &str, is_allowed: impl Fn(&str) -> bool) {
    for file in files_in(folder) {
        for import in imports_of(&file) {
            assert!(is_allowed(&import), "src/{file} may not import from src/{import}");
        }
    }
}

fn is_in(file: &str, folder: &str) -> bool {
    file.starts_with(&format!("{folder}/"))
}

fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(source_root().join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// What is left after taking away, again and again, each file that has no imports or no importers.
fn in_circles(mut imports: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    loop {
        let left: BTreeSet<String> = imports.keys().cloned().collect();
        let imported: BTreeSet<String> = imports.values().flatten().cloned().collect();
        imports.retain(|file, own| imported.contains(file) && !own.is_disjoint(&left));
        if imports.len() == left.len() {
            return left.into_iter().collect();
        }
    }
}

#[test]
fn imports_follow_the_arrows() {
    for (rank, layer) in CORE.into_iter().chain(FRONT_ENDS).enumerate() {
        let beneath = &CORE[..rank.min(CORE.len())];
        assert_imports(layer, |file| {
            is_in(file, layer)
                || beneath.iter().any(|lower| is_in(file, lower))
                || (layer == "cli" && is_in(file, "server"))
        });
    }
}

#[test]
fn each_folder_of_the_page_imports_only_from_those_before_it() {
    for (rank, folder) in PAGE.into_iter().enumerate() {
        assert_imports(&format!("web/{folder}"), |file| {
            !is_in(file, "web") || PAGE[..=rank].iter().any(|it| is_in(file, &format!("web/{it}")))
        });
    }
}

#[test]
fn no_files_of_the_page_or_the_server_import_each_other_in_a_circle() {
    for folder in ["web", "server"] {
        let imports = files_in(folder).into_iter().map(|file| (file.clone(), imports_of(&file)));
        assert_eq!(in_circles(imports.collect()), [""; 0]);
    }
}

/// A game knows its seed, and from the seed the hidden state could be worked out.
#[test]
fn agents_and_boards_never_hold_a_game() {
    assert_imports("agent", |file| !is_in(file, "game"));
    for board in names_in("web/boards").iter().filter(|it| *it != "common" && *it != "mod.rs") {
        assert_imports(&format!("web/boards/{board}"), |file| {
            !["game", "web/state", "web/browser/storage.rs", "web/browser/location.rs"]
                .iter()
                .any(|it| file.starts_with(it))
        });
    }
}

/// The types cannot stop code from guessing the seed, and then playing the game again from it.
#[test]
fn agents_and_boards_never_look_for_the_seed_or_the_secrets() {
    let banned = [
        "::reset(",
        "official_seed",
        "menu_seed",
        "Seed::new",
        "Seed::small",
        ".location()",
        "disclosed",
    ];
    for file in ["agent", "web/boards"].into_iter().flat_map(files_in) {
        let code = product_code(&file);
        assert_eq!(banned.iter().find(|name| code.contains(**name)), None, "in src/{file}");
    }
}

#[test]
fn the_scan_sees_each_way_of_importing() {
    let code = "use crate::{game, web::{ui::Dialog as D, state},};\nuse super::super::cli::*;\n\
        mod child;\npub(super) fn f() { (super::sibling::g(\"crate\")) }";
    assert_eq!(
        paths_in(code, "a/b"),
        ["game", "web/ui/Dialog", "web/state", "cli/*", "a/b/child", "a/sibling/g"]
    );
    assert!(imports_of("web/shell/dock.rs").contains("web/state/mod.rs"));
}

#[test]
fn a_circle_is_found_and_a_diamond_is_not() {
    let graph = |edges: &[(&str, &str)]| {
        let targets = |list: &str| list.split_whitespace().map(String::from).collect();
        edges.iter().map(|(from, to)| (from.to_string(), targets(to))).collect()
    };
    assert_eq!(
        in_circles(graph(&[("a", "b"), ("b", "c d"), ("c", "a"), ("d", "")])),
        ["a", "b", "c"]
    );
    assert_eq!(in_circles(graph(&[("a", "b c"), ("b", "d"), ("c", "d"), ("d", "")])), [""; 0]);
}

#[test]
fn the_core_and_the_pages_logic_have_no_io_clock_threads_or_dom() {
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
    for file in CORE.into_iter().chain(["web/logic"]).flat_map(files_in) {
        let code = product_code(&file);
        let found = banned.iter().find(|name| code.contains(**name));
        assert_eq!(found, None, "in src/{file}");
    }
}

#[test]
fn every_folder_has_a_place_in_the_order() {
    for name in names_in("") {
        let mut known = CORE.iter().chain(&FRONT_ENDS).chain(&["bin", "fuzz", "lib.rs"]);
        assert!(known.any(|layer| *layer == name), "src/{name} is in no layer");
    }
    for name in names_in("web") {
        assert!(name == "mod.rs" || PAGE.contains(&&*name), "src/web/{name} is in no layer");
    }
}
