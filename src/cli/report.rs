//! Printing results as a table, JSON or CSV.

use std::io::{self, Write};

use serde::Serialize;

use super::files;
use super::table::{self, figure};
use crate::agent::llm::Usage;
use crate::analysis::eval::{AgentResult, Report};

const INTERVAL: &str = "95% interval";

#[derive(clap::Args)]
#[group(id = "format", multiple = false)]
pub struct Format {
    /// Print JSON, with every game, instead of a table
    #[arg(long)]
    json: bool,
    /// Print one row of CSV for each game
    #[arg(long)]
    csv: bool,
}

impl Format {
    pub fn lists_episodes(&self) -> bool {
        self.json || self.csv
    }

    pub fn print<T: Serialize>(
        &self,
        value: &T,
        to_csv: fn(&T) -> String,
        print_table: fn(&T) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            Self { json: true, .. } => files::print_json(value),
            Self { csv: true, .. } => io::stdout().write_all(to_csv(value).as_bytes()),
            _ => print_table(value),
        }
    }

    pub fn print_report(&self, report: &Report) -> io::Result<()> {
        self.print(report, Report::to_csv, print_tables)
    }
}

fn print_tables(report: &Report) -> io::Result<()> {
    if report.results.is_empty() {
        return Ok(());
    }
    let results = report.results.iter().map(|result| {
        [
            result.task.clone(),
            result.label(),
            format!("{:.1}%", result.success_rate * 100.0),
            figure(Some(result.score.mean), 3),
            interval(result.score.ci95, 3),
            figure(result.profit.map(|profit| profit.mean), 2),
            interval(result.profit.and_then(|profit| profit.ci95), 2),
        ]
    });
    table::print(["task", "agent", "success", "score", INTERVAL, "profit", INTERVAL], 2, results)?;
    let pairs = report.pairs.iter().map(|pair| {
        vec![
            pair.task.clone(),
            format!("{} - {}", pair.a, pair.b),
            figure(Some(pair.score_diff), 3),
            interval(pair.ci95, 3),
            figure(pair.profit_diff, 2),
            interval(pair.profit_ci95, 2),
        ]
    });
    let header = ["task", "paired difference", "score", INTERVAL, "profit", INTERVAL];
    print_if_any(&header, pairs.collect())?;

    print_by_agent(report, &["answers that could not be played"], |result| {
        (result.invalid_actions > 0).then(|| vec![result.invalid_actions.to_string()])
    })?;
    print_by_agent(report, &["gain", INTERVAL], |result| {
        let gain = result.gain?;
        let mean =
            gain.mean.map_or("none: the planner gained nothing".into(), |it| format!("{it:.3}"));
        Some(vec![mean, interval(gain.ci95, 3)])
    })?;
    let levers = report.levers();
    print_by_agent(report, &[&["lost in a game", INTERVAL], &levers[..]].concat(), |result| {
        let review = result.review.as_ref()?;
        let decimals = if review.lost.max.abs().max(review.lost.min.abs()) > 1.0 { 2 } else { 3 };
        let total =
            [figure(Some(review.lost.mean), decimals), interval(review.lost.ci95, decimals)];
        let each =
            levers.iter().map(|lever| figure(review.by_lever.get(*lever).copied(), decimals));
        Some(total.into_iter().chain(each).collect())
    })?;
    print_by_agent(report, &["tokens in", "tokens out", "cost in dollars"], |result| {
        let Usage { prompt_tokens, completion_tokens, cost } = result.usage?;
        let tokens = [prompt_tokens, completion_tokens].map(|it| it.map(|count| count.to_string()));
        let cells = tokens.into_iter().chain([cost.map(|cost| format!("{cost:.4}"))]);
        Some(cells.map(|cell| cell.unwrap_or_else(|| "unknown".into())).collect())
    })
}

/// A table of the results that have `cells`.
fn print_by_agent(
    report: &Report,
    columns: &[&str],
    cells: impl Fn(&AgentResult) -> Option<Vec<String>>,
) -> io::Result<()> {
    let row =
        |it: &AgentResult| Some([vec![it.task.clone(), it.agent.clone()], cells(it)?].concat());
    print_if_any(
        &[&["task", "agent"], columns].concat(),
        report.results.iter().filter_map(row).collect(),
    )
}

fn print_if_any(header: &[&str], rows: Vec<Vec<String>>) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    writeln!(io::stdout())?;
    table::print(header, 2, rows)
}

fn interval(ends: Option<[f64; 2]>, decimals: usize) -> String {
    ends.map_or_else(String::new, |[low, high]| format!("{low:.decimals$} to {high:.decimals$}"))
}
