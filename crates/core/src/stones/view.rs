use super::error::PlayError;
use super::player::Player;
use super::run::Run;
use crate::geometry::{Cell, Direction, Size, Surface};
use core::iter;

/// Stones on a board, with no turn order: what every board and every loose arrangement can show.
///
/// Only [`size`](Self::size) and [`stone`](Self::stone) are required; to have blocked cells, add
/// [`blocked_count`](Self::blocked_count) and [`is_blocked`](Self::is_blocked). Bitboards override
/// [`row_bits`](Self::row_bits), [`window`](Self::window) and [`has_run`](Self::has_run), which
/// makes all that is built on them fast.
///
/// ```
/// use kinarow_core::{Beyond, Board, Direction, Grid, Rules, Stones};
///
/// let mut board = Grid::new(Rules::GOMOKU);
/// for name in ["a8", "c8", "b8"] {
///     board.play(name.parse()?)?;
/// }
/// let run = board.run("b8".parse()?, Direction::Horizontal).expect("b8 holds a stone");
/// assert_eq!(run.length(), 2);
/// assert_eq!(run.beyond(), [Beyond::Edge, Beyond::Opponent("c8".parse()?)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Stones {
    /// The size of the board.
    fn size(&self) -> Size;

    /// Whose stone is on the cell; `None` if it is empty, blocked or off the board.
    fn stone(&self, cell: Cell) -> Option<Player>;

    /// The number of *blocked* cells. They belong to nobody, and are an edge to every rule.
    #[inline]
    fn blocked_count(&self) -> usize {
        0
    }

    /// Whether the cell is on the board, and blocked.
    #[inline]
    fn is_blocked(&self, _cell: Cell) -> bool {
        false
    }

    /// The blocked cells, by rising [`Size::index`].
    #[inline]
    fn blocked(&self) -> impl Iterator<Item = Cell> {
        cells_where(self.size(), move |start| self.blocked_bits(start)).take(self.blocked_count())
    }

    /// Whether the cell is on the board, and neither taken nor blocked.
    #[inline]
    fn is_vacant(&self, cell: Cell) -> bool {
        self.check_vacant(cell).is_ok()
    }

    /// Says why a stone cannot go on the cell, if it is off the board, taken or blocked.
    #[inline]
    fn check_vacant(&self, cell: Cell) -> Result<(), PlayError> {
        match self.stone(cell) {
            Some(_) => Err(PlayError::Taken(cell)),
            None if !self.size().contains(cell) => Err(PlayError::OffBoard(cell)),
            None if self.is_blocked(cell) => Err(PlayError::Blocked(cell)),
            None => Ok(()),
        }
    }

    /// The cells that hold `player`'s stones, by rising [`Size::index`].
    #[inline]
    fn stones(&self, player: Player) -> impl Iterator<Item = Cell> {
        pieces_near(self, player, 0)
            .flat_map(move |start| cells_of_bits(start, self.row_bits(start)[player]))
    }

    /// The empty cells, by rising [`Size::index`].
    #[inline]
    fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        cells_where(self.size(), move |start| vacant_bits(self, start))
    }

    /// Writes one side's stones as a plane, such as a neural network takes: 1 or `true` at the
    /// [`Size::index`] of each stone, and 0 or `false` elsewhere.
    ///
    /// Returns the part written, or `None`, writing nothing, if `plane` is shorter than the area.
    fn write_plane<'a, T: From<bool>>(
        &self,
        player: Player,
        plane: &'a mut [T],
    ) -> Option<&'a mut [T]> {
        let size = self.size();
        let plane = plane.get_mut(..size.area())?;
        plane.fill_with(|| false.into());
        for index in self.stones(player).filter_map(|cell| size.index(cell)) {
            plane[index] = true.into();
        }
        Some(plane)
    }

    /// The whole run through the stone on `cell`; `None` if there is no stone. Loose stones lie on a
    /// flat board; a [`Board`](crate::Board) minds `wrap`, and so does [`Rules::run`](crate::Rules::run).
    #[inline]
    fn run(&self, cell: Cell, direction: Direction) -> Option<Run> {
        Surface::flat(self.size())
            .run(|at| self.stone(at), cell, direction, u32::MAX)
            .map(|run| run.among(|at| self.is_blocked(at)))
    }

    /// Whether `player` has `length` or more stones in a row anywhere. A `length` of 0 counts as 1.
    fn has_run(&self, player: Player, length: u16) -> bool {
        self.stones(player).any(|cell| {
            Direction::ALL
                .into_iter()
                .any(|direction| starts_run(self, cell, player, direction, length))
        })
    }

    /// Up to 64 cells of a row, as a word for each player: bit `i` is the cell `i` columns to the
    /// right of `start`. Cells off the board are 0.
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        let mut bits = [0; 2];
        for (bit, col) in (start.col..self.size().width()).take(64).enumerate() {
            let stone = self.stone(Cell { col, ..start });
            for player in Player::ALL {
                bits[player] |= u64::from(stone == Some(player)) << bit;
            }
        }
        bits
    }

    /// Each player's stones with a byte for each column, and in it a bit for each row, if that is how
    /// the board keeps them. Observations are then written from these, which is quicker.
    #[inline]
    fn column_bytes(&self) -> Option<[u64; 2]> {
        None
    }

    /// The blocked cells among the 64 of [`row_bits`](Self::row_bits).
    #[inline]
    fn blocked_bits(&self, start: Cell) -> u64 {
        let columns = if self.blocked_count() > 0 { self.size().width() } else { 0 };
        let is_blocked = |col| u64::from(self.is_blocked(Cell { col, ..start }));
        (start.col..columns).zip(0..64).fold(0, |bits, (col, bit)| bits | is_blocked(col) << bit)
    }

    /// A row from this one up, such that none between them has a stone of `player`'s. A large board
    /// overrides it, so that work follows its stones and not its area.
    #[inline]
    fn skip_empty_rows(&self, _player: Player, row: u16) -> u16 {
        row
    }

    /// The line of cells around `centre`. It stops at the edges, even under `wrap`, and means nothing
    /// if `centre` is off the board.
    fn window(&self, centre: Cell, direction: Direction) -> Window {
        let mut window = Window::default();
        for steps in -Window::REACH..=Window::REACH {
            if let Some(cell) = self.size().step(centre, direction, steps) {
                let bit = 1 << (steps + Window::REACH);
                match self.stone(cell) {
                    Some(player) => window.stones[player] |= bit,
                    None => window.empty |= bit,
                }
            }
        }
        window.among(self, centre, direction)
    }

    /// `player`'s stones in the [`window`](Self::window) of each direction, for a quick first look.
    /// There may be stray bits past the window and off the board, but none on the first cell past an edge.
    #[inline(always)]
    fn own_windows(&self, centre: Cell, player: Player) -> [u32; 4] {
        // Spelt out, since `map` would not compile each direction on its own.
        [
            self.window(centre, Direction::Horizontal).stones[player].into(),
            self.window(centre, Direction::Vertical).stones[player].into(),
            self.window(centre, Direction::Rising).stones[player].into(),
            self.window(centre, Direction::Falling).stones[player].into(),
        ]
    }
}

