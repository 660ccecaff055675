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

/// What `scenario` makes of a list: each product as `name cost/price/stock`, and the notes.
#[track_caller]
fn read_list(path: impl AsRef<std::ffi::OsStr>, flags: &[&str]) -> (Vec<String>, String) {
    let output = command("scenario").arg(path).args(flags).assert().success().get_output().clone();
    let scenario: Value = serde_json::from_slice(&output.stdout).unwrap();
    let line = |product: &Value| {
        let [cost, price, stock] =
            ["cost_price", "selling_price", "quantity"].map(|at| product[at].as_f64().unwrap());
        format!("{} {cost}/{price}/{stock}", product["name"].as_str().unwrap())
    };
    let products = scenario["products"].as_array().unwrap().iter().map(line).collect();
    (products, String::from_utf8(output.stderr).unwrap())
}

fn awkward(name: &str) -> String {
    format!("{CATALOGUES}/awkward/{name}.csv")
}

#[test]
fn awkward_product_lists_give_the_right_figures() {
    for (name, wanted, note) in [
        ("heading-percent", "Tea 1/2.4/12; Jam 1.5/3.6/8", ""),
        ("heading-word", "Honey 3/5.5/12; Eggs 1.5/3/20", ""),
        ("heading-unit", "Rice 1/2.4/12; Beans 0.5/0.9/8", "multiplied by 365"),
        ("subtotal", "Milk 1/2/10; Cheese 2/4/5; Bread 1/2/7; Buns 0.5/1/9", "Dairy Total"),
        ("woocommerce", "Mug 4/9/14; Bowl 5/12/6", "\"In stock?\", \"Sale price\""),
        ("shopify", "Candle - Small 3/8/10; Candle - Large 6/14/4; Soap 1.5/4.5/20", "remarks: 4."),
        ("till-headings", "Tea 1/3/6; Scone 0.8/2.5/12", ""),
        ("untracked-stock", "Juice 1/2.5/9; Crisps 0.3/0.9/15", "not counted: row 3 (\"Coffee\")"),
        (
            "cyrillic-1251",
            "Молоко свежее 0.7/1.2/30; Хлеб ржаной 1.1/2.5/12; Сыр твёрдый 3/5.4/8",
            "windows-1251",
        ),
    ] {
        let (products, notes) = read_list(awkward(name), &[]);
        assert_eq!(products.join("; "), wanted);
        assert!(notes.contains(note), "{name}: {notes}");
    }
}

#[test]
fn the_exports_of_shop_systems_load_without_choices() {
    let files: Vec<_> = fs::read_dir(format!("{CATALOGUES}/exports")).unwrap().collect();
    assert_eq!(files.len(), 7);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let (products, notes) = read_list(&path, &[]);
        let wanted = ["Tea - Small 1.5/4/10", "Tea - Large 2.5/7/4", "Jam 1.2/3.5/20"];
        assert_eq!(products, wanted, "{path:?}");
        assert!(notes.contains("Gift wrapping"), "{path:?}: {notes}");
    }
}

#[test]
fn columns_and_the_decimal_mark_can_be_chosen() {
    let language = awkward("language");
    let headings = r#"headings found are "Artikel", "Einkaufspreis", "Verkaufspreis", "Bestand""#;
    for cause in [headings, "--column cost_price=HEADING"] {
        assert_refused(command("scenario").arg(&language), cause);
    }
    let flags = "--column name=Artikel --column cost_price=einkaufspreis --column price=3 \
                 --column quantity=Bestand";
    let flags: Vec<&str> = flags.split(' ').collect();
    assert_eq!(read_list(&language, &flags).0, ["Milch 0.7/1.2/30", "Brot 1.1/2.5/12"]);

    let swapped = ["--column", "cost_price=Stock", "--column", "quantity=Cost of goods"];
    assert_eq!(read_list(awkward("woocommerce"), &swapped).0, ["Mug 14/9/4", "Bowl 6/12/5"]);
    assert_eq!(
        read_list(awkward("heading-unit"), &["--column", "shelf_life="]).1,
        "note: Columns ignored: \"Shelf life (years)\".\n"
    );

    assert_refused(command("scenario").arg(awkward("dot-thousands")), "--decimal point|comma");
    let (products, _) = read_list(awkward("dot-thousands"), &["--decimal", "comma"]);
    assert_eq!(products, ["Bread 800/1250/40", "Milk 650/990/25"]);
}

#[test]
fn a_number_always_means_a_position() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let flags = ["name=1", "cost_price=3", "selling_price=2", "quantity=4"];
    let flags = flags.map(|flag| ["--column", flag]).concat();
    for headings in ["", "Artikel,VK,EK,Bestand\n", "Name,Price,2,Stock\n"] {
        fs::write(&file, format!("{headings}Tea,3,2,40\nJam,2,1,4")).unwrap();
        assert_eq!(read_list(file.path(), &flags).0, ["Tea 2/3/40", "Jam 1/2/4"], "{headings}");
    }
}

#[test]
fn a_wrong_choice_of_column_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("--column Cost", "give a field and a heading"),
        ("--column colour=Cost", "the fields are name, cost_price"),
        (
            "--column cost_price=Buy",
            "heading \"Buy\". The headings found are \"Product\", \"Cost\"",
        ),
        ("--column cost_price=9", "no column has the heading \"9\""),
        ("--column cost=Cost --column cost=Price", "gives cost_price twice"),
        ("--column cost=Cost --column price=Cost", "both cost_price and selling_price"),
        ("--column cost=Price", "no column looks like a price"),
    ] {
        assert_refused(command(&format!("scenario {flags}")).arg(awkward("subtotal")), cause);
    }
    assert_refused(command("scenario --column cost=Cost").arg(CORNER_SHOP), "it is JSON");
}

#[test]
fn names_survive_the_encodings_that_spreadsheets_use() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1252, WINDOWS_1253};
    let file = tempfile::NamedTempFile::new().unwrap();
    for (encoding, names) in [
        (WINDOWS_1252, ["Crème brûlée", "Jalapeño", "Müsli"]),
        (WINDOWS_1252, ["Tea", "Jam", "Bread"]),
        (WINDOWS_1252, ["Tea", "Jam", "Maïs"]),
        (WINDOWS_1250, ["Masło świeże", "Żółty ser", "Mąka pszenna"]),
        (WINDOWS_1253, ["Γάλα φρέσκο", "Ψωμί χωριάτικο", "Τυρί φέτα"]),
        (SHIFT_JIS, ["おにぎり", "緑茶", "カレーパン"]),
        (GBK, ["新鲜牛奶", "全麦面包", "绿茶"]),
    ] {
        let sign = if encoding == WINDOWS_1252 { "£" } else { "" };
        let rows = names.map(|name| format!("{name},{sign}1.00,{sign}2.00,3\r\n")).concat();
        fs::write(&file, encoding.encode(&format!("Name,Cost,Price,Stock\r\n{rows}")).0).unwrap();
        assert_eq!(read_list(file.path(), &[]).0, names.map(|name| format!("{name} 1/2/3")));
    }
}
