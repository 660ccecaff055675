//! `eval`: agents over many seeds.

mod journal;
mod outsiders;
mod tallying;

use std::path::PathBuf;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};

use super::entrant::Entrant;
use super::log_folder::LogFolder;
use super::report::Format;
use super::spending::Spending;
use super::target::Target;
use super::{files, llm, variables};
use crate::agent::BotOptions;
use crate::agent::llm::Model;
use crate::analysis::eval::{Gain, Report, Seeds};
use crate::sim::InputError;
use crate::sim::registry::AnySetup;
use crate::sim::wording::one_line;
use journal::Journal;
use tallying::Source;

/// JSON and CSV list every game, so all are held until the end.
const MAX_LISTED_GAMES: u64 = 2_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// wait, random, heuristic, planner, oracle, llm, llm:MODEL or cmd:COMMAND; give several with
    /// commas between, or give the flag again
    #[arg(long, value_name = "A[,B]", required = true)]
    agent: Vec<String>,
    /// 0..200 (end excluded), 7,42,123 or official; EVAL_SEEDS if not given, or else 0..100
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seeds: Option<Seeds>,
    #[command(flatten)]
    options: BotArgs,
    /// All cores if not given; the results are the same on any number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Also play wait and planner, and place each agent between them, at 0 and 1
    #[arg(long)]
    gain: bool,
    /// Also say what each agent's decisions lost, by lever, with luck taken out
    #[arg(long)]
    review: bool,
    /// Keep each game in this folder, with its prompts, replies and reasoning
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    llm: llm::Options,
    /// How many games a model plays at once, and how many copies of a program run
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
    fn entrants(&self) -> Result<Vec<Entrant>, InputError> {
        let mut entrants = Entrant::list(&self.agent)?;
        for baseline in Gain::BASELINES.map(Entrant::Bot).into_iter().filter(|_| self.gain) {
            if !entrants.contains(&baseline) {
                entrants.push(baseline);
            }
        }
        Ok(entrants)
    }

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
    let (entrants, seeds) = (args.entrants()?, args.seeds()?);
    let with_options = |setup: AnySetup| args.options.on(&setup).map(|options| (setup, options));
    let tasks: Vec<_> =
        args.target.several()?.into_iter().map(with_options).collect::<Result<_, _>>()?;
    let games = seeds.count().saturating_mul((tasks.len() * entrants.len()) as u64);
    if args.format.lists_episodes() && games > MAX_LISTED_GAMES {
        Err(InputError::new(format!(
            "that is {games} games, and --json and --csv list at most {MAX_LISTED_GAMES}; a table has no limit"
        )))?;
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let run = Run {
        args,
        tasks,
        seeds,
        folder: args.log.as_deref().map(LogFolder::open).transpose()?,
        spending: Arc::new(Spending::new(args.llm.caps)),
        progress: ProgressBar::new(games).with_style(style),
    };
    let mut journals = vec![];
    let report = run.evaluate(&entrants, &mut journals);
    run.progress.finish_and_clear();
    if !journals.is_empty() {
        files::note(run.spending.usage());
    }
    let outcome = report.and_then(|report| {
        args.format.print_report(&report)?;
        check_nobody_failed(&report)
    });
    journals.into_iter().for_each(|journal| journal.close(outcome.is_ok()));
    outcome
}

fn check_nobody_failed(report: &Report) -> anyhow::Result<()> {
    let failures: Vec<String> =
        report.failures.iter().map(|it| one_line(&it.to_string())).collect();
    anyhow::ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

struct Run<'a> {
    args: &'a Args,
    tasks: Vec<(AnySetup, BotOptions)>,
    seeds: Seeds,
    folder: Option<LogFolder>,
    spending: Arc<Spending>,
    progress: ProgressBar,
}

impl Run<'_> {
    /// Adds each journal that it opens to `journals`, so that they can be closed whatever happens.
    fn evaluate(
        &self,
        entrants: &[Entrant],
        journals: &mut Vec<Journal>,
    ) -> anyhow::Result<Report> {
        let mut sources: Vec<Option<Source>> = vec![];
        // Models go first, so that a cap does not stop a run whose programs have played for nothing.
        for (entrant, model) in entrants.iter().zip(self.models(entrants)?) {
            sources.push(match model {
                Some(mut model) => {
                    let mut journal = self.open_journal(&mut model)?;
                    let games = self.play_model(entrant, &mut model, &mut journal);
                    journals.push(journal);
                    Some(Source::Model(Box::new(model), games?))
                }
                None => None,
            });
        }
        let (mut report, mut agents) = (Report::default(), vec![]);
        for (entrant, source) in entrants.iter().zip(sources) {
            let source = match entrant {
                Entrant::Bot(bot) => Some(Source::Bot(*bot)),
                Entrant::Model(_) => source,
                Entrant::Program(command) => {
                    let games = self.play_program(entrant, command)?;
                    games.map(Source::Program).map_err(|it| report.failures.push(it)).ok()
                }
            };
            agents.extend(source.map(|source| (entrant.to_string(), source)));
        }
        let threads = self.args.threads.map_or(0, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        for (setup, options) in &self.tasks {
            pool.install(|| self.tally(&agents, setup, *options))?.write_into(&mut report);
        }
        Ok(report)
    }

    /// Each entrant's model, if it is one.
    fn models(&self, entrants: &[Entrant]) -> Result<Vec<Option<Model>>, InputError> {
        let mut models: Vec<Option<Model>> = vec![];
        for entrant in entrants {
            let Entrant::Model(name) = entrant else {
                models.push(None);
                continue;
            };
            let without = self.tasks[0].1.without;
            let model = Model { without, ..self.args.llm.model(name.as_deref())? };
            let name = model.client.model();
            if models.iter().flatten().any(|earlier| earlier.client.model() == name) {
                return Err(InputError::new(format!("the model {name} is given twice")));
            }
            models.push(Some(model));
        }
        Ok(models)
    }
}
