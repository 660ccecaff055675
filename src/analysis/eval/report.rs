//! The results format.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Gain, Losses, Settings};
use crate::agent::Without;
use crate::agent::llm::Usage;
use crate::analysis::csv;
use crate::analysis::stats::Spread;
use crate::game::Episode;
use crate::sim::{GameStatus, Money, Seed};

const COLUMNS: &str = "task version agent model advice pipeline budget without seed score profit steps success invalid_actions";
const MODEL_COLUMNS: &str =
    "notes temperature request prompt_version prompt_tokens completion_tokens cost";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub results: Vec<AgentResult>,
    pub pairs: Vec<Pair>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<Failure>,
}

/// The results of one agent on one task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentResult {
    pub task: String,
    pub version: u32,
    pub agent: String,
    pub success_rate: f64,
    pub settings: Settings,
    pub score: Spread,
    pub profit: Option<Spread>,
    /// Over all its games.
    #[serde(default)]
    pub invalid_actions: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gain: Option<Gain>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Losses<Spread>>,
    /// A model's total over all its games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    pub episodes: Vec<EpisodeResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EpisodeResult {
    pub seed: Seed,
    pub score: f64,
    pub profit: Option<f64>,
    pub steps: u32,
    pub success: bool,
    pub invalid_actions: u32,
    /// These two are boxed, since a table of bots makes millions of results without them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<Box<Usage>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Box<Losses>>,
}

/// An outside program that crashed or hung, and so has no results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub task: String,
    pub agent: String,
    pub seed: Seed,
    pub cause: String,
}

/// Agent `a` minus agent `b`, seed by seed. Both met the same customers, so most luck cancels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    pub task: String,
    pub a: String,
    pub b: String,
    pub score_diff: f64,
    pub ci95: Option<[f64; 2]>,
    pub profit_diff: Option<f64>,
    pub profit_ci95: Option<[f64; 2]>,
}

impl Report {
    pub const FORMAT: u32 = 1;

    /// One row for each episode. The columns of models and of reviews come only where there are any.
    pub fn to_csv(&self) -> String {
        let mut header: Vec<String> = COLUMNS.split(' ').map(String::from).collect();
        if self.results.iter().any(|result| result.settings.llm.is_some()) {
            header.extend(MODEL_COLUMNS.split(' ').map(String::from));
        }
        let levers = self.levers();
        header.extend(levers.first().map(|_| "lost".into()));
        header.extend(levers.iter().map(|lever| format!("lost_{lever}")));
        let header: Vec<&str> = header.iter().map(String::as_str).collect();
        let rows = self.results.iter().flat_map(|result| {
            let header = &header;
            result.episodes.iter().map(move |game| {
                header.iter().map(|column| cell(column, result, game)).collect::<Value>()
            })
        });
        csv::to_csv(&header, rows)
    }

    /// A sentence for each result whose figures are not all of the same games, as after a merge.
    pub fn gaps(&self) -> impl Iterator<Item = String> {
        self.results.iter().filter_map(|AgentResult { task, agent, episodes, .. }| {
            let rivals = self.results.iter().filter(|other| other.task == *task);
            let seeds: BTreeSet<Seed> = rivals.flat_map(|it| &it.episodes).map(|it| it.seed).collect();
            let (played, all) = (episodes.len(), seeds.len());
            let reviewed = episodes.iter().filter(|game| game.review.is_some()).count();
            if played < all {
                Some(format!(
                    "{agent} played {played} of the {all} seeds of {task}; pairs and gains use only shared seeds"
                ))
            } else {
                (1..played).contains(&reviewed).then(|| {
                    format!("only {reviewed} of the {played} games of {agent} on {task} were reviewed")
                })
            }
        })
    }

    /// Those that any review names, in order.
    pub fn levers(&self) -> Vec<&str> {
        let reviews = self.results.iter().filter_map(|result| result.review.as_ref());
        let mut levers: Vec<&str> =
            reviews.flat_map(|review| review.by_lever.keys()).map(String::as_str).collect();
        levers.sort_by_key(|lever| (*lever == Losses::OTHER, *lever));
        levers.dedup();
        levers
    }
}

fn cell(column: &str, result: &AgentResult, game: &EpisodeResult) -> Value {
    let (settings, llm) = (&result.settings, result.settings.llm.as_ref());
    let (usage, review) = (game.usage.as_deref(), game.review.as_deref());
    match column {
        "task" => json!(result.task),
        "version" => json!(result.version),
        "agent" => json!(result.agent),
        "model" => json!(settings.model),
        "advice" => json!(llm.map(|llm| llm.style.advice)),
        "pipeline" => json!(llm.map(|llm| llm.style.pipeline)),
        "budget" => json!(settings.budget),
        "without" => json!(settings.without),
        "seed" => json!(game.seed),
        "score" => json!(game.score),
        "profit" => json!(game.profit),
        "steps" => json!(game.steps),
        "success" => json!(game.success),
        "invalid_actions" => json!(game.invalid_actions),
        "notes" => json!(llm.map(|llm| llm.style.notes)),
        "temperature" => json!(llm.map(|llm| &llm.tuning.temperature)),
        "request" => {
            let request = llm.map(|llm| &llm.tuning.request).filter(|it| !it.is_empty());
            json!(request.map(|request| json!(request).to_string()))
        }
        "prompt_version" => json!(llm.map(|llm| llm.prompt_version)),
        "prompt_tokens" => json!(usage.map(|usage| usage.prompt_tokens)),
        "completion_tokens" => json!(usage.map(|usage| usage.completion_tokens)),
        "cost" => json!(usage.map(|usage| usage.cost)),
        "lost" => json!(review.map(|review| review.lost)),
        _ => json!(column.strip_prefix("lost_").and_then(|lever| review?.by_lever.get(lever))),
    }
}

impl AgentResult {
    /// The agent's name, with its model and any help that it had.
    pub fn label(&self) -> String {
        match self.settings.model_in_words() {
            Some(model) if self.agent == "llm" => format!("llm ({model})"),
            Some(model) => format!("llm:{model}"),
            None => self.agent.clone(),
        }
    }
}

impl Default for Report {
    fn default() -> Self {
        Self { format: Self::FORMAT, results: vec![], pairs: vec![], failures: vec![] }
    }
}

impl EpisodeResult {
    pub fn new(seed: Seed, end: GameStatus, invalid_actions: u32) -> Self {
        let GameStatus { score, step: steps, success, .. } = end;
        Self {
            seed,
            score,
            profit: end.profit.map(Money::dollars),
            steps,
            success,
            invalid_actions,
            usage: None,
            review: None,
        }
    }

    pub fn reviewed(self, game: &Episode, without: Without) -> Self {
        Self { review: Some(Losses::of(game, without).into()), ..self }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { task, agent, seed, cause } = self;
        write!(f, "{agent} is not scored, because of {task} with seed {seed}. {cause}")
    }
}
