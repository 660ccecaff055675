//! Fetching the rules that the first load leaves out: all but those of the store's own tasks.

use super::saving::Saving;
use crate::game::rulebook;
use crate::sim::TaskInfo;
use crate::web::browser::location;
use crate::web::ui::lazy::{NotLoaded, in_part};

in_part!(
    rest,
    pub fn load_rules() -> () {
        rulebook::load_everything()
    }
);

/// Loads a part that can open a game of any simulator.
pub async fn with_rules<Part>(
    part: impl Future<Output = Result<Part, NotLoaded>>,
) -> Result<Part, NotLoaded> {
    futures::future::try_join(part, load_rules()).await.map(|(part, ())| part)
}

/// A task whose rules the page needs before it can open its first game.
pub fn missing_at_start(saving: Saving) -> Option<&'static TaskInfo> {
    let named = location::fragment().read().err();
    let saved = saving.latest().and_then(|saved| saved.replay().err());
    [named, saved].iter().flatten().find_map(rulebook::missing_task)
}
