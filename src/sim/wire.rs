//! A simulator's JSON interface. Loose input is parsed here, once.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::sales::{Day, SalesRow};
use super::{BadAction, InputError, JsonAction, Simulator, TaskInfo};

pub trait Wire: Simulator<Action: JsonAction<Self::Refusal>> {
    /// Clients expect two fields in every observation: `score` and `error`.
    type Observation: Serialize + JsonSchema;

    /// The values logged for each step, as (name, JSON pointer into the observation).
    const LOGGED: &'static [(&'static str, &'static str)] = &[];

    fn observe(view: &Self::View, task: &TaskInfo, error: Option<&str>) -> Self::Observation;

    /// Encodes an action as one or more small numbers. Stored links depend on this encoding, so it
    /// must never change.
    fn write_code(action: &Self::Action, put: &mut dyn FnMut(u64));

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Self::Action>;

    /// Reads a scenario, which describes a game in full. Anything ignored or adjusted is reported
    /// in `notes`.
    fn read_scenario(_json: &Value, _notes: &mut Vec<String>) -> Result<Self::Config, InputError> {
        Err(InputError::new(format!("{} has no scenarios", Self::NAME)))
    }

    /// The scenario that `config` was read from, or `None` if the game is generated from the seed.
    fn write_scenario(_config: &Self::Config) -> Option<Value> {
        None
    }

    /// A row for each product, if the simulator sells any.
    fn sales(_day: Day<'_, Self::View, Self::Action>) -> Vec<SalesRow> {
        vec![]
    }

    /// The rows of the days before the game.
    fn earlier_sales(_opening: &Self::View, _is_over: bool) -> Vec<SalesRow> {
        vec![]
    }

    /// The cost of one step and its observation, so that a server can queue the steps of large
    /// games. The unit is the time to parse one byte of JSON. Leave it at 0 if games are always
    /// small.
    fn step_cost(_view: &Self::View) -> usize {
        0
    }

    /// Like [`Wire::step_cost`], for starting a game from a scenario that has not been read yet.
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