/// Eleven cells of a line as bits: the centre is bit 5, and bit `5 + n` lies `n` steps along the
/// direction. A cell that is blocked or off the board is in no set. It is all that renju needs to know of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Window {
    /// Each player's stones.
    pub stones: [u16; 2],
    /// The empty cells.
    pub empty: u16,
}

impl Window {
    /// How many cells the window shows on each side of the centre.
    pub const REACH: i32 = 5;

    /// The window without the blocked cells.
    #[inline(always)]
    pub(crate) fn among(
        mut self,
        stones: &(impl Stones + ?Sized),
        centre: Cell,
        direction: Direction,
    ) -> Self {
        if stones.blocked_count() > 0 {
            for steps in -Self::REACH..Self::REACH + 1 {
                let is_blocked =
                    centre.step(direction, steps).is_some_and(|cell| stones.is_blocked(cell));
                self.empty &= !(u16::from(is_blocked) << (steps + Self::REACH));
            }
        }
        self
    }
}

/// Whether a run of `length` or more begins with `player`'s stone on `start`.
#[inline]
pub(crate) fn starts_run(
    stones: &(impl Stones + ?Sized),
    start: Cell,
    player: Player,
    direction: Direction,
    length: u16,
) -> bool {
    let own = |steps| start.step(direction, steps).and_then(|at| stones.stone(at)) == Some(player);
    // Most runs fail at their second cell, so looking behind the first can wait for that.
    (length < 2 || own(1)) && !own(-1) && (2..i32::from(length)).all(own)
}

