//! The grocery's tasks. docs/agents.md has the scores that their targets were set by.

use super::generate::Recipe;
use super::{Config, Grocery};
use crate::sim::{Simulator, Task};

const MONTH: Recipe = Recipe {
    days: 28,
    products: 8,
    cash: 1_500,
    target: 4_400,
    ceiling: 7_000,
    delivery_fee: 12,
    rent: 20,
    history_days: 14,
    surprises: 2..=3,
    offers: 0,
    drift: 0.0,
    late_chance: 0.0,
    has_seasons: false,
    crazes: 0,
};

const SEASON: Recipe = Recipe {
    days: 91,
    products: 12,
    cash: 400,
    target: 19_000,
    ceiling: 30_000,
    delivery_fee: 20,
    rent: 40,
    surprises: 6..=8,
    offers: 4,
    drift: 0.04,
    late_chance: 0.15,
    ..MONTH
};

const YEAR: Recipe = Recipe {
    days: 364,
    products: 20,
    cash: 1_500,
    target: 130_000,
    ceiling: 200_000,
    delivery_fee: 30,
    rent: 70,
    history_days: 28,
    surprises: 18..=22,
    offers: 12,
    drift: 0.03,
    has_seasons: true,
    crazes: 5,
    ..SEASON
};

pub const TASKS: &[Task<Config>] = &[
    task(
        ("grocery/month", 1, "A month"),
        "Eight products and four weeks. Learn from your sales what to order, what to charge and where to put it.",
        &MONTH,
    ),
    task(
        ("grocery/season", 1, "A season"),
        "Twelve products and little cash. Tastes drift, vans come late, and suppliers make offers.",
        &SEASON,
    ),
    task(
        ("grocery/year", 1, "A year"),
        "Twenty products through seasons and holidays. Some come into fashion, and go out again.",
        &YEAR,
    ),
    task(("grocery/custom", 1, "Custom"), "A grocery of your own, from a scenario file.", &MONTH),
];

const fn task(
    name: (&'static str, u32, &'static str),
    description: &'static str,
    recipe: &'static Recipe,
) -> Task<Config> {
    Task::new(Grocery::NAME, name, 42, recipe.days, description, Config::Drawn(recipe))
}
