//! The part of a board that a search sees: all of a small one, or a window around the play.

use crate::analysis::Analysis;
use crate::score::{self, Score, Value};
use kinarow_core::{Arrangement, Board, Cell, Direction, Move, Player, Rules, Size, Stones, Turn};
use std::cmp::Reverse;

/// A window moves in steps of so many cells, so that the table outlasts most moves.
const STEP: i32 = 4;
/// What lies past a window's cut can change a foul or the end of a run this far inside it.
const MARGIN: u16 = 5;

/// Each side's stones. Listing them is the only work that may touch the whole area.
pub(crate) type StoneLists = [Vec<Cell>; 2];

pub(crate) fn stone_lists(board: &impl Board) -> StoneLists {
    Player::ALL.map(|player| board.stones(player).collect())
}

/// A position of its own, in which a window's cuts are edges.
pub(crate) struct View {
    pub(crate) rules: Rules,
    pub(crate) turn: Turn,
    pub(crate) stones: Arrangement,
    /// The columns, and the rows.
    axes: [Axis; 2],
    /// Whether what is forced here is forced on the board.
    is_faithful: bool,
}

/// The columns or the rows that a view shows.
#[derive(Clone, Copy)]
struct Axis {
    start: u16,
    length: u16,
    /// The board's own length.
    side: u16,
    wraps: bool,
}

impl Axis {
    fn around(middle: u16, most: u16, side: u16, wraps: bool) -> Self {
        let length = most.min(side);
        let start = (i32::from(middle) - i32::from(length / 2) + STEP / 2).div_euclid(STEP) * STEP;
        let start = match wraps && length < side {
            true => start.rem_euclid(side.into()),
            false => start.clamp(0, (side - length).into()),
        };
        Self { start: start as u16, length, side, wraps }
    }

    fn is_cut(self) -> bool {
        self.length < self.side
    }

    fn on_board(self, at: u16) -> u16 {
        (self.start + at) % self.side
    }

    fn in_view(self, at: u16) -> u16 {
        (at + self.side - self.start) % self.side
    }

    /// A window on a ring ends in blocked cells, which keep its own ends apart.
    fn is_seam(self, at: u16) -> bool {
        self.wraps && self.is_cut() && at == self.length - 1
    }

    /// Whether this place on the board is in the view, and clear of its cuts.
    fn is_well_inside(self, at: u16) -> bool {
        let margin = |is_edge| if !self.is_cut() || is_edge && !self.wraps { 0 } else { MARGIN };
        let end = self.length - margin(self.start + self.length == self.side);
        (margin(self.start == 0)..end).contains(&self.in_view(at))
    }
}

impl View {
    /// Up to `side` cells each way: around all the stones if they fit, and else around the `urgent`
    /// cell or the strongest stone.
    pub(crate) fn around(
        board: &impl Board,
        stones: &StoneLists,
        side: u16,
        urgent: Option<Cell>,
    ) -> Self {
        let (rules, size) = (board.rules(), board.size());
        let all = || stones.iter().flatten().copied();
        let axes_around = |Cell { col, row }| {
            let rows_wrap = rules.wraps() && !rules.has_gravity();
            [
                Axis::around(col, side, size.width(), rules.wraps()),
                Axis::around(row, side, size.height(), rows_wrap),
            ]
        };
        let middle = |of: fn(Cell) -> u16| Some((all().map(of).min()? + all().map(of).max()?) / 2);
        let floor_or_centre = if rules.has_gravity() { 0 } else { size.height() / 2 };
        let mut axes = axes_around(Cell {
            col: middle(|cell| cell.col).unwrap_or(size.width() / 2),
            row: middle(|cell| cell.row).unwrap_or(floor_or_centre),
        });
        let holds_all = all().all(|cell| is_well_inside(axes, cell));
        if !holds_all {
            let strongest = || all().max_by_key(|&stone| strength(board, stone));
            axes = urgent.or_else(strongest).map_or(axes, axes_around);
        }
        // Where a side may be glad to wait, every cell outside is a move that matters.
        let has_zugzwang = rules.has_gravity() || rules.is_misere();
        let is_cut = axes.iter().any(|axis| axis.is_cut());
        Self::of(board, axes, holds_all && !(is_cut && has_zugzwang))
    }

    /// All of a board.
    #[cfg(any(test, feature = "unstable-tuning"))]
    pub(crate) fn whole(board: &impl Board) -> Self {
        let sides = [board.size().width(), board.size().height()];
        Self::of(board, sides.map(|side| Axis::around(0, side, side, false)), true)
    }

