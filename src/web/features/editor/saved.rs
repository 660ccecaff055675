//! Drafts in the browser's storage.
//!
//! Each draft has a setting of its own, and a tab overwrites only the one that it last wrote. So an
//! edit in a second tab, or in a later visit, makes a new draft and leaves the earlier one alone.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::web::browser::storage;

const FORMAT: u32 = 1;
/// The first release kept one bare scenario under this name. Later names begin with it.
const NAME: &str = "draft";

#[derive(Clone, PartialEq)]
pub struct Saved {
    /// The name of its setting, or empty for a draft that is only in memory.
    name: String,
    /// Milliseconds since 1970, or 0 if unknown.
    pub saved_at: u64,
    pub scenario: Value,
}

impl Saved {
    pub fn in_memory(scenario: Value) -> Self {
        Self { name: String::new(), saved_at: js_sys::Date::now() as u64, scenario }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut json: Value = text.parse().ok().filter(Value::is_object)?;
        let saved = match json.get_mut("scenario").map(Value::take) {
            None => Self { name: NAME.into(), saved_at: 0, scenario: json },
            Some(_) if json["format"] != FORMAT => return None,
            Some(scenario) => {
                let name = json["name"].as_str()?.into();
                Self { name, saved_at: json["saved_at"].as_u64()?, scenario }
            }
        };
        saved.scenario["products"].as_array()?.iter().all(Value::is_object).then_some(saved)
    }
}

/// The stored drafts, the latest first.
pub fn all() -> Vec<Saved> {
    let names = storage::setting_names().into_iter().filter(|name| name.starts_with(NAME));
    let mut drafts: Vec<Saved> =
        names.filter_map(|name| Saved::parse(&storage::setting(&name)?)).collect();
    drafts.sort_by_key(|draft| Reverse(draft.saved_at));
    drafts
}

pub fn delete(scenario: &Value) {
    for draft in all().iter().filter(|draft| draft.scenario == *scenario) {
        storage::remove_setting(&draft.name);
    }
}

/// Where this tab writes its draft.
#[derive(Default)]
pub struct Slot {
    /// The setting's name, and what this tab last wrote there.
    written: Option<(String, String)>,
}

impl Slot {
    /// Loads this tab's draft, or else the latest draft of any tab.
    pub fn resume() -> (Self, Option<Value>) {
        let own = storage::tab_value(NAME).and_then(|text| Some((Saved::parse(&text)?, text)));
        match own {
            Some((saved, text)) => {
                (Self { written: Some((saved.name, text)) }, Some(saved.scenario))
            }
            None => (Self::default(), all().into_iter().next().map(|saved| saved.scenario)),
        }
    }

    /// Whether this tab has written a draft that storage does not hold any more.
    pub fn is_lost(&self) -> bool {
        let written = self.written.as_ref();
        written.is_some_and(|(name, text)| storage::setting(name).as_ref() != Some(text))
    }

    /// Stores an edit. Returns `false` if storage is full or blocked.
    pub fn save(&mut self, scenario: &Value) -> bool {
        // A duplicate of this tab begins with the same slot, and may have written to it since.
        let own = self
            .written
            .take()
            .filter(|(name, text)| storage::setting(name).as_ref() == Some(text));
        let name = own.map_or_else(new_name, |(name, _)| name);
        let text = record(&name, scenario);
        storage::set_tab_value(NAME, &text);
        let is_stored = storage::set_setting(&name, &text);
        self.written = Some((name, text));
        is_stored
    }

    /// Stores another draft, and leaves the current one as it is.
    pub fn save_new(&mut self, scenario: &Value) -> bool {
        self.written = None;
        let same =
            all().into_iter().find(|saved| saved.scenario == *scenario && saved.name != NAME);
        let Some(Saved { name, .. }) = same else { return self.save(scenario) };
        // Mark the identical draft as the latest. It may be another tab's, so edits get a new name.
        storage::set_setting(&name, &record(&name, scenario));
        storage::set_tab_value(NAME, &record(&new_name(), scenario));
        true
    }
}

fn new_name() -> String {
    format!("{NAME}/{:x}", js_sys::Math::random().to_bits())
}

fn record(name: &str, scenario: &Value) -> String {
    let saved_at = js_sys::Date::now() as u64;
    json!({"format": FORMAT, "name": name, "saved_at": saved_at, "scenario": scenario}).to_string()
}
