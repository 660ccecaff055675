//! Checks that each parser must pass on any input. `scripts/fuzz` searches for inputs that fail
//! them, and the tests try a few thousand.

mod examples;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::agent::llm::{
    Client, Endpoint, Key, Limits, Memory, Model, Request, Response, Style, Transport,
    TransportError,
};
use crate::agent::{Bot, BotOptions, Playable};
use crate::analysis::class::Class;
use crate::analysis::gradebook::Gradebook;
use crate::analysis::log::Log;
use crate::analysis::{Coach, Hint, csv};
use crate::game::{Episode, Format, Game, Link, Suspended, file, seal, with_game};
use crate::server;
use crate::sim::catalogue::{Choices, Table, VARIANT};
use crate::sim::registry::{AnySetup, first_tasks};

/// One parser under test.
pub struct Target {
    /// Panics if the parser does, or if what it accepts cannot be used.
    pub check: fn(&[u8]),
    /// Good inputs to start from.
    pub examples: fn() -> Vec<Vec<u8>>,
}

/// A link. The bytes are given a valid checksum first, since random input would never have one.
pub const LINK: Target = Target { check: link, examples: examples::links };
/// A file that holds a game, or an agent's log.
pub const REPLAY: Target = Target { check: replay, examples: examples::replays_and_logs };
/// A scenario in JSON.
pub const SCENARIO: Target = Target { check: scenario, examples: examples::scenarios };
/// A product list, read first with guessed columns and then with columns that its bytes choose.
pub const CSV: Target = Target { check: product_list, examples: examples::catalogues };
/// A model's reply. The first byte picks the simulator and the HTTP status. The rest is used as the
/// body of the first response, and as the model's answer in all later ones.
pub const LLM_REPLY: Target = Target { check: llm_reply, examples: examples::replies };
/// The first byte picks the simulator, and each line is a frame on one socket.
pub const FRAME: Target = Target { check: frames, examples: examples::frames };

const KEY: &str = "sk-fuzz-0123456789";
const QUICK: BotOptions = BotOptions { budget: 1, without: crate::agent::Without::one(None) };

fn link(bytes: &[u8]) {
    for format in [Format::Game, Format::Classwork] {
        if let Ok(episode) = Link::play(&seal(format, bytes)) {
            assert_survives_storage(&episode);
        }
    }
    if let Ok(class) = Class::from_text(&file::decode_loosely(bytes), None, |_| {}) {
        class.to_csv();
    }
    _ = Suspended::read(&String::from_utf8_lossy(bytes), Episode::start("easy", None).unwrap());
}

/// Whatever is read as a gradebook is refused, or gets its mark.
fn gradebook(bytes: &[u8]) {
    static CLASS: LazyLock<Class> = LazyLock::new(examples::marked_class);
    let text = file::decode_loosely(bytes);
    if let Ok(filled) = Gradebook::read(&text).and_then(|it| it.filled(&CLASS, "Week 1", None)) {
        assert!(filled.text.contains("100"));
    }
}

fn replay(bytes: &[u8]) {
    if let Ok(episode) = file::read_game(bytes) {
        assert_survives_storage(&episode);
    }
    if let Ok(log) = Log::read(&file::decode_loosely(bytes)) {
        assert_eq!(Log::read(&log.to_json().to_string()).unwrap().result(), log.result());
    }
}

fn scenario(bytes: &[u8]) {
    if let Ok(json) =
        file::read_text(bytes).and_then(|text| file::read_document(&text, &mut vec![]))
    {
        assert_playable(&json);
    }
}

fn product_list(bytes: &[u8]) {
    gradebook(bytes);
    scenario(bytes);
    let table = Table::parse(&file::decode_loosely(bytes), &[]);
    let guess =
        if bytes.len().is_multiple_of(2) { Choices::guess } else { Choices::guess_for_grocery };
    let (mut choices, width) = (guess(&table), table.headings.len());
    let missing: Vec<_> = choices.missing().map(|(field, _)| field).collect();
    for (field, byte) in missing.into_iter().chain([VARIANT]).zip(bytes.iter().rev()) {
        let unused: Vec<_> = (0..width).filter(|&at| choices.fields[at].is_none()).collect();
        if let Some(&column) = unused.get(usize::from(*byte) % 2) {
            choices.set(column, Some(field));
        }
    }
    choices.ties.clear();
    choices.decimal_mark = [None, Some('.'), Some(',')][bytes.len() % 3];
    if let Ok(json) = table.read_what_fits(&choices, &mut vec![]) {
        AnySetup::from_scenario(&json, &mut vec![]).expect("a list that is read has been checked");
    }
}

