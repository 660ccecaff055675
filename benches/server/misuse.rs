//! What a few misbehaving clients cost the server, and one client that plays beside them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures::SinkExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use super::process::{Server, call};
use super::{Script, percentile_ms, play};

const CULPRITS: usize = 8;
const DURATION: Duration = Duration::from_secs(4);
const RESET: &str = r#"{"type":"reset"}"#;

#[derive(Clone, Copy, Debug)]
enum Misuse {
    Nothing,
    BadJson,
    BulkyJson,
    OversizedFrames,
    OversizedBodies,
    NeverReading,
    DroppedConnections,
    NewCallerIds,
    WarehouseResets,
}

pub async fn measure(script: &Script) {
    use Misuse::*;
    for misuse in [
        Nothing,
        BadJson,
        BulkyJson,
        OversizedFrames,
        OversizedBodies,
        NeverReading,
        DroppedConnections,
        NewCallerIds,
        WarehouseResets,
    ] {
        let (server, count) = (Arc::new(Server::start()), Arc::new(AtomicUsize::new(0)));
        let mut culprits = JoinSet::new();
        for _ in 0..CULPRITS {
            culprits.spawn(misuse.commit(server.clone(), count.clone()));
        }
        let (mut socket, start, mut waits) =
            (server.connect("store").await, Instant::now(), vec![]);
        while start.elapsed() < DURATION {
            waits.extend(play(&mut socket, script).await);
        }
        assert!(culprits.try_join_next().is_none(), "{misuse:?} stopped early");
        println!(
            "{:<19} {:>7} times: peak {:>3.0} MB, a bystander's p99 {:.1} ms",
            format!("{misuse:?}"),
            count.load(Relaxed),
            server.peak_megabytes(),
            percentile_ms(&mut waits, 99),
        );
        culprits.shutdown().await;
    }
}

impl Misuse {
    /// Goes on until it is aborted.
    async fn commit(self, server: Arc<Server>, count: Arc<AtomicUsize>) {
        let sim = if matches!(self, Self::WarehouseResets) { "warehouse" } else { "store" };
        let mut socket = server.connect(sim).await;
        let mut http = TcpStream::connect(&server.address).await.unwrap();
        // The shape that takes the most memory to parse.
        let zeros = |bytes: usize| {
            format!(r#"{{"type":"step","data":{{"a":[{}0]}}}}"#, "0,".repeat(bytes / 2))
        };
        let (bulky, oversized) = (zeros(990_000), zeros(2_000_000));
        loop {
            let number = count.load(Relaxed);
            match self {
                Self::Nothing => std::future::pending().await,
                Self::BadJson => assert!(call(&mut socket, "{oops").await.contains("INVALID_JSON")),
                Self::BulkyJson => {
                    assert!(call(&mut socket, &bulky).await.contains("VALIDATION_ERROR"))
                }
                Self::OversizedFrames => {
                    _ = server.connect(sim).await.send(oversized.as_str().into()).await
                }
                Self::OversizedBodies => post(&mut http, number, &oversized, "413").await,
                Self::NeverReading => socket.send(RESET.into()).await.unwrap(),
                Self::DroppedConnections => _ = server.connect(sim).await.send(RESET.into()).await,
                Self::NewCallerIds => post(&mut http, number, "{}", "200").await,
                Self::WarehouseResets => {
                    let reset = format!(
                        r#"{{"type":"reset","data":{{"task":"gauntlet","seed":{number}}}}}"#
                    );
                    assert!(call(&mut socket, &reset).await.contains("gauntlet"));
                }
            }
            count.fetch_add(1, Relaxed);
        }
    }
}

pub async fn post(http: &mut TcpStream, caller: usize, body: &str, status: &str) {
    let head = format!(
        "POST /reset HTTP/1.1\r\nHost: localhost\r\nX-Session-Id: {caller}\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    http.write_all((head + body).as_bytes()).await.unwrap();
    let mut reply = Vec::with_capacity(65_536);
    while !reply.ends_with(b"}") {
        assert!(http.read_buf(&mut reply).await.unwrap() > 0);
    }
    assert!(reply.starts_with(format!("HTTP/1.1 {status}").as_bytes()));
}
