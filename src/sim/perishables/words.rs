//! Perishables in sentences.

use super::{Decision, Decisions, PASS_MARK, Perishables};
use crate::sim::Words;
use crate::sim::wording::{capitalised, count};

impl Words for Perishables {
    const SUBJECT: &'static str = "Perishables";
    const ABOUT: &'static str =
        "Fresh food on a budget: discount, reorder or remove it before it expires.";

    fn goal(_: &Self) -> String {
        format!("Score {PASS_MARK:.2}: sell much, and waste little.")
    }

    /// Lists every product and amount, in shelf order: "Order 5 × Milk, 2 × Eggs; take 15% off
    /// Cake".
    fn describe(shop: &Self, Decisions(decisions): &Decisions) -> String {
        let mut groups = ["order", "take", "throw out"].map(|verb| (verb, String::new()));
        let products = decisions.iter().map(|decision| decision.product() + 1).max().unwrap_or(0);
        for product in 0..products {
            let name = shop.range.products.get(product).map_or("an unknown product", |it| it.name);
            for decision in decisions.iter().filter(|decision| decision.product() == product) {
                let (group, amount) = match decision {
                    Decision::Reorder(_, units) => (0, format!("{units} ×")),
                    Decision::Discount(_, percent) => (1, format!("{percent}% off")),
                    Decision::Remove(_) => (2, "the oldest".into()),
                };
                let (verb, text) = &mut groups[group];
                *text += &format!("{} {amount} {name}", if text.is_empty() { *verb } else { "," });
            }
        }
        let parts: Vec<&str> =
            groups.iter().map(|(_, text)| text.as_str()).filter(|text| !text.is_empty()).collect();
        if parts.is_empty() { "Do nothing".into() } else { capitalised(&parts.join("; ")) }
    }

    fn recap(shop: &Self) -> String {
        let day = shop.printed_day();
        let ran_out = if day.stockouts > 0.0 {
            format!(" {} ran out.", count(day.stockouts as u32, "product"))
        } else {
            String::new()
        };
        format!("Sold {}, and wasted {}.{ran_out}", day.revenue, day.waste)
    }
}
