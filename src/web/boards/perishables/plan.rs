//! The budget, the week ahead, and today's decisions taken together.

use leptos::prelude::*;

use super::choice::Choice;
use crate::agent::Playable;
use crate::sim::perishables::{Decisions, Perishables, Range};
use crate::sim::wording::count;
use crate::sim::{View, Words};
use crate::web::boards::common::BoardContext;
use crate::web::boards::common::accounts::{Bar, bars};
use crate::web::ui::widgets::{button, caution, columns};

#[component]
pub fn Plan(board: BoardContext<Perishables>) -> impl IntoView {
    let BoardContext { view: shop, draft, .. } = board;
    let budget = move || {
        let shop = shop.read();
        let left = shop.budget() - shop.cost_of(&draft.read());
        let days = shop.range.days - shop.step;
        bars(vec![
            Bar {
                name: "Budget left".into(),
                length: left.dollars() / shop.range.budget.dollars().max(0.01),
                figure: left.to_string(),
                is_bad: false,
            },
            Bar {
                name: "Days left".into(),
                length: f64::from(days) / f64::from(shop.range.days),
                figure: days.to_string(),
                is_bad: true,
            },
        ])
    };
    let week = move || {
        let shop = shop.read();
        let day = |step: u32| {
            let units: f64 =
                (0..shop.shelves.len()).map(|product| shop.range.demand(product, step)).sum();
            (Range::weekday(step).into(), units, format!("{units:.0}"))
        };
        columns((shop.step..shop.range.days).take(7).map(day).collect())
    };
    // Order only what the budget allows, so that the resulting draft is always legal.
    let fill = move || {
        let (shop, draft) = (shop.read_untracked(), &mut *draft.write());
        for product in 0..shop.shelves.len() {
            let mut choice = Choice { order: 0, ..Choice::of(draft, product) };
            choice.write_into(draft, product);
            let (stock, demand) = shop.outlook(draft, product);
            let affordable =
                (shop.budget() - shop.cost_of(draft)).buys(shop.range.products[product].cost);
            choice.order = (demand.round() as u32).saturating_sub(stock).min(affordable);
            choice.write_into(draft, product);
        }
    };
    let verdict = move || {
        let (shop, draft) = (shop.read(), draft.read());
        match shop.check(&draft) {
            Err(refusal) if !shop.is_over() => caution(format!("{refusal}.")).into_any(),
            _ => view! {
                <p>
                    <b>{heading(&shop, &draft)}". "</b>
                    <span class="aside">{Perishables::explain(&shop, &draft)}</span>
                </p>
            }
            .into_any(),
        }
    };
    view! {
        <section class="side-panel controls inline first" aria-label="Today's plan">
            {budget}
            <div class="lever">
                <h2 class="minor">"Units wanted in the days ahead"</h2>
                {week}
            </div>
            <div class="lever">
                <div class="button-row">
                    {button("box", "Fill to the estimate", fill)}
                    {button("close", "Clear", move || draft.set(Decisions::default()))}
                </div>
                {board.fill_draft_from_hints()}
                {verdict}
            </div>
        </section>
    }
}

/// A long plan is only counted. The rows show it already, and a list would shift them on a phone.
fn heading(shop: &Perishables, draft: &Decisions) -> String {
    match draft.0.len() as u32 {
        0 | 1 => Perishables::describe(shop, draft),
        many => count(many, "decision"),
    }
}
