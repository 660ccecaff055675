//! The two charts that every game has.

use leptos::prelude::*;

use crate::game::Episode;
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
        episode.turns().iter().take(days).map(|turn| turn.standing.result()).collect()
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

fn reward(episode: &Episode, unit: Unit, mark: Option<(&'static str, f64)>) -> Plot {
    let values = episode.turns().iter().map(|turn| turn.reward).collect();
    Plot {
        shape: Shape::Bars,
        unit,
        step_name: episode.standing().step_name,
        days: episode.standing().last_step,
        mark,
        series: vec![Series { name: "Reward".into(), values }],
    }
}
