//! A product on its shelf.

use leptos::prelude::*;

use super::shop::Shop;
use crate::sim::store::{Item, ProductId, Store};
use crate::sim::wording::percent;
use crate::sim::{Cents, Money, View};
use crate::web::boards::common::floor::{self, fact};
use crate::web::ui::widgets::icon;

/// Stock this close to its expiry is flagged.
const EXPIRING_DAYS: u32 = 2;

/// Stock is flagged if more than this fraction of it is likely to expire unsold.
const GLUT: f64 = 0.25;

/// Everything that a card shows. It is memoized, so that an unchanged card is not drawn again.
#[derive(Clone, PartialEq)]
struct Facts {
    condition: Condition,
    price: Cents,
    full_price: Cents,
    margin: Money,
    quantity: u64,
    days_left: u32,
    share: String,
    /// The pending order: its units, and the first day on which they can be sold.
    order: Option<(u32, u32)>,
    /// For each lot, its width in the stock bar and whether it is about to expire.
    lots: Vec<(f64, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Condition {
    Fine,
    /// More is in stock than will sell before it expires.
    Overstocked,
    Expiring,
    SoldOut,
    Expired,
}

impl Facts {
    fn of(store: &Store, item: Item<'_>) -> Self {
        let Item { id, product, shelf } = item;
        let step = store.current_step();
        let is_expiring =
            |expiry: u32| expiry <= store.scenario().max_steps && expiry <= step + EXPIRING_DAYS;
        let expiry_step = store.expiry_step(item);
        let is_glut = |(unsold, _): (f64, u32)| unsold > GLUT * shelf.quantity as f64;
        let condition = match shelf.is_active() {
            true if is_expiring(expiry_step) => Condition::Expiring,
            true if !store.rules().is_classic()
                && store.unsold_at_expiry(item).is_some_and(is_glut) =>
            {
                Condition::Overstocked
            }
            true => Condition::Fine,
            false if store.is_expired(item) || shelf.last_day.expired > 0 => Condition::Expired,
            false => Condition::SoldOut,
        };
        let full_shelf = shelf.quantity.max(product.quantity.into()) as f64;
        let lots =
            store.lots(id).map(|lot| (lot.units as f64 / full_shelf, is_expiring(lot.expiry_step)));
        let can_expire = shelf.is_active() || store.rules().is_classic();
        Self {
            condition,
            price: shelf.price,
            full_price: product.selling_price,
            margin: item.margin(),
            quantity: shelf.quantity,
            days_left: if can_expire { expiry_step.saturating_sub(step) } else { 0 },
            share: percent(store.share(item)),
            order: shelf.order.map(|order| (order.units, order.arrival_step + 1)),
            lots: lots.collect(),
        }
    }

    fn time_left(&self) -> String {
        if self.days_left > 0 { format!("{}d", self.days_left) } else { "–".into() }
    }

    /// The icon and text that flag the card's condition, unless it is fine.
    fn stamp(&self) -> Option<(&'static str, &'static str)> {
        match self.condition {
            Condition::Fine => None,
            Condition::Overstocked => Some(("warning", "Too many")),
            Condition::Expiring if self.days_left == 1 => Some(("warning", "Last day")),
            Condition::Expiring => Some(("warning", "Expiring")),
            Condition::SoldOut => Some(("box", "Sold out")),
            Condition::Expired => Some(("bin", "Expired")),
        }
    }
}

impl Condition {
    fn class(self) -> &'static str {
        match self {
            Self::Fine => "fine",
            Self::Overstocked => "overstocked",
            Self::Expiring => "expiring",
            Self::SoldOut => "sold-out",
            Self::Expired => "expired",
        }
    }
}

pub fn card(shop: Shop, id: ProductId) -> AnyView {
    let facts = Memo::new(move |_| shop.with_item(id, Facts::of));
    let (name, elasticity) = untrack(|| {
        shop.with_item(id, |store, Item { product, .. }| {
            (product.name.to_string(), (!store.rules().is_classic()).then_some(product.elasticity))
        })
    });
    let condition = Signal::derive(move || facts.read().condition.class());
    floor::card(shop.floor, id.index(), name, condition, details(facts, elasticity).into_any())
}

/// Each figure updates separately, since redrawing every card's icons makes a large store slow.
fn details(facts: Memo<Facts>, elasticity: Option<f64>) -> impl IntoView {
    let text = move |show: fn(&Facts) -> String| Signal::derive(move || facts.with(show));
    let former_price = move || {
        let Facts { price, full_price, .. } = *facts.read();
        (price != full_price).then(|| {
            view! {
                " "
                <span class="unseen">"was "</span>
                <s>{full_price.to_string()}</s>
            }
        })
    };
    let lot = |&(width, is_expiring): &(f64, bool)| {
        view! { <i class:old=is_expiring style:width=format!("{:.1}%", width * 100.0) /> }
    };
    let tagged = Memo::new(move |_| facts.with(|facts| (facts.stamp(), facts.order)));
    let tags = move || {
        let (stamp, order) = tagged.get();
        view! {
            {stamp
                .map(|(symbol, text)| view! { <span class="stamp">{icon(symbol)}" "{text}</span> })}
            {order
                .map(|(units, day)| {
                    view! {
                        <span class="on-order">
                            {icon("van")}<span class="unseen">" on order:"</span>
                            {format!(" +{units} day {day}")}
                        </span>
                    }
                })}
        }
    };
    view! {
        <span class="price">" "<b>{text(|facts| facts.price.to_string())}</b>{former_price}</span>
        <span
            data-term="Margin"
            class="margin"
            class:loss=move || { facts.read().margin < Money::ZERO }
        >
            " "
            <span class="amount">{text(|facts| facts.margin.to_string())}</span>
            " margin"
        </span>
        <span class="stock-bar">{move || facts.read().lots.iter().map(lot).collect_view()}</span>
        <span class="facts">
            {fact("box", "In stock", text(|facts| facts.quantity.to_string()), " in stock")}
            {fact("clock", "Days to expiry", text(Facts::time_left), " to expiry")}
            {fact(
                "person",
                "Share of customers",
                text(|facts| facts.share.clone()),
                " of customers",
            )}
        </span>
        {elasticity
            .map(|elasticity| {
                view! {
                    <span class="elasticity" title="Elasticity" data-term="Elasticity">
                        {icon("tag")}
                        <span class="unseen">" elasticity "</span>
                        {format!("{elasticity:.1}")}
                    </span>
                }
            })}
        <span class="tags">{tags}</span>
    }
}
