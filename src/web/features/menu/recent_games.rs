//! The saved games in the menu. Only the player removes a game, and the removal can be undone.

use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::game::saves::{RemovedGame, SavedGame};
use crate::sim::InputError;
use crate::sim::wording::{count, time_ago};
use crate::web::browser::dom::focus_soon;
use crate::web::browser::task::now;
use crate::web::state::use_play;
use crate::web::ui::widgets::{button, icon};

const SHOWN_AT_FIRST: usize = 20;

/// `finish` is called with the result of opening the chosen game.
pub fn recent_games(finish: impl Fn(Result<(), InputError>) + Copy + Send + 'static) -> AnyView {
    let play = use_play();
    let (removed, shows_all) = (RwSignal::new(Vec::<RemovedGame>::new()), RwSignal::new(false));
    let remove = move |games: &[SavedGame]| {
        removed.write().extend(games.iter().filter_map(|game| play.saving.remove(game)));
        focus_soon(".removed button");
    };
    let bring_back = move || {
        removed.write().retain(|game| play.saving.restore(game).is_err());
        focus_soon(".recent button");
    };
    let row = move |game: SavedGame| {
        let (label, details, listed) = (game.label().to_owned(), details(&game), [game.clone()]);
        let remove_label = format!("Remove {label}");
        // The second press of a double click would land on the next game.
        let remove_this = move |event: MouseEvent| {
            if event.detail() < 2 {
                remove(&listed);
            }
        };
        view! {
            <li>
                <button on:click=move |_| finish(play.resume_saved(game.clone()))>{label}</button>
                <span class="aside">{details}</span>
                <button class="quiet" aria-label=remove_label on:click=remove_this>
                    {icon("bin")}
                </button>
            </li>
        }
    };
    let list = move || {
        let gone = removed.read().len();
        let mut games = play.saving.all();
        games.retain(|game| !game.is_empty());
        let finished: Vec<_> = games.iter().filter(|game| game.is_finished()).cloned().collect();
        let has_more = games.len() > SHOWN_AT_FIRST && !shows_all.get();
        games.truncate(if has_more { SHOWN_AT_FIRST } else { usize::MAX });
        let undo = (gone > 0).then(|| {
            let text = format!("{} removed.", count(gone as u64, "game"));
            view! { <p class="removed">{text}{button("undo", "Bring back", bring_back)}</p> }
        });
        (gone > 0 || !games.is_empty()).then(|| {
            view! {
                <h3>"Recent games"</h3>
                <ul class="recent">{games.into_iter().map(row).collect_view()}</ul>
                <p class="aside">
                    "Games are kept in this browser only. Safari may delete them if you do not visit for seven days."
                </p>
                <div class="button-row">
                    {undo}
                    {has_more.then(|| button("down", "Show all", move || shows_all.set(true)))}
                    {(finished.len() > 1)
                        .then(|| button("bin", "Remove finished games", move || remove(&finished)))}
                </div>
            }
        })
    };
    list.into_any()
}

/// Such as "Challenge · $43.75 · 5 minutes ago".
fn details(game: &SavedGame) -> String {
    // The first release stored no result. A task is quick to play again, but a scenario may not be.
    let play_again = || {
        let replay = game.replay().ok().filter(|replay| replay.so_far().scenario().is_none())?;
        Some(replay.finish().ok()?.status().result_in_words())
    };
    let parts = [
        game.challenge().map(|it| {
            it.enrolment.map_or("Challenge".into(), |it| format!("Assignment, as {}", it.student))
        }),
        game.result().map(String::from).or_else(play_again),
        (game.saved_at() > 0)
            .then(|| time_ago((now() as u64).saturating_sub(game.saved_at() / 1000))),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join(" · ")
}
