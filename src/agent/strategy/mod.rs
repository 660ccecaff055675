//! The agents for business strategy.

mod arrays;
mod heuristic;
mod rollout;

use serde_json::Value;

use super::llm::{Promptable, tidy};
use super::planner::{Searchable, best_action};
use super::{BotOptions, Playable, Without};
use crate::sim::strategy::{BANKRUPTCY, Decision, Luck, Move, SHARE_TARGET, Strategy};
use crate::sim::wording::{percent, percent_against};
use crate::sim::{BotRng, Money, Wire};

#[derive(Debug, PartialEq)]
pub enum Mistake {
    WrongDecision { played: Decision, best: Decision },
    TooMuch(Decision),
    TooLittle(Decision),
}

impl Playable for Strategy {
    type Mistake = Mistake;

    fn idle() -> Move {
        Move::WAIT
    }

    /// Amounts above the usual one have no extra effect on a price change.
    fn canonical(chosen: &Move) -> Move {
        let is_repricing = matches!(chosen.decision, Decision::RaisePrices | Decision::LowerPrices);
        let most = if is_repricing { Move::USUAL_AMOUNT } else { Move::MAX_AMOUNT };
        Move::new(chosen.decision, chosen.amount.min(most))
    }

    fn random(_: &Self, _: Without, rng: &mut BotRng) -> Move {
        Move::new(Decision::ALL[rng.index(Decision::ALL.len())], 1000 * rng.whole(&(1..=10)))
    }

    fn heuristic(game: &Self, _: Without) -> Move {
        heuristic::act(game)
    }

    fn planner(game: &Self, options: BotOptions) -> Move {
        best_action::<Self>(game, options)
    }

    fn explain(game: &Self, chosen: &Move) -> String {
        let company = in_an_average_quarter(game, *chosen).company;
        format!(
            "An average quarter would then end with a profit of {:.0}, a share of {}, satisfaction at {} and quality at {}.",
            Money::nearest(company.profit()),
            percent_against(company.share, SHARE_TARGET),
            percent(company.satisfaction),
            percent(company.quality)
        )
    }

    fn describe_mistake(_: &Self, mistake: &Mistake) -> String {
        match mistake {
            Mistake::WrongDecision { played, best } => {
                format!("{}, instead of: {}", played.title(), best.title())
            }
            Mistake::TooMuch(decision) => format!("{}, too much", decision.title()),
            Mistake::TooLittle(decision) => format!("{}, too little", decision.title()),
        }
    }
}

impl Searchable for Strategy {
    type RolloutModel = rollout::Rollouts;

    fn mistake(_: &Self, played: &Move, best: &Move) -> Mistake {
        if played.decision != best.decision {
            Mistake::WrongDecision { played: played.decision, best: best.decision }
        } else if played.amount > best.amount {
            Mistake::TooMuch(played.decision)
        } else {
            Mistake::TooLittle(played.decision)
        }
    }
}

fn in_an_average_quarter(game: &Strategy, chosen: Move) -> Strategy {
    let mut game = *game;
    game.play_quarter(chosen, Luck::AVERAGE);
    game
}

impl Promptable for Strategy {
    const ACTION_KEYS: &'static [&'static str] = &["action"];
    const UNPROMPTED: &'static [&'static str] = &[
        "cost_efficiency",
        "growth_signal",
        "risk_level",
        "strategic_health",
        "growth_momentum",
        "reward",
        "message",
        "task",
    ];

    const OBJECTIVE: &'static str = "Your result is a score from 0 to 1, for how near you come to this goal. \
        Growth that would come after the last quarter is worth nothing.";

    fn rules_in_words(_: &Self) -> String {
        "You lead a company, with one decision a quarter. Changes to revenue and costs last. At an amount of 5000, with diminishing returns above it: \
        increase_marketing: costs + amount, share +2 points, satisfaction +0.03. decrease_marketing: saves the amount, share -1. \
        hire_employees and layoff_employees: $3000 a head, revenue 2% a head, satisfaction +0.02 or -0.05. \
        cut_costs: saves up to 15%, quality -0.03 and worse each time. invest_in_rd: costs + amount, quality +0.05, and 3% more growth a quarter from two quarters on (12% at most). \
        launch_product: costs + half the amount, revenue +4000 × quality, share +3. expand_market: costs + amount, revenue +6000, share +4, satisfaction -0.02. \
        raise_prices: revenue +8%, satisfaction -0.04, share -1. lower_prices: revenue -6%, satisfaction +0.04, share +2. \
        Price changes spend nothing and grow no larger above 5000. A decision repeated brings 70% of its benefits, and then 40%. \
        Each quarter revenue grows about 2.5% plus the economy, costs rise 7%, and competitors take up to 4 points of share. \
        Quality above 0.7 wins 2 points a quarter. Quality or satisfaction below 0.6 cuts revenue every quarter. A quarter's loss beyond $50,000 is bankruptcy, which scores 0."
            .into()
    }

    fn read_model_action(object: &Value) -> Result<Move, String> {
        Self::read_action(&tidy(object, &["action", "amount"])).map_err(|error| error.to_string())
    }

    /// Halves the amount until an average quarter ends well clear of bankruptcy.
    fn guard(game: &Self, chosen: &Move) -> Option<(Move, String)> {
        let profit = |chosen: Move| in_an_average_quarter(game, chosen).company.profit();
        let floor = profit(Move::WAIT).min(BANKRUPTCY * 0.7);
        let mut halved =
            (0..12).map(|halvings| Move::new(chosen.decision, chosen.amount >> halvings));
        let safer = halved.find(|safer| profit(*safer) >= floor).unwrap_or(Move::WAIT);
        (safer != *chosen).then(|| (safer, "that much would bring bankruptcy near".into()))
    }
}
