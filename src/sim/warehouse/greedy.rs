//! A greedy strategy: fetch one item at a time, the nearest first. Stop at the charger or the rest
//! spot whenever the next leg would leave too little battery or stamina to reach it afterwards.

use super::grid::{Cell, beside, walk};
use super::{Action, Floor, Line, Robot};

/// Whether this strategy finishes the order in time and without a fault.
pub fn finishes(floor: &Floor) -> bool {
    let mut robot = Robot::starting(floor);
    for _ in 0..floor.job.max_steps {
        let action = next(floor, &robot);
        if action == Action::Wait || robot.act(floor, action).is_fault() || robot.is_stranded(floor)
        {
            return false;
        }
        if robot.is_finished(floor) {
            return true;
        }
    }
    false
}

/// The next action, which is `Wait` if the robot cannot reach its target.
pub fn next(floor: &Floor, robot: &Robot) -> Action {
    next_target(floor, robot)
        .and_then(|(fixture, action)| approach(floor, robot, fixture, action))
        .unwrap_or(Action::Wait)
}

/// The number of moves to the nearest cell beside `fixture`, and that cell.
fn reach(floor: &Floor, from: Cell, fixture: Cell) -> Option<(u8, Cell)> {
    walk(from, beside(fixture.bit()) & floor.open(), floor.open())
}

/// Where to go next, and what to do there.
fn next_target(floor: &Floor, robot: &Robot) -> Option<(Cell, Action)> {
    let (target, action, next_load) = if robot.carried().next().is_some() {
        (floor.station, Action::PackItem, 0)
    } else {
        let wanted = (0..floor.job.lines).filter(|&line| robot.lines[line] < Line::Carried);
        let line = wanted.min_by_key(|&line| {
            reach(floor, robot.cell, floor.bins[line].cell).map(|(moves, _)| moves)
        })?;
        let action =
            if robot.lines[line] == Line::Wanted { Action::ScanBin } else { Action::PickItem };
        (floor.bins[line].cell, action, floor.bins[line].weight)
    };
    let (moves, arrival) = reach(floor, robot.cell, target)?;
    let is_last_leg =
        action == Action::PackItem && robot.lines.iter().all(|line| *line >= Line::Carried);
    let onward = |to: Cell| {
        if is_last_leg { Some(0) } else { reach(floor, arrival, to).map(|(moves, _)| moves) }
    };

    let battery_needed =
        moves * (1 + robot.load(floor) / 2) + onward(floor.charger)? * (1 + next_load / 2);
    if let Some(rest_spot) = floor.rest_spot.filter(|_| Some(robot.stamina) < floor.job.stamina)
        && moves + onward(rest_spot)? > robot.stamina
    {
        return Some((rest_spot, Action::Rest));
    }
    let needs_charge = battery_needed > robot.battery && robot.battery < floor.job.battery;
    Some(if needs_charge { (floor.charger, Action::Recharge) } else { (target, action) })
}

/// The next turn or move towards `fixture`, or `action` once it is ahead.
pub fn approach(floor: &Floor, robot: &Robot, fixture: Cell, action: Action) -> Option<Action> {
    let (moves, _) = reach(floor, robot.cell, fixture)?;
    let leads_there = |turns: &u8| {
        robot.cell.towards((robot.heading + turns) % 4).is_some_and(|next| match moves {
            0 => next == fixture,
            _ => {
                floor.open() & next.bit() != 0
                    && reach(floor, next, fixture).is_some_and(|(left, _)| left < moves)
            }
        })
    };
    Some(match [0, 1, 3, 2].into_iter().find(leads_there)? {
        0 if moves == 0 => action,
        0 => Action::MoveForward,
        3 => Action::TurnLeft,
        _ => Action::TurnRight,
    })
}
