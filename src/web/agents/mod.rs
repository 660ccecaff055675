//! Agents in the page: hints, watching, racing and comparing.

mod compare;
mod driver;
mod fetch;
mod hint;
mod kept;
mod log;
mod model_form;
mod model_settings;
mod race;
mod standings;
mod watch;
mod watch_panel;

use leptos::prelude::*;

pub use compare::Compare;
pub use driver::title;
pub use hint::{HintBubble, Hints};
pub use model_form::ModelForm;
pub use race::{Race, RaceForm, Standings};
pub use watch::Watch;
pub use watch_panel::{HandBack, WatchPanel};

use super::play::Play;
use model_settings::ModelSettings;

/// The state that outlasts any one game.
#[derive(Clone, Copy)]
pub struct Agents {
    pub hints: Hints,
    pub watch: Watch,
    pub race: Race,
    model: ModelSettings,
}

impl Agents {
    pub fn new(play: Play) -> Self {
        let model = ModelSettings::restore();
        let agents = Self {
            hints: Hints::new(play),
            watch: Watch::new(play, model),
            race: Race::new(play),
            model,
        };
        kept::restore_if_stored(agents);
        agents
    }
}

pub fn use_agents() -> Agents {
    expect_context()
}
