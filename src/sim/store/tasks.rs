//! The store's tasks. A released entry never changes: add the next version beside it.

use super::{Config, Recipe, Store};
use crate::sim::{Seed, Simulator, Task, TaskInfo};

pub const TASKS: &[Task<Config>] = &[
    classic(
        ("store/easy", 1, "Easy"),
        42,
        "Four products and time to spare. Reorder what earns the most before it runs out.",
        Recipe {
            products: 4,
            max_steps: 20,
            customers: 15,
            expiry: 18..=30,
            profit_target: 120.0,
            markup: 1.5..=4.0,
            cover: 0.55,
            idle_share: 0.7,
        },
    ),
    classic(
        ("store/medium", 1, "Medium"),
        200,
        "Eight products, two places at the entrance, and stock that expires along the way.",
        Recipe {
            products: 8,
            max_steps: 28,
            customers: 12,
            expiry: 12..=22,
            profit_target: 200.0,
            markup: 1.5..=4.0,
            cover: 0.55,
            idle_share: 0.7,
        },
    ),
    classic(
        ("store/hard", 1, "Hard"),
        456,
        "Ten products that expire early. Order only what will sell in time.",
        Recipe {
            products: 10,
            max_steps: 30,
            customers: 10,
            expiry: 8..=18,
            profit_target: 240.0,
            markup: 1.5..=4.0,
            cover: 0.55,
            idle_share: 0.72,
        },
    ),
    classic(
        ("store/expert", 1, "Expert"),
        789,
        "Twelve products, few customers and ten days at most. Every move counts.",
        Recipe {
            products: 12,
            max_steps: 25,
            customers: 8,
            expiry: 4..=10,
            profit_target: 190.0,
            markup: 1.5..=4.0,
            cover: 0.55,
            idle_share: 0.75,
        },
    ),
    classic(
        ("store/custom", 1, "Custom"),
        42,
        "A store of your own, from a scenario file.",
        Recipe {
            products: 8,
            max_steps: 30,
            customers: 10,
            expiry: 8..=25,
            profit_target: 240.0,
            markup: 1.5..=4.0,
            cover: 0.55,
            idle_share: 0.7,
        },
    ),
];

const fn classic(
    (id, version, title): (&'static str, u32, &'static str),
    official_seed: u32,
    description: &'static str,
    recipe: Recipe,
) -> Task<Config> {
    let (sim, official_seed) = (Store::NAME, Seed::small(official_seed));
    let max_steps = recipe.max_steps;
    let info = TaskInfo { id, version, sim, title, official_seed, max_steps, description };
    Task { info, config: Config::Drawn(recipe) }
}
