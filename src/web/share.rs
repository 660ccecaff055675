//! Taking a game elsewhere: as a link, as files, or as a frame in another page.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlTextAreaElement;

use super::agents::use_agents;
use super::classroom::HandIn;
use super::files::{download, download_url};
use super::play::use_play;
use super::shell::{Sheet, progress_plot};
use super::widgets::{button, caution, checkbox, icon};
use super::{address, chart};
use crate::analysis::sheet;
use crate::game::{Episode, Link, with_game};

/// Some chat apps cut a message off at about this length.
pub const LONGEST_LINK: usize = 2000;

#[component]
pub fn Share() -> impl IntoView {
    let (play, race) = (use_play(), use_agents().race);
    let link = play.peek(address::share_link);
    let too_long = (link.len() > LONGEST_LINK).then(|| {
        caution("This link is too long for some chats. Send the replay file instead.".into())
    });
    let save_replay = move || {
        play.peek(|game| {
            download(&file_name(game, "json"), "application/json", &game.replay().to_string())
        })
    };
    let save_csv = move || {
        play.peek(|episode| {
            download(
                &file_name(episode, "csv"),
                "text/csv",
                &with_game!(episode, game => sheet::of_game(game)),
            )
        })
    };
    let save_chart = move || {
        play.peek(|game| {
            let caption = format!(
                "{}, seed {}: {}",
                game.title(),
                game.seed(),
                game.standing().result_in_words()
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
            {button("download", "Replay", save_replay)}
            {button("download", "Days as CSV", save_csv)}
            {button("download", "Chart as PNG", save_chart)}
        </div>
        {play.peek(Episode::standing).done.then(|| view! { <h3>"Hand in your result"</h3><HandIn /> })}
        <h3>"For a class or a blog"</h3>
        <div class="button-row">
            {button("flag", "Set a challenge", move || play.sheet.set(Some(Sheet::Challenge)))}
            {button("person", "Class results", move || play.sheet.set(Some(Sheet::Class)))}
            {button("code", "Embed", move || play.sheet.set(Some(Sheet::Embed)))}
        </div>
    }
}

#[component]
pub fn EmbedCode() -> impl IntoView {
    let game = use_play().peek(|episode| match episode.setup().scenario() {
        None if episode.turns().is_empty() => {
            format!("task={}&seed={}", episode.task().id, episode.seed())
        }
        _ => format!("replay={}", Link::write(episode, "")),
    });
    let (choices, hide) = hide_choices(&["tasks"]);
    let code = Signal::derive(move || {
        let source = address::with_settings(&format!("embed=1&{}{game}", hide.get()))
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

/// Tick boxes, and the `hide=…&` that they come to.
pub fn hide_choices(at_first: &[&str]) -> (AnyView, Signal<String>) {
    let parts = [
        ("hint", "Hint"),
        ("undo", "Undo"),
        ("watch", "Watch"),
        ("review", "Review"),
        ("tasks", "Other tasks"),
    ];
    let parts = parts.map(|(name, label)| (name, label, RwSignal::new(at_first.contains(&name))));
    let setting = Signal::derive(move || {
        let names: Vec<&str> = parts
            .iter()
            .filter(|(.., is_hidden)| is_hidden.get())
            .map(|(name, ..)| *name)
            .collect();
        if names.is_empty() { String::new() } else { format!("hide={}&", names.join(",")) }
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
