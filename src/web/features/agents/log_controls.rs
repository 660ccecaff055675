//! The Watch panel's controls for logs: opening one, saving one, and moving through one.

use leptos::prelude::*;

use super::context::Agents;
use super::moves::log_of;
use super::playback;
use crate::game::file;
use crate::web::browser::download::download;
use crate::web::ui::file_button::limited_file_button;
use crate::web::ui::widgets::button;

pub fn open_and_save(agents: Agents) -> impl IntoView {
    let (watch, play) = (agents.watch, agents.watch.play);
    let open = move |name: &str, text: file::Text| playback::open_file(agents, name, &text.content);
    let finish = move |outcome| {
        if let Err(error) = outcome {
            // The next move would take the message away.
            watch.pause();
            play.interface.fail(format!("Not opened: {error}."));
        }
    };
    let save = move || {
        if let Some(log) = play.game.peek(|episode| log_of(episode, &watch.moves.read_untracked()))
        {
            let text = log.to_json().to_string();
            download(&format!("{}.json", log.file_stem()), "application/json", &text);
            watch.saved_revision.set_value(Some(play.game.revision()));
        }
    };
    let can_save = move || watch.moves.read().iter().any(|played| played.settings.is_some());
    view! {
        {limited_file_button("Open a log", file::MAX_LOG_BYTES, open, finish)}
        <Show when=can_save>{button("download", "Save log", save)}</Show>
    }
}

/// A slider over the days of the log on the board.
pub fn scrubber(agents: Agents) -> impl IntoView {
    let (watch, game) = (agents.watch, agents.watch.play.game);
    let last = move || watch.logs.read().first().map_or(0, |log| log.moves.len());
    let go =
        move |event| _ = event_target_value(&event).parse().map(|day| playback::go_to(agents, day));
    view! {
        <Show when=move || watch.has_log()>
            <input
                type="range"
                min="0"
                max=move || last().to_string()
                aria-label="Moves of the log played"
                prop:value=move || game.status().step.to_string()
                on:input=go
            />
        </Show>
    }
}
