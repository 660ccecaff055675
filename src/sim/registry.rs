//! Finding a task by its id, among all the simulators.
//!
//! `store/easy@2` names version 2 of a task. An id with no version always means version 1, so that
//! a new version changes nobody's results.

use std::any::Any;

use serde_json::Value;

pub(crate) use super::any::with_setup;
pub use super::any::{AnySetup, SIMULATORS};
use super::any::{all_tasks, lookup};
use super::fields::{Fields, quoted};
use super::store::Store;
use super::task::split_version;
use super::{InputError, Setup, Simulator, TaskInfo, Wire};

/// Every version of every task, in the order in which players meet them.
pub fn tasks() -> impl Iterator<Item = &'static TaskInfo> {
    all_tasks().filter(|task| !task.is_custom())
}

/// The newest version of each task, which is what the page offers.
pub fn menu() -> impl Iterator<Item = &'static TaskInfo> {
    tasks().filter(|task| tasks().all(|it| !it.is_version_of(task) || it.version <= task.version))
}

/// The task that each simulator begins with.
pub fn first_tasks() -> impl Iterator<Item = AnySetup> {
    let first = |sim| tasks().find(|task| task.sim == sim);
    SIMULATORS.iter().filter_map(move |(sim, _)| lookup(sim, first(*sim)?.short_id()))
}

/// The task ids, for a message.
pub fn choices() -> String {
    tasks().map(|task| task.id).collect::<Vec<_>>().join(", ")
}

/// Why `name` is no task of `sim`, if the fault is only in its version.
pub fn version_error(sim: &str, name: &str) -> Option<InputError> {
    let (bare, version) = split_version(name);
    let versions = all_tasks().filter(|task| task.sim == sim && task.name() == bare);
    let newest = versions.map(|task| task.version).max()?;
    Some(InputError::new(match version {
        Some(asked) => format!(
            "version {asked} of {sim}/{bare} needs a newer Store Manager; this one has version {newest}"
        ),
        None => format!(
            "the version in {} must be a whole number from 1, as in {sim}/{bare}@1",
            quoted(name)
        ),
    }))
}

impl AnySetup {
    /// Finds a task by an id such as `store/easy` or `store/easy@1`. `easy` alone is the store's.
    pub fn find(id: &str) -> Result<Self, InputError> {
        let (sim, name) = id.split_once('/').unwrap_or((Store::NAME, id));
        lookup(sim, name).ok_or_else(|| {
            version_error(sim, name).unwrap_or_else(|| {
                InputError::new(format!("unknown task {}; the tasks are {}", quoted(id), choices()))
            })
        })
    }

    /// For replays and links, which store the version beside the id.
    pub fn find_version(id: &str, version: u32) -> Result<Self, InputError> {
        let named = Self::find(id)?.task();
        if id.contains('@') && named.version != version {
            return Err(InputError::new(format!("the task is {id}, but the version is {version}")));
        }
        Self::find(&format!("{}/{}@{version}", named.sim, named.name()))
    }

    /// Finds each of a list such as `easy,hard`, once. `all` and a simulator's name are groups.
    pub fn select(list: &str) -> Result<Vec<Self>, InputError> {
        let mut setups: Vec<Self> = vec![];
        for entry in list.split(',').map(str::trim) {
            let group = tasks().filter(|task| entry == "all" || entry == task.sim);
            let ids: Vec<&str> = group.map(|task| task.id).collect();
            for id in if ids.is_empty() { vec![entry] } else { ids } {
                let setup = Self::find(id)?;
                if setups.iter().all(|earlier| earlier.task() != setup.task()) {
                    setups.push(setup);
                }
            }
        }
        Ok(setups)
    }

    /// Reads a scenario for whichever simulator it names, the store if none.
    pub fn from_scenario(json: &Value, notes: &mut Vec<String>) -> Result<Self, InputError> {
        let custom_tasks = all_tasks().filter(|task| task.is_custom());
        let mut sims: Vec<&str> = custom_tasks.map(|task| task.sim).collect();
        sims.dedup();
        let sim = Fields::of(json, "a scenario")?.get("sim").choice(&sims)?.unwrap_or(Store::NAME);
        Self::find(&format!("{sim}/{}", TaskInfo::CUSTOM))?.with_scenario(json, notes)
    }

    /// Puts a scenario in the place of what the task would draw from the seed.
    pub fn with_scenario(
        mut self,
        json: &Value,
        notes: &mut Vec<String>,
    ) -> Result<Self, InputError> {
        fn replace<S: Wire>(
            setup: &mut Setup<S>,
            json: &Value,
            notes: &mut Vec<String>,
        ) -> Result<(), InputError> {
            S::read_scenario(json, notes).map(|config| setup.config = config)
        }
        if !self.task().is_custom() {
            return Err(InputError::new(format!("{} takes no scenario", self.task().id)));
        }
        with_setup!(&mut self, setup => replace(setup, json, notes))?;
        Ok(self)
    }

    pub fn task(&self) -> &'static TaskInfo {
        with_setup!(self, setup => setup.task)
    }

    /// The typed setup, if this is one of `S`.
    pub fn of<S: Simulator>(&self) -> Option<&Setup<S>> {
        with_setup!(self, setup => (setup as &dyn Any).downcast_ref())
    }

    /// JSON Schemas of this simulator's action and observation.
    pub fn schemas(&self) -> Value {
        fn schemas<S: Wire>(_: &Setup<S>) -> Value {
            let generator =
                schemars::generate::SchemaSettings::default().for_serialize().into_generator();
            serde_json::json!({"action": S::action_schema(), "observation": generator.into_root_schema_for::<S::Observation>()})
        }
        with_setup!(self, setup => schemas(setup))
    }

    pub fn scenario(&self) -> Option<Value> {
        fn scenario<S: Wire>(setup: &Setup<S>) -> Option<Value> {
            S::write_scenario(&setup.config)
        }
        with_setup!(self, setup => scenario(setup))
    }
}
