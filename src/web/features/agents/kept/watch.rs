//! Storing and restoring the Watch panel and its log.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::agent::llm::Usage;
use crate::web::features::agents::fetch::add_usage;
use crate::web::features::agents::moves::Move;
use crate::web::features::agents::watch::Watch;
use crate::web::logic::interface::Panel;

const NOT_KEPT: &str = "This text was not kept over the reload, because the log is very long.";

#[derive(Serialize, Deserialize)]
struct Record {
    is_open: bool,
    has_played: bool,
    agent: String,
    seconds_a_day: f64,
    usage: Option<Usage>,
    moves: Vec<Move>,
    /// Every prompt repeats the rules, so each is stored without the prefix that it shares with the
    /// next one. These are the lengths of those prefixes, latest first.
    shared_bytes: Vec<usize>,
}

pub fn track(watch: Watch) {
    watch.play.interface.panel();
    watch.has_played.track();
    watch.agent.track();
    watch.seconds_a_day.track();
    watch.usage.track();
    watch.moves.track();
}

/// The latest prompts and replies are kept, up to `text_bytes` of them.
pub fn record(watch: Watch, mut text_bytes: usize) -> Option<Value> {
    let (is_open, has_played) =
        (watch.play.interface.panel() == Panel::Watch, watch.has_played.get());
    if !is_open && !has_played {
        return None;
    }
    let (mut moves, mut shared_bytes, mut previous) = (watch.moves.get(), vec![], String::new());
    for exchange in moves.iter_mut().flat_map(|played| &mut played.exchanges).rev() {
        let mut shared = shared_start(&previous, &exchange.prompt);
        let size = exchange.prompt.len() - shared + exchange.reasoning.len() + exchange.reply.len();
        text_bytes = text_bytes.saturating_sub(size);
        if text_bytes == 0 {
            (exchange.prompt, exchange.reasoning) = Default::default();
            (exchange.reply, shared) = (NOT_KEPT.into(), 0);
        }
        let rest = exchange.prompt[shared..].to_owned();
        previous = std::mem::replace(&mut exchange.prompt, rest);
        shared_bytes.push(shared);
    }
    Some(json!(Record {
        is_open,
        has_played,
        agent: watch.agent.get().name().into(),
        seconds_a_day: watch.seconds_a_day.get(),
        usage: watch.usage.get(),
        moves,
        shared_bytes,
    }))
}

pub fn restore(watch: Watch, record: &Value) {
    let Ok(mut record) = Record::deserialize(record) else { return };
    let exchanges = record.moves.iter_mut().flat_map(|played| &mut played.exchanges).rev();
    let mut previous = String::new();
    for (exchange, shared) in exchanges.zip(record.shared_bytes) {
        exchange.prompt.insert_str(0, previous.get(..shared).unwrap_or_default());
        previous.clone_from(&exchange.prompt);
    }

    // The game may have changed while this part of the page was loading.
    let replay = watch.play.game.peek(|episode| episode.replay());
    let first_new_day = watch.moves.read_untracked().first().map_or(u32::MAX, |first| first.day);
    record.moves.retain(|played| {
        let action = &replay["actions"][played.day.saturating_sub(1) as usize];
        played.day < first_new_day && *action == played.chosen.action
    });
    watch.moves.write().splice(..0, record.moves);
    record.usage.into_iter().for_each(|usage| add_usage(watch.usage, usage));

    let is_untouched = watch.play.interface.peek_panel() == Panel::Controls;
    if is_untouched && !watch.has_played.get_untracked() {
        _ = record.agent.parse().map(|agent| watch.agent.set(agent));
        watch.seconds_a_day.set(record.seconds_a_day);
        if record.is_open {
            watch.play.interface.show_panel(Panel::Watch);
        }
    }
    *watch.has_played.write() |= record.has_played;
}

fn shared_start(first: &str, second: &str) -> usize {
    first.chars().zip(second.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
