//! A game on the server that `STORE_ENV_URL` names.
//!
//! Agents decide from a typed `View`, which cannot be rebuilt from an observation. So the game is
//! also played locally on the same seed, and each of the server's replies must agree with it.

use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use serde_json::{Value, json};
use tungstenite::http::Uri;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use super::{llm, variables};
use crate::game::Game;
use crate::sim::registry::SIMULATORS;
use crate::sim::wording::one_line;
use crate::sim::{InputError, View, Wire};

const TIMEOUT: Duration = Duration::from_secs(60);

/// The server's root, as a WebSocket address.
pub struct Address(String);

pub struct Remote {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    url: Uri,
}

impl Address {
    pub fn from_environment() -> Result<Option<Self>, InputError> {
        variables::text("STORE_ENV_URL").map(|url| Self::parse(&url)).transpose()
    }

    /// Accepts the server's root URL, or any simulator's base URL.
    fn parse(url: &str) -> Result<Self, InputError> {
        let refusal = || InputError::new("STORE_ENV_URL must look like http://localhost:8000");
        let (scheme, rest) = url.split_once("://").unwrap_or(("ws", url));
        let scheme = match scheme.to_lowercase().as_str() {
            "http" | "ws" => "ws",
            "https" | "wss" => "wss",
            _ => return Err(refusal()),
        };
        let rest = rest.trim_end_matches('/');
        let rest = rest.strip_suffix("/ws").unwrap_or(rest);
        let is_simulator = |last: &str| SIMULATORS.iter().any(|(name, _)| *name == last);
        let root = rest
            .rsplit_once('/')
            .filter(|(_, last)| is_simulator(last))
            .map_or(rest, |(root, _)| root);
        let address = format!("{scheme}://{root}");
        let is_valid = address.parse::<Uri>().is_ok() && !root.contains(['?', '#', '@']);
        if is_valid { Ok(Self(address)) } else { Err(refusal()) }
    }
}

impl Remote {
    /// Connects, and replays the actions of `game` on the server.
    pub fn join<S: Wire>(address: &Address, game: &Game<S>) -> anyhow::Result<Self> {
        let url: Uri = format!("{}/{}/ws", address.0, S::NAME).parse()?;
        let socket = connect(&url).with_context(|| {
            format!("cannot reach {url}; check STORE_ENV_URL, and that the server is running")
        })?;
        let mut remote = Self { socket, url };

        let replay = game.replay();
        let reset =
            json!({"task": replay["task"], "seed": replay["seed"], "scenario": replay["scenario"]});
        let mut reply = remote.call("reset", &reset)?;
        for action in replay["actions"].as_array().into_iter().flatten() {
            reply = remote.call("step", action)?;
        }
        remote.check(game, reply).map(|()| remote)
    }

    /// Sends the action that was just played in `game`, and checks that the server agrees.
    pub fn follow<S: Wire>(&mut self, game: &Game<S>, action: &Value) -> anyhow::Result<()> {
        let reply = self.call("step", action)?;
        self.check(game, reply)
    }

    fn call(&mut self, kind: &str, data: &Value) -> anyhow::Result<Value> {
        let mut exchange = || -> anyhow::Result<Value> {
            self.socket.send(json!({"type": kind, "data": data}).to_string().into())?;
            loop {
                if let Message::Text(text) = self.socket.read()? {
                    return Ok(serde_json::from_str(&text)?);
                }
            }
        };
        let reply = exchange().with_context(|| format!("lost the server at {}", self.url))?;
        if reply["type"] != "observation" {
            let message = reply["data"]["message"].as_str().unwrap_or("it gave no observation");
            bail!("the server at {} refused the {kind}: {}", self.url, one_line(message));
        }
        Ok(reply["data"].clone())
    }

    fn check<S: Wire>(&self, game: &Game<S>, reply: Value) -> anyhow::Result<()> {
        let mut expected = S::observation(game.view(), game.task(), None);
        expected["reward"] = json!(game.turns().last().map_or(0.0, |turn| turn.reward));
        expected["done"] = json!(game.view().is_over());
        let given = |key: &str| reply["observation"].get(key).unwrap_or(&reply[key]);
        match expected.as_object().into_iter().flatten().find(|(key, value)| given(key) != *value) {
            None => Ok(()),
            Some((key, _)) => Err(anyhow!(
                "the server at {} plays another game: its {key} differs. It needs the same version of {}, and for a custom store no STORE_* sizes",
                self.url,
                game.task().id
            )),
        }
    }
}

impl Drop for Remote {
    /// Waits for the server to close too, which means that its slot is free for the next game.
    fn drop(&mut self) {
        _ = self.socket.close(None);
        while self.socket.read().is_ok() {}
    }
}

fn connect(url: &Uri) -> anyhow::Result<WebSocket<MaybeTlsStream<TcpStream>>> {
    llm::install_cryptography();
    let port = url.port_u16().unwrap_or(if url.scheme_str() == Some("wss") { 443 } else { 80 });
    let mut stream = Err(anyhow!("the host has no address"));
    for address in
        (url.host().unwrap_or_default().trim_matches(['[', ']']), port).to_socket_addrs()?
    {
        stream = stream.or_else(|_| Ok(TcpStream::connect_timeout(&address, TIMEOUT / 6)?));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    Ok(tungstenite::client_tls(url, stream).map_err(|error| anyhow!("{error}"))?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_the_server_gives_its_root() {
        for (url, root) in [
            ("localhost:8000", "ws://localhost:8000"),
            ("http://store/", "ws://store"),
            ("HTTP://h:1/supply/", "ws://h:1"),
            ("https://h/course/store/ws", "wss://h/course"),
            ("ws://[::1]:8000/ws", "ws://[::1]:8000"),
        ] {
            assert_eq!(Address::parse(url).unwrap().0, root);
        }
        for url in ["ftp://h", "http://", "http://h/?a=1", "http://me:secret@h", "http://a b"] {
            assert!(Address::parse(url).is_err(), "{url}");
        }
    }
}
