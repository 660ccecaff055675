//! The market's signal, the cash, and the day's order with what it will do.

use leptos::prelude::*;

use crate::agent::Playable;
use crate::sim::Money;
use crate::sim::supply::{DAYS, EXPEDITE_FEE, MAX_ORDER, Order, Supply, UNIT_COST};
use crate::sim::wording::percent;
use crate::web::boards::common::BoardContext;
use crate::web::ui::stepper::stepper;
use crate::web::ui::widgets::{caution, figures, icon};

#[component]
pub fn Controls(board: BoardContext<Supply>) -> impl IntoView {
    let BoardContext { view: supply, draft: order, .. } = board;
    let lead_time = supply.read_untracked().market.lead_time;
    let lever = move |symbol,
                      name: &'static str,
                      days: u32,
                      price: i64,
                      field: fn(&mut Order) -> &mut u32| {
        let caption = move || match supply.read().step + 1 + days {
            day if day > DAYS => "Would arrive too late.".into(),
            day => format!("{:.0} each, for day {day}.", Money::whole(price)),
        };
        let units = stepper(
            name.into(),
            MAX_ORDER / 2,
            move || *field(&mut order.get()),
            move |units| *field(&mut order.write()) = units,
        );
        view! {
            <div class="lever">
                <div class="lever-head">
                    <h3>{icon(symbol)}{name}</h3>
                    <p>{caption}</p>
                </div>
                {units}
            </div>
        }
    };
    let outlook = move || {
        let (supply, order) = (supply.get(), order.get());
        let paid = supply.affordable(order);
        let shortfall = (paid != order)
            .then(|| caution(format!("The cash covers only {} of them.", paid.units())));
        (
            view! {
                <p class="aside">
                    {format!(
                        "Costs {:.0}. {}",
                        Money::whole(paid.cost()),
                        Supply::explain(&supply, &paid),
                    )}
                </p>
            },
            shortfall,
        )
    };
    let status = move || {
        let supply = supply.read();
        let dollars = |amount| format!("{:.0}", Money::whole(amount));
        figures(vec![
            ("Cash", dollars(supply.cash())),
            ("Cash flow", dollars(supply.all_days.profit())),
            ("Served", percent(supply.all_days.fill_rate())),
        ])
    };
    view! {
        <section class="side-panel controls inline" aria-label="Order">
            <p class="signal">
                {icon("bulb")}{move || supply.with(|supply| supply.market.signal(supply.step))}
            </p>
            {status}
            {lever("boat", "By ship", lead_time, UNIT_COST, |order| &mut order.standard)}
            {lever("next", "By air", 1, UNIT_COST + EXPEDITE_FEE, |order| &mut order.expedited)}
            {board.fill_draft_from_hints()}
            {outlook}
        </section>
    }
}
