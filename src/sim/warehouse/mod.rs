//! A robot that fetches an order from the bins of a small pharmacy.
//!
//! `docs/players/warehouse.md` gives the rules in words.

mod floor;
mod grader;
mod greedy;
mod grid;
mod robot;
mod solver;
mod tasks;
#[cfg(test)]
mod tests;
mod wire;
mod words;

use std::sync::Arc;

pub use floor::{Bin, Fixture, Floor};
pub use grid::{Cell, SIZE};
pub use robot::{Action, Event, Line, Robot};
pub use tasks::Job;

use super::{
    Fingerprint, GameOver, GameStatus, Money, Purpose, Seed, Simulator, Task, View, six_decimals,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Warehouse {
    pub floor: Arc<Floor>,
    pub robot: Robot,
    pub step: u32,
    pub last_event: Option<Event>,
}

impl Warehouse {
    pub fn play(&mut self, action: Action) -> Event {
        let event = self.robot.act(&self.floor, action);
        self.step += 1;
        *self.last_event.insert(event)
    }

    /// A shortest route that finishes the order in the steps that are left, if there is one. Moving
    /// without stamina is a fault, so it is allowed only if there is no other route. The route with
    /// the best score is then chosen.
    pub fn route(&self) -> Option<Vec<Action>> {
        let search = |allows_exhaustion| {
            solver::routes(
                &self.floor,
                self.robot,
                self.floor.job.max_steps - self.step,
                allows_exhaustion,
            )
        };
        let score = |route: &Vec<Action>| {
            let mut game = self.clone();
            route.iter().for_each(|action| _ = game.play(*action));
            game.score()
        };
        let trudging = || {
            self.floor
                .job
                .stamina
                .and_then(|_| search(true).into_iter().max_by(|a, b| score(a).total_cmp(&score(b))))
        };
        search(false).pop().or_else(trudging)
    }

    /// The next turn or move of a shortest way onto an open cell, or to face a fixture.
    pub fn way_to(&self, target: Cell) -> Option<Action> {
        greedy::approach(&self.floor, &self.robot, target, Action::MoveForward)
    }

    /// The greedy strategy's next action, or `Wait` if that action would be invalid.
    pub fn greedy_action(&self) -> Action {
        let action = greedy::next(&self.floor, &self.robot);
        let is_futile = matches!({ self.robot }.act(&self.floor, action), Event::Invalid(_));
        if is_futile { Action::Wait } else { action }
    }
}

impl Simulator for Warehouse {
    type Config = &'static Job;
    type View = Self;
    type Action = Action;
    type Refusal = GameOver;

    const NAME: &'static str = "warehouse";
    const TASKS: &'static [Task<&'static Job>] = tasks::TASKS;
    const HAS_CHANCE: bool = false;

    fn reset(job: &&'static Job, seed: Seed) -> Self {
        let floor = Floor::draw(job, &mut seed.stream(Purpose::Opening, 0));
        Self { robot: Robot::starting(&floor), floor: Arc::new(floor), step: 0, last_event: None }
    }

    fn view(&self) -> &Self {
        self
    }

    fn sample(view: &Self, _: Seed) -> Self {
        view.clone()
    }

    fn step(&mut self, action: &Action, _: Seed) -> Result<f64, GameOver> {
        if self.is_over() { Err(GameOver) } else { Ok(self.play(*action).reward()) }
    }

    fn fingerprint(&self, hash: &mut Fingerprint) {
        let robot = &self.robot;
        if self.step == 0 {
            hash.whole(self.floor.solid);
            self.floor.bins.iter().for_each(|bin| hash.whole(bin.cell.0));
        }
        [robot.cell.0, robot.heading, robot.battery, robot.stamina, robot.faults]
            .into_iter()
            .for_each(|value| hash.whole(value));
        robot.lines.into_iter().for_each(|line| hash.whole(line as u8));
        hash.whole(robot.cents as u32);
    }
}

impl View for Warehouse {
    fn current_step(&self) -> u32 {
        self.step
    }

    fn is_over(&self) -> bool {
        self.step >= self.floor.job.max_steps
            || self.robot.is_finished(&self.floor)
            || self.robot.is_stranded(&self.floor)
    }

    fn status(&self) -> GameStatus {
        let job = self.floor.job;
        GameStatus {
            step_name: "step",
            done: self.is_over(),
            success: self.robot.is_finished(&self.floor)
                && self.robot.cents >= job.target_cents.unwrap_or(i32::MIN),
            profit: job.target_cents.map(|_| Money::cents(self.robot.cents)),
            ..GameStatus::scored(self.step, job.max_steps, six_decimals(self.score()))
        }
    }
}