fn assert_playable(json: &Value) {
    fn choose<S: Coach>(game: &Game<S>, bot: Bot) -> Value {
        Hint::of_bot(game.position(), Bot::Heuristic);
        json!(bot.act::<S>(game.view(), QUICK, game.position().bot_seed()))
    }
    let Ok(setup) = AnySetup::from_scenario(json, &mut vec![]) else { return };
    let mut episode = Episode::new(setup, None);
    for bot in [Bot::Random, Bot::Heuristic, Bot::Planner, Bot::Random] {
        if !episode.status().done {
            let reward =
                episode.try_step(&with_game!(&episode, game => choose(game, bot))).unwrap();
            // Only the grocery's reward, which is a day's profit, has no bounds.
            let is_bounded = (0.0..=1.0).contains(&reward) || episode.task().sim == "grocery";
            assert!(
                is_bounded && reward.is_finite() && (0.0..=1.0).contains(&episode.status().score)
            );
        }
    }
    with_game!(&episode, game => (csv::of_game(game), csv::of_sales(game)));
    assert_survives_storage(&episode);
}

fn assert_survives_storage(episode: &Episode) {
    let saved = file::read_game(episode.replay().to_string().as_bytes()).unwrap();
    let linked = Link::play(&Link::write(episode, "")).unwrap();
    for copy in [saved, linked] {
        assert_eq!((copy.replay(), copy.observation()), (episode.replay(), episode.observation()));
    }
}

/// A fake endpoint that gives `first` once, and then always answers with `content`.
struct FakeTransport {
    first: Cell<Option<Response>>,
    content: String,
}

impl Transport for FakeTransport {
    const IS_BROWSER: bool = false;

    async fn post(&self, _: &Request) -> Result<Response, TransportError> {
        let body = || json!({"choices": [{"message": {"content": self.content}}]}).to_string();
        Ok(self.first.take().unwrap_or_else(|| Response {
            status: 200,
            body: body(),
            retry_after: None,
        }))
    }

    async fn pause(&self, seconds: f64, cause: &str) {
        assert!(std::time::Duration::try_from_secs_f64(seconds).is_ok());
        assert!(!cause.contains(KEY));
    }

    fn now(&self) -> f64 {
        1e9
    }
}

fn llm_reply(bytes: &[u8]) {
    fn decide<S: Playable>(game: &Game<S>, transport: &FakeTransport) {
        let (endpoint, key) =
            (Endpoint::parse("http://localhost").unwrap(), Key::parse(KEY).unwrap());
        let client = Client::new(endpoint, key, "m", Limits::default()).unwrap();
        let decided = pollster::block_on(
            Model::new(client, Style { notes: true, ..Style::default() }).decide::<S>(
                game.view(),
                game.task(),
                &mut Memory::default(),
                transport,
            ),
        );
        assert!(!format!("{decided:?}").contains(KEY));
        if let Ok(decision) = decided {
            S::guard(game.view(), &decision.action);
            assert!(game.clone().step(decision.action).is_ok());
        }
    }
    let Some((setup, variant, text)) = split(bytes) else { return };
    let status = [200, 400, 401, 429, 500][variant % 5];
    let first =
        Response { status, body: text.clone(), retry_after: text.lines().last().map(String::from) };
    let transport = FakeTransport { first: Cell::new(Some(first)), content: text };
    with_game!(&Episode::new(setup, None), game => decide(game, &transport));
}

fn frames(bytes: &[u8]) {
    let Some((setup, _, text)) = split(bytes) else { return };
    for reply in server::testing::replies_to(setup, &Vec::from_iter(text.lines())) {
        let reply: Value = serde_json::from_str(&reply).unwrap();
        assert!(reply["type"].is_string() && reply["data"].is_object());
    }
}

/// Splits the input into a simulator and a spare number, both from the first byte, and the text.
fn split(bytes: &[u8]) -> Option<(AnySetup, usize, String)> {
    let ((&first, rest), count) = (bytes.split_first()?, first_tasks().count());
    let setup = first_tasks().nth(usize::from(first) % count)?;
    Some((setup, usize::from(first) / count, String::from_utf8_lossy(rest).into()))
}
