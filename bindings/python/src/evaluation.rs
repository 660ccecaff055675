//! A policy's games, added up beside those of bots.

use pyo3::prelude::*;

use crate::episode::Episode;
use crate::value_error;

#[pyclass(module = "store_manager._native")]
pub struct Evaluation(store_manager::Evaluation);

#[pymethods]
impl Evaluation {
    #[new]
    fn new(agent: &str, bots: Vec<String>, gain: bool, review: bool) -> PyResult<Self> {
        let mut evaluation = store_manager::Evaluation::new(agent);
        for bot in bots {
            evaluation = evaluation.against(bot.parse().map_err(value_error)?);
        }
        if gain {
            evaluation = evaluation.with_gain();
        }
        Ok(Self(if review { evaluation.with_review() } else { evaluation }))
    }

    fn add(&mut self, py: Python<'_>, game: &Episode, invalid_actions: u32) -> PyResult<()> {
        py.detach(|| self.0.add(&game.0, invalid_actions)).map_err(value_error)
    }

    /// It leaves no games behind.
    fn take_report(&mut self) -> String {
        std::mem::replace(&mut self.0, store_manager::Evaluation::new("")).report().to_string()
    }
}
