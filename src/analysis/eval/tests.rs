use super::*;
use crate::sim::registry::tasks;

fn seeds(text: &str) -> Result<Vec<u64>, String> {
    let seeds: Seeds = text.parse().map_err(|error| format!("{error}"))?;
    Ok(seeds.of(tasks().next().unwrap()).map(Seed::get).collect())
}

#[test]
fn seeds_are_ranges_lists_or_official() {
    assert_eq!(seeds("2..5"), Ok(vec![2, 3, 4]));
    assert_eq!(seeds("123, 7,0..2"), Ok(vec![0, 1, 7, 123]));
    assert_eq!(seeds("official"), Ok(vec![42]));
    assert_eq!(seeds("9007199254740991..9007199254740992"), Ok(vec![Seed::MAX]));
    for (bad, cause) in
        [("5..5", "no seed"), ("0..9,3", "3 is given twice"), ("a", "0..200"), ("", "0..200")]
    {
        assert!(seeds(bad).unwrap_err().contains(cause), "{bad}");
    }
}

#[test]
fn idling_seldom_wins_and_never_on_the_official_seed() {
    for task in tasks().filter(|task| task.sim == "store") {
        let setup = AnySetup::find(task.id).unwrap();
        let wins = |seed| play(&setup, Bot::Wait, BotOptions::default(), seed).success;
        assert!(!wins(task.official_seed), "{}", task.id);
        assert!((0..200).filter(|&seed| wins(Seed::small(seed))).count() <= 20, "{}", task.id);
    }
}

/// A small budget and few seeds keep this quick. `docs/researchers/agents.md` has the full figures.
#[test]
fn slow_the_planner_wins_and_beats_the_heuristic_which_beats_waiting() {
    for task in tasks().filter(|task| task.sim == "store") {
        let setup = AnySetup::find(task.id).unwrap();
        let seeds = || (0..if task.max_steps > 100 { 3 } else { 30 }).map(Seed::small);
        let game =
            |bot, seed| play(&setup, bot, BotOptions { budget: 32, ..BotOptions::default() }, seed);
        let [planner, heuristic, wait] = [Bot::Planner, Bot::Heuristic, Bot::Wait]
            .map(|bot| seeds().map(|seed| game(bot, seed).profit.unwrap()).sum::<f64>());
        assert!(
            planner > heuristic && heuristic > wait,
            "{}: {planner} {heuristic} {wait}",
            task.id
        );
        assert!(
            play(&setup, Bot::Planner, BotOptions::default(), task.official_seed).success,
            "{}",
            task.id
        );
    }
}

fn mean_score(task: &str, bot: Bot, seeds: u32) -> f64 {
    let setup = AnySetup::find(task).unwrap();
    let score = |seed| {
        play(&setup, bot, BotOptions { budget: 32, ..BotOptions::default() }, Seed::small(seed))
            .score
    };
    (0..seeds).map(score).sum::<f64>() / f64::from(seeds)
}

#[test]
fn slow_skill_shows_on_every_task_of_the_other_simulators() {
    for task in tasks().filter(|task| !["store", "grocery"].contains(&task.sim)) {
        let seeds = if task.max_steps > 30 { 8 } else { 60 };
        let [wait, random, heuristic, planner] =
            [Bot::Wait, Bot::Random, Bot::Heuristic, Bot::Planner]
                .map(|bot| mean_score(task.id, bot, seeds));
        let unskilled = wait.max(random);
        assert!(
            planner >= heuristic && heuristic > unskilled && planner >= unskilled + 0.15,
            "{}: {planner} {heuristic} {unskilled}",
            task.id
        );
    }
}

/// An agent that scores clearly above the optimum must have seen the future. The standard error of
/// each mean here is under 0.001.
#[test]
fn the_supply_planner_is_at_the_exact_optima_and_not_above_them() {
    for (task, optimum) in
        [("supply/easy", 0.8010), ("supply/medium", 0.8767), ("supply/hard", 0.6953)]
    {
        let gap = mean_score(task, Bot::Planner, 2000) - optimum;
        assert!((-0.01..0.003).contains(&gap), "{task}: {gap}");
    }
}

#[test]
fn pairs_are_differences_seed_by_seed() {
    let game = |seed, profit: f64| {
        let (seed, score, success) = (Seed::small(seed), profit / 100.0, profit >= 50.0);
        Some(EpisodeResult {
            seed,
            score,
            profit: Some(profit),
            steps: 1,
            success,
            invalid_actions: 0,
            usage: None,
            review: None,
        })
    };
    let agents = ["a", "b"].map(|name| (name.to_string(), Settings::default()));
    let mut tally = Tally::new("task", 1, agents.to_vec(), false);
    tally.add(&[game(0, 15.0), game(0, 10.0)]);
    tally.add(&[game(1, 95.0), game(1, 90.0)]);
    tally.add(&[game(2, 40.0), None]);
    let mut report = Report::default();
    tally.write_into(&mut report);
    assert_eq!(report.pairs[0].profit_ci95, Some([5.0, 5.0]));
    assert_eq!(report.results[0].success_rate, 0.333333);
    assert_eq!(report.results[1].score.ci95, Some([0.0, 1.0]));
}
