//! The URL fragment, such as `#task=store/hard&seed=7&theme=dark`. It never reaches a server.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::interface::{DialogKind, Screen, Shade, TeachPage};
use crate::agent::Agent;
use crate::game::assignment::Assignment;
use crate::game::{Challenge, Episode, Link, Part, Replay};
use crate::sim::fields::quoted;
use crate::sim::grocery::Topic;
use crate::sim::{InputError, Seed, registry};

/// What a chat app or a sentence may leave at the end of a link.
const TRAILING: &str = r#") ] } > . , ; : ! & ' " * %3E %22 %5D %29 %20 %E2%80%9D"#;

/// The text after `#`, without the damage that links commonly suffer.
#[derive(Debug, PartialEq)]
pub struct Fragment(String);

/// What a fragment asks for.
#[derive(Default)]
pub struct Address {
    pub game: Option<Replay>,
    /// Whether the link is a replay or a result. That opens as a new game even if it has no moves.
    pub is_replay: bool,
    pub is_challenge: bool,
    pub assignment: Option<Assignment>,
    /// Whether to show the assignment's briefing even to a student who has begun it.
    pub wants_briefing: bool,
    pub teach: Option<TeachPage>,
    pub theme: Option<Shade>,
    pub agent: Option<Agent>,
    /// Where the logs to play back are, relative to the page.
    pub logs: Vec<String>,
    pub dialog: Option<DialogKind>,
    pub hidden: Vec<Part>,
    /// Whose result the game is.
    player: String,
    /// The first name in `hide=` that is no part of the page.
    unknown_part: Option<String>,
    /// The first piece that is not a setting.
    unknown_setting: Option<String>,
}

impl Fragment {
    pub fn new(hash: &str) -> Self {
        let hash = hash.replace("&amp;", "&").replace('?', "&");
        let mut text = hash.trim_start_matches('#');
        while let Some(shorter) = TRAILING.split(' ').find_map(|mark| text.strip_suffix(mark)) {
            text = shorter;
        }
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// This never fails, so that an embed with a broken address is still an embed.
    pub fn asks_to_embed(&self) -> bool {
        self.asks_for_figure()
            || self.settings().any(|setting| ["embed", "embed=1", "embed=true"].contains(&setting))
    }

    pub fn asks_for_figure(&self) -> bool {
        self.settings().any(|setting| setting == "embed=figure")
    }

    /// The value of the last setting with this key.
    pub fn value(&self, key: &str) -> Option<String> {
        let values =
            self.settings().filter_map(|setting| setting.strip_prefix(key)?.strip_prefix('='));
        decode(values.last()?)
    }

    pub fn read(&self) -> Result<Address, InputError> {
        let (mut address, mut task, mut seed) = (Address::default(), None, None);
        for setting in self.settings().filter(|setting| !is_tracker(key_of(setting))) {
            let (key, raw) = setting.split_once('=').unwrap_or((setting, ""));
            let value = decode(raw).ok_or_else(|| {
                InputError::new(format!("{} has a broken % escape", quoted(setting)))
            })?;
            match key {
                "task" => task = Some(value),
                "lesson" => task = Some(task_of_lesson(&value)?),
                "seed" => seed = Some(value.parse::<Seed>()?),
                "replay" | "result" | "challenge" => {
                    let Link { replay, name, student, .. } = Link::read(&value)?;
                    address.game = Some(replay);
                    address.player = if name.is_empty() { student } else { name };
                    address.is_replay = key != "challenge";
                    address.is_challenge |= key == "challenge";
                }
                "assignment" => {
                    let assignment = Assignment::read(&value)?;
                    assignment.opening()?;
                    address.assignment = Some(assignment);
                }
                "as" if value == "challenge" => address.is_challenge = true,
                "theme" => address.theme = Some(value.parse()?),
                "agent" => address.agent = Some(value.parse()?),
                "log" => address.logs.push(value),
                "open" if ["teach", "class"].contains(&&*value) => {
                    address.teach = TeachPage::named(&value)
                }
                "open" => address.dialog = Some(value.parse()?),
                "hide" => address.read_hidden(&value),
                "embed" => {}
                "choice" | "versus" | "product" if self.asks_for_figure() => {}
                _ => _ = address.unknown_setting.get_or_insert(setting.into()),
            }
        }
        // Nobody types a link to a game by hand, so anything unknown in one was added on the way.
        if address.assignment.is_some() {
            return Ok(Address {
                assignment: address.assignment,
                theme: address.theme,
                ..Address::default()
            });
        }
        if address.game.is_some() {
            return Ok(address);
        }
        if let Some(setting) = &address.unknown_setting {
            let known = "task, lesson, seed, replay, result, challenge, assignment, as, theme, agent, log, open, hide and embed";
            let setting = quoted(setting);
            return Err(InputError::new(format!(
                "{setting} is not a setting; the settings are {known}"
            )));
        }
        if task.is_none() && self.asks_for_figure() {
            task = Some(Topic::ALL[0].task_id());
        }
        let first_task = || seed.and(registry::tasks().next()).map(|task| task.id);
        if let Some(task) = task.as_deref().or_else(first_task) {
            address.game = Some(Replay::read(&Episode::start(task, seed)?.replay())?);
        }
        Ok(address)
    }

    /// Names this game. `agent` is dropped, or a reload would hand the player's own game to a bot.
    pub fn with_game(&self, episode: &Episode, challenge: Option<&Challenge>) -> Self {
        let game = match challenge.map(|challenge| &challenge.enrolment) {
            Some(Some(enrolment)) => return self.with_assignment(&enrolment.assignment),
            Some(None) => Some(format!("challenge={}", Link::write(&episode.after(0), ""))),
            None => task_settings(episode),
        };
        self.rewritten(game, &|key| ["theme", "hide"].contains(&key))
    }

    /// A student's ID is never in an address, since students pass addresses on.
    pub fn with_assignment(&self, assignment: &Assignment) -> Self {
        self.rewritten(Some(format!("assignment={}", assignment.write())), &|key| key == "theme")
    }

    pub fn with_logs(&self, addresses: &[String]) -> Self {
        self.rewritten(log_settings(addresses), &|key| ["theme", "hide"].contains(&key))
    }

    pub fn with_hidden(&self, parts: &[Part]) -> Self {
        self.rewritten(hide_setting(parts), &|key| key != "hide")
    }

    pub fn without(&self, setting: &str) -> Self {
        self.rewritten(None, &|key| key != setting)
    }

    /// What is safe to keep of a broken address. Outside an embed `hide` goes too, or some other
    /// game could be mistaken for the challenge that did not open.
    pub fn cleared(&self, is_embedded: bool) -> Self {
        self.rewritten(None, &|key| is_embedded && ["hide", "embed"].contains(&key))
    }

    fn rewritten(&self, first: Option<String>, keeps: &dyn Fn(&str) -> bool) -> Self {
        let kept = self.settings().filter(|setting| keeps(key_of(setting)));
        Self(first.as_deref().into_iter().chain(kept).collect::<Vec<_>>().join("&"))
    }

    fn settings(&self) -> impl Iterator<Item = &str> {
        self.0.split('&').filter(|setting| !setting.is_empty())
    }
}

impl Address {
    /// Asks for the screen of this name too, which the tab showed before a reload.
    pub fn reopen(&mut self, screen: &str) {
        self.teach = self.teach.or(TeachPage::named(screen));
        self.wants_briefing = screen == Screen::BRIEFING;
    }

