//! Merging evaluations that were run separately.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::{AgentResult, EpisodeResult, Report, Settings, Tally};
use crate::sim::fields::{excerpt, quoted};
use crate::sim::{InputError, Seed};

/// The report that one run over all the shards' seeds and agents would have given.
pub fn merge(shards: Vec<Report>) -> Result<Report, InputError> {
    let mut tasks: Vec<Vec<AgentResult>> = vec![];
    for result in shards.into_iter().flat_map(|shard| shard.results) {
        let place = format!("{} on {}", quoted(&result.agent), quoted(&result.task));
        if result.episodes.is_empty() {
            return Err(InputError::new("it lists no episodes").within(place));
        }
        match tasks.iter_mut().find(|agents| agents[0].task == result.task) {
            Some(agents) => join(agents, result).map_err(|error| error.within(place))?,
            None => tasks.push(vec![result]),
        }
    }
    let mut report = Report::default();
    for agents in tasks {
        tally(agents)?.write_into(&mut report);
    }
    Ok(report)
}

fn join(agents: &mut Vec<AgentResult>, mut result: AgentResult) -> Result<(), InputError> {
    if agents[0].version != result.version {
        return Err(InputError::new(format!(
            "the shards are of versions {} and {} of the task",
            agents[0].version, result.version
        )));
    }
    if let Some(earlier) = agents.iter_mut().find(|earlier| earlier.agent == result.agent) {
        // Both shards asked for the same settings, even if the endpoint refused some in only one.
        if let (Some(first), Some(second)) = (&mut earlier.settings.llm, &mut result.settings.llm) {
            first.changes.merge(&second.changes);
            second.changes = first.changes.clone();
        }
        check_alike(&earlier.settings, &result.settings)?;
        earlier.episodes.extend(result.episodes);
        return Ok(());
    }
    // Different agents have settings of their own, but must have played the same game.
    let of_game = |all: &Settings| Settings {
        without: all.without.clone(),
        scenario: all.scenario.clone(),
        ..Settings::default()
    };
    check_alike(&of_game(&agents[0].settings), &of_game(&result.settings))?;
    agents.push(result);
    Ok(())
}

fn check_alike(first: &Settings, second: &Settings) -> Result<(), InputError> {
    let (first, second) = (json!(first), json!(second));
    let mut names =
        [&first, &second].into_iter().filter_map(|all| all.as_object()).flat_map(|all| all.keys());
    names.find(|name| first[name] != second[name]).map_or(Ok(()), |name| {
        Err(InputError::new(format!(
            "the shards' settings differ: {name} is {} in one and {} in another",
            excerpt(&first[name]),
            excerpt(&second[name])
        )))
    })
}

fn tally(agents: Vec<AgentResult>) -> Result<Tally, InputError> {
    let mut by_seed: Vec<BTreeMap<Seed, EpisodeResult>> = vec![BTreeMap::new(); agents.len()];
    for (result, games) in agents.iter().zip(&mut by_seed) {
        if let Some(twice) = result.episodes.iter().find_map(|game| games.insert(game.seed, *game))
        {
            return Err(InputError::new(format!(
                "the shards overlap: {} played seed {} of {} twice",
                result.agent, twice.seed, result.task
            )));
        }
    }
    let entrants = agents.iter().map(|result| (result.agent.clone(), result.settings.clone()));
    let mut tally = Tally::new(&agents[0].task, agents[0].version, entrants.collect(), true);
    for seed in by_seed.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        tally.add(&by_seed.iter().map(|games| games.get(seed).copied()).collect::<Vec<_>>());
    }
    Ok(tally)
}
