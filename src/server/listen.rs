//! Accepting connections, and stopping cleanly.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tower::Layer;
use tracing::{debug, info, warn};

use super::router::router;
use super::settings::Settings;
use super::shared::Server;

/// How long a connection may take to send a request's head, or stay idle between requests.
const HEAD_TIMEOUT: Duration = Duration::from_secs(75);
const MAX_HEAD_BYTES: usize = 32_000;
/// After this much silence, TCP itself checks that a client is still there.
const KEEP_ALIVE: Duration = Duration::from_secs(60);
const STOP_TIMEOUT: Duration = Duration::from_secs(3);
/// Enough for every client of a full server to connect at once.
const BACKLOG: u32 = 4096;
/// The most HTTP connections open at once, besides WebSockets. Each may also hold a file open.
const MAX_CONNECTIONS: u64 = 5120;
/// Finished connections are cleared, and the oldest are closed, in batches of this size.
const BATCH: usize = 64;

/// Serves until the process gets a stop signal. `on_ready` is called with the listening address.
pub fn run(settings: Settings, on_ready: impl FnOnce(SocketAddr)) -> io::Result<()> {
    let sockets = settings.max_sockets as u64;
    let wanted = sockets + 2 * MAX_CONNECTIONS;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    if files <= sockets {
        warn!(
            "only {files} files may be open, which is too few for {sockets} sockets: raise ulimit -n"
        );
    }
    let most_connections = ((files.saturating_sub(sockets) / 2) as usize).max(2 * BATCH);
    let runtime = tokio::runtime::Runtime::new()?;
    let served = runtime.block_on(async {
        let (listener, stop) = (bind(settings.address)?, stop_signal()?);
        let server = Server::new(settings);
        let router = router(&server);
        on_ready(listener.local_addr()?);
        tokio::select! {
            () = accept(listener, router, &server, most_connections) => {}
            () = stop => info!("stopping"),
        }
        server.stopping.send_replace(());
        _ = timeout(STOP_TIMEOUT, server.stopping.closed()).await;
        Ok(())
    });
    // A call to a model cannot be interrupted, and is not waited for.
    runtime.shutdown_background();
    served
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

async fn accept(listener: TcpListener, router: Router, server: &Server, most: usize) {
    // Oldest first. A connection's task finishes when it is upgraded to a WebSocket.
    let mut connections = VecDeque::<JoinHandle<()>>::new();
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                if connections.len().is_multiple_of(BATCH) {
                    connections.retain(|connection| !connection.is_finished());
                }
                // Idle connections must not be able to keep new ones out.
                if connections.len() >= most {
                    connections.drain(..BATCH).for_each(|oldest| oldest.abort());
                }
                connections.push_back(tokio::spawn(serve(
                    stream,
                    peer,
                    router.clone(),
                    server.stopping.subscribe(),
                )));
            }
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                warn!("cannot accept a connection: {error}");
                sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

/// Serves one connection. `axum::serve` would wait forever for a client that sends nothing.
async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    mut stopping: watch::Receiver<()>,
) {
    _ = stream.set_nodelay(true);
    _ = SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEP_ALIVE));
    let service = TowerToHyperService::new(Extension(peer).layer(router));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    let ending = tokio::select! {
        ending = &mut connection => ending,
        _ = stopping.changed() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    if let Err(error) = ending {
        debug!(%peer, "connection lost: {error}");
    }
}
