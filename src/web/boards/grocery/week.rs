//! The button that plays today's plan, and then leaves the shop to its rules.

use leptos::prelude::*;

use super::desk::late_rules;
use crate::sim::View;
use crate::sim::grocery::{Decisions, Grocery, Shop};
use crate::web::boards::common::BoardContext;
use crate::web::ui::widgets::flag;

pub fn button(board: BoardContext<Grocery>) -> AnyView {
    view! {
        <button
            class="week"
            aria-disabled=move || flag(board.view.read().is_over())
            on:click=move |_| run(board)
        >
            "Run a week"
        </button>
    }
    .into_any()
}

fn run(board: BoardContext<Grocery>) {
    let (start, mut plan) = (board.view.get_untracked(), board.draft.get_untracked());
    // The player has seen these, and chosen to go on.
    let known = late_rules(&start, &plan);
    for day in 1..=7 {
        if start.is_over() || !board.try_to(std::mem::take(&mut plan)) {
            return;
        }
        let shop = board.view.read_untracked();
        if shop.is_over() {
            return;
        }
        if let Some(cause) = reason_to_stop(&shop, &known).or((day == 7).then(String::new)) {
            return board.remark(format!("{cause} {}", shop.recap_since(&start)));
        }
    }
}

fn reason_to_stop(shop: &Shop, known: &[usize]) -> Option<String> {
    let fresh = shop.current_news().find(|notice| notice.news.announced == shop.today());
    let news = fresh.map(|notice| format!("Stopped for news. {}", shop.tell(notice)));
    let debt = || (shop.nights_in_debt > 0).then(|| "Stopped: the shop is in debt.".into());
    let is_late = || late_rules(shop, &Decisions::default()).iter().any(|id| !known.contains(id));
    let end = || {
        is_late().then(|| "Stopped: the end is near, and stock that is left then is a loss.".into())
    };
    news.or_else(debt).or_else(end)
}
