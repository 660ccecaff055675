//! The supply chain in JSON.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{
    DAYS, GameOver, HOLDING_COST, MAX_ORDER, Order, PRICE, STOCKOUT_PENALTY, Supply, UNIT_COST,
};
use crate::sim::fields::{Field, Fields};
use crate::sim::ordering::short_map;
use crate::sim::{BadAction, InputError, JsonAction, TaskInfo, View, Wire, six_decimals};

const PRODUCT: &str = "SKU-LAPTOP";

#[derive(Serialize, JsonSchema)]
pub struct Observation {
    #[serde(flatten)]
    pub morning: Morning,
    profit: f64,
    #[schemars(range(min = 0, max = 1))]
    fill_rate: f64,
    #[schemars(range(min = 0, max = 1))]
    score: f64,
    error: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Morning {
    #[schemars(range(min = 1, max = 30))]
    current_day: u32,
    total_days: u32,
    cash_balance: f64,
    warehouse_status: [Status; 1],
    market_trend_signal: String,
    last_order_accepted: u32,
    last_order_rejected: u32,
    #[schemars(range(min = 0, max = 1))]
    reward: f64,
    done: bool,
}

#[derive(Serialize, JsonSchema)]
struct Status {
    product_id: &'static str,
    current_stock: u32,
    /// Units, by the days until they arrive.
    incoming_shipments: BTreeMap<String, u32>,
    sales_yesterday: u32,
    lost_sales_yesterday: u32,
    holding_cost_per_unit: f64,
    stockout_penalty_per_unit: f64,
    margin_per_unit: f64,
}

impl Serialize for Order {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parts = [(self.expedited, true), (self.standard, false)]
            .into_iter()
            .filter(|(units, _)| *units > 0);
        let line = |(units, is_expedited)| json!({"product_id": PRODUCT, "quantity": units, "expedite_shipping": is_expedited});
        json!({"orders": parts.map(line).collect::<Value>()}).serialize(serializer)
    }
}

fn read_line(json: &Value) -> Result<Order, InputError> {
    let line = Fields::of(json, "an order")?;
    line.deny_unknown(&["product_id", "quantity", "expedite_shipping"])?;
    line.get("product_id").choice(&[PRODUCT])?;
    let units = line.get("quantity").required(|field: Field<'_>| field.whole(0..=MAX_ORDER))?;
    let switch =
        |value: &Value| match value.to_string().trim_matches('"').to_ascii_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        };
    Ok(match line.get("expedite_shipping").read("true or false", switch)? {
        Some(true) => Order { standard: 0, expedited: units },
        _ => Order { standard: units, expedited: 0 },
    })
}

impl JsonAction<GameOver> for Order {
    fn from_json(json: &Value) -> Result<Self, BadAction<GameOver>> {
        let fields = Fields::of(json, "an action")?;
        fields.deny_unknown(&["orders", "metadata"])?;
        let mut order = Order::default();
        for (index, line) in fields.get("orders").list()?.unwrap_or_default().iter().enumerate() {
            let line = read_line(line).map_err(|error| error.in_item("orders", index))?;
            order.standard += line.standard;
            order.expedited += line.expedited;
            if order.units() > MAX_ORDER {
                Err(InputError::new(format!(
                    "a day's orders may come to at most {MAX_ORDER} units"
                )))?;
            }
        }
        Ok(order)
    }

    fn schema() -> Value {
        let line = json!({
            "type": "object",
            "properties": {
                "product_id": {"type": "string", "enum": [PRODUCT]},
                "quantity": {"type": "integer", "minimum": 0, "maximum": MAX_ORDER},
                "expedite_shipping": {"type": "boolean"},
            },
            "required": ["quantity"],
        });
        json!({"type": "object", "properties": {"orders": {"type": "array", "items": line, "description": "empty to order nothing"}}, "required": ["orders"]})
    }
}

impl Wire for Supply {
    type Observation = Observation;

    const LOGGED: &'static [(&'static str, &'static str)] = &[
        ("sold", "/warehouse_status/0/sales_yesterday"),
        ("lost", "/warehouse_status/0/lost_sales_yesterday"),
        ("cash", "/cash_balance"),
    ];

    fn write_code(order: &Order, put: &mut dyn FnMut(u64)) {
        put(order.standard.into());
        put(order.expedited.into());
    }

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Order> {
        Some(Order { standard: take()?.try_into().ok()?, expedited: take()?.try_into().ok()? })
    }

    fn observe(supply: &Self, _: &TaskInfo, error: Option<&str>) -> Observation {
        let (day, status) = (&supply.last_day, supply.status());
        let shipments = (1..).zip(supply.pipeline).filter(|(_, units)| *units > 0);
        let morning = Morning {
            current_day: (supply.step + 1).min(DAYS),
            total_days: DAYS,
            cash_balance: supply.cash() as f64,
            warehouse_status: [Status {
                product_id: PRODUCT,
                current_stock: supply.stock,
                incoming_shipments: short_map(
                    shipments.map(|(days, units): (u32, u32)| (days.to_string(), units)),
                ),
                sales_yesterday: day.sold,
                lost_sales_yesterday: day.lost(),
                holding_cost_per_unit: HOLDING_COST as f64,
                stockout_penalty_per_unit: STOCKOUT_PENALTY as f64,
                margin_per_unit: (PRICE - UNIT_COST) as f64,
            }],
            market_trend_signal: supply.market.signal(supply.step),
            last_order_accepted: day.accepted,
            last_order_rejected: day.rejected,
            reward: six_decimals(day.reward),
            done: status.done,
        };
        Observation {
            morning,
            profit: supply.all_days.profit() as f64,
            fill_rate: six_decimals(supply.all_days.fill_rate()),
            score: status.score,
            error: error.map(String::from),
        }
    }
}
