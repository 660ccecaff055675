//! What a manager can do, and its JSON form.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Refusal, Zone};
use crate::sim::fields::{Fields, whole_number};
use crate::sim::{BadAction, Cents, JsonAction};

/// The manager's one action for a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Wait,
    Discount(ProductId, Discount),
    Restock(ProductId, OrderSize),
    Place(ProductId, Zone),
}

/// A product's position in its store's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ProductId(pub u16);

impl ProductId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A cut in the current price.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Discount {
    #[default]
    None = 0,
    Ten = 10,
    Twenty = 20,
    Fifty = 50,
}

impl Discount {
    /// The tiers that change a price.
    pub const CUTS: [Self; 3] = [Self::Ten, Self::Twenty, Self::Fifty];

    fn from_percent(percent: i64) -> Option<Self> {
        let mut tiers = Self::CUTS.into_iter().chain([Self::None]);
        tiers.find(|tier| i64::from(tier.percent()) == percent)
    }

    pub fn percent(self) -> u8 {
        self as u8
    }

    /// The part of the price that remains.
    pub fn share_left(self) -> f64 {
        f64::from(100 - self.percent()) / 100.0
    }

    /// Half a cent rounds up, so a price of a cent or more never falls to zero.
    pub fn applied_to(self, price: Cents) -> Cents {
        let hundredths = u64::from(price.0) * u64::from(100 - self.percent());
        Cents(((hundredths + 50) / 100) as u32)
    }
}

/// A number of units that may be ordered at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderSize(u32);

impl OrderSize {
    pub const ONE: Self = Self(1);
    pub const MAX: u32 = 1_000_000;

    pub fn new(units: i64) -> Result<Self, Refusal> {
        match u32::try_from(units) {
            Ok(units @ 1..=Self::MAX) => Ok(Self(units)),
            _ if units > 0 => Err(Refusal::OrderTooLarge),
            _ => Err(Refusal::OrderNotPositive),
        }
    }

    /// The allowed size nearest to `units`.
    pub fn nearest(units: f64) -> Self {
        Self(((units + 0.5) as u32).clamp(1, Self::MAX))
    }

    pub fn units(self) -> u32 {
        self.0
    }
}

impl Action {
    const KINDS: [&str; 4] = ["discount", "restock", "place", "wait"];
    /// OpenEnv clients send `metadata` with every action.
    const FIELDS: [&str; 6] = [
        "action_type",
        "product_id",
        "discount_pct",
        "restock_quantity",
        "target_zone",
        "metadata",
    ];

    /// The action's `action_type`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Discount(..) => "discount",
            Self::Restock(..) => "restock",
            Self::Place(..) => "place",
            Self::Wait => "wait",
        }
    }

    pub fn product(self) -> Option<ProductId> {
        match self {
            Self::Wait => None,
            Self::Discount(id, _) | Self::Restock(id, _) | Self::Place(id, _) => Some(id),
        }
    }

    /// Each product has nine codes. A restock's code is followed by the order size.
    pub(super) fn write_code(self, put: &mut dyn FnMut(u64)) {
        let variant = match self {
            Self::Wait => 0,
            Self::Restock(..) => 1,
            Self::Place(_, zone) => 1 + u64::from(zone.number()),
            Self::Discount(_, tier) => {
                5 + Discount::CUTS.iter().filter(|cut| cut.percent() <= tier.percent()).count()
                    as u64
            }
        };
        put(9 * self.product().map_or(0, |id| u64::from(id.0)) + variant);
        if let Self::Restock(_, size) = self {
            put(size.units().into());
        }
    }

    pub(super) fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Self> {
        let code = take()?;
        let id = ProductId((code / 9).try_into().ok()?);
        Some(match (code % 9) as usize {
            0 => Self::Wait,
            1 => Self::Restock(id, OrderSize::new(take()?.try_into().ok()?).ok()?),
            variant @ 2..=4 => Self::Place(id, Zone::ALL[variant - 2]),
            5 => Self::Discount(id, Discount::None),
            variant => Self::Discount(id, Discount::CUTS[variant - 6]),
        })
    }
}

impl JsonAction<Refusal> for Action {
    fn schema() -> Value {
        json!({
            "type": "object",
            "properties": {
                "action_type": {"type": "string", "enum": Self::KINDS},
                "product_id": {"type": "integer", "minimum": 0, "description": "for all but wait"},
                "discount_pct": {"type": "integer", "enum": [0, 10, 20, 50], "description": "for discount"},
                "restock_quantity": {"type": "integer", "minimum": 1, "maximum": OrderSize::MAX, "description": "for restock"},
                "target_zone": {"type": "integer", "enum": [1, 2, 3], "description": "for place"},
            },
            "required": ["action_type"],
        })
    }

    fn from_json(json: &Value) -> Result<Self, BadAction<Refusal>> {
        let fields = Fields::of(json, "an action")?;
        fields.deny_unknown(&Self::FIELDS)?;
        let kind = fields.get("action_type").read("discount, restock, place or wait", |kind| {
            kind.as_str().filter(|kind| Self::KINDS.contains(kind))
        })?;
        let product = fields.get("product_id").integer()?;
        let discount = fields
            .get("discount_pct")
            .read("0, 10, 20 or 50", |percent| Discount::from_percent(whole_number(percent)?))?;
        let units = fields.get("restock_quantity").integer()?;
        let zone = fields
            .get("target_zone")
            .read("1, 2 or 3", |number| Zone::from_number(whole_number(number)?))?;
        if kind == Some("wait") {
            return Ok(Self::Wait);
        }

        let product = product.ok_or_else(|| fields.get("product_id").missing())?;
        let id = u16::try_from(product).map(ProductId).map_err(|_| Refusal::NoSuchProduct(product));
        id.and_then(|id| match kind {
            Some("restock") => Ok(Self::Restock(id, OrderSize::new(units.unwrap_or(0))?)),
            Some("place") => Ok(Self::Place(id, zone.ok_or(Refusal::NoZone)?)),
            _ => Ok(Self::Discount(id, discount.unwrap_or_default())),
        })
        .map_err(BadAction::Refused)
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("action_type", self.kind())?;
        if let Some(id) = self.product() {
            map.serialize_entry("product_id", &id)?;
        }
        match *self {
            Self::Wait => {}
            Self::Discount(_, tier) => map.serialize_entry("discount_pct", &tier.percent())?,
            Self::Restock(_, size) => map.serialize_entry("restock_quantity", &size.units())?,
            Self::Place(_, zone) => map.serialize_entry("target_zone", &zone.number())?,
        }
        map.end()
    }
}
