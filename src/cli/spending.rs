//! The caps on what one command may spend on models, and what it has spent.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::threads::lock;
use crate::agent::llm::{Stop, Usage};

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Caps {
    /// Stop after this many requests; the same command then goes on, with as many again
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_calls: Option<u64>,
    /// Stop once the provider has reported this much cost
    #[arg(long, value_name = "DOLLARS", allow_negative_numbers = true, value_parser = dollars)]
    max_cost: Option<f64>,
}

/// All the models and threads of a command share one.
pub struct Spending {
    caps: Caps,
    spent: Mutex<(u64, Usage)>,
    is_interrupted: Arc<AtomicBool>,
}

fn dollars(text: &str) -> Result<f64, &'static str> {
    let amount = text.trim().trim_start_matches('$').parse().ok();
    amount.filter(|it| (0.0..f64::INFINITY).contains(it)).ok_or("write an amount such as 2.50")
}

impl Spending {
    pub fn new(caps: Caps) -> Self {
        Self { caps, spent: Mutex::new((0, Usage::NONE)), is_interrupted: Arc::default() }
    }

    /// Makes the first Ctrl-C a stop before the next request. The second ends the process, as usual.
    pub fn stop_on_interrupt(&self) {
        _ = flag::register_conditional_default(SIGINT, self.is_interrupted.clone());
        _ = flag::register(SIGINT, self.is_interrupted.clone());
    }

    /// Counts a request that is about to be sent, unless a cap forbids it.
    pub fn permit(&self) -> Result<(), Stop> {
        if self.is_interrupted.load(Ordering::SeqCst) {
            return Err(Stop("Interrupted.".into()));
        }
        let (calls, usage) = &mut *lock(&self.spent);
        if let Some(cap) = self.caps.max_calls.filter(|cap| *calls >= *cap) {
            return Err(Stop(format!("Stopped at --max-calls {cap}.")));
        }
        match (self.caps.max_cost, usage.cost) {
            (Some(_), None) => Err(Stop(
                "The endpoint reports no cost, so --max-cost cannot hold. Use --max-calls.".into(),
            )),
            (Some(cap), Some(cost)) if cost >= cap => {
                Err(Stop(format!("Stopped at --max-cost {cap}, with ${cost} spent.")))
            }
            _ => {
                *calls += 1;
                Ok(())
            }
        }
    }

    pub fn add(&self, usage: Usage) {
        let (_, total) = &mut *lock(&self.spent);
        *total = *total + usage;
    }

    pub fn usage(&self) -> Usage {
        lock(&self.spent).1
    }
}
