//! Taking a game elsewhere: as a link, as files, or as a frame in another page.

use leptos::prelude::*;

use super::agents::{embed_settings, use_agents};
use super::classroom::{FinishedAttempts, HandIn};
use super::export::{LONGEST_LINK, download_replay, file_name, hide_choices, link};
use super::progress_charts::progress_plot;
use crate::analysis::csv;
use crate::game::{Episode, Link, Part, with_game};
use crate::web::browser::download::{download, download_url};
use crate::web::browser::location;
use crate::web::logic::address::{hide_setting, task_settings};
use crate::web::logic::interface::{DialogKind, TeachPage};
use crate::web::state::use_play;
use crate::web::ui::chart;
use crate::web::ui::copyable::Copyable;
use crate::web::ui::widgets::{button, caution};

#[component]
pub fn Share() -> impl IntoView {
    let (play, race) = (use_play(), use_agents().race);
    let link = link(play);
    let too_long = (link.len() > LONGEST_LINK).then(|| {
        caution("This link is too long for some chats. Send the replay file instead.".into())
    });
    let save_csv = move || {
        play.game.peek(|episode| {
            download(
                &file_name(episode, "csv"),
                "text/csv",
                &with_game!(episode, game => csv::of_game(game)),
            )
        })
    };
    let has_sales = play
        .game
        .peek(|episode| with_game!(&episode.after(1), game => csv::of_sales(game)).is_some());
    let save_sales = move || {
        play.game.peek(|episode| {
            let text = with_game!(episode, game => csv::of_sales(game)).unwrap_or_default();
            download(&file_name(episode, "sales.csv"), "text/csv", &text)
        })
    };
    let save_chart = move || {
        play.game.peek(|game| {
            let caption = format!(
                "{}, seed {}: {}",
                game.title(),
                game.seed(),
                game.status().result_in_words()
            );
            _ = chart::picture(&untrack(|| progress_plot(game, race)), &caption)
                .map(|url| download_url(&file_name(game, "png"), &url));
        });
    };
    view! {
        <p>"The link holds the whole game, move by move. Nothing is stored on a server."</p>
        <Copyable label="Link to this game" text=Signal::stored(link) />
        {too_long}
        <h3>"Download"</h3>
        <div class="button-row">
            {button("download", "Replay", move || download_replay(play))}
            {button("download", "Days as CSV", save_csv)}
            {has_sales.then(|| button("download", "Sales as CSV", save_sales))}
            {button("download", "Chart as PNG", save_chart)}
        </div>
        {play
            .game
            .peek(Episode::status)
            .done
            .then(|| {
                view! {
                    <h3>"Hand in your result"</h3>
                    <HandIn />
                }
            })}
        <FinishedAttempts />
        <h3>"For a class or a blog"</h3>
        <div class="button-row">
            {button(
                "flag",
                "Set a challenge",
                move || play.interface.open_dialog(DialogKind::Challenge),
            )} {button("person", "Class results", move || play.interface.teach(TeachPage::Results))}
            {button("code", "Embed", move || play.interface.open_dialog(DialogKind::Embed))}
        </div>
    }
}

#[component]
pub fn EmbedCode() -> impl IntoView {
    let play = use_play();
    let game = play.game.peek(|episode| {
        let by_name = task_settings(episode).filter(|_| episode.turns().is_empty());
        by_name.unwrap_or_else(|| format!("replay={}", Link::write(episode, "")))
    });
    let logs = embed_settings(use_agents());
    let advice = match &logs {
        None => "Paste this into your page. Readers start from the game as it stands now.",
        Some((_, false)) => {
            "Paste this into your page. Readers watch the log play, with its reasoning."
        }
        Some((_, true)) => {
            "Publish each log's file beside your own copy of this game, and paste this into your page. Readers watch it play, with its reasoning."
        }
    };
    let game = logs.map_or(game, |(settings, _)| settings);
    let (choices, hide) = hide_choices(play, &[Part::Tasks]);
    let figure = play.game.peek(|episode| episode.task().topic().and(task_settings(episode))).map(
        |lesson| {
            let code = frame(
                &location::link_to(&format!("embed=figure&versus=formula&{lesson}")),
                FIGURE_HEIGHT,
            );
            view! {
                <h3>"As a figure"</h3>
                <p>
                    "One lever and one chart, with no script. In the address, versus= can be formula, usual or a number, and choice= sets where the lever starts."
                </p>
                <Copyable label="HTML of the figure" text=Signal::stored(code) />
                <h3>"As the whole lesson"</h3>
            }
        },
    );
    let code = Signal::derive(move || {
        let hide = hide_setting(&hide.get()).map(|setting| setting + "&").unwrap_or_default();
        format!("{}\n{RESIZER}", frame(&location::link_to(&format!("embed=1&{hide}{game}")), 760))
    });
    view! {
        {figure}
        <p>{advice}</p>
        {choices}
        <Copyable label="HTML" text=code />
    }
}

fn frame(address: &str, height: u32) -> String {
    let source = address.replace('&', "&amp;").replace('"', "%22");
    format!(
        "<iframe src=\"{source}\" title=\"Store Manager\" loading=\"lazy\" sandbox=\"allow-scripts allow-same-origin allow-downloads allow-popups\" style=\"width:100%;height:{height}px;border:0\"></iframe>"
    )
}

/// As in the stylesheet.
const FIGURE_HEIGHT: u32 = 500;
const RESIZER: &str = "<script>addEventListener(\"message\", ({source, data}) => { for (const frame of document.querySelectorAll(\"iframe\")) if (frame.contentWindow === source && data?.type === \"store-manager\" && data.height) frame.style.height = data.height + \"px\" })</script>";
