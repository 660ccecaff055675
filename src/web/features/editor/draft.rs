//! A scenario while it is being edited: JSON whose values may be any text that was typed.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::saved::{self, Saved, Slot};
use crate::game::Episode;
use crate::sim::InputError;
use crate::sim::registry::AnySetup;
use crate::sim::store::{Store, catalogue};
use crate::web::state::Play;

thread_local! {
    /// It outlives the dialog, so closing the dialog loses nothing, even if storage is blocked.
    static STATE: ArcRwSignal<State> = ArcRwSignal::default();
}

#[derive(Default)]
struct State {
    json: Value,
    slot: Slot,
    is_unsaved: bool,
    /// The drafts that were replaced since the page was loaded, the latest last.
    replaced: Vec<Saved>,
    /// Goes up whenever the form must be redrawn. Typing does not change it, so the focus stays.
    form_version: u32,
}

#[derive(Clone, Copy)]
pub struct Draft(RwSignal<State>);

impl Draft {
    /// The draft that was last worked on, or else a copy of the game on screen.
    pub fn open(play: Play) -> Self {
        let draft = Self(STATE.with(|state| state.clone().into()));
        if draft.0.read_untracked().json.is_null() {
            let (slot, json) = Slot::resume();
            let json = json.unwrap_or_else(|| scenario_on_screen(play));
            draft.0.set(State { json, slot, ..State::default() });
        }
        draft
    }

    pub fn form_version(self) -> u32 {
        self.0.read().form_version
    }

    pub fn is_unsaved(self) -> bool {
        self.0.read().is_unsaved
    }

    /// A copy of the draft, read without subscribing to it.
    pub fn json(self) -> Value {
        self.0.read_untracked().json.clone()
    }

    /// Starts another draft. The current one is kept among the earlier drafts.
    pub fn replace(self, scenario: Value) {
        let state = &mut *self.0.write();
        if state.json != scenario {
            if state.slot.is_lost() {
                state.slot.save_new(&state.json);
            }
            state.is_unsaved = !state.slot.save_new(&scenario);
            state.replaced.push(Saved::in_memory(std::mem::replace(&mut state.json, scenario)));
            state.form_version += 1;
        }
    }

    /// The other drafts, the latest first.
    pub fn earlier(self) -> Vec<Saved> {
        let (state, mut drafts) = (self.0.read_untracked(), Vec::<Saved>::new());
        for draft in state.replaced.iter().rev().cloned().chain(saved::all()) {
            let is_listed = drafts.iter().any(|listed| listed.scenario == draft.scenario);
            if !is_listed && draft.scenario != state.json {
                drafts.push(draft);
            }
        }
        drafts
    }

    pub fn delete_earlier(self, scenario: &Value) {
        self.0.write().replaced.retain(|draft| draft.scenario != *scenario);
        saved::delete(scenario);
    }

    /// Changes the draft, and has the form drawn again.
    pub fn change(self, change: impl FnOnce(&mut Value)) {
        self.edit(change);
        self.0.write().form_version += 1;
    }

    fn edit(self, change: impl FnOnce(&mut Value)) {
        let state = &mut *self.0.write();
        change(&mut state.json);
        state.is_unsaved = !state.slot.save(&state.json);
    }

    /// A field of the store, or of the product at an index.
    pub fn text(self, product: Option<usize>, field: &str) -> String {
        let json = &self.0.read_untracked().json;
        match &product.map_or(json, |index| &json["products"][index])[field] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            value => value.to_string().trim_end_matches(".0").into(),
        }
    }

    /// Blank text leaves the field to its default.
    pub fn set(self, product: Option<usize>, field: &str, text: &str) {
        self.edit(|json| {
            let holder =
                if let Some(index) = product { &mut json["products"][index] } else { json };
            holder[field] = match field {
                _ if text.trim().is_empty() => Value::Null,
                "name" | "rules" => text.into(),
                _ => catalogue::typed_number(field, text),
            };
        });
    }

    pub fn products(self) -> usize {
        product_count(&self.0.read_untracked().json)
    }

    pub fn change_products(self, change: impl FnOnce(&mut Vec<Value>)) {
        self.change(|json| _ = json["products"].as_array_mut().map(change));
    }

    pub fn add_product(self) {
        let product =
            json!({"name": "New product", "cost_price": 1, "selling_price": 3, "quantity": 20});
        self.change_products(|products| products.push(product));
    }

    /// The scenario with its defaults filled in, or what is wrong with it.
    pub fn checked(self) -> Result<Value, InputError> {
        let setup = AnySetup::from_scenario(&self.0.read().json, &mut vec![])?;
        Ok(setup.scenario().unwrap_or_default())
    }
}

pub fn product_count(scenario: &Value) -> usize {
    scenario["products"].as_array().map_or(0, Vec::len)
}

/// The store that is being played, or the first task's if another simulator is on screen.
pub fn scenario_on_screen(play: Play) -> Value {
    let of = |episode: &Episode| episode.game::<Store>().map(|game| game.view().to_scenario_json());
    play.game.peek(of).or_else(|| of(&Episode::start("easy", None).ok()?)).unwrap_or_default()
}
