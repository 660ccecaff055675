//! The store's books, a row for each day and product.

use super::{Action, Discount, Item, Store};
use crate::sim::Money;
use crate::sim::product_list::distinct_name;
use crate::sim::sales::{Day, SalesRow};

pub fn of_day(Day { before, action, after, .. }: Day<'_, Store, Action>) -> Vec<SalesRow> {
    let row = |(item, shelf): (Item<'_>, &super::shelf::Shelf)| {
        let (Item { id, product, shelf: morning }, day) = (item, shelf.last_day);
        let (mut price, mut zone, mut ordered) = (morning.price, morning.zone, 0);
        let is_its_own = action.product() == Some(id);
        match *action {
            _ if !is_its_own => {}
            Action::Wait | Action::Discount(_, Discount::None) => {}
            Action::Discount(_, tier) => price = tier.applied_to(price),
            Action::Place(_, target) => zone = target,
            Action::Restock(_, size) => ordered = size.units(),
        }
        let own = |cost: Money| Some(if is_its_own { cost } else { Money::ZERO });
        SalesRow {
            day: after.step as i32,
            product: distinct_name(before.scenario.products.iter().map(|it| &*it.name), id.index()),
            price,
            zone: Some(zone.number()),
            opening_stock: Some(morning.quantity),
            delivered: Some(day.delivered.into()),
            ordered: Some(ordered.into()),
            sold: day.sold.into(),
            expired: Some(day.expired),
            revenue: price.times(day.sold.into()),
            cost_of_goods: product.cost_price.times(day.sold.into()),
            waste_cost: Some(product.cost_price.times(day.expired)),
            holding_cost: Some(Money::nearest(morning.stock() * morning.holding_cost)),
            order_cost: own(after.last_day.restock),
            move_cost: own(after.last_day.placement),
            ..SalesRow::default()
        }
    };
    before.items().zip(&after.shelves).map(row).collect()
}
