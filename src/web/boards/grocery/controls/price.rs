//! A product's price.

use leptos::prelude::*;

use super::parts::{demand, tile};
use crate::agent::grocery::planner::Forecast;
use crate::agent::grocery::preview::likely_range;
use crate::sim::{Cents, Money};
use crate::web::boards::grocery::desk::Desk;
use crate::web::boards::grocery::sketches::against_price;
use crate::web::ui::stepper::{Steps, stepper_of};

pub fn tab(Desk { board, shop, .. }: Desk, id: usize) -> AnyView {
    let product = shop.read_untracked().scenario.products[id].clone();
    let price = move || board.intent(id).price.unwrap_or(shop.read().shelves[id].price);
    let set = move |price| board.plan(id, |intent| intent.price = Some(price));
    let near = |factor: f64| {
        product.price_at(product.rung_of(Cents::nearest(product.list_price.dollars() * factor)))
    };
    let presets = match product.sale_prices.as_slice() {
        [] => vec![("Lower", near(0.85)), ("Normal", product.list_price), ("Higher", near(1.2))],
        sale_prices => sale_prices.iter().map(|price| ("Cut to", *price)).collect(),
    };
    let preset = |(name, preset): (&str, Cents)| {
        let figure = Signal::stored(shop.read_untracked().amount(preset));
        tile(name.into(), figure, Signal::derive(move || price() == preset), move || set(preset))
    };
    let stride = product.price_at(1).0 - product.list_price.0;
    let steps = Steps { least: 1, most: product.highest_price().0, stride, has_cents: true };
    let is_below_cost = move || price() <= product.cost_price;
    view! {
        {move || board.with_forecast(id, against_price)}
        <div class="amounts">
            {product
                .sale_prices
                .is_empty()
                .then(|| stepper_of(
                    "Price".into(),
                    steps,
                    move || price().0,
                    move |cents| set(Cents(cents)),
                ))} <div class="tiles">{presets.into_iter().map(preset).collect_view()}</div>
        </div>
        <p class="outlook" class:caution=is_below_cost aria-live="polite">
            {move || board.with_forecast(id, outlook)}
        </p>
    }
    .into_any()
}

fn outlook(forecast: &Forecast<'_>) -> String {
    let (shop, item, price) = (forecast.shop, forecast.item, forecast.price);
    let margin = Money::from(price) - item.product.cost_price.into();
    let wanted = demand(forecast);
    if margin <= Money::ZERO {
        return format!("This is no more than it costs you. {wanted}");
    }
    let earnings =
        likely_range(forecast.daily(price)).map(|units| Money::nearest(units * margin.dollars()));
    let [low, high] = earnings.map(|amount| format!("{:.0}", shop.scenario.currency.of(amount)));
    let earned = if low == high { low } else { format!("{low} to {high}") };
    let is_untried = forecast.belief.elasticity().variance > 1.0;
    let advice = if is_untried { " Try another price for a few days, to learn more." } else { "" };
    format!("{wanted} At {} a sale, that earns {earned}.{advice}", shop.amount(margin))
}
