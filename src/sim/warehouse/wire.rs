//! The warehouse in JSON.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Action, Bin, Cell, Fixture, GameOver, SIZE, Warehouse};
use crate::sim::fields::Fields;
use crate::sim::{BadAction, JsonAction, Money, TaskInfo, Wire, Words, six_decimals};

/// A position is `[column, row]`, from the north-west corner.
#[derive(Serialize, JsonSchema)]
pub struct Observation {
    task_id: &'static str,
    step_count: u32,
    max_steps: u32,
    /// A row of text for each row of cells, from the north.
    grid: Vec<String>,
    position: [u8; 2],
    heading: &'static str,
    /// What the robot faces.
    ahead: &'static str,
    battery: u8,
    battery_capacity: u8,
    stamina: Option<u8>,
    stamina_capacity: Option<u8>,
    carrying: Vec<&'static str>,
    load: u8,
    carry_capacity: u8,
    money: Option<f64>,
    profit_target: Option<f64>,
    bins: Vec<BinView>,
    packing_station: [u8; 2],
    charger: [u8; 2],
    rest_spot: Option<[u8; 2]>,
    faults: u8,
    message: String,
    #[schemars(range(min = 0, max = 1))]
    score: f64,
    error: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct BinView {
    item: &'static str,
    position: [u8; 2],
    weight: u8,
    value: f64,
    /// `not_ordered`, `wanted`, `scanned`, `carried` or `packed`.
    status: &'static str,
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"action": Self::NAMES[*self as usize]}).serialize(serializer)
    }
}

/// A name, and a letter for the grid.
fn label(fixture: Option<Fixture>) -> (&'static str, char) {
    match fixture {
        None => ("floor", '.'),
        Some(Fixture::Bin(_)) => ("bin", 'B'),
        Some(Fixture::Station) => ("packing_station", 'P'),
        Some(Fixture::Charger) => ("charger", 'C'),
        Some(Fixture::RestSpot) => ("rest_spot", 'R'),
        Some(Fixture::Obstacle) => ("obstacle", '#'),
    }
}

impl JsonAction<GameOver> for Action {
    fn from_json(json: &Value) -> Result<Self, BadAction<GameOver>> {
        let fields = Fields::of(json, "an action")?;
        fields.deny_unknown(&["action", "metadata"])?;
        Ok(fields.get("action").required(|field| field.among(&Action::NAMES, &Action::ALL))?)
    }

    fn schema() -> Value {
        json!({"type": "object", "properties": {"action": {"type": "string", "enum": Action::NAMES}}, "required": ["action"]})
    }
}

impl Wire for Warehouse {
    type Observation = Observation;

    const LOGGED: &'static [(&'static str, &'static str)] =
        &[("battery", "/battery"), ("message", "/message")];

    fn write_code(action: &Action, put: &mut dyn FnMut(u64)) {
        put(*action as u64);
    }

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Action> {
        Action::ALL.get(usize::try_from(take()?).ok()?).copied()
    }

    fn observe(game: &Self, task: &TaskInfo, error: Option<&str>) -> Observation {
        let (floor, robot, job) = (&*game.floor, &game.robot, game.floor.job);
        let dollars = |cents: i32| Money::cents(cents).dollars();
        let letter = |cell| {
            if cell == robot.cell {
                ['^', '>', 'v', '<'][usize::from(robot.heading)]
            } else {
                label(floor.at(cell)).1
            }
        };
        let bin = |(index, bin): (usize, &Bin)| BinView {
            item: bin.item,
            position: bin.cell.position(),
            weight: bin.weight,
            value: dollars(bin.cents),
            status: if index < job.lines { robot.lines[index].name() } else { "not_ordered" },
        };
        Observation {
            task_id: task.name(),
            step_count: game.step,
            max_steps: job.max_steps,
            grid: (0..SIZE)
                .map(|row| (0..SIZE).map(|column| letter(Cell(row * SIZE + column))).collect())
                .collect(),
            position: robot.cell.position(),
            heading: game.heading_name(),
            ahead: robot.cell.towards(robot.heading).map_or("wall", |cell| label(floor.at(cell)).0),
            battery: robot.battery,
            battery_capacity: job.battery,
            stamina: job.stamina.map(|_| robot.stamina),
            stamina_capacity: job.stamina,
            carrying: robot.carried().map(|bin| floor.bins[bin].item).collect(),
            load: robot.load(floor),
            carry_capacity: job.capacity,
            money: job.target_cents.map(|_| dollars(robot.cents)),
            profit_target: job.target_cents.map(dollars),
            bins: floor.bins.iter().enumerate().map(bin).collect(),
            packing_station: floor.station.position(),
            charger: floor.charger.position(),
            rest_spot: floor.rest_spot.map(Cell::position),
            faults: robot.faults,
            message: Self::recap(game),
            score: six_decimals(game.score()),
            error: error.map(String::from),
        }
    }
}
