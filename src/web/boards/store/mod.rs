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
use shop::Shop;

impl Board for Store {
    const PICTURE: &'static str = "shop";
    const BUILDS_DRAFT: bool = false;
    const GUIDE: &'static [&'static str] = &[
        "Pick a product to restock it, discount it or move it. Each action takes a day.",
        "Drag a product to another zone (by finger, hold it first). The entrance sells most.",
        "Orders take days to come. Reorder what earns the most before it runs out.",
        "Stock that expires is thrown out at your cost.",
    ];

    const ANOTHER: &'static str = "New store";
    const REWARD_MARK: Option<(&'static str, f64)> = Some(("break-even", 0.5));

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
            1 => Some("The shelves may be bare tonight, which ends the game.".into()),
            2..=NOTICE_DAYS => Some(format!("Bare shelves may end the game after day {day}.")),
            _ => None,
        }
    }

    fn ending(store: &Self, _: &BotGames<Self>) -> Ending {
        let rows = accounts::money_bars(store.status().currency, &store.printed_totals().lines());
        let summary = accounts::summary("Where the money went", rows, store.stock_report());
        Ending { reasons: None, summary, is_weak: false }
    }
}
