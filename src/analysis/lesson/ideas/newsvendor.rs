//! The critical ratio: order more than the mean where a lost sale costs more than a wasted unit.

use super::{Idea, amount, critical_ratio, known_demand, order, trace, whole};
use crate::analysis::lesson::chart::{THEIRS, YOURS};
use crate::analysis::lesson::debrief::{Comparison, Explanation};
use crate::analysis::lesson::run::average;
use crate::analysis::lesson::{Dial, Run, fair};
use crate::analysis::sketch::{Colour, Form, Mark, Sketch};
use crate::sim::grocery::{Decisions, Item, Shop};
use crate::sim::wording::percent;

pub struct Newsvendor;

/// Demand is equally likely to be anything from 0 to this.
fn highest_demand(item: Item<'_>) -> f64 {
    2.0 * known_demand(item).mean
}

fn best_order(item: Item<'_>) -> u32 {
    whole(critical_ratio(item) * highest_demand(item))
}

impl Idea for Newsvendor {
    fn formula(&self, shop: &Shop) -> Decisions {
        order(shop, shop.items().map(|item| (item.id, best_order(item))))
    }

    fn usual(&self, shop: &Shop) -> Decisions {
        order(shop, shop.items().map(|item| (item.id, whole(known_demand(item).mean))))
    }

    fn dial(&self, _: &Shop, item: Item<'_>) -> Dial {
        let most = whole(highest_demand(item));
        Dial::count("Units to order each day", [0, most], most / 2)
    }

    fn follow(&self, shop: &Shop, item: Item<'_>, value: u32) -> Decisions {
        order(shop, [(item.id, value)])
    }

    fn has_a_dial_each(&self) -> bool {
        true
    }

    fn choice(&self, run: &Run, product: usize) -> Option<f64> {
        Some(average(run.orders(product)))
    }

    fn explain(&self, runs: [&Run; 2]) -> Explanation {
        let shop = runs[0].opening();
        let compare = |item: Item<'_>| {
            let orders = runs.map(|run| format!("{:.0}", average(run.orders(item.id))));
            Comparison::of(&format!("{}: average order", item.product.name), orders)
        };
        let work = |item: Item<'_>| {
            let (product, ratio) = (item.product, percent(critical_ratio(item)));
            format!(
                "{}: a lost sale costs {}, and a wasted unit costs {}. The ratio is {1} ÷ {} = {ratio}. So order {ratio} of the way from 0 to {}, which is {}.",
                product.name,
                amount(shop, product.margin()),
                shop.amount(product.cost_price),
                shop.amount(product.list_price),
                highest_demand(item),
                best_order(item),
            )
        };
        let formula = "Critical ratio = margin ÷ (margin + cost of a wasted unit). Order enough to meet all the demand on that share of days.";
        let change = |item: Item<'_>| {
            let excess = average(runs[0].orders(item.id)) - f64::from(best_order(item));
            let amount = if excess > 0.0 { "much" } else { "little" };
            (excess.abs() > 0.05 * highest_demand(item))
                .then(|| format!("{}: you ordered too {amount}.", item.product.name))
        };
        let changes: Vec<String> = shop.items().filter_map(change).collect();
        Explanation {
            advice: (!changes.is_empty()).then(|| changes.join(" ")),
            comparisons: shop.items().map(compare).collect(),
            working: [formula.into()].into_iter().chain(shop.items().map(work)).collect(),
            sketches: shop.items().map(|item| profit_curve(runs[0], item)).collect(),
        }
    }
}

fn profit_curve(run: &Run, item: Item<'_>) -> Sketch {
    let (shop, product, demand) = (run.opening(), item.product, known_demand(item));
    let demands = fair::demands(demand.law, demand.mean);
    let profit = |order: f64| {
        let sold = average(demands.iter().map(|wanted| wanted.min(order)));
        product.list_price.dollars() * sold - product.cost_price.dollars() * order
    };
    let (orders, best) = (run.orders(item.id), f64::from(best_order(item)));
    let across = [0.0, orders.iter().copied().fold(highest_demand(item), f64::max)];
    let marks = vec![
        Mark::new("", Form::Line, Colour::Blue, trace(across, profit)),
        Mark::post("Average demand", Colour::Grey, demand.mean),
        Mark::post("Best", THEIRS, best),
        Mark::new("Your orders", Form::Dots, YOURS, orders.iter().map(|it| (*it, profit(*it)))),
    ];
    let title = format!("{}: expected profit a day", product.name);
    Sketch::of(&title, "Units ordered", across, marks).in_money(shop.scenario.currency).described(
        format!(
            "{title}. An order of {best} earns {}, the average demand of {} earns {}, and your orders earn {}.",
            amount(shop, profit(best)),
            demand.mean,
            amount(shop, profit(demand.mean)),
            amount(shop, average(orders.iter().map(|it| profit(*it)))),
        ),
    )
}
