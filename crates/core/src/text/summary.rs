use crate::board::Board;
use crate::geometry::Cell;
use crate::rules::{Foul, Reason, Rules, Verdict};
use crate::stones::Tangled;
use alloc::{collections::BTreeMap, vec::Vec};

/// A judged position, for programs. Its fields are the keys of `kinarow judge --json`.
///
/// ```
/// use kinarow_core::{Game, Grid, Rules, Summary, Verdict};
///
/// let mut game = Game::new(Grid::new(Rules::CONNECT4));
/// for col in [0, 1, 0, 1, 0, 1, 0] {
///     game.drop_in(col)?;
/// }
/// let summary = Summary::of(game.board())?;
/// assert_eq!((summary.result, summary.lines[0].len()), (Verdict::First, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Summary {
    /// The rules of the game.
    pub rules: Rules,
    /// The number of stones on the board.
    pub moves: usize,
    /// The blocked cells, by column and then row.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub blocked: Vec<Cell>,
    /// First, second, draw or ongoing.
    pub result: Verdict,
    /// Why the game ended.
    pub reason: Option<Reason>,
    /// The cells of the [winning lines](Board::winning_lines).
    pub lines: Vec<Vec<Cell>>,
    /// The [forbidden](Board::forbidden) points, if the side to move can have any.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub forbidden: Option<BTreeMap<Cell, Foul>>,
}

impl Summary {
    /// The summary of a position, unless one of its points is [`Tangled`].
    pub fn of(board: &impl Board) -> Result<Self, Tangled> {
        let mut blocked: Vec<_> = board.blocked().collect();
        blocked.sort_unstable();
        Ok(Self {
            blocked,
            rules: board.rules(),
            moves: board.stone_count(),
            result: board.outcome().into(),
            reason: board.reason(),
            lines: board.winning_lines().map(|line| line.cells().collect()).collect(),
            forbidden: board.forbidden().map(Iterator::collect).transpose()?,
        })
    }
}
