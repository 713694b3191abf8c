use crate::fixed::{self, connect_four::ConnectFour, gomoku::Gomoku, tictactoe::TicTacToe};
use crate::lines::Lines;
use crate::masks::Masks;
use crate::planes::Planes;
use crate::strategy_name::Strategy;
use alloc::boxed::Box;
use core::fmt;
use kinarow_core::{
    Board, Cell, Direction, Grid, Outcome, PlayError, Player, Reason, Rules, Run, Scan, SetupError,
    Size, Stones, Symmetry, Turn, Undo, UndoError, Unsupported, Window,
};

/// A [`Board`] whose strategy is chosen at run time. `kinarow_bench::pick` chooses the fastest.
///
/// Each call goes through one `match`. A search can pay for that once, with
/// [`dispatch`](Self::dispatch). Boards of different strategies are never equal; compare their
/// [`key`](Board::key)s.
///
/// ```
/// use kinarow_bitboard::{AnyBoard, Board, BoardVisitor, Strategy};
///
/// struct FirstCellUntilTheEnd;
///
/// impl BoardVisitor for FirstCellUntilTheEnd {
///     type Output = usize;
///
///     fn visit<B: Board>(self, board: &mut B) -> usize {
///         while board.nth_legal(0).is_some_and(|cell| board.play(cell).is_ok()) {}
///         board.stone_count()
///     }
/// }
///
/// let mut board = AnyBoard::new("3x3".parse()?, Strategy::Masks)?;
/// assert_eq!(board.dispatch(FirstCellUntilTheEnd), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct AnyBoard(Inner);

/// Code that is generic over the board, for [`AnyBoard::dispatch`]. A closure cannot be that.
///
/// For a bot that keeps state between moves, implement it for `&mut Bot`.
pub trait BoardVisitor {
    /// What the code returns.
    type Output;

    /// Runs the code on the board's own type.
    fn visit<B: Board>(self, board: &mut B) -> Self::Output;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)] // A plain tag is quicker to match than one hidden in a field.
enum Inner {
    TicTacToe(TicTacToe),
    ConnectFour(ConnectFour),
    /// Boxed, so that its size does not slow the copying of small boards.
    Gomoku(Box<Gomoku>),
    /// The fixed boards have no room for blocked cells, so this stands in while there are any.
    FixedWithBlocked(Lines),
    Masks(Masks),
    Lines(Lines),
    Planes(Planes),
    Grid(Grid),
    Scan(Scan),
}

/// Evaluates `$body` with `$board` bound to the board inside.
macro_rules! with_board {
    ($inner:expr, $board:ident => $body:expr) => {
        match $inner {
            Inner::TicTacToe($board) => $body,
            Inner::ConnectFour($board) => $body,
            Inner::Gomoku($board) => $body,
            Inner::Masks($board) => $body,
            Inner::Lines($board) | Inner::FixedWithBlocked($board) => $body,
            Inner::Planes($board) => $body,
            Inner::Grid($board) => $body,
            Inner::Scan($board) => $body,
        }
    };
}

/// Implements methods by handing them to the board inside.
macro_rules! delegate {
    ($(fn $name:ident(&self $(, $arg:ident: $type:ty)*) -> $output:ty;)*) => {$(
        #[inline]
        fn $name(&self $(, $arg: $type)*) -> $output {
            with_board!(&self.0, board => board.$name($($arg),*))
        }
    )*};
    ($(fn $name:ident(&mut self $(, $arg:ident: $type:ty)*) -> $output:ty;)*) => {$(
        #[inline]
        fn $name(&mut self $(, $arg: $type)*) -> $output {
            with_board!(&mut self.0, board => board.$name($($arg),*))
        }
    )*};
}

impl AnyBoard {
    /// An empty board of the given strategy, unless that does not serve these rules.
    #[inline]
    pub fn new(rules: Rules, strategy: Strategy) -> Result<Self, Unsupported> {
        Ok(Self(match strategy {
            Strategy::Fixed if rules == Rules::TICTACTOE => Inner::TicTacToe(TicTacToe::default()),
            Strategy::Fixed if rules == Rules::CONNECT4 => {
                Inner::ConnectFour(ConnectFour::default())
            }
            Strategy::Fixed if rules == Rules::GOMOKU => Inner::Gomoku(Box::default()),
            Strategy::Fixed => return Err(fixed::UNSUPPORTED),
            Strategy::Masks => Inner::Masks(Masks::try_new(rules)?),
            Strategy::Lines => Inner::Lines(Lines::try_new(rules)?),
            Strategy::Planes => Inner::Planes(Planes::try_new(rules)?),
            Strategy::Grid => Inner::Grid(Grid::new(rules)),
            Strategy::Scan => Inner::Scan(Scan::new(rules)),
        }))
    }

    /// An empty board for a fixed board's rules.
    #[cold]
    fn fixed(rules: Rules, is_for_blocked_cells: bool) -> Self {
        let stand_in = || Lines::try_new(rules).map(|board| Self(Inner::FixedWithBlocked(board)));
        let board =
            if is_for_blocked_cells { stand_in() } else { Self::new(rules, Strategy::Fixed) };
        board.expect("both serve the fixed boards' rules")
    }

