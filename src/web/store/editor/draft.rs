//! A scenario while it is being edited: JSON whose values may be any text that was typed.

use leptos::prelude::*;
use serde_json::{Value, json};

use crate::game::file;
use crate::sim::InputError;
use crate::sim::registry::AnySetup;
use crate::sim::store::catalogue;

use crate::web::storage;

const SETTING: &str = "draft";

#[derive(Clone, Copy)]
pub struct Draft {
    json: RwSignal<Value>,
    /// Counts the times that the form had to be drawn anew. Typing is not one, so that it keeps the focus.
    shape: RwSignal<u32>,
}

impl Draft {
    pub fn new() -> Self {
        let kept = storage::setting(SETTING).and_then(|text| text.parse::<Value>().ok());
        let is_editable = |draft: &Value| {
            draft["products"]
                .as_array()
                .is_some_and(|products| products.iter().all(Value::is_object))
        };
        let json = RwSignal::new(kept.filter(is_editable).unwrap_or_default());
        Effect::watch(
            move || json.read().to_string(),
            |text, _, _| _ = storage::set_setting(SETTING, text),
            false,
        );
        Self { json, shape: RwSignal::new(0) }
    }

    pub fn shape(self) -> u32 {
        self.shape.get()
    }

    pub fn reshape(self) {
        *self.shape.write() += 1;
    }

    pub fn is_empty(self) -> bool {
        self.json.read_untracked().is_null()
    }

    pub fn replace(self, scenario: Value) {
        self.json.set(scenario);
        self.reshape();
    }

    /// A scenario takes the draft's place. A product list takes only that of its products.
    pub fn import(self, bytes: &[u8], notes: &mut Vec<String>) -> Result<(), InputError> {
        let json = file::read_document(bytes, notes)?;
        let mut scenario = AnySetup::from_scenario(&json, notes)?.scenario().unwrap_or_default();
        if file::read_json(bytes).is_err() {
            let draft = self.json.read_untracked();
            for field in ["name", "max_steps", "num_customers", "profit_target", "walk_away_weight"]
            {
                scenario[field] = draft[field].clone();
            }
            if draft["rules"] == "market" {
                scenario["rules"] = "market".into();
            }
            // As the list gave them, since their defaults depend on the rest of the store.
            scenario["products"] = json["products"].clone();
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
        holder[field] = match field {
            _ if text.trim().is_empty() => Value::Null,
            "name" | "rules" => text.into(),
            _ => catalogue::typed_number(field, text),
        };
    }

    pub fn products(self) -> usize {
        self.json.read_untracked()["products"].as_array().map_or(0, Vec::len)
    }

    pub fn change_products(self, change: impl FnOnce(&mut Vec<Value>)) {
        self.json.write()["products"].as_array_mut().map(change);
        self.reshape();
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
