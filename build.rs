//! Sets `cfg(split)` for a release of the page, which `scripts/split-app` then cuts into parts.
//! Any other build of the page is one module, and needs no splitter.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(split)");
    let is = |name, value| env::var(name).is_ok_and(|it| it == value);
    if is("CARGO_FEATURE_WEB", "1")
        && is("CARGO_CFG_TARGET_ARCH", "wasm32")
        && is("PROFILE", "release")
    {
        println!("cargo::rustc-cfg=split");
        // The splitter follows the linker's relocations to learn what each part can reach.
        println!("cargo::rustc-link-arg-bin=app=--emit-relocs");
    }
}
