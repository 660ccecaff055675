//! The shortest way to finish an order: a breadth-first search over the robot's whole state.

use super::grid::SIZE;
use super::robot::MAX_LINES;
use super::{Action, Event, Fixture, Floor, Robot};

const POSES: usize = 4 * (SIZE * SIZE) as usize;
/// Each line has four stages, and a wrong item is carried or not.
const STAGES: usize = 2 << (2 * MAX_LINES);
const NONE: u32 = u32::MAX;

struct Node {
    robot: Robot,
    action: Action,
    steps: u32,
    parent: u32,
    /// The previous node with the same pose and stage. These form a linked list.
    previous: u32,
}

/// The shortest route. If `allows_exhaustion` allows moves without stamina, it also returns each longer
/// route that has fewer faults.
pub fn routes(
    floor: &Floor,
    start: Robot,
    most_steps: u32,
    allows_exhaustion: bool,
) -> Vec<Vec<Action>> {
    let mut nodes =
        vec![Node { robot: start, action: Action::Wait, steps: 0, parent: NONE, previous: NONE }];
    let (mut latest, mut found, mut fewest_faults) = (vec![NONE; POSES * STAGES], vec![], u8::MAX);
    let mut parent = 0;
    while let Some(&Node { robot: before, steps, .. }) =
        nodes.get(parent).filter(|node| node.steps < most_steps)
    {
        for &action in [Action::MoveForward, Action::TurnLeft, Action::TurnRight]
            .iter()
            .chain(uses(floor, &before))
        {
            let mut robot = before;
            let event = robot.act(floor, action);
            let is_allowed = !event.is_fault()
                || event == Event::WrongPack
                || allows_exhaustion && event == Event::Trudged;
            if !is_allowed || robot.faults >= fewest_faults {
                continue;
            }
            if event == Event::Finished {
                found.push(route(&nodes, parent, action));
                fewest_faults = robot.faults;
                if !allows_exhaustion {
                    return found;
                }
                continue;
            }
            // Prune this state if an earlier one with the same pose and stage is at least as good.
            let is_no_worse = |other: &Robot| {
                other.battery >= robot.battery
                    && other.stamina >= robot.stamina
                    && other.faults <= robot.faults
            };
            let latest = &mut latest[key(&robot)];
            let mut rivals = std::iter::successors(nodes.get(*latest as usize), |node| {
                nodes.get(node.previous as usize)
            });
            if !robot.is_stranded(floor) && !rivals.any(|previous| is_no_worse(&previous.robot)) {
                let previous = std::mem::replace(latest, nodes.len() as u32);
                nodes.push(Node {
                    robot,
                    action,
                    steps: steps + 1,
                    parent: parent as u32,
                    previous,
                });
            }
        }
        parent += 1;
    }
    found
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
