//! The supply chain in numbers. An action is the units to order by ship, and those by air.

use crate::agent::arrays::{Encodable, Features};
use crate::sim::supply::{DAYS, Order, Supply, UNIT_COST};

const LARGEST_ORDER: u32 = 60;
/// Amounts are counted in this many units.
const BATCH: f64 = 20.0;

impl Encodable for Supply {
    fn encode(chain: &Self, _: &[f64], out: &mut impl Features) {
        out.put([
            ("time_left", 1.0 - f64::from(chain.step) / f64::from(DAYS)),
            ("cash", chain.cash() as f64 / UNIT_COST as f64 / BATCH),
            ("stock", f64::from(chain.stock) / BATCH),
            ("sold", f64::from(chain.last_day.sold) / BATCH),
            ("demand", chain.market.mean_demand(chain.step) / BATCH),
        ]);
        for (index, units) in chain.pipeline.into_iter().enumerate() {
            let demand = chain.market.mean_demand(chain.step + 1 + index as u32);
            let features = [("arriving", f64::from(units) / BATCH), ("demand", demand / BATCH)];
            out.put_item("next_days", index, features);
        }
    }

    fn options(_: &Self) -> Vec<u32> {
        vec![1 + LARGEST_ORDER; 2]
    }

    fn decode(_: &Self, _: &[f64], choices: &[u32]) -> Option<Order> {
        Some(Order { standard: choices[0], expedited: choices[1] })
    }
}
