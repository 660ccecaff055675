//! The warehouse's tasks. A released entry never changes: add the next version beside it.

use super::Warehouse;
use crate::sim::{Simulator, Task};

#[derive(Debug, PartialEq)]
pub struct Job {
    pub lines: usize,
    pub max_steps: u32,
    pub battery: u8,
    pub obstacles: u32,
    /// Without weights every item weighs 1.
    pub has_weights: bool,
    pub capacity: u8,
    pub stamina: Option<u8>,
    pub target_cents: Option<i32>,
    /// The share of the score that goes to keeping within the task's constraints.
    pub care_weight: f64,
}

const PLAIN: Job = Job {
    lines: 2,
    max_steps: 60,
    battery: 34,
    obstacles: 0,
    has_weights: false,
    capacity: 1,
    stamina: None,
    target_cents: None,
    care_weight: 0.1,
};
const WEIGHTED: Job = Job { lines: 3, has_weights: true, capacity: 3, care_weight: 0.2, ..PLAIN };

pub const TASKS: &[Task<&Job>] = &[
    task(
        ("warehouse/easy_single_pick", 1, "Single pick"),
        "One urgent item: scan it, pick it, pack it.",
        &Job { lines: 1, max_steps: 40, battery: 36, ..PLAIN },
    ),
    task(
        ("warehouse/medium_multi_item", 1, "Two items"),
        "Two trips. Turns take steps too, so plan how you arrive.",
        &PLAIN,
    ),
    task(
        ("warehouse/obstacle_course", 1, "Obstacles"),
        "Find the way around six blocked cells.",
        &Job { max_steps: 70, battery: 40, obstacles: 6, care_weight: 0.2, ..PLAIN },
    ),
    task(
        ("warehouse/hard_restock_priority", 1, "Low battery"),
        "Three items on a small battery. Charge when it costs the least.",
        &Job { lines: 3, max_steps: 85, battery: 24, ..PLAIN },
    ),
    task(
        ("warehouse/heavy_lifting", 1, "Heavy lifting"),
        "Light items can share a trip, and heavy ones use more battery.",
        &Job { max_steps: 90, battery: 32, ..WEIGHTED },
    ),
    task(
        ("warehouse/stamina_run", 1, "Stamina"),
        "Twelve moves between rests.",
        &Job { max_steps: 80, battery: 36, stamina: Some(12), care_weight: 0.2, ..PLAIN },
    ),
    task(
        ("warehouse/budget_run", 1, "Budget"),
        "Earn $15. If you pack one wrong item, you cannot reach it.",
        &Job { max_steps: 70, battery: 30, target_cents: Some(1500), care_weight: 0.3, ..PLAIN },
    ),
    task(
        ("warehouse/gauntlet", 1, "Gauntlet"),
        "Obstacles, weights, stamina and a $20 target at once.",
        &Job {
            max_steps: 120,
            battery: 28,
            obstacles: 6,
            stamina: Some(10),
            target_cents: Some(2000),
            care_weight: 0.3,
            ..WEIGHTED
        },
    ),
];

const fn task(
    name: (&'static str, u32, &'static str),
    description: &'static str,
    job: &'static Job,
) -> Task<&'static Job> {
    Task::new(Warehouse::NAME, name, 7, job.max_steps, description, job)
}
