//! Perishables in JSON.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Decision, Decisions, MAX_DISCOUNT, MAX_ORDER, Perishables, Range, Refusal};
use crate::sim::fields::{Field, Fields};
use crate::sim::sales::{Day, SalesRow};
use crate::sim::{BadAction, InputError, JsonAction, TaskInfo, View, Wire, six_decimals};

const KINDS: [&str; 4] = ["discount", "reorder", "remove", "do_nothing"];
const MAX_DECISIONS: usize = 100;

#[derive(Serialize, JsonSchema)]
pub struct Observation {
    /// The days played.
    day: u32,
    total_days: u32,
    /// Of the day to come.
    weekday: &'static str,
    pub products: Vec<Snapshot>,
    daily_revenue: f64,
    daily_waste_cost: f64,
    cumulative_revenue: f64,
    cumulative_waste_cost: f64,
    /// How many products ran out on the last day.
    stockout_events: u32,
    #[schemars(range(min = 0))]
    budget_remaining: f64,
    reward: f64,
    #[schemars(range(min = 0, max = 1))]
    score: f64,
    error: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Snapshot {
    product_id: String,
    name: &'static str,
    category: &'static str,
    stock: u32,
    price: f64,
    cost: f64,
    /// Of the oldest lot; 0 if there is none.
    days_to_expiry: u32,
    /// The last day's, in percent.
    current_discount: u32,
    #[schemars(range(min = 0))]
    demand_estimate: f64,
    /// Whether its last stock went to waste on the last day.
    is_expired: bool,
    shelf_life: u32,
    /// Units and days left, the oldest first.
    lots: Vec<[u32; 2]>,
}

fn id(product: usize) -> String {
    format!("P{:02}", product + 1)
}

impl Serialize for Decisions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let one = |decision: &Decision| match *decision {
            Decision::Discount(product, percent) => {
                json!({"action_type": "discount", "product_id": id(product), "discount_pct": percent})
            }
            Decision::Reorder(product, units) => {
                json!({"action_type": "reorder", "product_id": id(product), "reorder_qty": units})
            }
            Decision::Remove(product) => {
                json!({"action_type": "remove", "product_id": id(product)})
            }
        };
        let json = match &self.0[..] {
            [] => json!({"action_type": "do_nothing"}),
            [decision] => one(decision),
            several => json!({"actions": several.iter().map(one).collect::<Value>()}),
        };
        json.serialize(serializer)
    }
}

