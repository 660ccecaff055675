//! `review` and `class`: the commands that judge games that people played.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::report::Format;
use super::table::{self, figure};
use super::{files, target};
use crate::agent::BotOptions;
use crate::analysis::class::{Challenge, Class, Entry};
use crate::analysis::review::{self, Judgement, Review, judge_moves};
use crate::game::{file, with_game};
use crate::sim::GameStatus;
use crate::sim::wording::count;

#[derive(clap::Args)]
pub struct ClassArgs {
    /// Any text that holds result links, such as a chat log or a form's export
    file: PathBuf,
    /// The challenge to rank, by its id or its link. The one with most results if not given
    #[arg(long, value_name = "ID")]
    challenge: Option<String>,
    #[command(flatten)]
    format: Format,
}

pub fn review(args: &target::GameArgs) -> anyhow::Result<()> {
    let episode = target::read_game(&args.game)?;
    let (end, budget) = (episode.status(), BotOptions::DEFAULT_BUDGET);
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?;
    let bar = |task, length| ProgressBar::new(length).with_style(style.clone()).with_message(task);

    let progress = bar("Judging the moves", episode.turns().len() as u64);
    let moves = with_game!(&episode, game => judge_moves(game, budget, |_| progress.inc(1)));
    progress.finish_and_clear();
    if !args.json {
        print_moves(&moves, end)?;
    }

    let progress = bar("Measuring skill and luck", 100);
    let show = |share: f64| progress.set_position((share * 100.0) as u64);
    let review = with_game!(&episode, game => Review::of(game, moves, budget, show));
    progress.finish_and_clear();
    if args.json {
        return Ok(files::print_json(&review)?);
    }
    let mut out = io::stdout();
    if !end.done {
        writeln!(
            out,
            "\nThe game is not finished, so its result assumes that the planner plays on."
        )?;
    }
    let [expected, skill, luck, result] = review.as_printed(end).map(|value| end.amount(value));
    Ok(writeln!(
        out,
        "\nResult {result} = the planner's expected {expected} + skill {skill} + luck {luck}"
    )?)
}

fn print_moves(steps: &[Judgement], end: GameStatus) -> io::Result<()> {
    let rows = steps.iter().map(|step| {
        let (better, loss) = if step.loss > 0.0 {
            (wrapped(&step.better), end.amount(step.loss))
        } else {
            Default::default()
        };
        [step.step.to_string(), wrapped(&step.played), step.verdict.name().into(), better, loss]
    });
    table::print(["step", "played", "verdict", "better", "loss"], 4, rows)?;
    for step in review::costliest(steps) {
        if step.decisions.is_empty() {
            writeln!(io::stdout(), "\nStep {}, {}. {}", step.step, step.played, step.reason)?;
        } else {
            writeln!(io::stdout(), "\nStep {}:", step.step)?;
        }
        for remark in &step.decisions {
            writeln!(io::stdout(), "  {}", remark.text)?;
        }
    }
    Ok(())
}

/// Breaks a move that lists many products into several lines, to keep the table narrow.
fn wrapped(description: &str) -> String {
    let items: Vec<&str> =
        description.split_inclusive(", ").flat_map(|it| it.split_inclusive("; ")).collect();
    items.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join("\n")
}

pub fn class(args: &ClassArgs) -> anyhow::Result<()> {
    let class = files::read_bytes(&args.file, file::MAX_BYTES, |bytes| {
        Class::from_text(&file::decode_loosely(bytes), args.challenge.as_deref(), |_| {})
    })?;
    for other in class.challenges.iter().filter(|other| class.challenge["hash"] != other.id) {
        let Challenge { id, title, seed, results } = other;
        let results = count(*results as u64, "result");
        eprintln!("note: to rank {title}, seed {seed} ({results}), add --challenge {id}");
    }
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
