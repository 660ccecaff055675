//! When cash is short, it goes first where it comes back fastest with a gain.

use super::{Idea, amount, known_demand, order, ranked, whole};
use crate::analysis::lesson::debrief::{Comparison, Explanation};
use crate::analysis::lesson::{Chart, Dial, Run};
use crate::sim::grocery::{Decisions, Item, Shop};
use crate::sim::wording::{count, percent};

const FAST: usize = 0;
const SLOW: usize = 1;

pub struct Cash;

fn markup(item: Item<'_>) -> f64 {
    item.product.margin() / item.product.cost_price.dollars()
}

/// From paying for a unit to being able to spend what it fetched.
fn days_tied_up(item: Item<'_>) -> u32 {
    item.product.lead_time + 1
}

fn daily_return(item: Item<'_>) -> f64 {
    markup(item) / f64::from(days_tied_up(item))
}

/// A day's demand, unless it would come after the end.
fn need(shop: &Shop, item: Item<'_>) -> (usize, u32) {
    let is_in_time = days_tied_up(item) <= shop.days_left();
    (item.id, if is_in_time { whole(known_demand(item).mean) } else { 0 })
}

fn order_by(shop: &Shop, measure: fn(Item<'_>) -> f64) -> Decisions {
    order(shop, ranked(shop, measure).into_iter().map(|item| need(shop, item)))
}

impl Idea for Cash {
    fn formula(&self, shop: &Shop) -> Decisions {
        order_by(shop, daily_return)
    }

    fn usual(&self, shop: &Shop) -> Decisions {
        order_by(shop, markup)
    }

    fn dial(&self, shop: &Shop, _: Item<'_>) -> Dial {
        let [fast, slow] = [FAST, SLOW].map(|id| shop.name(id).to_lowercase());
        let most = whole(known_demand(shop.item(SLOW)).mean);
        Dial::count(&format!("Units of {slow} to buy before any {fast}"), [0, most], most)
    }

    fn follow(&self, shop: &Shop, _: Item<'_>, value: u32) -> Decisions {
        let (_, slow) = need(shop, shop.item(SLOW));
        let first = value.min(slow);
        order(shop, [(SLOW, first), need(shop, shop.item(FAST)), (SLOW, slow - first)])
    }

    fn choice(&self, run: &Run, _: usize) -> Option<f64> {
        let [fast, slow] = [FAST, SLOW].map(|id| run.orders(id)[0]);
        (fast + slow > 0.0).then_some(slow)
    }

    fn explain(&self, runs: [&Run; 2]) -> Explanation {
        let shop = runs[0].opening();
        let first_week = |item: Item<'_>| {
            let units = runs.map(|run| run.orders(item.id).iter().take(7).sum::<f64>().to_string());
            Comparison::of(&format!("{} ordered in week 1", item.product.name), units)
        };
        let lowest = runs.map(|run| {
            amount(shop, run.nights().iter().fold(f64::MAX, |low, it| it.cash.dollars().min(low)))
        });
        let work = |item: Item<'_>| {
            let (product, days) = (item.product, count(days_tied_up(item), "day"));
            format!(
                "{}: {} ÷ {} = {} in {days}, which is {} a day.",
                product.name,
                amount(shop, product.margin()),
                shop.amount(product.cost_price),
                percent(markup(item)),
                percent(daily_return(item)),
            )
        };
        let formula = "Return a day = margin ÷ cost ÷ days until the cash comes back. Buy the highest return first, and the next with what is left.";
        let named = [("You", runs[0]), ("Formula", runs[1])];
        Explanation {
            advice: None,
            comparisons: shop
                .items()
                .map(first_week)
                .chain([Comparison::of("Lowest cash at night", lowest)])
                .collect(),
            working: [formula.into()].into_iter().chain(shop.items().map(work)).collect(),
            sketches: vec![Chart::Cash.compare(&named), Chart::Profit.compare(&named)],
        }
    }
}
