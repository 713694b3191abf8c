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
        let white = if black == Owner::Us { Owner::Them } else { Owner::Us };
        self.with(points.iter().copied().zip([black, white].into_iter().cycle()))
    }

    pub(crate) fn lift(&mut self, point: Point) -> Result<()> {
        let index = self.stones.iter().rposition(|&(other, _)| other == point);
        self.stones.remove(index.with_context(|| format!("there is no stone on {point}"))?);
        Ok(())
    }

    /// The position with us to move, unless the stones make none.
    pub(crate) fn board(&self, rules: Rules) -> Result<Grid> {
        let black = if self.is_empty() { Owner::Us } else { self.black };
        let colour = |owner| if owner == black { Player::First } else { Player::Second };
        let mut setup = Setup::new(self.size);
        setup.to_move = Some(colour(Owner::Us));
        for &(point, owner) in &self.stones {
            setup
                .stones
                .place(self.cell(point)?, colour(owner))
                .ok()
                .with_context(|| format!("{point} is already taken"))?;
        }
        let mut board = Grid::new(rules.with_size(self.size));
        board.load(&setup)?;
        Ok(board)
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
