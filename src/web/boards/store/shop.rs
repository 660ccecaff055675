//! What the parts of the store's board share.

use leptos::prelude::*;

use crate::sim::store::{Item, ProductId, Store};
use crate::web::boards::common::BoardContext;

#[derive(Clone, Copy)]
pub struct Shop {
    pub board: BoardContext<Store>,
    pub store: Memo<Store>,
    pub selected: RwSignal<Option<ProductId>>,
}

impl Shop {
    /// Reads one of the store's own products.
    pub fn with_item<T>(self, id: ProductId, read: impl FnOnce(&Store, Item<'_>) -> T) -> T {
        self.store.with(|store| {
            read(store, store.item(id).expect("a board lists its own store's products"))
        })
    }
}

pub fn card_selector(id: ProductId) -> String {
    format!("[data-product=\"{}\"]", id.0)
}
