//! The company in JSON.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{COST_SHOCK, Decision, GameOver, Move, Strategy, quality_of};
use crate::sim::fields::Fields;
use crate::sim::{BadAction, JsonAction, Money, TaskInfo, View, Wire, six_decimals};

#[derive(Serialize, JsonSchema)]
pub struct Observation {
    #[schemars(range(min = 0))]
    revenue: f64,
    #[schemars(range(min = 0))]
    costs: f64,
    profit: f64,
    #[schemars(range(min = 0, max = 1))]
    market_share: f64,
    #[schemars(range(min = 5))]
    employees: u32,
    #[schemars(range(min = 0, max = 1))]
    customer_satisfaction: f64,
    marketing_budget: f64,
    rd_investment: f64,
    #[schemars(range(min = 0, max = 1))]
    product_quality: f64,
    profit_margin: f64,
    cost_efficiency: f64,
    growth_signal: f64,
    /// The change in profit over the last quarter, in dollars.
    profit_trend: f64,
    last_reward: f64,
    risk_level: f64,
    strategic_health: f64,
    growth_momentum: f64,
    decision_quality: &'static str,
    /// What the economy will add to revenue in each of the next four quarters.
    economy_outlook: [f64; 4],
    /// What research adds to revenue's growth: now, and in addition from each of the next two quarters.
    research_growth: [f64; 3],
    /// What will be added to costs in the second quarter, while that is still to come.
    coming_cost_shock: f64,
    quarter: u32,
    max_quarters: u32,
    task: &'static str,
    done: bool,
    #[schemars(range(min = -1, max = 1))]
    reward: f64,
    pub message: String,
    final_summary: Option<String>,
    #[schemars(range(min = 0, max = 1))]
    score: f64,
    error: Option<String>,
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"action": self.decision.name(), "amount": self.amount}).serialize(serializer)
    }
}

impl JsonAction<GameOver> for Move {
    fn from_json(json: &Value) -> Result<Self, BadAction<GameOver>> {
        let fields = Fields::of(json, "an action")?;
        fields.deny_unknown(&["action", "amount", "metadata"])?;
        let decision =
            fields.get("action").required(|field| field.among(&Decision::NAMES, &Decision::ALL))?;
        let amount = fields.get("amount").number(0.0..=Move::MAX_AMOUNT.into())?;
        Ok(Move::new(decision, amount.map_or(Move::USUAL_AMOUNT, |dollars| dollars.round() as u32)))
    }

    fn schema() -> Value {
        json!({
            "type": "object",
            "properties": {
                "action": {"type": "string", "enum": Decision::NAMES},
                "amount": {"type": "number", "minimum": 0, "maximum": Move::MAX_AMOUNT, "description": "in dollars; 5000 if left out"},
            },
            "required": ["action"],
        })
    }
}

impl Wire for Strategy {
    type Observation = Observation;

    const LOGGED: &'static [(&'static str, &'static str)] = &[
        ("revenue", "/revenue"),
        ("costs", "/costs"),
        ("market_share", "/market_share"),
        ("decision_quality", "/decision_quality"),
    ];

    fn write_code(chosen: &Move, put: &mut dyn FnMut(u64)) {
        put(chosen.decision as u64);
        put(chosen.amount.into());
    }

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Move> {
        Some(Move::new(
            *Decision::ALL.get(usize::try_from(take()?).ok()?)?,
            take()?.try_into().ok()?,
        ))
    }

    fn observe(game: &Self, task: &TaskInfo, error: Option<&str>) -> Observation {
        let company = &game.company;
        let cents = |dollars: f64| (dollars * 100.0).round() / 100.0 + 0.0;
        let (margin, share, satisfaction) =
            (company.profit() / company.revenue, company.share, company.satisfaction);
        let quarter = game.step + u32::from(!game.is_over());
        Observation {
            revenue: cents(company.revenue),
            costs: cents(company.costs),
            profit: cents(company.profit()),
            market_share: six_decimals(share),
            employees: company.employees,
            customer_satisfaction: six_decimals(satisfaction),
            marketing_budget: cents(company.marketing),
            rd_investment: cents(company.research),
            product_quality: six_decimals(company.quality),
            profit_margin: six_decimals(margin),
            cost_efficiency: six_decimals(margin),
            growth_signal: six_decimals((share + satisfaction) / 2.0),
            profit_trend: cents(game.profit_trend),
            last_reward: six_decimals(game.last_reward),
            risk_level: six_decimals(company.costs / company.revenue),
            strategic_health: six_decimals((margin + share + satisfaction) / 3.0),
            growth_momentum: six_decimals(share * satisfaction),
            decision_quality: quality_of(game.last_reward),
            economy_outlook: [0, 1, 2, 3].map(|ahead| game.economy(game.step + ahead)),
            research_growth: company.research_growth.map(six_decimals),
            coming_cost_shock: if game.awaits_cost_shock() { COST_SHOCK } else { 0.0 },
            quarter,
            max_quarters: game.goal.quarters(),
            task: task.name(),
            done: game.is_over(),
            reward: six_decimals(game.last_reward),
            message: format!(
                "Q{quarter}: Profit={:.0} | Market={:.1}%",
                Money::nearest(company.profit()),
                share * 100.0
            ),
            final_summary: game.is_over().then(|| game.final_summary()),
            score: six_decimals(game.score()),
            error: error.map(String::from),
        }
    }
}
