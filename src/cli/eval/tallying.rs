//! One task's results. Bots play, and games are reviewed, on all the cores.

use rayon::prelude::*;

use super::Run;
use super::outsiders::Games;
use crate::agent::llm::Model;
use crate::agent::{Bot, BotOptions};
use crate::analysis::eval::{self, EpisodeResult, Measure, Settings, Tally};
use crate::analysis::log::Log;
use crate::sim::Seed;
use crate::sim::registry::AnySetup;

/// How many seeds are played before their results are tallied. This bounds the memory in use.
const BATCH: usize = 16_384;

/// Where an agent's results come from.
pub enum Source {
    Bot(Bot),
    Model(Box<Model>, Games),
    Program(Games),
}

impl Run<'_> {
    pub(super) fn tally(
        &self,
        agents: &[(String, Source)],
        setup: &AnySetup,
        options: BotOptions,
    ) -> anyhow::Result<Tally> {
        let settings = |source: &Source| match source {
            Source::Bot(bot) => Settings::of_bot(setup, *bot, options),
            Source::Model(model, _) => Settings::of_model(setup, model),
            Source::Program(_) => Settings::of_game(setup, options.without),
        };
        let (task, named) =
            (setup.task(), agents.iter().map(|(name, it)| (name.clone(), settings(it))));
        let mut tally =
            Tally::new(task.id, task.version, named.collect(), self.args.format.lists_episodes())
                .with_gain(self.args.gain.then(|| Measure::of_task(setup)));
        let bots = agents.iter().filter(|(_, source)| matches!(source, Source::Bot(_))).count();
        let plans = |(_, it): &(_, Source)| matches!(it, Source::Bot(Bot::Planner | Bot::Oracle));
        // A quick game takes less time than updating the progress bar, so such games go in chunks.
        let is_quick = !self.args.review && !agents.iter().any(plans);
        let share = if is_quick { (self.seeds.count() / 256).clamp(1, 64) as usize } else { 1 };
        let (mut seeds, mut games) = (self.seeds.of(task).peekable(), vec![]);
        while seeds.peek().is_some() && !agents.is_empty() {
            let batch: Vec<Seed> = seeds.by_ref().take(BATCH).collect();
            games.resize(batch.len() * agents.len(), None);
            let shares = batch.par_chunks(share).zip(games.par_chunks_mut(share * agents.len()));
            shares.with_max_len(1).try_for_each(|(seeds, games)| {
                let each =
                    seeds.iter().flat_map(|&seed| agents.iter().map(move |it| (&it.1, seed)));
                for ((source, seed), game) in each.zip(games) {
                    *game = Some(self.result(source, setup, options, seed)?);
                }
                self.progress.inc((seeds.len() * bots) as u64);
                anyhow::Ok(())
            })?;
            games.chunks(agents.len()).for_each(|row| tally.add(row));
        }
        Ok(tally)
    }

    fn result(
        &self,
        source: &Source,
        setup: &AnySetup,
        options: BotOptions,
        seed: Seed,
    ) -> anyhow::Result<EpisodeResult> {
        let (result, to_review) = match source {
            Source::Model(_, games) | Source::Program(games) => {
                games[&(setup.task().id, seed)].clone()
            }
            Source::Bot(bot) if self.folder.is_some() || self.args.review => {
                self.deliver(Log::of_bot(setup, *bot, options, seed))?
            }
            Source::Bot(bot) => return Ok(eval::play(setup, *bot, options, seed)),
        };
        Ok(match to_review {
            Some(episode) => result.reviewed(&episode, options.without),
            None => result,
        })
    }
}
