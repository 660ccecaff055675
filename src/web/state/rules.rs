//! Fetching the rules of every simulator but the store, which the first load leaves out.

use wasm_split_helpers::wasm_split;

use super::saving::Saving;
use crate::game::rulebook::{self, NOT_LOADED};
use crate::sim::InputError;
use crate::web::browser::location;
use crate::web::ui::lazy::NotLoaded;

#[wasm_split(rules, fallible)]
pub fn load_rules() -> Result<(), NotLoaded> {
    rulebook::load_all();
    Ok(())
}

pub fn is_missing(error: InputError) -> bool {
    error.to_string().contains(NOT_LOADED)
}

/// Whether the page could not open its first game without them.
pub fn are_needed_at_once(saving: Saving) -> bool {
    location::fragment().read().is_err_and(is_missing)
        || saving.latest().is_some_and(|saved| saved.replay().is_err_and(is_missing))
}
