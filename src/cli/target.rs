//! What to play: a task, a scenario, or a saved game.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::files;
use super::product_list::ListArgs;
use crate::agent::llm::Memory;
use crate::analysis::log::Log;
use crate::game::{Episode, Link, file};
use crate::sim::InputError;
use crate::sim::registry::{self, AnySetup};

#[derive(clap::Args)]
#[group(id = "target", multiple = false)]
pub struct Target {
    /// A task such as store/easy, or just easy. run and eval also take a list, store, or all
    #[arg(long, value_name = "ID")]
    task: Option<String>,
    /// A scenario file, in place of a task
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
}

/// The arguments of the commands that report on one game.
#[derive(clap::Args)]
pub struct GameArgs {
    /// A replay file, a log, or a link from the page
    #[arg(value_name = "FILE|LINK")]
    pub game: PathBuf,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
}

impl Target {
    pub fn is_given(&self) -> bool {
        self.task.is_some() || self.scenario.is_some()
    }

    pub fn one(&self) -> Result<AnySetup, InputError> {
        match (&self.task, &self.scenario) {
            (Some(id), _) => AnySetup::find(id),
            (_, Some(path)) => read_scenario(path, &ListArgs::default()),
            _ => Err(nothing_to_play()),
        }
    }

    /// Like [`Target::one`], but `--task` may be a list and may name groups.
    pub fn several(&self) -> Result<Vec<AnySetup>, InputError> {
        self.task.as_deref().map_or_else(|| self.one().map(|setup| vec![setup]), AnySetup::select)
    }
}

pub fn read_scenario(path: &Path, list: &ListArgs) -> Result<AnySetup, InputError> {
    let mut notes = vec![];
    let setup = files::read_bytes(path, file::MAX_BYTES, |bytes| {
        AnySetup::from_scenario(&list.read(&file::read_text(bytes)?, &mut notes)?, &mut notes)
    })?;
    for note in notes {
        eprintln!("note: {note}");
    }
    Ok(setup)
}

/// A replay file, a log, a link, or a file that holds a link.
pub fn read_game(path: &Path) -> Result<Episode, InputError> {
    read_log(path).map(|log| log.episode)
}

/// Like [`read_game`], with all that the file says of its agent.
pub fn read_log(path: &Path) -> Result<Log, InputError> {
    if let Some(linked) = path.to_str().filter(|_| !path.exists()).and_then(Link::first_in) {
        return linked.map(Log::from);
    }
    files::read_bytes(path, file::MAX_LOG_BYTES, |bytes| {
        let text = file::decode_loosely(bytes);
        if Log::resembles(&text) {
            return Log::read(&text);
        }
        let log = Log::from(file::read_game(text.as_bytes())?);
        // A game that had to stop is saved with this beside its replay.
        let memory =
            file::parse_json(&text).ok().and_then(|it| Memory::deserialize(&it["memory"]).ok());
        Ok(Log { memory: memory.unwrap_or_default(), ..log })
    })
}

fn nothing_to_play() -> InputError {
    let choices = registry::choices();
    InputError::new(format!("give --task or --scenario; the tasks are {choices}"))
}
