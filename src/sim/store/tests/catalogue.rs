use super::*;
use crate::sim::catalogue::{self, Choices, Table};

fn read(text: &str) -> Result<Value, String> {
    let json = catalogue::read(text, &mut vec![]).map_err(|error| error.to_string())?;
    Ok(open(&json).to_scenario_json())
}

#[test]
fn numbers_are_read_as_their_file_writes_them() {
    for (cells, price, quantity) in [
        ("0.5;1,250;1,000", 1250.0, 1000),
        ("0,5;1.250;1.000", 1250.0, 1000),
        ("0,5;1\u{202f}250,5 €;30,00", 1250.5, 30),
        ("1;CHF 1'250.50;2 000 units", 1250.5, 2000),
        ("1;USD 12;1.000", 12.0, 1000),
        ("1;1.25E+3;'7", 1250.0, 7),
    ] {
        let product =
            &read(&format!("Item;Cost;Price (€);Qty\nTea;{cells}")).unwrap()["products"][0];
        assert_eq!(
            (&product["selling_price"], &product["quantity"]),
            (&json!(price), &json!(quantity)),
            "{cells}"
        );
    }
}

#[test]
fn optional_columns_take_words_and_percentages_and_may_be_blank() {
    let scenario = read("name,cost,price,stock,zone,holding rate,shelf life\nTea,1,2,3,Back,1.1%,8 days\nJam,1,2,3,Zone 2").unwrap();
    let facts = |index: usize| {
        json!(
            ["zone", "holding_cost_rate", "expiry_step"]
                .map(|name| &scenario["products"][index][name])
        )
    };
    assert_eq!((facts(0), facts(1)), (json!([3, 0.011, 8]), json!([2, 0.02, 31])));
}

#[test]
fn what_surrounds_the_table_is_skipped_and_noted() {
    let text = "sep=;\nPrice list\n;SKU;name;cost;price;qty\n;7;Tea;1;2;3\n# a comment\n;SKU;name;cost;price;qty\n;;Total;;;3\n\nExported on Monday";
    let mut notes = vec![];
    let scenario = catalogue::read(text, &mut notes).unwrap();
    assert_eq!(open(&scenario).to_scenario_json(), read("name,cost,price,qty\nTea,1,2,3").unwrap());
    assert_eq!(notes, ["Columns ignored: \"SKU\".", "Rows skipped as totals or remarks: 5, 7, 9."]);
}

#[test]
fn units_in_headings_count_and_group_headings_and_sums_do_not() {
    let text = "Item #,Description,Cost USD,Price (cents),Qty,Shelf life (weeks),Holding rate (%)\n,Dairy\n7,Milk,1,120,3,2,0.5\n8,Salt,1,200,3,n/a,-\n,,,,6";
    let plain = "name,cost,price,qty,expiry,holding rate\nMilk,1,1.2,3,14,0.005\nSalt,1,2,3";
    assert_eq!(read(&text.replace(",Dairy", "Dairy")).unwrap(), read(plain).unwrap());
    assert_eq!(read(&format!("{plain}\nTotal stock,2,3.2,6")), read(plain));
}

