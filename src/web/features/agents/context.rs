//! The agents' state, which is kept from one game to the next.

use leptos::prelude::*;

use super::model_settings::ModelSettings;
use super::race::Race;
use super::watch::Watch;
use crate::web::state::Play;

#[derive(Clone, Copy)]
pub struct Agents {
    pub watch: Watch,
    pub race: Race,
}

impl Agents {
    pub(super) fn model(self) -> ModelSettings {
        ModelSettings::of(self.watch.page)
    }
}

/// Holds the state once something has asked for it. Until then the page needs none of its code.
#[derive(Clone, Copy)]
pub struct LateAgents {
    play: Play,
    page: StoredValue<Owner>,
    agents: RwSignal<Option<Agents>>,
}

impl LateAgents {
    /// Lets every component below call [`use_agents`].
    pub fn provide(play: Play) -> Self {
        let late = Self { play, page: StoredValue::new(Owner::new()), agents: RwSignal::new(None) };
        provide_context(late);
        late
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// `None` until the state has been made.
    pub fn get(self) -> Option<Agents> {
        self.agents.get()
    }

    pub(super) fn get_or_make(self) -> Agents {
        self.agents.get_untracked().unwrap_or_else(|| {
            let make = || Agents { watch: Watch::new(self.play), race: Race::new(self.play) };
            let agents = self.with_page(make);
            self.agents.set(Some(agents));
            agents
        })
    }

    /// Whatever `make` makes then lasts as long as the page.
    pub(super) fn with_page<T>(self, make: impl FnOnce() -> T) -> T {
        self.page.get_value().with(|| untrack(make))
    }
}

/// Code in the first load must use [`LateAgents::get`] instead.
pub fn use_agents() -> Agents {
    LateAgents::current().get_or_make()
}
