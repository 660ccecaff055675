//! Perishables' dialect.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::common::{Transition, all_optional, read_loosely};
use crate::agent::Playable;
use crate::game::Position;
use crate::server::dialect::Dialect;
use crate::server::fault::Fault;
use crate::server::session::{Attempt, Outcome, Session};
use crate::sim::fields::Flaw;
use crate::sim::perishables::{MAX_DISCOUNT, Perishables, Snapshot, Totals};
use crate::sim::{Setup, View, Wire, Words};

type Observation = <Perishables as Wire>::Observation;

const ACTION_FIELDS: [&str; 5] =
    ["action_type", "product_id", "discount_pct", "reorder_qty", "actions"];

#[derive(Serialize, JsonSchema)]
pub struct Opening {
    #[serde(flatten)]
    observation: Observation,
    episode_score: f64,
}

/// In dollars, with costs negative.
#[derive(Serialize, JsonSchema)]
pub struct Reward {
    sales_revenue: f64,
    waste_penalty: f64,
    stockout_penalty: f64,
    reorder_cost: f64,
    total: f64,
}

#[derive(Serialize, JsonSchema)]
pub struct Info {
    day: u32,
    done: bool,
    budget: f64,
    cum_revenue: f64,
    cum_waste: f64,
    episode_score: f64,
    task_id: &'static str,
}

#[derive(Serialize, JsonSchema)]
pub struct Metadata {
    #[serde(flatten)]
    reward: Reward,
    #[serde(flatten)]
    info: Info,
}

#[derive(Serialize, JsonSchema)]
pub struct PerishablesState {
    task: &'static str,
    #[serde(flatten)]
    info: Info,
    stockout_total: u32,
    start_month: u32,
    products: Vec<Snapshot>,
    episode_length: u32,
    history_length: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct Listed {
    version: u32,
    num_products: usize,
    episode_length: u32,
    /// On the official seed.
    initial_budget: f64,
    start_month: u32,
    description: &'static str,
    grader: String,
}

impl Dialect for Perishables {
    type Sim = Self;
    type Opening = Opening;
    type Stepped = Transition<Observation, Reward, Info>;
    type Reward = Reward;
    type State = PerishablesState;
    type Metadata = Metadata;
    type Tasks = BTreeMap<&'static str, Listed>;

    const ALIASES: &'static [(&'static str, &'static str)] = &[
        ("easy_single_product", "easy"),
        ("medium_multi_product", "medium"),
        ("hard_full_store", "hard"),
    ];
    const HAS_EPISODE_PER_TASK: bool = true;

    fn opening(session: &Session<Self>) -> Opening {
        Opening {
            observation: session.observe(&Outcome::default()),
            episode_score: session.score(),
        }
    }

    /// Here every field is optional, and a discount may have a fraction.
    fn read_own_action(mut body: Value) -> Result<Attempt<Self>, Fault> {
        if body["actions"].is_null() {
            for name in ["discount_pct", "reorder_qty"] {
                if body[name].is_null() {
                    body[name] = 0.into();
                }
            }
            let allowed = 0.0..=f64::from(MAX_DISCOUNT);
            if let Some(percent) =
                body["discount_pct"].as_f64().filter(|percent| allowed.contains(percent))
            {
                body["discount_pct"] = (percent.round() as u32).into();
            }
        }
        match read_loosely::<Self>(body, &ACTION_FIELDS) {
            Err(Fault::Invalid(error)) if error.flaw == Flaw::Missing && error.path.len() == 1 => {
                Ok(Ok(Self::idle()))
            }
            read => read,
        }
    }

    fn own_step(
        session: &mut Session<Self>,
        attempt: Attempt<Self>,
    ) -> Result<Self::Stepped, Fault> {
        session.ensure_not_over()?;
        let tried = session.step(attempt);
        // A refused action still ends the day. This dialect's clients never read `error`, and would
        // otherwise retry the same move forever.
        let idled = tried.error.is_some().then(|| session.step(Ok(Self::idle())));
        let Metadata { reward, info } = Self::metadata(session, idled.as_ref().unwrap_or(&tried));
        Ok(Transition { observation: session.observe(&tried), reward, done: info.done, info })
    }

    fn state(session: &Session<Self>) -> PerishablesState {
        let shop = session.view();
        PerishablesState {
            task: session.task().short_id(),
            info: info(session),
            stockout_total: shop.all_days.stockouts as u32,
            start_month: session.setup.config.start_month,
            products: session.observe(&Outcome::default()).products,
            episode_length: shop.range.days,
            history_length: shop.step,
        }
    }

    fn metadata(session: &Session<Self>, outcome: &Outcome) -> Metadata {
        let day = if outcome.error.is_none() { session.view().last_day } else { Totals::default() };
        let [sales_revenue, reorder_cost, waste_penalty, stockout_penalty] =
            day.lines().map(|(_, amount)| amount.dollars());
        Metadata {
            reward: Reward {
                sales_revenue,
                waste_penalty,
                stockout_penalty,
                reorder_cost,
                total: outcome.reward,
            },
            info: info(session),
        }
    }

    fn example_action() -> Value {
        json!({"action_type": "reorder", "product_id": "P01", "reorder_qty": 5})
    }

    /// One decision, or a list of them.
    fn accepted_actions() -> Value {
        let list = Self::action_schema()["properties"]["actions"].take();
        let mut schema = all_optional(list["items"].clone());
        schema["properties"]["actions"] = list;
        schema
    }

    fn tasks() -> Self::Tasks {
        let listed = |setup: Setup<Self>| {
            let (task, recipe) = (setup.task, &setup.config);
            let opening = Position::new(&setup, task.official_seed);
            let shop = opening.view();
            let listed = Listed {
                version: task.version,
                num_products: recipe.products,
                episode_length: recipe.days,
                initial_budget: shop.budget().dollars(),
                start_month: recipe.start_month,
                description: task.description,
                grader: Self::goal(shop),
            };
            (task.short_id(), listed)
        };
        Setup::listed().map(listed).collect()
    }
}

fn info(session: &Session<Perishables>) -> Info {
    let shop = session.view();
    Info {
        day: shop.step,
        done: shop.is_over(),
        budget: shop.budget().dollars(),
        cum_revenue: shop.all_days.revenue.dollars(),
        cum_waste: shop.all_days.waste.dollars(),
        episode_score: session.score(),
        task_id: session.task().short_id(),
    }
}
