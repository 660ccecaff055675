//! Runs an evaluation of bots from a JSON request, such as the argument of the page's `evaluate`.

use serde_json::Value;

use super::{Report, Seeds, Settings, Tally, play};
use crate::agent::{Agent, Bot, BotOptions, read_agents};
use crate::sim::InputError;
use crate::sim::fields::{Field, Fields};
use crate::sim::registry::AnySetup;

/// A limit is needed because the browser holds every episode of a report in memory.
const MAX_GAMES: u64 = 1_000_000;

/// `on_progress` is called with the fraction of the games that have been played.
pub fn evaluate(request: &Value, on_progress: &mut dyn FnMut(f64)) -> Result<Report, InputError> {
    let fields = Fields::of(request, "the argument of evaluate")?;
    fields.deny_unknown(&["task", "scenario", "agent", "seeds", "without", "budget"])?;
    let setups = match fields.get("scenario").value {
        Some(scenario) => vec![AnySetup::from_scenario(scenario, &mut vec![])?],
        None => AnySetup::select(&fields.get("task").required(Field::joined)?)?,
    };
    let as_bot = |agent| match agent {
        Agent::Bot(bot) => Ok(bot),
        Agent::Llm => {
            Err(InputError::new("a script cannot call a language model; use Compare on the page"))
        }
    };
    let bots: Vec<Bot> = read_agents(fields.get("agent").required(Field::joined)?.split(','))?
        .into_iter()
        .map(as_bot)
        .collect::<Result<_, _>>()?;
    let seeds: Seeds =
        fields.get("seeds").joined()?.as_deref().unwrap_or(Seeds::DEFAULT).parse()?;
    let games = seeds.count().saturating_mul((setups.len() * bots.len()) as u64);
    if games > MAX_GAMES {
        return Err(InputError::new(format!(
            "that is {games} games, and the page plays at most {MAX_GAMES}"
        )));
    }

    let (mut report, mut played) = (Report::default(), 0);
    for setup in &setups {
        let budget = fields.get("budget").whole(1..=BotOptions::MAX_BUDGET)?;
        let options = BotOptions::new(setup, fields.get("without").text()?, budget)?;
        let agents =
            bots.iter().map(|&bot| (bot.name().into(), Settings::of_bot(setup, bot, options)));
        let mut tally = Tally::new(setup.task().id, setup.task().version, agents.collect(), true);
        for seed in seeds.of(setup.task()) {
            let row: Vec<_> =
                bots.iter().map(|&bot| Some(play(setup, bot, options, seed))).collect();
            tally.add(&row);
            let percent_before = played * 100 / games;
            played += bots.len() as u64;
            if played * 100 / games > percent_before {
                on_progress(played as f64 / games as f64);
            }
        }
        tally.write_into(&mut report);
    }
    Ok(report)
}
