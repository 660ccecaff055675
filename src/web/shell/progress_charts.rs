//! The two charts that every game has.

use leptos::prelude::*;

use crate::game::{Episode, Turn};
use crate::sim::{Money, Standing};
use crate::web::agents::{Race, use_agents};
use crate::web::chart::{Chart, Plot, Series, Shape, Unit};
use crate::web::play::use_play;

#[component]
pub fn ProgressCharts(
    reward_unit: Unit,
    reward_mark: Option<(&'static str, f64)>,
) -> impl IntoView {
    let (play, race) = (use_play(), use_agents().race);
    let title = if play.peek(Episode::standing).profit_target.is_some() {
        "Profit so far"
    } else {
        "Score so far"
    };
    view! {
        <div class="charts">
            <Chart name="profit" title plot=Memo::new(move |_| play.with(|episode| progress_plot(episode, race))) />
            <Chart name="reward" title=format!("Reward per {}", play.peek(Episode::standing).step_name) plot=Memo::new(move |_| play.with(|episode| reward(episode, reward_unit, reward_mark))) />
        </div>
    }
}

pub fn progress_plot(episode: &Episode, race: Race) -> Plot {
    let standing = episode.standing();
    let curve = |episode: &Episode, days: usize| {
        let turns = episode.turns().iter().take(days);
        turns.map(|turn| height(turn.standing)).collect()
    };
    let lines = [("You".into(), curve(episode, usize::MAX))].into_iter().chain(race.lines(curve));
    Plot {
        shape: Shape::Line,
        unit: Unit::of(standing),
        step_name: standing.step_name,
        days: standing.last_step,
        mark: standing.profit_target.map(|target| ("target", target.dollars())),
        series: lines.map(|(name, values)| Series { name, values }).collect(),
    }
}

/// The chart's table and readout print this, so it is rounded as the header's figure is.
fn height(standing: Standing) -> f64 {
    let profit = standing.printed_profit_and_target().map(|(profit, _)| profit.dollars());
    profit.unwrap_or_else(|| standing.printed_score(0.01))
}

fn reward(episode: &Episode, unit: Unit, mark: Option<(&'static str, f64)>) -> Plot {
    let mut total = Money::ZERO;
    let printed = |turn: &Turn| {
        if unit != Unit::Dollars {
            return turn.reward;
        }
        // As on the receipt, a day's amount is the change in the rounded total.
        let before = total.round_to_cents();
        total += Money::nearest(turn.reward);
        (total.round_to_cents() - before).dollars()
    };
    let values = episode.turns().iter().map(printed).collect();
    Plot {
        shape: Shape::Bars,
        unit,
        step_name: episode.standing().step_name,
        days: episode.standing().last_step,
        mark,
        series: vec![Series { name: "Reward".into(), values }],
    }
}
