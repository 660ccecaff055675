//! The store in sentences.

use super::{Action, Discount, Item, ProductId, Store};
use crate::sim::Words;
use crate::sim::product_list::distinct_name;

impl Words for Store {
    const SUBJECT: &'static str = "Store";
    const ABOUT: &'static str = "A shop whose manager may discount, restock or move one product a day, to reach a profit target.";

    fn title(store: &Self) -> Option<&str> {
        store.scenario.name.as_deref()
    }

    fn goal(store: &Self) -> String {
        let (target, day) = (store.scenario.profit_target, store.scenario.last_step());
        format!("Make {} of profit by the end of day {day}.", target.brief())
    }

    fn describe(store: &Self, action: &Action) -> String {
        let name = action.product().map(|id| store.distinct_name(id)).unwrap_or_default();
        match *action {
            Action::Wait | Action::Discount(_, Discount::None) => "Wait".into(),
            Action::Discount(_, tier) => format!("Take {}% off {name}", tier.percent()),
            Action::Restock(_, size) => format!("Order {} × {name}", size.units()),
            Action::Place(_, zone) => format!("Move {name} to the {}", zone.name().to_lowercase()),
        }
    }

    fn recap(store: &Self) -> String {
        let day = store.printed_day();
        let mut text = format!("Sold {}, profit {}.", day.units_sold, day.profit());
        let mut tell = |heading: &str, happened: fn(Item<'_>) -> bool| {
            let names: Vec<&str> = store
                .items()
                .filter(|item| happened(*item))
                .map(|item| &*item.product.name)
                .collect();
            if !names.is_empty() {
                text += &format!(" {heading}: {}.", names.join(", "));
            }
        };
        tell("Sold out", |Item { shelf, .. }| {
            !shelf.is_active() && shelf.last_day.sold > 0 && shelf.last_day.expired == 0
        });
        tell("Expired", |item| item.shelf.last_day.expired > 0);
        tell("Delivered", |item| item.shelf.last_day.delivered > 0);
        text
    }
}

impl Store {
    /// A product's name, with its number if a scenario gives another product the same name.
    pub fn distinct_name(&self, id: ProductId) -> String {
        distinct_name(self.scenario.products.iter().map(|product| &*product.name), id.index())
    }
}
