//! Agents compared over many seeds of the game on screen.

use leptos::prelude::*;
use serde_json::json;

use super::driver::title;
use super::fetch::Fetch;
use super::use_agents;
use crate::agent::llm::Model;
use crate::agent::{Agent, Bot};
use crate::analysis::eval::{self, AgentResult, EpisodeResult, Report, Seeds, Settings, Tally};
use crate::analysis::job::Job;
use crate::sim::Standing;
use crate::sim::registry::AnySetup;
use crate::web::chart::{Strip, Unit, spread};
use crate::web::errand::Errand;
use crate::web::files::download;
use crate::web::play::use_play;
use crate::web::widgets::{alert, button, checkbox, field, table};
use crate::web::workers;

#[derive(Clone, Copy)]
struct Progress {
    share: RwSignal<f64>,
    status: RwSignal<String>,
    /// The model's finished games and what they were played on, so that a stop loses none.
    model_games: StoredValue<(Settings, Vec<EpisodeResult>)>,
}

#[component]
pub fn Compare() -> impl IntoView {
    let (play, settings) = (use_play(), use_agents().model);
    let is_default =
        |agent| [Bot::Planner, Bot::Heuristic, Bot::Wait].map(Agent::Bot).contains(&agent);
    let mut entrants: Vec<_> =
        Agent::all().map(|agent| (agent, RwSignal::new(is_default(agent)))).collect();
    entrants.reverse();
    let choices =
        entrants.iter().map(|&(agent, is_in)| checkbox(title(agent), is_in)).collect_view();
    let seeds = RwSignal::new("0..20".to_owned());
    let progress = Progress {
        share: RwSignal::new(0.0),
        status: RwSignal::new(String::new()),
        model_games: StoredValue::default(),
    };
    let (errand, outcome) = (Errand::new(), RwSignal::new(None::<Result<Report, String>>));
    let (setup, standing) = play.peek(|episode| (episode.setup().clone(), episode.standing()));

    let start_or_stop = move |_| {
        if untrack(|| errand.is_running()) {
            return errand.cancel();
        }
        let agents: Vec<Agent> = entrants
            .iter()
            .filter(|(_, is_in)| is_in.get_untracked())
            .map(|(agent, _)| *agent)
            .collect();
        let setup = setup.clone();
        outcome.set(None);
        errand.start(async move {
            let compared = async {
                let seeds: Seeds =
                    seeds.get_untracked().parse().map_err(|error| format!("{error}"))?;
                let model = agents
                    .contains(&Agent::Llm)
                    .then(|| settings.model())
                    .transpose()
                    .map_err(|error| error.to_string())?;
                compare(&setup, &agents, model, &seeds, progress).await
            };
            outcome.set(Some(compared.await));
        });
    };
    let shown = move || match outcome.get()? {
        Ok(report) => Some(results(report, standing).into_any()),
        Err(cause) => Some(alert(format!("Not compared: {cause}"))),
    };
    view! {
        <p>"Each agent plays "<b>{play.peek(|episode| episode.title().to_owned())}</b>" on the same seeds."</p>
        <div class="button-row">{choices}</div>
        <div class="fields">
            {field("Seeds, such as 0..100 or 7,42", "text", seeds)}
            <button class="primary" on:click=start_or_stop>{move || if errand.is_running() { "Stop" } else { "Start" }}</button>
        </div>
        <Show when=move || errand.is_running()>
            <progress aria-label="Games played" value=progress.share />
            <p class="aside">{progress.status}</p>
        </Show>
        {shown}
    }
}

