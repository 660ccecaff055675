//! Agents in the page: watching, racing and comparing.

mod compare;
mod context;
mod driver;
mod fetch;
mod kept;
mod log;
mod model_form;
mod model_settings;
mod race;
mod race_form;
mod standings;
mod watch;
mod watch_panel;

use leptos::prelude::*;

pub use compare::Compare;
pub use context::use_agents;
pub use driver::title;
pub use model_form::ModelForm;
pub use race::Race;
pub use race_form::RaceForm;
pub use standings::Standings;
pub use watch_panel::{HandBack, WatchPanel};

use crate::web::state::Play;

/// Lets every component below call [`use_agents`].
pub fn provide(play: Play) {
    let agents = context::Agents::new(play);
    kept::restore_if_stored(agents);
    provide_context(agents);
}
