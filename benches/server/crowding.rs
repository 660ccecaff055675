//! What a client with cheap requests waits while many others make costly or stalled ones.
//!
//! `cargo bench --bench server -- crowding` runs only this part.

use std::time::{Duration, Instant};

use futures::future::join_all;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::misuse::post;
use super::percentile_ms;
use super::process::{Server, Socket, call};

const COSTLY_SOCKETS: usize = 1000;
const PAUSED_UPLOADS: usize = 32;
const BODY_BYTES: usize = 100_000;
const DURATION: Duration = Duration::from_secs(4);
const STEP: &str = r#"{"type":"step","data":{"action_type":"wait"}}"#;

/// A socket with a game that is too long to finish here.
async fn open_store(server: &Server, customers: u32) -> Socket {
    let product = |number| json!({"name": format!("Product {number}"), "cost_price": 1, "selling_price": 2, "quantity": 100});
    let products: Vec<_> = (0..8).map(product).collect();
    let scenario = json!({"rules": "market", "max_steps": 10_000, "num_customers": customers, "products": products});
    let mut socket = server.connect("store").await;
    let reset = json!({"type": "reset", "data": {"scenario": scenario}}).to_string();
    let reply = call(&mut socket, &reset).await;
    assert!(reply.contains("inventory"), "{reply}");
    socket
}

pub async fn measure() {
    let server = Server::start();
    let mut small = open_store(&server, 20).await;
    let mut crowd = JoinSet::new();
    for mut socket in join_all((0..COSTLY_SOCKETS).map(|_| open_store(&server, 100_000))).await {
        crowd.spawn(async move { while call(&mut socket, STEP).await.contains("inventory") {} });
    }
    let mut paused = vec![];
    for _ in 0..PAUSED_UPLOADS {
        let mut upload = TcpStream::connect(&server.address).await.unwrap();
        let head = "POST /reset HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n";
        upload.write_all((head.to_owned() + &" ".repeat(900_000)).as_bytes()).await.unwrap();
        paused.push(upload);
    }

    let mut http = TcpStream::connect(&server.address).await.unwrap();
    let (start, body) = (Instant::now(), " ".repeat(BODY_BYTES));
    let (mut steps, mut uploads) = (vec![], vec![]);
    while start.elapsed() < DURATION {
        let sent = Instant::now();
        assert!(call(&mut small, STEP).await.contains("inventory"));
        steps.push(sent.elapsed());
        let sent = Instant::now();
        post(&mut http, 0, &body, "200").await;
        uploads.push(sent.elapsed());
        sleep(Duration::from_millis(5)).await;
    }
    assert!(crowd.try_join_next().is_none(), "a costly client stopped early");
    println!(
        "Beside {COSTLY_SOCKETS} costly sockets and {PAUSED_UPLOADS} paused uploads: \
        p99 {:.1} ms for a small store's step and {:.1} ms for a 100 kB body, peak {:.0} MB",
        percentile_ms(&mut steps, 99),
        percentile_ms(&mut uploads, 99),
        server.peak_megabytes(),
    );
    crowd.shutdown().await;
}
