//! `--log DIR`: a file for each game. The log of another game is never overwritten.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{files, target};
use crate::analysis::log::Log;
use crate::sim::InputError;

pub struct LogFolder(PathBuf);

impl LogFolder {
    /// Fails at once if the folder cannot be made, so that nothing is paid for first.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        fs::create_dir_all(path).map(|()| Self(path.into())).map_err(|error| {
            InputError::new(format!("cannot make the folder {}: {error}", path.display()))
        })
    }

    /// Saves a game that will not go on, unless it is there already.
    pub fn add(&self, log: &Log) -> anyhow::Result<()> {
        let is_same = |it: &Log| it.episode.hash() == log.episode.hash() && it.steps == log.steps;
        match self.place(log, is_same)? {
            (path, None) => save(&path, log),
            (_, Some(_)) => Ok(()),
        }
    }

    /// The file for a game that is about to go on. If its log so far is here, `log` takes that up.
    pub fn take_up(&self, log: &mut Log) -> anyhow::Result<PathBuf> {
        let is_earlier_part = |it: &Log| {
            it.episode.hash() == log.episode.hash()
                && it.player() == log.player()
                && !it.episode.is_done()
                && (log.steps.is_empty() || it.usage() == log.usage())
        };
        let (path, earlier) = self.place(log, is_earlier_part)?;
        if let Some(earlier) = earlier {
            *log = earlier.handed_to(&log.agent, log.settings.clone());
        }
        save(&path, log).map(|()| path)
    }

    /// The first of the game's names that is free, or that holds a log which `is_own`.
    fn place(
        &self,
        log: &Log,
        is_own: impl Fn(&Log) -> bool,
    ) -> anyhow::Result<(PathBuf, Option<Log>)> {
        let stem = log.file_stem();
        let mut path = self.0.join(format!("{stem}.json"));
        for number in 2_u64.. {
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => {
                    made.with_context(|| cannot_write(&path))?;
                    break;
                }
            }
            if let Some(found) = target::read_log(&path).ok().filter(&is_own) {
                return Ok((path, Some(found)));
            }
            path = self.0.join(format!("{stem}-{number}.json"));
        }
        Ok((path, None))
    }
}

pub fn save(path: &Path, log: &Log) -> anyhow::Result<()> {
    files::save(path, &log.to_json()).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
