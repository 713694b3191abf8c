use super::error::{SetupError, UndoError};
use super::key::key;
use crate::geometry::{Cell, Symmetry};
use crate::rules::{
    ActionError, Foul, Outcome, ParseMoveError, Reason, Rules, Turn, move_of_action, parse_move,
    renju,
};
use crate::stones::{Move, PlayError, Player, Run, Stones, Tangled};
use core::fmt::{Debug, Display};
use core::hash::Hash;

/// A valid position of a game, with no history. Every strategy gives the same answers.
///
/// The size, the stones and their runs come from the supertrait [`Stones`]. Two boards are equal
/// when their rules, stones, blocked cells, turn and outcome are, however play got there. `Display` draws the
/// board with the winning lines in brackets.
///
/// To write a board of your own, implement [`Store`](crate::strategy::Store), which is far
/// smaller. Implementing this trait by hand is for wrappers that hand each call on.
///
/// ```
/// use kinarow_core::{Board, Cell, Grid, Outcome, Rules};
///
/// /// A move that wins at once, on any board.
/// fn winning_cell(board: &mut impl Board) -> Option<Cell> {
///     let win = Some(Outcome::Win(board.to_move()));
///     (0..board.legal_count()).find_map(|n| {
///         let cell = board.nth_legal(n)?;
///         let token = board.make(cell).ok()?;
///         let wins = board.outcome() == win;
///         board.undo(token).ok()?;
///         wins.then_some(cell)
///     })
/// }
///
/// let mut board = Grid::new(Rules::CONNECT4);
/// for col in [0, 6, 1, 6, 2, 6] {
///     board.drop_in(col)?;
/// }
/// assert_eq!(winning_cell(&mut board), Some(Cell::new(3, 0)));
/// # Ok::<(), kinarow_core::PlayError>(())
/// ```
pub trait Board: Stones + Clone + Eq + Hash + Debug + Display + Send + Sync {
    /// The rules of the game.
    fn rules(&self) -> Rules;

    /// Who moves, and how far the turn has got. The move that ends a game advances it as any other.
    fn turn(&self) -> Turn;

    /// The number of stones on the board.
    fn stone_count(&self) -> usize;

    /// How the game ended; `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Why the game ended; `None` while it goes on.
    fn reason(&self) -> Option<Reason>;

    /// Each run that ended the game, once and whole, in the order of their cells. There are none
    /// unless the reason is [`Reason::Line`]. Under misère they are the loser's.
    fn winning_lines(&self) -> impl Iterator<Item = Run>;

    /// Places a stone for the side to move, and returns the outcome if that ends the game.
    /// A [forbidden](Self::forbidden) point can be played, and loses.
    fn play(&mut self, cell: Cell) -> Result<Option<Outcome>, PlayError>;

    /// Under gravity, [`play`](Self::play)s the lowest empty cell of a column, counted from 0.
    fn drop_in(&mut self, col: u16) -> Result<Option<Outcome>, PlayError>;

    /// Under renju, passes. Two passes in a row draw.
    fn pass(&mut self) -> Result<Option<Outcome>, PlayError>;

    /// Takes back the last move, given the token that [`make`](Self::make) returned for it.
    ///
    /// A token that cannot be the last move's is refused, and nothing changes. The board has no
    /// history, so it cannot notice every token from another game.
    fn undo(&mut self, token: Undo) -> Result<(), UndoError>;

    /// Empties the board, of blocked cells too. It keeps the rules and the memory.
    fn reset(&mut self);

    /// As [`load`](Self::load), for stones of any type.
    fn load_stones(
        &mut self,
        stones: &impl Stones,
        to_move: Option<Player>,
    ) -> Result<(), SetupError>;

    /// The cell on which a stone dropped into this column would land; `None` without gravity, or if
    /// the column is full or off the board.
    fn landing(&self, col: u16) -> Option<Cell>;

    /// The number of [`legal_cells`](Self::legal_cells).
    fn legal_count(&self) -> usize;

    /// The `n`th of the [`legal_cells`](Self::legal_cells), from 0: the quick way to a random move.
    fn nth_legal(&self, n: usize) -> Option<Cell>;

    /// The position turned or flipped; `None` unless this is one of its
    /// [`symmetries`](Self::symmetries).
    fn transformed(&self, symmetry: Symmetry) -> Option<Self>;

    /// The side to move.
    #[inline]
    fn to_move(&self) -> Player {
        self.turn().player()
    }

    /// The number of cells that are neither taken nor blocked.
    #[inline]
    fn empty_count(&self) -> usize {
        self.size().area() - self.stone_count() - self.blocked_count()
    }

