//! The supply chain's end screen. The target score is low, so it compares the player with the bots.

use leptos::prelude::*;

use super::receipt::lines;
use crate::sim::Currency;
use crate::sim::supply::Supply;
use crate::sim::wording::percent;
use crate::sim::{Money, View};
use crate::web::boards::common::accounts::{self, Bar, bars, money_bars};
use crate::web::boards::common::{BotGames, Ending};

/// A trophy requires this fraction of the heuristic's score on the same demand.
const TROPHY_SHARE: f64 = 0.9;

pub fn ending(supply: &Supply, bots: &BotGames<Supply>) -> Ending {
    let end = supply.status();
    let (waiting, heuristic) = (bots.by_waiting().score, bots.by_heuristic().score);
    let trophy_score = (TROPHY_SHARE * heuristic * 100.0).floor() / 100.0;
    let is_weak = end.score < trophy_score;

    let advice = (end.success && is_weak).then(|| {
        let text = format!(
            "That target is low. A simple bot scores {heuristic:.3} here, \
             and a trophy needs {trophy_score:.3}."
        );
        view! { <p>{text}</p> }
    });
    let reasons = (accounts::conditions(vec![end.score_condition()]), advice).into_any();

    let planner = bots.planner_score();
    let scores = move || {
        let bar = |name: &str, score: f64, figure: String| Bar {
            name: name.into(),
            length: score,
            figure,
            is_bad: false,
        };
        let bot = |name, score: f64| bar(name, score, format!("{score:.3}"));
        bars(vec![
            Bar { is_bad: is_weak, ..bar("You", end.score, end.result_in_words()) },
            bot("Ordering nothing", waiting),
            bot("Heuristic bot", heuristic),
            match planner.get() {
                Some(Some(score)) => bot("Planner bot", score),
                Some(None) => bar("Planner bot", 0.0, "did not load".into()),
                None => bar("Planner bot", 0.0, "…".into()),
            },
        ])
    };
    let all = &supply.all_days;
    let remarks = format!(
        "This score is not profit. It measures only how well stock matched demand. \
         You served {} of the demand.",
        percent(all.fill_rate())
    );
    let summary = view! {
        <div class="accounts">
            <h3>"Scores on the same demand"</h3>
            {scores}
            <p class="aside">{remarks}</p>
            <h3>
                "Cash flow "
                <span class="amount">{format!("{:+}", Money::whole(all.profit()))}</span>
            </h3>
            {bars(money_bars(Currency::DOLLAR, &lines(all)))}
        </div>
    };
    Ending { reasons: Some(reasons), summary: summary.into_any(), is_weak }
}
