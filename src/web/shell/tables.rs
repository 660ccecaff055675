//! Which part of the page holds each game's table. Only the store's is in the first load.

use leptos::prelude::*;

use super::lesson_table;
use super::table::table;
use crate::game::{Episode, rulebook};
use crate::sim::grocery::Grocery;
use crate::sim::registry::with_setup;
use crate::sim::store::Store;
use crate::sim::{Setup, Simulator, TaskInfo};
use crate::web::boards::{Board, add_other_pictures, load_grocery_controls, load_store_controls};
use crate::web::state::Play;
use crate::web::state::rules::{load_rules, with_rules};
use crate::web::ui::lazy::{NotLoaded, in_part, lazy};

type Table = fn(Play) -> AnyView;

/// The table of the game on screen.
pub fn current(play: Play) -> AnyView {
    let task = play.game.peek(Episode::task);
    if task.sim == Store::NAME {
        return table::<Store>(play);
    }
    lazy(None, move || load_table(task), move |table| table(play))
}

/// Loads what it takes to open a task's game and to draw it.
pub async fn load_game(task: &'static TaskInfo) -> Result<(), NotLoaded> {
    let table = load_table(task);
    if task.is_custom() { with_rules(table).await.map(drop) } else { table.await.map(drop) }
}

/// Loads all that a task's game can show, before the player asks for it.
pub async fn load_whole_game(task: &'static TaskInfo) -> Result<(), NotLoaded> {
    load_table(task).await?;
    match task.sim {
        Store::NAME => _ = load_store_controls().await?,
        Grocery::NAME if task.topic().is_none() => _ = load_grocery_controls().await?,
        _ => {}
    }
    load_rules().await
}

async fn load_table(task: &'static TaskInfo) -> Result<Table, NotLoaded> {
    match task.sim {
        Store::NAME => Ok(table::<Store>),
        Grocery::NAME if task.topic().is_some() => load_lesson().await,
        Grocery::NAME => load_grocery().await,
        _ => with_rules(load_other()).await,
    }
}

in_part!(
    grocery,
    fn load_grocery() -> Table {
        rulebook::load_grocery();
        table::<Grocery>
    }
);

in_part!(
    lessons,
    fn load_lesson() -> Table {
        rulebook::load_grocery();
        |play| {
            let topic = play.game.peek(Episode::task).topic();
            topic.map(|topic| lesson_table::table(play, topic)).into_any()
        }
    }
);

in_part!(
    boards,
    fn load_other() -> Table {
        fn table_for<S: Board>(_: &Setup<S>) -> Table {
            // Naming the grocery's table here would put it among the code that this part shares.
            if S::HAS_OWN_PART { |_| ().into_any() } else { table::<S> }
        }
        add_other_pictures();
        |play| play.game.peek(|episode| with_setup!(episode.setup(), it => table_for(it)))(play)
    }
);
