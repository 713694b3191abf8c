//! The threat search's position: the table of spans, and what the rule words make of it.

use crate::meter::{LimitReached, Meter};
use bitvec::{bitvec, vec::BitVec};
use kinarow_core::RuleWord::{self, Blockable, Exact, Omok, Renju};
use kinarow_core::spans::{self, LISTED, Point, Span, Spans};
use kinarow_core::{
    Board, Cell, Direction, LineGame, Move, Player, Reason, Rules, Size, Stones, Window,
};
use smallvec::SmallVec;

pub(super) type Points = SmallVec<[Point; 16]>;

/// Stands for a pass among points.
pub(super) const PASS: Point = Point::MAX;

const SPANS_BETWEEN_CHECKS: usize = 256;

#[derive(Clone)]
pub(crate) struct State {
    pub(super) rules: Rules,
    pub(super) spans: Spans,
    pub(super) empty_count: usize,
    /// The least that it has been, which shows how deep a search went.
    pub(super) least_empty_count: usize,
    directions: Vec<Direction>,
    blocked: BitVec,
    blocked_count: usize,
    /// For each known symmetry of the empty board but the identity, where each point goes.
    symmetries: Vec<Vec<u16>>,
}

impl State {
    /// Listing the spans of a large board can take longer than the whole limit, so it heeds the meter.
    pub(crate) fn of(board: &impl Board, meter: &Meter) -> Result<Self, LimitReached> {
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
        let least_empty_count = empty_count;
        Ok(Self {
            rules,
            spans,
            empty_count,
            least_empty_count,
            directions,
            blocked,
            blocked_count,
            symmetries: Vec::new(),
        })
    }

    /// The position of a game of lines without gravity.
    pub(crate) fn of_lines(game: &LineGame, symmetries: Vec<Vec<u16>>) -> Self {
        let empty_count = game.cell_count() - game.moves().len();
        Self {
            // Rules with no word never ask where a point lies, so any such will do.
            rules: Rules::GOMOKU,
            spans: game.to_spans(),
            empty_count,
            least_empty_count: empty_count,
            directions: Vec::new(),
            blocked: bitvec![0; game.cell_count()],
            blocked_count: 0,
            symmetries,
        }
    }

    pub(super) fn to_move(&self, point: Point) -> Move {
        if point == PASS { Move::Pass } else { self.cell(point).into() }
    }

    pub(super) fn point(&self, cell: Cell) -> Point {
        u32::from(cell.row) * u32::from(self.size().width()) + u32::from(cell.col)
    }

    pub(super) fn cell(&self, point: Point) -> Cell {
        let width = u32::from(self.size().width());
        Cell::new((point % width) as u16, (point / width) as u16)
    }

    #[inline]
    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.spans.stone(point).is_none()
            & (self.blocked_count == 0 || !self.blocked[point as usize])
    }

    pub(super) fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.spans.point_count() as Point).filter(|&point| self.is_empty(point))
    }

    /// The empty points, without those that a symmetry of the position maps onto a lower one.
    pub(super) fn distinct_empty_points(&self) -> impl Iterator<Item = Point> {
        let keeps_stones = |images: &&Vec<u16>| {
            (0..)
                .zip(*images)
                .all(|(point, &image)| self.spans.stone(point) == self.spans.stone(image.into()))
        };
        let own: Vec<_> = self.symmetries.iter().filter(keeps_stones).collect();
        self.empty_points()
            .filter(move |&point| own.iter().all(|to| Point::from(to[point as usize]) >= point))
    }

    #[inline]
    pub(super) fn place(&mut self, point: Point, player: Player) {
        self.empty_count -= 1;
        self.least_empty_count = self.least_empty_count.min(self.empty_count);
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
    #[inline]
    pub(super) fn spoilers(&self, span: Span) -> impl Iterator<Item = Point> {
        let ends = if self.rules.is_blockable() { self.open_ends(span) } else { [None; 2] };
        self.spans.gaps(span).chain(ends.into_iter().flatten())
    }

    fn open_ends(&self, span: Span) -> [Option<Point>; 2] {
        let (start, direction) = (self.spans.points(span)[0], self.directions[span as usize]);
        [-1, self.rules.k().into()].map(|steps| {
            let cell = self.rules.step(self.cell(start), direction, steps)?;
            Some(self.point(cell)).filter(|&point| self.is_empty(point))
        })
    }

    /// Whether `player` would win by filling this span, which is not spoilt.
    #[inline]
    pub(super) fn would_win(&self, span: Span, player: Player) -> bool {
        self.rules.counts_every_run(player)
            || self.is_clear_of_stones(span, player)
            || self.would_make_a_line(span, player)
    }

    /// Whether it is plain to see that no stone beyond its ends bears on a span of `player`'s. The step
    /// beyond an edge lands on some other point, which can only make this too careful.
    #[inline]
    fn is_clear_of_stones(&self, span: Span, player: Player) -> bool {
        let points @ &[first, second, ..] = self.spans.points(span) else { return false };
        let step = second.wrapping_sub(first);
        let stone =
            |point| self.spans.stone((point < self.spans.point_count() as Point).then_some(point)?);
        let ends =
            [stone(first.wrapping_sub(step)), stone(points[points.len() - 1].wrapping_add(step))];
        self.rules.uses_only(&[Exact, Blockable, RuleWord::Stones, Renju, Omok])
            && !ends.contains(&Some(player))
            && (ends.contains(&None) || !self.rules.is_blockable())
    }

    fn would_make_a_line(&self, span: Span, player: Player) -> bool {
        let points = self.spans.points(span);
        let filled = Filled { state: self, points, player };
        let run = self.rules.run(&filled, self.cell(points[0]), self.directions[span as usize]);
        run.and_then(|run| self.rules.ends_game(run)) == Some(Reason::Line)
    }

    /// Whether `player` has so many stones that a foul here is thinkable. An overline fills a span, two
    /// fours take two spans, and a three takes two in its direction.
    #[inline]
    pub(super) fn is_crowded(&self, point: Point, player: Player) -> bool {
        let (mut fours, mut once, mut twice) = (0, 0u8, 0u8);
        for &span in self.spans.through(point) {
            match self.spans.lack(span, player) {
                ..=1 => return true,
                2 => fours += 1,
                3 => {
                    let direction = 1 << self.directions[span as usize] as u8;
                    twice |= once & direction;
                    once |= direction;
                }
                _ => {}
            }
        }
        fours > 1 || twice.count_ones() > 1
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

    /// Every test of a foul asks for four, so it walks the points and not the cells.
    #[inline]
    fn window(&self, centre: Cell, direction: Direction) -> Window {
        let (size, (right, up), mut window) = (self.size(), direction.delta(), Window::default());
        let [width, height] = [size.width(), size.height()].map(u32::from);
        for steps in -Window::REACH..Window::REACH + 1 {
            let col = u32::from(centre.col).wrapping_add_signed(steps * right);
            let row = u32::from(centre.row).wrapping_add_signed(steps * up);
            if col < width && row < height {
                let (point, shift) = (row * width + col, steps + Window::REACH);
                let stone = self.spans.stone(point);
                window.stones[0] |= u16::from(stone == Some(Player::First)) << shift;
                window.stones[1] |= u16::from(stone == Some(Player::Second)) << shift;
                window.empty |= u16::from(self.is_empty(point)) << shift;
            }
        }
        window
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
