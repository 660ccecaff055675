//! The agents for business strategy.

mod heuristic;
mod rollout;

use serde_json::Value;

use super::llm::{Promptable, tidy};
use super::{Playable, Without};
use crate::sim::strategy::{BANKRUPTCY, Decision, Luck, Move, SHARE_TARGET, Strategy};
use crate::sim::wording::{percent, percent_against};
use crate::sim::{BotRng, Money, Wire};

impl Playable for Strategy {
    type RolloutModel = rollout::Rollouts;

    fn idle() -> Move {
        Move::WAIT
    }

    fn random(&self, _: Without, rng: &mut BotRng) -> Move {
        Move::new(Decision::ALL[rng.index(Decision::ALL.len())], 1000 * rng.whole(&(1..=10)))
    }

    fn heuristic(&self, _: Without) -> Move {
        heuristic::act(self)
    }

    fn explain(&self, chosen: &Move) -> String {
        let company = in_an_average_quarter(self, *chosen).company;
        format!(
            "An average quarter would then end with a profit of {:.0}, a share of {}, satisfaction at {} and quality at {}.",
            Money::nearest(company.profit()),
            percent_against(company.share, SHARE_TARGET),
            percent(company.satisfaction),
            percent(company.quality)
        )
    }

    fn kind_of_mistake(&self, played: &Move, best: &Move) -> String {
        match played.decision.title() {
            title if played.decision == best.decision => format!(
                "{title}, too {}",
                if played.amount > best.amount { "much" } else { "little" }
            ),
            title => format!("{title}, instead of: {}", best.decision.title()),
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

    fn rules_in_words(&self) -> String {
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
    fn guard(&self, chosen: &Move) -> Option<(Move, String)> {
        let profit = |chosen: Move| in_an_average_quarter(self, chosen).company.profit();
        let floor = profit(Move::WAIT).min(BANKRUPTCY * 0.7);
        let mut halved =
            (0..12).map(|halvings| Move::new(chosen.decision, chosen.amount >> halvings));
        let safer = halved.find(|safer| profit(*safer) >= floor).unwrap_or(Move::WAIT);
        (safer != *chosen).then(|| (safer, "that much would bring bankruptcy near".into()))
    }
}
