use std::collections::{BTreeSet, VecDeque};

use super::*;

fn open(task: &Task<&'static Job>, seed: u32) -> Warehouse {
    Warehouse::reset(&task.config, Seed::small(seed))
}

#[test]
fn slow_the_solver_finishes_a_thousand_layouts_of_each_task_with_full_marks() {
    for task in Warehouse::TASKS {
        for seed in 0..1000 {
            let mut game = open(task, seed);
            assert!(
                game.floor.bins[..task.config.lines]
                    .iter()
                    .all(|bin| bin.weight <= task.config.capacity)
            );
            for action in game.route().unwrap() {
                game.step(&action, Seed::small(seed)).unwrap();
            }
            let end = game.status();
            assert!(
                end.done && end.success && end.score == 1.0,
                "{} {seed}: {end:?}",
                task.info.id
            );
        }
    }
}

/// Compares par with a search that prunes only exact repeats.
#[test]
fn par_is_the_true_shortest() {
    for (task, seed) in [3, 5].into_iter().flat_map(|task| (0..3).map(move |seed| (task, seed))) {
        let game = open(&Warehouse::TASKS[task], seed);
        let (mut queue, mut seen) = (VecDeque::from([(game.robot, 0)]), BTreeSet::new());
        let shortest = loop {
            let (robot, steps) = queue.pop_front().unwrap();
            if robot.is_finished(&game.floor) {
                break steps;
            }
            for action in Action::ALL {
                let mut next = robot;
                let is_sound =
                    !next.act(&game.floor, action).is_fault() && !robot.is_stranded(&game.floor);
                if is_sound
                    && seen.insert((
                        next.cell.0,
                        next.heading,
                        next.battery,
                        next.stamina,
                        next.lines,
                    ))
                {
                    queue.push_back((next, steps + 1));
                }
            }
        };
        assert_eq!(game.floor.par(), shortest);
    }
}

#[test]
fn a_collision_is_a_step_with_a_penalty_and_packing_nothing_scores_nothing() {
    let mut game = open(&Warehouse::TASKS[0], 7);
    while game.step(&Action::MoveForward, Seed::small(7)) == Ok(0.0) {}
    assert_eq!((game.last_event, game.robot.faults), (Some(Event::Collided), 1));
    assert_eq!(game.step(&Action::MoveForward, Seed::small(7)), Ok(-0.12));
    while game.step(&Action::Wait, Seed::small(7)).is_ok() {}
    assert_eq!((game.step, game.score()), (40, 0.0));
}

#[test]
fn no_loop_of_scans_recharges_or_rests_earns_reward() {
    let game = open(&Warehouse::TASKS[7], 7);
    let floor = &game.floor;
    for (fixture, action) in [
        (floor.bins[0].cell, Action::ScanBin),
        (floor.charger, Action::Recharge),
        (floor.rest_spot.unwrap(), Action::Rest),
    ] {
        let facing = |heading: u8| Some((fixture.towards((heading + 2) % 4)?, heading));
        let mut robot = game.robot;
        (robot.cell, robot.heading) = (0..4).find_map(facing).unwrap();
        let rewards = [(); 3].map(|()| {
            (robot.battery, robot.stamina) = (1, 1);
            robot.act(floor, action).reward()
        });
        assert!(rewards[0] > 0.0 && rewards[1..] == [-0.01; 2], "{action:?}: {rewards:?}");
    }
}

#[test]
fn weight_and_exhaustion_drain_the_battery_and_a_wrong_pack_costs_half_its_value() {
    let mut game = open(&Warehouse::TASKS[7], 7);
    let floor = Arc::make_mut(&mut game.floor);
    floor.bins[5].weight = 3;
    let mut robot = game.robot;
    robot.wrong_item = Some(5);
    assert_eq!(robot.drain(floor), 2);
    robot.stamina = 0;
    assert_eq!(robot.drain(floor), 4);
    (robot.cell, robot.heading) = (0..4)
        .find_map(|heading: u8| Some((floor.station.towards((heading + 2) % 4)?, heading)))
        .unwrap();
    assert_eq!(
        (robot.act(floor, Action::PackItem), robot.cents),
        (Event::WrongPack, -floor.bins[5].cents / 2)
    );
}

