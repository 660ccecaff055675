//! The commands that only read and report: `tasks`, `replay` and `scenario`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::product_list::ListArgs;
use super::{files, table, target};
use crate::analysis::csv;
use crate::game::with_game;
use crate::sim::registry;

#[derive(clap::Args)]
pub struct TasksArgs {
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct ScenarioArgs {
    /// A scenario in JSON, or a product list in CSV
    file: PathBuf,
    #[command(flatten)]
    list: ListArgs,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A replay file, or a link from the page
    #[arg(value_name = "FILE|LINK")]
    game: PathBuf,
}

pub fn tasks(args: &TasksArgs) -> anyhow::Result<()> {
    if args.json {
        return Ok(files::print_json(&registry::tasks().collect::<Vec<_>>())?);
    }
    let rows = registry::tasks().map(|task| {
        let (version, seed, steps) = (task.version, task.official_seed, task.max_steps);
        [
            task.id.into(),
            task.title.into(),
            version.to_string(),
            seed.to_string(),
            steps.to_string(),
        ]
    });
    Ok(table::print(["task", "title", "version", "official seed", "max steps"], 2, rows)?)
}

pub fn replay(args: &target::GameArgs) -> anyhow::Result<()> {
    let episode = target::read_game(&args.game)?;
    let (task, seed, end, hash) =
        (episode.task().id, episode.seed(), episode.status(), episode.hash());
    if args.json {
        return Ok(files::print_json(&json!({
            "task": task, "seed": seed, "steps": end.step, "score": end.score, "profit": end.profit,
            "hash": hash.to_string(),
        }))?);
    }
    let row = [
        task.into(),
        seed.to_string(),
        end.step.to_string(),
        format!("{:.3}", end.score),
        end.profit.map_or_else(String::new, |profit| profit.to_string()),
        hash.to_string(),
    ];
    Ok(table::print(["task", "seed", "steps", "score", "profit", "hash"], 1, [row])?)
}

pub fn export(args: &ExportArgs) -> anyhow::Result<()> {
    let episode = target::read_game(&args.game)?;
    let text = with_game!(&episode, game => csv::of_sales(game).unwrap_or_else(|| {
        eprintln!("note: this game has no sales of products, so there is a row for each step");
        csv::of_game(game)
    }));
    Ok(io::stdout().write_all(text.as_bytes())?)
}

pub fn scenario(args: &ScenarioArgs) -> anyhow::Result<()> {
    Ok(files::print_json(&target::read_scenario(&args.file, &args.list)?.scenario())?)
}

pub fn schema(target: &target::Target) -> anyhow::Result<()> {
    Ok(files::print_json(&target.one()?.schemas())?)
}