    /// What to tell the player once the address has been opened.
    pub fn remark(&self) -> Option<String> {
        if let Some(name) = &self.unknown_part {
            let known = Part::names(&Part::ALL).join(", ");
            Some(format!("{} cannot be hidden; these can: {known}.", quoted(name)))
        } else if let Some(setting) = &self.unknown_setting {
            Some(format!("{} is not a setting, and was ignored.", quoted(setting)))
        } else {
            (!self.player.is_empty()).then(|| format!("This is the result of {}.", self.player))
        }
    }

    fn read_hidden(&mut self, list: &str) {
        (self.hidden, self.unknown_part) = (vec![], None);
        for name in list.to_lowercase().split(',').map(str::trim).filter(|name| !name.is_empty()) {
            match Part::named(name) {
                Some(part) => self.hidden.push(part),
                None => _ = self.unknown_part.get_or_insert(name.into()),
            }
        }
    }
}

/// `task=…&seed=…` or `lesson=…&seed=…`, or `None` for a scenario, which is too long for an address.
pub fn task_settings(episode: &Episode) -> Option<String> {
    let is_task = episode.scenario().is_none();
    let (task, seed) = (episode.task(), episode.seed());
    is_task.then(|| match task.topic().filter(|_| task.version == 1) {
        Some(topic) => format!("lesson={}&seed={seed}", topic.name()),
        None => format!("task={}&seed={seed}", task.id),
    })
}

fn task_of_lesson(name: &str) -> Result<String, InputError> {
    let task = Topic::named(&name.to_lowercase()).map(Topic::task_id);
    task.ok_or_else(|| {
        let names = Topic::NAMES.join(", ");
        InputError::new(format!("there is no lesson {}; the lessons are {names}", quoted(name)))
    })
}

/// `log=…` for each address, or `None` if there is none.
pub fn log_settings(addresses: &[String]) -> Option<String> {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let setting = |address: &String| format!("log={}", utf8_percent_encode(address, ESCAPED));
    (!addresses.is_empty()).then(|| Vec::from_iter(addresses.iter().map(setting)).join("&"))
}

/// `hide=…`, or `None` if nothing is hidden.
pub fn hide_setting(parts: &[Part]) -> Option<String> {
    (!parts.is_empty()).then(|| format!("hide={}", Part::names(parts).join(",")))
}

fn key_of(setting: &str) -> &str {
    setting.split_once('=').map_or(setting, |(key, _)| key)
}

/// The library would let a `%` without two hex digits pass, and that is a sign of a cut link.
fn decode(raw: &str) -> Option<String> {
    let is_escape = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    let text = percent_decode_str(raw).decode_utf8().ok()?;
    raw.split('%').skip(1).all(is_escape).then(|| text.into())
}

/// Social sites and mailing tools add these keys to every link that passes through them.
fn is_tracker(key: &str) -> bool {
    ["utm_", "mc_", "_hs", "_g", "igsh", "mkt_tok"].iter().any(|start| key.starts_with(start))
        || key.ends_with("clid")
        || key.ends_with("clkid")
}

#[cfg(test)]
mod tests;
