//! Taking a game elsewhere: as a link, as files, or as a frame in another page.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlTextAreaElement;

use super::agents::use_agents;
use super::classroom::{FinishedAttempts, HandIn};
use super::files::{download, download_url};
use super::play::{Play, use_play};
use super::shell::{DialogKind, progress_plot};
use super::widgets::{button, caution, checkbox, icon};
use super::{address, chart};
use crate::analysis::csv;
use crate::game::saves::Challenge;
use crate::game::{Episode, Link, with_game};

/// Some chat apps cut a message off at about this length.
pub const LONGEST_LINK: usize = 2000;

/// A link to the game on screen. A challenge stays one, with the same parts hidden.
pub fn link(play: Play) -> String {
    let challenge = untrack(|| play.challenge());
    let settings = challenge.map(|challenge| hide_setting(&challenge.hidden) + "as=challenge&");
    let game = play.peek(|episode| Link::write(episode, ""));
    address::with_settings(&format!("{}replay={game}", settings.unwrap_or_default()))
}

pub fn download_replay(play: Play) {
    play.peek(|episode| download_game(episode, untrack(|| play.challenge())));
}

pub fn download_game(episode: &Episode, challenge: Option<Challenge>) {
    let mut replay = episode.replay();
    challenge.inspect(|challenge| challenge.write(&mut replay));
    download(&file_name(episode, "json"), "application/json", &replay.to_string());
}

/// The `hide=…&` of an address, or nothing.
pub fn hide_setting(parts: &[String]) -> String {
    if parts.is_empty() { String::new() } else { format!("hide={}&", parts.join(",")) }
}

#[component]
pub fn Share() -> impl IntoView {
    let (play, race) = (use_play(), use_agents().race);
    let link = link(play);
    let too_long = (link.len() > LONGEST_LINK).then(|| {
        caution("This link is too long for some chats. Send the replay file instead.".into())
    });
    let save_csv = move || {
        play.peek(|episode| {
            download(
                &file_name(episode, "csv"),
                "text/csv",
                &with_game!(episode, game => csv::of_game(game)),
            )
        })
    };
    let save_chart = move || {
        play.peek(|game| {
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
            {button("download", "Chart as PNG", save_chart)}
        </div>
        {play.peek(Episode::status).done.then(|| view! { <h3>"Hand in your result"</h3><HandIn /> })}
        <FinishedAttempts />
        <h3>"For a class or a blog"</h3>
        <div class="button-row">
            {button("flag", "Set a challenge", move || play.dialog.set(Some(DialogKind::Challenge)))}
            {button("person", "Class results", move || play.dialog.set(Some(DialogKind::Class)))}
            {button("code", "Embed", move || play.dialog.set(Some(DialogKind::Embed)))}
        </div>
    }
}

#[component]
pub fn EmbedCode() -> impl IntoView {
    let play = use_play();
    let game = play.peek(|episode| match episode.setup().scenario() {
        None if episode.turns().is_empty() => {
            format!("task={}&seed={}", episode.task().id, episode.seed())
        }
        _ => format!("replay={}", Link::write(episode, "")),
    });
    let (choices, hide) = hide_choices(play, &["tasks"]);
    let code = Signal::derive(move || {
        let source =
            address::with_settings(&format!("embed=1&{}{game}", hide_setting(&hide.get())))
                .replace('&', "&amp;")
                .replace('"', "%22");
        format!(
            "<iframe src=\"{source}\" title=\"Store Manager\" loading=\"lazy\" sandbox=\"allow-scripts allow-same-origin allow-downloads\" style=\"width:100%;height:760px;border:0\"></iframe>\n{RESIZER}"
        )
    });
    view! {
        <p>"Paste this into your page. Readers start from the game as it stands now."</p>
        {choices}
        <Copyable label="HTML" text=code />
    }
}

const RESIZER: &str = "<script>addEventListener(\"message\", ({source, data}) => { for (const frame of document.querySelectorAll(\"iframe\")) if (frame.contentWindow === source && data?.type === \"store-manager\" && data.height) frame.style.height = data.height + \"px\" })</script>";

/// Tick boxes, and the parts that they hide. What the present challenge hides is ticked too.
pub fn hide_choices(play: Play, at_first: &[&str]) -> (AnyView, Signal<Vec<String>>) {
    let by_challenge =
        untrack(|| play.challenge()).map(|challenge| challenge.hidden).unwrap_or_default();
    let is_ticked = |name| at_first.contains(&name) || by_challenge.iter().any(|part| part == name);
    let parts = [
        ("hint", "Hint"),
        ("undo", "Undo"),
        ("watch", "Watch"),
        ("review", "Review"),
        ("tasks", "Other tasks"),
    ];
    let parts = parts.map(|(name, label)| (name, label, RwSignal::new(is_ticked(name))));
    let setting = Signal::derive(move || {
        let ticked = parts.iter().filter(|(.., is_hidden)| is_hidden.get());
        ticked.map(|(name, ..)| String::from(*name)).collect()
    });
    let boxes = parts.map(|(_, label, is_hidden)| checkbox(label, is_hidden));
    (view! { <div class="button-row" role="group" aria-label="Hide"><b class="check">"Hide:"</b>{boxes}</div> }.into_any(), setting)
}

/// Text with a button that copies it. Where the clipboard is out of reach, the text is left selected.
#[component]
pub fn Copyable(label: &'static str, text: Signal<String>) -> impl IntoView {
    let (field, caption) = (NodeRef::<leptos::html::Textarea>::new(), RwSignal::new("Copy"));
    Effect::watch(move || text.track(), move |(), _, _| caption.set("Copy"), false);
    let copy = move |_| {
        field.get_untracked().as_ref().map(HtmlTextAreaElement::select);
        let clipboard =
            Some(window().navigator().clipboard()).filter(|clipboard| !clipboard.is_undefined());
        let written =
            clipboard.map(|clipboard| JsFuture::from(clipboard.write_text(&text.read_untracked())));
        spawn_local(async move {
            let is_copied = async { written?.await.ok() }.await.is_some();
            caption.try_set(if is_copied { "Copied" } else { "Selected: copy it" });
        });
    };
    view! {
        <div class="copyable">
            <textarea node_ref=field aria-label=label rows="2" readonly prop:value=text />
            <button class="primary" aria-live="polite" on:click=copy>{icon("copy")}{caption}</button>
        </div>
    }
}

pub fn file_name(episode: &Episode, extension: &str) -> String {
    format!("{}-{}.{extension}", episode.task().id.replace('/', "-"), episode.seed())
}
