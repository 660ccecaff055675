//! One game, in JSON.

use pyo3::prelude::*;
use serde_json::{Value, json};
use store_manager::{Bot, Seed};

use crate::value_error;

#[pyclass(module = "store_manager._native")]
pub struct Episode(pub store_manager::Episode);

fn parse(text: &str) -> PyResult<Value> {
    text.parse().map_err(value_error)
}

fn checked(seed: Option<u64>) -> PyResult<Option<Seed>> {
    seed.map(Seed::new).transpose().map_err(value_error)
}

#[pymethods]
impl Episode {
    #[staticmethod]
    fn start(task: &str, seed: Option<u64>) -> PyResult<Self> {
        store_manager::Episode::start(task, checked(seed)?).map(Self).map_err(value_error)
    }

    #[staticmethod]
    fn from_scenario(scenario: &str, seed: Option<u64>) -> PyResult<Self> {
        let episode = store_manager::Episode::from_scenario(&parse(scenario)?, checked(seed)?);
        episode.map(Self).map_err(value_error)
    }

    #[staticmethod]
    fn load(replay: &str) -> PyResult<Self> {
        store_manager::Episode::load(&parse(replay)?).map(Self).map_err(value_error)
    }

    fn step(&mut self, action: &str) -> PyResult<String> {
        Ok(json!(self.0.step(&parse(action)?)).to_string())
    }

    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    fn observation(&self) -> String {
        self.0.observation().to_string()
    }

    fn prompt(&self) -> String {
        self.0.prompt()
    }

    fn read_reply(&self, reply: &str) -> PyResult<String> {
        self.0.read_reply(reply).map(|action| action.to_string()).map_err(value_error)
    }

    fn bot_action(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        let bot: Bot = bot.parse().map_err(value_error)?;
        let action = py.detach(|| self.0.bot_action(bot));
        action.map(|action| action.to_string()).ok_or_else(|| value_error("the game is over"))
    }

    fn replay(&self) -> String {
        self.0.replay().to_string()
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn task(&self) -> &'static str {
        self.0.task().id
    }

    fn seed(&self) -> u64 {
        self.0.seed().get()
    }

    fn score(&self) -> f64 {
        self.0.score()
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }
}
