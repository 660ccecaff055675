//! What to play: `--task` or `--scenario`.

use std::path::{Path, PathBuf};

use super::files;
use crate::sim::InputError;
use crate::sim::registry::AnySetup;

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

impl Target {
    pub fn is_given(&self) -> bool {
        self.task.is_some() || self.scenario.is_some()
    }

    pub fn one(&self) -> Result<AnySetup, InputError> {
        match (&self.task, &self.scenario) {
            (Some(id), _) => AnySetup::find(id, None),
            (_, Some(path)) => read_scenario(path),
            _ => Err(nothing_to_play()),
        }
    }

    /// Like [`Target::one`], but `--task` may be a list and may name groups.
    pub fn several(&self) -> Result<Vec<AnySetup>, InputError> {
        self.task.as_deref().map_or_else(|| self.one().map(|setup| vec![setup]), AnySetup::select)
    }
}

pub fn read_scenario(path: &Path) -> Result<AnySetup, InputError> {
    let mut notes = vec![];
    let setup = files::read(path, |json| AnySetup::from_scenario(json, &mut notes))?;
    for note in notes {
        eprintln!("note: {note}");
    }
    Ok(setup)
}

fn nothing_to_play() -> InputError {
    let choices = crate::sim::registry::choices();
    InputError(format!("give --task or --scenario; the tasks are {choices}"))
}
