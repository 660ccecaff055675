//! Reading an action from JSON, and describing the JSON that can be read.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::InputError;
use super::fields::Fields;
use super::wording::without_invisible;

/// Derive `Deserialize` and `JsonSchema` on an action to get this trait, so that its parser and its
/// schema cannot disagree. The store, perishables, supply, strategy and warehouse implement it by
/// hand, because clients depend on the loose forms they accept and on their exact error messages.
pub trait JsonAction<Refusal>: Sized {
    fn from_json(json: &Value) -> Result<Self, BadAction<Refusal>>;

    /// A self-contained JSON Schema, with no `$ref`.
    fn schema() -> Value;
}

/// JSON that could not be turned into an action.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadAction<R> {
    /// It breaks the action's schema.
    #[error(transparent)]
    Malformed(#[from] InputError),
    /// It fits the schema, but no state would allow it.
    #[error(transparent)]
    Refused(R),
}

impl<Action: DeserializeOwned + JsonSchema, Refusal> JsonAction<Refusal> for Action {
    fn from_json(json: &Value) -> Result<Self, BadAction<Refusal>> {
        Fields::of(json, "an action")?;
        let mut json = json.clone();
        // OpenEnv clients send `metadata` with every action.
        json.as_object_mut().map(|fields| fields.shift_remove("metadata"));
        Ok(serde_path_to_error::deserialize(json).map_err(naming_the_field)?)
    }

    fn schema() -> Value {
        let settings = SchemaSettings::draft2020_12().with(|settings| {
            (settings.meta_schema, settings.inline_subschemas) = (None, true);
        });
        settings.into_generator().into_root_schema_for::<Self>().into()
    }
}

fn naming_the_field(error: serde_path_to_error::Error<serde_json::Error>) -> InputError {
    // Serde quotes the sender's own text, which may be long or hold control characters.
    const LONGEST: usize = 300;
    let message: String = without_invisible(&error.to_string()).chars().take(LONGEST).collect();
    let step = |segment: &Segment| match segment {
        Segment::Seq { index } => Some(Value::from(*index)),
        Segment::Map { key } => Some(key.as_str().into()),
        Segment::Enum { .. } | Segment::Unknown => None,
    };
    error.path().iter().rev().filter_map(step).fold(InputError::new(message), InputError::under)
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;
    use crate::sim::GameOver;

    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    #[serde(deny_unknown_fields)]
    struct Orders {
        orders: Vec<Order>,
    }

    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct Order {
        units: u32,
    }

    fn read(json: Value) -> Result<Orders, InputError> {
        Orders::from_json(&json).map_err(|error: BadAction<GameOver>| match error {
            BadAction::Malformed(error) => error,
            BadAction::Refused(refusal) => panic!("{refusal}"),
        })
    }

    #[test]
    fn a_derived_action_is_read_past_the_metadata_that_clients_add() {
        let orders = read(json!({"orders": [{"units": 3}], "metadata": {}}));
        assert_eq!(orders, Ok(Orders { orders: vec![Order { units: 3 }] }));
    }

    #[test]
    fn an_error_names_its_field_and_stays_short() {
        let error = read(json!({"orders": [{"units": 1}, {"units": -1}]})).unwrap_err();
        assert_eq!(json!(error.path), json!(["orders", 1, "units"]));
        assert!(error.to_string().starts_with("orders[1].units: "), "{error}");

        let message = read(json!({"\u{1b}x".repeat(9000): 1})).unwrap_err().to_string();
        assert!(message.len() <= 300 && !message.contains('\u{1b}'));
        assert!(read(json!([[]])).unwrap_err().to_string().contains("must be a JSON object"));
    }

    #[test]
    fn a_derived_schema_stands_alone() {
        let schema = <Orders as JsonAction<GameOver>>::schema();
        assert_eq!(schema["properties"]["orders"]["items"]["required"], json!(["units"]));
    }
}