    fn of(board: &impl Board, axes @ [cols, rows]: [Axis; 2], is_faithful: bool) -> Self {
        let size = Size::new(cols.length, rows.length).expect("a view is part of a board");
        let (rules, stones) = (board.rules().with_size(size), Arrangement::new(size));
        let mut view = Self { rules, turn: board.turn(), stones, axes, is_faithful };
        for col in 0..cols.length {
            // A stone dropped here would fall out of the view.
            let falls_through = rows.start > 0
                && board.landing(cols.on_board(col)).is_some_and(|low| low.row < rows.start);
            for cell in (0..rows.length).map(|row| Cell { col, row }) {
                let (source, is_seam) =
                    (view.on_board(cell), cols.is_seam(col) || rows.is_seam(cell.row));
                if falls_through || is_seam || board.is_blocked(source) {
                    _ = view.stones.block(cell);
                } else if let Some(player) = board.stone(source) {
                    _ = view.stones.place(cell, player);
                }
            }
        }
        view
    }

    /// The board's name for a cell of the view.
    pub(crate) fn on_board(&self, cell: Cell) -> Cell {
        Cell::new(self.axes[0].on_board(cell.col), self.axes[1].on_board(cell.row))
    }

    /// The view's name for a move on the board, if it shows that.
    pub(crate) fn in_view(&self, mv: Move) -> Option<Cell> {
        let Cell { col, row } = mv.cell()?;
        let cell = Cell::new(self.axes[0].in_view(col), self.axes[1].in_view(row));
        self.rules.size().contains(cell).then_some(cell)
    }

    /// The place for a first stone: as central as can be, with no blocked cell near it.
    pub(crate) fn centre(&self) -> Option<Cell> {
        let [col, row] = self.axes.map(|axis| axis.side / 2);
        self.stones
            .empty_cells()
            .map(|cell| (cell, self.on_board(cell)))
            .min_by_key(|&(cell, at)| {
                let blocked = around(self.rules, cell).filter(|&near| self.stones.is_blocked(near));
                let crowding = if self.stones.blocked_count() > 0 { blocked.count() } else { 0 };
                (
                    2 * crowding + usize::from(at.col.abs_diff(col) + at.row.abs_diff(row)),
                    Reverse(at),
                )
            })
            .map(|(_, at)| at)
    }

    /// What a line in the view and its value say of the board. Near a cut, or with stones left outside,
    /// only the first move is sure to be legal, and no result is forced.
    pub(crate) fn analysis(&self, line: impl IntoIterator<Item = Cell>, value: Value) -> Analysis {
        let mut line: Vec<_> = line.into_iter().map(|cell| self.on_board(cell)).collect();
        let is_sure = |&&cell: &&Cell| self.is_faithful && is_well_inside(self.axes, cell);
        let sure = line.iter().take_while(is_sure).count();
        let score = match sure == line.len() {
            true => score::from_value(value),
            false => Score::Estimate(score::unproven(value)),
        };
        line.truncate(sure.max(1));
        Analysis::along(line.into_iter().map(Move::from).collect(), score)
    }

    /// For a search that does not know all of the rules.
    pub(crate) fn unfaithful(self) -> Self {
        Self { is_faithful: false, ..self }
    }
}

fn is_well_inside([cols, rows]: [Axis; 2], cell: Cell) -> bool {
    cols.is_well_inside(cell.col) && rows.is_well_inside(cell.row)
}

/// How near to full the spans through a stone are, of those that its owner can still fill.
fn strength(board: &impl Board, stone: Cell) -> u32 {
    let (rules, owner) = (board.rules(), board.stone(stone));
    let of_span = |direction, back: u16| {
        let mut cells = rules.span(rules.step(stone, direction, -i32::from(back))?, direction)?;
        let lack = cells.try_fold(0, |lack, cell| match board.stone(cell) == owner {
            true => Some(lack),
            false => board.is_vacant(cell).then_some(lack + 1),
        })?;
        Some(1 << (3 * 5u32.saturating_sub(lack)))
    };
    let along = |direction| (0..rules.k()).filter_map(move |back| of_span(direction, back));
    Direction::ALL.into_iter().flat_map(along).sum()
}

/// The cells up to two steps from `centre`, itself included.
pub(crate) fn around(rules: Rules, centre: Cell) -> impl Iterator<Item = Cell> {
    // On a narrow torus, further steps would come back to the same cells.
    let near = move |from: Cell, direction| {
        let count = rules.ring(direction).map_or(5, |ring| ring.min(5) as usize);
        (-2..=2).take(count).filter_map(move |steps| rules.step(from, direction, steps))
    };
    near(centre, Direction::Vertical).flat_map(move |row| near(row, Direction::Horizontal))
}