/// The nearest cell up (1) or down (-1) its column that is not blocked. It may be above the board.
#[inline(always)]
pub(crate) fn next_in_column(stones: &impl Stones, cell: Cell, sign: i16) -> Option<Cell> {
    let cells = iter::successors(Some(cell), |cell| {
        Some(Cell::new(cell.col, cell.row.checked_add_signed(sign)?))
    });
    cells.skip(1).find(|&cell| !stones.is_blocked(cell))
}

/// Whether gravity would pull a stone on `cell` further down.
#[inline(always)]
pub(crate) fn floats(stones: &impl Stones, cell: Cell) -> bool {
    next_in_column(stones, cell, -1).is_some_and(|below| stones.stone(below).is_none())
}

/// The cells with no stone among the 64 of [`Stones::row_bits`], for a `start` on the board.
#[inline]
pub(crate) fn stoneless_bits(stones: &(impl Stones + ?Sized), start: Cell) -> u64 {
    let [first, second] = stones.row_bits(start);
    let on_board = (stones.size().width() - start.col).min(64);
    !(first | second) & (u64::MAX >> (64 - on_board))
}

/// Those of them that are not blocked.
#[inline]
pub(crate) fn vacant_bits(stones: &(impl Stones + ?Sized), start: Cell) -> u64 {
    stoneless_bits(stones, start) & !stones.blocked_bits(start)
}

/// The [`row_pieces`], less some of those with no stone of `player`'s within so many rows.
#[inline]
pub(crate) fn pieces_near(
    stones: &(impl Stones + ?Sized),
    player: Player,
    reach: u16,
) -> impl Iterator<Item = Cell> {
    let size = stones.size();
    let row_from = move |mut row: u16| {
        if size.width() > 64 {
            row = row.max(
                stones.skip_empty_rows(player, row.saturating_sub(reach)).saturating_sub(reach),
            );
        }
        (row < size.height()).then_some(Cell::new(0, row))
    };
    iter::successors(row_from(0), move |&Cell { col, row }| {
        if col + 64 < size.width() { Some(Cell::new(col + 64, row)) } else { row_from(row + 1) }
    })
}

/// The first cell of each piece of up to 64 cells that the rows are cut into.
#[inline]
pub(crate) fn row_pieces(size: Size) -> impl Iterator<Item = Cell> {
    iter::successors(Some(Cell::new(0, 0)), move |&Cell { col, row }| {
        if col + 64 < size.width() {
            Some(Cell::new(col + 64, row))
        } else {
            (row + 1 < size.height()).then_some(Cell::new(0, row + 1))
        }
    })
}

/// The cells that the set bits stand for, in a piece of a row that begins at `start`.
#[inline]
pub(crate) fn cells_of_bits(start: Cell, mut bits: u64) -> impl Iterator<Item = Cell> {
    iter::from_fn(move || {
        let cell =
            (bits != 0).then(|| Cell::new(start.col + bits.trailing_zeros() as u16, start.row));
        bits &= bits.wrapping_sub(1);
        cell
    })
}

#[inline]
fn cells_where(size: Size, bits: impl Fn(Cell) -> u64) -> impl Iterator<Item = Cell> {
    row_pieces(size).flat_map(move |start| cells_of_bits(start, bits(start)))
}
