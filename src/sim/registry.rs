//! Finding a task by its id, among all the simulators.
//!
//! `store/easy@2` names version 2 of a task. An id with no version always means version 1, so that
//! a new version changes nobody's results.

use std::any::Any;

use serde_json::Value;

pub use super::any::all_tasks;
use super::any::lookup;
pub(crate) use super::any::with_setup;
pub use super::any::{AnySetup, SIMULATORS};
use super::fields::quoted;
use super::store::Store;
use super::task::split_version;
use super::{InputError, Setup, Simulator, TaskInfo, Wire};

/// Every version of every task except the `custom` ones, in menu order.
pub fn tasks() -> impl Iterator<Item = &'static TaskInfo> {
    all_tasks().filter(|task| !task.is_custom())
}

/// The newest version of each task, which is what the page offers. Lessons have their own list.
pub fn menu() -> impl Iterator<Item = &'static TaskInfo> {
    let games = tasks().filter(|task| task.topic().is_none());
    games.filter(|task| tasks().all(|it| !it.is_version_of(task) || it.version <= task.version))
}

/// The first task of each simulator.
pub fn first_tasks() -> impl Iterator<Item = AnySetup> {
    let first = |sim| tasks().find(|task| task.sim == sim);
    SIMULATORS.iter().filter_map(move |(sim, _)| lookup(sim, first(*sim)?.short_id()))
}

/// The task ids, for a message.
pub fn choices() -> String {
    tasks().map(|task| task.id).collect::<Vec<_>>().join(", ")
}

/// The error for a `name` whose task exists in `sim` but whose version does not. Returns `None` if
/// the task itself is unknown.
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
    /// Finds a task by an id such as `store/easy` or `store/easy@1`. `easy` alone means
    /// `store/easy`.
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

    /// Finds the tasks in a list such as `easy,hard`, without duplicates. `all` selects every task,
    /// and a simulator's name selects all of its tasks.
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

    pub fn task(&self) -> &'static TaskInfo {
        with_setup!(self, setup => setup.task)
    }

    /// The typed setup, or `None` if it belongs to another simulator.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn found(id: &str) -> Result<(&'static str, u32), String> {
        let task = AnySetup::find(id).map_err(|error| error.to_string())?.task();
        Ok((task.id, task.version))
    }

    #[test]
    fn every_id_names_its_own_version() {
        for task in all_tasks() {
            let bare = format!("{}/{}", task.sim, task.name());
            let full = format!("{bare}@{}", task.version);
            assert_eq!(task.id, if task.version == 1 { &bare } else { &full });
            assert_eq!(found(&full), Ok((task.id, task.version)));
        }
    }

    /// The page shows a title and no version, so the title must tell the versions apart.
    #[test]
    fn no_two_tasks_of_a_simulator_share_a_title() {
        for task in tasks() {
            let namesakes = tasks().filter(|it| (it.sim, it.title) == (task.sim, task.title));
            assert_eq!(namesakes.count(), 1, "give {} a title of its own", task.id);
        }
    }

    #[test]
    fn a_bare_id_stays_on_version_1_while_the_menu_offers_the_newest() {
        assert_eq!(found("stall/fair"), Ok(("stall/fair", 1)));
        assert_eq!(found("stall/fair@2"), Ok(("stall/fair@2", 2)));
        let offered = menu().filter(|task| task.sim == "stall").map(|task| task.id);
        assert_eq!(Vec::from_iter(offered), ["stall/fair@2"]);
    }

    #[test]
    fn a_version_that_does_not_exist_is_named() {
        let newer = "version 3 of stall/fair needs a newer Store Manager; this one has version 2";
        assert_eq!(found("stall/fair@3"), Err(newer.into()));
        for id in ["easy@", "easy@0", "easy@x", "easy@-1", "easy@1@1", "easy@99999999999"] {
            assert!(found(id).unwrap_err().contains("as in store/easy@1"), "{id}");
        }
        assert!(found("eazy@1").unwrap_err().starts_with("unknown task"));
    }

    #[test]
    fn a_list_holds_each_version_once() {
        let setups = AnySetup::select("easy@1, store/easy, stall").unwrap();
        let ids = setups.iter().map(|setup| setup.task().id);
        assert_eq!(Vec::from_iter(ids), ["store/easy", "stall/fair", "stall/fair@2"]);
    }

    #[test]
    fn a_stored_version_must_agree_with_the_id_beside_it() {
        assert_eq!(AnySetup::find_version("stall/fair", 2).unwrap().task().id, "stall/fair@2");
        assert!(AnySetup::find_version("stall/fair@2", 1).is_err());
    }
}
