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
use crate::sim::grocery::{Grocery, Lever, NIGHTS_TO_BANKRUPTCY, Shop};
use crate::sim::wording::count;
use crate::web::ui::chart::Unit;
pub use controls::load as load_controls;
use desk::Desk;
use nudge::Nudge;
pub use week::button as week_button;

impl Board for Grocery {
    const PICTURE: &'static str = "bread";
    const HAS_OWN_PART: bool = true;
    const STYLE: &'static str = include_str!("style.css");
    const GUIDE: &'static [&'static str] = &[
        "Pick a product to order it, change its price or move it. Then press Next day.",
        "Nobody tells you the demand. Try a price for a few days, and watch the sales.",
        "Drag what earns most to the entrance (by finger, hold it first). Drop it on a product to swap.",
        "After a new price or place, fit the product's rule to its new sales.",
    ];
    const FIGURES: &'static [&'static str] = &["Recent sales", "Days of stock", "Calendar"];
    const ANOTHER: &'static str = "New shop";
    const REDRAFTS_UNDONE: bool = true;
    const REWARD_UNIT: Unit = Unit::Slight;

    fn rules(shop: &Shop) -> Vec<&'static str> {
        let lever = |lever: &Lever| match lever {
            Lever::Restock => {
                "You pay for an order at once, and it comes after the product's lead time. There is one delivery fee for each day with an order. A rule can reorder for you."
            }
            Lever::Price => {
                "A higher price sells fewer units. How many fewer differs for each product, so try other prices."
            }
            Lever::Place => {
                "The entrance multiplies demand by 1.5, and the back by 0.6. A move has a small fee."
            }
        };
        let first = "Each morning you can make any number of decisions. Then press Next day, and customers come.";
        let last = [
            "You see what sold, but not what was wanted. On a day that sells out, the rest of the demand is lost.",
            "A product is marked Low if it will sell out before a new order could come, and Expiring if some will be thrown out tonight.",
            "The oldest units sell first. What expires, or is left after the last day, is a loss.",
            "You pay rent and holding costs each night. After 7 nights in a row with cash below zero, you are bankrupt.",
        ];
        [first].into_iter().chain(shop.scenario.levers.iter().map(lever)).chain(last).collect()
    }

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
        week::button(board, move || week::run(board))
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
