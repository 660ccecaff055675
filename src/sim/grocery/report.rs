//! How each product did, once the game is over and its true demand is known.

use super::{Demand, Item, Shop, Truth};
use crate::sim::{Cents, Money, Zone};

pub struct Report {
    /// The share of the sales that was left after paying for what was sold.
    pub margin: Option<f64>,
    /// The share of the demand that was met.
    pub fill_rate: Option<f64>,
    /// The share of the units handled that expired, or were left at the end.
    pub waste: Option<f64>,
    /// Units sold, over the average stock at opening time.
    pub turns: Option<f64>,
    /// Units that were wanted when the shelf was empty, and the margin on them.
    pub unseen: u64,
    pub unseen_margin: Money,
    /// With the mean level over the game.
    pub demand: Demand,
    pub best_price: Cents,
    /// How much more margin the best price would have been expected to earn.
    pub price_gap: Money,
    /// The margin that its customers would have brought in the aisle, and in its own zones.
    in_aisle: f64,
    as_placed: f64,
    /// Each price that was charged, and on how many days.
    pub prices: Vec<(Cents, u32)>,
}

impl Report {
    pub fn of(shop: &Shop, truth: &Truth, item: Item<'_>) -> Self {
        let (Item { id, product, shelf }, total) = (item, &item.shelf.total);
        let best_price = Cents::nearest(product.ideal_price(truth.elasticity(id)));
        let margin = |price: Cents| price.dollars() - product.cost_price.dollars();
        let (mut unseen, mut unseen_margin, mut price_gap, mut levels) = (0, 0.0, 0.0, 0.0);
        let (mut in_aisle, mut as_placed) = (0.0, 0.0);
        let mut prices: Vec<(Cents, u32)> = vec![];
        for day in 1..=shop.step {
            let record = shop.record(item, day as i32);
            let lost = truth.wanted(id, day).unwrap_or(0).saturating_sub(record.sold);
            unseen += u64::from(lost);
            unseen_margin += f64::from(lost) * margin(record.price).max(0.0);
            let earns = |price| {
                margin(price)
                    * truth.mean_in_hindsight(&shop.scenario, id, day, (price, record.zone))
            };
            price_gap += earns(best_price) - earns(record.price);
            as_placed += earns(record.price);
            in_aisle += earns(record.price) / record.zone.multiplier();
            levels += truth.demand(id, day).mean;
            match prices.iter_mut().find(|(price, _)| *price == record.price) {
                Some((_, days)) => *days += 1,
                None => prices.push((record.price, 1)),
            }
        }
        let ratio = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
        let (units, days) = (shelf.total.units, f64::from(shop.step));
        let (sold, wasted) = (units.sold as f64, (units.expired + units.leftover) as f64);
        Self {
            margin: ratio((total.revenue - total.goods).dollars(), total.revenue.dollars()),
            fill_rate: ratio(sold, sold + unseen as f64),
            waste: ratio(wasted, sold + wasted),
            turns: ratio(sold, (units.opening + units.delivered) as f64 / days),
            unseen,
            unseen_margin: Money::nearest(unseen_margin),
            demand: Demand { mean: levels / days, ..truth.demand(id, shop.step) },
            best_price,
            price_gap: Money::nearest(price_gap.max(0.0)),
            in_aisle,
            as_placed,
            prices,
        }
    }

    /// How much more margin the best single layout would have been expected to earn.
    pub fn layout_gap<'a>(reports: impl Iterator<Item = &'a Self> + Clone) -> Money {
        let mut margins: Vec<f64> = reports.clone().map(|report| report.in_aisle).collect();
        margins.sort_by(|a, b| b.total_cmp(a));
        let best =
            margins.iter().enumerate().map(|(rank, it)| it * Zone::filling(rank).multiplier());
        Money::nearest((best.sum::<f64>() - reports.map(|it| it.as_placed).sum::<f64>()).max(0.0))
    }
}
