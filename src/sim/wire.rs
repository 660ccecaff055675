//! How a simulator speaks JSON. Loose input is parsed here, once.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::{BadAction, InputError, JsonAction, Simulator, TaskInfo};

pub trait Wire: Simulator<Action: JsonAction<Self::Refusal>> {
    type Observation: Serialize + JsonSchema;

    /// What a log of the game gives for each step: a name, and a JSON pointer into the observation.
    const LOGGED: &'static [(&'static str, &'static str)] = &[];

    fn observe(view: &Self::View, task: &TaskInfo, error: Option<&str>) -> Self::Observation;

    /// Writes an action as one or more small numbers. Stored links depend on it, so it never changes.
    fn write_code(action: &Self::Action, put: &mut dyn FnMut(u64));

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Self::Action>;

    /// Reads a game that is given in full. `notes` is told whatever was ignored or adjusted.
    fn read_scenario(_json: &Value, _notes: &mut Vec<String>) -> Result<Self::Config, InputError> {
        Err(InputError::new(format!("{} has no scenarios", Self::NAME)))
    }

    /// The scenario that `config` was read from, or `None` if the seed draws the game.
    fn write_scenario(_config: &Self::Config) -> Option<Value> {
        None
    }

    /// The work of one step and its observation, so that a server can queue the steps of large
    /// games. The unit is the time to parse one byte of JSON. It is 0 where no game is large.
    fn step_cost(_view: &Self::View) -> usize {
        0
    }

    /// The same for opening a game from a scenario that has not been read yet.
    fn opening_cost(_scenario: &Value) -> usize {
        0
    }

    fn observation(view: &Self::View, task: &TaskInfo, error: Option<&str>) -> Value {
        json!(Self::observe(view, task, error))
    }

    fn read_action(json: &Value) -> Result<Self::Action, BadAction<Self::Refusal>> {
        Self::Action::from_json(json)
    }

    fn action_schema() -> Value {
        Self::Action::schema()
    }
}
