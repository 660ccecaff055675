//! Suggesting a profit target, by letting two bots play the store.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::draft::{Draft, product_count};
use crate::analysis::job::Evaluate;
use crate::sim::{Currency, Money};
use crate::web::browser::task::{CancellableTask, sleep};
use crate::web::browser::workers;

/// The suggested target is this fraction of the way from the idle profit to the planner's profit.
const AMBITION: f64 = 0.7;
/// A grocery's ceiling is this many times the planner's profit, to leave room above it.
const CEILING: f64 = 1.2;
/// The bots wait this many seconds before they start, in case more is being typed.
const TYPING_PAUSE: f64 = 0.25;

/// Returns a signal that requests a suggestion, and turns off once the target is set. While it is
/// on, any change to the store restarts the work, and typing a target cancels it.
pub fn suggester(
    draft: Draft,
    say: impl Fn(String) + Copy + 'static,
    target_suggested: Trigger,
) -> RwSignal<bool> {
    let (is_wanted, work) = (RwSignal::new(false), CancellableTask::new());
    let request = Memo::new(move |_| {
        let typed = || (draft.checked().ok(), draft.form_version(), draft.text("profit_target"));
        is_wanted.get().then(typed)
    });
    let react = move |now: &Option<Request>, before: Option<&Option<Request>>, _| {
        work.cancel();
        let Some((store, form_version, target)) = now.clone() else { return };
        if matches!(before, Some(Some(before)) if before.1 == form_version && before.2 != target) {
            is_wanted.set(false);
            return say("The target that you typed was kept.".into());
        }
        let Some(store) = store else {
            return say("The bots will play again when the store is corrected.".into());
        };
        say("The bots are playing this store…".into());
        work.start(async move {
            sleep(TYPING_PAUSE).await;
            let profits = mean_profits(&store).await;
            let currency =
                store["currency"].as_str().and_then(Currency::new).unwrap_or(Currency::DOLLAR);
            is_wanted.set(false);
            say(match profits {
                Ok([idle, planner]) => {
                    let target = (idle + AMBITION * (planner - idle)).floor().max(1.0);
                    draft.set("profit_target", &target.to_string());
                    if draft.is_grocery() {
                        draft.set(
                            "profit_ceiling",
                            &(CEILING * planner).ceil().max(target).to_string(),
                        );
                    }
                    target_suggested.notify();
                    explain(currency, [idle, planner, target])
                }
                Err(cause) => format!("No suggestion: {cause}."),
            });
        });
    };
    Effect::watch(move || request.get(), react, false);
    is_wanted
}

/// The store if it is valid, the draft's `form_version` counter, and the target that the form shows.
type Request = (Option<Value>, u32, String);

/// What doing nothing earns, and what the planner earns.
async fn mean_profits(store: &Value) -> Result<[f64; 2], String> {
    let work = store["max_steps"].as_u64().unwrap_or(1) * product_count(store) as u64;
    let seeds = format!("0..{}", (3000 / work).clamp(1, 12));
    let options = json!({"scenario": store, "agent": "wait,planner", "seeds": seeds, "budget": 32});
    let report = workers::run(Evaluate(options), drop).await?;
    Ok([0, 1].map(|agent| {
        report.results.get(agent).and_then(|result| result.profit).map_or(0.0, |profit| profit.mean)
    }))
}

fn explain(currency: Currency, [idle, planner, target]: [f64; 3]) -> String {
    let verdict = match planner {
        _ if planner < target => " Even the planner cannot reach it.",
        _ if planner - idle < 0.05 * planner => {
            " Skill makes little difference here: try less stock, or higher margins."
        }
        _ => "",
    };
    let [idle, planner, target] = [idle, planner, target].map(|it| currency.of(Money::nearest(it)));
    format!(
        "Doing nothing earns about {idle:.0} and the planner {planner:.0}, so the target is now {target:.0}.{verdict}"
    )
}
