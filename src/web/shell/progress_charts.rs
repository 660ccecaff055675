//! The two charts that every game has.

use leptos::prelude::*;

use crate::game::{Episode, Turn};
use crate::web::chart::{Chart, Plot, Series, Shape, Unit};
use crate::web::play::use_play;

#[component]
pub fn ProgressCharts() -> impl IntoView {
    let play = use_play();
    view! {
        <div class="charts">
            <Chart name="profit" title="Profit so far" plot=Memo::new(move |_| play.with(profit)) />
            <Chart name="reward" title="Reward per day" plot=Memo::new(move |_| play.with(reward)) />
        </div>
    }
}

fn profit(episode: &Episode) -> Plot {
    let standing = episode.standing();
    let value =
        |turn: &Turn| turn.standing.profit.map_or(turn.standing.score, |profit| profit.dollars());
    Plot {
        shape: Shape::Line,
        unit: if standing.profit.is_some() { Unit::Dollars } else { Unit::Share },
        days: standing.last_step,
        mark: standing.profit_target.map(|target| ("target", target.dollars())),
        series: vec![Series {
            name: "Profit".into(),
            values: episode.turns().iter().map(value).collect(),
        }],
    }
}

fn reward(episode: &Episode) -> Plot {
    let values = episode.turns().iter().map(|turn| turn.reward).collect();
    Plot {
        shape: Shape::Bars,
        unit: Unit::Share,
        days: episode.standing().last_step,
        mark: Some(("break-even", 0.5)),
        series: vec![Series { name: "Reward".into(), values }],
    }
}
