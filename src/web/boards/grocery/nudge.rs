//! One tap for the two jobs that would otherwise take many: starting the rules, and stopping them.

use leptos::prelude::*;

use super::desk::{Desk, late_rules};
use crate::sim::grocery::Lever;
use crate::web::browser::dom::focus_soon;
use crate::web::ui::widgets::button;

/// A phone shows the offer of rules above the shelves for this many days, and then below them.
const FIRST_DAYS: u32 = 2;

#[derive(Clone, PartialEq)]
enum Nudge {
    /// The products that have no rule.
    Start(Vec<usize>),
    /// The products whose rules would order too late.
    Stop(Vec<usize>),
}

pub fn nudge(Desk { board, shop, .. }: Desk) -> AnyView {
    let nudge = Memo::new(move |_| {
        let shop = shop.read();
        let late = late_rules(&shop, &board.draft.read());
        let is_early = |id: &usize| shop.days_left() > shop.scenario.products[*id].lead_time + 7;
        let ids = (0..shop.shelves.len()).filter(|_| shop.scenario.allows(Lever::Restock));
        let without: Vec<usize> =
            ids.filter(|id| is_early(id) && board.rule_of(*id).is_none()).collect();
        (!late.is_empty())
            .then_some(Nudge::Stop(late))
            .or((!without.is_empty()).then_some(Nudge::Start(without)))
    });
    let follow = move || {
        let (ids, starts) = match nudge.get_untracked() {
            Some(Nudge::Start(ids)) => (ids, true),
            Some(Nudge::Stop(ids)) => (ids, false),
            None => return,
        };
        for id in ids {
            let rule = starts.then(|| untrack(|| board.with_forecast(id, |it| it.textbook_rule())));
            board.plan(id, |intent| intent.rule = Some(rule));
        }
        focus_soon(".dock .week");
    };
    let show = move || {
        let (symbol, label, text, is_urgent) = match nudge.get()? {
            Nudge::Start(_) => {
                let text =
                    "A rule reorders when stock runs low, at levels that suit the recent sales.";
                ("repeat", "Give every product a rule", text.into(), shop.read().step < FIRST_DAYS)
            }
            Nudge::Stop(ids) => {
                let text = format!(
                    "Today's order of {} would mostly be left at the end.",
                    shop.read().names(&ids)
                );
                ("close", "Stop those rules", text, true)
            }
        };
        Some(view! {
            <div class="nudge" class:urgent=is_urgent>
                <p>{text}</p>
                {button(symbol, label, follow)}
            </div>
        })
    };
    show.into_any()
}
