//! Ordering a product today.

use leptos::prelude::*;

use super::parts::{demand, stride, tile};
use crate::agent::grocery::planner::Forecast;
use crate::sim::grocery::{MAX_ORDER, WEEKDAYS, weekday_of};
use crate::sim::wording::count;
use crate::web::boards::grocery::desk::{Desk, short_day, span};
use crate::web::boards::grocery::sketches::over_time;
use crate::web::ui::stepper::{Steps, stepper_of};

/// An order gets a warning if this share of it would be left even with high demand.
const TOO_MUCH: f64 = 0.1;

pub fn tab(Desk { board, shop, .. }: Desk, id: usize) -> AnyView {
    let order = move || board.intent(id).order;
    let set = move |units| board.plan(id, |intent| intent.order = units);
    let (life, stride) = untrack(|| {
        board.with_forecast(id, |it| (it.item.product.shelf_life, stride(it.daily(it.price).mean)))
    });
    let preset = move |(name, days, factor): (String, u32, f64)| {
        let units = Memo::new(move |_| {
            (factor * f64::from(board.with_forecast(id, |it| it.demand_after_arrival(days)))) as u32
        });
        let is_chosen = Signal::derive(move || order() > 0 && order() == units.get());
        tile(name, Signal::derive(move || count(units.get(), "unit")), is_chosen, move || {
            set(units.get())
        })
    };
    let days_of_demand = |days: [u32; 3]| days.map(|days| (count(days, "day"), days, 1.0));
    let presets = match life {
        Some(life @ ..=2) => [("Less", 0.7), ("1 day", 1.0), ("More", 1.0 + 0.4 * f64::from(life))]
            .map(|(name, factor)| (name.into(), 1, factor)),
        Some(..=4) => days_of_demand([1, 2, 3]),
        Some(..=7) => days_of_demand([1, 2, 4]),
        _ => days_of_demand([2, 4, 7]),
    };
    let outlook =
        Memo::new(move |_| board.with_forecast(id, |forecast| outlook(forecast, order())));
    view! {
        {move || shop.with(|shop| over_time(shop, shop.item(id)))}
        <p class="aside">{move || board.with_forecast(id, supply)}</p>
        <div class="amounts">
            {stepper_of("Units to order".into(), Steps::whole(MAX_ORDER, stride), order, set)}
            <div class="tiles" role="group" aria-label="Order the demand of">
                {presets.map(preset)}
            </div>
        </div>
        <p class="outlook" class:caution=move || outlook.read().1 aria-live="polite">
            {move || outlook.get().0}
        </p>
    }
    .into_any()
}

/// What is on the shelf and on its way.
fn supply(Forecast { shop, item, .. }: &Forecast<'_>) -> String {
    let mut parts = vec![format!("{} in stock", item.shelf.stock())];
    let oldest = item.shelf.lots.first().and_then(|lot| Some((lot.quantity, lot.last_day?)));
    let soon = oldest.filter(|(_, day)| *day < shop.today() + 7);
    parts.extend(soon.map(|(units, day)| format!("{units} must sell by {}", short_day(shop, day))));
    let coming = item
        .shelf
        .orders
        .iter()
        .take(3)
        .map(|it| format!("{} due {}", it.quantity, short_day(shop, it.due_day)));
    parts.extend(coming);
    parts.join(" · ")
}

/// What the order would do, and whether that deserves a warning.
fn outlook(forecast: &Forecast<'_>, order: u32) -> (String, bool) {
    let (shop, item) = (forecast.shop, forecast.item);
    let due = shop.today() + item.product.lead_time;
    if due > shop.scenario.max_steps {
        return ("An order would come after the last day.".into(), true);
    }
    let [slow, brisk] = forecast.fates(order);
    let lasts = span([brisk.days, slow.days].map(f64::from));
    let lasts = format!("{lasts} {}", if lasts == "1" { "day" } else { "days" });
    let estimate = demand(forecast);
    if order == 0 {
        return (format!("{estimate} With no order, you have goods for {lasts}."), false);
    }
    let cost = shop.amount(shop.unit_cost(item, shop.today()).times(order.into()));
    let when = match item.product.lead_time {
        1..7 => format!("on {}", WEEKDAYS[weekday_of(due as i32)]),
        0 => "today".into(),
        _ => format!("on day {due}"),
    };
    let waste = match span([brisk.unsold, slow.unsold].map(f64::round)) {
        none if none == "0" => String::new(),
        units => format!(", and {units} would not sell in time"),
    };
    let text = format!(
        "Costs {cost}, and comes {when}. {estimate} You would have goods for {lasts}{waste}."
    );
    (text, brisk.unsold > TOO_MUCH * f64::from(order))
}
