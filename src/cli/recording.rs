//! A replay file that is whole after every step of a game.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::files;
use crate::game::Game;
use crate::sim::{InputError, Wire};

/// A step rewrites only the file's ending, so a long game takes no longer a step than a short one.
pub struct Recording {
    path: PathBuf,
    /// `None` for a pipe or a device, which is sent the whole replay each time.
    file: Option<File>,
    /// All that follows the last action.
    ending: String,
}

impl Recording {
    pub fn start<S: Wire>(path: &Path, game: &Game<S>) -> Result<Self, InputError> {
        files::save(path, &game.replay())?;
        let file = path.is_file().then(|| OpenOptions::new().write(true).open(path).ok()).flatten();
        Ok(Self { path: path.into(), file, ending: ending(game) })
    }

    /// Adds the step that `game` has just taken.
    pub fn add<S: Wire>(&mut self, game: &Game<S>) -> Result<(), InputError> {
        let (old, actions) = (std::mem::replace(&mut self.ending, ending(game)), game.actions());
        let comma = if actions.len() > 1 { "," } else { "" };
        let new = format!("{comma}{}{}", json!(actions.last()), self.ending);
        let replace = |file: &mut File| -> io::Result<()> {
            file.seek(SeekFrom::End(-(old.len() as i64)))?;
            file.write_all(new.as_bytes())
        };
        if self.file.as_mut().is_some_and(|file| replace(file).is_ok()) {
            return Ok(());
        }
        *self = Self::start(&self.path, game)?;
        Ok(())
    }
}

fn ending<S: Wire>(game: &Game<S>) -> String {
    format!("],\"hash\":{}}}\n", Value::from(game.hash().to_string()))
}
