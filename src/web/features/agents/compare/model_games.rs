//! A language model's part of a comparison. Each move is kept, so none is paid for twice.

use leptos::prelude::*;
use serde_json::json;

use super::kept::{ModelRun, Unfinished, id_of, id_of_setup};
use crate::agent::Agent;
use crate::agent::llm::{Model, Usage};
use crate::analysis::eval::{EpisodeResult, Report, Seeds, Settings, Tally};
use crate::game::Episode;
use crate::sim::Seed;
use crate::sim::registry::AnySetup;
use crate::web::features::agents::driver::ask;
use crate::web::features::agents::fetch::Fetch;

#[derive(Clone, Copy)]
pub struct Progress {
    pub share: RwSignal<f64>,
    pub status: RwSignal<String>,
}

pub async fn play(
    setup: &AnySetup,
    mut model: Model,
    seeds: &Seeds,
    progress: Progress,
) -> Result<Report, String> {
    let settings = json!([model.client.endpoint().base_url(), Settings::of_model(setup, &model)]);
    let mut run = ModelRun::find(id_of_setup(setup), id_of(&settings));
    model.client.adopt(&run.changes);
    let mut games = vec![];
    for seed in seeds.of(setup.task()) {
        progress.share.set(games.len() as f64 / seeds.count() as f64);
        games.push(match run.finished.iter().find(|game| game.seed == seed) {
            Some(game) => game.clone(),
            None => finish(setup, &mut model, seed, &mut run, progress).await.map_err(|cause| {
                format!("{cause} The model's moves are kept. Start again to go on from them.")
            })?,
        });
    }
    let entrant = (Agent::Llm.name().into(), Settings::of_model(setup, &model));
    let mut tally = Tally::new(setup.task().id, setup.task().version, vec![entrant], true);
    games.into_iter().for_each(|game| tally.add(&[Some(game)]));
    let mut report = Report::default();
    tally.write_into(&mut report);
    Ok(report)
}

/// Plays a game from where it was left, or else from its start.
async fn finish(
    setup: &AnySetup,
    model: &mut Model,
    seed: Seed,
    run: &mut ModelRun,
    progress: Progress,
) -> Result<EpisodeResult, String> {
    let position = run.unfinished.iter().position(|game| game.seed == seed).unwrap_or_else(|| {
        run.unfinished.push(Unfinished {
            seed,
            actions: vec![],
            invalid_actions: 0,
            notes: String::new(),
            usage: Usage::NONE,
        });
        run.unfinished.len() - 1
    });
    let mut episode = Episode::new(setup.clone(), Some(seed));
    for action in &run.unfinished[position].actions {
        episode.try_step(action).map_err(|error| error.to_string())?;
    }
    while !episode.status().done {
        let notes = run.unfinished[position].notes.clone();
        let played = ask(model, &episode, notes, Fetch::new(progress.status)).await?;
        episode.try_step(&played.chosen.action).map_err(|error| error.to_string())?;
        let game = &mut run.unfinished[position];
        game.actions.push(played.chosen.action);
        game.invalid_actions += played.exchanges.iter().flat_map(|it| &it.fault).count() as u32;
        game.usage = game.usage + played.exchanges.iter().map(|it| it.usage).sum();
        game.notes = played.notes;
        run.changes.merge(model.client.changes());
        run.keep();
    }
    let Unfinished { invalid_actions, usage, .. } = run.unfinished.remove(position);
    let mut result = EpisodeResult::new(seed, episode.status(), invalid_actions);
    result.usage = Some(usage.into());
    run.finished.push(result.clone());
    run.keep();
    Ok(result)
}
