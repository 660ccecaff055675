//! Running a class with links alone: a challenge goes out, and results come back.

mod qr;
mod results;

use leptos::prelude::*;

pub use results::ClassResults;

use super::address;
use super::files::download;
use super::play::{PLAYER_NAME, use_play};
use super::share::{Copyable, LONGEST_LINK, download_game, hide_choices, hide_setting};
use super::shell::DialogKind;
use super::storage;
use super::widgets::{button, caution};
use crate::game::{Link, MAX_NAME_CHARS, saves};

#[component]
pub fn Challenge() -> impl IntoView {
    let play = use_play();
    let opening = play.peek(|episode| episode.after(0));
    let game = Link::write(&opening, "");
    let (choices, hide) = hide_choices(play, &["hint", "undo", "watch", "tasks"]);
    // The game comes last, so that a link which is cut short is refused and does not just lose `hide`.
    let link = Signal::derive(move || {
        address::with_settings(&format!("{}challenge={game}", hide_setting(&hide.get())))
    });
    let heading = format!("{}, seed {}", opening.title(), opening.seed());
    let as_file = move || {
        let save = button("download", "Download the challenge", move || {
            let opening = play.peek(|episode| episode.after(0));
            download_game(&opening, Some(saves::Challenge::new(&opening, hide.get_untracked())));
        });
        let advice = "This store is too large for a QR code. Hand out the link or this file. Students open the file from the menu.";
        (caution(advice.into()), save).into_any()
    };
    view! {
        <p>"Everyone plays "<b>{heading}</b>" from its start with the same luck, and ends with a result link to send you."</p>
        {choices}
        <Copyable label="Challenge link" text=link />
        {move || qr::code(&link.get()).unwrap_or_else(as_file)}
        <div class="button-row">{button("person", "Class results", move || play.dialog.set(Some(DialogKind::Class)))}</div>
    }
}

/// The way back to finished attempts at the challenge on screen, whose menu may be hidden.
#[component]
pub fn FinishedAttempts() -> impl IntoView {
    let play = use_play();
    let challenge = untrack(|| play.challenge())?;
    let saves = play.saves.read_value();
    let shown_slot = saves.on_screen().and_then(|game| game.slot.as_ref());
    let mut attempts = saves.all();
    attempts.retain(|game| {
        let is_attempt = game.challenge().is_some_and(|other| other.is_same(&challenge));
        is_attempt && game.is_finished() && game.slot.as_ref() != shown_slot
    });
    let way_back = move |game: saves::SavedGame| {
        let label = format!("Go back to {}", game.result().unwrap_or("this attempt"));
        let go_back = move |_| {
            play.dialog.set(None);
            if let Err(error) = play.resume_saved(game.clone()) {
                play.fail(format!("Not opened: {error}."));
            }
        };
        view! { <button on:click=go_back>{label}</button> }
    };
    (!attempts.is_empty()).then(|| {
        view! {
            <h3>"Your finished attempts"</h3>
            <div class="button-row">{attempts.into_iter().map(way_back).collect_view()}</div>
        }
    })
}

/// Turns the finished game into a link under the player's name.
#[component]
pub fn HandIn() -> impl IntoView {
    let play = use_play();
    let name = play.player_name;
    let keep_name = move |event| {
        name.set(event_target_value(&event));
        storage::set_tab_value(PLAYER_NAME, &name.read_untracked());
    };
    let link = Memo::new(move |_| {
        address::with_settings(&format!(
            "result={}",
            play.peek(|episode| Link::write(episode, &name.read()))
        ))
    });
    let as_file = move || {
        button("download", "Download it as a file", move || {
            download("result.txt", "text/plain", &link.read_untracked())
        })
    };
    view! {
        <div class="fields">
            <label class="wide">"Your name, for a result link to send your teacher"
                <input autocomplete="name" maxlength=MAX_NAME_CHARS.to_string() prop:value=name on:input=keep_name />
            </label>
        </div>
        <Show when=move || !name.read().trim().is_empty()>
            <Copyable label="Result link" text=link.into() />
            {move || (link.read().len() > LONGEST_LINK).then(as_file)}
        </Show>
    }
}
