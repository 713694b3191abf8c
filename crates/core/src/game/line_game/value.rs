use super::boxes;
use super::error::{LineGameError, LinePlayError};
use crate::game::custom::Playable;
use crate::judge::spans::{MAX_LENGTH, Spans};
use crate::rules::{Outcome, Verdict};
use crate::stones::Player;
use alloc::collections::BTreeSet;
use alloc::{sync::Arc, vec, vec::Vec};
use core::hash::{Hash, Hasher};

/// A game of numbered cells and a list of winning lines, with its history: 4×4×4, Score Four, or a grid
/// of hexagons. The sides take empty cells in turn, and the first to hold a whole line wins. A full board
/// is a draw.
///
/// Two games are equal if their cells, lines, gravity and stones are, however play got there.
///
/// ```
/// use kinarow_core::{LineGame, Outcome, Player};
///
/// let mut cube = LineGame::new_box(&[4, 4, 4], 4)?;
/// assert_eq!(cube.lines().len(), 76);
/// for cell in [0, 1, 21, 2, 42, 3] {
///     cube.play(cell)?;
/// }
/// assert_eq!(cube.play(63)?, Some(Outcome::Win(Player::First)));
/// assert_eq!(cube.undo(), Some(63));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LineGame {
    shape: Arc<[usize]>,
    has_gravity: bool,
    /// With no stones.
    spans: Arc<Spans>,
    stones: Vec<Option<Player>>,
    /// Those that stand, and then those that were taken back.
    moves: Vec<u32>,
    played: usize,
    outcome: Option<Outcome>,
}

impl LineGame {
    /// The most cells of a game.
    pub const MAX_CELLS: usize = 65_535;

    /// The most cells of all lines together. One line has at most 255.
    pub const MAX_LINE_CELLS: usize = 1 << 22;

