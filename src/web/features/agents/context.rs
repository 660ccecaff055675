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
    pub fn new(play: Play) -> Self {
        Self { watch: Watch::new(play), race: Race::new(play) }
    }

    pub(super) fn model(self) -> ModelSettings {
        ModelSettings::of(self.watch.page)
    }
}

pub fn use_agents() -> Agents {
    expect_context()
}
