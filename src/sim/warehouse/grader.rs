//! The score: how much of the order was packed, how quickly, and how carefully.

use super::{Line, Warehouse};
use crate::sim::wording::count;
use crate::sim::{Condition, Money};

/// Each fault takes this much off the mark for care.
const COST_OF_FAULT: f64 = 0.1;

impl Warehouse {
    /// Each part of the score: its name, its weight, and its mark from 0 to 1.
    pub fn marks(&self) -> [(&'static str, f64, f64); 3] {
        let (job, robot) = (self.floor.job, &self.robot);
        let completion = robot.packed(&self.floor) as f64 / job.lines as f64;
        let speed = if completion < 1.0 {
            0.0
        } else {
            (f64::from(self.floor.par()) / f64::from(self.step)).min(1.0)
        };
        let earned = job.target_cents.map_or(completion, |target| {
            (f64::from(robot.cents) / f64::from(target)).clamp(0.0, completion)
        });
        let care = earned * (1.0 - COST_OF_FAULT * f64::from(robot.faults)).max(0.0);
        [
            ("Order packed", 0.7 - job.care_weight, completion),
            ("Speed", 0.3, speed),
            ("Care", job.care_weight, care),
        ]
    }

    pub fn score(&self) -> f64 {
        self.marks().iter().map(|(_, weight, mark)| weight * mark).sum()
    }

    /// What a finished game was tested on. It is won if all of these are met.
    pub fn conditions(&self) -> Vec<Condition> {
        let earnings = self.floor.job.target_cents.map(|target| self.earnings_condition(target));
        [self.order_condition()].into_iter().chain(earnings).collect()
    }

    fn order_condition(&self) -> Condition {
        let (floor, robot) = (&self.floor, &self.robot);
        let is_met = robot.is_finished(floor);
        let cause = if is_met {
            ""
        } else if robot.is_stranded(floor) {
            " The battery ran too low to move, away from the charger."
        } else if robot.battery < robot.drain(floor) {
            " The battery was too low to move, and the steps ran out."
        } else {
            " The steps ran out."
        };
        let (items, steps) = (count(floor.job.lines as u32, "item"), floor.job.max_steps);
        Condition {
            demand: format!("Pack {items} within {steps} steps"),
            outcome: format!("You packed {}.{cause}", robot.packed(floor)),
            is_met,
        }
    }

    fn earnings_condition(&self, target: i32) -> Condition {
        let (floor, earned) = (&self.floor, self.robot.cents);
        let order = floor.bins.iter().zip(self.robot.lines).take(floor.job.lines);
        let packed = order.filter(|(_, line)| *line == Line::Packed);
        let lost = packed.map(|(bin, _)| bin.cents).sum::<i32>() - earned;
        let mut outcome = format!("You earned {}.", Money::cents(earned));
        if lost > 0 {
            outcome += &format!(" Packing what was not ordered cost {}.", Money::cents(lost));
        }
        Condition {
            demand: format!("Earn at least {}", Money::cents(target).brief()),
            outcome,
            is_met: earned >= target,
        }
    }
}