fn read_decision(json: &Value) -> Result<Option<Decision>, InputError> {
    let fields = Fields::of(json, "an action")?;
    fields.deny_unknown(&[
        "action_type",
        "product_id",
        "discount_pct",
        "reorder_qty",
        "actions",
        "metadata",
    ])?;
    let position = |id: &Value| {
        id.as_str()?.trim().strip_prefix(['P', 'p'])?.parse::<u16>().ok()?.checked_sub(1)
    };
    let product = || {
        fields
            .get("product_id")
            .required(|field| field.read("an id such as \"P01\"", position))
            .map(usize::from)
    };
    let amount = |name, range| fields.get(name).required(|field: Field<'_>| field.whole(range));
    let is_set = |name| fields.get(name).value.is_some_and(|value| value != 0);
    Ok(Some(match fields.get("action_type").choice(&KINDS)? {
        Some("discount") => {
            Decision::Discount(product()?, amount("discount_pct", 0..=MAX_DISCOUNT)?)
        }
        Some("reorder") => match (product()?, amount("reorder_qty", 0..=MAX_ORDER)?) {
            (_, 0) => return Ok(None),
            (product, units) => Decision::Reorder(product, units),
        },
        Some("remove") => Decision::Remove(product()?),
        None if ["product_id", "discount_pct", "reorder_qty", "actions"]
            .into_iter()
            .any(is_set) =>
        {
            return Err(fields.get("action_type").missing());
        }
        _ => return Ok(None),
    }))
}

impl JsonAction<Refusal> for Decisions {
    fn from_json(json: &Value) -> Result<Self, BadAction<Refusal>> {
        let fields = Fields::of(json, "an action")?;
        let Some(list) = fields.get("actions").list()? else {
            return Ok(Decisions(read_decision(json)?.into_iter().collect()));
        };
        fields.deny_unknown(&["actions", "metadata"])?;
        if list.len() > MAX_DECISIONS {
            Err(InputError::new(format!(
                "a day has at most {MAX_DECISIONS} actions, not {}",
                list.len()
            )))?;
        }
        let read = |(index, json)| {
            read_decision(json).map_err(|error| error.in_item("actions", index)).transpose()
        };
        Ok(Decisions(list.iter().enumerate().filter_map(read).collect::<Result<_, _>>()?))
    }

    fn schema() -> Value {
        let one = json!({
            "type": "object",
            "properties": {
                "action_type": {"type": "string", "enum": KINDS},
                "product_id": {"type": "string", "description": "such as P01"},
                "discount_pct": {"type": "integer", "minimum": 0, "maximum": MAX_DISCOUNT, "description": "for discount"},
                "reorder_qty": {"type": "integer", "minimum": 0, "maximum": MAX_ORDER, "description": "for reorder"},
            },
            "required": ["action_type"],
        });
        json!({"type": "object", "properties": {"actions": {"type": "array", "items": one, "description": "all of the day's decisions"}}, "required": ["actions"]})
    }
}

impl Wire for Perishables {
    type Observation = Observation;

    const LOGGED: &'static [(&'static str, &'static str)] = &[
        ("revenue", "/daily_revenue"),
        ("waste", "/daily_waste_cost"),
        ("stockouts", "/stockout_events"),
        ("budget", "/budget_remaining"),
    ];

    fn sales(day: Day<'_, Self, Decisions>) -> Vec<SalesRow> {
        super::sales::of_day(day)
    }

    fn write_code(decisions: &Decisions, put: &mut dyn FnMut(u64)) {
        put(decisions.0.len() as u64);
        for decision in &decisions.0 {
            let (kind, amount) = match *decision {
                Decision::Discount(_, percent) => (0, percent),
                Decision::Reorder(_, units) => (1, units),
                Decision::Remove(_) => (2, 0),
            };
            put(3 * decision.product() as u64 + kind);
            put(amount.into());
        }
    }

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Decisions> {
        let count = take().filter(|count| *count <= MAX_DECISIONS as u64)?;
        let decision = |_| {
            let (code, amount) =
                (usize::from(u16::try_from(take()?).ok()?), take()?.try_into().ok()?);
            Some(
                [
                    Decision::Discount(code / 3, amount),
                    Decision::Reorder(code / 3, amount),
                    Decision::Remove(code / 3),
                ][code % 3],
            )
        };
        (0..count).map(decision).collect::<Option<_>>().map(Decisions)
    }

    fn observe(shop: &Self, _: &TaskInfo, error: Option<&str>) -> Observation {
        let snapshot = |index: usize| {
            let (product, shelf) = (&shop.range.products[index], &shop.shelves[index]);
            Snapshot {
                product_id: id(index),
                name: product.name,
                category: product.category,
                stock: shelf.stock(),
                price: product.price.dollars(),
                cost: product.cost.dollars(),
                days_to_expiry: shelf.lots.first().map_or(0, |lot| lot.days_left),
                current_discount: shelf.last_day.discount,
                demand_estimate: six_decimals(shop.estimate(index)),
                is_expired: shelf.lots.is_empty() && shelf.last_day.wasted > 0,
                shelf_life: product.shelf_life,
                lots: shelf.lots.iter().map(|lot| [lot.units, lot.days_left]).collect(),
            }
        };
        Observation {
            day: shop.step,
            total_days: shop.range.days,
            weekday: Range::weekday(shop.step),
            products: (0..shop.shelves.len()).map(snapshot).collect(),
            daily_revenue: shop.last_day.revenue.dollars(),
            daily_waste_cost: shop.last_day.waste.dollars(),
            cumulative_revenue: shop.all_days.revenue.dollars(),
            cumulative_waste_cost: shop.all_days.waste.dollars(),
            stockout_events: shop.last_day.stockouts as u32,
            budget_remaining: shop.budget().dollars(),
            reward: shop.last_day.reward().dollars(),
            score: shop.status().score,
            error: error.map(String::from),
        }
    }
}
