//! `run`: an agent's games, logged step by step.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::entrant::Entrant;
use super::eval::BotArgs;
use super::log_folder::{self, LogFolder};
use super::player::Player;
use super::recording::Recording;
use super::remote::{Address, Remote};
use super::spending::Spending;
use super::target::{self, Target};
use super::{files, llm};
use crate::agent::BotOptions;
use crate::agent::llm::Changes;
use crate::analysis::eval::Settings;
use crate::analysis::log::{Log, Step};
use crate::game::{Episode, Game, with_game};
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Seed, Wire};

const CLASSIC_TASKS: &str = "easy,medium,hard,expert";

#[derive(clap::Args)]
#[command(after_help = "With STORE_ENV_URL set, the games are played on that server.")]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// wait, random, heuristic, planner, oracle, llm, llm:MODEL or cmd:COMMAND
    #[arg(long, value_name = "A")]
    agent: Entrant,
    /// The task's official seed if not given
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Keep a replay of the game in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Keep each game in this folder, with its prompts, replies and reasoning
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
    /// Go on from the end of this replay or log
    #[arg(long, value_name = "FILE", conflicts_with_all = ["target", "seed"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    options: BotArgs,
    #[command(flatten)]
    llm: llm::Options,
}

struct Run<'a> {
    args: &'a Args,
    player: Player,
    folder: Option<LogFolder>,
    server: Option<Address>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let games = match &args.resume {
        Some(path) => vec![target::read_log(path)?],
        None => {
            let setups = if args.target.is_given() {
                args.target.several()
            } else {
                AnySetup::select(CLASSIC_TASKS)
            };
            setups?.into_iter().map(|setup| Episode::new(setup, args.seed).into()).collect()
        }
    };
    if args.save.is_some() && games.len() > 1 {
        Err(InputError::new("--save keeps one game, so give one --task"))?;
    }
    let spending = Arc::new(Spending::new(args.llm.caps));
    if matches!(args.agent, Entrant::Model(_)) {
        spending.stop_on_interrupt();
    }
    let mut run = Run {
        args,
        player: Player::new(&args.agent, &args.llm, &spending)?,
        server: Address::from_environment()?,
        folder: args.log.as_deref().map(LogFolder::open).transpose()?,
    };
    games.into_iter().try_for_each(|game| run.play(game))?;
    Ok(run.player.finish()?)
}

