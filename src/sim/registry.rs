//! Every simulator, and finding a task among them by its id.

use std::any::Any;

use serde_json::Value;

use super::fields::{Fields, quoted};
use super::perishables::Perishables;
use super::store::Store;
use super::strategy::Strategy;
use super::supply::Supply;
use super::warehouse::Warehouse;
use super::{InputError, Setup, Simulator, TaskInfo, Wire, Words};

/// Declares [`AnySetup`] and `with_setup!` for a list of simulators.
///
/// `$d` stands for a dollar sign, which a macro that defines a macro cannot write itself.
macro_rules! register {
    ($d:tt $($sim:ident),+) => {
        /// The setup of any one simulator.
        #[derive(Clone, Debug)]
        pub enum AnySetup {
            $($sim(Setup<$sim>),)+
        }

        /// Evaluates `body` with `setup` bound to the typed [`Setup`] inside an [`AnySetup`].
        macro_rules! with_setup {
            ($d any:expr, $d setup:ident => $d body:expr) => {
                match $d any {
                    $($crate::sim::registry::AnySetup::$sim($d setup) => $d body,)+
                }
            };
        }
        pub(crate) use with_setup;

        /// Each simulator's name in task ids, and what players call it.
        pub const SIMULATORS: &[(&str, &str)] = &[$(($sim::NAME, $sim::SUBJECT)),+];

        fn all_tasks() -> impl Iterator<Item = &'static TaskInfo> {
            std::iter::empty()$(.chain($sim::TASKS.iter().map(|task| &task.info)))+
        }

        /// The task that each simulator begins with.
        pub fn first_tasks() -> impl Iterator<Item = AnySetup> {
            [$(Setup::listed().next().map(AnySetup::$sim)),+].into_iter().flatten()
        }

        fn lookup(sim: &str, name: &str, version: Option<u32>) -> Option<AnySetup> {
            match sim {
                $($sim::NAME => Setup::find(name, version).map(AnySetup::$sim),)+
                _ => None,
            }
        }
    };
}

register!($ Store, Perishables, Supply, Strategy, Warehouse);

/// The newest version of each task, in the order in which players meet them.
pub fn tasks() -> impl Iterator<Item = &'static TaskInfo> {
    let is_outdated = |task: &TaskInfo| {
        all_tasks().any(|other| other.id == task.id && other.version > task.version)
    };
    all_tasks().filter(move |task| task.name() != TaskInfo::CUSTOM && !is_outdated(task))
}

/// The task ids, for a message.
pub fn choices() -> String {
    tasks().map(|task| task.id).collect::<Vec<_>>().join(", ")
}

impl AnySetup {
    /// Finds a task by an id such as `store/easy`. A bare `easy` means the store's.
    pub fn find(id: &str, version: Option<u32>) -> Result<Self, InputError> {
        let (sim, name) = id.split_once('/').unwrap_or((Store::NAME, id));
        let Some(newest) = lookup(sim, name, None) else {
            let (id, choices) = (quoted(id), choices());
            return Err(InputError::new(format!("unknown task {id}; the tasks are {choices}")));
        };
        lookup(sim, name, version).ok_or_else(|| {
            let TaskInfo { id, version: newest, .. } = newest.task();
            let asked = version.unwrap_or_default();
            InputError::new(format!(
                "version {asked} of {id} needs a newer Store Manager; this one has version {newest}"
            ))
        })
    }

    /// Finds each of a list such as `easy,hard`, once. `all` and a simulator's name are groups.
    pub fn select(list: &str) -> Result<Vec<Self>, InputError> {
        let mut setups: Vec<Self> = vec![];
        for entry in list.split(',').map(str::trim) {
            let group = tasks().filter(|task| entry == "all" || entry == task.sim);
            let ids: Vec<&str> = group.map(|task| task.id).collect();
            for id in if ids.is_empty() { vec![entry] } else { ids } {
                let setup = Self::find(id, None)?;
                if setups.iter().all(|earlier| earlier.task() != setup.task()) {
                    setups.push(setup);
                }
            }
        }
        Ok(setups)
    }

    /// Reads a scenario for whichever simulator it names, the store if none.
    pub fn from_scenario(json: &Value, notes: &mut Vec<String>) -> Result<Self, InputError> {
        let custom_tasks = all_tasks().filter(|task| task.name() == TaskInfo::CUSTOM);
        let sims: Vec<&str> = custom_tasks.map(|task| task.sim).collect();
        let sim = Fields::of(json, "a scenario")?.get("sim").choice(&sims)?.unwrap_or(Store::NAME);
        Self::find(&format!("{sim}/{}", TaskInfo::CUSTOM), None)?.with_scenario(json, notes)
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
        if self.task().name() != TaskInfo::CUSTOM {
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
