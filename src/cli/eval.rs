//! `eval`: agents over many seeds.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::target::Target;
use super::{files, table};
use crate::agent::Bot;
use crate::analysis::eval::{self, Report, Seeds, Settings, Tally};
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Seed};

/// Seeds played between two additions to the tally, which bounds memory on any number of them.
const BATCH: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// One or more of wait and random, with commas between
    #[arg(long, value_name = "A[,B]", value_delimiter = ',', required = true)]
    agent: Vec<Bot>,
    /// 0..200 (end excluded), 7,42,123 or official
    #[arg(
        long,
        value_name = "S",
        env = "EVAL_SEEDS",
        default_value = "0..100",
        allow_hyphen_values = true
    )]
    seeds: Seeds,
    /// All cores if not given; the results are the same on any number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON, with every episode, instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let setups = args.target.several()?;
    if let Some(twice) = (1..args.agent.len()).find(|&i| args.agent[..i].contains(&args.agent[i])) {
        Err(InputError(format!("agent {} is given twice", args.agent[twice])))?;
    }
    let threads = args.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let games = args.seeds.count().saturating_mul((setups.len() * args.agent.len()) as u64);
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let progress = ProgressBar::new(games).with_style(style);

    let mut report = Report::default();
    for setup in &setups {
        pool.install(|| evaluate(args, setup, &progress)).write_into(&mut report);
    }
    progress.finish_and_clear();
    Ok(if args.json { files::print_json(&report) } else { print_tables(&report) }?)
}

fn evaluate(args: &Args, setup: &AnySetup, progress: &ProgressBar) -> Tally {
    let task = setup.task();
    let settings = Settings { scenario: setup.scenario(), ..Settings::default() };
    let agents = args.agent.iter().map(|bot| (bot.to_string(), settings.clone())).collect();
    let mut tally = Tally::new(task.id, task.version, agents, args.json);
    let mut seeds = args.seeds.of(task).peekable();
    while seeds.peek().is_some() {
        let batch: Vec<Seed> = seeds.by_ref().take(BATCH).collect();
        let play =
            |&seed: &Seed| args.agent.iter().map(move |&bot| Some(eval::play(setup, bot, seed)));
        let games: Vec<_> = batch.par_iter().flat_map_iter(play).collect();
        progress.inc(games.len() as u64);
        games.chunks(args.agent.len()).for_each(|row| tally.add(row));
    }
    tally
}

fn print_tables(report: &Report) -> io::Result<()> {
    let figure = |mean: Option<f64>, decimals: usize| {
        mean.map_or_else(String::new, |mean| format!("{mean:.decimals$}"))
    };
    let interval = |ends: Option<[f64; 2]>, decimals: usize| {
        ends.map_or_else(String::new, |[low, high]| {
            format!("{low:.decimals$} to {high:.decimals$}")
        })
    };
    let results = report.results.iter().map(|result| {
        [
            result.task.clone(),
            result.agent.clone(),
            format!("{:.1}%", result.success_rate * 100.0),
            figure(Some(result.score.mean), 3),
            interval(result.score.ci95, 3),
            figure(result.profit.map(|profit| profit.mean), 2),
            interval(result.profit.and_then(|profit| profit.ci95), 2),
        ]
    });
    table::print(
        ["task", "agent", "success", "score", "95% interval", "profit", "95% interval"],
        2,
        results,
    )?;
    if report.pairs.is_empty() {
        return Ok(());
    }
    let pairs = report.pairs.iter().map(|pair| {
        [
            pair.task.clone(),
            format!("{} - {}", pair.a, pair.b),
            figure(Some(pair.score_diff), 3),
            interval(pair.ci95, 3),
            figure(pair.profit_diff, 2),
            interval(pair.profit_ci95, 2),
        ]
    });
    writeln!(io::stdout())?;
    table::print(
        ["task", "paired difference", "score", "95% interval", "profit", "95% interval"],
        2,
        pairs,
    )
}
