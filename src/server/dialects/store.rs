//! The store's dialect is the plain one, with more in its state.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::common::{TaskList, all_optional, task_list};
use crate::server::dialect::Dialect;
use crate::server::fault::Fault;
use crate::server::messages::{Empty, Envelope};
use crate::server::session::{Attempt, Outcome, Session};
use crate::sim::store::{ProductState, Store};
use crate::sim::{TaskInfo, Wire};

#[derive(Serialize, JsonSchema)]
pub struct StoreState {
    num_products: usize,
    max_steps: u32,
    cumulative_profit: f64,
    last_reward: f64,
    active_product_count: usize,
    inventory_snapshot: Vec<ProductState>,
}

impl Dialect for Store {
    type Sim = Self;
    type Opening = Envelope<Self>;
    type Stepped = Envelope<Self>;
    type Reward = f64;
    type State = StoreState;
    type Metadata = Empty;
    type Tasks = TaskList;

    fn opening(session: &Session<Self>) -> Envelope<Self> {
        Envelope::for_http(session, &Outcome::default())
    }

    fn own_step(
        session: &mut Session<Self>,
        attempt: Attempt<Self>,
    ) -> Result<Envelope<Self>, Fault> {
        let outcome = session.step(attempt);
        Ok(Envelope::for_http(session, &outcome))
    }

    fn state(session: &Session<Self>) -> StoreState {
        let store = session.view();
        StoreState {
            num_products: store.scenario().products.len(),
            max_steps: store.scenario().max_steps,
            cumulative_profit: store.profit().dollars(),
            last_reward: session.last_reward,
            active_product_count: store.items().filter(|item| item.shelf.is_active()).count(),
            inventory_snapshot: session.observe(&Outcome::default()).inventory,
        }
    }

    fn metadata(_: &Session<Self>, _: &Outcome) -> Empty {
        Empty {}
    }

    fn example_action() -> Value {
        json!({"action_type": "restock", "product_id": 0, "restock_quantity": 10})
    }

    fn accepted_actions() -> Value {
        all_optional(Self::action_schema())
    }

    fn difficulty(task: &TaskInfo) -> &'static str {
        match task.name() {
            "clearance" | "shelf-space" | "reorder" => "medium",
            "market" | "year" => "hard",
            name => name,
        }
    }

    fn tasks() -> TaskList {
        task_list::<Self, _>(|_| Empty {})
    }
}
