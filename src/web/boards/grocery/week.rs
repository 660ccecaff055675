//! The button that plays today's plan, and then leaves the shop to its rules.

use leptos::prelude::*;

use super::desk::late_rules;
use crate::sim::View;
use crate::sim::grocery::{Change, Grocery, Shop};
use crate::web::boards::common::BoardContext;
use crate::web::ui::widgets::flag;

pub fn button(board: BoardContext<Grocery>, run: impl Fn() + 'static) -> AnyView {
    view! {
        <button
            class="week"
            aria-disabled=move || flag(board.view.read().is_over())
            on:click=move |_| run()
        >
            "Run a week"
        </button>
    }
    .into_any()
}

pub fn run(board: BoardContext<Grocery>) {
    let (start, mut plan) = (board.view.get_untracked(), board.draft.get_untracked());
    let mut ended_rules = vec![];
    for day in 1..=7 {
        // A rule knows nothing of the last day, and stock that is left then is a loss.
        for id in late_rules(&board.view.read_untracked(), &plan) {
            plan.0.retain(|it| it.product != id || !matches!(it.change, Change::Rule(_)));
            plan.0.push(Change::Rule(None).of(id));
            ended_rules.push(id);
        }
        if start.is_over() || !board.try_to(std::mem::take(&mut plan)) {
            return;
        }
        let shop = board.view.read_untracked();
        if shop.is_over() {
            return;
        }
        if let Some(cause) = reason_to_stop(&shop).or((day == 7).then(String::new)) {
            let ended = match ended_rules.is_empty() {
                true => String::new(),
                false => format!(
                    " The end is near, so the rules of {} were stopped.",
                    shop.names(&ended_rules)
                ),
            };
            return board.remark(format!("{cause} {}{ended}", shop.recap_since(&start)));
        }
    }
}

fn reason_to_stop(shop: &Shop) -> Option<String> {
    let fresh = shop.current_news().find(|notice| notice.news.announced == shop.today());
    let news = fresh.map(|notice| format!("Stopped for news. {}", shop.tell(notice)));
    news.or_else(|| (shop.nights_in_debt > 0).then(|| "Stopped: the shop is in debt.".into()))
}
