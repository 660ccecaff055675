//! The games of models and programs. They are played before the bots', `--concurrency` at a time.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::Run;
use super::journal::{Entry, Journal, Kept};
use crate::agent::BotOptions;
use crate::agent::llm::{Model, PromptVersion, Stop};
use crate::analysis::eval::{EpisodeResult, Failure};
use crate::analysis::log::Log;
use crate::cli::entrant::Entrant;
use crate::cli::files;
use crate::cli::player::Player;
use crate::cli::program::Program;
use crate::cli::threads::lock;
use crate::game::Episode;
use crate::sim::Seed;
use crate::sim::registry::AnySetup;

/// A result, and the game itself if that is to be reviewed.
type Played = (EpisodeResult, Option<Episode>);
/// By task and seed.
pub type Games = BTreeMap<(&'static str, Seed), Played>;

/// A game to play.
type Order<'a> = (&'a AnySetup, BotOptions, Seed);

/// The first game that could not be finished, and why.
struct Halt {
    task: &'static str,
    seed: Seed,
    cause: anyhow::Error,
}

impl Run<'_> {
    /// The model's journal. One that was begun with the first prompt is finished with that prompt.
    pub(super) fn open_journal(&self, model: &mut Model) -> anyhow::Result<Journal> {
        let path = |model: &Model| {
            Journal::path(model, self.tasks.iter().map(|(setup, _)| setup), &self.seeds)
        };
        let first = Model { prompt_version: PromptVersion::FIRST, ..model.clone() };
        if self.args.llm.prompt_version.is_none() && !path(model).exists() && path(&first).exists()
        {
            files::note("this evaluation was begun with --prompt-version 1, and goes on with it");
            *model = first;
        }
        Journal::open(path(model))
    }

    pub(super) fn play_model(
        &self,
        entrant: &Entrant,
        model: &mut Model,
        journal: &mut Journal,
    ) -> anyhow::Result<Games> {
        let shared = Mutex::new(&mut *journal);
        let new_player = || Player::of_model(model.clone(), &self.spending);
        let games = self
            .play_all(new_player, |player, order| self.play_paid(entrant, player, order, &shared));
        model.client.adopt(journal.changes());
        games.map_err(|halt| halt.cause)
    }

    /// A program that fails has no results at all, since its finished games would flatter it.
    pub(super) fn play_program(
        &self,
        entrant: &Entrant,
        command: &str,
    ) -> anyhow::Result<Result<Games, Failure>> {
        let new_player = || Player::Program(Program::new(command, self.args.llm.timeout()));
        let games = self.play_all(new_player, |player, order @ (_, options, _)| {
            let mut log = new_log(entrant, player, order);
            while !log.episode.is_done() {
                if let Err(stop) = player.play(&mut log, options) {
                    // The game so far may show the program's author what went wrong.
                    self.deliver(log)?;
                    return Err(stop.into());
                }
            }
            self.deliver(log)
        });
        match games {
            Ok(games) => Ok(Ok(games)),
            Err(Halt { task, seed, cause }) => {
                let Stop(cause) = cause.downcast()?;
                Ok(Err(Failure { task: task.into(), agent: entrant.to_string(), seed, cause }))
            }
        }
    }

    /// Goes on from what the journal has of a game, and adds each step to it.
    fn play_paid(
        &self,
        entrant: &Entrant,
        player: &mut Player,
        order @ (setup, options, seed): Order<'_>,
        journal: &Mutex<&mut Journal>,
    ) -> anyhow::Result<Played> {
        if let Player::Model(model, _) = player {
            model.client.adopt(lock(journal).changes());
        }
        let mut log = new_log(entrant, player, order);
        let Kept { steps, pending, result } = lock(journal).take(setup.task().id, seed);
        _ = steps.into_iter().try_for_each(|step| log.play(step).map(drop));
        log.memory.pending = pending;
        if let Some(result) = result.clone().filter(|_| !log.episode.is_done()) {
            if self.folder.is_some() || self.args.review {
                files::note(format_args!(
                    "the journal has only the result of seed {seed}, so that game gets no log or review"
                ));
            }
            return Ok((result, None));
        }
        while !log.episode.is_done() {
            let played = player.play(&mut log, options);
            match log.steps.last().filter(|_| played.is_ok()) {
                Some(step) => lock(journal).add(&log, Entry::Step(seed, step.clone().into()))?,
                None if log.memory.pending.is_empty() => {}
                None => {
                    lock(journal).add(&log, Entry::Pending(seed, log.memory.pending.clone()))?
                }
            }
            played?;
        }
        if result.is_none() {
            lock(journal).add(&log, Entry::Episode(log.result()))?;
        }
        self.deliver(log)
    }

    pub(super) fn deliver(&self, log: Log) -> anyhow::Result<Played> {
        self.folder.as_ref().map_or(Ok(()), |folder| folder.add(&log))?;
        Ok((log.result(), self.args.review.then_some(log.episode)))
    }

    /// Each thread has a player of its own. No game is started after the first failure.
    fn play_all(
        &self,
        new_player: impl Fn() -> Player + Sync,
        play: impl Fn(&mut Player, Order<'_>) -> anyhow::Result<Played> + Sync,
    ) -> Result<Games, Halt> {
        let orders = Mutex::new(self.tasks.iter().flat_map(|(setup, options)| {
            self.seeds.of(setup.task()).map(move |seed| (setup, *options, seed))
        }));
        let outcome = Mutex::new(Ok(Games::new()));
        let next = || lock(&orders).next().filter(|_| lock(&outcome).is_ok());
        let halt = |(setup, _, seed): Order<'_>, cause| {
            if let outcome @ Ok(_) = &mut *lock(&outcome) {
                *outcome = Err(Halt { task: setup.task().id, seed, cause });
            }
        };
        let play_on = || {
            let (mut player, mut last) = (new_player(), None);
            while let Some(order @ (setup, _, seed)) = next() {
                match play(&mut player, order) {
                    Ok(game) => {
                        if let Ok(games) = &mut *lock(&outcome) {
                            games.insert((setup.task().id, seed), game);
                        }
                    }
                    Err(cause) => halt(order, cause),
                }
                self.progress.inc(1);
                last = Some(order);
            }
            if let (Err(stop), Some(order)) = (player.finish(), last) {
                halt(order, stop.into());
            }
        };
        thread::scope(|scope| (0..self.args.concurrency).for_each(|_| _ = scope.spawn(play_on)));
        outcome.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

fn new_log(entrant: &Entrant, player: &Player, (setup, options, seed): Order<'_>) -> Log {
    let episode = Episode::new(setup.clone(), Some(seed));
    Log::new(&entrant.to_string(), player.settings(setup, options), episode)
}
