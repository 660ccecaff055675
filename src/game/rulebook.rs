//! The only ways into a simulator's rules when a game is opened.
//!
//! They go through function pointers, so that the page's first load can leave out every rule set
//! but the store's. Everywhere else, all of them are there from the start.

use std::sync::OnceLock;

use serde_json::{Value, json};

use super::Game;
use super::episode::AnyGame;
use crate::sim::fields::Fields;
use crate::sim::registry::{self, AnySetup, with_setup};
use crate::sim::store::Store;
use crate::sim::{InputError, Seed, Setup, Simulator, TaskInfo, Wire, Words};

/// In the message of any failure that loading the other rule sets would mend.
pub const NOT_LOADED: &str = "its rules have not loaded; check the connection, and reload";

static LOADED: OnceLock<fn(&AnySetup) -> &dyn Rulebook> = OnceLock::new();

pub trait Rulebook {
    fn start(&self, seed: Seed) -> Box<dyn AnyGame>;
    fn read_code(&self, take: &mut dyn FnMut() -> Option<u64>) -> Option<Value>;
    fn with_scenario(&self, json: &Value, notes: &mut Vec<String>) -> Result<AnySetup, InputError>;
}

impl<S: Wire + Words> Rulebook for Setup<S>
where
    AnySetup: From<Self>,
{
    fn start(&self, seed: Seed) -> Box<dyn AnyGame> {
        Box::new(Game::new(self.clone(), seed))
    }

    fn read_code(&self, take: &mut dyn FnMut() -> Option<u64>) -> Option<Value> {
        S::read_code(take).map(|action| json!(action))
    }

    fn with_scenario(&self, json: &Value, notes: &mut Vec<String>) -> Result<AnySetup, InputError> {
        Ok(Self { config: S::read_scenario(json, notes)?, task: self.task }.into())
    }
}

fn any_rulebook(setup: &AnySetup) -> &dyn Rulebook {
    with_setup!(setup, setup => setup)
}

/// The page calls this from the part that holds the other rule sets.
#[cfg(feature = "web")]
pub fn load_all() {
    LOADED.get_or_init(|| any_rulebook);
}

impl AnySetup {
    pub(super) fn rulebook(&self) -> Result<&dyn Rulebook, InputError> {
        match self {
            Self::Store(store) => Ok(store),
            _ if cfg!(all(feature = "web", target_arch = "wasm32")) => LOADED
                .get()
                .map(|rulebook| rulebook(self))
                .ok_or_else(|| InputError::new(NOT_LOADED)),
            _ => Ok(any_rulebook(self)),
        }
    }

    /// Reads a scenario for the simulator that it names. The default is the store.
    pub fn from_scenario(json: &Value, notes: &mut Vec<String>) -> Result<Self, InputError> {
        let custom_tasks = registry::all_tasks().filter(|task| task.is_custom());
        let mut sims: Vec<&str> = custom_tasks.map(|task| task.sim).collect();
        sims.dedup();
        let sim = Fields::of(json, "a scenario")?.get("sim").choice(&sims)?.unwrap_or(Store::NAME);
        Self::find(&format!("{sim}/{}", TaskInfo::CUSTOM))?.with_scenario(json, notes)
    }

    /// Uses a scenario instead of generating the game from the seed.
    pub fn with_scenario(self, json: &Value, notes: &mut Vec<String>) -> Result<Self, InputError> {
        if !self.task().is_custom() {
            return Err(InputError::new(format!("{} takes no scenario", self.task().id)));
        }
        self.rulebook()?.with_scenario(json, notes)
    }
}
