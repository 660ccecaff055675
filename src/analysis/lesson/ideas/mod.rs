//! Each lesson's formula, its usual mistake, and how the debrief explains the difference.

mod cash;
mod forecast;
mod markdown;
mod newsvendor;
mod order_size;
mod pricing;
mod safety_stock;
mod shelves;

#[cfg(test)]
pub use markdown::day_of_first_cut;
pub use order_size::economic_order;

use super::debrief::Explanation;
use super::{Dial, Run, fair, landscape};
use crate::game::Game;
use crate::sim::grocery::{Change, Decisions, Demand, Grocery, Item, Outlook, Rule, Shop, Topic};
use crate::sim::ordering::sort_short;
use crate::sim::{Cents, Money, round};

/// An idea sees what the player sees. It is only ever given the shop of its own lesson.
pub trait Idea {
    /// This morning's decisions, by the textbook.
    fn formula(&self, shop: &Shop) -> Decisions;

    /// This morning's decisions, as most people make them the first time.
    fn usual(&self, shop: &Shop) -> Decisions;

    fn dial(&self, shop: &Shop, item: Item<'_>) -> Dial;

    /// This morning's decisions, with the dial at `value`.
    fn follow(&self, shop: &Shop, item: Item<'_>, value: u32) -> Decisions;

    /// Whether each product is a puzzle of its own.
    fn has_a_dial_each(&self) -> bool {
        false
    }

    /// A finished game's decisions as one number, to compare with others'. `None` if it has none.
    fn choice(&self, run: &Run, product: usize) -> Option<f64>;

    /// The lowest and the highest [`Idea::choice`] that is worth drawing.
    fn range_of_choices(&self, shop: &Shop, product: usize) -> [f64; 2] {
        let dial = self.dial(shop, shop.item(product));
        [dial.least, dial.most].map(|value| dial.plain(value))
    }

    /// What is chosen, and the profit without luck at choices across that range.
    fn profits_by_choice(&self, game: &Game<Grocery>, product: usize) -> (String, Vec<(f64, f64)>) {
        landscape::along_the_dial(self, game, product)
    }

    /// What a finished game would earn with ordinary luck.
    fn fair_profit(&self, run: &Run) -> f64 {
        fair::profit(run)
    }

    /// `runs` are the player's and the formula's, both finished.
    fn explain(&self, runs: [&Run; 2]) -> Explanation;
}

pub fn idea_of(topic: Topic) -> &'static dyn Idea {
    match topic {
        Topic::Newsvendor => &newsvendor::Newsvendor,
        Topic::OrderSize => &order_size::OrderSize,
        Topic::SafetyStock => &safety_stock::SafetyStock,
        Topic::Forecast => &forecast::Forecast,
        Topic::Pricing => &pricing::Pricing,
        Topic::Markdown => &markdown::Markdown,
        Topic::Shelves => &shelves::Shelves,
        Topic::Cash => &cash::Cash,
    }
}

fn known_demand(item: Item<'_>) -> Demand {
    match item.product.demand {
        Outlook::Known(demand) => demand,
        Outlook::Hidden(_) => unreachable!("this lesson states its demand"),
    }
}

/// Orders each product's quantity in turn, as far as the cash goes.
fn order(shop: &Shop, quantities: impl IntoIterator<Item = (usize, u32)>) -> Decisions {
    let mut cash = shop.cash;
    let affordable = |(id, quantity): (usize, u32)| {
        let cost = shop.item(id).product.cost_price;
        let quantity = quantity.min(cash.buys(cost));
        cash -= cost.times(quantity.into());
        (quantity > 0).then_some(Change::Order(quantity).of(id))
    };
    quantities.into_iter().filter_map(affordable).collect()
}

fn set_rule(item: Item<'_>, rule: Rule) -> Decisions {
    let change = Some(Change::Rule(Some(rule))).filter(|_| item.shelf.rule != Some(rule));
    change.map(|change| change.of(item.id)).into_iter().collect()
}

fn set_price(item: Item<'_>, price: Cents) -> Decisions {
    (item.shelf.price != price).then_some(Change::Price(price).of(item.id)).into_iter().collect()
}

fn whole(value: f64) -> u32 {
    round(value) as u32
}

/// To the cent.
fn amount(shop: &Shop, dollars: f64) -> String {
    shop.amount(Money::nearest(dollars).round_to_cents())
}

/// Without cents.
fn rough_amount(shop: &Shop, dollars: f64) -> String {
    shop.scenario.currency.brief(Money::nearest(round(dollars)))
}

/// The points of `curve` at evenly spaced places from one end of `across` to the other.
fn trace([first, last]: [f64; 2], curve: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let places = (0..=60).map(|step| first + (last - first) * f64::from(step) / 60.0);
    places.map(|across| (across, curve(across))).collect()
}

/// The share of days on which it pays to have enough, if what is left over is thrown out.
fn critical_ratio(item: Item<'_>) -> f64 {
    item.product.margin() / item.product.list_price.dollars()
}

/// The shop's products, with the highest `measure` first.
fn ranked(shop: &Shop, measure: fn(Item<'_>) -> f64) -> Vec<Item<'_>> {
    let mut items: Vec<Item<'_>> = shop.items().collect();
    sort_short(&mut items, |item| -measure(*item));
    items
}
