//! The rubric: how much of the order was packed, how quickly, and how carefully.

use super::Warehouse;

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
            ("Steps against par", 0.3, speed),
            ("Care", job.care_weight, care),
        ]
    }

    pub fn score(&self) -> f64 {
        self.marks().iter().map(|(_, weight, mark)| weight * mark).sum()
    }
}
