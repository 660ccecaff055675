//! One simulator as it is served: its tasks, and the episodes of its HTTP callers.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::callers::{Caller, Callers, Stage};
use super::dialect::Dialect;
use super::fault::Fault;
use super::messages::Reset;
use super::session::Session;
use super::shared::Server;
use crate::sim::fields::quoted;
use crate::sim::registry::{AnySetup, version_error};
use crate::sim::{Setup, Simulator, View, split_version};

pub struct Host<D: Dialect> {
    pub server: Arc<Server>,
    /// The setup for a reset that names no task.
    pub default: Setup<D::Sim>,
    /// Each caller's episodes, oldest first.
    callers: Mutex<Callers<Vec<Session<D::Sim>>>>,
}

impl<D: Dialect> Host<D> {
    pub fn new(server: Arc<Server>, first: Setup<D::Sim>) -> Self {
        let preset = server.settings.presets.iter().find_map(AnySetup::of::<D::Sim>);
        Self { default: preset.cloned().unwrap_or(first), callers: Mutex::default(), server }
    }

    /// Finds a task by its id, its name or its alias. Each may end in a version, as in `easy@1`.
    pub fn find(&self, asked: &str) -> Result<Setup<D::Sim>, Fault> {
        let sim = D::Sim::NAME;
        let unalias = || {
            let (alias, name) = D::ALIASES.iter().find(|it| it.0 == split_version(asked).0)?;
            Some(asked.replacen(alias, name, 1))
        };
        let without_sim = asked.strip_prefix(sim).and_then(|rest| rest.strip_prefix('/'));
        let name = unalias().unwrap_or_else(|| without_sim.unwrap_or(asked).into());
        let mut presets = self.server.settings.presets.iter().filter_map(AnySetup::of::<D::Sim>);
        let preset = presets.find(|preset| preset.task.has_short_id(&name)).cloned();
        preset.or_else(|| Setup::find(&name)).ok_or_else(|| {
            if let Some(error) = version_error(sim, &name) {
                return Fault::Refused(error.to_string());
            }
            let names: Vec<_> = Setup::<D::Sim>::listed().map(|it| D::task_id(it.task)).collect();
            let (asked, names) = (quoted(asked), names.join(", "));
            Fault::Refused(format!("unknown task {asked}; the tasks of {sim} are {names}"))
        })
    }

    /// Starts the task or scenario that `reset` names, or `usual` if it names neither.
    pub fn start(
        &self,
        reset: &Reset<'_>,
        usual: &Setup<D::Sim>,
        notes: &mut Vec<String>,
    ) -> Result<Session<D::Sim>, Fault> {
        let setup = match (reset.scenario, reset.task) {
            (Some(scenario), _) => {
                let read = AnySetup::from_scenario(scenario, notes);
                let setup = read.map_err(|error| error.under("scenario"))?;
                let refusal =
                    || Fault::Refused(format!("the scenario is not one of {}", D::Sim::NAME));
                setup.of().cloned().ok_or_else(refusal)?
            }
            (_, Some(name)) => self.find(name)?,
            _ => usual.clone(),
        };
        let mut session = Session::start(setup, reset.seed, reset.episode_id.map(String::from));
        session.sends_prompt = reset.prompt == Some(true);
        D::prepare(session.view());
        Ok(session)
    }

    /// Makes this the caller's latest episode.
    pub fn keep(&self, caller: &Caller, session: Session<D::Sim>) {
        self.with_sessions(caller, |sessions| {
            sessions.retain(|kept| D::HAS_EPISODE_PER_TASK && kept.task() != session.task());
            sessions.reserve_exact(1);
            sessions.push(session);
        });
    }

    /// Calls `visit` with the caller's episode of `task`, or its latest episode. All other callers
    /// of this simulator wait until it returns.
    pub fn with_session<T>(
        &self,
        caller: &Caller,
        task: Option<&str>,
        visit: impl FnOnce(Option<&mut Session<D::Sim>>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let task = task.filter(|_| D::HAS_EPISODE_PER_TASK).map(|name| self.find(name));
        let task = task.transpose()?.map(|setup| setup.task);
        self.with_sessions(caller, |sessions| {
            visit(sessions.iter_mut().rfind(|kept| task.is_none_or(|task| task == kept.task())))
        })
    }

    fn with_sessions<T>(
        &self,
        caller: &Caller,
        visit: impl FnOnce(&mut Vec<Session<D::Sim>>) -> T,
    ) -> T {
        let mut callers = self.callers.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let mut sessions = callers.take(caller, now).unwrap_or_default();
        let answer = visit(&mut sessions);
        let stage = |session: &Session<D::Sim>| match session.view().current_step() {
            _ if session.is_done() => Stage::Finished,
            0 => Stage::Unplayed,
            _ => Stage::Playing,
        };
        if let Some(stage) = sessions.iter().map(stage).max() {
            callers.put(caller.clone(), sessions, stage, now);
        }
        answer
    }
}
