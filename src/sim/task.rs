//! Tasks: named, versioned ways to set a simulator up.

use serde::Serialize;

use super::{Seed, Simulator, registry};

/// What every task says of itself.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TaskInfo {
    /// The simulator and the task's name: `store/easy`.
    pub id: &'static str,
    /// A released version never changes; new rules get a new number.
    pub version: u32,
    /// The simulator that the task belongs to.
    pub sim: &'static str,
    /// The name shown to players.
    pub title: &'static str,
    /// The seed used when none is given.
    pub official_seed: Seed,
    /// The most steps that a game can have.
    pub max_steps: u32,
    /// What the task teaches, in a line.
    pub description: &'static str,
}

impl TaskInfo {
    /// The task that scenarios are played under. It can be asked for, but is not listed.
    pub(crate) const CUSTOM: &str = "custom";

    /// The seed that the page offers: the official one, unless that game cannot be won.
    pub(crate) fn menu_seed(&self) -> Seed {
        if self.id == "strategy/survive" { Seed::small(43) } else { self.official_seed }
    }

    /// The id without its simulator: `easy`.
    pub(crate) fn name(&self) -> &'static str {
        self.id.split_once('/').map_or(self.id, |(_, name)| name)
    }
}

/// One version of one task.
#[derive(Debug)]
pub struct Task<Config> {
    pub info: TaskInfo,
    pub config: Config,
}

impl<Config> Task<Config> {
    pub const fn new(
        sim: &'static str,
        (id, version, title): (&'static str, u32, &'static str),
        official_seed: u32,
        max_steps: u32,
        description: &'static str,
        config: Config,
    ) -> Self {
        let official_seed = Seed::small(official_seed);
        Self {
            info: TaskInfo { id, version, sim, title, official_seed, max_steps, description },
            config,
        }
    }
}

/// A task ready to be played, with its own configuration or a scenario in its place.
#[derive(Clone, Debug)]
pub struct Setup<S: Simulator> {
    pub task: &'static TaskInfo,
    pub config: S::Config,
}

impl<S: Simulator> Setup<S> {
    /// Finds a task of this simulator, at the given version or else its newest.
    pub fn find(name: &str, version: Option<u32>) -> Option<Self> {
        S::TASKS
            .iter()
            .filter(|task| task.info.name() == name)
            .filter(|task| version.is_none_or(|version| version == task.info.version))
            .max_by_key(|task| task.info.version)
            .map(|task| Self { task: &task.info, config: task.config.clone() })
    }

    /// This simulator's part of [`registry::tasks`].
    pub fn listed() -> impl Iterator<Item = Self> {
        let own = registry::tasks().filter(|task| task.sim == S::NAME);
        own.filter_map(|task| Self::find(task.name(), None))
    }

    pub fn reset(&self, seed: Seed) -> S {
        S::reset(&self.config, seed)
    }
}
