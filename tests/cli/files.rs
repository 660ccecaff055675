use std::fs;

use serde_json::{Value, json};

use super::{CORNER_SHOP, assert_refused, command, stdout};

const GOLDEN_EASY: &str = include_str!("../golden/store-easy.json");

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    let clean = stdout(command("scenario").arg(CORNER_SHOP));
    let text =
        format!("\u{feff}{}", fs::read_to_string(CORNER_SHOP).unwrap().replace('\n', "\r\n"));
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    let typed_loosely = clean.replace("\"store\"", "\" Store \"").replace("classic", "CLASSIC");
    for bytes in [text.into_bytes(), utf16, typed_loosely.into_bytes(), clean.clone().into_bytes()]
    {
        fs::write(&file, bytes).unwrap();
        assert_eq!(stdout(command("scenario").arg(file.path())), clean);
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let altered = |field: &str, value: Value| {
        let mut replay: Value = serde_json::from_str(GOLDEN_EASY).unwrap();
        replay[field] = value;
        replay.to_string()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    for (subcommand, text, cause) in [
        ("scenario", String::new(), "it is empty"),
        ("scenario", "{\"products\": [".into(), "line 1 column 14"),
        (
            "scenario",
            json!({"products": [{"name": "Tea"}]}).to_string(),
            "(\"Tea\"): cost_price is missing",
        ),
        ("scenario", " ".repeat(5_000_001), "limit of 5 MB"),
        ("replay", altered("hash", json!("0")), "altered or damaged"),
        ("replay", altered("format", json!(2)), "newer Store Manager"),
        ("replay", altered("version", json!(99)), "newer Store Manager"),
    ] {
        fs::write(&file, text).unwrap();
        assert_refused(command(subcommand).arg(file.path()), cause);
    }
}
