//! Selling a stock off, where the price can only fall through a few sale prices.

use super::forecast::Forecast;
use super::normal::Normal;
use crate::sim::Cents;

/// What the stock would fetch if today's price were `price`, and at most one more cut came on the
/// best day. It is planned afresh each morning, so the other cuts come in their turn.
pub fn takings(forecast: &Forecast<'_>, price: Cents) -> f64 {
    let (shop, product, shelf) = (forecast.shop, forecast.item.product, forecast.item.shelf);
    let keeps = shelf.lots.last().and_then(|lot| Some(lot.last_day? + 1 - shop.today()));
    let days = shop.days_left().min(keeps.unwrap_or(u32::MAX));
    let calendar = |ahead| shop.calendar(forecast.item, (shop.today() + ahead) as i32).mean;
    let (stock, all_days) = (f64::from(shelf.stock()), (0..days).map(calendar).sum::<f64>());
    let left_after = |mean: f64| {
        let deviation = forecast.belief.law.variance(mean).sqrt().max(1e-3);
        Normal { mean, deviation }.left_of(stock).min(stock)
    };
    let holding = |days: u32, [first, last]: [f64; 2]| {
        product.holding_cost * f64::from(days) * first.midpoint(last)
    };
    let (rate, mut best) = (forecast.rate(price).mean, f64::MIN);
    for later in product.sale_prices.iter().copied().filter(|it| *it < price).chain([price]) {
        let (later_rate, mut early_days) = (forecast.rate(later).mean, 0.0);
        for day in 1..=days {
            early_days += calendar(day - 1);
            let at_cut = left_after(rate * early_days);
            let at_end = left_after(rate * early_days + later_rate * (all_days - early_days));
            let sales = price.dollars() * (stock - at_cut) + later.dollars() * (at_cut - at_end);
            let costs = holding(day, [stock, at_cut]) + holding(days - day, [at_cut, at_end]);
            best = best.max(sales + product.salvage.dollars() * at_end - costs);
        }
    }
    best
}

/// Of the prices on `ladder`, the highest that is as good as any.
pub fn best_price(forecast: &Forecast<'_>, ladder: &[Cents]) -> Cents {
    let each = ladder.iter().map(|price| (*price, takings(forecast, *price)));
    each.min_by(|a, b| b.1.total_cmp(&a.1)).expect("today's price is on it").0
}
