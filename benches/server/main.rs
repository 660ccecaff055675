//! The server under load, and under clients that misbehave, on loopback. Memory is read from Linux.

mod crowding;
mod misuse;
mod process;

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::future::join_all;
use serde_json::{Value, json};
use store_manager::{Episode, Seed};

use process::{Server, Socket, call};

const SOCKETS: usize = 4096;
const GAMES_EACH: usize = 3;
/// Neighbouring sockets play different games, so a reply sent to the wrong one would show.
const SEEDS: usize = 61;
const TASK: &str = "store/hard";

/// Each frame of a game, and the reply that the library says it must get.
type Script = Vec<(String, String)>;

fn script(seed: usize) -> Script {
    let frame = |kind: &str, data: &Value| json!({"type": kind, "data": data}).to_string();
    let mut episode = Episode::start(TASK, Seed::new(seed as u64).ok()).unwrap();
    let opening = json!({"observation": episode.observation(), "reward": 0.0, "done": false});
    let mut script = vec![(
        frame("reset", &json!({"task": TASK, "seed": seed})),
        frame("observation", &opening),
    )];
    loop {
        let action = match script.len() % 3 {
            0 => {
                json!({"action_type": "restock", "product_id": (seed + script.len()) % 10, "restock_quantity": 3})
            }
            _ => json!({"action_type": "wait"}),
        };
        let result = episode.step(&action);
        let mut reply = json!(result);
        reply["metadata"] = result.observation["metadata"].clone();
        script.push((frame("step", &action), frame("observation", &reply)));
        if result.done {
            return script;
        }
    }
}

/// Plays a script, and gives how long each reply took.
async fn play(socket: &mut Socket, script: &Script) -> Vec<Duration> {
    let mut waits = vec![];
    for (request, expected) in script {
        let sent = Instant::now();
        assert_eq!(call(socket, request).await.as_str(), expected, "a wrong reply");
        waits.push(sent.elapsed());
    }
    waits
}

fn percentile_ms(waits: &mut [Duration], percent: usize) -> f64 {
    waits.sort();
    waits[(waits.len() - 1) * percent / 100].as_secs_f64() * 1e3
}

async fn full_server(scripts: &Arc<Vec<Script>>, count: usize) {
    let server = Server::start();
    let sockets = join_all((0..count).map(|_| server.connect("store"))).await;
    if count == SOCKETS {
        let refusal = call(&mut server.connect("store").await, r#"{"type":"state"}"#).await;
        assert!(refusal.contains("CAPACITY_REACHED"), "{refusal}");
    }
    let games = GAMES_EACH.max(1000 / count);
    let start = Instant::now();
    let players = sockets.into_iter().enumerate().map(|(index, mut socket)| {
        let scripts = scripts.clone();
        tokio::spawn(async move {
            let mut waits = vec![];
            for game in 0..games {
                waits.extend(play(&mut socket, &scripts[(index + game) % SEEDS]).await);
            }
            (waits, socket)
        })
    });
    let played = join_all(players).await;
    let seconds = start.elapsed().as_secs_f64();
    let mut waits: Vec<_> =
        played.iter().flat_map(|each| each.as_ref().unwrap().0.clone()).collect();
    println!(
        "{count:>4} sockets: {:.0} steps a second, p99 {:.1} ms, peak {:.0} MB, {} replies all right",
        waits.len() as f64 / seconds,
        percentile_ms(&mut waits, 99),
        server.peak_megabytes(),
        waits.len(),
    );
}

#[tokio::main]
async fn main() {
    rlimit::increase_nofile_limit(2 * SOCKETS as u64).unwrap();
    crowding::measure().await;
    if std::env::args().any(|argument| argument == "crowding") {
        return;
    }
    let scripts = Arc::new((0..SEEDS).map(script).collect::<Vec<_>>());
    for count in [1, 64, SOCKETS] {
        full_server(&scripts, count).await;
    }
    println!("One more gets CAPACITY_REACHED");
    misuse::measure(&scripts[0]).await;
}