async fn compare(
    setup: &AnySetup,
    agents: &[Agent],
    model: Option<Model>,
    seeds: &Seeds,
    progress: Progress,
) -> Result<Report, String> {
    let bots: Vec<&str> =
        agents.iter().filter(|agent| **agent != Agent::Llm).map(|agent| agent.name()).collect();
    let mut shards = vec![];
    progress.share.set(0.0);
    if let Some(model) = model {
        shards.push(model_shard(setup, model, seeds, progress).await?);
    }
    progress.status.set(String::new());
    if !bots.is_empty() {
        let options = json!({"task": setup.task().id, "scenario": setup.scenario(), "agent": bots, "seeds": seeds.to_string()});
        let show = |share: serde_json::Value| progress.share.set(share.as_f64().unwrap_or(0.0));
        shards.push(workers::run(&Job::Evaluate(options), show).await?);
    }
    if shards.is_empty() {
        Err("no agent is ticked".into())
    } else {
        eval::merge(shards).map_err(|error| error.to_string())
    }
}

async fn model_shard(
    setup: &AnySetup,
    mut model: Model,
    seeds: &Seeds,
    progress: Progress,
) -> Result<Report, String> {
    let (task, settings) = (setup.task(), Settings::of_model(setup, &model));
    if progress.model_games.read_value().0 != settings {
        progress.model_games.set_value((settings.clone(), vec![]));
    }
    let mut tally =
        Tally::new(task.id, task.version, vec![(Agent::Llm.name().into(), settings)], true);
    for (played, seed) in seeds.of(task).enumerate() {
        progress.share.set(played as f64 / seeds.count() as f64);
        let mut game =
            progress.model_games.read_value().1.iter().find(|game| game.seed == seed).copied();
        if game.is_none() {
            let fresh = eval::play_model(setup, &mut model, seed, &Fetch(progress.status)).await;
            game =
                Some(fresh.map_err(|stop| {
                    format!("{stop} Start again to go on from the finished games.")
                })?);
            progress.model_games.write_value().1.extend(game);
        }
        tally.add(&[game]);
    }
    let mut report = Report::default();
    tally.write_into(&mut report);
    Ok(report)
}

fn results(report: Report, standing: Standing) -> impl IntoView {
    let (unit, target) =
        (Unit::of(standing), standing.profit_target.map(|target| target.dollars()));
    let with_interval = |unit: Unit, mean: f64, ends: Option<[f64; 2]>| {
        let interval =
            ends.map(|[low, high]| format!(" ({} to {})", unit.in_words(low), unit.in_words(high)));
        unit.in_words(mean) + &interval.unwrap_or_default()
    };
    let name = |agent: &str| {
        let result = report
            .results
            .iter()
            .find(|result| result.agent == agent && result.settings.model.is_some());
        result
            .map(AgentResult::label)
            .or_else(|| Some(title(agent.parse().ok()?).into()))
            .unwrap_or_default()
    };
    let rows = report.results.iter().map(|result| {
        vec![
            name(&result.agent),
            format!("{:.0}%", result.success_rate * 100.0),
            with_interval(Unit::Share, result.score.mean, result.score.ci95),
            result.profit.map_or("–".into(), |profit| {
                with_interval(Unit::Dollars, profit.mean, profit.ci95)
            }),
        ]
    });
    let pairs = report.pairs.iter().map(|pair| {
        let (gap, ends) = pair
            .profit_diff
            .filter(|_| target.is_some())
            .map_or((pair.score_diff, pair.ci95), |gap| (gap, pair.profit_ci95));
        vec![format!("{} − {}", name(&pair.a), name(&pair.b)), with_interval(unit, gap, ends)]
    });
    let strip = |result: &AgentResult| {
        let value = |game: &EpisodeResult| standing.judge(game.score, game.profit);
        Strip { name: name(&result.agent), values: result.episodes.iter().map(value).collect() }
    };
    let csv = report.to_csv();
    view! {
        {table("Results", &["Agent", "Wins", "Score", "Profit"], rows.collect())}
        {spread(&report.results.iter().map(strip).collect::<Vec<_>>(), unit, target)}
        {(!report.pairs.is_empty()).then(|| table("Differences", &["Seed by seed", "Difference"], pairs.collect()))}
        <p class="aside">"Means, with 95% intervals. A difference whose interval holds 0 may be luck."</p>
        <div class="button-row">
            {button("download", "Download CSV", move || download("comparison.csv", "text/csv", &csv))}
        </div>
    }
}