#[test]
fn what_is_doubtful_is_refused_and_not_guessed() {
    for (text, cause) in [
        (
            "name;cost;price;qty\nTea;1;1.250;3",
            "row 2 (\"Tea\"): selling_price (column \"price\") is \"1.250\", which could be",
        ),
        (
            "name,cost,price,qty\r\n\r\n\r\nTea,1,2,50,3",
            "row 4 (\"Tea\"): it has 5 cells and the header 4",
        ),
        (
            "name,cost,price,qty\nTea,1,2,3\nJam",
            "row 3 (\"Jam\"): cost_price (column \"cost\") is missing",
        ),
        ("name,cost,price,qty\nTea,1,2,3 4", "not \"3 4\""),
        ("name,cost,price,qty,expiry\nTea,1,2,3,3.4.2027", "not \"3.4.2027\""),
        ("name,cost,price,unit price,qty", "\"price\" and \"unit price\" both give selling_price"),
        ("name,cost,price,qty,expiry date\nTea,1,2,3,46012", "looks like a date"),
        ("name,cost,price,qty\n\"Tea,1,2,3\nJam,1,2,3", "row 2: a quote is not closed"),
        ("name,cost,price,qty", "1 to 500 products, not 0"),
        ("Dear class\nSee you soon", "The headings found are \"Dear class\""),
        ("Tea,1,2,3", "no column looks like a product name or a cost or a price or the stock"),
        ("name,cost,price,qty,note\nTea,1,2,3,\"big\nJam,1,2,3,", "row 2: a quote is not closed"),
        ("name,cost,pri\u{202e}x\u{9b}e,qty\nTea,1,2,3", "\"cost\", \"prix e\", \"qty\""),
        ("name,cost,price,qty\nTea,1,20%,3", "not \"20%\""),
        ("name,cost,price,qty\nTea,1,2,\nJam,1,2,", "not 0. Skipped because their stock is not"),
        ("name,cost,Price [A],Price [B],qty\nTea,1,2,3,4", "\"Price [A]\" and \"Price [B]\" both"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
        assert!(message.contains(". The headings found are \""), "{message}");
    }
}

#[test]
fn a_huge_list_is_refused_before_it_is_all_held() {
    let refusal = read(&("name,cost,price,stock\n".to_owned() + &"a,1,2,3\n".repeat(5001)));
    assert_eq!(
        refusal.unwrap_err(),
        "it has over 5000 rows, and a store has 1 to 500 products. \
         The headings found are \"name\", \"cost\", \"price\", \"stock\""
    );
}

/// Each product as `name cost/price/stock`.
fn figures(scenario: &Value) -> Vec<String> {
    let line = |product: &Value| {
        let [cost, price, stock] =
            ["cost_price", "selling_price", "quantity"].map(|at| &product[at]);
        format!("{} {cost}/{price}/{stock}", product["name"].as_str().unwrap())
    };
    scenario["products"].as_array().unwrap().iter().map(line).collect()
}

/// The figures of a list, and its notes as one text.
#[track_caller]
fn read_with_notes(text: &str) -> (Vec<String>, String) {
    let mut notes = vec![];
    let scenario = catalogue::read(text, &mut notes).unwrap();
    (figures(&scenario), notes.join(" "))
}

#[test]
fn a_bracket_is_applied_if_it_is_a_unit_of_the_field_and_is_noted_either_way() {
    let (converted, unused) = ("The numbers under", "was not applied");
    for (heading, cell, field, wanted, note) in [
        ("Shelf life (years)", "2", "expiry_step", 730.0, "multiplied by 365 to give whole days"),
        ("Shelf life [in weeks]", "1.5", "expiry_step", 11.0, converted),
        ("Shelf life (Months)", "2", "expiry_step", 60.0, converted),
        ("Shelf life (weeks)", "8 days", "expiry_step", 8.0, converted),
        ("Shelf life", "2 weeks", "expiry_step", 14.0, ""),
        ("Shelf life (days)", "9", "expiry_step", 9.0, ""),
        ("Shelf life (%)", "9", "expiry_step", 9.0, unused),
        ("Shelf life (no. of weeks)", "3", "expiry_step", 21.0, converted),
        ("Shelf life（weeks）", "3", "expiry_step", 21.0, converted),
        ("Shelf life (week(s))", "3", "expiry_step", 21.0, converted),
        ("Shelf life [Wochen]", "3", "expiry_step", 3.0, "not applied: \"Wochen\""),
        ("Shelf life (y)", "3", "expiry_step", 3.0, unused),
        ("Lead time (weekly order)", "3", "restock_lead_time", 3.0, unused),
        ("Holding rate (daily) %", "5", "holding_cost_rate", 0.05, converted),
        ("Holding rate (0.02 is 2%)", "0.05", "holding_cost_rate", 0.05, unused),
        ("Restock cost (P)", "150", "restock_cost_per_unit", 150.0, unused),
        ("Restock cost (€ each)", "150", "restock_cost_per_unit", 150.0, ""),
        ("Restock cost (per case of 12)", "150", "restock_cost_per_unit", 150.0, unused),
        ("Restock cost (dollars and cents)", "150", "restock_cost_per_unit", 150.0, unused),
        ("Restock cost [Cents Store]", "150", "restock_cost_per_unit", 150.0, unused),
        ("Lead time (hours)", "48", "restock_lead_time", 2.0, converted),
        ("Lead time (Weekend Market)", "3", "restock_lead_time", 3.0, unused),
        ("Lead time (week 12 order)", "3", "restock_lead_time", 3.0, unused),
        ("Holding rate (% per week)", "7%", "holding_cost_rate", 0.01, "divided by 7"),
        ("Holding rate (% per week)", "7", "holding_cost_rate", 0.01, "percentages and divided"),
        ("Holding rate % (monthly)", "3", "holding_cost_rate", 0.001, converted),
        ("Holding rate (% p.a.)", "36.5", "holding_cost_rate", 0.001, converted),
        ("Holding rate (per week)", "0.14", "holding_cost_rate", 0.02, converted),
        ("Holding rate %", "5", "holding_cost_rate", 0.05, converted),
        ("Restock cost (euro cents)", "150", "restock_cost_per_unit", 1.5, "divided by 100"),
        ("Restock cost (p)", "150", "restock_cost_per_unit", 1.5, converted),
        ("Restock cost [City Centre]", "150", "restock_cost_per_unit", 150.0, unused),
        ("Restock cost (incl. 20% VAT)", "150", "restock_cost_per_unit", 150.0, unused),
        ("Restock cost (months)", "150", "restock_cost_per_unit", 150.0, unused),
    ] {
        let (text, mut notes) =
            (format!("name,cost,price,qty,{heading}\nTea,1,2,3,{cell}"), vec![]);
        let scenario = catalogue::read(&text, &mut notes).unwrap();
        assert_eq!(scenario["products"][0][field], wanted, "{heading}");
        assert_eq!(notes.len(), usize::from(!note.is_empty()), "{heading}: {notes:?}");
        assert!(notes.concat().contains(note), "{heading}: {notes:?}");
    }
}

#[test]
fn a_number_with_two_readings_is_refused_if_the_usual_one_does_not_fit() {
    for rows in [
        "Bread,800,1.250,40",
        "Bread,15,$1.250,40",
        "Bread,1.200,950,40",
        "Bread,1.100,1.250,40\nMilk,650,990,25",
        "Bread,800,1.250,40\nGum,0.50,0.90,25",
    ] {
        let message = read(&format!("name,cost,price,qty\n{rows}")).unwrap_err();
        assert!(message.contains("row 2") && message.contains(catalogue::AMBIGUOUS), "{message}");
    }
    for (rows, wanted, note) in [
        ("Fuel,1,1.459,40", "Fuel 1/1.459/40", "\"1.459\" were read as 1.459."),
        ("Dates,1.125,2.250,40", "Dates 1.125/2.25/40", "\"1.125\" were read as 1.125."),
        ("Bread,800,\"1,250\",40", "Bread 800/1250/40", "\"1,250\" were read as 1250."),
    ] {
        let (products, notes) = read_with_notes(&format!("name,cost,price,qty\n{rows}"));
        assert!(products == [wanted] && notes.ends_with(note), "{products:?} {notes}");
    }
    let table = Table::parse("name,cost,price,qty\nBread,800,1.250,40", &[]);
    for (mark, wanted) in [(',', "Bread 800/1250/40"), ('.', "Bread 800/1.25/40")] {
        let choices = Choices { decimal_mark: Some(mark), ..Choices::guess(&table) };
        assert_eq!(figures(&table.read(&choices, &mut vec![]).unwrap()), [wanted]);
    }
}

#[test]
fn a_subtotal_is_skipped_wherever_it_stands_and_however_it_sums_up() {
    let group = "Milk,1,2,10\nCheese,2,4,5";
    for rows in [
        format!("{group}\nDairy Total,3,6,15"),
        format!("{group}\nTotal: Dairy,20,40,15"),
        format!("{group}\nDairy - total,1.5,3,15"),
        format!("{group}\nSub-total Dairy,9,9,9"),
        format!("{group}\nDairy total,,,15"),
        format!("{group}\nZwischensumme,3,6,15"),
        format!("Dairy Total,3,6,15\n{group}"),
    ] {
        let (products, notes) = read_with_notes(&format!("name,cost,price,qty\n{rows}\nBun,1,3,7"));
        assert_eq!(products, ["Milk 1/2/10", "Cheese 2/4/5", "Bun 1/3/7"], "{rows}");
        assert!(notes.starts_with("Skipped as totals: row "), "{notes}");
    }
    let groups_of_one =
        "name,cost,price,qty\nMilk,1,2,10\nA Total,1,2,10\nBun,1,3,7\nB Total,1,3,7";
    assert_eq!(read_with_notes(groups_of_one).0, ["Milk 1/2/10", "Bun 1/3/7"]);
    let by_category = "Group,name,cost,price,qty\nA,Milk,1,2,10\nA Total,,1,2,10\nB,Bun,1,3,7";
    assert_eq!(read_with_notes(by_category).0, ["Milk 1/2/10", "Bun 1/3/7"]);
}

#[test]
fn a_product_with_total_in_its_name_is_kept() {
    let rows =
        "Paste,1,3,10\nTotal Care Paste,1,3,10\nYogurt Total,2,7,20\nDim Sum,1,4,5\nTea,1,2,3";
    let (products, notes) = read_with_notes(&format!("name,cost,price,qty\n{rows}"));
    assert_eq!(products.len(), 5);
    assert!(notes.starts_with("Kept as products") && !notes.contains("Dim Sum"), "{notes}");
}

#[test]
fn a_flag_is_never_taken_for_the_stock() {
    for (heading, first, second) in [
        ("In stock?", "1", "1"),
        ("In stock", "1", "0"),
        ("In stock (Y/N)", "Y", "N"),
        ("Stock", "TRUE", "TRUE"),
    ] {
        let alone = format!("name,cost,price,{heading}\nTea,1,2,{first}\nJam,1,2,{second}");
        assert!(
            read(&alone).unwrap_err().starts_with("no column looks like the stock"),
            "{heading}"
        );
        let both = format!("name,cost,price,{heading},Qty\nTea,1,2,{first},8\nJam,1,2,{second},0");
        assert_eq!(read_with_notes(&both).0, ["Tea 1/2/8", "Jam 1/2/0"]);
    }
    assert_eq!(read_with_notes("name,cost,price,qty\nTea,1,2,1\nJam,1,2,0").0.len(), 2);
}

#[test]
fn a_usual_heading_wins_over_one_that_only_stands_in() {
    let text = "Title,Name,Cost per item,Cost,Sale price,Price,Inventory,Stock\nMr,Tea,9,1,9,2,9,3";
    assert_eq!(read_with_notes(text).0, ["Tea 1/2/3"]);
    assert_eq!(read_with_notes("Description,Cost,Sale price,Stock\nTea,1,2,3").0, ["Tea 1/2/3"]);
}

#[test]
fn variants_are_named_after_their_product() {
    let text = "Handle,Title,Option1 Value,Option2 Value,Cost,Price,Stock\n\
                cap,Cap,Red,S,1,2,3\nmug,Mug,Default Title,,1,2,3\ncap,,Blue,M,1,2,4";
    assert_eq!(read_with_notes(text).0, ["Cap - Red, S 1/2/3", "Mug 1/2/3", "Cap - Blue, M 1/2/4"]);
    let text = "Name,Variant,Cost,Price,Stock\nCap,Red,1,2,3\n,Blue,1,2,4";
    assert_eq!(read_with_notes(text).0, ["Cap - Red 1/2/3", "Cap - Blue 1/2/4"]);
}

#[test]
fn an_export_is_fitted_to_the_game_and_each_change_is_noted() {
    let long = "Tea ".repeat(30) + "end";
    let text = format!(
        "Handle,Name,Cost,Price,Stock\na,Rice,1,2,25.5\nb,Jam,1,2,-2\nc,Bag,,2,5\nd,{long},1,2,3"
    );
    let (products, notes) = read_with_notes(&text);
    assert_eq!(products[..2], ["Rice 1/2/25", "Jam 1/2/0"]);
    assert!(products[2].contains('…') && products[2].ends_with("end 1/2/3"), "{products:?}");
    for note in ["no cost: row 4 (\"Bag\")", "to 0: row 2 (\"Rice\"), row 3", "shortened: row 5"] {
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn unknown_headings_are_found_under_a_title_and_a_list_without_any_keeps_its_first_row() {
    for (text, label) in [
        ("Stock\n\nWare;Einkauf, netto;Verkauf;Menge\nTee;0,70;1,20;30", "Einkauf, netto"),
        ("Tee\t0,70\t1,20\t30", "Column 2"),
    ] {
        let table = Table::parse(text, &[]);
        let mut choices = Choices::guess(&table);
        for (column, field) in ["name", "cost", "price", "stock"].into_iter().enumerate() {
            choices.set(column, Choices::field_named(field).ok());
        }
        assert_eq!(table.column_named(label), Ok(1));
        assert_eq!(figures(&table.read(&choices, &mut vec![]).unwrap()), ["Tee 0.7/1.2/30"]);
    }
}

#[test]
fn on_request_the_rows_that_do_not_fit_are_left_out_and_noted() {
    let rows = "Jam,1,2,plenty\nPie,1,2,3,4\nBun,1,2,0\n".to_owned() + &"Tea,1,2,3\n".repeat(500);
    let (table, mut notes) = (Table::parse(&format!("name,cost,price,qty\n{rows}"), &[]), vec![]);
    let products = figures(&table.read_what_fits(&Choices::guess(&table), &mut notes).unwrap());
    assert_eq!((products.len(), products[0].as_str()), (500, "Bun 1/2/0"));
    let skipped = "Skipped because they cannot be read: row 2 (\"Jam\"), row 3 (\"Pie\").";
    assert_eq!(notes, [skipped, "Only the first 500 of 501 were kept."]);
}

#[test]
fn a_unit_beside_other_words_is_applied_and_the_other_words_are_noted() {
    for (heading, field, wanted, rest) in [
        ("Restock cost (pence, ex VAT)", "restock_cost_per_unit", 0.07, "ex VAT"),
        ("Restock cost (pence incl. 20% VAT)", "restock_cost_per_unit", 0.07, "VAT"),
        ("Restock cost [Shop] (p)", "restock_cost_per_unit", 0.07, "Shop"),
        ("Shelf life (months, unopened)", "expiry_step", 210.0, "unopened"),
        ("Shelf life (approx. weeks)", "expiry_step", 49.0, "approx. weeks"),
        ("Shelf life (weeks from delivery)", "expiry_step", 49.0, "delivery"),
        ("Shelf life (days, not weeks)", "expiry_step", 7.0, "not weeks"),
        ("Holding rate (% pro Jahr)", "holding_cost_rate", 0.07, "pro Jahr"),
        ("Holding rate (% of rent per week)", "holding_cost_rate", 0.01, "rent per week"),
    ] {
        let (text, mut notes) = (format!("name;cost;price;qty;{heading}\nTea;1;2;3;7"), vec![]);
        let scenario = catalogue::read(&text, &mut notes).unwrap();
        assert_eq!(scenario["products"][0][field], wanted, "{heading}");
        let (_, unused) = notes.last().unwrap().split_once("not applied: ").unwrap();
        assert!(unused.ends_with(&format!("{rest}\".")), "{heading}: {notes:?}");
    }
}

#[test]
fn prices_are_read_as_each_country_writes_them() {
    for (cells, wanted) in [
        ("45p,£1.20", "0.45/1.2"),
        ("45¢,99c", "0.45/0.99"),
        ("Rs. 80,Rs.220/-", "80/220"),
        ("\"1 200,50 kr\",\"1.499,- kr\"", "1200.5/1499"),
        ("CHF 12.–,20.-", "12/20"),
        ("Rp 8.000,Rp. 12.500", "8000/12500"),
        ("8.000 ₫,12.500đ", "8000/12500"),
    ] {
        let (products, _) = read_with_notes(&format!("name,cost,price,qty\nTea,{cells},3"));
        assert_eq!(products, [format!("Tea {wanted}/3")]);
    }
    for price in ["£1.20p", "0.45p", "45P", "p"] {
        let message = read(&format!("name,cost,price,qty\nTea,1,{price},3")).unwrap_err();
        assert!(message.contains(&format!("not \"{price}\"")), "{message}");
    }
}

#[test]
fn a_row_that_is_the_sum_of_its_neighbours_is_skipped_whatever_its_label() {
    let (dairy, bakery) = ("Milk,1,2,10\nCheese,2,4,5", "Bread,1,2,7\nBun,0.5,1,9");
    for rows in [
        format!("{dairy}\n{bakery}\nRazem,4.5,9,31"),
        format!("{dairy}\nDairy,3,6,15\n{bakery}\nBakery,1.5,3,16\nOverall,4.5,9,31"),
        format!("All,4.5,9,31\nDairy,3,6,15\n{dairy}\nBakery,1.5,3,16\n{bakery}"),
        format!("{dairy}\n{bakery}\nBakery Total,1.5,3,16"),
    ] {
        let (products, notes) = read_with_notes(&format!("name,cost,price,qty\n{rows}"));
        assert_eq!(products, ["Milk 1/2/10", "Cheese 2/4/5", "Bread 1/2/7", "Bun 0.5/1/9"]);
        assert!(notes.starts_with("Skipped as totals: row "), "{notes}");
    }
    let sold_out = "name,cost,price,qty\nS,1,2,0\nM,2,4,0\nL,3,6,0\nTea,1,2,3";
    assert_eq!(read_with_notes(sold_out).0.len(), 4);
}

#[test]
fn one_equal_neighbour_makes_a_total_only_in_a_list_with_other_subtotals() {
    let yogurts = "Total 0%,1,2,12\nTotal 2%,1,2,12\nTotal 5%,1,2,12";
    let bakery = "Bread,1,2,7\nBun,0.5,1,9\nBakery Total,1.5,3,16";
    for (rows, count) in [
        (format!("Milk,1,2,10\n{yogurts}"), 4),
        (format!("Plain,1,2,12\n{yogurts}"), 4),
        (format!("{yogurts}\nTotal,3,6,36"), 3),
        (format!("{yogurts}\nDairy Total,3,6,36\n{bakery}"), 5),
        (format!("Milk,1,2,10\nDairy Total,1,2,10\n{bakery}\nTea,1,2,3"), 4),
    ] {
        let (products, _) = read_with_notes(&format!("name,cost,price,qty\n{rows}"));
        assert_eq!(products.len(), count, "{products:?}");
    }
}

#[test]
fn a_count_of_something_else_is_never_taken_for_the_stock() {
    let list = |headings| format!("name,cost,price,{headings}\nTea,1,2,1,12\nJam,1,3,1,4");
    for headings in
        ["Available,Units left", "In stock,Left", "Qty (sold),Left", "Stock (reorder level),Now"]
    {
        let message = read(&list(headings)).unwrap_err();
        assert!(message.starts_with("no column looks like the stock"), "{message}");
    }
    for headings in ["In stock,SKU", "Stock (not sold),SKU", "Stock (Main shop),SKU"] {
        assert_eq!(read_with_notes(&list(headings)).0, ["Tea 1/2/1", "Jam 1/3/1"]);
    }
}

#[test]
fn a_wide_title_is_not_taken_for_unknown_headings() {
    for title in ["Filiale;Nord;Datum;01.12.2026", "Filiale;Nord;Stadt;Ulm", "Nr;7;Zeit;10:30"] {
        let text = format!("{title}\n\nWare;EK;VK;Menge\n;€;€;Stück\nTee;1;2;3\nA;B;C;D");
        assert_eq!(Table::parse(&text, &[]).headings, ["Ware", "EK", "VK", "Menge"]);
    }
}
