use crate::board::{Board, Grid, Undo, landing};
use crate::rules::{Outcome, Verdict};
use crate::stones::{Move, PlayError};
use alloc::vec::Vec;
use core::fmt;

/// A board with its history, so that moves can be taken back and played again.
///
/// ```
/// use kinarow_core::{Game, Grid, Move, Rules, Verdict};
///
/// let moves: Vec<Move> = "a1 a2 b1 b2 c1".split(' ').map(str::parse).collect::<Result<_, _>>()?;
/// let mut game = Game::from_moves(Grid::new(Rules::TICTACTOE), moves)?;
/// assert_eq!(game.verdict(), Verdict::First);
/// assert_eq!(game.undo(), Some("c1".parse()?));
/// assert_eq!(game.verdict(), Verdict::Ongoing);
/// game.redo();
/// assert_eq!(game.verdict().to_string(), "first");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game<B = Grid> {
    board: B,
    played: Vec<Undo>,
    /// The next move to redo is the last.
    undone: Vec<Move>,
}

impl<B: Board> Game<B> {
    /// A game that starts from this position.
    pub fn new(start: B) -> Self {
        Self { board: start, played: Vec::new(), undone: Vec::new() }
    }

    /// The game that these cells or moves make from `start`, unless one of them is illegal.
    pub fn from_moves(
        start: B,
        moves: impl IntoIterator<Item = impl Into<Move>>,
    ) -> Result<Self, IllegalMove> {
        let mut game = Self::new(start);
        for (index, mv) in moves.into_iter().map(Into::into).enumerate() {
            game.play(mv).map_err(|cause| IllegalMove::new(index + 1, mv, cause))?;
        }
        Ok(game)
    }

    /// The current position.
    pub fn board(&self) -> &B {
        &self.board
    }

    /// The current position, without the history.
    pub fn into_board(self) -> B {
        self.board
    }

    /// The position before the first move.
    pub fn start(&self) -> B {
        let mut game = self.clone();
        while game.undo().is_some() {}
        game.board
    }

    /// First, second, draw or ongoing.
    pub fn verdict(&self) -> Verdict {
        self.board.outcome().into()
    }

    /// The moves of the side that moved last, since the other side's last.
    pub fn last_turn(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        let same_side = |a: &Undo, b: &Undo| a.turn().player() == b.turn().player();
        let turn = self.played.chunk_by(same_side).next_back().unwrap_or_default();
        turn.iter().map(|token| token.mv())
    }

    /// The moves that led to the current position, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.played.iter().map(|token| token.mv())
    }

    /// The moves that [`redo`](Self::redo) would play, in order.
    pub fn undone(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.undone.iter().rev().copied()
    }

    /// Plays a [`Cell`](crate::Cell) or a [`Move`], and forgets the moves that could be redone.
    pub fn play(&mut self, mv: impl Into<Move>) -> Result<Option<Outcome>, PlayError> {
        self.played.push(self.board.make(mv)?);
        self.undone.clear();
        Ok(self.board.outcome())
    }

    /// Under gravity, [`play`](Self::play)s the lowest empty cell of a column, counted from 0.
    pub fn drop_in(&mut self, col: u16) -> Result<Option<Outcome>, PlayError> {
        self.play(landing(&self.board, col)?)
    }

    /// Takes the last move back and returns it; `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        let token = self.played.pop_if(|token| self.board.undo(*token).is_ok())?;
        self.undone.push(token.mv());
        Some(token.mv())
    }

    /// Takes the last move back for good.
    pub(super) fn retract(&mut self) {
        self.undo();
        self.undone.clear();
    }

    /// Plays again the move last taken back, and returns it; `None` if there is none.
    pub fn redo(&mut self) -> Option<Move> {
        self.played.push(self.board.make(*self.undone.last()?).ok()?);
        self.undone.pop()
    }
}

/// Draws the current position.
impl<B: Board> fmt::Display for Game<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.board, f)
    }
}

/// The first move of a list that could not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("move {number} ({mv}): {cause}")]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its place in the list, from 1.
    pub number: usize,
    /// The move.
    pub mv: Move,
    /// Why it was refused.
    pub cause: PlayError,
}

impl IllegalMove {
    /// The error for the move at place `number` of a list, counted from 1.
    pub const fn new(number: usize, mv: Move, cause: PlayError) -> Self {
        Self { number, mv, cause }
    }
}
