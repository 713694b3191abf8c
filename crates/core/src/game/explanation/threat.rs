//! Fours, open fours and open threes, under any rules.

use crate::board::Board;
use crate::geometry::{Cell, Direction};
use crate::rules::{Reason, Rules, renju};
use crate::stones::Player;
use alloc::vec;
use alloc::vec::Vec;

/// What a [`Threat`] is. The names are those of five in a row, and serve for any k.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Shape {
    /// A four that no single stone can stop, such as `.XXXX.`.
    OpenFour,
    /// A line that wins in one turn, such as `XX.XX`.
    Four,
    /// A line that one more stone, which is no foul, makes an open four. `.XX.X.` is one, and
    /// `O.XXX.O` is not.
    OpenThree,
}

/// Some stones of one side on one line, which threaten to win.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Threat {
    /// What it is.
    pub shape: Shape,
    /// The stones that it lacks for a win.
    pub missing: u16,
    /// The cells that complete a four, or that make a three an open four, by column and then row.
    /// Under gravity, only cells that can be played in that turn count.
    pub points: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Point {
    Own,
    Opponent,
    Empty(Cell),
    /// An edge, a blocked cell, or under gravity a cell that cannot be played yet.
    Unusable,
}

/// The points within k of one cell in one direction, as one side sees them.
pub(super) struct Line<'a, B> {
    board: &'a B,
    rules: Rules,
    player: Player,
    /// From that cell forwards, and then round from the back. So a short ring has each point once.
    points: Vec<Point>,
}

/// A span that one turn fills, and that then wins.
#[derive(Clone, Copy)]
struct Four {
    start: i32,
    missing: u16,
}

impl<'a, B: Board> Line<'a, B> {
    /// With a stone of `player`'s on `cell`, whether or not the board has it.
    pub(super) fn through(board: &'a B, player: Player, cell: Cell, direction: Direction) -> Self {
        let (rules, k) = (board.rules(), i32::from(board.rules().k()));
        let length = rules.ring(direction).map_or(2 * k + 1, |ring| (ring as i32).min(2 * k + 1));
        // A column fills from below, so all of it is in reach.
        let can_float = rules.has_gravity() && direction != Direction::Vertical;
        let point = |steps| match rules.step(cell, direction, steps) {
            Some(at) if at == cell || board.stone(at) == Some(player) => Point::Own,
            Some(at) if board.stone(at).is_some() => Point::Opponent,
            Some(at)
                if board.is_vacant(at) && (!can_float || board.landing(at.col) == Some(at)) =>
            {
                Point::Empty(at)
            }
            _ => Point::Unusable,
        };
        let points = (0..length).map(|at| point(if at > k { at - length } else { at })).collect();
        Self { board, rules, player, points }
    }

    /// The threats that the middle stone is a part of: one at most, or two fours such as `X.XXX.X`.
    pub(super) fn threats(mut self) -> Vec<Threat> {
        let fours = self.fours();
        let Some(missing) = fours.iter().map(|four| four.missing).min() else {
            return self.open_three().into_iter().collect();
        };
        let offsets = fours[0].start..fours[fours.len() - 1].start + self.k();
        let is_in_a_four = |&at: &i32| fours.iter().any(|&four| self.covers(four, at));
        let points = self.empty_cells(offsets.filter(|&at| self.is_empty(at)).filter(is_in_a_four));
        match self.is_open(&fours) {
            true if self.is_split() => points
                .into_iter()
                .map(|cell| Threat { shape: Shape::Four, missing, points: vec![cell] })
                .collect(),
            true => vec![Threat { shape: Shape::OpenFour, missing, points }],
            false => vec![Threat { shape: Shape::Four, missing, points }],
        }
    }

