//! The figures behind a morning's decisions.

use super::planner::Forecast;
use crate::sim::grocery::{Intent, Shop};
use crate::sim::wording::count;
use crate::sim::{Cents, Money};

/// At most this many products get a sentence.
const MOST_SENTENCES: usize = 3;
/// Above this standard deviation of the elasticity, a new price is a trial.
const UNSURE: f64 = 0.8;

/// A sentence for each of the products with the most money at stake.
pub fn explain(shop: &Shop, intents: &[Intent]) -> String {
    let mut parts: Vec<(f64, String)> = (intents.iter().zip(shop.items()))
        .filter_map(|(intent, item)| reason(&Forecast::of(shop, item), *intent))
        .collect();
    if parts.is_empty() {
        return "No order, price or move is likely to gain more than it costs today.".into();
    }
    parts.sort_by(|a, b| b.0.total_cmp(&a.0));
    parts.into_iter().take(MOST_SENTENCES).map(|(_, text)| text).collect::<Vec<_>>().join(" ")
}

/// About how much is at stake, and the sentence.
fn reason(now: &Forecast<'_>, intent: Intent) -> Option<(f64, String)> {
    let (shop, item) = (now.shop, now.item);
    let (price, zone) = (intent.price.unwrap_or(now.price), intent.zone.unwrap_or(now.zone));
    let (name, then) = (shop.name(item.id), Forecast { price, zone, ..now.clone() });
    let daily = |price: Cents| then.daily(price).mean;
    let money = |dollars: f64| shop.scenario.currency.brief(Money::whole(dollars.round() as i64));
    let margin = then.margin_at(price);
    if intent.zone.is_some() {
        let before = Forecast { price, ..now.clone() }.margin_at(price);
        let place = zone.whereabouts();
        let text = format!(
            "{name}: a margin of about {} a day now, and {} {place}.",
            money(before),
            money(margin)
        );
        return Some((10.0 * (margin - before), text));
    }
    if intent.price.is_some() {
        let [new, old] =
            [price, now.price].map(|it| format!("{:.0} a day at {}", daily(it), shop.amount(it)));
        let cause = if now.belief.elasticity().variance > UNSURE * UNSURE {
            ", and this price is a test of how much the price matters"
        } else if margin >= then.margin_at(now.price) {
            ""
        } else if price < now.price {
            ", and there is stock to clear"
        } else {
            ", and stock is short"
        };
        let stake = 5.0 * (margin - then.margin_at(now.price)).abs();
        return Some((stake, format!("{name}: sales of about {new}, against {old}{cause}.")));
    }
    (intent.order > 0).then(|| {
        let wait = match item.product.lead_time {
            0 => "comes at once".into(),
            days => format!("takes {}", count(days, "day")),
        };
        let (daily, position) = (daily(price), item.shelf.position());
        (margin / 2.0, format!("{name}: about {daily:.0} wanted a day, {position} in stock or coming, and an order {wait}."))
    })
}
