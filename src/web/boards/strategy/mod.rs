//! The strategy board: the company's trends, and ten decisions with their trade-offs.

mod decisions;
mod trends;

use leptos::prelude::*;

use super::common::{Board, BoardContext, BotGames, Ending};
use crate::agent::Playable;
use crate::sim::Currency;
use crate::sim::strategy::{BANKRUPTCY, COST_SHOCK, Company, Goal, Move, SHARE_TARGET, Strategy};
use crate::sim::{Money, Seed, View, Words};
use crate::web::boards::common::accounts::{self, Bar, Receipt};
use crate::web::browser::random::fresh_seed;
use crate::web::ui::chart::Unit;
use crate::web::ui::effects::keep_running;
use crate::web::ui::stepper::stepper;
use crate::web::ui::widgets::{columns, with_unbroken_amounts};

/// How many seeds to try when looking for one that can be won.
const MAX_SEEDS_TRIED: usize = 200;

impl Board for Strategy {
    const PICTURE: &'static str = "trophy";
    const STYLE: &'static str = include_str!("style.css");
    const GUIDE: &'static [&'static str] = &[
        "Pick one decision and an amount, then press Next quarter.",
        "Costs rise 7% a quarter, and competitors take some of your market share whatever you do.",
        "The same decision twice in a row costs the same and brings less.",
        "Below 60% quality or satisfaction, revenue falls every quarter.",
    ];
    const NEXT: &'static str = "Next quarter";
    const REWARD_UNIT: Unit = Unit::Signed;

    fn rules(_: &Self) -> Vec<&'static str> {
        vec![
            "You lead a company, and make one decision each quarter. Its effect on revenue and costs stays.",
            "If you spend more than $5,000 on one decision, the extra money has less effect.",
            "If you repeat a decision, it costs the same and brings only 70% of the gain, and then 40%.",
            "Each quarter costs rise by 7%, and competitors take up to 4 points of your market share.",
            "If quality or satisfaction is below 60%, revenue falls every quarter.",
            "If you lose more than $50,000 in one quarter, you are bankrupt and score 0.",
        ]
    }

    fn board(board: BoardContext<Self>) -> AnyView {
        let BoardContext { view: game, draft, .. } = board;
        let amount = RwSignal::new(Move::USUAL_AMOUNT);
        let set_amount = move |dollars| {
            amount.set(dollars);
            draft.update(|draft| *draft = Move::new(draft.decision, dollars));
        };
        // Follow the draft's amount, since a hint can change it.
        keep_running(move || {
            let chosen = draft.get();
            if chosen != Move::WAIT {
                amount.set(chosen.amount);
            }
        });
        let outlook = move || with_unbroken_amounts(&Strategy::explain(&game.read(), &draft.get()));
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
                <trends::Trends board />
                <decisions::Decisions game draft amount />
            </div>
            <section class="side-panel controls inline" aria-label="This quarter">
                <h2>{move || Strategy::describe(&game.read(), &draft.get())}</h2>
                <p class="aside" aria-live="polite">
                    {outlook}
                </p>
                {board.fill_draft_from_hints()}
                <div class="lever">
                    <div class="lever-head">
                        <h3>"Amount"</h3>
                        <p>"Each extra $1,000 brings less."</p>
                    </div>
                    {stepper_in_thousands(amount, set_amount)}
                </div>
                <div class="lever">
                    <h3>"The economy's effect on revenue"</h3>
                    {economy}
                </div>
            </section>
            {accounts::receipt(Memo::new(move |_| day_receipt(&game.read())))}
        }
        .into_any()
    }

    fn warning(game: &Self) -> Option<String> {
        match game.company.profit() {
            _ if game.is_over() => None,
            profit if profit < BANKRUPTCY * 0.6 => {
                Some("If you lose more than $50,000 in one quarter, you are bankrupt.".into())
            }
            _ => game.awaits_cost_shock().then(|| {
                format!("Costs will rise by {:.0} in quarter 2.", Money::nearest(COST_SHOCK))
            }),
        }
    }

    fn ending(game: &Self, _: &BotGames<Self>) -> Ending {
        let summary = if game.goal == Goal::Scale && !game.is_bankrupt() {
            let rows = accounts::mark_bars(game.status(), &game.scale_marks());
            let scale = "Full marks need $100,000 of revenue and 80% satisfaction.";
            let remarks = format!("{scale} {}", game.final_report());
            accounts::summary("Where the score came from", rows, remarks)
        } else {
            accounts::summary("The final report", final_figures(game), game.final_report())
        };
        Ending { reasons: Some(accounts::conditions(game.conditions())), summary, is_weak: false }
    }

    /// On some seeds the jump in costs cannot be survived, so this picks a seed that a bot wins.
    fn another_seed(game: &Self, bots: &BotGames<Self>) -> Seed {
        let can_be_won =
            |seed: &Seed| game.goal != Goal::Survive || bots.on_seed(*seed).by_heuristic().success;
        let mut seeds = std::iter::repeat_with(fresh_seed).take(MAX_SEEDS_TRIED);
        seeds.find(can_be_won).unwrap_or_else(fresh_seed)
    }
}

fn final_figures(game: &Strategy) -> Vec<Bar> {
    let company = &game.company;
    let rows = [
        (
            "Profitable quarters",
            f64::from(game.profitable_quarters) / f64::from(game.goal.quarters()),
            game.profitable_quarters.to_string(),
        ),
        (
            "Revenue",
            company.revenue / (2.0 * Company::OPENING.revenue),
            format!("{:.0}", company.printed_revenue()),
        ),
        ("Market share", company.share / SHARE_TARGET, company.share_in_words()),
        ("Satisfaction", company.satisfaction, company.satisfaction_in_words()),
    ];
    let bar = |(name, length, figure): (&str, f64, String)| Bar {
        name: name.into(),
        length,
        figure,
        is_bad: length < 0.5,
    };
    rows.map(bar).into()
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

fn day_receipt(game: &Strategy) -> Receipt {
    let company = &game.company;
    let lines = [("Revenue", company.printed_revenue()), ("Costs", -company.printed_costs())];
    Receipt {
        heading: match game.step {
            0 => "At the start".into(),
            quarter => format!("Quarter {quarter}"),
        },
        remark: String::new(),
        lines: lines.map(|(name, amount)| (name.into(), amount)).into(),
        total: "Profit",
        currency: Currency::DOLLAR,
    }
}
