//! The built-in model agent's prompt and reader, for people who call a model themselves.

use serde_json::{Value, json};

use crate::agent::{Playable, llm};
use crate::game::{Episode, Game, with_game};
use crate::sim::InputError;

impl Episode {
    /// The text that the built-in model agent gets now: the rules, the goal, the action's schema and
    /// the observation.
    pub fn prompt(&self) -> String {
        fn prompt<S: Playable>(game: &Game<S>) -> String {
            llm::usual_prompt::<S>(game.view(), game.task())
        }
        with_game!(self, game => prompt(game))
    }

    /// Finds the action in a model's reply, as the built-in agent does. It takes no step.
    ///
    /// ```
    /// use store_manager::Episode;
    ///
    /// let episode = Episode::start("store/easy", None)?;
    /// let action = episode.read_reply("The shelves are full. {action_type: 'wait'}")?;
    /// assert_eq!(action["action_type"], "wait");
    /// # Ok::<(), store_manager::InputError>(())
    /// ```
    pub fn read_reply(&self, reply: &str) -> Result<Value, InputError> {
        fn read<S: Playable>(_: &Game<S>, reply: &str) -> Result<Value, String> {
            llm::action_in::<S>(reply).map(|action| json!(action))
        }
        with_game!(self, game => read(game, reply)).map_err(InputError::new)
    }
}
