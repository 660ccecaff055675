//! The grocery's board: the street, the shelves, a product's controls, and today's plan.

mod card;
mod controls;
mod desk;
mod ending;
mod floor;
mod nudge;
mod plan;
mod sketches;
mod street;
mod week;

use leptos::prelude::*;

use super::common::accounts::{self, Receipt};
use super::common::{Board, BoardContext, BotGames, Ending};
use crate::sim::View;
use crate::sim::grocery::{Grocery, NIGHTS_TO_BANKRUPTCY, Shop};
use crate::sim::wording::count;
use crate::web::ui::chart::Unit;
use desk::Desk;
use nudge::Nudge;

impl Board for Grocery {
    const PICTURE: &'static str = "bread";
    const STYLE: &'static str = include_str!("style.css");
    const GUIDE: &'static [&'static str] = &[
        "Pick products and decide about them. Then press Next day.",
        "Nobody tells you the demand. Try a price for a few days, and watch the sales.",
        "Drag what earns most to the entrance (by finger, hold it first). Drop it on a product to swap.",
        "After a new price or place, fit the product's rule to its new sales.",
    ];
    const ANOTHER: &'static str = "New shop";
    const REDRAFTS_UNDONE: bool = true;
    const REWARD_UNIT: Unit = Unit::Slight;

    fn board(board: BoardContext<Self>) -> AnyView {
        let desk = Desk::new(board);
        let advice = Nudge::new(board);
        // A phone shows it above the shelves, and a larger screen in the plan.
        let nudge = || nudge::nudge(desk, advice);
        let receipt = accounts::receipt(Memo::new(move |_| day_receipt(&board.view.read())));
        (floor::floor(desk, nudge()), controls::controls(desk), plan::plan(desk, nudge()), receipt)
            .into_any()
    }

    fn dock_button(board: BoardContext<Self>) -> AnyView {
        week::button(board)
    }

    fn warning(shop: &Shop) -> Option<String> {
        let nights = count(NIGHTS_TO_BANKRUPTCY - shop.nights_in_debt, "more night");
        (shop.nights_in_debt > 0 && !shop.is_over())
            .then(|| format!("The shop is in debt. After {nights} in debt, it is bankrupt."))
    }

    fn ending(shop: &Shop, _: &BotGames<Self>) -> Ending {
        ending::ending(shop)
    }
}

fn day_receipt(shop: &Shop) -> Receipt {
    let sales = format!("Sales × {}", shop.latest.units.sold);
    let lines = shop.latest.lines().into_iter().enumerate();
    // The first two lines are always there, and the others when they have something to say.
    let lines = lines.filter(|(place, (_, amount))| *place < 2 || amount.dollars() != 0.0);
    let sold_out = shop
        .items()
        .filter(|it| shop.latest_record(*it).is_some_and(|it| it.is_sold_out()))
        .count();
    Receipt {
        heading: Receipt::heading_for(shop.step),
        remark: if sold_out > 0 { format!("{sold_out} sold out") } else { String::new() },
        lines: lines
            .map(|(place, (name, amount))| {
                (if place == 0 { sales.clone() } else { name.into() }, amount)
            })
            .collect(),
        total: "Profit",
        currency: shop.scenario.currency,
    }
}
