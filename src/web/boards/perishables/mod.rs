//! The board of perishables: a row for each product, and the day's plan against the budget.

mod choice;
mod plan;
mod row;

use leptos::prelude::*;

use super::common::{Board, BoardContext, BotGames, Ending};
use crate::sim::Currency;
use crate::sim::View;
use crate::sim::perishables::Perishables;
use crate::sim::wording::count;
use crate::web::boards::common::accounts::{self, Receipt, mark_bars};
use crate::web::ui::chart::Unit;

impl Board for Perishables {
    const PICTURE: &'static str = "berries";
    const STYLE: &'static str = include_str!("style.css");
    const GUIDE: &'static [&'static str] = &[
        "Make as many decisions as you like, then press Next day. Orders come the same day.",
        "The oldest units sell first. In their last two days, fewer customers want them.",
        "The budget must last the whole game, and cannot buy all that customers want.",
    ];
    const REWARD_UNIT: Unit = Unit::DOLLARS;

    fn rules(_: &Self) -> Vec<&'static str> {
        vec![
            "Each day you can order, discount or throw out any products. Then customers come.",
            "An order comes the same day. You pay for it from a budget that must last the whole game. The budget cannot buy all that customers want.",
            "A discount lasts one day. Each 10% off raises demand by 15%.",
            "The oldest units sell first. With two days left they cut demand to 60%, and with one day left to 30%. After that they are waste.",
            "Demand is within 20% of the estimate, and it is higher from Friday to Sunday.",
            "The score rewards high sales, little waste and full shelves.",
        ]
    }

    fn board(board: BoardContext<Self>) -> AnyView {
        let BoardContext { view: shop, draft, .. } = board;
        let products = shop.read_untracked().shelves.len();
        view! {
            <section class="floor fridge" aria-label="Products">
                <ul>
                    {(0..products)
                        .map(|product| view! { <row::Row shop draft product /> })
                        .collect_view()}
                </ul>
            </section>
            <plan::Plan board />
            {accounts::receipt(Memo::new(move |_| day_receipt(&shop.read())))}
        }
        .into_any()
    }

    fn ending(shop: &Self, _: &BotGames<Self>) -> Ending {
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

fn day_receipt(shop: &Perishables) -> Receipt {
    let lines = shop.printed_day().lines().map(|(name, amount)| (name.into(), amount));
    Receipt {
        heading: Receipt::heading_for(shop.step),
        remark: String::new(),
        lines: lines.into(),
        total: "Reward",
        currency: Currency::DOLLAR,
    }
}
