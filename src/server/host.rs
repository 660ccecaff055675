//! One simulator as it is served: its tasks, and the episodes of its HTTP callers.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::Server;
use super::callers::{Caller, Callers, Stage};
use super::dialect::Dialect;
use super::fault::Fault;
use super::messages::Reset;
use super::session::Session;
use crate::sim::fields::quoted;
use crate::sim::registry::AnySetup;
use crate::sim::{Setup, View};

pub struct Host<S: Dialect> {
    pub server: Arc<Server>,
    /// For a reset that names no task.
    pub default: Setup<S>,
    /// A caller's episodes, the latest reset last.
    callers: Mutex<Callers<Vec<Session<S>>>>,
}

impl<S: Dialect> Host<S> {
    pub fn new(server: Arc<Server>, first: Setup<S>) -> Self {
        let preset = server.settings.presets.iter().find_map(AnySetup::of::<S>);
        Self { default: preset.cloned().unwrap_or(first), callers: Mutex::default(), server }
    }

    /// Finds a task by its id, its name, or its alias.
    pub fn find(&self, asked: &str) -> Result<Setup<S>, Fault> {
        let name = asked.strip_prefix(S::NAME).and_then(|rest| rest.strip_prefix('/'));
        let aliased = S::ALIASES.iter().find(|(alias, _)| *alias == asked).map(|(_, name)| *name);
        let name = name.or(aliased).unwrap_or(asked);
        let mut presets = self.server.settings.presets.iter().filter_map(AnySetup::of::<S>);
        let preset = presets.find(|preset| preset.task.name() == name).cloned();
        preset.or_else(|| Setup::find(name)).ok_or_else(|| {
            let names: Vec<_> = Setup::<S>::listed().map(|setup| S::task_id(setup.task)).collect();
            let (asked, names) = (quoted(asked), names.join(", "));
            Fault::Refused(format!("unknown task {asked}; the tasks of {} are {names}", S::NAME))
        })
    }

    /// Starts what `reset` asks for, and `usual` if it asks for nothing.
    pub fn start(
        &self,
        reset: &Reset<'_>,
        usual: &Setup<S>,
        notes: &mut Vec<String>,
    ) -> Result<Session<S>, Fault> {
        let setup = match (reset.scenario, reset.task) {
            (Some(scenario), _) => {
                let read = AnySetup::from_scenario(scenario, notes);
                let setup = read.map_err(|error| error.under("scenario"))?;
                let refusal = || Fault::Refused(format!("the scenario is not one of {}", S::NAME));
                setup.of().cloned().ok_or_else(refusal)?
            }
            (_, Some(name)) => self.find(name)?,
            _ => usual.clone(),
        };
        let session = Session::start(setup, reset.seed, reset.episode_id.map(String::from));
        S::prepare(session.view());
        Ok(session)
    }

    /// Makes this the caller's latest episode.
    pub fn keep(&self, caller: &Caller, session: Session<S>) {
        self.with_sessions(caller, |sessions| {
            sessions.retain(|kept| S::HAS_EPISODE_PER_TASK && kept.task() != session.task());
            sessions.reserve_exact(1);
            sessions.push(session);
        });
    }

    /// Shows `visit` the caller's episode of `task`, or its latest. Others wait meanwhile.
    pub fn with_session<T>(
        &self,
        caller: &Caller,
        task: Option<&str>,
        visit: impl FnOnce(Option<&mut Session<S>>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let task = task.filter(|_| S::HAS_EPISODE_PER_TASK).map(|name| self.find(name));
        let task = task.transpose()?.map(|setup| setup.task);
        self.with_sessions(caller, |sessions| {
            visit(sessions.iter_mut().rfind(|kept| task.is_none_or(|task| task == kept.task())))
        })
    }

    fn with_sessions<T>(
        &self,
        caller: &Caller,
        visit: impl FnOnce(&mut Vec<Session<S>>) -> T,
    ) -> T {
        let mut callers = self.callers.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let mut sessions = callers.take(caller, now).unwrap_or_default();
        let answer = visit(&mut sessions);
        let stage = |session: &Session<S>| match session.view().current_step() {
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
