//! An evaluation of games that the library's caller has played.

use std::fmt;

use serde_json::{Value, json};

use super::{EpisodeResult, Gain, Measure, Report, Settings, Tally};
use crate::agent::{Bot, BotOptions};
use crate::analysis::log::Log;
use crate::game::Episode;
use crate::sim::fields::quoted;
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Seed};

/// Adds up the games of an agent of your own, and pairs them with those of bots.
///
/// ```
/// use serde_json::json;
/// use store_manager::{Bot, Episode, Evaluation, Seed};
///
/// let mut evaluation = Evaluation::new("idle").against(Bot::Heuristic);
/// for seed in 0..3 {
///     let mut episode = Episode::start("store/easy", Some(Seed::new(seed)?))?;
///     while !episode.is_done() {
///         episode.try_step(&json!({"action_type": "wait"}))?;
///     }
///     evaluation.add(&episode, 0)?;
/// }
/// assert!(evaluation.report()["pairs"][0]["profit_diff"].as_f64() < Some(0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Evaluation {
    agent: String,
    bots: Vec<Bot>,
    has_gain: bool,
    has_review: bool,
    /// From the first game on.
    under_way: Option<UnderWay>,
}

struct UnderWay {
    setup: AnySetup,
    latest_seed: Option<Seed>,
    tally: Tally,
}

impl Evaluation {
    /// `agent` is the name that the report gives it.
    pub fn new(agent: &str) -> Self {
        let agent = agent.into();
        Self { agent, bots: vec![], has_gain: false, has_review: false, under_way: None }
    }

    /// Lets a bot play the same seeds. Like the next two, it forgets any games that were added.
    #[must_use]
    pub fn against(mut self, bot: Bot) -> Self {
        if !self.bots.contains(&bot) {
            self.bots.push(bot);
        }
        Self { under_way: None, ..self }
    }

    /// Does what `eval --gain` does.
    #[must_use]
    pub fn with_gain(self) -> Self {
        Gain::BASELINES.into_iter().fold(Self { has_gain: true, ..self }, Self::against)
    }

    /// Does what `eval --review` does.
    #[must_use]
    pub fn with_review(self) -> Self {
        Self { has_review: true, under_way: None, ..self }
    }

    /// Adds a finished game, and lets the bots play its seed. All games must be of one task or
    /// scenario, and come with rising seeds.
    pub fn add(&mut self, game: &Episode, invalid_actions: u32) -> Result<(), InputError> {
        let (setup, seed, options) = (game.setup(), game.seed(), BotOptions::default());
        self.check(game).map_err(InputError::new)?;
        let result = |game: &Episode, invalid_actions| {
            let result = EpisodeResult::new(seed, game.status(), invalid_actions);
            if self.has_review { result.reviewed(game, options.without) } else { result }
        };
        let own = result(game, invalid_actions);
        let theirs =
            self.bots.iter().map(|&bot| result(&Log::of_bot(setup, bot, options, seed).episode, 0));
        let row: Vec<_> = [own].into_iter().chain(theirs).map(Some).collect();

        let mut under_way = self.under_way.take().unwrap_or_else(|| self.start(setup));
        under_way.tally.add(&row);
        self.under_way = Some(UnderWay { latest_seed: Some(seed), ..under_way });
        Ok(())
    }

    /// The JSON that `eval --json` prints, and `merge` reads.
    pub fn report(self) -> Value {
        let mut report = Report::default();
        if let Some(under_way) = self.under_way {
            under_way.tally.write_into(&mut report);
        }
        json!(report)
    }

    fn check(&self, game: &Episode) -> Result<(), String> {
        let is_other = |it: &UnderWay| {
            it.setup.task() != game.task() || it.setup.scenario() != game.setup().scenario()
        };
        match &self.under_way {
            _ if self.agent.parse::<Bot>().is_ok() => {
                Err(format!("{} is the name of a bot; choose another", quoted(&self.agent)))
            }
            _ if !game.is_done() => Err("the game is not over".into()),
            Some(it) if is_other(it) => Err("the games are not of one task or scenario".into()),
            Some(it) if it.latest_seed >= Some(game.seed()) => {
                Err(format!("seed {} is given twice, or after a higher one", game.seed()))
            }
            _ => Ok(()),
        }
    }

    fn start(&self, setup: &AnySetup) -> UnderWay {
        let options = BotOptions::default();
        let own = (self.agent.clone(), Settings::of_game(setup, options.without));
        let bots =
            self.bots.iter().map(|&bot| (bot.name().into(), Settings::of_bot(setup, bot, options)));
        let agents = [own].into_iter().chain(bots).collect();
        let tally = Tally::new(setup.task().id, setup.task().version, agents, true)
            .with_gain(self.has_gain.then(|| Measure::of_task(setup)));
        UnderWay { setup: setup.clone(), latest_seed: None, tally }
    }
}

impl fmt::Debug for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluation").field("agent", &self.agent).finish_non_exhaustive()
    }
}
