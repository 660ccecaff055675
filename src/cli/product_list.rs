//! The flags that say how to read a product list.

use serde_json::Value;

use crate::game::file::{self, Text};
use crate::sim::InputError;
use crate::sim::catalogue::{AMBIGUOUS, Choices, Table, VARIANT};
use crate::sim::fields::quoted;

#[derive(clap::Args, Default)]
pub struct ListArgs {
    /// The column that gives a field, by heading or number, as in cost_price=Einkauf. Repeat it for
    /// each field. With nothing after the = sign, no column gives that field
    #[arg(long = "column", value_name = "FIELD=HEADING", value_parser = parse_column)]
    columns: Vec<(&'static str, String)>,
    /// The list's decimal mark, where a number such as 1.250 could be read in two ways
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMark>,
    /// The simulator to read the list for. The store if not given
    #[arg(long, value_name = "NAME")]
    sim: Option<Sim>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sim {
    Store,
    Grocery,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DecimalMark {
    Point,
    Comma,
}

impl ListArgs {
    /// Reads JSON as it is, or converts a product list to a scenario.
    pub fn read(&self, text: &Text, notes: &mut Vec<String>) -> Result<Value, InputError> {
        if !text.is_list() {
            let json = file::read_document(text, notes)?;
            if self.sim.is_some() {
                return Err(InputError::new(
                    "it is JSON, which names its own simulator; --sim is for CSV",
                ));
            }
            if self.columns.is_empty() && self.decimal.is_none() {
                return Ok(json);
            }
            return Err(InputError::new("it is JSON, and --column and --decimal are for CSV"));
        }
        let named = self.columns.iter().map(|(_, heading)| heading.as_str());
        // A number is a position, so it says nothing about which row holds the headings.
        let named: Vec<&str> = named.filter(|heading| heading.parse::<usize>().is_err()).collect();
        let table = Table::parse(&text.content, &named);
        let choices = self.choices(&table).map_err(|error| table.with_headings(error))?;
        notes.extend(text.note());
        table.read(&choices, notes).map_err(|error| {
            let hint = hint(&table, &choices, &error);
            InputError::new(format!("{}{}", table.with_headings(error), hint.unwrap_or_default()))
        })
    }

    fn choices(&self, table: &Table) -> Result<Choices, InputError> {
        let mut choices = match self.sim {
            Some(Sim::Grocery) => Choices::guess_for_grocery(table),
            Some(Sim::Store) | None => Choices::guess(table),
        };
        choices.decimal_mark = self.decimal.map(|mark| match mark {
            DecimalMark::Point => '.',
            DecimalMark::Comma => ',',
        });
        for (field, _) in &self.columns {
            choices.clear(field);
        }
        let mut chosen: Vec<(&str, usize)> = vec![];
        for (field, heading) in self.columns.iter().filter(|(_, heading)| !heading.is_empty()) {
            let column = table.column_named(heading)?;
            if *field != VARIANT && chosen.iter().any(|(earlier, _)| earlier == field) {
                return Err(InputError::new(format!("--column gives {field} twice")));
            }
            if let Some((earlier, _)) = chosen.iter().find(|(_, earlier)| *earlier == column) {
                let heading = quoted(heading);
                return Err(InputError::new(format!(
                    "the column {heading} cannot give both {earlier} and {field}"
                )));
            }
            chosen.push((field, column));
            choices.set(column, Some(field));
        }
        Ok(choices)
    }
}

fn parse_column(argument: &str) -> Result<(&'static str, String), InputError> {
    let (field, heading) = argument
        .split_once('=')
        .ok_or_else(|| InputError::new("give a field and a heading, as in cost_price=Cost"))?;
    Ok((Choices::field_named(field)?, heading.trim().into()))
}

/// A line that suggests flags to fix the error, if any flags would.
fn hint(table: &Table, choices: &Choices, error: &InputError) -> Option<String> {
    let missing: Vec<&str> = choices.missing().map(|(field, _)| field).collect();
    let flag = |field: &str| format!("--column {field}=HEADING");
    let (cause, flags) = match (&missing[..], choices.ties.first()) {
        _ if table.headings.len() < 2 => return None,
        ([field], _) => (format!("the column {field} is missing; "), flag(field)),
        ([_, ..], _) => {
            (String::new(), missing.iter().map(|field| flag(field)).collect::<Vec<_>>().join(" "))
        }
        ([], Some(&(first, _))) => (String::new(), flag(choices.fields[first]?)),
        _ if error.to_string().contains(AMBIGUOUS) => {
            (String::new(), "--decimal point|comma".into())
        }
        _ => return None,
    };
    Some(format!("\nhint: {cause}choose with: store-manager scenario FILE {flags}"))
}
