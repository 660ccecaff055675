//! What calls to a model have used.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::sim::fields::number;
use crate::sim::round;

/// Tokens and cost, summed over calls. A figure is unknown if any reply left it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub prompt_tokens: Option<u64>,
    pub completion_tokens: Option<u64>,
    /// In dollars, as the provider reports it.
    pub cost: Option<f64>,
}

impl Usage {
    pub const NONE: Self =
        Self { prompt_tokens: Some(0), completion_tokens: Some(0), cost: Some(0.0) };

    /// Reads the `usage` of a reply.
    pub(super) fn read(usage: &Value) -> Self {
        let [prompt_tokens, completion, total] =
            ["prompt_tokens", "completion_tokens", "total_tokens"].map(|name| usage[name].as_u64());
        // Some providers count thinking, which is paid for as output, only in the total.
        let rest = total.zip(prompt_tokens).and_then(|(total, prompt)| total.checked_sub(prompt));
        let costs = [&usage["cost"], &usage["cost"]["total_cost"], &usage["estimated_cost"]];
        let cost = costs.into_iter().find_map(number).filter(|cost| (0.0..1e6).contains(cost));
        Self { prompt_tokens, completion_tokens: completion.max(rest), cost }
    }

    /// A failed call that reports nothing has used nothing.
    pub(super) fn or_none(self) -> Self {
        Self {
            prompt_tokens: self.prompt_tokens.or(Some(0)),
            completion_tokens: self.completion_tokens.or(Some(0)),
            cost: self.cost.or(Some(0.0)),
        }
    }
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = |a: Option<u64>, b: Option<u64>| Some(a?.saturating_add(b?));
        Self {
            prompt_tokens: sum(self.prompt_tokens, other.prompt_tokens),
            completion_tokens: sum(self.completion_tokens, other.completion_tokens),
            // Rounding keeps ten calls at $0.001 from coming to just over or under $0.01.
            cost: self.cost.zip(other.cost).map(|(a, b)| round((a + b) * 1e10) / 1e10),
        }
    }
}

impl Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(calls: I) -> Self {
        calls.fold(Self::NONE, Add::add)
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count =
            |tokens: Option<u64>| tokens.map_or("unknown".into(), |count| count.to_string());
        let (sent, written) = (count(self.prompt_tokens), count(self.completion_tokens));
        write!(f, "{sent} tokens in, {written} out")?;
        match self.cost {
            Some(cost @ 0.0001..) => write!(f, ", ${cost:.4}"),
            Some(cost) if cost > 0.0 => f.write_str(", under $0.0001"),
            _ => Ok(()),
        }
    }
}
