//! What survives closing the Compare dialog or a reload: its form, its result and a model's moves.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::agent::Bot;
use crate::agent::llm::{Changes, Usage};
use crate::analysis::eval::{EpisodeResult, Report};
use crate::sim::registry::AnySetup;
use crate::sim::{Fingerprint, Seed};
use crate::web::browser::storage;

const NAME: &str = "comparison";
const FORMAT: u32 = 1;
/// A larger result stays only in memory, to leave room for the game. Bots can play it again.
const MAX_STORED_BYTES: usize = 500_000;

thread_local! {
    static KEPT: RefCell<Kept> = RefCell::new(Kept::load());
}

#[derive(Serialize, Deserialize)]
pub struct Kept {
    format: u32,
    /// The names of the selected agents.
    pub agents: Vec<String>,
    pub seeds: String,
    /// The latest result, with the [`id_of_setup`] that it is for.
    pub report: Option<(String, Report)>,
    pub runs: Vec<ModelRun>,
}

/// The games of one model, with one set of settings, on one task or scenario.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ModelRun {
    pub setup: String,
    pub settings: String,
    pub changes: Changes,
    pub finished: Vec<EpisodeResult>,
    pub unfinished: Vec<Unfinished>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Unfinished {
    pub seed: Seed,
    pub actions: Vec<Value>,
    pub invalid_actions: u32,
    #[serde(default)]
    pub notes: String,
    #[serde(default)]
    pub usage: Usage,
}

impl Kept {
    pub fn read<T>(read: impl FnOnce(&Self) -> T) -> T {
        KEPT.with_borrow(read)
    }

    pub fn update(change: impl FnOnce(&mut Self)) {
        KEPT.with_borrow_mut(|kept| {
            change(kept);
            if !kept.store() {
                let report = kept.report.take();
                kept.store();
                kept.report = report;
            }
        });
    }

    fn load() -> Self {
        let stored = storage::tab_value(NAME).and_then(|text| text.parse::<Value>().ok());
        let kept = stored.and_then(|json| Self::deserialize(&json).ok());
        kept.filter(|kept| kept.format == FORMAT).unwrap_or_else(|| Self {
            format: FORMAT,
            agents: [Bot::Planner, Bot::Heuristic, Bot::Wait].map(|bot| bot.name().into()).into(),
            seeds: "0..20".into(),
            report: None,
            runs: vec![],
        })
    }

    fn store(&self) -> bool {
        // A lower bound on a game's size, to avoid serializing a huge result only to drop it.
        const MIN_BYTES_A_GAME: usize = 70;
        let results = self.report.iter().flat_map(|(_, report)| &report.results);
        let games: usize = results.map(|result| result.episodes.len()).sum();
        if games > MAX_STORED_BYTES / MIN_BYTES_A_GAME {
            return false;
        }
        let text = json!(self).to_string();
        (self.report.is_none() || text.len() <= MAX_STORED_BYTES)
            && storage::set_tab_value(NAME, &text)
    }
}

impl ModelRun {
    /// The games that were kept for these two ids, if there are any.
    pub fn find(setup: String, settings: String) -> Self {
        let empty = Self { setup, settings, ..Self::default() };
        Kept::read(|kept| kept.runs.iter().find(|run| run.is_same_run(&empty)).cloned())
            .unwrap_or(empty)
    }

    pub fn keep(&self) {
        Kept::update(|kept| {
            kept.runs.retain(|run| !run.is_same_run(self));
            kept.runs.push(self.clone());
        });
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.setup == other.setup && self.settings == other.settings
    }
}

pub fn id_of_setup(setup: &AnySetup) -> String {
    id_of(&json!([setup.task().id, setup.task().version, setup.scenario()]))
}

/// A short hash of JSON that may be as long as a scenario.
pub fn id_of(json: &Value) -> String {
    Fingerprint::of_text(&json.to_string()).to_string()
}
