use super::error::PlayError;
use super::player::Player;
use super::run::Run;
use crate::geometry::{Cell, Direction, Size, Surface};
use core::iter;

/// Stones on a board, with no turn order: what every board and every loose arrangement can show.
///
/// Only [`size`](Self::size) and [`stone`](Self::stone) are required. Bitboards override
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

    /// Whose stone is on the cell; `None` if it is empty or off the board.
    fn stone(&self, cell: Cell) -> Option<Player>;

    /// Says why a stone cannot go on the cell, if it is off the board or taken.
    #[inline]
    fn check_vacant(&self, cell: Cell) -> Result<(), PlayError> {
        match self.stone(cell) {
            Some(_) => Err(PlayError::Taken(cell)),
            None if self.size().contains(cell) => Ok(()),
            None => Err(PlayError::OffBoard(cell)),
        }
    }

    /// The cells that hold `player`'s stones, by rising [`Size::index`].
    #[inline]
    fn stones(&self, player: Player) -> impl Iterator<Item = Cell> {
        cells_where(self.size(), move |start| self.row_bits(start)[player])
    }

    /// The empty cells, by rising [`Size::index`].
    #[inline]
    fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        cells_where(self.size(), move |start| empty_bits(self, start))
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
        Surface::flat(self.size()).run(|at| self.stone(at), cell, direction, u32::MAX)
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
        window
    }
}

/// Eleven cells of a line as bits: the centre is bit 5, and bit `5 + n` lies `n` steps along the
/// direction. A cell off the board is in no set. It is all that renju needs to know of a line.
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

/// Whether gravity would pull a stone on `cell` further down.
#[inline]
pub(crate) fn floats(stones: &impl Stones, cell: Cell) -> bool {
    cell.row > 0 && stones.stone(Cell::new(cell.col, cell.row - 1)).is_none()
}

/// The empty cells among the 64 of [`Stones::row_bits`], for a `start` on the board.
#[inline]
pub(crate) fn empty_bits(stones: &(impl Stones + ?Sized), start: Cell) -> u64 {
    let [first, second] = stones.row_bits(start);
    let on_board = (stones.size().width() - start.col).min(64);
    !(first | second) & (u64::MAX >> (64 - on_board))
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
