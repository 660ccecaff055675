//! A product list that is being imported. The draft follows the choice of columns as it is made.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::draft::{Draft, product_count};
use super::fields::meanings;
use crate::game::file::Text;
use crate::sim::InputError;
use crate::sim::catalogue::{AMBIGUOUS, Choices, Table};
use crate::sim::fields::quoted;
use crate::sim::wording::count;
use crate::web::browser::storage;

const FORMAT: u32 = 1;
/// The names under which the tab keeps the list and the choices, for a reload.
const STORED_LIST: &str = "product-list";
const STORED_CHOICES: &str = "product-list-choices";

thread_local! {
    /// It outlives the dialog, so closing the dialog by mistake loses no choices.
    static LIST: ArcRwSignal<Option<List>> = ArcRwSignal::new(List::resume());
}

pub struct List {
    /// A random id that distinguishes this list from the next one.
    pub id: u64,
    pub name: String,
    pub table: Table,
    pub choices: Choices,
    pub skips_faulty_rows: bool,
    pub is_grocery: bool,
    /// Notes on what was read, or why the list could not be read.
    pub outcome: Result<Vec<String>, String>,
    encoding_note: Option<String>,
    /// The draft that the list replaced, and the draft that the list last made.
    applied: Option<(Value, Value)>,
}

impl List {
    fn new(name: &str, table: Table, is_grocery: bool) -> Self {
        Self {
            id: js_sys::Math::random().to_bits(),
            name: name.into(),
            choices: if is_grocery {
                Choices::guess_for_grocery(&table)
            } else {
                Choices::guess(&table)
            },
            is_grocery,
            table,
            skips_faulty_rows: false,
            outcome: Ok(vec![]),
            encoding_note: None,
            applied: None,
        }
    }

    fn resume() -> Option<Self> {
        let stored = |name| {
            storage::tab_value(name)?.parse::<Value>().ok().filter(|json| json["format"] == FORMAT)
        };
        let (source, chosen) = (stored(STORED_LIST)?, stored(STORED_CHOICES)?);
        let table = Table::parse(source["text"].as_str()?, &[]);
        let mut list = Self::new(source["name"].as_str()?, table, source["sim"] == "grocery");
        for column in 0..list.table.headings.len() {
            let field = chosen["fields"][column].as_str();
            list.choices.fields[column] = field.and_then(|name| Choices::field_named(name).ok());
        }
        list.choices.ties.clear();
        list.choices.decimal_mark =
            chosen["decimal_mark"].as_str().and_then(|mark| mark.parse().ok());
        list.skips_faulty_rows = chosen["skips_faulty_rows"] == true;
        list.read();
        Some(list)
    }

    fn store_choices(&self) {
        let Choices { fields, decimal_mark, .. } = &self.choices;
        let json = json!({
            "format": FORMAT,
            "fields": fields,
            "decimal_mark": decimal_mark,
            "skips_faulty_rows": self.skips_faulty_rows,
        });
        storage::set_tab_value(STORED_CHOICES, &json.to_string());
    }

    /// Reads the table with the current choices, and sets `outcome`.
    fn read(&mut self) -> Option<Value> {
        let mut notes: Vec<String> = self.encoding_note.iter().cloned().collect();
        // If two columns fit equally well, keep the guess: the user can see it and change it.
        for &(first, second) in self.choices.ties.iter().take(10) {
            let [first, second] = [first, second].map(|column| quoted(&self.table.label(column)));
            notes.push(format!("{first} is used, but {second} would also fit."));
        }
        let choices = Choices { ties: vec![], ..self.choices.clone() };
        let read = if self.skips_faulty_rows { Table::read_what_fits } else { Table::read };
        let scenario = read(&self.table, &choices, &mut notes);
        self.outcome = scenario.as_ref().map_err(|error| self.describe(error)).map(|scenario| {
            notes.insert(0, summary(scenario));
            notes
        });
        scenario.ok()
    }

    fn describe(&self, error: &InputError) -> String {
        let mut message = format!("{}: {error}.", self.name);
        for (field, label) in meanings(self.is_grocery) {
            message = message.replace(&format!("{field} (column "), &format!("{label} (column "));
        }
        match self.choices.missing().count() {
            0 if message.contains(AMBIGUOUS) => message + " Or choose the decimal mark.",
            0 => message,
            1 => message + " Which one is it?",
            _ => message + " Which ones are they?",
        }
    }

    /// Puts the list's products in the draft. The store keeps its name, length and target.
    fn apply(&mut self, draft: Draft) {
        self.store_choices();
        let Some(mut scenario) = self.read() else { return };
        let present = draft.json();
        let (before, last_made) = self.applied.take().unwrap_or((present.clone(), Value::Null));
        // A grocery's cash and target are worked out for its new products.
        let kept: &[&str] = match self.is_grocery {
            true => {
                &["name", "delivery_fee", "rent", "history_days", "currency", "levers", "weekdays"]
            }
            false => &["name", "max_steps", "num_customers", "profit_target", "walk_away_weight"],
        };
        for field in kept {
            scenario[field] = present[field].clone();
        }
        if before["rules"] == "market" {
            scenario["rules"] = "market".into();
        }
        // Trying another column must not add an earlier draft, unless the user has edited this one.
        if present == last_made {
            draft.change(|json| *json = scenario.clone());
        } else {
            draft.replace(scenario.clone());
        }
        self.applied = Some((before, scenario));
    }
}

pub fn summary(scenario: &Value) -> String {
    format!("Read {}.", count(product_count(scenario) as u64, "product"))
}

#[derive(Clone, Copy)]
pub struct Import {
    pub list: RwSignal<Option<List>>,
    draft: Draft,
}

impl Import {
    pub fn open(draft: Draft) -> Self {
        Self { list: LIST.with(|list| list.clone().into()), draft }
    }

    /// Fails only if the text holds no table, so that there is nothing to choose from.
    pub fn begin(self, name: &str, text: &Text) -> Result<(), InputError> {
        let table = Table::parse(&text.content, &[]);
        if table.headings.len() < 2 || table.rows.is_empty() || text.content.contains('\0') {
            let read = table.read(&Choices::guess(&table), &mut vec![]);
            read.map_err(|error| table.with_headings(error))?;
        }
        let source = json!({"format": FORMAT, "name": name, "sim": self.draft.json()["sim"], "text": text.content});
        // If this list is too large to keep, the one before it must not come back in its place.
        storage::set_tab_value(STORED_LIST, "");
        storage::set_tab_value(STORED_LIST, &source.to_string());
        self.list.set(Some(List {
            encoding_note: text.note(),
            ..List::new(name, table, self.draft.is_grocery())
        }));
        self.choose(|_| {});
        Ok(())
    }

    pub fn choose(self, change: impl FnOnce(&mut List)) {
        if let Some(list) = &mut *self.list.write() {
            change(list);
            list.apply(self.draft);
        }
    }

    /// Ends the step, and leaves the draft as it is.
    pub fn end(self) -> Option<List> {
        storage::set_tab_value(STORED_LIST, "");
        self.list.write().take()
    }

    /// Ends the step, and brings back the draft that the list replaced.
    pub fn cancel(self) {
        if let Some((before, _)) = self.end().and_then(|list| list.applied) {
            self.draft.replace(before);
        }
    }
}
