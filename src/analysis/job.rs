//! Work too slow for the page's main thread, as data that can be posted to a worker.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Hint;
use super::class::Class;
use super::eval::{self, Report, Seeds, Settings, Tally};
use super::mistakes;
use super::review::{Moves, Review};
use crate::agent::{Agent, Bot, BotOptions};
use crate::game::{Episode, with_game};
use crate::sim::InputError;
use crate::sim::fields::{Field, Fields};
use crate::sim::registry::AnySetup;

/// A browser holds every episode of a report in memory.
const MOST_GAMES: u64 = 1_000_000;

#[derive(Debug, Serialize, Deserialize)]
pub enum Job {
    /// Gives a bot's next move in a replay, as a [`Hint`].
    Move(Value, Bot),
    /// Takes the argument of the page's `evaluate`, and gives a [`Report`]. Its parts are the
    /// share of the games that have been played.
    Evaluate(Value),
    /// Gives the [`Review`] of a replay. Its parts are the judgements, and then the share of the
    /// remaining work that is done.
    Review(Value),
    /// Gives the [`Class`] in a text, for the challenge with this id if one is given. Its parts are
    /// the share of the links that have been checked.
    Class(String, Option<String>),
    /// Gives the commonest mistakes in result links. Its parts are how many games have been judged,
    /// with the mistakes so far.
    Mistakes(Vec<String>),
}

/// What a worker says.
#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    Ready,
    Part(Value),
    Done(Value),
    Failed(String),
}

impl Job {
    /// `tell` is given each part of the answer that is ready early.
    pub fn run(&self, tell: &mut dyn FnMut(Value)) -> Result<Value, InputError> {
        match self {
            Self::Move(replay, bot) => {
                let episode = unfinished(replay)?;
                with_game!(&episode, game => Ok(json!(Hint::of_bot(game.state(), *bot, episode.seed()))))
            }
            Self::Evaluate(options) => evaluate(options, tell).map(|report| json!(report)),
            Self::Review(replay) => with_game!(&Episode::load(replay)?, game => {
                let budget = BotOptions::DEFAULT_BUDGET;
                let moves = Moves::of(game, budget, |step| tell(json!(step)));
                Ok(json!(Review::of(game, moves, budget, |share| tell(share.into()))))
            }),
            Self::Class(text, choice) => {
                Class::from_text(text, choice.as_deref(), |share| tell(share.into()))
                    .map(|class| json!(class))
            }
            Self::Mistakes(links) => {
                Ok(json!(mistakes::common_mistakes(links, |games, so_far| tell(json!([
                    games, so_far
                ])))))
            }
        }
    }
}

fn unfinished(replay: &Value) -> Result<Episode, InputError> {
    let episode = Episode::load(replay)?;
    if episode.status().done { Err(InputError::new("the game is over")) } else { Ok(episode) }
}

fn evaluate(options: &Value, tell: &mut dyn FnMut(Value)) -> Result<Report, InputError> {
    let fields = Fields::of(options, "the argument of evaluate")?;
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
    let bots: Vec<Bot> = Agent::list(&fields.get("agent").required(Field::joined)?)?
        .into_iter()
        .map(as_bot)
        .collect::<Result<_, _>>()?;
    let seeds: Seeds =
        fields.get("seeds").joined()?.as_deref().unwrap_or(Seeds::DEFAULT).parse()?;
    let games = seeds.count().saturating_mul((setups.len() * bots.len()) as u64);
    if games > MOST_GAMES {
        return Err(InputError::new(format!(
            "that is {games} games, and the page plays at most {MOST_GAMES}"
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
                bots.iter().map(|&bot| Some(eval::play(setup, bot, options, seed))).collect();
            tally.add(&row);
            let percent_before = played * 100 / games;
            played += bots.len() as u64;
            if played * 100 / games > percent_before {
                tell((played as f64 / games as f64).into());
            }
        }
        tally.write_into(&mut report);
    }
    Ok(report)
}
