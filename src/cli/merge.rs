//! `merge`: shards of an evaluation, joined.

use std::path::PathBuf;

use serde::Deserialize;

use super::files;
use super::report::Format;
use crate::analysis::eval::{self, Report};
use crate::game::file;
use crate::sim::InputError;
use crate::sim::wording::one_line;

/// Room for about two million episodes.
const MAX_SHARD_BYTES: usize = 500_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Output of eval --json
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let shards = args.files.iter().map(|path| files::read_bytes(path, MAX_SHARD_BYTES, read_shard));
    let report = eval::merge(shards.collect::<Result<_, _>>()?)?;
    report.failures.iter().for_each(|failure| files::note(one_line(&failure.to_string())));
    report.gaps().for_each(files::note);
    Ok(args.format.print_report(&report)?)
}

fn read_shard(bytes: &[u8]) -> Result<Report, InputError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = file::decode(bytes)?;
    let unreadable = |error| InputError::new(format!("not the output of eval --json: {error}"));
    match serde_json::from_str::<Versioned>(&text).map_err(unreadable)?.format {
        Report::FORMAT => serde_json::from_str(&text).map_err(unreadable),
        format => Err(InputError::new(format!("format {format} needs a newer Store Manager"))),
    }
}
