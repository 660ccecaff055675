//! The URL fragment: `#task=store/hard&seed=7&theme=dark`. It never reaches a server.

use leptos::prelude::window;
use wasm_bindgen::JsValue;

use super::shell::Shade;
use crate::agent::Agent;
use crate::game::Episode;
use crate::sim::fields::excerpt;
use crate::sim::{InputError, Seed, registry};

pub struct Address {
    /// The opening of the game that the address names, if it names one.
    pub game: Option<Episode>,
    pub theme: Option<Shade>,
    pub agent: Option<Agent>,
}

impl Address {
    pub fn current() -> Result<Self, InputError> {
        let (mut task, mut seed, mut theme, mut agent) = (None, None, None, None);
        for part in fragment().split('&').filter(|part| !part.is_empty()) {
            let quoted = excerpt(&part.into());
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            let value = js_sys::decode_uri_component(value)
                .map(String::from)
                .map_err(|_| InputError(format!("{quoted} has a broken % escape")))?;
            match key {
                "task" => task = Some(value),
                "seed" => {
                    seed =
                        Some(value.parse::<Seed>().map_err(|error| InputError(error.to_string()))?)
                }
                "theme" => theme = Some(value.parse()?),
                "agent" => agent = Some(value.parse()?),
                _ => {
                    return Err(InputError(format!(
                        "{quoted} is not a setting; the settings are task, seed, theme and agent"
                    )));
                }
            }
        }
        let first_task = || seed.and(registry::tasks().next()).map(|task| task.id);
        let game = task.as_deref().or_else(first_task).map(|task| Episode::start(task, seed));
        Ok(Self { game: game.transpose()?, theme, agent })
    }
}

/// Makes the address name this game, and leaves its other settings alone.
pub fn show(episode: &Episode) {
    // A scenario is too long for the address, and a task there would open some other store.
    let is_task = episode.setup().scenario().is_none();
    let game = is_task.then(|| format!("task={}&seed={}", episode.task().id, episode.seed()));
    rewrite(game, &["task", "seed"]);
}

pub fn forget(key: &str) {
    rewrite(None, &[key]);
}

pub fn clear() {
    write("");
}

fn rewrite(first: Option<String>, dropped: &[&str]) {
    let fragment = fragment();
    let is_kept =
        |part: &&str| part.split_once('=').is_some_and(|(key, _)| !dropped.contains(&key));
    let parts: Vec<&str> =
        first.as_deref().into_iter().chain(fragment.split('&').filter(is_kept)).collect();
    write(&parts.join("&"));
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

fn write(fragment: &str) {
    // Where a frame may not touch its history, the game goes on under the old address.
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#{fragment}")));
    }
}
