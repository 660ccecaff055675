//! `review` and `class`: what games that people played come to.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::report::Format;
use super::table::{self, figure};
use super::{files, target};
use crate::agent::Terms;
use crate::analysis::class::{Class, Entry};
use crate::analysis::review::{self, Review};
use crate::game::{file, with_game};

#[derive(clap::Args)]
pub struct ClassArgs {
    /// Any text that holds result links, such as a chat log or a form's export
    file: PathBuf,
    #[command(flatten)]
    format: Format,
}

pub fn review(args: &target::GameArgs) -> anyhow::Result<()> {
    let episode = target::read_game(&args.game)?;
    let progress = ProgressBar::new(episode.turns().len() as u64);
    let review =
        with_game!(&episode, game => Review::of(game, Terms::DEFAULT_BUDGET, |_| progress.inc(1)));
    progress.finish_and_clear();
    if args.json {
        return Ok(files::print_json(&review)?);
    }
    let amount = |value: f64| episode.standing().amount(value);
    let rows = review.steps.iter().map(|step| {
        let (better, loss) = if step.loss > 0.0 {
            (step.better.clone(), amount(step.loss))
        } else {
            Default::default()
        };
        [step.step.to_string(), step.played.clone(), step.verdict.name().into(), better, loss]
    });
    table::print(["step", "played", "verdict", "better", "loss"], 4, rows)?;
    let mut out = io::stdout();
    for step in review::costliest(&review.steps) {
        writeln!(out, "\nStep {}, {}. {}", step.step, step.played, step.reason)?;
    }
    let Review { result, expected, skill, luck, .. } = review;
    let [result, expected, skill, luck] = [result, expected, skill, luck].map(amount);
    Ok(writeln!(
        out,
        "\nResult {result} = the planner's expected {expected} + skill {skill} + luck {luck}"
    )?)
}

pub fn class(args: &ClassArgs) -> anyhow::Result<()> {
    let class = files::read_bytes(&args.file, file::MAX_BYTES, |bytes| {
        Class::from_text(&file::decode_loosely(bytes), |_| {})
    })?;
    Ok(args.format.print(&class, Class::to_csv, print_standings)?)
}

fn print_standings(class: &Class) -> io::Result<()> {
    let row = |entry: &Entry| {
        [
            entry.rank.unwrap_or_default().to_string(),
            entry.name.clone(),
            figure(entry.score, 3),
            figure(entry.profit, 2),
        ]
    };
    let mut out = io::stdout();
    writeln!(
        out,
        "{}, seed {}\n",
        class.challenge["task"].as_str().unwrap_or_default(),
        class.challenge["seed"]
    )?;
    table::print(["rank", "name", "score", "profit"], 2, class.standings.iter().map(row))?;
    if !class.set_aside.is_empty() {
        writeln!(out)?;
        let row = |entry: &Entry| [entry.line.to_string(), entry.name.clone(), entry.cause.clone()];
        table::print(["line", "name", "not counted"], 3, class.set_aside.iter().map(row))?;
    }
    writeln!(
        out,
        "\nEach result was played again. That shows that it can be achieved, not that it was achieved unaided."
    )
}
