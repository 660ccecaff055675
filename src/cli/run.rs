//! `run`: an agent's games, logged step by step.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::eval::BotArgs;
use super::recording::Recording;
use super::remote::{Address, Remote};
use super::target::{self, Target};
use super::{files, llm};
use crate::agent::llm::Model;
use crate::agent::{Agent, Bot, BotOptions, Playable};
use crate::analysis::bot_move;
use crate::game::{Episode, Game, with_game};
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Seed, View};

const CLASSIC_TASKS: &str = "easy,medium,hard,expert";

#[derive(clap::Args)]
#[command(after_help = "With STORE_ENV_URL set, the games are played on that server.")]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// wait, random, heuristic, planner or llm
    #[arg(long, value_name = "A")]
    agent: Agent,
    /// The task's official seed if not given
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Keep a replay of the game in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from the end of this replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["target", "seed"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    options: BotArgs,
    #[command(flatten)]
    llm: llm::Options,
}

enum Player {
    Bot(Bot),
    Model(Box<Model>, llm::Http),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let episodes = match &args.resume {
        Some(path) => vec![target::read_game(path)?],
        None => {
            let setups = if args.target.is_given() {
                args.target.several()
            } else {
                AnySetup::select(CLASSIC_TASKS)
            };
            setups?.into_iter().map(|setup| Episode::new(setup, args.seed)).collect()
        }
    };
    if args.save.is_some() && episodes.len() > 1 {
        Err(InputError::new("--save keeps one game, so give one --task"))?;
    }
    let mut player = match args.agent {
        Agent::Bot(bot) => Player::Bot(bot),
        Agent::Llm => args.llm.model().map(|model| {
            let http = llm::Http::new(model.client.endpoint());
            Player::Model(Box::new(model), http)
        })?,
    };
    let server = Address::from_environment()?;
    for episode in &episodes {
        let options = args.options.on(episode.setup())?;
        with_game!(episode, game => play(args, game.clone(), &mut player, options, server.as_ref()))?;
    }
    Ok(())
}

fn play<S: Playable>(
    args: &Args,
    mut game: Game<S>,
    player: &mut Player,
    options: BotOptions,
    server: Option<&Address>,
) -> anyhow::Result<()> {
    let mut remote = server.map(|address| Remote::join(address, &game)).transpose()?;
    let task = game.task().id.trim_start_matches("store/");
    let start = game.view().status();
    let mut recording =
        args.save.as_deref().map(|path| Recording::start(path, &game)).transpose()?;
    let opening = json!({"task": task, "seed": game.seed(), "model": player.name(), "max_steps": start.max_steps, "profit_target": start.profit_target});
    log("[START]", opening, player.settings())?;

    while !game.view().is_over() {
        let (action, mut details) =
            player.choose(&game, options).map_err(|stop| stopped(args, &game, &stop))?;
        let reward = game.step(action.clone()).map_err(|refusal| anyhow::anyhow!("{refusal}"))?;
        if let Some(remote) = &mut remote {
            remote
                .follow(&game, &action)
                .map_err(|error| stopped(args, &game, &format!("{error:#}")))?;
        }
        recording.as_mut().map_or(Ok(()), |recording| recording.add(&game))?;
        let (now, observation) =
            (game.view().status(), S::observation(game.view(), game.task(), None));
        for (name, pointer) in S::LOGGED {
            details[name] = observation.pointer(pointer).cloned().unwrap_or_default();
        }
        log(
            "[STEP]",
            json!({"task": task, "step": now.step, "action": action, "reward": reward, "cumulative_profit": now.profit}),
            details,
        )?;
    }
    let end = game.view().status();
    Ok(log(
        "[END]",
        json!({"task": task, "cumulative_profit": end.profit, "score": end.score, "profit_target": end.profit_target}),
        Value::Null,
    )?)
}

impl Player {
    fn name(&self) -> &str {
        match self {
            Self::Bot(bot) => bot.name(),
            Self::Model(model, _) => model.client.model(),
        }
    }

    fn settings(&self) -> Value {
        let Self::Model(model, _) = self else { return Value::Null };
        json!({"advice": model.style.advice, "pipeline": model.style.pipeline})
    }

    /// An action, and what the log should add about it.
    fn choose<S: Playable>(
        &mut self,
        game: &Game<S>,
        options: BotOptions,
    ) -> Result<(S::Action, Value), String> {
        let (model, http) = match self {
            Self::Bot(bot) => {
                return Ok((bot_move(*bot, game.position(), options), json!({})));
            }
            Self::Model(model, http) => (model, http),
        };
        model.without = options.without;
        let decision = pollster::block_on(model.decide::<S>(game.view(), game.task(), http))
            .map_err(|stop| stop.0)?;
        for fault in decision.exchanges.iter().filter_map(|exchange| exchange.fault.as_ref()) {
            files::note(format_args!("unusable answer: {}", fault.escape_debug()));
        }
        let mut details = json!({
            "invalid_actions": decision.invalid_actions(),
            "forced": decision.asked.is_none(),
            "prompt_tokens": decision.usage().prompt_tokens,
            "completion_tokens": decision.usage().completion_tokens,
        });
        if let Some(cause) = &decision.guardrail {
            details["asked"] = json!(decision.asked);
            details["guardrail"] = cause.as_str().into();
        }
        if !decision.changes().is_empty() {
            details["changes"] = json!(decision.changes());
        }
        Ok((decision.action, details))
    }
}

/// The error for a game that had to stop. A game that has moves is saved even without `--save`,
/// because a model's moves cost money.
fn stopped<S: Playable>(args: &Args, game: &Game<S>, cause: &str) -> anyhow::Error {
    let name = format!("{}-{}-{}.json", game.task().id.replace('/', "-"), game.seed(), game.hash());
    let path = args.save.clone().or_else(|| (game.view().current_step() > 0).then(|| name.into()));
    let advice = path.map(|path| match files::save(&path, &game.replay()) {
        Ok(()) => format!(" Go on with --resume {}", path.display()),
        Err(error) => format!(" It could not be saved: cannot write {}: {error}", path.display()),
    });
    anyhow::anyhow!("{cause}\nThe game has no score.{}", advice.unwrap_or_default())
}

fn log(tag: &str, mut line: Value, more: Value) -> io::Result<()> {
    if let (Some(line), Value::Object(more)) = (line.as_object_mut(), more) {
        line.extend(more);
    }
    writeln!(io::stdout(), "{tag:7} {line}")
}
