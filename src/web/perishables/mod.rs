//! The view of perishables: a row for each product, and the day's plan against the budget.

mod plan;
mod row;

use leptos::prelude::*;

use super::SimView;
use super::accounts::{self, Roll, mark_bars};
use super::chart::Unit;
use super::shell::Ending;
use crate::sim::View;
use crate::sim::perishables::{Decision, Decisions, Perishables};
use crate::sim::wording::count;

impl SimView for Perishables {
    const GUIDE: &'static [&'static str] = &[
        "Make as many decisions as you like, then press Next day. Orders come the same day.",
        "The oldest lot sells first, and puts customers off in its last two days.",
        "The budget must last the whole game, and buys about nine tenths of the demand.",
    ];
    const REWARD_UNIT: Unit = Unit::Dollars;

    fn board(shop: Memo<Self>, draft: RwSignal<Decisions>) -> AnyView {
        let products = shop.read_untracked().shelves.len();
        view! {
            <section class="floor fridge" aria-label="Products">
                <ul>{(0..products).map(|product| view! { <row::Row shop draft product /> }).collect_view()}</ul>
            </section>
            <plan::Plan shop draft />
            {accounts::receipt(Memo::new(move |_| roll(&shop.read())))}
        }
        .into_any()
    }

    fn ending(shop: &Self) -> Ending {
        let (all, end) = (&shop.all_days, shop.status());
        let remarks = format!(
            "Sales {}, waste {}, and {}. {} of the budget was left.",
            all.revenue,
            all.waste,
            count(all.stockouts as u32, "stockout"),
            shop.budget()
        );
        let rows = mark_bars(end, &shop.range.marks(all, shop.step));
        Ending {
            reasons: Some(accounts::conditions(vec![end.score_condition()])),
            summary: accounts::summary("Where the score came from", rows, remarks),
            is_weak: false,
        }
    }
}

fn roll(shop: &Perishables) -> Roll {
    let lines = shop.printed_day().lines().map(|(name, amount)| (name.into(), amount));
    Roll {
        heading: Roll::heading_for(shop.step),
        remark: String::new(),
        lines: lines.into(),
        total: "Reward",
    }
}

/// One product's part of the day's decisions.
#[derive(Clone, Copy, Default, PartialEq)]
struct Choice {
    removes: bool,
    order: u32,
    discount: u32,
}

impl Choice {
    fn of(decisions: &Decisions, product: usize) -> Self {
        let own = decisions.0.iter().filter(|decision| decision.product() == product);
        own.fold(Self::default(), |choice, decision| match *decision {
            Decision::Remove(_) => Self { removes: true, ..choice },
            Decision::Reorder(_, order) => Self { order, ..choice },
            Decision::Discount(_, discount) => Self { discount, ..choice },
        })
    }

    fn write_into(self, decisions: &mut Decisions, product: usize) {
        decisions.0.retain(|decision| decision.product() != product);
        decisions.0.extend(self.removes.then_some(Decision::Remove(product)));
        decisions.0.extend((self.order > 0).then_some(Decision::Reorder(product, self.order)));
        decisions
            .0
            .extend((self.discount > 0).then_some(Decision::Discount(product, self.discount)));
    }
}
