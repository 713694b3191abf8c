//! Pente: five or more in a row wins, and so do five captured pairs. A stone captures exactly two
//! opposing stones that it closes in against a stone of its own. Moving into such a gap is safe.

use kinarow_core::custom::Playable;
use kinarow_core::{Arrangement, Cell, Direction, Outcome, Player, Size, Stones};
use std::fmt;

const TO_WIN: u8 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pente {
    stones: Arrangement,
    /// The pairs that each side has taken.
    pub(crate) captures: [u8; 2],
    mover: Player,
    winner: Option<Player>,
}

impl Pente {
    pub(crate) fn new() -> Self {
        let stones = Arrangement::new(Size::new(19, 19).expect("the size is valid"));
        Self { stones, captures: [0; 2], mover: Player::First, winner: None }
    }

    /// The stones that lie one, two and three steps from `cell`, in each of the eight ways.
    fn rays(&self, cell: Cell) -> impl Iterator<Item = (Direction, i32, [Option<Player>; 3])> {
        let ways =
            Direction::ALL.into_iter().flat_map(|direction| [(direction, -1), (direction, 1)]);
        ways.map(move |(direction, sign)| {
            let stone = |steps: i32| self.stones.stone(cell.step(direction, sign * steps)?);
            (direction, sign, [stone(1), stone(2), stone(3)])
        })
    }

    fn capture_around(&mut self, cell: Cell) {
        let (own, other) = (Some(self.mover), Some(self.mover.opponent()));
        let closed: Vec<_> =
            self.rays(cell).filter(|&(.., ray)| ray == [other, other, own]).collect();
        for (direction, sign, _) in closed {
            for captive in [1, 2].into_iter().filter_map(|steps| cell.step(direction, sign * steps))
            {
                self.stones.lift(captive);
            }
            self.captures[self.mover] += 1;
        }
    }
}

impl Playable for Pente {
    type Move = Cell;

    fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.winner.is_none().then(|| self.stones.empty_cells()).into_iter().flatten()
    }

    fn apply(&mut self, cell: Cell) {
        self.stones.place(cell, self.mover).expect("the move is legal");
        self.capture_around(cell);
        let mut runs = Direction::ALL.into_iter().filter_map(|way| self.stones.run(cell, way));
        if self.captures[self.mover] >= TO_WIN || runs.any(|run| run.length() >= TO_WIN.into()) {
            self.winner = Some(self.mover);
        }
        self.mover = self.mover.opponent();
    }

    fn mover(&self) -> Player {
        self.mover
    }

    fn result(&self) -> Option<Outcome> {
        let is_full = || self.stones.empty_cells().next().is_none();
        self.winner.map(Outcome::Win).or_else(|| is_full().then_some(Outcome::Draw))
    }

    /// Optional: cells beside rows of either colour come first, and on an empty board the centre.
    fn hint(&self, cell: Cell) -> f32 {
        let row = |ray: [Option<Player>; 3]| {
            ray.iter().take_while(|&&stone| stone.is_some() && stone == ray[0]).count()
        };
        let beside: f32 = self.rays(cell).map(|(.., ray)| [0.0, 1.0, 6.0, 40.0][row(ray)]).sum();
        beside + 0.1 / f32::from(1 + cell.col.abs_diff(9) + cell.row.abs_diff(9)).powi(2)
    }
}

impl fmt::Display for Pente {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.captures;
        write!(f, "{}\nPairs captured: X {first}, O {second}.", self.stones)
    }
}
