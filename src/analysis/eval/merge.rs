//! Merging evaluations that were run separately.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{AgentResult, EpisodeResult, Gain, Report, Settings, Tally};
use crate::agent::{Agent, Bot};
use crate::sim::fields::{excerpt, quoted};
use crate::sim::{InputError, Seed};

/// The report that one run over all the shards' seeds and agents would have given.
pub fn merge(shards: Vec<Report>) -> Result<Report, InputError> {
    let (mut report, mut results) = (Report::default(), vec![]);
    for shard in shards {
        results.extend(shard.results);
        report.failures.extend(shard.failures);
    }
    tell_models_apart(&mut results);
    let mut tasks: Vec<Vec<AgentResult>> = vec![];
    for result in results {
        let place = format!("{} on {}", quoted(&result.agent), quoted(&result.task));
        if result.episodes.is_empty() {
            return Err(InputError::new("it lists no episodes").within(place));
        }
        match tasks.iter_mut().find(|agents| agents[0].task == result.task) {
            Some(agents) => join(agents, result).map_err(|error| error.within(place))?,
            None => tasks.push(vec![result]),
        }
    }
    for agents in tasks {
        tally(agents)?.write_into(&mut report);
    }
    // A program that was mended has played those games after all.
    let results = &report.results;
    report.failures.retain(|failure| {
        let own = results.iter().filter(|it| it.agent == failure.agent && it.task == failure.task);
        own.flat_map(|result| &result.episodes).all(|game| game.seed != failure.seed)
    });
    Ok(report)
}

/// Renames plain `llm` to `llm:MODEL` if it stands for several models, or its model has both names.
fn tell_models_apart(results: &mut [AgentResult]) {
    let is_plain = |result: &AgentResult| result.agent == Agent::Llm.name();
    let Some(first) = results.iter().find(|it| is_plain(it)) else { return };
    if results.iter().all(|it| is_plain(it) == (it.settings.model == first.settings.model)) {
        return;
    }
    for result in results.iter_mut().filter(|it| is_plain(it)) {
        if let Some(model) = &result.settings.model {
            result.agent = format!("llm:{model}");
        }
    }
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
            first.adopt(&second.changes);
            second.adopt(&first.changes);
        }
        check_alike(&earlier.settings, &result.settings)?;
        earlier.gain = earlier.gain.or(result.gain);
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
    first_difference("", &json!(first), &json!(second)).map_or(Ok(()), |difference| {
        Err(InputError::new(format!("the shards' settings differ: {difference}")))
    })
}

fn first_difference(name: &str, first: &Value, second: &Value) -> Option<String> {
    let Some((these, those)) =
        first.as_object().zip(second.as_object()).filter(|_| name != "scenario")
    else {
        let (one, other) = (excerpt(first), excerpt(second));
        return (first != second).then(|| format!("{name} is {one} in one and {other} in another"));
    };
    these
        .keys()
        .chain(those.keys())
        .find_map(|key| first_difference(key, &first[key], &second[key]))
}

fn tally(agents: Vec<AgentResult>) -> Result<Tally, InputError> {
    let mut by_seed: Vec<BTreeMap<Seed, EpisodeResult>> = vec![BTreeMap::new(); agents.len()];
    let measure = agents.iter().find_map(|result| Some(result.gain?.of));
    let bot_of = |result: &AgentResult| result.agent.parse::<Bot>().ok();
    let has_rivals = agents.iter().filter(|result| bot_of(result).is_none()).count() > 1;
    for (result, games) in agents.iter().zip(&mut by_seed) {
        // Shards of different agents may each have played the same bot, to compare with.
        let may_repeat = bot_of(result)
            .is_some_and(|bot| has_rivals || measure.is_some() && Gain::BASELINES.contains(&bot));
        let repeated = |game: &&EpisodeResult| {
            games.insert(game.seed, (*game).clone()).is_some_and(|it| !may_repeat || it != **game)
        };
        if let Some(twice) = result.episodes.iter().find(repeated) {
            return Err(InputError::new(format!(
                "the shards overlap: {} played seed {} of {} twice",
                result.agent, twice.seed, result.task
            )));
        }
    }
    let entrants = agents.iter().map(|result| (result.agent.clone(), result.settings.clone()));
    let mut tally =
        Tally::new(&agents[0].task, agents[0].version, entrants.collect(), true).with_gain(measure);
    for seed in by_seed.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        tally.add(&by_seed.iter().map(|games| games.get(seed).cloned()).collect::<Vec<_>>());
    }
    Ok(tally)
}
