//! The store in sentences.

use super::{Action, Discount, Item, Store};
use crate::sim::Words;

impl Words for Store {
    const SUBJECT: &'static str = "Store";

    fn title(&self) -> Option<&str> {
        self.scenario.name.as_deref()
    }

    fn goal(&self) -> String {
        let (target, day) = (self.scenario.profit_target, self.scenario.last_step());
        format!("Make {} of profit by the end of day {day}.", target.brief())
    }

    fn describe(&self, action: &Action) -> String {
        let item = action.product().and_then(|id| self.item(id));
        let mut name = item.map_or("an unknown product", |item| &item.product.name).to_owned();
        // A scenario may give several products one name.
        let is_shared = self.items().filter(|other| other.product.name == name).count() > 1;
        if let Some(item) = item.filter(|_| is_shared) {
            name += &format!(" (product {})", item.id.index() + 1);
        }
        match *action {
            Action::Wait | Action::Discount(_, Discount::None) => "Wait".into(),
            Action::Discount(_, tier) => format!("Take {}% off {name}", tier.percent()),
            Action::Restock(_, size) => format!("Order {} × {name}", size.units()),
            Action::Place(_, zone) => format!("Move {name} to the {}", zone.name().to_lowercase()),
        }
    }

    fn recap(&self) -> String {
        let day = self.printed_day();
        let mut text = format!("Sold {}, profit {}.", day.units_sold, day.profit());
        let mut tell = |heading: &str, happened: fn(Item<'_>) -> bool| {
            let names: Vec<&str> = self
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