    /// A game of so many cells, numbered from 0, that these lines win. A line that is given twice counts once.
    pub fn new(
        cells: usize,
        lines: impl IntoIterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Result<Self, LineGameError> {
        Self::with_shape(&[cells], lines)
    }

    /// A box with these sides, won by `k` cells in a row along any direction whose steps are -1, 0 or 1 on
    /// each axis. A cell's number is its place in C order, where the last axis changes fastest.
    pub fn new_box(sides: &[usize], k: usize) -> Result<Self, LineGameError> {
        cell_count(sides)?;
        if !(1..=MAX_LENGTH).contains(&k) {
            return Err(LineGameError::K);
        } else if boxes::line_count(sides, k) > Self::MAX_LINE_CELLS / k {
            return Err(LineGameError::TooManyLines);
        }
        let cells = |(start, step)| (0..k as u32).map(move |steps| start + steps * step);
        Self::with_shape(sides, boxes::lines(sides, k).into_iter().map(cells))
    }

    pub(crate) fn with_shape(
        shape: &[usize],
        lines: impl IntoIterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Result<Self, LineGameError> {
        let cells = cell_count(shape)?;
        let (mut seen, mut kept, mut total, last) =
            (BTreeSet::new(), Vec::new(), 0, cells as u32 - 1);
        for (line, given) in lines.into_iter().enumerate() {
            let given: Vec<_> = given.into_iter().take(MAX_LENGTH + 1).collect();
            let mut sorted = given.clone();
            sorted.sort_unstable();
            total += given.len();
            if !(1..=MAX_LENGTH).contains(&given.len()) {
                return Err(LineGameError::Length(line));
            } else if let Some(&cell) = given.iter().find(|&&cell| cell > last) {
                return Err(LineGameError::NoSuchCell { line, cell, last });
            } else if let Some(&[cell, _]) = sorted.array_windows().find(|[a, b]| a == b) {
                return Err(LineGameError::RepeatedCell { line, cell });
            } else if total > Self::MAX_LINE_CELLS {
                return Err(LineGameError::TooManyLines);
            }
            kept.extend(seen.insert(sorted).then_some(given));
        }
        let (shape, spans, stones) =
            (shape.into(), Spans::new(cells, kept).into(), vec![None; cells]);
        Ok(Self {
            shape,
            has_gravity: false,
            spans,
            stones,
            moves: Vec::new(),
            played: 0,
            outcome: None,
        })
    }

    /// The same game from its start, where a cell can be played only once the cell before it on the first
    /// axis is taken.
    #[must_use]
    pub fn with_gravity(self) -> Self {
        let stones = vec![None; self.cell_count()];
        Self { has_gravity: true, stones, moves: Vec::new(), played: 0, outcome: None, ..self }
    }

    /// A box's sides; for another game, its number of cells alone.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of cells.
    pub fn cell_count(&self) -> usize {
        self.stones.len()
    }

    /// Whether stones fall along the first axis.
    pub fn has_gravity(&self) -> bool {
        self.has_gravity
    }

    /// Under gravity, the cell that must be taken before this one can be.
    #[inline]
    pub fn below(&self, cell: u32) -> Option<u32> {
        self.has_gravity.then(|| cell.checked_sub((self.cell_count() / self.shape[0]) as u32))?
    }

    /// The lines that win.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.spans.all().map(|span| self.spans.points(span))
    }

    /// A table of the lines with the stones on it, for a search.
    pub fn to_spans(&self) -> Spans {
        let mut spans = Spans::clone(&self.spans);
        spans.settle(self.moves().iter().copied().zip(Player::ALL.into_iter().cycle()));
        spans
    }

    /// Whose stone is on the cell; `None` if it is empty, or there is no such cell.
    #[inline]
    pub fn stone(&self, cell: u32) -> Option<Player> {
        *self.stones.get(cell as usize)?
    }

    /// The side to move.
    pub fn to_move(&self) -> Player {
        Player::ALL[self.played % 2]
    }

    /// How the game ended; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// First, second, draw or ongoing.
    pub fn verdict(&self) -> Verdict {
        self.outcome.into()
    }

    /// The lines that ended the game.
    pub fn winning_lines(&self) -> impl Iterator<Item = &[u32]> {
        self.moves().last().into_iter().flat_map(move |&last| {
            let lines = self.spans.through(last).iter().map(|&span| self.spans.points(span));
            lines.filter(move |line| line.iter().all(|&cell| self.stone(cell) == self.stone(last)))
        })
    }

    /// The cells that can be played, in rising order. There are none once the game is over.
    pub fn legal_cells(&self) -> impl Iterator<Item = u32> {
        (0..self.cell_count() as u32).filter(|&cell| self.check(cell).is_ok())
    }

    /// The moves that led to the position, in order.
    pub fn moves(&self) -> &[u32] {
        &self.moves[..self.played]
    }

    /// The moves that [`redo`](Self::redo) would play, in order.
    pub fn undone(&self) -> &[u32] {
        &self.moves[self.played..]
    }

    /// Takes a cell for the side to move, and returns the outcome if that ends the game. It forgets the
    /// moves that could be redone.
    pub fn play(&mut self, cell: u32) -> Result<Option<Outcome>, LinePlayError> {
        self.check(cell)?;
        self.moves.truncate(self.played);
        self.moves.push(cell);
        self.redo();
        Ok(self.outcome)
    }

    /// Takes the last move back and returns it; `None` at the start.
    pub fn undo(&mut self) -> Option<u32> {
        let cell = *self.moves().last()?;
        (self.stones[cell as usize], self.outcome) = (None, None);
        self.played -= 1;
        Some(cell)
    }

    /// Plays again the move last taken back, and returns it; `None` if there is none.
    pub fn redo(&mut self) -> Option<u32> {
        let (cell, mover) = (*self.undone().first()?, self.to_move());
        self.stones[cell as usize] = Some(mover);
        self.played += 1;
        let win = self.winning_lines().next().map(|_| Outcome::Win(mover));
        self.outcome = win.or((self.played == self.cell_count()).then_some(Outcome::Draw));
        Some(cell)
    }

    #[inline]
    fn check(&self, cell: u32) -> Result<(), LinePlayError> {
        match self.stones.get(cell as usize) {
            _ if self.outcome.is_some() => Err(LinePlayError::GameOver),
            None => Err(LinePlayError::NoSuchCell { cell, last: self.cell_count() as u32 - 1 }),
            Some(Some(_)) => Err(LinePlayError::Taken(cell)),
            _ if self.below(cell).is_some_and(|below| self.stone(below).is_none()) => {
                Err(LinePlayError::Floating(cell))
            }
            _ => Ok(()),
        }
    }
}

fn cell_count(shape: &[usize]) -> Result<usize, LineGameError> {
    let cells = shape.iter().copied().try_fold(1, usize::checked_mul).filter(|_| !shape.is_empty());
    cells.filter(|cells| (1..=LineGame::MAX_CELLS).contains(cells)).ok_or(LineGameError::CellCount)
}

impl PartialEq for LineGame {
    fn eq(&self, other: &Self) -> bool {
        (&self.stones, &self.shape, self.has_gravity)
            == (&other.stones, &other.shape, other.has_gravity)
            && (Arc::ptr_eq(&self.spans, &other.spans) || self.lines().eq(other.lines()))
    }
}

impl Eq for LineGame {}

impl Hash for LineGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.stones.hash(hasher);
    }
}

impl Playable for LineGame {
    type Move = u32;

    fn legal_moves(&self) -> impl Iterator<Item = u32> {
        self.legal_cells()
    }

    fn apply(&mut self, cell: u32) {
        _ = self.play(cell);
    }

    fn mover(&self) -> Player {
        self.to_move()
    }

    fn result(&self) -> Option<Outcome> {
        self.outcome
    }
}
