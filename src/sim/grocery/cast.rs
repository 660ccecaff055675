//! The products of the generated shops, and the things that can happen to them.

use std::ops::RangeInclusive;

use super::{NewsKind, Season};

/// What is the same about a product in every generated shop.
pub struct Good {
    pub name: &'static str,
    pub list_cents: u32,
    pub shelf_life: u32,
    pub lead_time: u32,
    /// Units a day, in the middle of the public range.
    pub usual_level: f64,
    pub mood: Mood,
}

/// When a product sells best.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Steady,
    /// In the heat, and in summer.
    Cooling,
    /// In winter.
    Warming,
    /// On holidays.
    Festive,
}

const fn good(
    name: &'static str,
    list_cents: u32,
    shelf_life: u32,
    lead_time: u32,
    usual_level: f64,
    mood: Mood,
) -> Good {
    Good { name, list_cents, shelf_life, lead_time, usual_level, mood }
}

/// A task takes as many as it needs, from the top.
pub const GOODS: [Good; 20] = [
    good("Bread", 280, 2, 1, 18.0, Mood::Steady),
    good("Milk", 190, 6, 1, 24.0, Mood::Steady),
    good("Bananas", 220, 4, 2, 20.0, Mood::Steady),
    good("Eggs", 360, 14, 2, 13.0, Mood::Festive),
    good("Berries", 450, 3, 1, 11.0, Mood::Cooling),
    good("Ice cream", 480, 30, 3, 10.0, Mood::Cooling),
    good("Cheese", 560, 21, 3, 8.0, Mood::Festive),
    good("Soda", 180, 30, 2, 24.0, Mood::Cooling),
    good("Chicken", 720, 4, 2, 8.0, Mood::Festive),
    good("Coffee", 800, 60, 4, 6.0, Mood::Warming),
    good("Tomatoes", 290, 5, 2, 15.0, Mood::Cooling),
    good("Yogurt", 160, 10, 2, 26.0, Mood::Steady),
    good("Tea", 380, 90, 4, 10.0, Mood::Warming),
    good("Chocolate", 250, 60, 3, 17.0, Mood::Festive),
    good("Water", 120, 90, 2, 32.0, Mood::Cooling),
    good("Cake", 640, 3, 1, 8.0, Mood::Festive),
    good("Salmon", 950, 3, 2, 6.0, Mood::Festive),
    good("Juice", 320, 12, 2, 13.0, Mood::Steady),
    good("Honey", 680, 120, 5, 6.0, Mood::Warming),
    good("Pizza", 520, 45, 3, 9.0, Mood::Warming),
];

impl Mood {
    /// A year starts in winter.
    pub fn season(self) -> Option<Season> {
        match self {
            Self::Cooling => Some(Season { peak_day: 196, swing: 0.4 }),
            Self::Warming => Some(Season { peak_day: 14, swing: 0.3 }),
            Self::Steady | Self::Festive => None,
        }
    }
}

/// A kind of event, as the generated shops have it.
pub struct Story {
    pub kind: NewsKind,
    pub days: RangeInclusive<u32>,
    pub factor: (f64, f64),
    pub reach: Reach,
}

/// Which products an event concerns.
#[derive(Clone, Copy)]
pub enum Reach {
    All,
    Those(Mood),
    /// This many, at random.
    Any(usize),
}

const fn story(
    kind: NewsKind,
    days: RangeInclusive<u32>,
    factor: (f64, f64),
    reach: Reach,
) -> Story {
    Story { kind, days, factor, reach }
}

pub const SURPRISES: [Story; 6] = [
    story(NewsKind::HeatWave, 3..=4, (1.5, 2.2), Reach::Those(Mood::Cooling)),
    story(NewsKind::Rain, 2..=2, (0.7, 0.9), Reach::All),
    story(NewsKind::StreetFair, 1..=2, (1.3, 1.7), Reach::All),
    story(NewsKind::RoadWorks, 4..=4, (0.6, 0.8), Reach::All),
    story(NewsKind::RivalSale, 4..=4, (0.5, 0.75), Reach::Any(2)),
    story(NewsKind::Strike, 2..=2, (1.0, 1.0), Reach::All),
];
pub const OFFER: Story = story(NewsKind::Offer, 2..=3, (0.75, 0.75), Reach::Any(2));
pub const HOLIDAY: Story = story(NewsKind::Holiday, 3..=3, (1.6, 2.4), Reach::Those(Mood::Festive));
/// The first day of each, and its name.
pub const HOLIDAYS: [(u32, &str); 4] = [
    (96, "Spring holiday"),
    (187, "Summer festival"),
    (299, "Harvest festival"),
    (355, "Winter holiday"),
];
/// In a shop with seasons, there is no heat wave outside these days.
pub const WARM_DAYS: RangeInclusive<u32> = 120..=270;
