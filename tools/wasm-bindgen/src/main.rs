//! Stands in for the `wasm-bindgen` command where no ready-made one can be downloaded. It calls the
//! same library, but builds in a quarter of the time, as it has no test runner and no web server.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let (mut bindgen, mut folder) = (Bindgen::new(), String::from("."));
    // The library's default differs from the command's.
    bindgen.omit_default_module_path(false);
    for argument in std::env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--version", _) => {
                println!("wasm-bindgen {}", wasm_bindgen_shared::version());
                return Ok(());
            }
            ("--target", "web") => _ = bindgen.web(true)?,
            ("--target", "no-modules") => _ = bindgen.no_modules(true)?,
            ("--out-dir", path) => folder = path.into(),
            ("--out-name", name) => _ = bindgen.out_name(name),
            ("--no-typescript", _) => _ = bindgen.typescript(false),
            ("--no-demangle", _) => _ = bindgen.demangle(false),
            ("--keep-lld-exports", _) => _ = bindgen.keep_lld_exports(true),
            (option, _) if option.starts_with('-') => {
                bail!("{argument} needs the whole command: cargo install wasm-bindgen-cli")
            }
            _ => _ = bindgen.input_path(&argument),
        }
    }
    bindgen.generate(folder)
}
