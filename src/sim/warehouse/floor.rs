//! The layout and the order, both generated from the seed.

use std::sync::OnceLock;

use super::grid::{self, Cell, SIZE};
use super::{Job, Robot, greedy, solver};
use crate::sim::Stream;

pub const BINS: usize = 6;
const ITEMS: [&str; BINS] = ["Thermometer", "Bandages", "Syrup", "Vitamins", "Inhaler", "Saline"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bin {
    pub cell: Cell,
    pub item: &'static str,
    pub weight: u8,
    pub cents: i32,
}

/// What stands in a cell. The robot drives through none of them, and uses one by facing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture {
    Bin(usize),
    Station,
    Charger,
    RestSpot,
    Obstacle,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    pub job: &'static Job,
    /// The order is one item from each of the first `job.lines` bins.
    pub bins: [Bin; BINS],
    pub station: Cell,
    pub charger: Cell,
    pub rest_spot: Option<Cell>,
    pub start: (Cell, u8),
    /// A bit for each cell that holds a fixture.
    pub solid: u64,
    par: OnceLock<u32>,
}

impl Floor {
    /// Draws layouts until the greedy robot can finish one. That proves the order is possible, and
    /// is much faster than a search.
    pub(super) fn draw(job: &'static Job, rng: &mut Stream) -> Self {
        loop {
            let floor = Self::draw_any(job, rng);
            if greedy::finishes(&floor) {
                return floor;
            }
        }
    }

    fn draw_any(job: &'static Job, rng: &mut Stream) -> Self {
        let mut solid = 0;
        let mut place = |rng: &mut Stream| loop {
            let cell = Cell(rng.index(usize::from(SIZE * SIZE)) as u8);
            if solid & cell.bit() == 0 {
                solid |= cell.bit();
                break cell;
            }
        };
        let mut items = ITEMS;
        rng.shuffle(&mut items);
        let mut index = 0;
        let bins = items.map(|item| {
            index += 1;
            let heaviest = if !job.has_weights {
                1
            } else if index <= job.lines {
                job.capacity
            } else {
                4
            };
            // The order is worth just enough to meet its target, so one wrong pack misses it.
            let share = job
                .target_cents
                .map_or(0, |target| (target as u32).div_ceil(job.lines as u32 * 50) * 50);
            let cents = if share == 0 { 0 } else { share + 50 * rng.whole(&(0..=1)) };
            Bin {
                cell: place(rng),
                item,
                weight: rng.whole(&(1..=heaviest.into())) as u8,
                cents: cents as i32,
            }
        });
        let (station, charger) = (place(rng), place(rng));
        let rest_spot = job.stamina.map(|_| place(rng));
        (0..job.obstacles).for_each(|_| _ = place(rng));
        let start = (place(rng), rng.index(4) as u8);
        Self {
            job,
            bins,
            station,
            charger,
            rest_spot,
            start,
            solid: solid & !start.0.bit(),
            par: OnceLock::new(),
        }
    }

    pub fn open(&self) -> u64 {
        grid::ALL & !self.solid
    }

    pub fn at(&self, cell: Cell) -> Option<Fixture> {
        Some(match cell {
            _ if self.solid & cell.bit() == 0 => return None,
            _ if cell == self.station => Fixture::Station,
            _ if cell == self.charger => Fixture::Charger,
            _ if Some(cell) == self.rest_spot => Fixture::RestSpot,
            _ => self
                .bins
                .iter()
                .position(|bin| bin.cell == cell)
                .map_or(Fixture::Obstacle, Fixture::Bin),
        })
    }

    /// The fewest steps that finish the order without a fault. It is computed on first use.
    pub fn par(&self) -> u32 {
        let search =
            || solver::routes(self, Robot::starting(self), self.job.max_steps, false).pop();
        *self.par.get_or_init(|| search().expect("the greedy robot has shown a way").len() as u32)
    }
}
