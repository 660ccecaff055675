//! The shortest way to finish an order: a breadth-first search over the robot's whole state.

use super::grid::SIZE;
use super::robot::MOST_LINES;
use super::{Action, Event, Fixture, Floor, Robot};

const POSES: usize = 4 * (SIZE * SIZE) as usize;
/// Each line has four stages, and a wrong item is carried or not.
const STAGES: usize = 2 << (2 * MOST_LINES);
const NONE: u32 = u32::MAX;

struct Node {
    robot: Robot,
    action: Action,
    steps: u32,
    parent: u32,
    /// The node before this one with the same pose and stage.
    rival: u32,
}

/// It drives without stamina only if there is no other way.
pub fn solve(floor: &Floor, start: Robot, most_steps: u32) -> Option<Vec<Action>> {
    let may_trudge = || floor.job.stamina.and_then(|_| search(floor, start, most_steps, true));
    search(floor, start, most_steps, false).or_else(may_trudge)
}

fn search(floor: &Floor, start: Robot, most_steps: u32, may_trudge: bool) -> Option<Vec<Action>> {
    let mut nodes =
        vec![Node { robot: start, action: Action::Wait, steps: 0, parent: NONE, rival: NONE }];
    let mut latest = vec![NONE; POSES * STAGES];
    for parent in 0.. {
        let &Node { robot: before, steps, .. } =
            nodes.get(parent).filter(|node| node.steps < most_steps)?;
        for &action in [Action::MoveForward, Action::TurnLeft, Action::TurnRight]
            .iter()
            .chain(uses(floor, &before))
        {
            let mut robot = before;
            let event = robot.act(floor, action);
            if event == Event::Finished {
                return Some(route(&nodes, parent, action));
            }
            let is_allowed = !event.is_fault()
                || event == Event::WrongPack
                || may_trudge && event == Event::Trudged;
            if !is_allowed || robot.is_stranded(floor) {
                continue;
            }
            // An earlier arrival with as much battery and stamina can do all that this one can.
            let latest = &mut latest[key(&robot)];
            let mut rivals = std::iter::successors(nodes.get(*latest as usize), |node| {
                nodes.get(node.rival as usize)
            });
            if !rivals.any(|rival| {
                rival.robot.battery >= robot.battery && rival.robot.stamina >= robot.stamina
            }) {
                let rival = std::mem::replace(latest, nodes.len() as u32);
                nodes.push(Node { robot, action, steps: steps + 1, parent: parent as u32, rival });
            }
        }
    }
    None
}

/// What can be done with the fixture ahead.
fn uses(floor: &Floor, robot: &Robot) -> &'static [Action] {
    match robot.ahead(floor) {
        Some(Fixture::Bin(_)) => &[Action::ScanBin, Action::PickItem],
        Some(Fixture::Station) => &[Action::PackItem],
        Some(Fixture::Charger) => &[Action::Recharge],
        Some(Fixture::RestSpot) => &[Action::Rest],
        Some(Fixture::Obstacle) | None => &[],
    }
}

fn key(robot: &Robot) -> usize {
    let stage = robot
        .lines
        .iter()
        .fold(usize::from(robot.wrong_item.is_some()), |stage, line| 4 * stage + *line as usize);
    stage * POSES + usize::from(4 * robot.cell.0 + robot.heading)
}

fn route(nodes: &[Node], last: usize, finish: Action) -> Vec<Action> {
    let ancestors = std::iter::successors(nodes.get(last), |node| nodes.get(node.parent as usize));
    let mut actions: Vec<Action> = [finish]
        .into_iter()
        .chain(ancestors.filter(|node| node.steps > 0).map(|node| node.action))
        .collect();
    actions.reverse();
    actions
}
