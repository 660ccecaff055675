//! The warehouse's agents. Nothing is random here, so the planner is the exact solver.

mod arrays;

use serde_json::Value;

use super::llm::{Promptable, tidy};
use super::planner::{Plan, RolloutModel, Searchable, best_action};
use super::{BotOptions, Playable, Without};
use crate::sim::warehouse::{Action, Event, Warehouse};
use crate::sim::wording::count;
use crate::sim::{BotRng, Seed, View, Wire};

pub struct Solver;

impl RolloutModel<Warehouse> for Solver {
    type Future = ();

    fn new(_: &Warehouse, _: Without) -> Self {
        Self
    }

    /// The whole route or, if the order can no longer be finished, the greedy robot's next action.
    fn plans(&self, game: &Warehouse) -> Vec<Plan<Warehouse>> {
        vec![game.route().unwrap_or_else(|| vec![game.greedy_action()])]
    }

    fn imagine(&self, _: Seed) {}

    fn is_exact(&self, _: &Warehouse) -> bool {
        true
    }

    fn outcome(&self, game: &Warehouse, plan: &[Action], (): &()) -> f64 {
        play_out(game, plan).score()
    }

    fn accounts(&self, game: &Warehouse, plan: &[Action], (): &()) -> Vec<(&'static str, f64)> {
        play_out(game, plan).marks().map(|(name, weight, mark)| (name, weight * mark)).into()
    }
}

fn play_out(game: &Warehouse, plan: &[Action]) -> Warehouse {
    let mut game = game.clone();
    let follow = |game: &mut Warehouse, route: &[Action]| {
        for &action in route {
            if !game.is_over() {
                game.play(action);
            }
        }
    };
    follow(&mut game, plan);
    if !game.is_over() {
        let route = game.route().unwrap_or_default();
        follow(&mut game, &route);
    }
    while !game.is_over() {
        game.play(game.greedy_action());
    }
    game
}

#[derive(Debug, PartialEq)]
pub enum Mistake {
    Fault(Event),
    Detour,
}

impl Playable for Warehouse {
    type Mistake = Mistake;

    fn idle() -> Action {
        Action::Wait
    }

    fn random(_: &Self, _: Without, rng: &mut BotRng) -> Action {
        Action::ALL[rng.index(Action::ALL.len())]
    }

    fn heuristic(game: &Self, _: Without) -> Action {
        game.greedy_action()
    }

    fn planner(game: &Self, options: BotOptions) -> Action {
        best_action::<Self>(game, options)
    }

    fn explain(game: &Self, action: &Action) -> String {
        let mut after = game.clone();
        let event = after.play(*action);
        let harm = if event.is_fault() { event.in_words() + " " } else { String::new() };
        match after.route() {
            _ if event == Event::Finished => "That completes the order.".into(),
            Some(route) => format!(
                "{harm}The order can then be finished in {}.",
                count(route.len() as u32, "step")
            ),
            None => format!("{harm}The whole order can then no longer be finished."),
        }
    }

    fn describe_mistake(_: &Self, mistake: &Mistake) -> String {
        match mistake {
            Mistake::Fault(event) => event.in_words().trim_end_matches('.').into(),
            Mistake::Detour => "Took a longer way".into(),
        }
    }
}

impl Searchable for Warehouse {
    type RolloutModel = Solver;

    fn contrast(game: &Self, played: &Action, best: &Action) -> Option<String> {
        let [(event, own), (_, best)] = [played, best].map(|action| {
            let mut after = game.clone();
            let event = after.play(*action);
            let steps = if event == Event::Finished { Some(vec![]) } else { after.route() };
            (event, steps.map(|route| route.len() as u32))
        });
        let fault =
            event.is_fault().then(|| format!("The move played was a fault. {}", event.in_words()));
        let delay = match (own, best) {
            (None, Some(_)) => Some("After the move played, the order cannot be finished.".into()),
            (Some(own), Some(best)) if own > best => Some(format!(
                "The move played makes the route {} longer.",
                count(own - best, "step")
            )),
            _ => None,
        };
        [fault, delay].into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }

    fn mistake(game: &Self, played: &Action, _: &Action) -> Mistake {
        let event = game.clone().play(*played);
        if event.is_fault() { Mistake::Fault(event) } else { Mistake::Detour }
    }
}

impl Promptable for Warehouse {
    const ACTION_KEYS: &'static [&'static str] = &["action"];

    const OBJECTIVE: &'static str =
        "Your result is the score. Battery and stamina that are left at the end are worth nothing.";

    fn rules_in_words(_: &Self) -> String {
        "You drive a robot on a 7×7 grid. Positions are [column, row] from the north-west corner. \
        In grid, ^ > v < is you, B a bin, P the packing station, C the charger, R the rest spot and # an obstacle. You can enter only the cells marked with a dot. \
        To use something, stand beside it and face it. For each wanted bin: scan_bin, pick_item, carry the item to P, and pack_item. You can carry no more than carry_capacity. \
        Every action takes a step, turns too. A move takes 1 battery, or 2 with a load of 2 or more, and twice that at 0 stamina. recharge at C and rest at R fill up at once. \
        The score rewards packing the order, in few steps, with no collision, wrong pick, useless action or move at 0 stamina."
            .into()
    }

    fn read_model_action(object: &Value) -> Result<Action, String> {
        Self::read_action(&tidy(object, &["action"])).map_err(|error| error.to_string())
    }

    /// Waiting costs less than a fault that achieves nothing.
    fn guard(game: &Self, action: &Action) -> Option<(Action, String)> {
        let cause = match game.clone().play(*action) {
            Event::Collided => "it would hit something",
            Event::WrongPick => "that item is not wanted",
            Event::Overweight => "it is more than the robot can carry",
            Event::Invalid(cause) => cause,
            _ => return None,
        };
        Some((Action::Wait, cause.into()))
    }
}
