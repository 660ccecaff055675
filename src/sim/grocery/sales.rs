//! The grocery's books, a row for each day and product.

use super::{Decisions, Item, Shop};
use crate::sim::sales::{Day, SalesRow};

pub fn of_day(Day { after: shop, latest, .. }: Day<'_, Shop, Decisions>) -> Vec<SalesRow> {
    let row = |item: Item<'_>| {
        let (ledger, is_first) = (&item.shelf.latest, item.id == 0);
        SalesRow {
            opening_stock: Some(ledger.units.opening),
            delivered: Some(ledger.units.delivered),
            ordered: Some(ledger.units.ordered),
            expired: Some(ledger.units.expired),
            cost_of_goods: ledger.goods,
            waste_cost: Some(ledger.waste + ledger.leftover),
            salvage: Some(ledger.salvage),
            holding_cost: Some(ledger.holding),
            move_cost: shop.scenario.has_zones().then_some(ledger.moves),
            shop_delivery_fee: is_first.then_some(shop.latest.delivery_fees),
            shop_rent: is_first.then_some(shop.latest.rent),
            demand: latest.truth.as_ref().and_then(|truth| truth.wanted(item.id, shop.step)),
            ..recorded(shop, item, shop.step as i32)
        }
    };
    shop.items().map(row).collect()
}

/// The sales before the game were the demand, unless the shelf sold out.
pub fn history(opening: &Shop, is_over: bool) -> Vec<SalesRow> {
    let row = |item: Item<'_>, day: i32| {
        let record = opening.record(item, day);
        SalesRow {
            opening_stock: item.product.history_stock.map(u64::from),
            demand: (is_over && !record.is_sold_out()).then_some(record.sold),
            ..recorded(opening, item, day)
        }
    };
    let days = opening.past_days(u32::MAX);
    days.flat_map(|day| opening.items().map(move |item| row(item, day))).collect()
}

fn recorded(shop: &Shop, item: Item<'_>, day: i32) -> SalesRow {
    let record = shop.record(item, day);
    SalesRow {
        day,
        product: shop.name(item.id),
        price: record.price,
        zone: shop.scenario.has_zones().then(|| record.zone.number()),
        sold: record.sold.into(),
        revenue: record.price.times(record.sold.into()),
        cost_of_goods: item.product.cost_price.times(record.sold.into()),
        ..SalesRow::default()
    }
}
