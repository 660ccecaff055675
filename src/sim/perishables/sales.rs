//! The books of perishables, a row for each day and product.

use super::{Decision, Decisions, Perishables};
use crate::sim::Cents;
use crate::sim::sales::{Day, SalesRow};

pub fn of_day(Day { before, action, after, .. }: Day<'_, Perishables, Decisions>) -> Vec<SalesRow> {
    let row = |id: usize| {
        let (product, day) = (&after.range.products[id], after.shelves[id].last_day);
        let units = |decision: &Decision| match *decision {
            Decision::Reorder(product, units) if product == id => u64::from(units),
            _ => 0,
        };
        let ordered = action.0.iter().map(units).sum();
        SalesRow {
            day: after.step as i32,
            product: product.name.into(),
            price: Cents::nearest(product.price.times(1).less_percent(day.discount).dollars()),
            opening_stock: Some(
                before.shelves[id].lots.iter().map(|lot| u64::from(lot.units)).sum(),
            ),
            delivered: Some(ordered),
            ordered: Some(ordered),
            sold: day.sold.into(),
            expired: Some(day.wasted.into()),
            revenue: product.price.times(day.sold.into()).less_percent(day.discount),
            cost_of_goods: product.cost.times(day.sold.into()),
            waste_cost: Some(product.cost.times(day.wasted.into())),
            ..SalesRow::default()
        }
    };
    (0..after.shelves.len()).map(row).collect()
}
