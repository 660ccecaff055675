//! Which simulator a list is read for.

use serde_json::Value;

use crate::sim::InputError;
use crate::sim::store::scenario_json;

/// Turns a product's index into its place in the list.
pub type Place<'a> = &'a dyn Fn(usize) -> String;

/// The default is the store.
#[derive(Clone, Copy)]
pub struct Target {
    /// Makes a checked scenario from one that has the store's fields, and notes what it assumed.
    pub(super) scenario: fn(Value, Place<'_>, &mut Vec<String>) -> Result<Value, InputError>,
}

impl Default for Target {
    fn default() -> Self {
        Self {
            scenario: |json, place, _| {
                scenario_json::read_placed(&json, &mut vec![], place).map(|_| json)
            },
        }
    }
}
