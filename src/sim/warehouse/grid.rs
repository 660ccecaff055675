//! Grid cells, and sets of cells stored as the bits of a `u64`.

pub const SIZE: u8 = 7;
pub const ALL: u64 = (1 << (SIZE * SIZE)) - 1;
const WEST_EDGE: u64 = 0x0408_1020_4081;
const EAST_EDGE: u64 = WEST_EDGE << (SIZE - 1);

/// Numbered row by row from the north-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub u8);

impl Cell {
    /// The column and the row.
    pub fn position(self) -> [u8; 2] {
        [self.0 % SIZE, self.0 / SIZE]
    }

    pub fn bit(self) -> u64 {
        1 << self.0
    }

    /// The next cell to the north (0), east (1), south (2) or west (3), unless that is the wall.
    pub fn towards(self, heading: u8) -> Option<Self> {
        let [column, row] = self.position();
        match heading {
            0 => (row > 0).then(|| Self(self.0 - SIZE)),
            1 => (column < SIZE - 1).then(|| Self(self.0 + 1)),
            2 => (row < SIZE - 1).then(|| Self(self.0 + SIZE)),
            _ => (column > 0).then(|| Self(self.0 - 1)),
        }
    }
}

/// The cells that touch any of these.
pub fn beside(cells: u64) -> u64 {
    ((cells & !WEST_EDGE) >> 1 | (cells & !EAST_EDGE) << 1 | cells >> SIZE | cells << SIZE) & ALL
}

/// The fewest moves from `start` to one of `goals` through `open` cells, and the cell arrived at.
pub fn walk(start: Cell, goals: u64, open: u64) -> Option<(u8, Cell)> {
    let (mut reached, mut moves) = (start.bit(), 0);
    while reached & goals == 0 {
        let wider = reached | beside(reached) & open;
        if wider == reached {
            return None;
        }
        (reached, moves) = (wider, moves + 1);
    }
    Some((moves, Cell((reached & goals).trailing_zeros() as u8)))
}
