//! A model's finished games, kept on disk so that an interrupted evaluation need not pay for them again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::analysis::eval::EpisodeResult;
use crate::sim::{Fingerprint, Seed};

const FORMAT: u32 = 1;

/// One line of JSON for each game, in the working folder.
pub struct Journal {
    path: PathBuf,
    file: File,
    games: BTreeMap<(String, Seed), EpisodeResult>,
}

#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    task: String,
    episode: EpisodeResult,
}

impl Journal {
    /// `evaluation` says all that the results depend on. Only the same one finds the file again.
    pub fn open(evaluation: &str) -> anyhow::Result<Self> {
        let mut hash = Fingerprint::default();
        hash.text(evaluation);
        let path = PathBuf::from(format!("store-manager-{hash}.jsonl"));
        // A line that an interruption cut short is played again.
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
        let lines = text.lines().filter_map(|line| serde_json::from_str::<Line>(line).ok());
        let games: BTreeMap<_, _> =
            lines.map(|line| ((line.task, line.episode.seed), line.episode)).collect();
        if !games.is_empty() {
            eprintln!(
                "note: going on from the games in {} ({} finished)",
                path.display(),
                games.len()
            );
        }
        let mut file = File::options()
            .create(true)
            .append(true)
            .open(&path)
            .with_context(|| format!("cannot keep progress in {}", path.display()))?;
        if !text.is_empty() && !text.ends_with('\n') {
            writeln!(file)?;
        }
        Ok(Self { path, file, games })
    }

    pub fn game(&self, task: &str, seed: Seed) -> Option<EpisodeResult> {
        self.games.get(&(task.into(), seed)).copied()
    }

    pub fn add(&mut self, task: &str, episode: EpisodeResult) -> io::Result<()> {
        self.games.insert((task.into(), episode.seed), episode);
        let line = json!(Line { format: FORMAT, task: task.into(), episode });
        self.file.write_all(format!("{line}\n").as_bytes())
    }

    /// Removes the file if the results have been delivered, or if there is nothing in it.
    pub fn close(self, is_delivered: bool) {
        if is_delivered || self.games.is_empty() {
            _ = fs::remove_file(&self.path);
        } else {
            eprintln!(
                "note: the finished games are in {}; the same command goes on from them",
                self.path.display()
            );
        }
    }
}