#[test]
fn from_a_bad_position_the_route_beats_the_greedy_robot_and_neither_wastes_a_step_on_a_flat_battery()
 {
    let mut finished = 0;
    for (seed, battery) in (0..60).map(|seed| (seed, 1 + seed as u8 % 30)) {
        let mut start = open(&Warehouse::TASKS[5], seed);
        (start.robot.stamina, start.robot.battery) = (0, battery);
        let mut greedy = start.clone();
        while !greedy.is_over() {
            assert!(!matches!(greedy.play(greedy.greedy_action()), Event::Invalid(_)));
        }
        if let Some(route) = start.route().filter(|_| greedy.robot.faults > 0) {
            route.into_iter().for_each(|action| _ = start.play(action));
            assert!(start.score() >= greedy.score(), "seed {seed}");
            finished += 1;
        }
    }
    assert!(finished > 20);
}

#[test]
fn a_battery_too_low_for_the_load_ends_the_game() {
    let mut game = (0..)
        .map(|seed| open(&Warehouse::TASKS[4], seed))
        .find(|game| {
            game.floor.bins[0].weight > 1
                && grid::beside(game.robot.cell.bit()) & game.floor.solid == 0
        })
        .unwrap();
    game.robot.battery = 1;
    assert!(!game.is_over());
    game.robot.lines[0] = Line::Carried;
    assert!(game.is_over());
}

fn budget_run() -> Warehouse {
    crate::sim::Setup::<Warehouse>::find("budget_run").unwrap().reset(Seed::small(7))
}

fn causes_of_failure(game: &Warehouse) -> Vec<String> {
    assert!(game.is_over());
    let unmet = game.conditions().into_iter().filter(|condition| !condition.is_met);
    let causes: Vec<String> = unmet.map(|condition| condition.outcome).collect();
    assert_eq!(causes.is_empty(), game.status().success);
    causes
}

#[test]
fn a_lost_game_says_whether_the_steps_or_the_battery_ran_out() {
    let mut game = budget_run();
    while game.step(&Action::Wait, Seed::small(7)).is_ok() {}
    assert_eq!(causes_of_failure(&game), ["You packed 0. The steps ran out.", "You earned $0.00."]);

    let mut game = budget_run();
    while !game.is_over() {
        if game.play(Action::MoveForward) == Event::Collided {
            game.play(Action::TurnRight);
        }
    }
    assert!(causes_of_failure(&game)[0].contains("The battery"), "{game:?}");
}

#[test]
fn a_packed_order_that_earns_too_little_names_the_wrong_item() {
    let mut game = budget_run();
    let route = game.route().unwrap();
    let mut flawless = game.clone();
    route.iter().for_each(|action| _ = flawless.play(*action));
    assert_eq!(causes_of_failure(&flawless), [""; 0]);

    // A wrong item is put in the robot's hands just after its first pack.
    let first_pack = route.iter().position(|action| *action == Action::PackItem).unwrap();
    route[..=first_pack].iter().for_each(|action| _ = game.play(*action));
    game.robot.wrong_item = Some(5);
    assert_eq!(game.play(Action::PackItem), Event::WrongPack);
    route[first_pack + 1..].iter().for_each(|action| _ = game.play(*action));
    let (earned, lost) = (game.robot.cents, flawless.robot.cents - game.robot.cents);
    let (earned, lost) = (Money::cents(earned), Money::cents(lost));
    assert_eq!(
        causes_of_failure(&game),
        [format!("You earned {earned}. Packing what was not ordered cost {lost}.")]
    );
}
