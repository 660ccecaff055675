//! The products on sale and their calendar: everything that stays fixed during a game.

use std::ops::RangeInclusive;

use super::tasks::Recipe;
use super::{Grader, Lot};
use crate::sim::ordering::sort_short;
use crate::sim::{Cents, Money, Stream};

const WEEKDAYS: [(&str, f64); 7] = [
    ("Mon", 0.85),
    ("Tue", 0.85),
    ("Wed", 0.9),
    ("Thu", 0.95),
    ("Fri", 1.15),
    ("Sat", 1.25),
    ("Sun", 1.2),
];
/// The demand factor for each month, from January. Every month has 30 days.
const SEASONS: [f64; 12] = [0.85, 0.88, 0.92, 0.96, 1.0, 1.03, 1.05, 1.03, 1.0, 1.05, 1.15, 1.3];
const PEAK: f64 = 1.15;
/// The budget buys this share of the demand that the opening stock does not meet.
const BUDGET_SHARE: f64 = 0.9;

/// A category, the months of its peak, and for each of its goods a usual price and shelf life.
type Category = (&'static str, RangeInclusive<u32>, &'static [(&'static str, f64, u32)]);

const CATEGORIES: [Category; 7] = [
    (
        "dairy",
        12..=12,
        &[
            ("Milk", 1.3, 7),
            ("Yogurt", 1.0, 12),
            ("Cheese", 4.2, 26),
            ("Butter", 3.2, 27),
            ("Eggs", 2.8, 20),
        ],
    ),
    ("bakery", 11..=12, &[("Bread", 2.2, 4), ("Croissants", 1.5, 3), ("Cake", 4.6, 5)]),
    ("meat", 11..=12, &[("Chicken", 4.5, 5), ("Steak", 5.0, 6)]),
    ("fish", 3..=4, &[("Salmon", 5.0, 3)]),
    (
        "produce",
        6..=8,
        &[
            ("Bananas", 0.9, 6),
            ("Apples", 1.6, 18),
            ("Tomatoes", 2.0, 8),
            ("Berries", 3.6, 4),
            ("Carrots", 1.0, 16),
            ("Lemons", 1.2, 20),
        ],
    ),
    ("drinks", 6..=8, &[("Juice", 2.8, 10), ("Iced tea", 1.9, 24), ("Iced coffee", 2.6, 14)]),
    ("deli", 12..=12, &[("Pizza", 4.8, 6), ("Fresh jam", 3.4, 22)]),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Product {
    pub name: &'static str,
    pub category: &'static str,
    pub price: Cents,
    pub cost: Cents,
    pub shelf_life: u32,
    pub opening: Lot,
    /// The total expected demand from each day to the end of the game. The last entry is 0.
    demand_ahead: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub products: Vec<Product>,
    pub days: u32,
    pub grader: Grader,
    pub budget: Money,
    /// The revenue from serving all expected demand with fresh stock at the full price.
    pub ideal_revenue: f64,
    pub ideal_margin: f64,
}

impl Range {
    pub(super) fn draw(recipe: &Recipe, rng: &mut Stream) -> Self {
        let mut goods: Vec<_> = CATEGORIES
            .iter()
            .flat_map(|category| category.2.iter().map(move |good| (category, good)))
            .collect();
        rng.shuffle(&mut goods);
        goods.truncate(recipe.products);
        sort_short(&mut goods, |(category, _)| category.0);
        let products: Vec<Product> = goods
            .into_iter()
            .map(|(category, good)| Product::draw(recipe, category, good, rng))
            .collect();

        let sum = |each: fn(&Product) -> f64| products.iter().map(each).sum::<f64>();
        let budget = sum(|product| {
            product.cost.dollars()
                * (BUDGET_SHARE * product.demand_ahead[0] - f64::from(product.opening.units))
                    .max(0.0)
        });
        let ideal_revenue = sum(|product| product.price.dollars() * product.demand_ahead[0]);
        let ideal_margin =
            ideal_revenue - sum(|product| product.cost.dollars() * product.demand_ahead[0]);
        Self {
            products,
            days: recipe.days,
            grader: recipe.grader,
            budget: Cents::nearest(budget).into(),
            ideal_revenue,
            ideal_margin,
        }
    }

    /// The expected demand for fresh stock at the full price. It is 0 after the last day.
    pub fn demand(&self, product: usize, step: u32) -> f64 {
        self.demand_from(product, step) - self.demand_from(product, step + 1)
    }

    pub fn demand_from(&self, product: usize, step: u32) -> f64 {
        self.products[product].demand_ahead[step.min(self.days) as usize]
    }

    /// Day 1 is a Monday.
    pub fn weekday(step: u32) -> &'static str {
        WEEKDAYS[step as usize % 7].0
    }
}

impl Product {
    fn draw(
        recipe: &Recipe,
        (category, peak, _): &Category,
        &(name, price, life): &(&'static str, f64, u32),
        rng: &mut Stream,
    ) -> Self {
        let price = Cents::nearest(price * rng.between(&(0.9..=1.1)));
        let cost = Cents::nearest(price.dollars() * rng.between(&(0.5..=0.65)));
        let base = rng.between(&(3.0..=15.0));
        let shelf_life = rng.whole(&(life..=life + life / 9));
        let mut demand_ahead = vec![0.0; recipe.days as usize + 1];
        for step in (0..recipe.days as usize).rev() {
            let month = (recipe.start_month as usize - 1 + step / 30) % 12;
            let season =
                SEASONS[month] * if peak.contains(&(month as u32 + 1)) { PEAK } else { 1.0 };
            demand_ahead[step] = demand_ahead[step + 1] + base * WEEKDAYS[step % 7].1 * season;
        }
        // A lot's last two days sell only about one day's demand. Cap the opening stock, so that
        // waste can be avoided.
        let days_left = rng.whole(&(shelf_life.div_ceil(2).max(2)..=shelf_life - 1));
        let days_of_stock = rng.between(&(2.0..=5.0)).min(0.85 * f64::from(days_left - 1));
        let opening = Lot { units: (base * days_of_stock).round() as u32, days_left };
        Self { name, category, price, cost, shelf_life, opening, demand_ahead }
    }
}
