//! A model's finished games, saved so that an interrupted evaluation does not pay for them again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::agent::llm::Changes;
use crate::analysis::eval::EpisodeResult;
use crate::cli::files;
use crate::sim::Seed;

const FORMAT: u32 = 1;

/// A file in the working folder, with one line of JSON for each game.
pub struct Journal {
    path: PathBuf,
    file: File,
    games: BTreeMap<(String, Seed), EpisodeResult>,
    changes: Changes,
}

#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    task: String,
    episode: EpisodeResult,
    #[serde(default, skip_serializing_if = "Changes::is_empty")]
    changes: Changes,
}

impl Journal {
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
        let (mut games, mut changes) = (BTreeMap::new(), Changes::default());
        // A line that was cut short by an interruption is skipped, so its game is played again.
        for line in text.lines().filter_map(|line| serde_json::from_str::<Line>(line).ok()) {
            changes.merge(&line.changes);
            games.insert((line.task, line.episode.seed), line.episode);
        }
        if !games.is_empty() {
            let (path, count) = (path.display(), games.len());
            files::note(format_args!("going on from the games in {path} ({count} finished)"));
        }
        changes.iter().for_each(files::note);
        let open = || {
            let mut file = File::options().create(true).append(true).open(&path)?;
            if !text.is_empty() && !text.ends_with('\n') {
                files::append(&mut file, "\n")?;
            }
            io::Result::Ok(file)
        };
        let file = open().with_context(|| cannot_write(&path))?;
        Ok(Self { path, file, games, changes })
    }

    pub fn game(&self, task: &str, seed: Seed) -> Option<EpisodeResult> {
        self.games.get(&(task.into(), seed)).copied()
    }

    /// What had to change in the requests of any of the games.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    pub fn add(
        &mut self,
        task: &str,
        episode: EpisodeResult,
        changes: &Changes,
    ) -> anyhow::Result<()> {
        let line = Line { format: FORMAT, task: task.into(), episode, changes: changes.clone() };
        files::append(&mut self.file, &format!("{}\n", json!(line)))
            .with_context(|| cannot_write(&self.path))?;
        self.games.insert((line.task, episode.seed), episode);
        self.changes.merge(changes);
        Ok(())
    }

    /// Removes the file if the results have been delivered, or if there is nothing in it.
    pub fn close(self, is_delivered: bool) {
        if is_delivered || self.games.is_empty() {
            _ = fs::remove_file(&self.path);
        } else {
            files::note(format_args!(
                "the finished games are in {}; the same command goes on from them",
                self.path.display()
            ));
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot keep progress in {}", path.display())
}
