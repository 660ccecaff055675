//! The boardroom: the company's trends, and ten decisions with their trade-offs.

mod decisions;
mod trends;

use leptos::prelude::*;

use super::SimView;
use super::accounts::{self, Bar, Roll};
use super::chart::Unit;
use super::widgets::{columns, stepper};
use crate::agent::Playable;
use crate::sim::strategy::{
    BANKRUPTCY, COST_SHOCK, Company, Move, SHARE_TARGET, Strategy, quality_of,
};
use crate::sim::wording::percent;
use crate::sim::{Money, Simulator, Words};

impl SimView for Strategy {
    const GUIDE: &'static [&'static str] = &[
        "Pick one decision and an amount, then press Next quarter.",
        "Costs rise 7% a quarter, and competitors eat at your share whatever you do.",
        "A decision taken twice running costs the same and brings less.",
        "Below 60% quality or satisfaction, revenue drains away every quarter.",
    ];
    const NEXT: &'static str = "Next quarter";
    const REWARD_UNIT: Unit = Unit::Signed;

    fn board(game: Memo<Self>, draft: RwSignal<Move>) -> AnyView {
        let amount = RwSignal::new(Move::USUAL_AMOUNT);
        let set_amount = move |dollars| {
            amount.set(dollars);
            draft.update(|draft| *draft = Move::new(draft.decision, dollars));
        };
        let economy = move || {
            let game = game.read();
            let quarter = |step| {
                (
                    format!("Q{}", step + 1),
                    game.economy(step) + 0.05,
                    format!("{:+.1}%", game.economy(step) * 100.0),
                )
            };
            columns((game.step..game.goal.quarters()).take(6).map(quarter).collect())
        };
        view! {
            <div class="floor boardroom">
                <trends::Trends />
                <decisions::Decisions game draft amount />
            </div>
            <section class="side-panel controls inline" aria-label="This quarter">
                <h2>{move || game.read().describe(&draft.get())}</h2>
                <p class="aside" aria-live="polite">{move || game.read().explain(&draft.get())}</p>
                <div class="lever">
                    <div class="lever-head"><h3>"Amount"</h3><p>"Each thousand buys less than the last."</p></div>
                    {stepper_in_thousands(amount, set_amount)}
                </div>
                <div class="lever"><h3>"The economy's effect on revenue"</h3>{economy}</div>
            </section>
            {accounts::receipt(Memo::new(move |_| roll(&game.read())))}
        }
        .into_any()
    }

    fn warning(&self) -> Option<String> {
        match self.company.profit() {
            _ if self.is_over() => None,
            profit if profit < BANKRUPTCY * 0.6 => {
                Some("A loss beyond $50,000 in one quarter is bankruptcy.".into())
            }
            _ => self.awaits_cost_shock().then(|| {
                format!("Costs will jump by {:.0} in quarter 2.", Money::nearest(COST_SHOCK))
            }),
        }
    }

    fn summary(&self) -> AnyView {
        let company = &self.company;
        let bar = |name: &str, length: f64, figure: String| Bar {
            name: name.into(),
            length,
            figure,
            is_bad: length < 0.5,
        };
        let rows = vec![
            bar(
                "Profitable quarters",
                f64::from(self.profitable_quarters) / f64::from(self.goal.quarters()),
                self.profitable_quarters.to_string(),
            ),
            bar(
                "Revenue",
                company.revenue / (2.0 * Company::OPENING.revenue),
                format!("{:.0}", Money::nearest(company.revenue)),
            ),
            bar("Market share", company.share / SHARE_TARGET, percent(company.share)),
            bar("Satisfaction", company.satisfaction, percent(company.satisfaction)),
        ];
        accounts::summary("The final report", rows, self.final_summary())
    }
}

fn stepper_in_thousands(
    amount: RwSignal<u32>,
    set: impl Fn(u32) + Copy + 'static,
) -> impl IntoView {
    let thousands = stepper(
        "Amount in thousands of dollars".into(),
        Move::MAX_AMOUNT / 1000,
        move || amount.get() / 1000,
        move |thousands| set(1000 * thousands),
    );
    view! { <div class="with-unit">{thousands}"thousand dollars"</div> }
}

fn roll(game: &Strategy) -> Roll {
    let (heading, remark) = match game.step {
        0 => ("At the start".into(), String::new()),
        quarter => {
            (format!("Quarter {quarter}"), format!("decision: {}", quality_of(game.last_reward)))
        }
    };
    let lines = [("Revenue", game.company.revenue), ("Costs", -game.company.costs)];
    Roll {
        heading,
        remark,
        lines: lines.map(|(name, dollars)| (name.into(), Money::nearest(dollars.round()))).into(),
        total: "Profit",
    }
}
