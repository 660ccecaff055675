//! Which seeds to play.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::sim::{InputError, Seed, TaskInfo};

/// Written `0..200` (end excluded), `7,42,123` or `official`. Always played in rising order,
/// so that the same set gives the same report however it was written or split.
#[derive(Clone, Debug, PartialEq)]
pub enum Seeds {
    Official,
    Ranges(Vec<Range<u64>>),
}

impl Seeds {
    pub const DEFAULT: &str = "0..100";

    pub fn count(&self) -> u64 {
        match self {
            Self::Official => 1,
            Self::Ranges(ranges) => ranges.iter().map(|range| range.end - range.start).sum(),
        }
    }

    pub fn of(&self, task: &TaskInfo) -> impl Iterator<Item = Seed> + use<> {
        let (official, ranges) = match self {
            Self::Official => (Some(task.official_seed), vec![]),
            Self::Ranges(ranges) => (None, ranges.clone()),
        };
        official.into_iter().chain(ranges.into_iter().flatten().flat_map(Seed::new))
    }
}

impl fmt::Display for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Ranges(ranges) = self else { return f.write_str("official") };
        f.write_str(
            &ranges
                .iter()
                .map(|range| format!("{}..{}", range.start, range.end))
                .collect::<Vec<_>>()
                .join(","),
        )
    }
}

impl FromStr for Seeds {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.trim() == "official" {
            return Ok(Self::Official);
        }
        let mut ranges =
            text.split(',').map(range).collect::<Result<Vec<_>, _>>().map_err(|cause| {
                InputError::new(format!(
                    "{cause}; write seeds as 0..200, as 7,42,123 or as official"
                ))
            })?;
        ranges.sort_by_key(|range| range.start);
        match ranges.windows(2).find(|pair| pair[1].start < pair[0].end) {
            Some(pair) => Err(InputError::new(format!("seed {} is given twice", pair[1].start))),
            None => Ok(Self::Ranges(ranges)),
        }
    }
}

fn range(text: &str) -> Result<Range<u64>, String> {
    let seed = |text: &str| text.parse::<Seed>().map(Seed::get).map_err(|error| error.to_string());
    let range = match text.split_once("..") {
        Some((start, end)) if end.trim().parse() == Ok(Seed::MAX + 1) => {
            seed(start)?..Seed::MAX + 1
        }
        Some((start, end)) => seed(start)?..seed(end)?,
        None => seed(text).map(|seed| seed..seed + 1)?,
    };
    if range.is_empty() { Err(format!("{range:?} holds no seed")) } else { Ok(range) }
}
