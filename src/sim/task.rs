//! Tasks: named, versioned ways to set a simulator up.

use serde::Serialize;

use super::grocery::{Grocery, Topic};
use super::{Seed, Simulator};

/// A task's identity and description.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TaskInfo {
    /// The simulator and the task's name, and the version unless that is 1: `store/easy`,
    /// `store/easy@2`. It always names exactly this version.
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
    /// The name of the task that scenarios use. It can be requested, but is not listed.
    pub(crate) const CUSTOM: &str = "custom";

    /// The seed that the page offers: the official one, unless that game cannot be won.
    pub(crate) fn menu_seed(&self) -> Seed {
        if self.id == "strategy/survive" { Seed::small(43) } else { self.official_seed }
    }

    /// The id without its simulator: `easy` or `easy@2`.
    pub(crate) fn short_id(&self) -> &'static str {
        self.id.split_once('/').map_or(self.id, |(_, name)| name)
    }

    /// The name without simulator or version: `easy`.
    pub(crate) fn name(&self) -> &'static str {
        split_version(self.short_id()).0
    }

    /// Whether `short_id` names this task and version. Both `easy` and `easy@1` name version 1.
    pub(crate) fn has_short_id(&self, short_id: &str) -> bool {
        split_version(short_id) == (self.name(), Some(self.version))
    }

    pub(crate) fn is_version_of(&self, other: &Self) -> bool {
        self.sim == other.sim && self.name() == other.name()
    }

    /// The lesson that this task belongs to.
    pub(crate) fn topic(&self) -> Option<Topic> {
        Topic::named(self.name()).filter(|_| self.sim == Grocery::NAME)
    }

    pub(crate) fn is_custom(&self) -> bool {
        self.name() == Self::CUSTOM
    }
}

/// Splits `easy@2` into its name and its version. The version is 1 if none is written, and `None`
/// if the version is not valid.
pub fn split_version(id: &str) -> (&str, Option<u32>) {
    let (name, version) = id.split_once('@').unwrap_or((id, "1"));
    (name, version.parse().ok().filter(|version| *version > 0))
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
    /// Finds a task of this simulator by a name such as `easy` or `easy@2`.
    pub fn find(short_id: &str) -> Option<Self> {
        S::TASKS.iter().find(|task| task.info.has_short_id(short_id)).map(Self::of)
    }

    /// Every version of every task of this simulator, except the one for scenarios.
    pub fn listed() -> impl Iterator<Item = Self> {
        S::TASKS.iter().filter(|task| !task.info.is_custom()).map(Self::of)
    }

    fn of(task: &'static Task<S::Config>) -> Self {
        Self { task: &task.info, config: task.config.clone() }
    }

    /// This is for tests only. Elsewhere, only a `Position` may hold a real game's state.
    #[cfg(test)]
    pub fn reset(&self, seed: Seed) -> S {
        S::reset(&self.config, seed)
    }
}
