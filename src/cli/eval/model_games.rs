//! A language model's part of an evaluation: a few games at a time, each kept as it ends.

use std::sync::Mutex;
use std::thread;

use indicatif::ProgressBar;
use serde_json::json;

use super::Args;
use super::journal::Journal;
use crate::agent::Terms;
use crate::agent::llm::{Model, Usage};
use crate::analysis::eval::{self, Settings};
use crate::cli::llm::Http;
use crate::sim::registry::AnySetup;

pub struct ModelGames {
    pub model: Model,
    pub journal: Journal,
}

/// What the threads share.
struct Desk<Games> {
    to_play: Games,
    journal: Journal,
    usage: Usage,
    /// The first failure. No game is begun after it.
    failure: Option<anyhow::Error>,
}

impl ModelGames {
    pub fn play(
        args: &Args,
        tasks: &[(AnySetup, Terms)],
        progress: &ProgressBar,
    ) -> anyhow::Result<Self> {
        let model = Model { without: tasks[0].1.without, ..args.llm.model()? };
        let describe = |(setup, _): &(AnySetup, Terms)| {
            json!([setup.task().id, setup.task().version, Settings::of_model(setup, &model)])
        };
        let evaluation = json!([
            model.client.endpoint().chat_url(),
            args.seeds.to_string(),
            tasks.iter().map(describe).collect::<Vec<_>>()
        ]);
        let desk = Mutex::new(Desk {
            to_play: tasks
                .iter()
                .flat_map(|(setup, _)| args.seeds.of(setup.task()).map(move |seed| (setup, seed))),
            journal: Journal::open(&evaluation.to_string())?,
            usage: Usage::NONE,
            failure: None,
        });
        let lock = || desk.lock().expect("no thread panics at the desk");
        let next_game = || {
            let desk = &mut *lock();
            let is_unplayed = |(setup, seed): &(&AnySetup, _)| {
                desk.journal.game(setup.task().id, *seed).inspect(|_| progress.inc(1)).is_none()
            };
            desk.to_play.find(is_unplayed).filter(|_| desk.failure.is_none())
        };
        let play_on = || {
            let (mut model, http) = (model.clone(), Http::new(model.client.endpoint()));
            while let Some((setup, seed)) = next_game() {
                let game = pollster::block_on(eval::play_model(setup, &mut model, seed, &http));
                let desk = &mut *lock();
                let kept = game
                    .map_err(anyhow::Error::from)
                    .and_then(|game| Ok(desk.journal.add(setup.task().id, game)?));
                desk.failure = desk.failure.take().or(kept.err());
                progress.inc(1);
            }
            let mut desk = lock();
            desk.usage = desk.usage + model.usage;
        };
        thread::scope(|scope| (0..args.concurrency).for_each(|_| _ = scope.spawn(play_on)));

        let Desk { journal, usage, failure, .. } =
            desk.into_inner().expect("no thread panics at the desk");
        progress.suspend(|| eprintln!("note: {usage}"));
        let Some(failure) = failure else { return Ok(Self { model, journal }) };
        progress.finish_and_clear();
        journal.close(false);
        Err(failure)
    }
}
