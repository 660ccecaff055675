use serde_json::{Value, json};

use super::history::CHECKPOINT_STEPS;
use super::*;

pub fn wait() -> Value {
    json!({"action_type": "wait"})
}

pub fn long_scenario() -> Value {
    json!({"max_steps": 100, "products": [
        {"name": "Rice", "cost_price": 1, "selling_price": 3, "quantity": 5000},
        {"name": "Salt", "cost_price": 1, "selling_price": 2, "quantity": 5000},
    ]})
}

pub fn played(task: &str, steps: usize) -> Episode {
    let mut episode = Episode::start(task, None).unwrap();
    for _ in 0..steps {
        episode.try_step(&wait()).unwrap();
    }
    episode
}

#[test]
fn undo_retraces_every_step_across_checkpoints() {
    let mut episode = Episode::from_scenario(&long_scenario(), None).unwrap();
    let mut trail = vec![];
    for step in 0..2 * CHECKPOINT_STEPS + 5 {
        trail.push((episode.observation(), episode.replay()));
        episode.try_step(&json!({"product_id": step % 2, "discount_pct": 10})).unwrap();
    }
    while let Some(before) = trail.pop() {
        assert!(episode.undo());
        assert_eq!((episode.observation(), episode.replay()), before);
    }
    assert!(!episode.undo());
}

#[test]
fn a_game_that_branches_after_undo_forgets_the_old_line() {
    let mut episode = Episode::from_scenario(&long_scenario(), None).unwrap();
    for _ in 0..CHECKPOINT_STEPS {
        episode.try_step(&wait()).unwrap();
    }
    episode.undo();
    episode.try_step(&json!({"product_id": 0, "discount_pct": 50})).unwrap();
    let branched = episode.observation();
    episode.try_step(&wait()).unwrap();
    episode.undo();
    assert_eq!(episode.observation(), branched);
}

#[test]
fn a_replay_that_is_not_the_recorded_game_is_refused_with_the_cause() {
    let cases = [
        ("/seed", json!(43), "altered or damaged"),
        ("/task", json!("store/hard"), "altered or damaged"),
        ("/actions/1", json!({"product_id": 0, "discount_pct": 10}), "altered or damaged"),
        ("/actions/1", json!({"product_id": 77}), "step 2: Invalid product_id"),
        ("/actions", json!([]), "altered or damaged"),
        ("/format", json!(2), "format 2 comes from a newer"),
        ("/version", json!(9), "version 9 of store/easy needs a newer"),
        ("/task", json!("store/nope"), "unknown task"),
        ("/seed", json!(-1), "seed must be a whole number"),
        ("/hash", Value::Null, "hash is missing"),
    ];
    for (pointer, value, cause) in cases {
        let mut replay = played("easy", 3).replay();
        *replay.pointer_mut(pointer).unwrap() = value;
        let message = Episode::load(&replay).err().unwrap().to_string();
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}

#[test]
fn a_replay_carries_and_guards_its_scenario() {
    let mut replay = Episode::from_scenario(&long_scenario(), None).unwrap().replay();
    assert_eq!(Episode::load(&replay).unwrap().observation()["inventory"][1]["name"], "Salt");
    replay["scenario"]["products"][1]["cost_price"] = json!(0.5);
    assert!(Episode::load(&replay).is_err());
}

#[test]
fn files_read_alike_in_every_marked_encoding() {
    let text = "\u{feff}{\"name\": \"Crème\"}\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let read = file::read_document(&file::read_text(&bytes).unwrap(), &mut vec![]);
        assert_eq!(read, Ok(json!({"name": "Crème"})));
    }
}

#[test]
fn unreadable_files_name_the_cause() {
    let cause = |bytes: &[u8]| file::read_json(bytes).unwrap_err().to_string();
    assert!(cause(b"{\n\"a\": }").contains("line 2"));
    assert!(cause(b"\"Cr\xe8me\"").contains("UTF-8"));
    assert!(cause(b" \n").contains("empty"));
    assert!(cause(&[b'['; 1000]).contains("recursion"));
    assert!(cause(&vec![b' '; file::MAX_BYTES + 1]).contains("5 MB"));
}
