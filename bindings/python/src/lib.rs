//! The native part of the Python package. JSON crosses as text, and the Python part wraps it.

mod batch;
mod episode;
mod evaluation;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{batch::Batch, episode::Episode, evaluation::Evaluation, tasks};

    #[pymodule_export]
    const FIRST_TRAINING_SEED: u64 = super::batch::FIRST_TRAINING_SEED;
    #[pymodule_export]
    const MAX_SEED: u64 = store_manager::Seed::MAX;
    #[pymodule_export]
    const FEATURE_LIMIT: f32 = store_manager::Environment::FEATURE_LIMIT;
}

#[pyfunction]
fn tasks() -> String {
    serde_json::json!(Vec::from_iter(store_manager::tasks())).to_string()
}

fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}
