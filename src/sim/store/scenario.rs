//! The facts of a store that never change during a game.

use std::borrow::Cow;

use super::{ProductId, Zone};
use crate::sim::{Cents, Fingerprint, Money};

/// A store on its opening day. Code that builds one must respect the limits of a scenario file.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub name: Option<String>,
    pub rules: Rules,
    pub max_steps: u32,
    pub num_customers: u32,
    /// Daily factors on `num_customers`, repeated as a cycle. Empty if traffic is steady.
    pub traffic: Vec<f64>,
    pub profit_target: Money,
    pub products: Vec<Product>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rules {
    /// Every customer buys, a discount is permanent, and each product has one expiry.
    Classic,
    /// Customers react to the price and may walk out, and each delivery is a fresh lot.
    Market { walk_away_weight: f64 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Product {
    pub name: Cow<'static, str>,
    pub cost_price: Cents,
    pub selling_price: Cents,
    pub quantity: u32,
    /// When the opening stock expires; under the classic rules, all later stock too.
    pub expiry_step: u32,
    pub base_probability: f64,
    pub zone: Zone,
    pub holding_cost_rate: f64,
    pub restock_cost_per_unit: Cents,
    pub restock_lead_time: u32,
    /// Market rules: how strongly demand responds to price.
    pub elasticity: f64,
    /// Market rules: for how many steps a delivery stays fresh.
    pub shelf_life: u32,
}

impl Rules {
    pub fn is_classic(self) -> bool {
        self == Self::Classic
    }

    pub fn name(self) -> &'static str {
        if self.is_classic() { "classic" } else { "market" }
    }

    pub fn walk_away_weight(self) -> f64 {
        match self {
            Self::Classic => 0.0,
            Self::Market { walk_away_weight } => walk_away_weight,
        }
    }
}

impl Product {
    /// What is paid for each unit when it is ordered. Its cost price is charged later, when it
    /// sells or expires.
    pub fn order_charge(&self, rules: Rules) -> Cents {
        match rules {
            Rules::Classic => self.restock_cost_per_unit,
            Rules::Market { .. } => Cents(self.restock_cost_per_unit.0 - self.cost_price.0),
        }
    }

    /// Dollars to keep one unit for one day.
    pub fn holding_cost(&self) -> f64 {
        self.cost_price.dollars() * self.holding_cost_rate
    }

    /// The step at which a delivery made at `arrival_step` expires.
    pub fn delivery_expiry(&self, rules: Rules, arrival_step: u32) -> u32 {
        if rules.is_classic() { self.expiry_step } else { arrival_step + self.shelf_life }
    }
}

impl Scenario {
    pub fn products(&self) -> impl Iterator<Item = (ProductId, &Product)> + Clone {
        self.products.iter().enumerate().map(|(index, product)| (ProductId(index as u16), product))
    }

    /// How many customers come in on the day that begins at `step`.
    pub fn customers(&self, step: u32) -> u32 {
        match self.traffic.len() {
            0 => self.num_customers,
            cycle => {
                (f64::from(self.num_customers) * self.traffic[step as usize % cycle] + 0.5) as u32
            }
        }
    }

    /// The last step that can be reached: a classic store closes when everything has expired.
    pub fn last_step(&self) -> u32 {
        let last_expiry = self.products.iter().map(|product| product.expiry_step).max();
        last_expiry.filter(|_| self.rules.is_classic()).unwrap_or(u32::MAX).min(self.max_steps)
    }

    pub(super) fn fingerprint(&self, hash: &mut Fingerprint) {
        hash.text(self.rules.name());
        hash.whole(self.max_steps);
        hash.whole(self.num_customers);
        hash.number(self.rules.walk_away_weight());
        hash.number(self.profit_target.dollars());
        for &factor in &self.traffic {
            hash.number(factor);
        }
        for product in &self.products {
            hash.text(&product.name);
            hash.whole(product.cost_price.0);
            hash.whole(product.expiry_step);
            hash.number(product.base_probability);
            hash.number(product.holding_cost_rate);
            hash.whole(product.restock_cost_per_unit.0);
            hash.whole(product.restock_lead_time);
            if !self.rules.is_classic() {
                hash.number(product.elasticity);
                hash.whole(product.shelf_life);
            }
        }
    }
}
