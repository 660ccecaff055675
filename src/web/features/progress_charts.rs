//! The two charts that every game has.

use leptos::prelude::*;

use crate::game::{Episode, Turn};
use crate::sim::{GameStatus, Money};
use crate::web::features::agents::{LateAgents, Race, use_agents};
use crate::web::state::use_game;
use crate::web::ui::chart::{Chart, Plot, Series, Shape, Unit};
use crate::web::ui::lazy::{in_part, lazy};

/// A level to mark on the chart of rewards, and its name.
type Mark = Option<(&'static str, f64)>;

pub fn progress_charts(reward_unit: Unit, reward_mark: Mark) -> AnyView {
    // The charts draw the agents' games too, and their code comes in the same part.
    let agents = LateAgents::current();
    let has_come = Memo::new(move |_| agents.get().is_some());
    let charts = move || {
        if has_come.get() {
            return untrack(|| lazy(None, load_charts, move |draw| draw(reward_unit, reward_mark)));
        }
        // These keep the charts' places, so that nothing moves when they come.
        let place = || {
            view! {
                <div class="chart awaited">
                    <div class="plot" />
                </div>
            }
        };
        (place(), place()).into_any()
    };
    view! { <div class="charts">{charts}</div> }.into_any()
}

in_part!(
    rest,
    fn load_charts() -> fn(Unit, Mark) -> AnyView {
        charts
    }
);

fn charts(reward_unit: Unit, reward_mark: Mark) -> AnyView {
    let (game, race) = (use_game(), use_agents().race);
    let title = if game.peek(Episode::status).profit_target.is_some() {
        "Profit so far"
    } else {
        "Score so far"
    };
    view! {
        <Chart
            name="profit"
            title
            plot=Memo::new(move |_| game.with(|episode| progress_plot(episode, race)))
        />
        <Chart
            name="reward"
            title=format!("Reward per {}", game.peek(Episode::status).step_name)
            plot=Memo::new(move |_| {
                game.with(|episode| reward(episode, reward_unit, reward_mark))
            })
        />
    }
    .into_any()
}

pub fn progress_plot(episode: &Episode, race: Race) -> Plot {
    let status = episode.status();
    let curve = |episode: &Episode, days: usize| {
        let turns = episode.turns().iter().take(days);
        turns.map(|turn| height(turn.status)).collect()
    };
    let lines =
        [(race.player_name(), curve(episode, usize::MAX))].into_iter().chain(race.lines(curve));
    Plot {
        shape: Shape::Line,
        unit: Unit::of(status),
        step_name: status.step_name,
        days: status.last_step,
        mark: status.profit_target.map(|target| ("target", target.dollars())),
        series: lines.map(|(name, values)| Series { name, values }).collect(),
    }
}

/// A point's value. The chart also prints it, so it is rounded like the figure in the header.
fn height(status: GameStatus) -> f64 {
    let profit = status.printed_profit_and_target().map(|(profit, _)| profit.dollars());
    profit.unwrap_or_else(|| status.printed_score(0.01))
}

fn reward(episode: &Episode, unit: Unit, mark: Mark) -> Plot {
    let mut total = Money::ZERO;
    let printed = |turn: &Turn| {
        if unit != Unit::DOLLARS {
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
        step_name: episode.status().step_name,
        days: episode.status().last_step,
        mark,
        series: vec![Series { name: "Reward".into(), values }],
    }
}
