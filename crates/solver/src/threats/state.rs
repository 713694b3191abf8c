//! The threat search's position: the stones, and how full each span is.

use crate::meter::{LimitReached, Meter};
use kinarow_core::{Board, Cell, Direction, Player, Reason, Rules, Size, Stones};
use smallvec::SmallVec;

/// A cell, by its index on the board.
pub(super) type Point = u32;
/// A span, by its place in [`State::spans`].
pub(super) type Span = u32;
pub(super) type Points = SmallVec<[Point; 16]>;

/// Spans that lack this many stones or fewer are kept in lists.
pub(super) const LISTED: usize = 3;
const SPANS_BETWEEN_CHECKS: usize = 256;

pub(super) struct State {
    pub(super) rules: Rules,
    k: usize,
    stones: Vec<Option<Player>>,
    pub(super) empty_count: usize,
    /// The k points of each span, end to end.
    spans: Vec<Point>,
    directions: Vec<Direction>,
    /// The spans through each point, end to end, and where each point's begin.
    through: Vec<Span>,
    starts: Vec<u32>,
    /// Each side's stones in each span.
    counts: Vec<[u8; 2]>,
    /// For each side, the spans that came to lack one stone, two and three. They may have filled or
    /// been spoilt since.
    lists: [[Vec<Span>; LISTED]; 2],
}

/// What takes a stone back: the lengths that its owner's lists had.
pub(super) struct Undo([usize; LISTED]);

impl State {
    /// Listing the spans of a large board can take longer than the whole limit, so it heeds the meter.
    pub(super) fn of(board: &impl Board, meter: &Meter) -> Result<Self, LimitReached> {
        let (rules, size) = (board.rules(), board.size());
        let (k, area) = (usize::from(rules.k()), size.area());
        let (mut spans, mut directions) = (Vec::new(), Vec::new());
        for (start, direction) in
            size.cells().flat_map(|start| Direction::ALL.map(|way| (start, way)))
        {
            if let Some(cells) = rules.span(start, direction) {
                spans.extend(cells.filter_map(|cell| Some(size.index(cell)? as Point)));
                directions.push(direction);
                if directions.len().is_multiple_of(SPANS_BETWEEN_CHECKS) {
                    meter.check()?;
                }
            }
        }
        let mut starts = vec![0; area + 1];
        spans.iter().for_each(|&point| starts[point as usize] += 1);
        (1..=area).for_each(|point| starts[point] += starts[point - 1]);
        let mut through = vec![0; spans.len()];
        for (place, &point) in spans.iter().enumerate() {
            starts[point as usize] -= 1;
            through[starts[point as usize] as usize] = (place / k) as Span;
        }
        let (stones, counts) = (vec![None; area], vec![[0; 2]; directions.len()]);
        let lists = Default::default();
        let mut state = Self {
            rules,
            k,
            stones,
            empty_count: area,
            spans,
            directions,
            through,
            starts,
            counts,
            lists,
        };
        for player in Player::ALL {
            board.stones(player).for_each(|cell| _ = state.place(state.point(cell), player));
        }
        for (player, missing) in
            Player::ALL.into_iter().flat_map(|side| (1..=LISTED).map(move |n| (side, n)))
        {
            let fresh =
                state.all_spans().filter(|&span| state.missing(span, player) == missing).collect();
            state.lists[player][missing - 1] = fresh;
        }
        Ok(state)
    }

    pub(super) fn point(&self, cell: Cell) -> Point {
        u32::from(cell.row) * u32::from(self.size().width()) + u32::from(cell.col)
    }

    pub(super) fn cell(&self, point: Point) -> Cell {
        let width = u32::from(self.size().width());
        Cell::new((point % width) as u16, (point / width) as u16)
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.stones[point as usize].is_none()
    }

