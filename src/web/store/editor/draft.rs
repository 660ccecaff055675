//! A scenario while it is being edited: JSON whose values may be any text that was typed.

use leptos::prelude::*;
use serde_json::{Value, json};

use crate::game::file;
use crate::sim::InputError;
use crate::sim::registry::AnySetup;

#[derive(Clone, Copy)]
pub struct Draft {
    json: RwSignal<Value>,
    /// Fires when the form must be drawn anew. Typing does not, so that it keeps the focus.
    pub reshaped: Trigger,
}

impl Draft {
    pub fn new() -> Self {
        Self { json: RwSignal::new(Value::Null), reshaped: Trigger::new() }
    }

    pub fn is_empty(self) -> bool {
        self.json.read_untracked().is_null()
    }

    pub fn replace(self, scenario: Value) {
        self.json.set(scenario);
        self.reshaped.notify();
    }

    /// A scenario takes the draft's place. A product list takes only that of its products.
    pub fn import(self, bytes: &[u8], notes: &mut Vec<String>) -> Result<(), InputError> {
        let json = file::read_document(bytes, notes)?;
        let mut scenario = AnySetup::from_scenario(&json, notes)?.scenario().unwrap_or_default();
        if file::read_json(bytes).is_err() {
            let draft = self.json.read_untracked();
            for field in ["name", "max_steps", "num_customers", "profit_target"] {
                scenario[field] = draft[field].clone();
            }
            // What has no expiry must not get one from the list's default length of game.
            let past_the_end = json["max_steps"].as_u64().map(|steps| steps + 1);
            for product in scenario["products"]
                .as_array_mut()
                .into_iter()
                .flatten()
                .filter(|product| product["expiry_step"].as_u64() == past_the_end)
            {
                product["expiry_step"] = Value::Null;
            }
        }
        self.replace(scenario);
        Ok(())
    }

    /// A field of the store, or of the product at an index.
    pub fn text(self, product: Option<usize>, field: &str) -> String {
        let json = self.json.read_untracked();
        match &product.map_or(&*json, |index| &json["products"][index])[field] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            value => value.to_string().trim_end_matches(".0").into(),
        }
    }

    /// Blank text leaves the field to its default.
    pub fn set(self, product: Option<usize>, field: &str, text: &str) {
        let json = &mut *self.json.write();
        let holder = if let Some(index) = product { &mut json["products"][index] } else { json };
        holder[field] = if text.trim().is_empty() { Value::Null } else { text.into() };
    }

    pub fn products(self) -> usize {
        self.json.read_untracked()["products"].as_array().map_or(0, Vec::len)
    }

    pub fn change_products(self, change: impl FnOnce(&mut Vec<Value>)) {
        self.json.write()["products"].as_array_mut().map(change);
        self.reshaped.notify();
    }

    pub fn add_product(self) {
        self.change_products(|products| {
            products.push(
                json!({"name": "New product", "cost_price": 1, "selling_price": 3, "quantity": 20}),
            )
        });
    }

    /// The scenario with its defaults filled in, or what is wrong with it.
    pub fn checked(self) -> Result<Value, InputError> {
        Ok(AnySetup::from_scenario(&self.json.read(), &mut vec![])?.scenario().unwrap_or_default())
    }
}
