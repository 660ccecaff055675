//! The perishables tasks. A released entry never changes: add the next version beside it.

use super::{Grader, Perishables};
use crate::sim::{Simulator, Task};

#[derive(Clone, Debug)]
pub struct Recipe {
    pub products: usize,
    pub days: u32,
    /// January is 1.
    pub start_month: u32,
    pub grader: Grader,
}

pub const TASKS: &[Task<Recipe>] = &[
    task(
        ("perishables/easy", 1, "One product"),
        "One product for one week. Sell all that you can, and throw nothing out.",
        Recipe { products: 1, days: 7, start_month: 6, grader: Grader::SellThrough },
    ),
    task(
        ("perishables/medium", 1, "Five products"),
        "For a month, sell much while you avoid both waste and empty shelves.",
        Recipe { products: 5, days: 30, start_month: 11, grader: Grader::Balance },
    ),
    task(
        ("perishables/hard", 1, "Whole store"),
        "Twenty products up to a very busy December, with a budget that cannot fill every shelf.",
        Recipe { products: 20, days: 90, start_month: 10, grader: Grader::WholeStore },
    ),
];

const fn task(
    name: (&'static str, u32, &'static str),
    description: &'static str,
    recipe: Recipe,
) -> Task<Recipe> {
    Task::new(Perishables::NAME, name, 42, recipe.days, description, recipe)
}
