//! Printing results as a table, JSON or CSV.

use std::io::{self, Write};

use serde::Serialize;

use super::files;
use super::table::{self, figure};
use crate::analysis::eval::Report;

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
    let interval = |ends: Option<[f64; 2]>, decimals: usize| {
        ends.map_or_else(String::new, |[low, high]| {
            format!("{low:.decimals$} to {high:.decimals$}")
        })
    };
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
