//! `eval`: agents over many seeds.

mod journal;
mod model_games;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::report::Format;
use super::target::Target;
use super::{llm, variables};
use crate::agent::{Agent, Bot, BotOptions};
use crate::analysis::eval::{self, Report, Seeds, Settings, Tally};
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Seed};
use model_games::ModelGames;

/// How many seeds are played before their results are tallied. This bounds the memory in use.
const BATCH: usize = 16_384;
/// JSON and CSV list every game, so all are held until the end.
const MAX_LISTED_GAMES: u64 = 2_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// One or more of wait, random, heuristic, planner, oracle and llm, with commas between
    #[arg(long, value_name = "A[,B]")]
    agent: String,
    /// 0..200 (end excluded), 7,42,123 or official; EVAL_SEEDS if not given, or else 0..100
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seeds: Option<Seeds>,
    #[command(flatten)]
    options: BotArgs,
    /// All cores if not given; the results are the same on any number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    llm: llm::Options,
    /// How many games the model plays at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    concurrency: u16,
}

#[derive(clap::Args)]
pub struct BotArgs {
    /// Forbid a lever: discount, restock or place in the store; restock, price or place in the grocery
    #[arg(long, value_name = "LEVER")]
    without: Option<String>,
    /// The rollouts that the planner gives each of its best plans
    #[arg(long, value_name = "N", default_value_t = BotOptions::DEFAULT_BUDGET, value_parser = clap::value_parser!(u32).range(1..=i64::from(BotOptions::MAX_BUDGET)))]
    budget: u32,
}

impl Args {
    fn seeds(&self) -> Result<Seeds, InputError> {
        match (&self.seeds, variables::text("EVAL_SEEDS")) {
            (Some(seeds), _) => Ok(seeds.clone()),
            (_, Some(text)) => text.parse().map_err(|it: InputError| it.within("EVAL_SEEDS")),
            _ => Seeds::DEFAULT.parse(),
        }
    }
}

impl BotArgs {
    pub fn on(&self, setup: &AnySetup) -> Result<BotOptions, InputError> {
        BotOptions::new(setup, self.without.as_deref(), Some(self.budget))
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (agents, seeds) = (Agent::list(&args.agent)?, args.seeds()?);
    let with_options = |setup: AnySetup| args.options.on(&setup).map(|options| (setup, options));
    let tasks: Vec<_> =
        args.target.several()?.into_iter().map(with_options).collect::<Result<_, _>>()?;
    let games = seeds.count().saturating_mul((tasks.len() * agents.len()) as u64);
    if args.format.lists_episodes() && games > MAX_LISTED_GAMES {
        Err(InputError::new(format!(
            "that is {games} games, and --json and --csv list at most {MAX_LISTED_GAMES}; a table has no limit"
        )))?;
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let progress = ProgressBar::new(games).with_style(style);

    let model_games = agents
        .contains(&Agent::Llm)
        .then(|| ModelGames::play(args, &tasks, &seeds, &progress))
        .transpose()?;
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build()?;
    let run = Run { args, agents, seeds, model_games, progress };
    let mut report = Report::default();
    for (setup, options) in &tasks {
        pool.install(|| run.tally(setup, *options)).write_into(&mut report);
    }
    run.progress.finish_and_clear();
    let printed = args.format.print_report(&report);
    if let Some(model_games) = run.model_games {
        model_games.journal.close(printed.is_ok());
    }
    Ok(printed?)
}

struct Run<'a> {
    args: &'a Args,
    agents: Vec<Agent>,
    seeds: Seeds,
    model_games: Option<ModelGames>,
    progress: ProgressBar,
}

impl Run<'_> {
    fn tally(&self, setup: &AnySetup, options: BotOptions) -> Tally {
        let task = setup.task();
        let settings = |agent: Agent| match agent {
            Agent::Bot(bot) => Some(Settings::of_bot(setup, bot, options)),
            Agent::Llm => {
                self.model_games.as_ref().map(|games| Settings::of_model(setup, &games.model))
            }
        };
        let entrants = self
            .agents
            .iter()
            .map(|&agent| (agent.name().into(), settings(agent).unwrap_or_default()));
        let mut tally = Tally::new(
            task.id,
            task.version,
            entrants.collect(),
            self.args.format.lists_episodes(),
        );
        let play = |agent: Agent, seed: Seed| match agent {
            Agent::Bot(bot) => Some(eval::play(setup, bot, options, seed)),
            Agent::Llm => self.model_games.as_ref()?.journal.game(task.id, seed),
        };
        let bots = self.agents.iter().filter(|agent| **agent != Agent::Llm).count();
        // A quick game takes less time than updating the progress bar, so such games go in chunks.
        let is_quick = !self.agents.contains(&Agent::Bot(Bot::Planner));
        let share = if is_quick { (self.seeds.count() / 256).clamp(1, 64) as usize } else { 1 };
        let (mut seeds, mut games) = (self.seeds.of(task).peekable(), vec![]);
        while seeds.peek().is_some() {
            let batch: Vec<Seed> = seeds.by_ref().take(BATCH).collect();
            games.resize(batch.len() * self.agents.len(), None);
            let shares =
                batch.par_chunks(share).zip(games.par_chunks_mut(share * self.agents.len()));
            shares.with_max_len(1).for_each(|(seeds, games)| {
                let each = seeds
                    .iter()
                    .flat_map(|&seed| self.agents.iter().map(move |&agent| (agent, seed)));
                each.zip(games).for_each(|((agent, seed), game)| *game = play(agent, seed));
                self.progress.inc((seeds.len() * bots) as u64);
            });
            games.chunks(self.agents.len()).for_each(|row| tally.add(row));
        }
        tally
    }
}
