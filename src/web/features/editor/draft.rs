//! A scenario while it is being edited: JSON whose values may be any text that was typed.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::saved::{self, Saved, Slot};
use crate::game::Episode;
use crate::sim::catalogue;
use crate::sim::grocery::{Grocery, Lever, scenario_json};
use crate::sim::registry::AnySetup;
use crate::sim::store::Store;
use crate::sim::{InputError, Simulator};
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

    pub fn is_grocery(self) -> bool {
        is_grocery(&self.0.read_untracked().json)
    }

    /// The value at a path such as `products/0/name`.
    pub fn text(self, path: &str) -> String {
        match self.0.read_untracked().json.pointer(&format!("/{path}")) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(value) => value.to_string().trim_end_matches(".0").into(),
        }
    }

    /// Blank text leaves the field to its default.
    pub fn set(self, path: &str, text: &str) {
        let (holder, field) = path
            .rsplit_once('/')
            .map_or((String::new(), path), |(holder, field)| (format!("/{holder}"), field));
        let value = match field {
            _ if text.trim().is_empty() => Value::Null,
            "name" | "currency" | "law" | "kind" => text.into(),
            _ => catalogue::typed_number(field, text),
        };
        self.edit(|json| match json.pointer_mut(&holder) {
            Some(Value::Object(fields)) => _ = fields.insert(field.into(), value),
            _ => _ = json.pointer_mut(&format!("/{path}")).map(|item| *item = value),
        });
    }

    /// The number of items in `products` or `news`.
    pub fn length(self, list: &str) -> usize {
        self.0.read_untracked().json[list].as_array().map_or(0, Vec::len)
    }

    pub fn change_list(self, list: &str, change: impl FnOnce(&mut Vec<Value>)) {
        self.change(|json| {
            let mut items = json[list].as_array_mut().map(std::mem::take).unwrap_or_default();
            change(&mut items);
            json[list] = items.into();
        });
    }

    pub fn add_product(self) {
        let mut product =
            json!({"name": "New product", "cost_price": 1, "selling_price": 3, "quantity": 20});
        if self.is_grocery() {
            product["demand"] = json!({"law": "poisson", "mean": 10, "hidden": self.text("products/0/demand/hidden") != "false"});
        }
        self.change_list("products", |products| products.push(product));
    }

    pub fn has_lever(self, lever: Lever) -> bool {
        let json = &self.0.read_untracked().json;
        json["levers"].as_array().is_none_or(|levers| levers.contains(&lever.name().into()))
    }

    pub fn set_lever(self, lever: Lever, is_on: bool) {
        let kept = Lever::ALL
            .into_iter()
            .filter(|it| if *it == lever { is_on } else { self.has_lever(*it) });
        let names: Value = kept.map(Lever::name).collect();
        self.edit(|json| json["levers"] = names);
    }

    pub fn hide_demand(self, is_hidden: bool) {
        self.edit(|json| {
            let products = json["products"].as_array_mut().into_iter().flatten();
            for demand in products.filter_map(|product| product["demand"].as_object_mut()) {
                // Only a hidden demand can drift.
                demand.retain(|field, _| is_hidden || !["drift", "craze"].contains(&&**field));
                demand.insert("hidden".into(), is_hidden.into());
            }
        });
    }

    /// The scenario with its defaults filled in, or what is wrong with it.
    pub fn checked(self) -> Result<Value, InputError> {
        let setup = AnySetup::from_scenario(&self.0.read().json, &mut vec![])?;
        Ok(setup.scenario().unwrap_or_default())
    }
}

pub fn is_grocery(scenario: &Value) -> bool {
    scenario["sim"] == Grocery::NAME
}

pub fn product_count(scenario: &Value) -> usize {
    scenario["products"].as_array().map_or(0, Vec::len)
}

/// The store or grocery that is being played, or the first task's if another simulator is on screen.
pub fn scenario_on_screen(play: Play) -> Value {
    let of = |episode: &Episode| episode.game::<Store>().map(|game| game.view().to_scenario_json());
    let grocery = |episode: &Episode| {
        episode.game::<Grocery>().map(|game| scenario_json::of_shop(game.view()))
    };
    play.game
        .peek(|episode| of(episode).or_else(|| grocery(episode)))
        .or_else(|| of(&Episode::start("easy", None).ok()?))
        .unwrap_or_default()
}