    /// Those of the [rules' symmetries](Rules::symmetries) that map the blocked cells onto themselves.
    fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        self.rules().symmetries().filter(|symmetry| {
            let image = |cell| symmetry.apply(cell, self.size());
            self.blocked().all(|cell| image(cell).is_some_and(|image| self.is_blocked(image)))
        })
    }

    /// Plays a stone or a pass.
    #[inline(always)]
    fn play_move(&mut self, mv: Move) -> Result<Option<Outcome>, PlayError> {
        match mv {
            Move::Place(cell) => self.play(cell),
            Move::Pass => self.pass(),
        }
    }

    /// The move that a person means by this text: a cell's name, `pass`, or under gravity a column,
    /// as its letters or its number from 1. Whether a cell can be played is left to the playing.
    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        parse_move(self.rules(), text, |col| landing(self, col))
    }

    /// The move that an [action](Rules::action_count) stands for. Whether a cell can be played is
    /// left to the playing.
    #[inline(always)]
    fn move_of_action(&self, action: u32) -> Result<Move, ActionError> {
        move_of_action(self.rules(), action, |col| landing(self, col))
    }

    /// Plays a [`Cell`] or a [`Move`], and returns the token that lets [`undo`](Self::undo) take it back.
    #[inline(always)]
    fn make(&mut self, mv: impl Into<Move>) -> Result<Undo, PlayError> {
        let token =
            Undo { mv: mv.into(), turn: self.turn(), empty_count: self.empty_count() as u32 };
        self.play_move(token.mv).map(|_| token)
    }

    /// The cells that can be played, by column under gravity and otherwise by
    /// [`Size::index`](crate::Size::index). Fouls are among them, and the pass is not.
    /// There are none once the game is over.
    #[inline]
    fn legal_cells(&self) -> impl Iterator<Item = Cell> {
        let (ongoing, gravity) = (self.outcome().is_none(), self.rules().has_gravity());
        let columns = if ongoing && gravity { self.size().width() } else { 0 };
        let anywhere = (ongoing && !gravity).then(|| self.empty_cells());
        (0..columns).filter_map(|col| self.landing(col)).chain(anywhere.into_iter().flatten())
    }

    /// The cells on which the side to move would lose by a foul, and by which, by rising
    /// [`Size::index`](crate::Size::index). `None` if that side has no fouls, or the game is over.
    ///
    /// A point that [`play`](Self::play) would refuse as [`Tangled`] comes as that error.
    #[inline]
    fn forbidden(&self) -> Option<impl Iterator<Item = Result<(Cell, Foul), Tangled>>> {
        let (rules, player) = (self.rules(), self.to_move());
        (self.outcome().is_none() && rules.restricts(player)).then(move || {
            renju::candidates(self, player).filter_map(move |cell| {
                let foul =
                    renju::test(rules, self, (player, cell), renju::MAX_STEPS).transpose()?;
                Some(foul.map(|foul| (cell, foul)))
            })
        })
    }

    /// Replaces the position with a set-up, unless that is no valid position; then nothing changes.
    ///
    /// The checks, listed at [`SetupError`], never refuse a position that play can reach. On 3x3
    /// they accept no other; on larger boards they are necessary, but not always sufficient.
    #[cfg(feature = "alloc")]
    fn load(&mut self, setup: &super::setup::Setup) -> Result<(), SetupError> {
        self.load_stones(&setup.stones, setup.to_move)
    }

    /// Blocks these cells, which is done before the first move. If one is off the board or taken,
    /// nothing changes.
    ///
    /// ```
    /// use kinarow_core::{Board, Cell, Grid, Rules};
    ///
    /// let mut board = Grid::new(Rules::CONNECT4);
    /// board.block([Cell::new(3, 0), Cell::new(0, 5)])?;
    /// assert_eq!((board.landing(3), board.empty_count()), (Some(Cell::new(3, 1)), 40));
    /// # Ok::<(), kinarow_core::SetupError>(())
    /// ```
    #[cfg(feature = "alloc")]
    fn block(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), SetupError> {
        let mut cells = cells.into_iter().peekable();
        if cells.peek().is_none() {
            return Ok(());
        }
        let mut stones = crate::stones::Arrangement::of(self);
        cells.try_for_each(|cell| stones.block(cell)).map_err(SetupError::NotVacant)?;
        self.load_stones(&stones, Some(self.to_move()))
    }

    /// The one form that all symmetric positions share, and the symmetry that leads to it: the
    /// least when compared cell by cell in index order, with empty < first < second.
    fn canonical(&self) -> (Self, Symmetry) {
        let size = self.size();
        let image = |symmetry: Symmetry| {
            size.cells().map(move |cell| {
                symmetry.inverse().apply(cell, size).and_then(|from| self.stone(from))
            })
        };
        let least = self.symmetries().min_by(|&a, &b| image(a).cmp(image(b))).unwrap_or_default();
        (self.transformed(least).unwrap_or_else(|| self.clone()), least)
    }

    /// A 64-bit hash of the stones, the blocked cells and the turn, computed on demand. It is the same on every
    /// strategy and platform and in every release, so it can be stored. The rules are not in it.
    ///
    /// With `mix(x)` the first output of SplitMix64 seeded with `x`, and `p` 0 for the first player
    /// and 1 for the second, it is the XOR of `mix((p + 1) << 32 | row << 16 | col)` for each stone,
    /// `mix(4 << 32 | row << 16 | col)` for each blocked cell, and `mix(3 << 32 | stones_left << 16 | pass_pending << 1 | p)` for the turn.
    fn key(&self) -> u64 {
        key(self, self.turn())
    }
}

/// What [`Board::undo`] needs in order to take one move back. [`Board::make`] gives it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Undo {
    mv: Move,
    turn: Turn,
    empty_count: u32,
}

impl Undo {
    /// The move that was made.
    #[inline]
    pub const fn mv(self) -> Move {
        self.mv
    }

    /// The turn before the move.
    #[inline]
    pub const fn turn(self) -> Turn {
        self.turn
    }

    /// The number of empty cells before the move.
    #[inline]
    pub(crate) const fn empty_count(self) -> u32 {
        self.empty_count
    }
}

/// [`Board::landing`], with the cause that [`Board::drop_in`] would give if there is none.
pub(crate) fn landing(board: &impl Board, col: u16) -> Result<Cell, PlayError> {
    match board.landing(col) {
        _ if board.outcome().is_some() => Err(PlayError::GameOver),
        Some(cell) => Ok(cell),
        None if !board.rules().has_gravity() => Err(PlayError::NoGravity),
        None if col >= board.size().width() => Err(PlayError::NoSuchColumn(col)),
        None => Err(PlayError::ColumnFull(col)),
    }
}
