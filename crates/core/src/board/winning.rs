//! Where a stone would win at once.

use super::interface::Board;
use crate::geometry::{Cell, Direction, Size};
use crate::rules::{Reason, Rules};
use crate::stones::{Player, Stones};
use alloc::vec::Vec;

/// The cells where a stone of each side would win at once, whoever is to move, by column and then
/// row. Under gravity they can be played now. There are none under misère, or once the game is over.
///
/// ```
/// use kinarow_core::{Game, Grid, Rules, Winning};
///
/// let mut game = Game::new(Grid::new(Rules::CONNECT4));
/// for col in [0, 1, 0, 1, 0] {
///     game.drop_in(col)?;
/// }
/// let winning = Winning::of(game.board());
/// assert_eq!((winning.first, winning.second), (vec!["a4".parse()?], vec![]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Winning {
    /// X's.
    pub first: Vec<Cell>,
    /// O's.
    pub second: Vec<Cell>,
}

impl Winning {
    /// Those of a position.
    pub fn of(board: &impl Board) -> Self {
        let [first, second] = Player::ALL.map(|player| cells(board, player));
        Self { first, second }
    }

    /// Those of one side.
    pub fn cells(&self, player: Player) -> &[Cell] {
        [&self.first, &self.second][player]
    }
}

fn cells(board: &impl Board, player: Player) -> Vec<Cell> {
    let rules = board.rules();
    let wins = |&cell: &Cell| board.outcome().is_none() && rules.would_win(board, player, &[cell]);
    let ways = Direction::ALL.into_iter().flat_map(|direction| [(direction, -1), (direction, 1)]);
    let beside = |stone| ways.clone().filter_map(move |(way, steps)| rules.step(stone, way, steps));
    let mut cells: Vec<_> = if rules.has_gravity() || rules.k() == 1 {
        board.legal_cells().filter(wins).collect()
    } else {
        board.stones(player).flat_map(beside).filter(wins).collect()
    };
    cells.sort_unstable_by_key(|cell| (cell.col, cell.row));
    cells.dedup();
    cells
}

impl Rules {
    /// Whether `player` would win by placing stones on these empty cells, with a run through the
    /// last. Whose turn it is does not matter, nor does gravity.
    pub fn would_win(self, stones: &impl Stones, player: Player, cells: &[Cell]) -> bool {
        let supposed = Supposed { stones, cells, player };
        let ending = |way| self.ends_game(self.run_near(&supposed, *cells.last()?, way)?);
        !self.is_misere()
            && cells.iter().all(|&cell| stones.stone(cell).is_none() && !stones.is_blocked(cell))
            && Direction::ALL.into_iter().any(|way| ending(way) == Some(Reason::Line))
    }
}

/// Some stones, and a few more.
struct Supposed<'a, S> {
    stones: &'a S,
    cells: &'a [Cell],
    player: Player,
}

impl<S: Stones> Stones for Supposed<'_, S> {
    fn size(&self) -> Size {
        self.stones.size()
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        if self.cells.contains(&cell) { Some(self.player) } else { self.stones.stone(cell) }
    }
}
