//! The robot, and what each of its actions does.

use super::grid::{self, Cell};
use super::{Fixture, Floor};

pub const MAX_LINES: usize = 3;
const MAX_DRAIN: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    TurnLeft,
    TurnRight,
    MoveForward,
    ScanBin,
    PickItem,
    PackItem,
    Recharge,
    Rest,
    Wait,
}

/// The progress of one line (one item) of the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Line {
    Wanted,
    Scanned,
    Carried,
    Packed,
}

/// The result of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Turned,
    Moved,
    /// Moved with no stamina, which uses twice the battery.
    Trudged,
    Scanned,
    Picked,
    Packed,
    Finished,
    /// The flag, here and in `Rested`, says whether the refill earned its bonus.
    Recharged(bool),
    Rested(bool),
    Waited,
    /// A repeated scan, or a scan of a bin that is not in the order.
    IdleScan,
    Collided,
    WrongPick,
    WrongPack,
    Overweight,
    Invalid(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Robot {
    pub cell: Cell,
    pub heading: u8,
    pub battery: u8,
    pub stamina: u8,
    /// If the order has fewer lines than this, the unused entries are `Packed`.
    pub lines: [Line; MAX_LINES],
    /// The bin of an item that is carried and was not ordered.
    pub wrong_item: Option<u8>,
    /// A bit for each bin that has been scanned.
    pub scanned: u8,
    pub cents: i32,
    pub faults: u8,
    /// Whether a recharge and a rest may still earn their bonus. Only packing a line renews them,
    /// so the robot cannot collect rewards in a loop.
    bonuses: [bool; 2],
}

impl Action {
    pub const ALL: [Self; 9] = [
        Self::TurnLeft,
        Self::TurnRight,
        Self::MoveForward,
        Self::ScanBin,
        Self::PickItem,
        Self::PackItem,
        Self::Recharge,
        Self::Rest,
        Self::Wait,
    ];
    /// The names used in JSON, in the order of [`Action::ALL`].
    pub const NAMES: [&str; 9] = [
        "turn_left",
        "turn_right",
        "move_forward",
        "scan_bin",
        "pick_item",
        "pack_item",
        "recharge",
        "rest",
        "wait",
    ];
}

impl Event {
    pub fn reward(self) -> f64 {
        match self {
            Self::Turned | Self::Moved | Self::Trudged => 0.0,
            Self::Scanned => 0.12,
            Self::Picked => 0.2,
            Self::Packed => 0.35,
            Self::Finished => 0.85,
            Self::Recharged(true) => 0.08,
            Self::Rested(true) => 0.06,
            Self::Recharged(false) | Self::Rested(false) | Self::Waited | Self::IdleScan => -0.01,
            Self::Collided | Self::Overweight => -0.12,
            Self::WrongPick => -0.18,
            Self::WrongPack => -0.15,
            Self::Invalid(_) => -0.1,
        }
    }

    pub fn is_fault(self) -> bool {
        matches!(
            self,
            Self::Trudged
                | Self::Collided
                | Self::WrongPick
                | Self::WrongPack
                | Self::Overweight
                | Self::Invalid(_)
        )
    }
}

impl Robot {
    pub fn starting(floor: &Floor) -> Self {
        let (job, (cell, heading)) = (floor.job, floor.start);
        let lines =
            std::array::from_fn(|line| if line < job.lines { Line::Wanted } else { Line::Packed });
        Self {
            cell,
            heading,
            battery: job.battery,
            stamina: job.stamina.unwrap_or(0),
            lines,
            wrong_item: None,
            scanned: 0,
            cents: 0,
            faults: 0,
            bonuses: [true; 2],
        }
    }

    pub fn is_finished(&self, floor: &Floor) -> bool {
        self.packed(floor) == floor.job.lines
    }

    pub fn packed(&self, floor: &Floor) -> usize {
        self.lines[..floor.job.lines].iter().filter(|line| **line == Line::Packed).count()
    }

    /// Whether the battery is too low to move, with nothing in reach that could help.
    pub fn is_stranded(&self, floor: &Floor) -> bool {
        let rest_spot = floor.rest_spot.filter(|_| self.stamina == 0 && self.battery > 0);
        let helps = floor.charger.bit() | floor.station.bit() | rest_spot.map_or(0, Cell::bit);
        self.battery < MAX_DRAIN
            && self.battery < self.drain(floor)
            && grid::beside(self.cell.bit()) & helps == 0
    }

    /// The bins of the items that it carries.
    pub fn carried(&self) -> impl Iterator<Item = usize> {
        (0..MAX_LINES)
            .filter(|&line| self.lines[line] == Line::Carried)
            .chain(self.wrong_item.map(usize::from))
    }

    pub fn load(&self, floor: &Floor) -> u8 {
        self.carried().map(|bin| floor.bins[bin].weight).sum()
    }

    pub fn is_exhausted(&self, floor: &Floor) -> bool {
        floor.job.stamina.is_some() && self.stamina == 0
    }

    /// The battery that a move takes now.
    pub fn drain(&self, floor: &Floor) -> u8 {
        (1 + self.load(floor) / 2) * if self.is_exhausted(floor) { 2 } else { 1 }
    }

    pub fn ahead(&self, floor: &Floor) -> Option<Fixture> {
        floor.at(self.cell.towards(self.heading)?)
    }

    pub fn act(&mut self, floor: &Floor, action: Action) -> Event {
        let job = floor.job;
        let event = match (action, self.ahead(floor)) {
            (Action::TurnLeft | Action::TurnRight, _) => {
                self.heading = (self.heading + if action == Action::TurnLeft { 3 } else { 1 }) % 4;
                Event::Turned
            }
            (Action::MoveForward, _) => self.advance(floor),
            (Action::ScanBin, Some(Fixture::Bin(bin))) => self.scan(bin),
            (Action::PickItem, Some(Fixture::Bin(bin))) => self.pick(floor, bin),
            (Action::ScanBin | Action::PickItem, _) => Event::Invalid("there is no bin ahead"),
            (Action::PackItem, Some(Fixture::Station)) => self.pack(floor),
            (Action::PackItem, _) => Event::Invalid("the packing station is not ahead"),
            (Action::Recharge, Some(Fixture::Charger)) => {
                Event::Recharged(refill(&mut self.battery, job.battery, &mut self.bonuses[0]))
            }
            (Action::Recharge, _) => Event::Invalid("the charger is not ahead"),
            (Action::Rest, Some(Fixture::RestSpot)) => Event::Rested(refill(
                &mut self.stamina,
                job.stamina.unwrap_or(0),
                &mut self.bonuses[1],
            )),
            (Action::Rest, _) => Event::Invalid("the rest spot is not ahead"),
            (Action::Wait, _) => Event::Waited,
        };
        self.faults += u8::from(event.is_fault());
        event
    }

    fn advance(&mut self, floor: &Floor) -> Event {
        let Some(next) =
            self.cell.towards(self.heading).filter(|next| floor.solid & next.bit() == 0)
        else {
            return Event::Collided;
        };
        let Some(battery) = self.battery.checked_sub(self.drain(floor)) else {
            return Event::Invalid("the battery is too low");
        };
        let event = if self.is_exhausted(floor) { Event::Trudged } else { Event::Moved };
        (self.cell, self.battery, self.stamina) = (next, battery, self.stamina.saturating_sub(1));
        event
    }

    fn scan(&mut self, bin: usize) -> Event {
        self.scanned |= 1 << bin;
        let Some(line) = self.lines.get_mut(bin).filter(|line| **line == Line::Wanted) else {
            return Event::IdleScan;
        };
        *line = Line::Scanned;
        Event::Scanned
    }

    fn pick(&mut self, floor: &Floor, bin: usize) -> Event {
        if self.scanned & 1 << bin == 0 {
            return Event::Invalid("the bin has not been scanned");
        }
        if self.load(floor) + floor.bins[bin].weight > floor.job.capacity {
            return Event::Overweight;
        }
        match self.lines.get_mut(bin).filter(|line| **line == Line::Scanned) {
            Some(line) => {
                *line = Line::Carried;
                Event::Picked
            }
            None if self.wrong_item.is_some() => {
                Event::Invalid("one wrong item is carried already")
            }
            None => {
                self.wrong_item = Some(bin as u8);
                Event::WrongPick
            }
        }
    }

    /// Ordered items are packed before a wrong one.
    fn pack(&mut self, floor: &Floor) -> Event {
        if let Some(line) = self.lines.iter().position(|line| *line == Line::Carried) {
            (self.lines[line], self.bonuses) = (Line::Packed, [true; 2]);
            self.cents += floor.bins[line].cents;
            return if self.is_finished(floor) { Event::Finished } else { Event::Packed };
        }
        let Some(bin) = self.wrong_item.take() else { return Event::Invalid("nothing is carried") };
        self.cents -= floor.bins[usize::from(bin)].cents / 2;
        Event::WrongPack
    }
}

/// Refills `level`. Returns whether that earns the bonus, which needs a level of a third or less.
fn refill(level: &mut u8, full: u8, bonus: &mut bool) -> bool {
    std::mem::replace(level, full) <= full / 3 && std::mem::take(bonus)
}
