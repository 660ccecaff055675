//! `pipe`: a game for an agent written in any language.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use super::recording::Recording;
use super::target::Target;
use crate::game::{Episode, StepResult, file, with_game};
use crate::sim::{InputError, Seed};

const MAX_LINE_BYTES: usize = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// The task's official seed if not given
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Keep a replay of the game in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut episode = Episode::new(args.target.one()?, args.seed);
    let start = |path| with_game!(&episode, game => Recording::start(path, game));
    let mut recording = args.save.as_deref().map(start).transpose()?;
    let mut outcome = Ok(0.0);
    loop {
        answer(&episode.result(outcome))?;
        let Some(line) = next_line(&mut io::stdin().lock())? else { return Ok(()) };
        outcome = line
            .and_then(|line| file::read_json(line.trim_ascii()))
            .map_err(|error| format!("Unreadable action: {error}"))
            .and_then(|action| episode.try_step(&action).map_err(|error| error.to_string()));
        // Save before answering, since an agent may kill this process once it has the answer.
        if let (Some(recording), Ok(_)) = (&mut recording, &outcome) {
            with_game!(&episode, game => recording.add(game))?;
        }
    }
}

fn answer(result: &StepResult) -> io::Result<()> {
    let mut line = serde_json::to_vec(result)?;
    line.push(b'\n');
    io::stdout().write_all(&line)
}

/// The next line that is not blank, or `None` at the end of the input.
pub fn next_line(input: &mut impl BufRead) -> io::Result<Option<Result<Vec<u8>, InputError>>> {
    let mut line = vec![];
    while line.trim_ascii().is_empty() {
        line.clear();
        if input.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
    }
    if line.len() == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(InputError::new("the line is longer than the limit of 1 MB"))));
    }
    Ok(Some(Ok(line)))
}
