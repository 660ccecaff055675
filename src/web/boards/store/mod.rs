//! The store's board: shelves, the chosen product's controls, and the receipt.

mod card;
mod controls;
mod floor;
mod mover;
mod receipt;
mod shop;

use leptos::prelude::*;

use super::common::{Board, BoardContext, BotGames, Ending};
use crate::sim::View;
use crate::sim::store::Store;
use crate::web::boards::common::accounts;
use crate::web::boards::common::floor::Floor;
pub use controls::load as load_controls;
use shop::Shop;

impl Board for Store {
    const PICTURE: &'static str = "shop";
    const HAS_OWN_PART: bool = true;
    const BUILDS_DRAFT: bool = false;
    const GUIDE: &'static [&'static str] = &[
        "Pick a product to restock it, discount it or move it. Each action takes a day.",
        "Drag a product to another zone (by finger, hold it first). The entrance sells most.",
        "Orders take days to come. Reorder what earns the most before it runs out.",
        "Stock that expires is thrown out, and you lose its cost.",
    ];

    const FIGURES: &'static [&'static str] = &["Margin", "Share of customers"];
    const ANOTHER: &'static str = "New store";
    const REWARD_MARK: Option<(&'static str, f64)> = Some(("break-even", 0.5));

    fn rules(store: &Self) -> Vec<&'static str> {
        let common = [
            "Each day you can do one thing: reorder, discount or move a product. Then customers come.",
            "A product is noticed 1.5 times as much at the entrance as in the aisle, and 0.6 times as much at the back. A move costs $3.",
            "An order takes some days to come. Each unit in it has an ordering fee, on top of its cost.",
            "Stock costs a little to hold each night. What expires is thrown out, and you lose its cost.",
        ];
        let own = if store.rules().is_classic() {
            [
                "In this store every customer buys one item. These are the benchmark rules, on which bots are compared.",
                "After a discount the price stays lower for the rest of the game. It brings more customers for one day only.",
                "New stock expires on the same day as the old. If every shelf is empty, the game ends.",
            ]
        } else {
            [
                "Customers may leave without buying anything.",
                "A discount brings more customers. It lasts until the oldest units are gone.",
                "Each delivery has its own expiry day, and the oldest units sell first.",
            ]
        };
        common.into_iter().chain(own).collect()
    }

    fn board(board: BoardContext<Self>) -> AnyView {
        let store = board.view;
        let shop = Shop { board, store, floor: Floor::new(board) };
        view! {
            {floor::floor(shop)}
            {controls::controls(shop)}
            {accounts::receipt(Memo::new(move |_| receipt::day_receipt(&store.read())))}
        }
        .into_any()
    }

    fn warning(store: &Self) -> Option<String> {
        const NOTICE_DAYS: u32 = 4;
        let day = store.likely_closing_day().filter(|_| !store.is_over())?;
        match day - store.current_step() {
            1 => Some("The shelves may be empty tonight, which ends the game.".into()),
            2..=NOTICE_DAYS => Some(format!("Empty shelves may end the game after day {day}.")),
            _ => None,
        }
    }

    fn ending(store: &Self, _: &BotGames<Self>) -> Ending {
        let rows = accounts::money_bars(store.status().currency, &store.printed_totals().lines());
        let summary = accounts::summary("Where the money went", rows, store.stock_report());
        Ending { reasons: None, summary, is_weak: false }
    }
}
