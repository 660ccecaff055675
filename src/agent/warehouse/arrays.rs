//! The warehouse in numbers. Places are given from where the robot stands and faces.

use crate::agent::arrays::{Encodable, Features};
use crate::sim::warehouse::{Action, Cell, Line, Robot, SIZE, Warehouse};

impl Encodable for Warehouse {
    fn encode(game: &Self, _: &[f64], out: &mut impl Features) {
        let (floor, robot, job) = (&*game.floor, &game.robot, game.floor.job);
        let [column, row] = robot.cell.position().map(|at| f64::from(at) / f64::from(SIZE));
        out.put([
            ("time_left", 1.0 - f64::from(game.step) / f64::from(job.max_steps)),
            ("column", column),
            ("row", row),
            ("battery", f64::from(robot.battery) / f64::from(job.battery)),
            ("stamina", job.stamina.map_or(1.0, |full| f64::from(robot.stamina) / f64::from(full))),
            ("load", f64::from(robot.load(floor)) / f64::from(job.capacity)),
            ("has_wrong_item", robot.wrong_item.is_some().into()),
        ]);
        for side in 0..4 {
            let next = robot.cell.towards((robot.heading + side) % 4);
            let is_open = next.is_some_and(|cell| floor.open() & cell.bit() != 0);
            let features = [
                ("is_open", is_open.into()),
                ("is_north", ((robot.heading + side) % 4 == 0).into()),
            ];
            out.put_item("sides", side.into(), features);
        }
        for (index, cell) in
            [floor.station, floor.charger].into_iter().chain(floor.rest_spot).enumerate()
        {
            out.put_item("stops", index, bearing(robot, cell));
        }
        for (index, (bin, line)) in floor.bins.iter().zip(robot.lines).take(job.lines).enumerate() {
            out.put_item("bins", index, bearing(robot, bin.cell));
            out.put_item(
                "bins",
                index,
                [
                    ("weight", f64::from(bin.weight) / f64::from(job.capacity)),
                    ("is_wanted", (line == Line::Wanted).into()),
                    ("is_scanned", (line == Line::Scanned).into()),
                    ("is_carried", (line == Line::Carried).into()),
                ],
            );
        }
        for cell in 0..SIZE * SIZE {
            let is_solid = floor.solid & Cell(cell).bit() != 0;
            out.put_item("cells", cell.into(), [("is_solid", is_solid.into())]);
        }
    }

    fn options(_: &Self) -> Vec<u32> {
        vec![Action::ALL.len() as u32]
    }

    fn decode(_: &Self, _: &[f64], choices: &[u32]) -> Option<Action> {
        Some(choices[0].checked_sub(1).map_or(Action::Wait, |index| Action::ALL[index as usize]))
    }
}

fn bearing(robot: &Robot, target: Cell) -> [(&'static str, f64); 2] {
    let ([column, row], [to_column, to_row]) = (robot.cell.position(), target.position());
    let distance = |to: u8, from: u8| (f64::from(to) - f64::from(from)) / f64::from(SIZE);
    let (east, north) = (distance(to_column, column), distance(row, to_row));
    let (ahead, right) = [(north, east), (east, -north), (-north, -east), (-east, north)]
        [usize::from(robot.heading)];
    [("ahead", ahead), ("right", right)]
}
