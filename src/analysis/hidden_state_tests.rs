//! Nothing that plays or judges a game sees the stall's hidden popularity.
//!
//! The types already forbid it. These tests show it from outside, with twins: two games that look
//! the same so far, but whose stalls are not equally popular.

use serde_json::{Value, json};

use super::Hint;
use super::review::{Review, judge_moves};
use crate::agent::llm::usual_prompt;
use crate::agent::{Bot, BotOptions};
use crate::game::{Episode, Game, Position};
use crate::sim::stall::{Day, Diary, Make, Stall};
use crate::sim::{Seed, Setup};

const BUDGET: u32 = 32;

fn after_one_day(seed: u32) -> Game<Stall> {
    let mut game = Game::new(Setup::find("fair").unwrap(), Seed::small(seed));
    game.step(Make { cups: 1 }).unwrap();
    game
}

/// Only a test can look at this, through the state's `Debug` text.
fn popularity(position: &Position<Stall>) -> String {
    let text = format!("{position:?}");
    text.split_once("popularity: ").unwrap().1[..3].into()
}

fn twins() -> Vec<[Game<Stall>; 2]> {
    let games: Vec<_> = (0..40).map(after_one_day).collect();
    let twin_of = |game: &Game<Stall>| {
        let is_twin = |other: &&Game<Stall>| {
            other.view() == game.view()
                && popularity(other.position()) != popularity(game.position())
        };
        games.iter().find(is_twin).map(|twin| [game.clone(), twin.clone()])
    };
    let twins: Vec<_> = games.iter().filter_map(twin_of).collect();
    assert!(twins.len() >= 10, "only {} pairs of twins", twins.len());
    twins
}

/// Everything that a program or a person can learn about a game.
fn all_that_is_said(game: &Game<Stall>) -> Value {
    let episode = Episode::load(&game.replay()).unwrap();
    let review = Review::of(game, judge_moves(game, BUDGET, |_| {}), BUDGET, |_| {});
    json!({
        "observation": episode.observation(),
        "debug": format!("{episode:?}"),
        "prompt": usual_prompt::<Stall>(game.view(), game.task()),
        "heuristic": episode.bot_action(Bot::Heuristic),
        "planner": episode.bot_action(Bot::Planner),
        "hint": Hint::of_bot(game.position(), Bot::Planner),
        "review": review,
    })
}

#[test]
fn twins_get_the_same_observation_prompt_moves_hint_and_review() {
    for [first, second] in twins() {
        assert_eq!(all_that_is_said(&first), all_that_is_said(&second));
    }
}

#[test]
fn twins_go_on_to_differ() {
    let later = |game: &Game<Stall>| {
        let mut game = game.clone();
        while game.step(Make { cups: 4 }).is_ok() {}
        game.view().profit()
    };
    let twins = twins();
    let gaps = twins.iter().map(|[first, second]| later(first).abs_diff(later(second)));
    assert!(gaps.sum::<u64>() > 10 * twins.len() as u64);
}

#[test]
fn the_planner_learns_the_popularity_from_what_it_has_seen() {
    let cups_after = |wanted| {
        let diary = Diary { length: 7, days: vec![Day { made: 0, wanted }; 4] };
        Bot::Planner.act::<Stall>(&diary, BotOptions::default(), Seed::small(0).for_bots()).cups
    };
    // The best numbers for a known popularity of 0.2, 0.5 and 0.8 are 2, 5 and 7.
    assert_eq!([1, 4, 7].map(cups_after), [2, 5, 7]);
}
