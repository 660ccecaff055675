//! What to play: a task, a scenario, or a saved game.

use std::path::{Path, PathBuf};

use super::files;
use super::product_list::ListArgs;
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
    /// A replay file, or a link from the page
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

/// A replay file, a link, or a file that holds a link.
pub fn read_game(path: &Path) -> Result<Episode, InputError> {
    let linked = path.to_str().filter(|_| !path.exists()).and_then(Link::first_in);
    let read = |bytes: &[u8]| file::read_game(file::decode_loosely(bytes).as_bytes());
    linked.unwrap_or_else(|| files::read_bytes(path, file::MAX_BYTES, read))
}

fn nothing_to_play() -> InputError {
    let choices = registry::choices();
    InputError::new(format!("give --task or --scenario; the tasks are {choices}"))
}
