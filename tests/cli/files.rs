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

const CATALOGUES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/catalogues");

#[test]
fn a_product_list_reads_the_same_however_it_was_saved() {
    let clean = stdout(command("scenario").arg(format!("{CATALOGUES}/clean.csv")));
    let hamper = &serde_json::from_str::<Value>(&clean).unwrap()["products"][3];
    assert_eq!(
        json!([hamper["name"], hamper["selling_price"], hamper["expiry_step"]]),
        json!(["Truffle hamper", 1250.0, 20])
    );
    let files: Vec<_> = fs::read_dir(format!("{CATALOGUES}/same")).unwrap().collect();
    assert_eq!(files.len(), 6);
    for file in files {
        assert_eq!(stdout(command("scenario").arg(file.unwrap().path())), clean);
    }
}

#[test]
fn a_faulty_product_list_is_refused_with_its_row_or_column() {
    for (name, cause) in [
        (
            "expiry-as-a-date",
            "row 2 (\"Milk\"): expiry_step (column \"expiry\") must be a whole number",
        ),
        (
            "negative-stock",
            "row 2 (\"Milk\"): quantity must be a whole number from 0 to 1000000, not -4",
        ),
        ("no-price-column", "the column selling_price is missing"),
        ("three-in-zone-1", "row 4 (\"Jam\"): zone 1 holds only 2 products"),
        (
            "word-for-a-number",
            "row 3 (\"Tea\"): quantity must be a whole number from 0 to 1000000, not \"plenty\"",
        ),
    ] {
        assert_refused(command("scenario").arg(format!("{CATALOGUES}/refused/{name}.csv")), cause);
    }
}
