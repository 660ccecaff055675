//! The grocery's tasks. docs/researchers/agents.md has the scores that their targets were set by.

use super::generate::Recipe;
use super::{Config, Grocery, Topic};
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
        "Twelve products and little cash. Demand changes slowly, deliveries come late, and suppliers make offers.",
        &SEASON,
    ),
    task(
        ("grocery/year", 1, "A year"),
        "Twenty products through seasons and holidays. Some become popular for a while.",
        &YEAR,
    ),
    lesson(
        ("grocery/newsvendor", 1, "How much to order"),
        "Two products that keep for one day. Which costs more, a lost sale or a wasted unit?",
        Topic::Newsvendor,
    ),
    lesson(
        ("grocery/order-size", 1, "How often to order"),
        "Steady demand and a fee for each delivery. Balance the fees with the cost of holding stock.",
        Topic::OrderSize,
    ),
    lesson(
        ("grocery/safety-stock", 1, "When to reorder"),
        "Deliveries take days, and demand varies. Decide how much stock to keep for safety.",
        Topic::SafetyStock,
    ),
    lesson(
        ("grocery/forecast", 1, "Sales are not demand"),
        "The shelf often sold out, so past sales hide the demand. Forecast it day by day.",
        Topic::Forecast,
    ),
    lesson(
        ("grocery/pricing", 1, "Find the best price"),
        "Nobody knows how much the price matters. Try some prices and find out.",
        Topic::Pricing,
    ),
    lesson(
        ("grocery/markdown", 1, "When to cut the price"),
        "A fixed stock and a last day. Prices can only go down, so choose the day to cut.",
        Topic::Markdown,
    ),
    lesson(
        ("grocery/shelves", 1, "Who gets the best shelf"),
        "Seven products and two places at the entrance. Give them to those that earn most.",
        Topic::Shelves,
    ),
    lesson(
        ("grocery/cash", 1, "Profit is not cash"),
        "Little cash, one fast product and one with a high margin. Decide which to buy first.",
        Topic::Cash,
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

const fn lesson(
    name: (&'static str, u32, &'static str),
    description: &'static str,
    topic: Topic,
) -> Task<Config> {
    Task::new(Grocery::NAME, name, 42, topic.days(), description, Config::Lesson(topic))
}
