//! The page.

fn main() {
    // A quick build compiles the rules only once, so its module is the worker too.
    #[cfg(all(feature = "worker", not(split)))]
    if web_sys::window().is_none() {
        return store_manager::entry::worker();
    }
    store_manager::entry::page();
}
