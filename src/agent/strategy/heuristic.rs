//! A short list of preferences for each goal. The first that applies is played, unless it was
//! played last quarter.

use crate::sim::strategy::Decision::{
    CutCosts, ExpandMarket, IncreaseMarketing, InvestInRd, LaunchProduct, RaisePrices,
};
use crate::sim::strategy::{Goal, Move, Strategy};

pub fn act(game: &Strategy) -> Move {
    let company = &game.company;
    let is_squeezed = game.awaits_cost_shock() || company.profit() < 0.15 * company.revenue;
    let can_cut = company.quality >= 0.62;
    let preferences = match game.goal {
        Goal::Survive => [
            (is_squeezed && can_cut, CutCosts),
            (company.satisfaction > 0.62, RaisePrices),
            (true, LaunchProduct),
            (true, ExpandMarket),
        ],
        Goal::GrowShare => [
            (company.share < 0.15, ExpandMarket),
            (company.satisfaction < 0.68, IncreaseMarketing),
            (true, LaunchProduct),
            (true, ExpandMarket),
        ],
        Goal::Scale => [
            (game.step < 6 && company.research_growth.iter().sum::<f64>() < 0.1, InvestInRd),
            (company.satisfaction < 0.78 && game.step >= 6, IncreaseMarketing),
            (company.satisfaction > 0.82, RaisePrices),
            (true, if company.quality > 0.68 { CutCosts } else { LaunchProduct }),
        ],
    };
    let chosen = preferences
        .into_iter()
        .find(|(applies, decision)| *applies && game.repeats(*decision) == 0);
    Move::new(chosen.map_or(LaunchProduct, |(_, decision)| decision), Move::USUAL_AMOUNT)
}
