//! The warehouse in sentences.

use super::{Action, Event, Line, Warehouse};
use crate::sim::wording::count;
use crate::sim::{Money, Words};

impl Words for Warehouse {
    const SUBJECT: &'static str = "Warehouse robot";
    const ABOUT: &'static str =
        "A robot that scans, picks and packs an order on a 7 by 7 floor, within its battery.";

    fn goal(game: &Self) -> String {
        format!("Scan, pick and pack {}, in few steps.", count(game.floor.job.lines as u32, "item"))
    }

    fn goal_as_tested(game: &Self) -> String {
        let earnings = |cents| format!(" Earn at least {}.", Money::cents(cents).brief());
        Self::goal(game) + &game.floor.job.target_cents.map(earnings).unwrap_or_default()
    }

    fn describe(_: &Self, action: &Action) -> String {
        ["Turn left", "Turn right", "Forward", "Scan", "Pick", "Pack", "Recharge", "Rest", "Wait"]
            [*action as usize]
            .into()
    }

    fn recap(game: &Self) -> String {
        let [column, row] = game.robot.cell.position();
        match game.last_event {
            _ if game.robot.is_stranded(&game.floor) => "The battery is too low to move.".into(),
            None | Some(Event::Turned | Event::Moved | Event::Waited) => {
                format!("In column {column}, row {row}, facing {}.", game.heading_name())
            }
            Some(event) => event.in_words(),
        }
    }
}

impl Warehouse {
    pub fn heading_name(&self) -> &'static str {
        ["north", "east", "south", "west"][usize::from(self.robot.heading)]
    }
}

impl Line {
    pub fn name(self) -> &'static str {
        ["wanted", "scanned", "carried", "packed"][self as usize]
    }
}

impl Event {
    pub fn in_words(self) -> String {
        match self {
            Self::Turned | Self::Moved | Self::Waited => "No harm done.",
            Self::Trudged => "Out of stamina: that move took twice the battery.",
            Self::Scanned => "It is on the order.",
            Self::Picked => "Picked up.",
            Self::Packed => "Packed.",
            Self::Finished => "The order is complete.",
            Self::Recharged(_) => "The battery is full.",
            Self::Rested(_) => "Stamina is full.",
            Self::IdleScan => "Nothing here is still to be scanned.",
            Self::Collided => "Bumped into something.",
            Self::WrongPick => "That item is not wanted. Only packing it gets rid of it.",
            Self::WrongPack => "Packed an item that was not ordered.",
            Self::Overweight => "That is more than the robot can carry.",
            Self::Invalid(cause) => return format!("No use: {cause}."),
        }
        .into()
    }
}