    /// The strategy in use.
    pub fn strategy(&self) -> Strategy {
        match self.0 {
            Inner::TicTacToe(_)
            | Inner::ConnectFour(_)
            | Inner::Gomoku(_)
            | Inner::FixedWithBlocked(_) => Strategy::Fixed,
            Inner::Masks(_) => Strategy::Masks,
            Inner::Lines(_) => Strategy::Lines,
            Inner::Planes(_) => Strategy::Planes,
            Inner::Grid(_) => Strategy::Grid,
            Inner::Scan(_) => Strategy::Scan,
        }
    }

    /// Hands the board inside, as its own type, to code that is generic over [`Board`].
    #[inline]
    pub fn dispatch<V: BoardVisitor>(&mut self, visitor: V) -> V::Output {
        with_board!(&mut self.0, board => board.accept(visitor))
    }
}

macro_rules! from_boards {
    ($($name:ident),*) => {$(
        impl From<$name> for AnyBoard {
            fn from(board: $name) -> Self {
                Self(Inner::$name(board.into()))
            }
        }
    )*};
}

from_boards!(TicTacToe, ConnectFour, Gomoku, Masks, Lines, Planes, Grid, Scan);

/// As a method, the call finds its way through a `Box`.
trait Accept: Board {
    #[inline]
    fn accept<V: BoardVisitor>(&mut self, visitor: V) -> V::Output {
        visitor.visit(self)
    }
}

impl<B: Board> Accept for B {}

impl Stones for AnyBoard {
    delegate! {
        fn size(&self) -> Size;
        fn stone(&self, cell: Cell) -> Option<Player>;
        fn blocked_count(&self) -> usize;
        fn is_blocked(&self, cell: Cell) -> bool;
        fn blocked_bits(&self, start: Cell) -> u64;
        fn skip_empty_rows(&self, player: Player, row: u16) -> u16;
        fn run(&self, cell: Cell, direction: Direction) -> Option<Run>;
        fn has_run(&self, player: Player, length: u16) -> bool;
        fn row_bits(&self, start: Cell) -> [u64; 2];
        fn window(&self, centre: Cell, direction: Direction) -> Window;
        fn own_windows(&self, centre: Cell, player: Player) -> [u32; 4];
    }
}

impl Board for AnyBoard {
    delegate! {
        fn rules(&self) -> Rules;
        fn turn(&self) -> Turn;
        fn stone_count(&self) -> usize;
        fn empty_count(&self) -> usize;
        fn outcome(&self) -> Option<Outcome>;
        fn reason(&self) -> Option<Reason>;
        fn landing(&self, col: u16) -> Option<Cell>;
        fn legal_count(&self) -> usize;
        fn nth_legal(&self, n: usize) -> Option<Cell>;
        fn key(&self) -> u64;
    }

    delegate! {
        fn drop_in(&mut self, col: u16) -> Result<Option<Outcome>, PlayError>;
        fn pass(&mut self) -> Result<Option<Outcome>, PlayError>;
        fn undo(&mut self, token: Undo) -> Result<(), UndoError>;
    }

    #[inline]
    fn reset(&mut self) {
        match &mut self.0 {
            Inner::FixedWithBlocked(board) => *self = Self::fixed(board.rules(), false),
            inner => with_board!(inner, board => board.reset()),
        }
    }

    fn load_stones(
        &mut self,
        stones: &impl Stones,
        to_move: Option<Player>,
    ) -> Result<(), SetupError> {
        let has_blocked = stones.blocked_count() > 0;
        if self.strategy() == Strategy::Fixed && has_blocked != (self.blocked_count() > 0) {
            let mut other = Self::fixed(self.rules(), has_blocked);
            with_board!(&mut other.0, board => board.load_stones(stones, to_move))?;
            *self = other;
            return Ok(());
        }
        with_board!(&mut self.0, board => board.load_stones(stones, to_move))
    }

    #[inline(always)] // Left to itself, the compiler does not, and a move costs half as much again.
    fn play(&mut self, cell: Cell) -> Result<Option<Outcome>, PlayError> {
        with_board!(&mut self.0, board => board.play(cell))
    }

    fn winning_lines(&self) -> impl Iterator<Item = Run> {
        // Each board's iterator has a type of its own, so the lines are copied out: one a direction.
        let lines: [Option<Run>; 4] = with_board!(&self.0, board => {
            let mut lines = board.winning_lines();
            core::array::from_fn(|_| lines.next())
        });
        lines.into_iter().flatten()
    }

    fn transformed(&self, symmetry: Symmetry) -> Option<Self> {
        match &self.0 {
            Inner::FixedWithBlocked(board) => {
                board.transformed(symmetry).map(Inner::FixedWithBlocked).map(Self)
            }
            inner => with_board!(inner, board => board.transformed(symmetry).map(Self::from)),
        }
    }
}

impl Clone for AnyBoard {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        match (&mut self.0, &source.0) {
            (Inner::Gomoku(board), Inner::Gomoku(source)) => board.clone_from(source),
            (Inner::Lines(board), Inner::Lines(source))
            | (Inner::FixedWithBlocked(board), Inner::FixedWithBlocked(source)) => {
                board.clone_from(source)
            }
            (Inner::Planes(board), Inner::Planes(source)) => board.clone_from(source),
            (Inner::Grid(board), Inner::Grid(source)) => board.clone_from(source),
            (Inner::Scan(board), Inner::Scan(source)) => board.clone_from(source),
            (inner, source) => *inner = source.clone(),
        }
    }
}

impl fmt::Display for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_board!(&self.0, board => board.fmt(f))
    }
}