impl Run<'_> {
    fn play(&mut self, earlier: Log) -> anyhow::Result<()> {
        let setup = earlier.episode.setup();
        let options = self.args.options.on(setup)?;
        let settings = self.player.settings(setup, options);
        let keeps_notes = settings.llm.as_ref().is_some_and(|llm| llm.style.notes);
        if !earlier.memory.notes.is_empty() && !keeps_notes {
            files::note("this game was played with --notes, and goes on without its notebook");
        }
        let mut log = earlier.handed_to(&self.args.agent.to_string(), settings);
        let path = self.folder.as_ref().map(|folder| folder.take_up(&mut log)).transpose()?;
        let played = self.play_on(&mut log, options, path.as_deref());
        let saved = path.map_or(Ok(()), |path| log_folder::save(&path, &log));
        saved.and(played)
    }

    fn play_on(
        &mut self,
        log: &mut Log,
        options: BotOptions,
        path: Option<&Path>,
    ) -> anyhow::Result<()> {
        let join = |address| with_game!(&log.episode, game => Remote::join(address, game));
        let mut remote = self.server.as_ref().map(join).transpose()?;
        let record = |path| with_game!(&log.episode, game => Recording::start(path, game));
        let mut recording = self.args.save.as_deref().map(record).transpose()?;
        let (task, start) =
            (log.episode.task().id.trim_start_matches("store/"), log.episode.status());
        let opening = json!({"task": task, "seed": log.episode.seed(), "model": log.player(), "max_steps": start.max_steps, "profit_target": start.profit_target});
        print("[START]", [opening, model_settings(&log.settings)])?;

        while !log.episode.is_done() {
            let reward =
                self.player.play(log, options).map_err(|stop| self.stopped(log, &stop.0))?;
            let step = &log.steps[log.steps.len() - 1];
            // A paid move is saved at once, in case the command is interrupted.
            if let Some(path) = path.filter(|_| log.settings.llm.is_some()) {
                log_folder::save(path, log)?;
            }
            if let Some(remote) = &mut remote {
                with_game!(&log.episode, game => remote.follow(game, &step.action))
                    .map_err(|error| self.stopped(log, &format!("{error:#}")))?;
            }
            if let Some(recording) = &mut recording {
                with_game!(&log.episode, game => recording.add(game))?;
            }
            for fault in step.faults() {
                files::note(format_args!("unusable answer: {}", fault.escape_debug()));
            }
            let line = json!({"task": task, "step": step.step, "action": step.action, "reward": reward, "cumulative_profit": log.episode.status().profit});
            print(
                "[STEP]",
                [line, details(step), with_game!(&log.episode, game => figures(game))],
            )?;
        }
        let end = log.episode.status();
        let line = json!({"task": task, "cumulative_profit": end.profit, "score": end.score, "profit_target": end.profit_target});
        Ok(print("[END]", [line])?)
    }

    /// The error for a game that had to stop. A game that has moves is saved even without `--save`,
    /// because a model's moves cost money.
    fn stopped(&self, log: &Log, cause: &str) -> anyhow::Error {
        let (game, mut replay) = (&log.episode, log.episode.replay());
        if !log.memory.is_empty() {
            replay["memory"] = json!(log.memory);
        }
        let name =
            format!("{}-{}-{}.json", game.task().id.replace('/', "-"), game.seed(), game.hash());
        let is_begun = !game.turns().is_empty() || !log.memory.is_empty();
        let path = self.args.save.clone().or_else(|| is_begun.then(|| name.into()));
        let advice = path.map(|path| match files::save(&path, &replay) {
            Ok(()) => format!(
                " To go on, give the same --agent and settings, and --resume {}",
                path.display()
            ),
            Err(error) => {
                format!(" It could not be saved: cannot write {}: {error}", path.display())
            }
        });
        anyhow::anyhow!("{cause}\nThe game has no score.{}", advice.unwrap_or_default())
    }
}

fn model_settings(settings: &Settings) -> Value {
    let Some(llm) = &settings.llm else { return Value::Null };
    json!({
        "advice": llm.style.advice,
        "pipeline": llm.style.pipeline,
        "notes": llm.style.notes,
        "temperature": llm.tuning.temperature,
        "request": llm.tuning.request,
        "prompt_version": llm.prompt_version,
    })
}

/// How a model or a program came to its move.
fn details(step: &Step) -> Value {
    if step.exchanges.is_empty() {
        return Value::Null;
    }
    let (usage, mut changes) = (step.usage(), Changes::default());
    let mut details = json!({
        "invalid_actions": step.faults().count(),
        "forced": step.forced,
        "prompt_tokens": usage.prompt_tokens,
        "completion_tokens": usage.completion_tokens,
        "cost": usage.cost,
    });
    if let Some(guardrail) = &step.guardrail {
        details["asked"] = guardrail.asked.clone();
        details["guardrail"] = json!(guardrail.cause);
    }
    step.exchanges.iter().for_each(|exchange| changes.merge(&exchange.changes));
    if !changes.is_empty() {
        details["changes"] = json!(changes);
    }
    details
}

/// The simulator's own figures for the latest step.
fn figures<S: Wire>(game: &Game<S>) -> Value {
    let observation = S::observation(game.view(), game.task(), None);
    let value = |pointer| observation.pointer(pointer).cloned().unwrap_or_default();
    S::LOGGED.iter().map(|(name, pointer)| (*name, value(pointer))).collect()
}

/// Prints the fields of all the `parts` as one object.
fn print<const N: usize>(tag: &str, parts: [Value; N]) -> io::Result<()> {
    let fields = parts.iter().filter_map(Value::as_object).flatten();
    let line: Value = fields.map(|(name, value)| (name.clone(), value.clone())).collect();
    writeln!(io::stdout(), "{tag:7} {line}")
}
