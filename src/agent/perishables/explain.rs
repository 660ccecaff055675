//! The figures behind a day's decisions, and how two days differ.

use crate::sim::perishables::{Decision, Decisions, Perishables};
use crate::sim::wording::{count, percent};

/// All that a day's decisions do to one product.
#[derive(Default)]
struct Treatment {
    ordered: u32,
    discount: u32,
    lots_removed: u32,
}

impl Treatment {
    fn of(decisions: &Decisions, product: usize) -> Self {
        let mut all = Self::default();
        for decision in decisions.0.iter().filter(|decision| decision.product() == product) {
            match *decision {
                Decision::Reorder(_, units) => all.ordered += units,
                Decision::Discount(_, percent) => all.discount = percent,
                Decision::Remove(_) => all.lots_removed += 1,
            }
        }
        all
    }
}

pub fn explain(shop: &Perishables, decisions: &Decisions) -> String {
    let is_short = |&product: &usize| shop.leaves_short(decisions, product);
    let short = (0..shop.shelves.len()).filter(is_short).count() as u32;
    let cost_of_demand = |product: usize| {
        let stock = f64::from(shop.shelves[product].stock());
        let units = (shop.range.demand_from(product, shop.step) - stock).max(0.0);
        shop.range.products[product].cost.dollars() * units
    };
    let needed: f64 = (0..shop.shelves.len()).map(cost_of_demand).sum();
    format!(
        "It spends {} and leaves {} below today's estimate. The budget covers {} of the demand to come.",
        shop.cost_of(decisions),
        count(short, "product"),
        percent((shop.budget().dollars() / needed.max(0.01)).min(1.0))
    )
}

/// `None` if either day is empty, since the other's description is then the whole difference.
pub fn contrast(shop: &Perishables, played: &Decisions, best: &Decisions) -> Option<String> {
    if played.0.is_empty() || best.0.is_empty() {
        return None;
    }
    let mut changes = vec![];
    for (index, product) in shop.range.products.iter().enumerate() {
        let ([own, best], name) =
            ([played, best].map(|day| Treatment::of(day, index)), product.name);
        match (best.ordered, own.ordered) {
            (best, own) if best == own => {}
            (0, own) => changes.push(format!("order no {name}, not {own}")),
            (best, 0) => changes.push(format!("also order {best} × {name}")),
            (best, own) => changes.push(format!("order {best} × {name}, not {own}")),
        }
        match (best.discount, own.discount) {
            (best, own) if best == own => {}
            (0, own) => changes.push(format!("sell {name} at the full price, not {own}% off")),
            (best, 0) => changes.push(format!("also take {best}% off {name}")),
            (best, own) => changes.push(format!("take {best}% off {name}, not {own}%")),
        }
        match (best.lots_removed, own.lots_removed) {
            (best, own) if best == own => {}
            (0, _) => changes.push(format!("keep the oldest {name}")),
            (1, 0) => changes.push(format!("also throw out the oldest {name}")),
            (best, own) => {
                changes.push(format!("throw out {} of {name}, not {own}", count(best, "lot")));
            }
        }
    }
    (!changes.is_empty()).then(|| format!("What differs: {}.", changes.join("; ")))
}
