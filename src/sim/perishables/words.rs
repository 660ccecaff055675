//! Perishables in sentences.

use super::{Decision, Decisions, PASS_MARK, Perishables};
use crate::sim::Words;
use crate::sim::wording::{capitalised, count};

/// More decisions than this are summed up and not listed.
const MOST_LISTED: usize = 3;

impl Words for Perishables {
    const SUBJECT: &'static str = "Perishables";

    fn goal(&self) -> String {
        format!("Score {PASS_MARK:.2}: sell much, and waste little.")
    }

    fn describe(&self, Decisions(decisions): &Decisions) -> String {
        let one = |decision: &Decision| {
            let name = self
                .range
                .products
                .get(decision.product())
                .map_or("an unknown product", |product| product.name);
            match decision {
                Decision::Discount(_, percent) => format!("take {percent}% off {name}"),
                Decision::Reorder(_, units) => format!("order {units} × {name}"),
                Decision::Remove(_) => format!("throw out the oldest {name}"),
            }
        };
        let tally = |noun, is_kind: fn(&&Decision) -> bool| {
            Some(decisions.iter().filter(is_kind).count() as u32)
                .filter(|n| *n > 0)
                .map(|n| count(n, noun))
        };
        let parts: Vec<String> = match decisions.len() {
            0 => vec!["do nothing".into()],
            1..=MOST_LISTED => decisions.iter().map(one).collect(),
            _ => [
                tally("order", |decision| matches!(decision, Decision::Reorder(..))),
                tally("discount", |decision| matches!(decision, Decision::Discount(..))),
                tally("removal", |decision| matches!(decision, Decision::Remove(_))),
            ]
            .into_iter()
            .flatten()
            .collect(),
        };
        capitalised(&parts.join(", "))
    }

    fn recap(&self) -> String {
        let day = self.printed_day();
        let ran_out = if day.stockouts > 0.0 {
            format!(" {} ran out.", count(day.stockouts as u32, "product"))
        } else {
            String::new()
        };
        format!("Sold {}, and wasted {}.{ran_out}", day.revenue, day.waste)
    }
}
