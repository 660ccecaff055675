//! The `store-manager` command.

fn main() -> std::process::ExitCode {
    store_manager::entry::cli()
}
