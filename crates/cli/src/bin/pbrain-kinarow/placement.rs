//! The stones of the game in hand, in the protocol's terms.

use crate::command::{Owner, Point};
use anyhow::{Context, Result};
use kinarow_core::{Board, Cell, Grid, Player, Rules, Setup, Size};

#[derive(Clone)]
pub(crate) struct Placement {
    pub(crate) size: Size,
    stones: Vec<(Point, Owner)>,
    /// The owner of the game's first stone, even if that has been taken back.
    black: Owner,
}

impl Placement {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, stones: Vec::new(), black: Owner::Us }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.stones.is_empty()
    }

    /// The stones' points, in the order of their coming.
    pub(crate) fn points(&self) -> Vec<Point> {
        self.stones.iter().map(|&(point, _)| point).collect()
    }

    /// With these stones as well. [`board`](Self::board) checks them.
    pub(crate) fn with(mut self, stones: impl IntoIterator<Item = (Point, Owner)>) -> Self {
        let was_empty = self.is_empty();
        self.stones.extend(stones);
        if was_empty {
            self.black = self.stones.first().map_or(Owner::Us, |&(_, owner)| owner);
        }
        self
    }

    /// With stones that alternate in colour, black first.
    pub(crate) fn with_opening(self, points: &[Point], black: Owner) -> Self {
        self.with(points.iter().copied().zip([black, black.other()].into_iter().cycle()))
    }

    pub(crate) fn lift(&mut self, point: Point) -> Result<()> {
        let index = self.stones.iter().rposition(|&(other, _)| other == point);
        self.stones.remove(index.with_context(|| format!("there is no stone on {point}"))?);
        Ok(())
    }

    pub(crate) fn black(&self) -> Owner {
        if self.is_empty() { Owner::Us } else { self.black }
    }

    /// Whose turn it is by the count of stones. If no game leads to that count, it is ours.
    pub(crate) fn next(&self) -> Owner {
        let blacks = self.stones.iter().filter(|&&(_, owner)| owner == self.black).count();
        match (2 * blacks).checked_sub(self.stones.len()) {
            Some(0) => self.black(),
            Some(1) => self.black.other(),
            _ => Owner::Us,
        }
    }

    /// The position with this side to move, unless the stones make none.
    pub(crate) fn board(&self, rules: Rules, mover: Owner) -> Result<Grid> {
        let mut setup = self.stones()?;
        setup.to_move = Some(self.colour(mover));
        let mut board = Grid::new(rules.with_size(self.size));
        board.load(&setup)?;
        Ok(board)
    }

    /// The stones, unless one is off the board or on another.
    pub(crate) fn stones(&self) -> Result<Setup> {
        let mut setup = Setup::new(self.size);
        for &(point, owner) in &self.stones {
            setup
                .stones
                .place(self.cell(point)?, self.colour(owner))
                .ok()
                .with_context(|| format!("{point} is already taken"))?;
        }
        Ok(setup)
    }

    fn colour(&self, owner: Owner) -> Player {
        if owner == self.black() { Player::First } else { Player::Second }
    }

    pub(crate) fn cell(&self, point: Point) -> Result<Cell> {
        self.size
            .cell_from_top(point.x, point.y)
            .with_context(|| format!("{point} is off the {} board", self.size))
    }

    pub(crate) fn point(&self, cell: Cell) -> Point {
        Point { x: cell.col, y: self.size.row_from_top(cell).expect("the cell is on the board") }
    }
}
