//! Adding up the games of one task as they come in.

use super::losses::LossTally;
use super::report::{AgentResult, EpisodeResult, Pair, Report};
use super::{Gain, Measure, Settings};
use crate::agent::llm::Usage;
use crate::analysis::stats::{Ratio, Sample, Spread};
use crate::sim::six_decimals;

/// Running totals for one task. It uses constant memory unless `keeps_episodes` is set.
pub struct Tally {
    task: String,
    version: u32,
    keeps_episodes: bool,
    agents: Vec<AgentTally>,
    /// For each pair of agents, their indices and the first one's results minus the second one's.
    differences: Vec<(usize, usize, Measures)>,
    /// What a gain is measured in, and the indices of [`Gain::BASELINES`].
    gain: Option<(Measure, [usize; 2])>,
}

struct AgentTally {
    name: String,
    settings: Settings,
    measures: Measures,
    games: u64,
    successes: u64,
    invalid_actions: u64,
    gain: Ratio,
    losses: LossTally,
    usage: Usage,
    episodes: Vec<EpisodeResult>,
}

#[derive(Default)]
struct Measures {
    score: Sample,
    profit: Sample,
}

impl Measures {
    fn add(&mut self, score: f64, profit: Option<f64>) {
        self.score.add(score);
        if let Some(profit) = profit {
            self.profit.add(profit);
        }
    }
}

impl Tally {
    pub fn new(
        task: &str,
        version: u32,
        agents: Vec<(String, Settings)>,
        keeps_episodes: bool,
    ) -> Self {
        let count = agents.len();
        let pairs =
            (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b, Measures::default())));
        let agent = |(name, settings)| AgentTally {
            name,
            settings,
            measures: Measures::default(),
            games: 0,
            successes: 0,
            invalid_actions: 0,
            gain: Ratio::default(),
            losses: LossTally::default(),
            usage: Usage::NONE,
            episodes: vec![],
        };
        let agents = agents.into_iter().map(agent).collect();
        let differences = pairs.collect();
        Self { task: task.into(), version, keeps_episodes, agents, differences, gain: None }
    }

    /// Measures each agent's [`Gain`] too, if both of its baselines are among the agents.
    pub fn with_gain(self, measure: Option<Measure>) -> Self {
        let [wait, planner] =
            Gain::BASELINES.map(|bot| self.agents.iter().position(|it| it.name == bot.name()));
        Self { gain: measure.zip(wait.zip(planner).map(Into::into)), ..self }
    }

    /// Adds one seed's games, one for each agent that played it. Seeds must come in rising order.
    pub fn add(&mut self, games: &[Option<EpisodeResult>]) {
        let baselines = self.gain.and_then(|(measure, indices)| {
            let [wait, planner] = indices.map(|index| Some(measure.of(games[index].as_ref()?)));
            Some((measure, wait?, planner?))
        });
        for (agent, game) in self.agents.iter_mut().zip(games) {
            let Some(game) = game else { continue };
            if let Some((measure, wait, planner)) = baselines {
                agent.gain.add(measure.of(game) - wait, planner - wait);
            }
            if let Some(review) = &game.review {
                agent.losses.add(review);
            }
            if agent.settings.llm.is_some() {
                agent.usage = agent.usage + game.usage.as_deref().copied().unwrap_or_default();
            }
            agent.measures.add(game.score, game.profit);
            agent.games += 1;
            agent.invalid_actions += u64::from(game.invalid_actions);
            agent.successes += u64::from(game.success);
            if self.keeps_episodes {
                agent.episodes.push(game.clone());
            }
        }
        for (a, b, measures) in &mut self.differences {
            if let (Some(a), Some(b)) = (&games[*a], &games[*b]) {
                measures.add(a.score - b.score, a.profit.zip(b.profit).map(|(a, b)| a - b));
            }
        }
    }

    pub fn write_into(self, report: &mut Report) {
        report.pairs.extend(self.differences.iter().filter_map(|(a, b, measures)| {
            let (score, profit) = (measures.score.spread()?, measures.profit.spread());
            Some(Pair {
                task: self.task.clone(),
                a: self.agents[*a].name.clone(),
                b: self.agents[*b].name.clone(),
                score_diff: score.mean,
                ci95: score.ci95,
                profit_diff: profit.map(|profit| profit.mean),
                profit_ci95: profit.and_then(|profit| profit.ci95),
            })
        }));
        report.results.extend(self.agents.into_iter().filter_map(|agent| {
            let score = agent.measures.score.spread()?;
            let ci95 = score.ci95.map(|ends| ends.map(|end| end.clamp(0.0, 1.0)));
            Some(AgentResult {
                task: self.task.clone(),
                version: self.version,
                agent: agent.name,
                success_rate: six_decimals(agent.successes as f64 / agent.games as f64),
                gain: self.gain.map(|(measure, _)| Gain::new(measure, &agent.gain)),
                invalid_actions: agent.invalid_actions,
                review: agent.losses.means(),
                usage: agent.settings.llm.is_some().then_some(agent.usage),
                settings: agent.settings,
                score: Spread { ci95, ..score },
                profit: agent.measures.profit.spread(),
                episodes: agent.episodes,
            })
        }));
    }
}
