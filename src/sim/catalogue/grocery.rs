//! Reading a list as a grocery, which also needs each product's demand.

use super::headings::{self, Choices};
use super::{Table, Target};
use crate::sim::grocery::scenario_json;

/// The field for the units that a product sells in a day.
pub const DAILY_DEMAND: &str = "daily_demand";

const HEADINGS: &str = "dailydemand demand demandperday meandemand dailysales salesperday soldperday \
                        unitsperday unitssoldperday averagedailysales avgdailysales";

const GROCERY: Target = Target {
    scenario: |store, place, notes| {
        let json = scenario_json::from_store(&store, notes);
        scenario_json::read(&json, &mut vec![], place).map(|_| json)
    },
};

impl Choices {
    /// Like [`Choices::guess`], and looks for a column of demand too.
    pub fn guess_for_grocery(table: &Table) -> Self {
        let mut choices = Self { target: GROCERY, ..Self::guess(table) };
        if let Some(column) = headings::find(table, HEADINGS) {
            choices.set(column, Some(DAILY_DEMAND));
        }
        choices
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(text: &str) -> Result<(Value, Vec<String>), String> {
        let (table, mut notes) = (Table::parse(text, &[]), vec![]);
        let read = table.read(&Choices::guess_for_grocery(&table), &mut notes);
        read.map(|json| (json, notes)).map_err(|error| error.to_string())
    }

    #[test]
    fn a_list_gives_the_demand_the_shelf_life_and_a_lead_time_of_0() {
        let list = "Name;Cost;Price;Stock;Demand (per week);Shelf life;Lead time;Holding rate\nBread;1,20;2,50;0;84;2;0;0,01";
        let product = &read(list).unwrap().0["products"][0];
        let figures = [
            &product["demand"]["mean"],
            &product["shelf_life"],
            &product["restock_lead_time"],
            &product["holding_cost"],
        ];
        assert_eq!(figures.map(|it| it.as_f64().unwrap()), [12.0, 2.0, 0.0, 0.012]);
    }

    #[test]
    fn a_demand_that_is_not_given_is_guessed_aloud() {
        let (json, notes) = read("Name,Cost,Price,Stock\nTea,1,2,70").unwrap();
        assert_eq!(json["products"][0]["demand"]["mean"], json!(10.0));
        assert!(notes[0].starts_with("1 product has no daily demand"), "{notes:?}");
    }

    #[test]
    fn a_bad_demand_is_named_with_its_row() {
        let error =
            read("Name,Cost,Price,Stock,Daily sales\nTea,1,2,70,5\nJam,1,2,70,lots").unwrap_err();
        assert!(error.starts_with("row 3") && error.contains("Daily sales"), "{error}");
    }
}