    fn open_three(&mut self) -> Option<Threat> {
        let (mut offsets, mut missing) = (Vec::new(), self.rules.stones_per_turn().checked_add(1)?);
        // Only the nearest empty points can be in a span that lacks so few.
        let nearest = |sign: i32| {
            let offsets = (1..self.k()).map(move |steps| sign * steps);
            offsets.filter(|&at| self.is_empty(at)).take(missing.into())
        };
        for at in nearest(-1).chain(nearest(1)).collect::<Vec<_>>() {
            let (index, point) = (self.index(at), self.at(at));
            self.points[index] = Point::Own;
            let fours = self.fours();
            let opens = self.is_open(&fours) && !self.is_split();
            self.points[index] = point;
            if let (true, Point::Empty(cell)) = (opens, point)
                && self.rules.foul(self.board, self.player, cell, renju::MAX_STEPS) == Ok(None)
            {
                missing = fours.iter().map(|four| four.missing + 1).fold(missing, u16::min);
                offsets.push(at);
            }
        }
        let points = self.empty_cells(offsets.into_iter());
        (!points.is_empty()).then_some(Threat { shape: Shape::OpenThree, missing, points })
    }

    /// Those through the middle stone, in order.
    fn fours(&self) -> Vec<Four> {
        let (k, mut fours, mut own, mut empty) = (self.k(), Vec::new(), 0, 0);
        if self.points.len() < k as usize {
            return fours;
        }
        let count = |at| (i32::from(self.at(at) == Point::Own), i32::from(self.is_empty(at)));
        for end in 1 - k..k {
            let start = end + 1 - k;
            let (gained, lost) = (count(end), if end > 0 { count(start - 1) } else { (0, 0) });
            (own, empty) = (own + gained.0 - lost.0, empty + gained.1 - lost.1);
            let four = Four { start, missing: empty as u16 };
            let is_due = (1..=self.rules.stones_per_turn()).contains(&four.missing);
            if own + empty == k && is_due && self.wins(four, None) {
                fours.push(four);
            }
        }
        fours
    }

    /// Whether the span wins once it is full, perhaps after a `block` outside it.
    fn wins(&self, four: Four, block: Option<i32>) -> bool {
        let beyond = [four.start - 1, four.start + self.k()].map(|at| match block {
            _ if self.covers(four, at) => Point::Unusable,
            Some(block) if self.index(block) == self.index(at) => Point::Opponent,
            _ => self.at(at),
        });
        let length = self.rules.k() + u16::from(beyond.contains(&Point::Own));
        self.rules.ending(self.player, length, || beyond == [Point::Opponent; 2])
            == Some(Reason::Line)
    }

    /// Whether there are fours, and no one stone stops them all.
    fn is_open(&self, fours: &[Four]) -> bool {
        let stops = |block: i32| {
            fours
                .iter()
                .rev()
                .all(|&four| self.covers(four, block) || !self.wins(four, Some(block)))
        };
        fours.first().is_some_and(|first| {
            !(first.start - 1..=first.start + self.k()).filter(|&at| self.is_empty(at)).any(stops)
        })
    }

    /// Whether fours that no stone stops are two fours and not an open one, as their stones are not in a row.
    fn is_split(&self) -> bool {
        let own = |sign: i32| {
            (1..self.k()).take_while(|steps| self.at(sign * steps) == Point::Own).count()
        };
        self.rules.stones_per_turn() == 1 && ((own(-1) + own(1)) as i32) < self.k() - 2
    }

    fn empty_cells(&self, offsets: impl Iterator<Item = i32>) -> Vec<Cell> {
        let cell = |at| if let Point::Empty(cell) = self.at(at) { Some(cell) } else { None };
        let mut cells: Vec<_> = offsets.filter_map(cell).collect();
        cells.sort_unstable_by_key(|cell| (cell.col, cell.row));
        cells.dedup();
        cells
    }

    fn covers(&self, four: Four, at: i32) -> bool {
        self.index(at - four.start) < self.k() as usize
    }

    fn is_empty(&self, at: i32) -> bool {
        matches!(self.at(at), Point::Empty(_))
    }

    fn at(&self, at: i32) -> Point {
        self.points[self.index(at)]
    }

    fn index(&self, at: i32) -> usize {
        at.rem_euclid(self.points.len() as i32) as usize
    }

    fn k(&self) -> i32 {
        self.rules.k().into()
    }
}