    pub(super) fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.stones.len() as Point).filter(|&point| self.is_empty(point))
    }

    #[inline]
    pub(super) fn place(&mut self, point: Point, player: Player) -> Undo {
        let undo = Undo(self.lists[player].each_ref().map(Vec::len));
        self.stones[point as usize] = Some(player);
        self.empty_count -= 1;
        let range = self.starts[point as usize] as usize..self.starts[point as usize + 1] as usize;
        for &span in &self.through[range] {
            let counts = &mut self.counts[span as usize];
            counts[player] += 1;
            let list = (self.k - usize::from(counts[player])).wrapping_sub(1);
            if (list < LISTED) & (counts[player.opponent()] == 0) {
                self.lists[player][list].push(span);
            }
        }
        undo
    }

    #[inline]
    pub(super) fn lift(&mut self, point: Point, player: Player, Undo(lengths): Undo) {
        self.stones[point as usize] = None;
        self.empty_count += 1;
        let range = self.starts[point as usize] as usize..self.starts[point as usize + 1] as usize;
        self.through[range].iter().for_each(|&span| self.counts[span as usize][player] -= 1);
        self.lists[player].iter_mut().zip(lengths).for_each(|(list, length)| list.truncate(length));
    }

    /// The stones that `player` lacks in a span; more than any board has if it is spoilt.
    #[inline]
    pub(super) fn missing(&self, span: Span, player: Player) -> usize {
        let counts = self.counts[span as usize];
        if counts[player.opponent()] == 0 {
            self.k - usize::from(counts[player])
        } else {
            usize::MAX
        }
    }

    pub(super) fn all_spans(&self) -> impl Iterator<Item = Span> + use<> {
        0..self.counts.len() as Span
    }

    /// The spans in which `player` lacks just so many stones, from 1 to [`LISTED`].
    #[inline]
    pub(super) fn lacking(
        &self,
        player: Player,
        missing: usize,
    ) -> impl Iterator<Item = Span> + Clone {
        let list = self.lists[player][missing - 1].iter().copied();
        list.filter(move |&span| self.missing(span, player) == missing)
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
            (1..=stones).for_each(|missing| self.lacking(player, missing).for_each(&mut visit));
        } else {
            self.all_spans()
                .filter(|&span| (1..=stones).contains(&self.missing(span, player)))
                .for_each(visit);
        }
    }

    #[inline]
    pub(super) fn spans_through(&self, point: Point) -> &[Span] {
        &self.through
            [self.starts[point as usize] as usize..self.starts[point as usize + 1] as usize]
    }

    /// The empty points of a span.
    #[inline]
    pub(super) fn gaps(&self, span: Span) -> impl Iterator<Item = Point> + Clone {
        self.spans[span as usize * self.k..][..self.k]
            .iter()
            .copied()
            .filter(|&point| self.is_empty(point))
    }

    /// The points where a stone could keep a span from winning: its gaps and, under `blockable`, the
    /// empty ones beyond its ends.
    pub(super) fn spoilers(&self, span: Span) -> impl Iterator<Item = Point> {
        let (start, direction) =
            (self.spans[span as usize * self.k], self.directions[span as usize]);
        let beyond = [-1, self.k as i32].into_iter().filter(|_| self.rules.is_blockable());
        let beyond =
            beyond.filter_map(move |steps| self.rules.step(self.cell(start), direction, steps));
        self.gaps(span)
            .chain(beyond.map(|cell| self.point(cell)).filter(|&point| self.is_empty(point)))
    }

    /// Whether `player` would win by filling this span, which is not spoilt.
    #[inline]
    pub(super) fn would_win(&self, span: Span, player: Player) -> bool {
        if self.rules.counts_every_run(player) {
            return true;
        }
        let points = &self.spans[span as usize * self.k..][..self.k];
        let filled = Filled { state: self, points, player };
        let run = self.rules.run(&filled, self.cell(points[0]), self.directions[span as usize]);
        run.and_then(|run| self.rules.ends_game(run)) == Some(Reason::Line)
    }

    /// Whether `player` has so many stones that a foul here is thinkable: two in open spans of two
    /// directions, or three in one.
    #[inline]
    pub(super) fn is_crowded(&self, point: Point, player: Player) -> bool {
        let mut directions = 0u8;
        for &span in self.spans_through(point) {
            match self.missing(span, player) {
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
            && self.spans_through(point).iter().all(|&span| self.missing(span, player) >= self.k)
    }
}

impl Stones for State {
    #[inline]
    fn size(&self) -> Size {
        self.rules.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        self.stones[self.size().index(cell)?]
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
        let point = self.size().index(cell)?;
        self.state.stones[point].or(self.points.contains(&(point as Point)).then_some(self.player))
    }
}
