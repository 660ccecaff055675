//! The store's tasks. A released entry never changes: add the next version beside it.

use super::generate::{ClassicRecipe, Layout, MarketRecipe};
use super::{Config, Store};
use crate::sim::{Setup, Simulator, Task, TaskInfo};

/// The other market tasks are this one with a few things changed.
const MARKET: MarketRecipe = MarketRecipe {
    products: 8,
    max_steps: 30,
    customers: 160,
    has_calendar: false,
    layout: Layout::Careless,
    markup: 1.7..=2.5,
    elasticity: 3.0..=4.0,
    lead_time: 1..=3,
    holding_rate: 0.005..=0.015,
    shelf_life: 16..=24,
    stock_days: 14.0..=18.0,
    gluts: 4,
    glut: 2.4..=2.8,
    glut_expiry: 11..=15,
    full_margin: 2000.0,
    profit_target: 1250.0,
};

const CUSTOM: ClassicRecipe = ClassicRecipe {
    products: 8,
    max_steps: 30,
    customers: 10,
    expiry: 8..=25,
    profit_target: 240.0,
    markup: 1.5..=4.0,
    cover: 0.55,
    idle_share: 0.6,
};

pub const TASKS: &[Task<Config>] = &[
    task(
        ("store/easy", 1, "Easy"),
        42,
        "Four products and plenty of time. Reorder what earns the most before it runs out.",
        Config::Classic(ClassicRecipe {
            products: 4,
            max_steps: 20,
            customers: 15,
            expiry: 18..=30,
            profit_target: 120.0,
            markup: 1.5..=4.0,
            cover: 0.55,
            idle_share: 0.62,
        }),
    ),
    task(
        ("store/medium", 1, "Medium"),
        200,
        "Eight products, two places at the entrance, and stock that expires during the game.",
        Config::Classic(ClassicRecipe {
            products: 8,
            max_steps: 28,
            customers: 12,
            expiry: 12..=22,
            profit_target: 200.0,
            markup: 1.5..=4.0,
            cover: 0.55,
            idle_share: 0.7,
        }),
    ),
    task(
        ("store/hard", 1, "Hard"),
        456,
        "Ten products that expire early. Order only what will sell in time.",
        Config::Classic(ClassicRecipe {
            products: 10,
            max_steps: 30,
            customers: 10,
            expiry: 8..=18,
            profit_target: 240.0,
            markup: 1.5..=4.0,
            cover: 0.55,
            idle_share: 0.6,
        }),
    ),
    task(
        ("store/expert", 1, "Expert"),
        789,
        "Twelve products, few customers and ten days at most. Every move counts.",
        Config::Classic(ClassicRecipe {
            products: 12,
            max_steps: 25,
            customers: 8,
            expiry: 4..=10,
            profit_target: 190.0,
            markup: 1.5..=4.0,
            cover: 0.55,
            idle_share: 0.85,
        }),
    ),
    task(
        ("store/clearance", 1, "Clearance"),
        42,
        "Too much stock, and no more deliveries. Cut prices at the right time: not too early, and not too late.",
        Config::Market(MarketRecipe {
            products: 6,
            max_steps: 14,
            gluts: 6,
            markup: 2.0..=2.6,
            glut_expiry: 9..=14,
            glut: 1.8..=2.3,
            layout: Layout::Sensible,
            lead_time: 15..=15,
            elasticity: 2.8..=4.0,
            profit_target: 350.0,
            full_margin: 700.0,
            ..MARKET
        }),
    ),
    task(
        ("store/shelf-space", 1, "Shelf space"),
        42,
        "The wrong products have the best places. Choose which should have them, and in what order to move them.",
        Config::Market(MarketRecipe {
            products: 10,
            max_steps: 28,
            gluts: 0,
            stock_days: 72.0..=78.0,
            shelf_life: 40..=48,
            holding_rate: 0.001..=0.002,
            markup: 1.5..=2.0,
            elasticity: 1.8..=2.2,
            lead_time: 30..=30,
            profit_target: 1230.0,
            full_margin: 1500.0,
            ..MARKET
        }),
    ),
    task(
        ("store/reorder", 1, "Reorder"),
        42,
        "Little stock and slow suppliers. Order early enough to last the wait, with some extra.",
        Config::Market(MarketRecipe {
            products: 6,
            gluts: 0,
            stock_days: 8.0..=12.0,
            lead_time: 3..=8,
            shelf_life: 11..=16,
            holding_rate: 0.015..=0.03,
            layout: Layout::Sensible,
            markup: 1.5..=2.0,
            elasticity: 1.8..=2.2,
            profit_target: 1000.0,
            full_margin: 1600.0,
            ..MARKET
        }),
    ),
    task(
        ("store/market", 1, "Market"),
        42,
        "Too much of some products, too little of others, and a poor layout. You still have one action a day.",
        Config::Market(MARKET),
    ),
    task(
        ("store/year", 1, "A year"),
        42,
        "365 days of busy weekends, a quiet summer and a very busy December.",
        Config::Market(MarketRecipe {
            max_steps: 365,
            has_calendar: true,
            profit_target: 18_000.0,
            full_margin: 24_000.0,
            ..MARKET
        }),
    ),
    task(
        ("store/custom", 1, "Custom"),
        42,
        "A store of your own, from a scenario file.",
        Config::Classic(CUSTOM),
    ),
];

/// The custom task, generated with the given numbers of products, steps and customers.
pub fn custom(products: Option<u32>, steps: Option<u32>, customers: Option<u32>) -> Setup<Store> {
    let max_steps = steps.unwrap_or(CUSTOM.max_steps);
    // A classic store closes when everything has expired, so a longer game needs later expiries.
    let stretched = |step: &u32| step * max_steps.max(CUSTOM.max_steps) / CUSTOM.max_steps;
    let recipe = ClassicRecipe {
        expiry: stretched(CUSTOM.expiry.start())..=stretched(CUSTOM.expiry.end()),
        products: products.map_or(CUSTOM.products, |count| count as usize),
        max_steps,
        customers: customers.unwrap_or(CUSTOM.customers),
        profit_target: CUSTOM.profit_target / f64::from(CUSTOM.max_steps) * f64::from(max_steps),
        ..CUSTOM
    };
    let task = Setup::<Store>::find(TaskInfo::CUSTOM).expect("it is among the tasks").task;
    Setup { task, config: Config::Classic(recipe) }
}

const fn task(
    name: (&'static str, u32, &'static str),
    official_seed: u32,
    description: &'static str,
    config: Config,
) -> Task<Config> {
    let max_steps = match &config {
        Config::Classic(recipe) => recipe.max_steps,
        Config::Market(recipe) => recipe.max_steps,
        Config::Given(_) => panic!("a task is drawn from its seed"),
    };
    Task::new(Store::NAME, name, official_seed, max_steps, description, config)
}
