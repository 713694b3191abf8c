//! The table of spans, on which threat searches and [`LineGame`](crate::LineGame) run.
//!
//! A *span* is a set of cells that wins when one side holds them all: on a board, k cells in a row of
//! which none is blocked.
//!
//! ```
//! use kinarow_core::spans::Spans;
//! use kinarow_core::{Grid, Player, Rules};
//!
//! let mut spans = Spans::of(Rules::TICTACTOE, &Grid::new(Rules::TICTACTOE));
//! assert_eq!((spans.all().len(), spans.through(4).len()), (8, 4));
//! spans.place(4, Player::First);
//! spans.place(0, Player::First);
//! let threat = spans.lacking(Player::First, 1).next().expect("the diagonal lacks one stone");
//! assert!(spans.gaps(threat).eq([8]));
//! ```

use crate::geometry::Direction;
use crate::rules::Rules;
use crate::stones::{Player, Stones};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// A cell as a number. On a board, that is its [`Size::index`](crate::Size::index).
pub type Point = u32;

/// A span's place in its table.
pub type Span = u32;

/// The most cells in a span.
pub const MAX_LENGTH: usize = 255;

/// The spans that lack up to so many stones are kept in lists, for [`Spans::lacking`].
pub const LISTED: usize = 4;

/// What an opposing stone adds to the stones that a side lacks, so that one comparison tests both.
const SPOILT: u16 = MAX_LENGTH as u16 + 1;

/// Each span of a board, as its direction and its points in order. [`Spans::of`] numbers them in this order.
pub fn on_board(
    rules: Rules,
    stones: &impl Stones,
) -> impl Iterator<Item = (Direction, impl Iterator<Item = Point> + Clone)> {
    let size = rules.size();
    let starts = size.cells().flat_map(|start| Direction::ALL.map(|direction| (start, direction)));
    starts.filter_map(move |(start, direction)| {
        let cells = rules.span(start, direction)?;
        let is_cut =
            stones.blocked_count() > 0 && cells.clone().any(|cell| stones.is_blocked(cell));
        let points = cells.filter_map(move |cell| Some(size.index(cell)? as Point));
        (!is_cut).then_some((direction, points))
    })
}

/// Which cells make each span, and how many stones each side still lacks in it.
///
/// It knows no turns and no rule words: whether a full span wins, as under `exact`, is for its user to
/// ask. It is made for searches, so a point or a span that is out of range panics.
#[derive(Clone, Debug)]
pub struct Spans {
    points: Lists,
    through: Lists,
    stones: Vec<Option<Player>>,
    lacks: Vec<[u16; 2]>,
    /// For each side, the spans that came to lack one stone, two and so on. They may have filled or
    /// been spoilt since.
    listed: [[Vec<Span>; LISTED]; 2],
    /// Each stone, and the lengths that its owner's lists had before it.
    history: Vec<(Point, Player, [u32; LISTED])>,
}

/// Many short lists, end to end.
#[derive(Clone, Debug)]
struct Lists {
    items: Vec<u32>,
    starts: Vec<u32>,
}

impl Lists {
    #[inline]
    fn get(&self, list: u32) -> &[u32] {
        &self.items[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }

    fn all(&self) -> Range<u32> {
        0..self.starts.len() as u32 - 1
    }

    /// For each item below `end`, the lists that hold it.
    fn inverse(&self, end: usize) -> Self {
        let (mut items, mut starts) = (vec![0; self.items.len()], vec![0; end + 1]);
        self.items.iter().for_each(|&item| starts[item as usize] += 1);
        (0..end).for_each(|item| starts[item + 1] += starts[item]);
        for list in self.all().rev() {
            for &item in self.get(list) {
                starts[item as usize] -= 1;
                items[starts[item as usize] as usize] = list;
            }
        }
        Self { items, starts }
    }
}

impl Spans {
    /// A table of so many empty points. Each span has up to [`MAX_LENGTH`] different ones.
    pub fn new(
        point_count: usize,
        spans: impl IntoIterator<Item = impl IntoIterator<Item = Point>>,
    ) -> Self {
        let mut points = Lists { items: Vec::new(), starts: vec![0] };
        for span in spans {
            points.items.extend(span);
            points.starts.push(points.items.len() as u32);
        }
        let length =
            |span| u8::try_from(points.get(span).len()).expect("no span is past the limit");
        let mut table = Self {
            through: points.inverse(point_count),
            stones: vec![None; point_count],
            lacks: points.all().map(|span| [length(span).into(); 2]).collect(),
            points,
            listed: Default::default(),
            history: Vec::new(),
        };
        table.settle([]);
        table
    }

