//! A language model's part of an evaluation: a few games at a time, each saved when it ends.

use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;

use indicatif::ProgressBar;
use serde_json::json;

use super::Args;
use super::journal::Journal;
use crate::agent::BotOptions;
use crate::agent::llm::{Model, Usage};
use crate::analysis::eval::{self, Seeds, Settings};
use crate::cli::files;
use crate::cli::llm::Http;
use crate::sim::Fingerprint;
use crate::sim::registry::AnySetup;

pub struct ModelGames {
    pub model: Model,
    pub journal: Journal,
}

/// What the threads share.
struct Shared<Games> {
    to_play: Games,
    journal: Journal,
    usage: Usage,
    /// The first failure. No game is started after it.
    failure: Option<anyhow::Error>,
}

impl ModelGames {
    pub fn play(
        args: &Args,
        tasks: &[(AnySetup, BotOptions)],
        seeds: &Seeds,
        progress: &ProgressBar,
    ) -> anyhow::Result<Self> {
        let mut model = Model { without: tasks[0].1.without, ..args.llm.model()? };
        let shared = Mutex::new(Shared {
            to_play: tasks
                .iter()
                .flat_map(|(setup, _)| seeds.of(setup.task()).map(move |seed| (setup, seed))),
            journal: Journal::open(journal_path(&model, tasks, seeds))?,
            usage: Usage::NONE,
            failure: None,
        });
        let lock = || shared.lock().expect("no thread panics at the desk");
        let next_game = || {
            let shared = &mut *lock();
            let is_unplayed = |(setup, seed): &(&AnySetup, _)| {
                shared.journal.game(setup.task().id, *seed).inspect(|_| progress.inc(1)).is_none()
            };
            shared.to_play.find(is_unplayed).filter(|_| shared.failure.is_none())
        };
        let play_on = || {
            let (mut model, http) = (model.clone(), Http::new(model.client.endpoint()));
            while let Some((setup, seed)) = next_game() {
                model.client.adopt(lock().journal.changes());
                let game = pollster::block_on(eval::play_model(setup, &mut model, seed, &http));
                let shared = &mut *lock();
                let kept = game.map_err(anyhow::Error::from).and_then(|game| {
                    shared.journal.add(setup.task().id, game, model.client.changes())
                });
                shared.failure = shared.failure.take().or(kept.err());
                progress.inc(1);
            }
            let mut shared = lock();
            shared.usage = shared.usage + model.usage;
        };
        thread::scope(|scope| (0..args.concurrency).for_each(|_| _ = scope.spawn(play_on)));

        let Shared { journal, usage, failure, .. } =
            shared.into_inner().expect("no thread panics at the desk");
        progress.suspend(|| files::note(usage));
        model.client.adopt(journal.changes());
        let Some(failure) = failure else { return Ok(Self { model, journal }) };
        progress.finish_and_clear();
        journal.close(false);
        Err(failure)
    }
}

/// The name is a hash of everything that the results depend on, so only the same evaluation finds
/// the file. The hash must never change, or games from an earlier version would be paid for again.
fn journal_path(model: &Model, tasks: &[(AnySetup, BotOptions)], seeds: &Seeds) -> PathBuf {
    let describe = |(setup, _): &(AnySetup, BotOptions)| {
        json!([setup.task().id, setup.task().version, Settings::of_model(setup, model)])
    };
    let tasks: Vec<_> = tasks.iter().map(describe).collect();
    let mut hash = Fingerprint::default();
    hash.text(&json!([model.client.endpoint().chat_url(), seeds.to_string(), tasks]).to_string());
    format!("store-manager-{hash}.jsonl").into()
}
