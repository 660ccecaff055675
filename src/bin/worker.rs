//! The page's Web Worker.

fn main() {
    store_manager::entry::worker();
}
