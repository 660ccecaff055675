//! Agents compared over many seeds of the game on screen.

mod kept;
mod model_games;

use leptos::prelude::*;
use serde_json::json;

use super::context::use_agents;
use super::driver::{agents_for, title};
use crate::agent::Agent;
use crate::agent::llm::Model;
use crate::analysis::eval::{self, AgentResult, EpisodeResult, Report, Seeds};
use crate::analysis::job::Evaluate;
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::wording::count;
use crate::sim::{GameStatus, Setup, Words};
use crate::web::browser::download::download;
use crate::web::browser::task::CancellableTask;
use crate::web::browser::workers;
use crate::web::state::use_game;
use crate::web::ui::chart::{Strip, Unit, spread};
use crate::web::ui::effects::keep_running;
use crate::web::ui::widgets::{alert, button, caution, checkbox, field, table};
use kept::{Kept, id_of_setup};
use model_games::Progress;

#[component]
pub fn Compare() -> impl IntoView {
    let (game, settings) = (use_game(), use_agents().model());
    let (setup, status) = game.peek(|episode| (episode.setup().clone(), episode.status()));
    let setup_id = StoredValue::new(id_of_setup(&setup));
    let (ticked, seeds, report) =
        Kept::read(|kept| (kept.agents.clone(), kept.seeds.clone(), kept.report.clone()));
    let entrant = |agent: Agent| (agent, RwSignal::new(ticked.iter().any(|it| it == agent.name())));
    let mut entrants: Vec<_> = game.peek(agents_for).map(entrant).collect();
    entrants.reverse();
    let choices =
        entrants.iter().map(|&(agent, is_in)| checkbox(title(agent), is_in)).collect_view();
    let agents = Memo::new(move |_| {
        let ticked = entrants.iter().filter(|(_, is_in)| is_in.get());
        ticked.map(|(agent, _)| *agent).collect::<Vec<_>>()
    });
    let seeds = RwSignal::new(seeds);
    keep_running(move || {
        let form = (agents.read().iter().map(|agent| agent.name().into()).collect(), seeds.get());
        Kept::update(|kept| (kept.agents, kept.seeds) = form);
    });
    let progress = Progress { share: RwSignal::new(0.0), status: RwSignal::new(String::new()) };
    let report = report.filter(|(id, _)| *id == setup_id.get_value());
    let outcome = RwSignal::new(report.map(|(_, report)| Ok::<_, String>(report)));
    let work = CancellableTask::new();

    let start_or_stop = move |_| {
        if untrack(|| work.is_running()) {
            return work.cancel();
        }
        let (agents, setup) = (agents.get_untracked(), setup.clone());
        Kept::update(|kept| kept.report = None);
        outcome.set(None);
        work.start(async move {
            let compared = async {
                let seeds: Seeds =
                    seeds.get_untracked().parse().map_err(|error| format!("{error}"))?;
                let model = agents
                    .contains(&Agent::Llm)
                    .then(|| settings.as_entered())
                    .transpose()
                    .map_err(|error| error.to_string())?;
                compare(&setup, &agents, model, &seeds, progress).await
            };
            let compared = compared.await;
            let report = compared.clone().ok().map(|report| (setup_id.get_value(), report));
            Kept::update(|kept| kept.report = report);
            outcome.set(Some(compared));
        });
    };
    let profit_name =
        game.peek(|episode| with_setup!(episode.setup(), setup => profit_name(setup)));
    let shown = move || match outcome.get()? {
        Ok(report) => Some(results(report, status, profit_name).into_any()),
        Err(cause) => Some(alert(format!("Not compared: {cause}"))),
    };
    view! {
        <p>
            "Each agent plays "<b>{game.peek(|episode| episode.title().to_owned())}</b>
            " on the same seeds."
        </p>
        <div class="button-row">{choices}</div>
        <div class="fields">
            {field("Seeds, such as 0..100 or 7,42", "text", seeds)}
            <button class="primary" on:click=start_or_stop>
                {move || if work.is_running() { "Stop" } else { "Start" }}
            </button>
        </div>
        <Show when=move || work.is_running()>
            <progress aria-label="Games played" value=progress.share />
            <p class="aside">{progress.status}</p>
        </Show>
        {shown}
        {move || (!work.is_running()).then(|| kept_games(setup_id.get_value()))}
    }
}

/// A note that model games on this task are stored, with a button to forget them.
fn kept_games(setup_id: String) -> Option<impl IntoView> {
    let games: usize = Kept::read(|kept| {
        let runs = kept.runs.iter().filter(|run| run.setup == setup_id);
        runs.map(|run| run.finished.len() + run.unfinished.len()).sum()
    });
    let text = format!(
        "This tab keeps {}, finished or not. With the same model and settings, no move is paid for twice.",
        count(games as u64, "model game")
    );
    let is_forgotten = RwSignal::new(false);
    let forget = move |_| {
        let question = "Forget the model games? Playing them again will use tokens again.";
        if window().confirm_with_message(question) == Ok(true) {
            Kept::update(|kept| kept.runs.retain(|run| run.setup != setup_id));
            is_forgotten.set(true);
        }
    };
    (games > 0).then(|| {
        view! {
            <div class="kept-games" hidden=is_forgotten>
                <p class="aside">{text}</p>
                <button on:click=forget>"Forget them"</button>
            </div>
        }
    })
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
        shards.push(model_games::play(setup, model, seeds, progress).await?);
    }
    progress.status.set(String::new());
    if !bots.is_empty() {
        let options = json!({
            "task": setup.task().id,
            "scenario": setup.scenario(),
            "agent": bots,
            "seeds": seeds.to_string(),
        });
        let show = |share| progress.share.set(share);
        shards.push(workers::run(Evaluate(options), show).await?);
    }
    if shards.is_empty() {
        Err("no agent is ticked".into())
    } else {
        eval::merge(shards).map_err(|error| error.to_string())
    }
}

fn profit_name<S: Words>(_: &Setup<S>) -> &'static str {
    S::PROFIT_NAME
}

fn results(report: Report, status: GameStatus, profit_name: &'static str) -> impl IntoView {
    let (unit, target) = (Unit::of(status), status.profit_target.map(|target| target.dollars()));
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
                with_interval(Unit::Money(status.currency), profit.mean, profit.ci95)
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
        let value = |game: &EpisodeResult| status.judge(game.score, game.profit);
        Strip { name: name(&result.agent), values: result.episodes.iter().map(value).collect() }
    };
    let csv = report.to_csv();
    let models = report.results.iter().filter_map(|result| result.settings.llm.as_ref());
    let changes = models.flat_map(|llm| llm.changes.iter());
    view! {
        {changes.map(|change| caution(change.to_string())).collect_view()}
        {table("Results", &["Agent", "Wins", "Score", profit_name], rows.collect())}
        {spread(&report.results.iter().map(strip).collect::<Vec<_>>(), unit, target)}
        {(!report.pairs.is_empty())
            .then(|| table("Differences", &["Seed by seed", "Difference"], pairs.collect()))}
        <p class="aside">
            "Averages, with 95% intervals. If the interval of a difference includes 0, the difference may be luck."
        </p>
        <div class="button-row">
            {button(
                "download",
                "Download CSV",
                move || download("comparison.csv", "text/csv", &csv),
            )}
        </div>
    }
}
