//! An outside program as an agent: `--agent cmd:COMMAND`.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::llm::without_keys;
use super::process::Process;
use crate::agent::llm::{self, Decision, Exchange, MAX_ATTEMPTS, Stop};
use crate::agent::{Playable, Without};
use crate::game::{Game, StepResult, file};
use crate::sim::fields::quoted;
use crate::sim::{View, six_decimals};

pub struct Program {
    command: String,
    timeout: Duration,
    /// It is started for the first move, and serves every game after that.
    process: Option<Process>,
}

impl Program {
    pub fn new(command: &str, timeout: Duration) -> Self {
        Self { command: command.into(), timeout, process: None }
    }

    /// As a model is, it is asked again after an action that cannot be played.
    pub fn decide<S: Playable>(
        &mut self,
        game: &Game<S>,
        without: Without,
    ) -> Result<Decision<S::Action>, Stop> {
        let (mut exchanges, mut asked) = (Vec::<Exchange>::new(), None);
        while asked.is_none() && exchanges.len() < MAX_ATTEMPTS {
            let fault = exchanges.last().and_then(|last| last.fault.as_deref());
            let (mut exchange, answer) = self.exchange(question(game, fault)).map_err(|cause| {
                let status = game.view().status();
                Stop(format!(
                    "The program failed on {} {}: {cause}.",
                    status.step_name,
                    status.step + 1
                ))
            })?;
            let action = S::read_action(&answer).map_err(|error| error.to_string());
            match action.and_then(|action| llm::check::<S>(game.view(), without, action)) {
                Ok(action) => asked = Some(action),
                Err(fault) => exchange.fault = Some(without_keys(&fault)),
            }
            exchanges.push(exchange);
        }
        let action = asked.clone().unwrap_or_else(S::idle);
        Ok(Decision { action, asked, guardrail: None, exchanges })
    }

    /// Fails if an answer is left over, since the answers were then out of step with the questions.
    pub fn finish(self) -> Result<(), Stop> {
        match self.process.and_then(Process::finish).filter(|line| line.starts_with('{')) {
            Some(_) => Err(Stop(
                "The program wrote more lines than it was sent, so its answers were out of step."
                    .into(),
            )),
            None => Ok(()),
        }
    }

    fn exchange(&mut self, prompt: String) -> Result<(Exchange, Value), String> {
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(
                Process::start(&self.command, self.timeout)
                    .map_err(|error| format!("it could not be started: {error}"))?,
            ),
        };
        let start = Instant::now();
        let reply = without_keys(&process.ask(&prompt)?);
        // After a stray line, each answer would be taken for that of the next question.
        let answer = file::parse_json(&reply).ok().filter(Value::is_object).ok_or_else(|| {
            format!(
                "it wrote {}, which is not a JSON object; messages belong on standard error",
                quoted(&reply)
            )
        })?;
        let exchange = Exchange {
            role: "program".into(),
            prompt,
            reasoning: answer["metadata"]["reasoning"].as_str().unwrap_or_default().into(),
            reply,
            seconds: six_decimals(start.elapsed().as_secs_f64()),
            ..Exchange::default()
        };
        Ok((exchange, answer))
    }
}

/// What `pipe` would print, and which game it is of. The seed stays secret.
fn question<S: Playable>(game: &Game<S>, fault: Option<&str>) -> String {
    let last_turn = game.turns().last().filter(|_| fault.is_none());
    let mut line = json!(StepResult {
        observation: S::observation(game.view(), game.task(), fault),
        reward: last_turn.map_or(0.0, |turn| turn.reward),
        done: false,
    });
    line["task"] = game.task().id.into();
    line["new_game"] = (game.turns().is_empty() && fault.is_none()).into();
    line.to_string()
}
