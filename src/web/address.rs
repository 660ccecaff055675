//! The URL fragment: `#task=store/hard&seed=7&theme=dark`. It never reaches a server.

use leptos::prelude::window;
use wasm_bindgen::JsValue;

use super::embed;
use super::shell::{DialogKind, Shade};
use crate::agent::Agent;
use crate::game::{Episode, Link, Replay};
use crate::sim::fields::quoted;
use crate::sim::{InputError, Seed, registry};

/// What `hide=` can take off the page.
pub const HIDEABLE: [&str; 8] =
    ["hint", "undo", "watch", "review", "tasks", "share", "charts", "guide"];
/// What a chat app or a sentence may leave at the end of a link.
const TRAILING: [&str; 19] = [
    ")",
    "]",
    "}",
    ">",
    ".",
    ",",
    ";",
    ":",
    "!",
    "&",
    "'",
    "\"",
    "*",
    "%3E",
    "%22",
    "%5D",
    "%29",
    "%20",
    "%E2%80%9D",
];

#[derive(Default)]
pub struct Address {
    pub game: Option<Replay>,
    /// Whose result the game is.
    pub player: String,
    /// Whether the game has moves, or should be opened anew even if it has none.
    pub is_replay: bool,
    pub is_challenge: bool,
    pub theme: Option<Shade>,
    pub agent: Option<Agent>,
    pub dialog: Option<DialogKind>,
    pub hidden: Vec<String>,
    /// The first part that is not a setting, where that did not stop the link from opening.
    pub ignored: Option<String>,
}

impl Address {
    pub fn current() -> Result<Self, InputError> {
        let (mut address, mut task, mut seed) = (Self::default(), None, None);
        for part in fragment().split('&').filter(|part| !part.is_empty() && !is_tracker(part)) {
            let shown = quoted(part);
            let (key, raw) = part.split_once('=').unwrap_or((part, ""));
            let value = js_sys::decode_uri_component(raw)
                .map(String::from)
                .map_err(|_| InputError::new(format!("{shown} has a broken % escape")))?;
            match key {
                "task" => task = Some(value),
                "seed" => seed = Some(value.parse::<Seed>()?),
                "replay" | "result" | "challenge" => {
                    let Link { replay, name } = Link::read(&value)?;
                    (address.game, address.player) = (Some(replay), name);
                    address.is_replay = key != "challenge";
                    address.is_challenge |= key == "challenge";
                }
                "as" if value == "challenge" => address.is_challenge = true,
                "theme" => address.theme = Some(value.parse()?),
                "agent" => address.agent = Some(value.parse()?),
                "open" => address.dialog = Some(value.parse()?),
                "hide" => {
                    address.hidden = value
                        .split(',')
                        .map(|name| name.trim().to_lowercase())
                        .filter(|name| !name.is_empty())
                        .collect()
                }
                "embed" => {}
                _ => _ = address.ignored.get_or_insert(part.into()),
            }
        }
        // A link to a game cannot be mistyped, so what follows it was added on the way.
        if let Some(part) = address.ignored.as_ref().filter(|_| address.game.is_none()) {
            let settings =
                "task, seed, replay, result, challenge, as, theme, agent, open, hide and embed";
            let part = quoted(part);
            return Err(InputError::new(format!(
                "{part} is not a setting; the settings are {settings}"
            )));
        }
        let first_task = || seed.and(registry::tasks().next()).map(|task| task.id);
        if let Some(task) = task.as_deref().or_else(first_task).filter(|_| address.game.is_none()) {
            address.game = Some(Replay::read(&Episode::start(task, seed)?.replay())?);
        }
        Ok(address)
    }
}

/// It is read before all else, so that an embed with a broken address still keeps to itself.
pub fn asks_to_embed() -> bool {
    fragment().split('&').any(|part| ["embed", "embed=1", "embed=true"].contains(&part))
}

/// The address of this very page with other settings. Inside a frame it is still the game's own.
pub fn with_settings(settings: &str) -> String {
    let href = window().location().href().unwrap_or_default();
    format!("{}#{settings}", href.split(['#', '?']).next().unwrap_or_default())
}

/// Social sites and mailing tools add these to every link that passes through them.
fn is_tracker(part: &str) -> bool {
    let key = part.split('=').next().unwrap_or_default();
    ["utm_", "mc_", "_hs", "_g", "igsh", "mkt_tok"].iter().any(|start| key.starts_with(start))
        || key.ends_with("clid")
        || key.ends_with("clkid")
}

/// Makes the address name this game, and leaves its other settings alone.
pub fn show(episode: &Episode, is_challenge: bool) {
    let game = if is_challenge {
        Some(format!("challenge={}", Link::write(&episode.after(0), "")))
    } else {
        // A scenario is too long for the address, and a task there would open some other store.
        episode
            .setup()
            .scenario()
            .is_none()
            .then(|| format!("task={}&seed={}", episode.task().id, episode.seed()))
    };
    // An embed saves nothing, so its address must go on saying how it begins. Elsewhere `agent` is
    // dropped, or a reload would hand the player's own game to a bot.
    if !embed::is_embedded() {
        rewrite(game, |key| ["theme", "hide"].contains(&key));
    }
}

pub fn forget(setting: &str) {
    rewrite(None, |key| key != setting);
}

pub fn hide(parts: &[String]) {
    let setting = (!parts.is_empty()).then(|| format!("hide={}", parts.join(",")));
    if !embed::is_embedded() {
        rewrite(setting, |key| key != "hide");
    }
}

/// Takes out of a broken address all that could break it again. Outside an embed `hide` goes too,
/// or some other game would pass for the challenge.
pub fn clear() {
    rewrite(None, |key| embed::is_embedded() && ["hide", "embed"].contains(&key));
}

fn rewrite(first: Option<String>, keeps: impl Fn(&str) -> bool) {
    let fragment = fragment();
    let kept = fragment
        .split('&')
        .filter(|part| !part.is_empty() && keeps(part.split('=').next().unwrap_or_default()));
    let parts: Vec<&str> = first.as_deref().into_iter().chain(kept).collect();
    // Where a frame may not touch its history, the game goes on under the old address.
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(
            &JsValue::NULL,
            "",
            Some(&format!("#{}", parts.join("&"))),
        );
    }
}

fn fragment() -> String {
    let hash =
        window().location().hash().unwrap_or_default().replace("&amp;", "&").replace('?', "&");
    let mut text = hash.trim_start_matches('#');
    while let Some(shorter) = TRAILING.iter().find_map(|mark| text.strip_suffix(mark)) {
        text = shorter;
    }
    text.into()
}