    /// The spans of a position, each with its cells in order, and its stones. It takes about 32·k bytes a
    /// cell, and k must be at most [`MAX_LENGTH`].
    pub fn of(rules: Rules, stones: &impl Stones) -> Self {
        let size = rules.size();
        let point = move |cell| size.index(cell).map(|index| index as Point);
        let mut table = Self::new(size.area(), on_board(rules, stones).map(|(_, points)| points));
        let own =
            |player| stones.stones(player).filter_map(point).map(move |point| (point, player));
        table.settle(Player::ALL.into_iter().flat_map(own));
        table
    }

    /// Places stones for good, and lists the spans afresh. Nothing before it can be undone.
    pub fn settle(&mut self, stones: impl IntoIterator<Item = (Point, Player)>) {
        stones.into_iter().for_each(|(point, player)| self.place(point, player));
        self.history.clear();
        self.listed = Default::default();
        for span in self.all() {
            for player in Player::ALL {
                let list = self.lack(span, player).wrapping_sub(1);
                self.listed[player].get_mut(list).into_iter().for_each(|list| list.push(span));
            }
        }
    }

    /// The number of points.
    #[inline]
    pub fn point_count(&self) -> usize {
        self.stones.len()
    }

    /// Every span.
    #[inline]
    pub fn all(&self) -> Range<Span> {
        0..self.lacks.len() as Span
    }

    /// The points of a span.
    #[inline]
    pub fn points(&self, span: Span) -> &[Point] {
        self.points.get(span)
    }

    /// The spans that hold a point, in rising order. A blocked cell is in none.
    #[inline]
    pub fn through(&self, point: Point) -> &[Span] {
        self.through.get(point)
    }

    /// Whose stone is on a point.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Player> {
        self.stones[point as usize]
    }

    /// The empty points of a span.
    #[inline]
    pub fn gaps(&self, span: Span) -> impl Iterator<Item = Point> + Clone {
        self.points(span).iter().copied().filter(|&point| self.stone(point).is_none())
    }

    /// The stones that `player` lacks in a span; more than [`MAX_LENGTH`] if the other side has one in it.
    #[inline]
    pub fn lack(&self, span: Span, player: Player) -> usize {
        self.lacks[span as usize][player].into()
    }

    /// The spans in which `player` lacks just so many stones, from 1 to [`LISTED`].
    #[inline]
    pub fn lacking(
        &self,
        player: Player,
        stones: usize,
    ) -> impl DoubleEndedIterator<Item = Span> + Clone {
        self.listed[player][stones - 1]
            .iter()
            .copied()
            .filter(move |&span| self.lack(span, player) == stones)
    }

    /// Puts a stone on an empty point.
    #[inline]
    pub fn place(&mut self, point: Point, player: Player) {
        let listed = &mut self.listed[player];
        self.history.push((point, player, listed.each_ref().map(|list| list.len() as u32)));
        self.stones[point as usize] = Some(player);
        for &span in self.through.get(point) {
            let lacks = &mut self.lacks[span as usize];
            lacks[player] -= 1;
            lacks[player.opponent()] += SPOILT;
            if let Some(list) = listed.get_mut(usize::from(lacks[player]).wrapping_sub(1)) {
                list.push(span);
            }
        }
    }

    /// Takes back the last stone that was [placed](Self::place), and returns its point.
    #[inline]
    pub fn undo(&mut self) -> Option<Point> {
        let (point, player, lengths) = self.history.pop()?;
        self.stones[point as usize] = None;
        for &span in self.through.get(point) {
            let lacks = &mut self.lacks[span as usize];
            lacks[player] += 1;
            lacks[player.opponent()] -= SPOILT;
        }
        self.listed[player]
            .iter_mut()
            .zip(lengths)
            .for_each(|(list, length)| list.truncate(length as usize));
        Some(point)
    }
}
