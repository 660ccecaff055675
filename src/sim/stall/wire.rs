//! The stall in JSON. Its action derives its own parser and schema.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Day, Diary, Make, Stall};
use crate::sim::{TaskInfo, View, Wire};

#[derive(Serialize, JsonSchema)]
pub struct Observation {
    days_left: u32,
    days: Vec<Day>,
    profit: i64,
    score: f64,
    error: Option<String>,
}

impl Wire for Stall {
    type Observation = Observation;

    fn observe(diary: &Diary, _: &TaskInfo, error: Option<&str>) -> Observation {
        Observation {
            days_left: diary.length - diary.current_step(),
            days: diary.days.clone(),
            profit: diary.profit(),
            score: diary.status().score,
            error: error.map(String::from),
        }
    }

    fn write_code(action: &Make, put: &mut dyn FnMut(u64)) {
        put(action.cups.into());
    }

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Make> {
        Some(Make { cups: take()?.try_into().ok()? })
    }
}
