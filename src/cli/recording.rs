//! A replay file that is complete and valid after every step of a game.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use serde_json::{Value, json};

use super::files;
use crate::game::Game;
use crate::sim::wording::count;
use crate::sim::{InputError, Wire};

/// Each step rewrites only the end of the file, so saving does not get slower as the game grows.
pub struct Recording {
    path: PathBuf,
    /// `None` for a pipe or a device, which is sent the whole replay each time.
    file: Option<File>,
    /// The text that follows the last action in the file.
    ending: String,
}

impl Recording {
    /// A path that can never be written is bad input. A full disk is not.
    pub fn start<S: Wire>(path: &Path, game: &Game<S>) -> anyhow::Result<Self> {
        use io::ErrorKind::*;
        files::save(path, &game.replay()).map_err(|error| {
            let message = format!("cannot write {}: {error}", path.display());
            match error.kind() {
                NotFound | PermissionDenied | IsADirectory | NotADirectory | InvalidFilename
                | ReadOnlyFilesystem => InputError::new(message).into(),
                _ => anyhow!(message),
            }
        })?;
        let file = path.is_file().then(|| OpenOptions::new().write(true).open(path).ok()).flatten();
        Ok(Self { path: path.into(), file, ending: ending(game) })
    }

    /// Adds the step that `game` has just taken. If that fails, the file is as it was.
    pub fn add<S: Wire>(&mut self, game: &Game<S>) -> anyhow::Result<()> {
        let (old, actions) = (std::mem::replace(&mut self.ending, ending(game)), game.actions());
        let comma = if actions.len() > 1 { "," } else { "" };
        let new = format!("{comma}{}{}", json!(actions.last()), self.ending);
        let path = self.path.display();
        match &mut self.file {
            Some(file) => replace_ending(file, &old, &new).map_err(|error| {
                let kept = count(actions.len().saturating_sub(1) as u64, "step");
                anyhow!("cannot write {path}: {error}. It holds the game after {kept}.")
            }),
            None => files::save(&self.path, &game.replay())
                .map_err(|error| anyhow!("cannot write {path}: {error}")),
        }
    }
}

/// First grows the file with spaces, which JSON ignores, so that a full disk cannot corrupt it.
fn replace_ending(file: &mut File, old: &str, new: &str) -> io::Result<()> {
    files::append(file, &" ".repeat(new.len().saturating_sub(old.len())))?;
    file.seek(SeekFrom::End(-(new.len() as i64)))?;
    file.write_all(new.as_bytes())
}

fn ending<S: Wire>(game: &Game<S>) -> String {
    format!("],\"hash\":{}}}\n", Value::from(game.hash().to_string()))
}
