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
    pub(super) model: ModelSettings,
}

impl Agents {
    pub fn new(play: Play) -> Self {
        let model = ModelSettings::restore();
        Self { watch: Watch::new(play, model), race: Race::new(play), model }
    }
}

pub fn use_agents() -> Agents {
    expect_context()
}
