//! Adding up the games of one task as they come in.

use super::report::{AgentResult, EpisodeResult, Pair, Report, Settings};
use crate::analysis::stats::{Sample, Spread};
use crate::sim::six_decimals;

/// Running totals for one task. It uses constant memory unless `keeps_episodes` is set.
pub struct Tally {
    task: String,
    version: u32,
    keeps_episodes: bool,
    agents: Vec<AgentTally>,
    /// For each pair of agents, their indices and the first one's results minus the second one's.
    differences: Vec<(usize, usize, Measures)>,
}

struct AgentTally {
    name: String,
    settings: Settings,
    measures: Measures,
    games: u64,
    successes: u64,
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
            episodes: vec![],
        };
        let agents = agents.into_iter().map(agent).collect();
        Self { task: task.into(), version, keeps_episodes, agents, differences: pairs.collect() }
    }

    /// Adds one seed's games, one for each agent that played it. Seeds must come in rising order.
    pub fn add(&mut self, games: &[Option<EpisodeResult>]) {
        for (agent, game) in self.agents.iter_mut().zip(games) {
            let Some(game) = *game else { continue };
            agent.measures.add(game.score, game.profit);
            agent.games += 1;
            agent.successes += u64::from(game.success);
            if self.keeps_episodes {
                agent.episodes.push(game);
            }
        }
        for (a, b, measures) in &mut self.differences {
            if let (Some(a), Some(b)) = (games[*a], games[*b]) {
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
                settings: agent.settings,
                score: Spread { ci95, ..score },
                profit: agent.measures.profit.spread(),
                episodes: agent.episodes,
            })
        }));
    }
}
