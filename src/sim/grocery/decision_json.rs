//! Decisions in JSON: one, or a list under `actions`.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Change, Decision, Decisions, MAX_ORDER, Refusal, Rule};
use crate::sim::fields::{Field, Fields, number};
use crate::sim::{BadAction, Cents, InputError, JsonAction, Zone};

/// Each `action_type`, and the fields that go with it.
const KINDS: [(&str, &[&str]); 5] = [
    ("wait", &[]),
    ("restock", &["product_id", "restock_quantity"]),
    ("set_rule", &["product_id", "reorder_point", "order_up_to"]),
    ("set_price", &["product_id", "price"]),
    ("place", &["product_id", "target_zone"]),
];

type Read<T> = Result<T, BadAction<Refusal>>;

impl Decisions {
    /// Every field of one decision. OpenEnv clients send `metadata` with every action.
    pub const FIELDS: [&str; 8] = [
        "action_type",
        "product_id",
        "restock_quantity",
        "reorder_point",
        "order_up_to",
        "price",
        "target_zone",
        "metadata",
    ];

    /// The fields that go with an `action_type`.
    pub fn fields_of(kind: &str) -> &'static [&'static str] {
        KINDS.iter().find(|(name, _)| *name == kind).map_or(&[], |(_, fields)| fields)
    }
}

impl JsonAction<Refusal> for Decisions {
    fn from_json(json: &Value) -> Read<Self> {
        let fields = Fields::of(json, "an action")?;
        let Some(list) = fields.get("actions").list()? else {
            return Ok(read_one(fields)?.into_iter().collect());
        };
        fields.deny_unknown(&["actions", "metadata"])?;
        let item = |(index, json)| {
            let read = Fields::of(json, "a decision").map_err(Into::into).and_then(read_one);
            let placed = read.map_err(|error| match error {
                BadAction::Malformed(error) => error.in_item("actions", index).into(),
                refused => refused,
            });
            placed.transpose()
        };
        list.iter().enumerate().filter_map(item).collect()
    }

    fn schema() -> Value {
        let whole = |least: u32, about: &str| json!({"type": ["integer", "null"], "minimum": least, "maximum": MAX_ORDER, "description": about});
        let fields = json!({
            "action_type": {"type": "string", "enum": KINDS.map(|(name, _)| name)},
            "product_id": {"type": "integer", "minimum": 0},
            "restock_quantity": whole(1, "For restock: the units to order."),
            "reorder_point": whole(0, "For set_rule: order when stock plus orders is at most this."),
            "order_up_to": whole(0, "For set_rule: the level to reach. Two nulls clear the rule."),
            "price": {"type": "number", "minimum": 0.01, "description": "For set_price."},
            "target_zone": {"type": "integer", "enum": [1, 2, 3], "description": "For place."},
        });
        let mut schema = json!({
            "title": "Decisions",
            "description": "One decision, or any number of them under actions.",
            "type": "object",
            "properties": fields,
            "anyOf": [{"required": ["action_type"]}, {"required": ["actions"]}],
        });
        let one = json!({"type": "object", "properties": fields, "required": ["action_type"]});
        schema["properties"]["actions"] = json!({"type": "array", "items": one});
        schema
    }
}

/// `None` for waiting.
fn read_one(fields: Fields<'_>) -> Read<Option<Decision>> {
    fields.deny_unknown(&Decisions::FIELDS)?;
    let names = KINDS.map(|(name, _)| name);
    let (kind, own) = fields.get("action_type").required(|field| field.among(&names, &KINDS))?;
    // A price sent with an order would otherwise be dropped in silence.
    let is_stray = |name: &&&str| !own.contains(name) && fields.get(name).value.is_some();
    if let Some(stray) = Decisions::FIELDS[2..7].iter().find(is_stray) {
        let message =
            format!("{stray} is no part of {kind}; send each decision in a list of actions");
        return Err(InputError::new(message).under(*stray).into());
    }
    if kind == "wait" {
        return Ok(None);
    }
    let whole = |name| fields.get(name).required(Field::integer);
    let id = whole("product_id")?;
    let change = match kind {
        "restock" => Change::Order(whole("restock_quantity")?.clamp(0, u32::MAX.into()) as u32),
        "set_rule" => Change::Rule(read_rule(fields)?),
        "set_price" => {
            let price = fields.get("price").required(|field| field.read("a number", number))?;
            Change::Price(Cents::nearest(price))
        }
        _ => Change::Zone(
            Zone::from_number(whole("target_zone")?).ok_or(BadAction::Refused(Refusal::NoZone))?,
        ),
    };
    // Through a u32, so that every platform refuses the same ids in the same way.
    let id = u32::try_from(id).map_err(|_| BadAction::Refused(Refusal::NoSuchProduct(id)))?;
    Ok(Some(change.of(id as usize)))
}

fn read_rule(fields: Fields<'_>) -> Result<Option<Rule>, InputError> {
    let [low, high] = ["reorder_point", "order_up_to"].map(|name| fields.get(name));
    if low.value.is_none() && high.value.is_none() {
        return Ok(None);
    }
    let level = |field: Field<'_>| field.required(|field| field.whole(0..=MAX_ORDER));
    Ok(Some(Rule { reorder_point: level(low)?, order_up_to: level(high)? }))
}

impl Serialize for Decisions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("actions", &self.0)])
    }
}

impl Serialize for Decision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, names) = KINDS[usize::from(self.change.kind()) + 1];
        let [first, second]: [Value; 2] = match self.change {
            Change::Order(quantity) => [quantity.into(), Value::Null],
            Change::Rule(rule) => {
                [rule.map(|it| it.reorder_point).into(), rule.map(|it| it.order_up_to).into()]
            }
            Change::Price(price) => [price.dollars().into(), Value::Null],
            Change::Zone(zone) => [zone.number().into(), Value::Null],
        };
        let fields = names.iter().copied().zip([self.product.into(), first, second]);
        serializer.collect_map([("action_type", kind.into())].into_iter().chain(fields))
    }
}
