//! The server as a process of its own, and sockets to it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use futures::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Utf8Bytes;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub struct Server {
    process: Child,
    pub address: String,
}

impl Server {
    pub fn start() -> Self {
        let mut process = Command::new(env!("CARGO_BIN_EXE_store-manager"))
            .args(["serve", "--port", "0"])
            .env_clear()
            .env("RUST_LOG", "warn")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: line.split_once("//").unwrap().1.into() }
    }

    pub async fn connect(&self, sim: &str) -> Socket {
        let config = WebSocketConfig::default().read_buffer_size(8192);
        let url = format!("ws://{}/{sim}/ws", self.address);
        connect_async_with_config(url, Some(config), true).await.unwrap().0
    }

    /// The most that it has ever had resident.
    pub fn peak_megabytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()));
        let kibibytes = |status: String| {
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()
        };
        status.ok().and_then(kibibytes).map_or(f64::NAN, |size| size * 1024.0 / 1e6)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

pub async fn call(socket: &mut Socket, request: &str) -> Utf8Bytes {
    socket.send(request.into()).await.unwrap();
    socket.next().await.unwrap().unwrap().into_text().unwrap()
}
