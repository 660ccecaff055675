//! The board of the test-only stall, and the smallest example of a board.

use leptos::prelude::*;

use super::common::{Board, BoardContext, BotGames, Ending, accounts};
use crate::sim::stall::{Diary, Make, PASSERS_BY, Stall};
use crate::web::ui::chart::Unit;
use crate::web::ui::stepper::stepper;
use crate::web::ui::widgets::columns;

impl Board for Stall {
    const PICTURE: &'static str = "lemons";
    const GUIDE: &'static [&'static str] = &["Choose how many cups to make, then press Next day."];
    const REWARD_UNIT: Unit = Unit::DOLLARS;

    fn board(board: BoardContext<Self>) -> AnyView {
        let BoardContext { view: diary, draft, .. } = board;
        let set_cups = move |cups| draft.set(Make { cups });
        view! {
            <div class="floor">
                <h2>"Cups that people wanted"</h2>
                {move || demand(&diary.read())}
            </div>
            <section class="side-panel controls inline" aria-label="Today">
                <h2>"Cups to make"</h2>
                {board.fill_draft_from_hints()}
                {stepper("Cups".into(), PASSERS_BY, move || draft.get().cups, set_cups)}
            </section>
        }
        .into_any()
    }

    fn ending(diary: &Diary, _: &BotGames<Self>) -> Ending {
        let remarks =
            format!("You made {} cups.", diary.days.iter().map(|day| day.made).sum::<u32>());
        Ending {
            reasons: None,
            summary: accounts::summary("The fair", vec![], remarks),
            is_weak: false,
        }
    }
}

fn demand(diary: &Diary) -> AnyView {
    let days = (1..).zip(&diary.days);
    columns(
        days.map(|(n, day)| (format!("Day {n}"), day.wanted.into(), day.wanted.to_string()))
            .collect(),
    )
}
