//! The threat search's position: the table of spans, and what the rule words make of it.

use crate::meter::{LimitReached, Meter};
use bitvec::{bitvec, vec::BitVec};
use kinarow_core::spans::{self, LISTED, Point, Span, Spans};
use kinarow_core::{Board, Cell, Direction, Player, Reason, Rules, Size, Stones};
use smallvec::SmallVec;

pub(super) type Points = SmallVec<[Point; 16]>;

const SPANS_BETWEEN_CHECKS: usize = 256;

pub(super) struct State {
    pub(super) rules: Rules,
    pub(super) spans: Spans,
    pub(super) empty_count: usize,
    directions: Vec<Direction>,
    blocked: BitVec,
    blocked_count: usize,
}

impl State {
    /// Listing the spans of a large board can take longer than the whole limit, so it heeds the meter.
    pub(super) fn of(board: &impl Board, meter: &Meter) -> Result<Self, LimitReached> {
        let (rules, size, mut directions) = (board.rules(), board.size(), Vec::new());
        let mut in_time = Ok(());
        let listed = spans::on_board(rules, board).map_while(|(direction, points)| {
            directions.push(direction);
            if directions.len().is_multiple_of(SPANS_BETWEEN_CHECKS) {
                in_time = meter.check();
            }
            in_time.ok().map(|()| points)
        });
        let mut spans = Spans::new(size.area(), listed);
        in_time?;
        let own = |player| {
            board.stones(player).filter_map(move |cell| Some((size.index(cell)? as Point, player)))
        };
        spans.settle(Player::ALL.into_iter().flat_map(own));
        let mut blocked = bitvec![0; size.area()];
        board.blocked().filter_map(|cell| size.index(cell)).for_each(|at| blocked.set(at, true));
        let (empty_count, blocked_count) = (board.empty_count(), board.blocked_count());
        Ok(Self { rules, spans, empty_count, directions, blocked, blocked_count })
    }

    pub(super) fn point(&self, cell: Cell) -> Point {
        u32::from(cell.row) * u32::from(self.size().width()) + u32::from(cell.col)
    }

    pub(super) fn cell(&self, point: Point) -> Cell {
        let width = u32::from(self.size().width());
        Cell::new((point % width) as u16, (point / width) as u16)
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.spans.stone(point).is_none() && !self.blocked[point as usize]
    }

    pub(super) fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.spans.point_count() as Point).filter(|&point| self.is_empty(point))
    }

    #[inline]
    pub(super) fn place(&mut self, point: Point, player: Player) {
        self.empty_count -= 1;
        self.spans.place(point, player);
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        self.empty_count += 1;
        self.spans.undo();
    }

    /// Calls `visit` with each span in which `player` lacks some stones, but no more than so many.
    #[inline]
    pub(super) fn for_each_within(
        &self,
        player: Player,
        stones: usize,
        mut visit: impl FnMut(Span),
    ) {
        if stones <= LISTED {
            (1..=stones)
                .for_each(|missing| self.spans.lacking(player, missing).for_each(&mut visit));
        } else {
            self.spans
                .all()
                .filter(|&span| (1..=stones).contains(&self.spans.lack(span, player)))
                .for_each(visit);
        }
    }

    /// The points where a stone could keep a span from winning: its gaps and, under `blockable`, the
    /// empty ones beyond its ends.
    pub(super) fn spoilers(&self, span: Span) -> impl Iterator<Item = Point> {
        let (start, direction) = (self.spans.points(span)[0], self.directions[span as usize]);
        let beyond = [-1, self.rules.k().into()].into_iter().filter(|_| self.rules.is_blockable());
        let beyond =
            beyond.filter_map(move |steps| self.rules.step(self.cell(start), direction, steps));
        self.spans
            .gaps(span)
            .chain(beyond.map(|cell| self.point(cell)).filter(|&point| self.is_empty(point)))
    }

    /// Whether `player` would win by filling this span, which is not spoilt.
    #[inline]
    pub(super) fn would_win(&self, span: Span, player: Player) -> bool {
        if self.rules.counts_every_run(player) {
            return true;
        }
        let points = self.spans.points(span);
        let filled = Filled { state: self, points, player };
        let run = self.rules.run(&filled, self.cell(points[0]), self.directions[span as usize]);
        run.and_then(|run| self.rules.ends_game(run)) == Some(Reason::Line)
    }

    /// Whether `player` has so many stones that a foul here is thinkable: two in open spans of two
    /// directions, or three in one.
    #[inline]
    pub(super) fn is_crowded(&self, point: Point, player: Player) -> bool {
        let mut directions = 0u8;
        for &span in self.spans.through(point) {
            match self.spans.lack(span, player) {
                ..=2 => return true,
                3 => directions |= 1 << self.directions[span as usize] as u8,
                _ => {}
            }
        }
        directions.count_ones() > 1
    }

    /// Whether `player` has no stone in any open span through this empty point. A stone there is no
    /// foul, and makes none.
    #[inline]
    pub(super) fn is_idle(&self, point: Point, player: Player) -> bool {
        self.is_empty(point)
            && self
                .spans
                .through(point)
                .iter()
                .all(|&span| self.spans.lack(span, player) >= self.rules.k().into())
    }
}

impl Stones for State {
    #[inline]
    fn size(&self) -> Size {
        self.rules.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        self.spans.stone(self.size().index(cell)? as Point)
    }

    #[inline]
    fn blocked_count(&self) -> usize {
        self.blocked_count
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked_count > 0 && self.size().index(cell).is_some_and(|index| self.blocked[index])
    }
}

/// The stones, with one span filled.
struct Filled<'a> {
    state: &'a State,
    points: &'a [Point],
    player: Player,
}

impl Stones for Filled<'_> {
    fn size(&self) -> Size {
        self.state.size()
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        let point = self.size().index(cell)? as Point;
        self.state.spans.stone(point).or(self.points.contains(&point).then_some(self.player))
    }

    fn blocked_count(&self) -> usize {
        self.state.blocked_count
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        self.state.is_blocked(cell)
    }
}
