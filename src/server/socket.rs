//! The WebSocket: one private episode, and exactly one reply to each frame.

use std::error::Error as _;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseCode, CloseFrame, Message, WebSocket, close_code};
use axum::extract::{self, RawQuery, WebSocketUpgrade};
use axum::response::Response;
use tokio::time::{sleep, timeout};
use tracing::debug;

use super::dialect::Dialect;
use super::fault::Fault;
use super::frames::{Request, answer};
use super::host::Host;
use super::lanes::Lane;
use super::session::Session;
use super::settings::MAX_MESSAGE_BYTES;
use crate::sim::Wire;

/// The library's default of 128 kB for each socket would be most of a full server's memory.
const READ_BUFFER_BYTES: usize = 2048;
/// A client that stops reading loses its slot once a reply has waited this long to be sent.
const SEND_TIMEOUT: Duration = Duration::from_secs(60);
/// How long a closing socket waits for its client to read the reason.
const LINGER: Duration = Duration::from_secs(1);

/// How a socket ends.
enum Ending {
    Lost,
    Closed(CloseCode),
    Faulted(Fault),
}

pub async fn accept<D: Dialect>(
    extract::State(host): extract::State<Arc<Host<D>>>,
    RawQuery(query): RawQuery,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Fault> {
    let upgrade = upgrade
        .map_err(|refusal| Fault::Http(refusal.status(), "/ws is a WebSocket".into()))?
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(2 * MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES);
    let names_session =
        query.is_some_and(|query| query.split('&').any(|pair| pair.starts_with("session_id=")));
    let mut stopping = host.server.stopping.subscribe();
    Ok(upgrade.on_upgrade(async move |mut socket| {
        // The slot is freed before the close is sent, so the client can reconnect at once.
        let ending = match host.server.slots.try_acquire() {
            _ if names_session => Ending::Faulted(Fault::Session(
                "Unknown session_id; a socket has an episode of its own",
            )),
            Err(_) => Ending::Faulted(Fault::Capacity(host.server.settings.max_sockets)),
            Ok(_slot) => tokio::select! {
                ending = converse(&host, &mut socket) => ending,
                _ = stopping.changed() => Ending::Closed(close_code::AWAY),
            },
        };
        _ = timeout(3 * LINGER, close(socket, ending)).await;
    }))
}

async fn converse<D: Dialect>(host: &Host<D>, socket: &mut WebSocket) -> Ending {
    let (lanes, mut session) = (&host.server.lanes, None::<Session<D::Sim>>);
    loop {
        let text = match socket.recv().await {
            Some(Ok(Message::Text(text))) => text,
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
            Some(Ok(Message::Binary(_))) => {
                return Ending::Faulted(Fault::Session("Frames must be text"));
            }
            Some(Ok(Message::Close(_))) => return Ending::Closed(close_code::NORMAL),
            Some(Err(error)) if is_too_large(&error) => return Ending::Faulted(Fault::TooLarge),
            Some(Err(_)) | None => return Ending::Lost,
        };
        let step_cost = session.as_ref().map_or(0, |session| D::Sim::step_cost(session.view()));
        // A long frame waits for its turn before it is parsed, since parsing needs a lot of memory.
        let reply = match Lane::for_cost(step_cost).with_input(text.len()) {
            lane @ Lane::Parse(_) => {
                lanes.run(lane, || answer(host, &mut session, Request::read(&text)?)).await
            }
            _ => {
                let request = Request::read(&text);
                let lane = request.as_ref().map_or(Lane::Quick, |it| it.lane::<D>(step_cost));
                lanes.run(lane, || answer(host, &mut session, request?)).await
            }
        };
        let reply = match reply {
            Ok(Some(reply)) => reply,
            Ok(None) => return Ending::Closed(close_code::NORMAL),
            Err(fault @ Fault::Session(_)) => return Ending::Faulted(fault),
            Err(fault) => fault.to_frame().to_string(),
        };
        if !matches!(timeout(SEND_TIMEOUT, socket.send(reply.into())).await, Ok(Ok(()))) {
            return Ending::Lost;
        }
    }
}

fn is_too_large(error: &axum::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(_)))
}

async fn close(mut socket: WebSocket, ending: Ending) {
    let code = match ending {
        Ending::Lost => return,
        Ending::Closed(code) => code,
        Ending::Faulted(fault) => {
            debug!(%fault, "closing a socket");
            _ = socket.send(fault.to_frame().to_string().into()).await;
            match fault {
                // Wait for the client's first frame. OpenEnv's client reads only after it has sent,
                // and reconnects without reading if the socket is already closed.
                Fault::Capacity(_) => _ = timeout(LINGER, socket.recv()).await,
                Fault::TooLarge => return close_unread(socket).await,
                _ => {}
            }
            close_code::NORMAL
        }
    };
    _ = socket.send(close_frame(code)).await;
    while let Some(Ok(_)) = socket.recv().await {}
}

/// Closes a socket whose oversized frame cannot be read to its end. Dropping the socket at once
/// would reset the connection, and the client would not see the error.
async fn close_unread(mut socket: WebSocket) {
    _ = socket.send(close_frame(close_code::SIZE)).await;
    sleep(LINGER).await;
}

fn close_frame(code: CloseCode) -> Message {
    Message::Close(Some(CloseFrame { code, reason: "".into() }))
}
