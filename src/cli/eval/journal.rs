//! All that a model has been paid for, so that an interrupted evaluation pays for none of it again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::agent::llm::{Changes, Exchange, Model};
use crate::analysis::eval::{EpisodeResult, Seeds, Settings};
use crate::analysis::log::{Log, Step};
use crate::cli::files;
use crate::sim::registry::AnySetup;
use crate::sim::{Fingerprint, Seed};

/// Format 1 has only the entries of finished games.
const FORMAT: u32 = 2;

/// A file in the working folder, with one line of JSON for each step and each finished game.
pub struct Journal {
    path: PathBuf,
    file: File,
    /// What earlier commands left, by task and seed.
    earlier: BTreeMap<(String, Seed), Kept>,
    changes: Changes,
    is_empty: bool,
}

#[derive(Default)]
pub struct Kept {
    pub steps: Vec<Step>,
    pub pending: Vec<Exchange>,
    pub result: Option<EpisodeResult>,
}

#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    task: String,
    #[serde(flatten)]
    entry: Entry,
    #[serde(default, skip_serializing_if = "Changes::is_empty")]
    changes: Changes,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Step(Seed, Box<Step>),
    /// The exchanges of a step that was stopped halfway.
    Pending(Seed, Vec<Exchange>),
    Episode(EpisodeResult),
}

impl Journal {
    /// The name is a hash of everything that the results depend on, so only the same evaluation finds
    /// the file. The hash must never change, or games from an earlier version would be paid for again.
    pub fn path<'a>(
        model: &Model,
        setups: impl Iterator<Item = &'a AnySetup>,
        seeds: &Seeds,
    ) -> PathBuf {
        let describe = |setup: &AnySetup| {
            let settings = Settings::of_model(setup, model).identity();
            json!([setup.task().id, setup.task().version, settings])
        };
        let (tasks, mut hash) = (Vec::from_iter(setups.map(describe)), Fingerprint::default());
        let url = model.client.endpoint().chat_url();
        hash.text(&json!([url, seeds.to_string(), tasks]).to_string());
        format!("store-manager-{hash}.jsonl").into()
    }

    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
        let open = || {
            let mut file = File::options().create(true).append(true).open(&path)?;
            if !text.is_empty() && !text.ends_with('\n') {
                files::append(&mut file, "\n")?;
            }
            io::Result::Ok(file)
        };
        let file = open().with_context(|| cannot_write(&path))?;
        let (earlier, changes) = Default::default();
        let mut journal = Self { path, file, earlier, changes, is_empty: true };
        // A line that was cut short by an interruption is skipped, so its step is played again.
        text.lines().flat_map(serde_json::from_str).for_each(|line| journal.read(line));
        if !journal.is_empty {
            let count = journal.earlier.values().filter(|game| game.result.is_some()).count();
            let path = journal.path.display();
            files::note(format_args!("going on from the games in {path} ({count} finished)"));
        }
        journal.changes.iter().for_each(files::note);
        Ok(journal)
    }

    fn read(&mut self, Line { task, entry, changes, .. }: Line) {
        self.is_empty = false;
        self.changes.merge(&changes);
        let (Entry::Step(seed, _)
        | Entry::Pending(seed, _)
        | Entry::Episode(EpisodeResult { seed, .. })) = entry;
        let game = self.earlier.entry((task, seed)).or_default();
        match entry {
            Entry::Step(_, step) if step.step as usize == game.steps.len() + 1 => {
                game.steps.push(*step);
                game.pending.clear();
            }
            Entry::Step(..) => {}
            Entry::Pending(_, exchanges) => game.pending = exchanges,
            Entry::Episode(result) => game.result = Some(result),
        }
    }

    pub fn take(&mut self, task: &str, seed: Seed) -> Kept {
        self.earlier.remove(&(task.into(), seed)).unwrap_or_default()
    }

    /// What had to change in the requests of any of the games.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    pub fn add(&mut self, log: &Log, entry: Entry) -> anyhow::Result<()> {
        let changes = log.settings.llm.as_ref().map(|llm| llm.changes.clone()).unwrap_or_default();
        let line = Line { format: FORMAT, task: log.episode.task().id.into(), entry, changes };
        files::append(&mut self.file, &format!("{}\n", json!(line)))
            .with_context(|| cannot_write(&self.path))?;
        self.changes.merge(&line.changes);
        self.is_empty = false;
        Ok(())
    }

    /// Removes the file if the results have been delivered, or if there is nothing in it.
    pub fn close(self, is_delivered: bool) {
        if is_delivered || self.is_empty {
            _ = fs::remove_file(&self.path);
        } else {
            files::note(format_args!(
                "the games so far are in {}; the same command goes on from them",
                self.path.display()
            ));
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot keep progress in {}", path.display())
}
