//! The page.

fn main() {
    store_manager::entry::page();
}
