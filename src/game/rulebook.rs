//! The only ways into a simulator's rules when a game is opened.
//!
//! They go through function pointers, so that a release of the page can begin with only the store's
//! own tasks, and fetch the other rules and the code for scenarios later. Everywhere else, all of
//! it is there from the start.

use std::sync::OnceLock;

use serde_json::{Value, json};

use super::episode::AnyGame;
use super::{Game, packing};
use crate::sim::fields::{Fields, Flaw};
use crate::sim::grocery::Grocery;
use crate::sim::registry::{self, AnySetup, with_setup};
use crate::sim::store::Store;
use crate::sim::{InputError, Seed, Setup, Simulator, TaskInfo, Wire, Words};

static GROCERY: OnceLock<fn(&Setup<Grocery>) -> &dyn Rulebook> = OnceLock::new();
static EVERYTHING: OnceLock<Everything> = OnceLock::new();

pub trait Rulebook {
    fn start(&self, seed: Seed) -> Box<dyn AnyGame>;
    fn read_code(&self, take: &mut dyn FnMut() -> Option<u64>) -> Option<Value>;
}

impl<S: Wire + Words> Rulebook for Setup<S> {
    fn start(&self, seed: Seed) -> Box<dyn AnyGame> {
        Box::new(Game::new(self.clone(), seed))
    }

    fn read_code(&self, take: &mut dyn FnMut() -> Option<u64>) -> Option<Value> {
        S::read_code(take).map(|action| json!(action))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Everything {
    rulebook: fn(&AnySetup) -> &dyn Rulebook,
    read_scenario: fn(&AnySetup, &Value, &mut Vec<String>) -> Result<AnySetup, InputError>,
    pub write_scenario: fn(&AnySetup) -> Option<Value>,
    pub pack: fn(&Value) -> Vec<u8>,
    pub unpack: fn(&[u8]) -> Result<Value, InputError>,
}

impl Everything {
    const LINKED: Self = Self {
        rulebook: |setup| with_setup!(setup, setup => setup),
        read_scenario: |setup, json, notes| with_setup!(setup, setup => read_scenario(setup, json, notes).map(AnySetup::from)),
        write_scenario: AnySetup::scenario,
        pack: packing::pack,
        unpack: packing::unpack,
    };

    /// `None` until it has loaded. No game of a scenario can exist before then.
    pub fn get() -> Option<Self> {
        if cfg!(split) { EVERYTHING.get().copied() } else { Some(Self::LINKED) }
    }

    pub fn needed_by(setup: &AnySetup) -> Result<Self, InputError> {
        Self::get().ok_or_else(|| InputError::not_loaded(setup.task().id))
    }
}

fn read_scenario<S: Wire>(
    setup: &Setup<S>,
    json: &Value,
    notes: &mut Vec<String>,
) -> Result<Setup<S>, InputError> {
    Ok(Setup { config: S::read_scenario(json, notes)?, task: setup.task })
}

/// The page calls this from a part that holds the grocery's rules.
#[cfg(feature = "web")]
pub fn load_grocery() {
    GROCERY.get_or_init(|| |setup| setup);
}

/// The page calls this from the part that holds all the rules.
#[cfg(feature = "web")]
pub fn load_everything() {
    EVERYTHING.get_or_init(|| Everything::LINKED);
}

/// The task whose rules must load first, if that is what `error` is about.
#[cfg(feature = "web")]
pub fn missing_task(error: &InputError) -> Option<&'static TaskInfo> {
    registry::all_tasks().find(|task| error.flaw == Flaw::NotLoaded(task.id))
}

impl AnySetup {
    pub(super) fn rulebook(&self) -> Result<&dyn Rulebook, InputError> {
        let is_custom = self.task().is_custom();
        match (self, GROCERY.get()) {
            (Self::Store(store), _) if !is_custom => Ok(store),
            (Self::Grocery(grocery), Some(rulebook)) if !is_custom => Ok(rulebook(grocery)),
            _ => Ok((Everything::needed_by(self)?.rulebook)(self)),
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
        (Everything::needed_by(&self)?.read_scenario)(&self, json, notes)
    }
}
