//! Today's plan: the decisions so far, each of which can be taken back.

use leptos::prelude::*;

use super::desk::Desk;
use crate::sim::grocery::{Change, Decision, Grocery, Refusal, Shop};
use crate::sim::{Money, View};
use crate::web::boards::common::BoardContext;
use crate::web::browser::dom::focus_soon;
use crate::web::ui::widgets::{button, caution, icon};

const LEGEND: [(&str, &str, &str); 5] = [
    (
        "trend",
        "Recent sales",
        "Recent sales. A dot marks a day that sold out, so demand may have been higher.",
    ),
    ("box", "In stock", "Units in stock."),
    ("clock", "Days of stock", "How long it should last, with today's delivery."),
    ("van", "On order", "What is on its way, and when it comes."),
    ("repeat", "Rule", "A rule reorders it."),
];

pub fn plan(Desk { board, shop, opened, .. }: Desk, nudge: AnyView) -> AnyView {
    let entry = move |decision: Decision| {
        let text = shop.read().describe(decision);
        let take_back = move |_| {
            take_back(board, decision);
            focus_soon("#plan");
        };
        view! {
            <li>
                <span>{text.clone()}</span>
                <button
                    class="quiet vanishes"
                    aria-label=format!("Take back: {text}")
                    on:click=take_back
                >
                    {icon("close")}
                </button>
            </li>
        }
    };
    let outcome = move || match &*opened.read() {
        _ if shop.read().is_over() => ().into_any(),
        Ok(opened) => view! { <p class="aside">{bill(board, opened)}</p> }.into_any(),
        Err(refusal) => caution(format!("{refusal}.")).into_any(),
    };
    let is_empty = move || board.draft.read().0.is_empty();
    let clear = move || {
        board.draft.write().0.clear();
        focus_soon("#plan");
    };
    view! {
        <section class="side-panel controls inline plan" aria-labelledby="plan">
            <h2 id="plan" tabindex="-1">
                "Today's plan"
            </h2>
            // These come first, where a hint cannot cover them.
            <div class="button-row">
                {board.fill_draft_from_hints()}
                <Show when=move || {
                    board.draft.read().0.len() > 3
                }>{button("bin", "Clear the plan", clear)}</Show>
            </div>
            <div class="legend" hidden=move || !is_empty()>
                <p>"Nothing yet. Pick a product to decide about it."</p>
                <h3>"On each card"</h3>
                {LEGEND
                    .map(|(symbol, name, text)| {
                        view! { <p data-term=name>{icon(symbol)}{text}</p> }
                    })}
            </div>
            <ul>{move || board.draft.get().0.into_iter().map(entry).collect_view()}</ul>
            <div role="status">{outcome}</div>
            {nudge}
        </section>
    }
    .into_any()
}

fn take_back(board: BoardContext<Grocery>, Decision { product, change }: Decision) {
    board.plan(product, |intent| match change {
        Change::Order(_) => intent.order = 0,
        Change::Rule(_) => intent.rule = None,
        Change::Price(_) => intent.price = None,
        Change::Zone(_) => intent.zone = None,
    });
    // Half of a swap cannot stand alone.
    let full_zone = || match board.view.read_untracked().check(&board.draft.read_untracked()) {
        Err(Refusal::ZoneFull(zone)) => Some(Change::Zone(zone)),
        _ => None,
    };
    while let Some(entering) = full_zone() {
        let decisions = &mut board.draft.write().0;
        decisions.remove(
            decisions.iter().rposition(|it| it.change == entering).expect("a move filled it"),
        );
    }
}

/// What the plan and the rules will spend this morning.
fn bill(board: BoardContext<Grocery>, opened: &Shop) -> String {
    let ids = |is_meant: &dyn Fn(usize) -> bool| {
        (0..opened.shelves.len()).filter(|id| is_meant(*id)).collect::<Vec<_>>()
    };
    let units = |id: usize| opened.shelves[id].latest.units;
    let (by_rule, short) = (
        ids(&|id| units(id).ordered > 0 && board.intent(id).order == 0),
        ids(&|id| units(id).unaffordable > 0),
    );
    let (cost, fee) = (board.view.read().cash - opened.cash, opened.latest.delivery_fees);
    let sentences = [
        (!by_rule.is_empty()).then(|| format!("Rules will order {}.", opened.names(&by_rule))),
        (!short.is_empty())
            .then(|| format!("There is too little cash for the rule of {}.", opened.names(&short))),
        (cost > Money::ZERO).then(|| format!("You will pay {} this morning.", opened.amount(cost))),
        (fee > Money::ZERO).then(|| {
            format!("That includes one delivery fee of {}.", opened.scenario.currency.brief(fee))
        }),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
