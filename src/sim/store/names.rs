//! Names for generated products, chosen so that their prices look plausible.

use std::borrow::Cow;

use crate::sim::{Cents, Stream};

/// Each name with a typical price, the cheapest first.
pub const GOODS: [(&str, f64); 28] = [
    ("Bananas", 0.35),
    ("Lemons", 0.45),
    ("Apples", 0.55),
    ("Water", 0.7),
    ("Carrots", 0.85),
    ("Yogurt", 1.0),
    ("Milk", 1.2),
    ("Soda", 1.4),
    ("Croissants", 1.6),
    ("Tomatoes", 1.9),
    ("Bread", 2.2),
    ("Chocolate", 2.5),
    ("Juice", 2.8),
    ("Eggs", 3.2),
    ("Jam", 3.6),
    ("Butter", 4.0),
    ("Tea", 4.4),
    ("Berries", 4.9),
    ("Ice cream", 5.4),
    ("Cheese", 6.0),
    ("Pizza", 6.8),
    ("Honey", 7.6),
    ("Chicken", 8.5),
    ("Coffee", 9.5),
    ("Olive oil", 11.0),
    ("Salmon", 12.5),
    ("Cake", 15.0),
    ("Steak", 18.0),
];

/// The price used to choose a product's name. The noise gives different goods to stores with
/// similar prices.
pub fn blurred(price: Cents, rng: &mut Stream) -> f64 {
    price.dollars() * rng.between(&(0.7..=1.4))
}

/// Picks for each price the unused name with the nearest typical price. When all names are taken,
/// they are used again with a number.
pub fn for_prices(prices: &[f64]) -> impl Iterator<Item = Cow<'static, str>> {
    // One bit for each name in `GOODS` that is still unused.
    let mut free = 0_u32;
    prices.iter().enumerate().map(move |(position, &price)| {
        if free == 0 {
            free = (1 << GOODS.len()) - 1;
        }
        let cheaper = (1 << GOODS.partition_point(|(_, usual)| *usual < price)) - 1;
        let below = (free & cheaper).checked_ilog2().map(|index| index as usize);
        let above = (free & !cheaper).trailing_zeros() as usize;
        let is_nearer = |below: &usize| {
            GOODS
                .get(above)
                .is_none_or(|(_, higher_price)| price * price <= GOODS[*below].1 * higher_price)
        };
        let best = below.filter(is_nearer).unwrap_or(above);
        free &= !(1 << best);
        match (GOODS[best].0, position / GOODS.len()) {
            (name, 0) => name.into(),
            (name, round) => format!("{name} {}", round + 1).into(),
        }
    })
}
