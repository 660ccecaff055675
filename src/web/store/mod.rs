//! The store's view: shelves, the chosen product's controls, and the receipt.

mod card;
mod controls;
mod drag;
mod editor;
mod floor;
mod receipt;
mod shoppers;

use leptos::prelude::*;

use super::play::{Play, use_play};
use super::shell::Ending;
use super::{SimView, accounts};
use crate::sim::View;
use crate::sim::store::{Action, Item, ProductId, Store};
use controls::Controls;
use drag::Drag;
pub use editor::{Editor, offer_list};
use floor::Floor;

/// What the parts of this view share.
#[derive(Clone, Copy)]
struct Shop {
    play: Play,
    store: Memo<Store>,
    selected: RwSignal<Option<ProductId>>,
}

impl Shop {
    /// Reads one of the store's own products.
    fn with_item<T>(self, id: ProductId, read: impl FnOnce(&Store, Item<'_>) -> T) -> T {
        self.store.with(|store| {
            read(store, store.item(id).expect("a view lists its own store's products"))
        })
    }
}

impl SimView for Store {
    const BUILDS_DRAFT: bool = false;
    const GUIDE: &'static [&'static str] = &[
        "Pick a product to restock it, discount it or move it. Each action takes a day.",
        "Drag a product to another zone (by finger, hold it first). The entrance sells most.",
        "Orders take days to come. Reorder what earns the most before it runs out.",
        "Stock that expires is thrown out at your cost.",
    ];

    const ANOTHER: &'static str = "New store";
    const REWARD_MARK: Option<(&'static str, f64)> = Some(("break-even", 0.5));

    fn board(store: Memo<Self>, _: RwSignal<Action>) -> AnyView {
        let shop = Shop { play: use_play(), store, selected: RwSignal::new(None) };
        let drag = Drag::new(shop);
        view! {
            <Floor shop drag />
            <Controls shop />
            {accounts::receipt(Memo::new(move |_| receipt::roll(&store.read())))}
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

    fn ending(store: &Self) -> Ending {
        let rows = accounts::money_bars(&store.printed_totals().lines());
        let summary = accounts::summary("Where the money went", rows, store.stock_report());
        Ending { reasons: None, summary, is_weak: false }
    }
}

fn card_selector(id: ProductId) -> String {
    format!("[data-product=\"{}\"]", id.0)
}
