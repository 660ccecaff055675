//! What results depend on, besides the task, the agent and the seeds.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::agent::llm::{Change, Changes, Model, PromptVersion, Style, Tuning};
use crate::agent::{Bot, BotOptions, Without};
use crate::sim::registry::AnySetup;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub budget: Option<u32>,
    pub without: Option<String>,
    pub model: Option<String>,
    pub scenario: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub llm: Option<LlmSettings>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LlmSettings {
    pub style: Style,
    pub max_tokens: u32,
    pub json_schema: bool,
    #[serde(flatten)]
    pub tuning: Tuning,
    #[serde(default)]
    pub prompt_version: PromptVersion,
    /// What the endpoint refused. The settings above are those that it accepted.
    #[serde(default, skip_serializing_if = "Changes::is_empty")]
    pub changes: Changes,
}

impl Settings {
    /// Those that every agent of an evaluation shares.
    pub fn of_game(setup: &AnySetup, without: Without) -> Self {
        let without = without.first().map(String::from);
        Self { without, scenario: setup.scenario(), ..Self::default() }
    }

    pub fn of_bot(setup: &AnySetup, bot: Bot, options: BotOptions) -> Self {
        Self {
            budget: matches!(bot, Bot::Planner | Bot::Oracle).then_some(options.budget),
            ..Self::of_game(setup, options.without)
        }
    }

    pub fn of_model(setup: &AnySetup, model: &Model) -> Self {
        let limits = model.client.limits();
        let mut llm = LlmSettings {
            style: model.style.clone(),
            max_tokens: limits.max_tokens,
            json_schema: limits.enforces_schema,
            tuning: model.client.tuning().clone(),
            prompt_version: model.prompt_version,
            changes: Changes::default(),
        };
        llm.adopt(model.client.changes());
        let name = Some(model.client.model().into());
        Self { model: name, llm: Some(llm), ..Self::of_game(setup, model.without) }
    }

    /// The model's name with any help that it had, or `None` if the agent is not a model.
    pub fn model_in_words(&self) -> Option<String> {
        let (model, llm) = self.model.as_ref().zip(self.llm.as_ref())?;
        let is_refused = llm.changes.has(Change::TemperatureDropped);
        let temperature =
            if is_refused { Tuning::default().temperature } else { llm.tuning.temperature.clone() };
        let asked = Tuning { temperature, ..llm.tuning.clone() };
        Some(format!("{model}{}{}", llm.style.suffix(), asked.suffix()))
    }

    /// The JSON without the settings that format 1 did not have, where they mean what it meant.
    /// A journal's name is a hash of this.
    pub fn identity(&self) -> Value {
        let mut json = json!(self);
        let unsaid = [
            ("/llm", "temperature", json!(0)),
            ("/llm", "prompt_version", json!(PromptVersion::FIRST)),
            ("/llm/style", "notes", json!(false)),
        ];
        for (place, name, usual) in unsaid {
            if let Some(Value::Object(fields)) = json.pointer_mut(place) {
                fields.retain(|key, value| key != name || *value != usual);
            }
        }
        json
    }
}

impl LlmSettings {
    pub(super) fn adopt(&mut self, changes: &Changes) {
        self.changes.merge(changes);
        if self.changes.has(Change::TemperatureDropped) {
            self.tuning.temperature = None;
        }
    }
}
