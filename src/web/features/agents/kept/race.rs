//! Storing and restoring a race, and the ghost (the player's first try at the game).

use leptos::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::agent::Agent;
use crate::agent::llm::{Changes, Client, Endpoint, Key, Limits, Model, Style, Tuning};
use crate::game::Episode;
use crate::web::browser::task::{now, sleep};
use crate::web::features::agents::driver::Driver;
use crate::web::features::agents::race::{Halt, MAX_RIVALS, Race, Rival};

/// A game is replayed in slices of this length, so that a large store does not freeze the page.
const SECONDS_AT_A_TIME: f64 = 0.03;

pub fn track(race: Race) {
    race.runs_ahead.track();
    race.play.game.ghost().track();
    for rival in race.rivals.get() {
        rival.episode.track();
        rival.halt.track();
    }
}

pub fn record(race: Race) -> Option<Value> {
    let rivals: Vec<Value> = race.rivals.get().into_iter().filter_map(record_rival).collect();
    let ghost = race.play.game.ghost().read().as_ref().map(actions_of);
    (!rivals.is_empty() || ghost.is_some())
        .then(|| json!({"rivals": rivals, "runs_ahead": race.runs_ahead.get(), "ghost": ghost}))
}

/// A log is not kept, since it can be opened again.
fn record_rival(rival: Rival) -> Option<Value> {
    let mut record = match &*rival.driver.read_value() {
        Driver::Bot(bot) => json!({"agent": bot.name()}),
        Driver::Log(_) => return None,
        Driver::Model(model) => {
            let (client, limits) = (&model.client, model.client.asked_limits());
            json!({
                "agent": Agent::Llm.name(),
                "url": client.endpoint().base_url(),
                "name": client.model(),
                "needs_key": rival.needs_key || client.has_key(),
                "style": model.style,
                "max_tokens": limits.max_tokens,
                "timeout": limits.timeout_seconds,
                "json_schema": limits.enforces_schema,
                "tuning": client.tuning(),
                "changes": client.changes(),
                "notes": rival.notes.get_value(),
            })
        }
    };
    record["actions"] = actions_of(&rival.episode.read());
    if let Some(Halt::Stopped(cause)) = rival.halt.get() {
        record["stopped"] = cause.into();
    }
    Some(record)
}

fn actions_of(episode: &Episode) -> Value {
    episode.replay()["actions"].take()
}

pub async fn restore_rivals(race: Race, record: &Value) {
    let mut rivals = vec![];
    for rival in record["rivals"].as_array().into_iter().flatten().take(MAX_RIVALS) {
        let restored = driver_in(rival).zip(play_again(race, &rival["actions"]).await);
        rivals.extend(restored.map(|(driver, episode)| (rival, driver, episode)));
    }
    if rivals.is_empty() {
        return;
    }
    race.end();
    race.runs_ahead.set(record["runs_ahead"] == true);
    for (record, driver, episode) in rivals {
        let waits = matches!(driver, Driver::Model(_)) && !episode.status().done;
        let halt = waits.then(|| {
            record["stopped"].as_str().map_or(Halt::Reloaded, |cause| Halt::Stopped(cause.into()))
        });
        let rival = race.new_rival(driver.name(), driver, episode);
        rival.notes.set_value(record["notes"].as_str().unwrap_or_default().into());
        rival.halt.set(halt);
        race.rivals.write().push(Rival { needs_key: record["needs_key"] == true, ..rival });
    }
}

pub async fn restore_ghost(race: Race, record: &Value) {
    if let Some(ghost) = play_again(race, &record["ghost"]).await {
        race.play.game.show_ghost(ghost);
    }
}

/// The bot or model in a stored record. A model is restored without its key.
fn driver_in(record: &Value) -> Option<Driver> {
    if let Agent::Bot(bot) = record["agent"].as_str()?.parse().ok()? {
        return Some(Driver::Bot(bot));
    }
    let whole = |name: &str| u32::try_from(record[name].as_u64()?).ok();
    let limits = Limits {
        max_tokens: whole("max_tokens")?,
        timeout_seconds: whole("timeout")?,
        enforces_schema: record["json_schema"] == true,
    };
    let endpoint = Endpoint::parse(record["url"].as_str()?).ok()?;
    let client = Client::new(endpoint, Key::default(), record["name"].as_str()?, limits).ok()?;
    let mut client =
        client.tuned(Tuning::deserialize(&record["tuning"]).unwrap_or_default()).ok()?;
    client.adopt(&Changes::deserialize(&record["changes"]).ok()?);
    Some(Driver::Model(Box::new(Model::new(client, Style::deserialize(&record["style"]).ok()?))))
}

async fn play_again(race: Race, actions: &Value) -> Option<Episode> {
    let actions = actions.as_array()?;
    let (mut episode, mut start) = (race.play.game.peek(|episode| episode.after(0)), now());
    for action in actions {
        episode.try_step(action).ok()?;
        if now() - start > SECONDS_AT_A_TIME {
            sleep(0.0).await;
            start = now();
        }
    }
    Some(episode)
}
