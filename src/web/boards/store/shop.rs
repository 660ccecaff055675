//! What the parts of the store's board share.

use leptos::prelude::*;

use crate::sim::store::{Item, ProductId, Store};
use crate::web::boards::common::BoardContext;
use crate::web::boards::common::floor::Floor;

#[derive(Clone, Copy)]
pub struct Shop {
    pub board: BoardContext<Store>,
    pub store: Memo<Store>,
    pub floor: Floor,
}

impl Shop {
    /// Reads one of the store's own products.
    pub fn with_item<T>(self, id: ProductId, read: impl FnOnce(&Store, Item<'_>) -> T) -> T {
        self.store.with(|store| {
            read(store, store.item(id).expect("a board lists its own store's products"))
        })
    }
}
