//! Gives each search its good inputs to start from.

use std::fs;
use std::path::Path;

use store_manager::fuzz::Target;

pub fn seed(name: &str, target: &Target) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    fs::create_dir_all(&folder).unwrap();
    for (index, example) in (target.examples)().iter().enumerate() {
        fs::write(folder.join(format!("example-{index}")), example).unwrap();
    }
}
