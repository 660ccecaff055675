//! Agents in the page: watching, racing and comparing.

mod compare;
mod context;
mod driver;
mod fetch;
mod kept;
mod log;
mod log_controls;
mod model_form;
mod model_settings;
mod moves;
mod playback;
mod race;
mod race_form;
mod recording;
mod standings;
mod watch;
mod watch_panel;

use futures::future::LocalBoxFuture;

pub use compare::Compare;
pub use context::{LateAgents, use_agents};
pub use driver::title;
pub use model_form::ModelForm;
pub use playback::{embed_settings, open_file as open_log};
pub use race::Race;
pub use race_form::RaceForm;
pub use standings::Standings;
pub use watch_panel::{HandBack, WatchPanel};

use crate::web::browser::task::CancellableTask;
use crate::web::ui::effects::keep_running;
use crate::web::ui::lazy::in_part;

/// Brings back the agents of this tab, and starts those that the address asks for.
pub fn start(late: LateAgents) {
    let agents = late.get_or_make();
    kept::restore_if_stored(agents);
    late.with_page(|| open_logs_asked_for(agents));
}

fn open_logs_asked_for(agents: context::Agents) {
    let (play, opening) = (agents.race.play, CancellableTask::new());
    keep_running(move || {
        let addresses = play.interface.logs_asked_for();
        opening.cancel();
        if !addresses.is_empty() {
            opening.start(async move {
                match load_log_opener().await {
                    Ok(open) => open(agents, addresses).await,
                    Err(error) => play.interface.fail(error.to_string()),
                }
            });
        }
    });
}

type LogOpener = fn(context::Agents, Vec<String>) -> LocalBoxFuture<'static, ()>;

in_part!(
    extras,
    fn load_log_opener() -> LogOpener {
        |agents, addresses| Box::pin(playback::open_addresses(agents, addresses))
    }
);
