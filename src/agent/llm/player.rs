//! A model's turn: from a view to a legal action, however the model answers.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::prompt::{self, PromptVersion};
use super::reply::Reply;
use super::request::Prompt;
use super::{Client, DEFAULT_TEMPLATE, Decision, Exchange, Memory, Stop, Transport, notes};
use crate::agent::{Playable, Without};
use crate::sim::{Seed, SeedDomain, TaskInfo, six_decimals};

/// After this many unusable answers in one step, the player is made to wait.
pub const MAX_ATTEMPTS: usize = 3;

/// The help that a model is given. Results mention any setting that is not the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    /// Replaces [`DEFAULT_TEMPLATE`].
    pub prompt: Option<String>,
    /// Puts the heuristic's move in the prompt.
    pub advice: bool,
    /// An analyst reasons, an executor writes the action, and guardrails check it.
    pub pipeline: bool,
    /// The model keeps a notebook from step to step.
    #[serde(default)]
    pub notes: bool,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub client: Client,
    pub style: Style,
    pub prompt_version: PromptVersion,
    pub without: Without,
}

impl Style {
    /// What follows a model's name in results, such as ` +advice`.
    pub fn suffix(&self) -> String {
        let helps = [
            (self.advice, " +advice"),
            (self.pipeline, " +pipeline"),
            (self.notes, " +notes"),
            (self.prompt.is_some(), " +own prompt"),
        ];
        helps.into_iter().filter(|(is_on, _)| *is_on).map(|(_, name)| name).collect()
    }
}

impl Model {
    pub fn new(client: Client, style: Style) -> Self {
        Self { client, style, prompt_version: PromptVersion::LATEST, without: Without::default() }
    }

    /// After a [`Stop`], a call with the same view and `memory` takes the turn up where it stopped.
    pub async fn decide<S: Playable>(
        &mut self,
        view: &S::View,
        task: &TaskInfo,
        memory: &mut Memory,
        transport: &impl Transport,
    ) -> Result<Decision<S::Action>, Stop> {
        let template = self.style.prompt.as_deref().unwrap_or(DEFAULT_TEMPLATE);
        let rules = prompt::rules::<S>(template, view, self.prompt_version);
        let mut situation = self.situation::<S>(view, task, &memory.notes);
        if self.style.pipeline {
            if memory.pending.first().is_none_or(|first| first.role != "analyst") {
                let system = format!("{rules}\n\n{}", prompt::ANALYST_BRIEF);
                let prompt = Prompt { system, user: situation.clone(), schema: None };
                memory.pending.insert(0, self.exchange("analyst", &prompt, transport).await?.0);
            }
            situation += &format!(
                "\nYour analyst says:\n{}\nWrite that recommendation as the action.\n",
                memory.pending[0].reply
            );
        }

        let role = if self.style.pipeline { "executor" } else { "player" };
        let mut prompt = prompt::for_action::<S>(&rules, situation.clone(), self.style.notes);
        let mut asked = None;
        let faults = |memory: &Memory| memory.pending.iter().flat_map(|it| &it.fault).count();
        while asked.is_none() && faults(memory) < MAX_ATTEMPTS {
            if let Some(fault) = memory.pending.last().and_then(|last| last.fault.as_ref()) {
                prompt.user = format!(
                    "{situation}\nYour last answer could not be played: {fault}. Answer again."
                );
            }
            let (mut exchange, reply) = self.exchange(role, &prompt, transport).await?;
            let checked = |(action, notes)| Ok((check::<S>(view, self.without, action)?, notes));
            match reply.answer::<S>().and_then(checked) {
                Ok((action, written)) => {
                    asked = Some(action);
                    if let Some(text) = written.filter(|_| self.style.notes) {
                        memory.notes = notes::within_limit(&self.client.redact_secret(&text));
                    }
                }
                Err(fault) => exchange.fault = Some(self.client.redact(&fault)),
            }
            memory.pending.push(exchange);
        }

        let guarded = asked
            .as_ref()
            .filter(|_| self.style.pipeline)
            .and_then(|action| S::guard(view, action));
        let (safer, guardrail) = guarded.unzip();
        let action = safer.or_else(|| asked.clone()).unwrap_or_else(S::idle);
        Ok(Decision { action, asked, guardrail, exchanges: std::mem::take(&mut memory.pending) })
    }

    fn situation<S: Playable>(&self, view: &S::View, task: &TaskInfo, notes: &str) -> String {
        let mut text = prompt::situation::<S>(view, task, self.prompt_version);
        if let Some(lever) = self.without.first() {
            text += &format!("\nThe action {lever} is forbidden in this game.\n");
        }
        if self.style.advice {
            let advice = S::heuristic(view, self.without);
            text += &format!(
                "\nA simple rule would play {}. {}\n",
                json!(advice),
                S::explain(view, &advice)
            );
        }
        if self.style.notes {
            text += &notes::page(notes);
        }
        text
    }

    async fn exchange(
        &mut self,
        role: &str,
        prompt: &Prompt,
        transport: &impl Transport,
    ) -> Result<(Exchange, Reply), Stop> {
        let (start, earlier_changes) = (transport.now(), self.client.changes().clone());
        let (reply, usage) = self.client.ask(prompt, transport).await?;
        let call =
            if reply.tool_call.is_null() { String::new() } else { reply.tool_call.to_string() };
        let exchange = Exchange {
            role: role.into(),
            prompt: self.client.redact_secret(&prompt.as_one_text()),
            reasoning: self.client.redact(reply.reasoning.trim()),
            reply: self.client.redact((reply.content.clone() + &call).trim()),
            fault: None,
            usage,
            seconds: six_decimals(transport.now() - start),
            changes: self.client.changes().since(&earlier_changes),
        };
        Ok((exchange, reply))
    }
}

/// The action, unless its lever or the rules forbid it.
pub fn check<S: Playable>(
    view: &S::View,
    without: Without,
    action: S::Action,
) -> Result<S::Action, String> {
    if !without.allows::<S>(&action) {
        return Err(format!("{} is forbidden in this game", without.first().unwrap_or_default()));
    }
    let seed = Seed::imagined(SeedDomain::Alternative, 0, 0);
    let tried = S::sample(view, seed).step(&action, seed);
    tried.map(|_| action).map_err(|refusal| refusal.to_string())
}
