//! The supply chain in sentences.

use super::{Order, PASS_MARK, Supply};
use crate::sim::Words;

impl Words for Supply {
    const SUBJECT: &'static str = "Supply chain";
    const ABOUT: &'static str =
        "One product, ordered daily for 30 days from a supplier who takes time to deliver.";
    const PROFIT_NAME: &'static str = "Cash flow";

    fn goal(_: &Self) -> String {
        "Have in stock each day just what is wanted.".into()
    }

    fn goal_as_tested(_: &Self) -> String {
        format!("Match each day's stock to its demand. A score of {PASS_MARK:.2} passes.")
    }

    fn describe(_: &Self, order: &Order) -> String {
        match (order.expedited, order.standard) {
            (0, 0) => "Order nothing".into(),
            (0, standard) => format!("Order {standard} by ship"),
            (expedited, 0) => format!("Order {expedited} by air"),
            (expedited, standard) => format!("Order {expedited} by air and {standard} by ship"),
        }
    }

    fn recap(supply: &Self) -> String {
        let day = &supply.last_day;
        let mut text = match day.lost() {
            0 => format!("Sold {}, with {} left over.", day.sold, day.left_over),
            lost => format!("Sold {}, and lost {lost} for lack of stock.", day.sold),
        };
        if day.rejected > 0 {
            text += &format!(" There was no cash for {} of the order.", day.rejected);
        }
        text
    }
}
