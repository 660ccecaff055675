use super::*;

fn read(text: &str) -> Result<Value, String> {
    let json =
        crate::sim::store::catalogue::read(text, &mut vec![]).map_err(|error| error.to_string())?;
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
    let scenario = crate::sim::store::catalogue::read(text, &mut notes).unwrap();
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
        ("Tea,1,2,3", "no row names the columns"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_huge_list_is_refused_before_it_is_all_held() {
    let refusal = read(&("name,cost,price,stock\n".to_owned() + &"a,1,2,3\n".repeat(5001)));
    assert_eq!(refusal.unwrap_err(), "it has over 5000 rows, and a store has 1 to 500 products");
}
