//! A product's standing rule.

use leptos::prelude::*;

use super::parts::{demand, stride};
use crate::agent::grocery::planner::Forecast;
use crate::sim::grocery::{MAX_ORDER, Rule};
use crate::web::boards::grocery::desk::Desk;
use crate::web::boards::grocery::sketches::over_time;
use crate::web::browser::dom::focus_soon;
use crate::web::ui::stepper::{Steps, stepper_of};
use crate::web::ui::widgets::{button, flag, icon};

pub fn tab(Desk { board, shop, .. }: Desk, id: usize) -> AnyView {
    let rule = Memo::new(move |_| board.rule_of(id));
    let set = move |rule| board.plan(id, |intent| intent.rule = Some(rule));
    let fitted = Memo::new(move |_| board.with_forecast(id, |it| it.textbook_rule()));
    let steps = Steps::whole(
        MAX_ORDER,
        untrack(|| board.with_forecast(id, |it| stride(it.daily(it.price).mean))),
    );
    let levels = move || rule.get().unwrap_or(fitted.get());
    // The other level gives way, so that the rule is always legal.
    let set_low = move |low: u32| {
        set(Some(Rule { reorder_point: low, order_up_to: untrack(levels).order_up_to.max(low) }))
    };
    let set_high = move |high: u32| {
        set(Some(Rule {
            reorder_point: untrack(levels).reorder_point.min(high),
            order_up_to: high,
        }))
    };
    let stop = move || {
        set(None);
        focus_soon(".fit-rule");
    };
    let is_on = Memo::new(move |_| rule.read().is_some());
    let fit_label = move || if is_on.get() { "Fit to sales" } else { "Start this rule" };
    view! {
        {move || shop.with(|shop| over_time(shop, shop.item(id)))}
        <div class="levels" class:off=move || !is_on.get()>
            <span>"When stock plus orders is down to"</span>
            {stepper_of("Reorder point".into(), steps, move || levels().reorder_point, set_low)}
            <span>"order up to"</span>
            {stepper_of("Order up to".into(), steps, move || levels().order_up_to, set_high)}
        </div>
        <div class="button-row">
            <button
                class="fit-rule"
                class:primary=move || !is_on.get()
                aria-disabled=move || flag(rule.get() == Some(fitted.get()))
                on:click=move |_| set(Some(fitted.get_untracked()))
            >
                {icon("repeat")}
                {fit_label}
            </button>
            <Show when=move || is_on.get()>{button("close", "Stop", stop)}</Show>
        </div>
        <p class="outlook" aria-live="polite">
            {move || {
                board
                    .with_forecast(
                        id,
                        |forecast| outlook(forecast, rule.get(), board.intent(id).order),
                    )
            }}
        </p>
    }
    .into_any()
}

fn outlook(forecast: &Forecast<'_>, rule: Option<Rule>, order: u32) -> String {
    let position = forecast.item.shelf.position();
    let today = match rule.map(|rule| rule.wants(position)) {
        None => "There is no rule yet.".into(),
        Some(_) if order > 0 => "Your own order takes its place today.".into(),
        Some(0) => format!("You have {position}, so it orders nothing today."),
        Some(units) if forecast.can_be_restocked() => {
            format!("You have {position}, so it orders {units} today.")
        }
        Some(units) => format!("It orders {units} today, which would come after the last day."),
    };
    format!("{today} {}", demand(forecast))
}
