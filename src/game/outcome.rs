//! The result of an action that is given as JSON.

use serde::Serialize;
use serde_json::Value;

use crate::sim::{BadAction, InputError, Wire};

/// What a reset or a step returns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StepResult {
    /// What the player can see after the step. If the action was refused, its `error` says why.
    pub observation: Value,
    /// 0 after a reset or a refusal.
    pub reward: f64,
    /// Whether the game is over.
    pub done: bool,
}

/// Why an action was not taken. The game is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// The JSON is not an action of this simulator.
    #[error(transparent)]
    Malformed(InputError),
    /// The rules forbid the action, for this reason.
    #[error("{0}")]
    Refused(String),
}

/// Reads an action, and gives it to `step`.
pub(super) fn read_and_step<S: Wire>(
    action: &Value,
    step: impl FnOnce(S::Action) -> Result<f64, S::Refusal>,
) -> Result<f64, ActionError> {
    let outcome = match S::read_action(action) {
        Ok(action) => step(action),
        Err(BadAction::Refused(refusal)) => Err(refusal),
        Err(BadAction::Malformed(error)) => return Err(ActionError::Malformed(error)),
    };
    outcome.map_err(|refusal| ActionError::Refused(refusal.to_string()))
}
