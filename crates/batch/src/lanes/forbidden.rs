//! All the forbidden points of a group whose games have a word for each row.
//!
//! Overlines and double-fours are found in the lanes, and so is the first level of the test whether a
//! three is real. That settles every game but those with a point of three open threes, whose
//! double-threes go to core's recursive test.

use super::fouls::{self, Count, Points, Spans, Threats, along};
use super::layout::{Layout, MOST_WORDS, Sides, empty, player, stones};
use super::vector::{Vector, each_lane, vectorized};
use super::word_per_row::WordPerRow;
use crate::rows::Rows;
use kinarow_core::{Rules, renju};

/// How far a shape reaches from its first cell.
const MARGIN: usize = 5;

/// A value for each row, between margins that stay blank.
struct Plane<T>([T; MOST_WORDS + 2 * MARGIN]);

impl<T: Copy> Plane<T> {
    #[inline(always)]
    fn new(blank: T) -> Self {
        Self([blank; _])
    }

    #[inline(always)]
    fn get(&self, row: usize, rows_down: i32) -> T {
        self.0[(MARGIN + row).wrapping_add_signed(rows_down as isize)]
    }

    #[inline(always)]
    fn set(&mut self, row: usize, value: T) {
        self.0[MARGIN + row] = value;
    }
}

/// Room to work in, for groups of one height.
pub(super) struct Forbidden<V> {
    own: Plane<V>,
    free: Plane<V>,
    spoilt: Plane<V>,
    /// Of the direction in hand.
    spans: Plane<Spans<V>>,
    /// The open threes with no spoilt cell, and those with one at most.
    sound: [Plane<V>; 2],
    /// For each direction.
    open_threes: [Plane<V>; 4],
    points: [Points<V>; MOST_WORDS],
    real_threes: [Count<V>; MOST_WORDS],
}

impl<V: Vector> Forbidden<V> {
    pub(super) fn new(simd: V::Simd) -> Self {
        let none = V::splat(simd, 0);
        Self {
            own: Plane::new(none),
            free: Plane::new(none),
            spoilt: Plane::new(none),
            spans: Plane::new(Spans::none(simd)),
            sound: [(); 2].map(|()| Plane::new(none)),
            open_threes: [(); 4].map(|()| Plane::new(none)),
            points: [Points::none(simd); _],
            real_threes: [Count([none; 3]); _],
        }
    }

    /// Takes the fouls out of the `open` cells of each row, unless no action would be left.
    #[inline(never)]
    pub(super) fn leave_out(
        &mut self,
        rules: Rules,
        group: &[Sides<V>],
        seconds: u64,
        open: &mut [V],
    ) {
        vectorized!(open[0].simd(), {
            let (simd, rows) = (open[0].simd(), group.len().min(MOST_WORDS));
            let (restricted, none) =
                (V::of_lanes(simd, fouls::restricted(rules, seconds)), V::splat(simd, 0));
            if restricted.nonzero_lanes() == 0 {
                return;
            }
            for row in 0..rows {
                let own = stones(group[row])[0];
                self.own.set(row, own);
                self.free.set(row, own | empty(group[row]));
                (self.points[row], self.real_threes[row]) = (Points::none(simd), Count([none; 3]));
            }
            self.add_threats::<0, 1>(rows, 0);
            self.add_threats::<1, 0>(rows, 1);
            self.add_threats::<1, 1>(rows, 2);
            self.add_threats::<1, -1>(rows, 3);
            let mut deep = none;
            for row in 0..rows {
                let spoilt = self.points[row].spoilt(rules) & open[row];
                self.spoilt.set(row, spoilt);
                deep = deep | self.points[row].triple_threes() & open[row] & !spoilt;
            }
            let is_deep = !deep.is_zero();
            self.add_real_threes::<0, 1>(rows, 0);
            self.add_real_threes::<1, 0>(rows, 1);
            self.add_real_threes::<1, 1>(rows, 2);
            self.add_real_threes::<1, -1>(rows, 3);

            let mut any_fair = none;
            for row in 0..rows {
                let (points, Count([_, two_real, _])) = (self.points[row], self.real_threes[row]);
                let sure = points.sure_fouls(rules) & open[row] & restricted;
                let threes = points.double_threes() & two_real & open[row] & restricted & !sure;
                let mut fair = open[row] ^ sure ^ threes;
                if (threes & is_deep).nonzero_lanes() != 0 {
                    fair = fair | fair_cells(rules, group, seconds, row, threes & is_deep);
                }
                (open[row], any_fair) = (fair, any_fair | fair);
            }
            if !rules.allows_pass() {
                for row in 0..rows {
                    open[row] = any_fair.is_zero().choose(empty(group[row]), open[row]);
                }
            }
        })
    }

    /// A step in this direction goes so many rows `DOWN`, and columns `RIGHT`.
    #[inline(never)]
    fn add_threats<const DOWN: i32, const RIGHT: i32>(&mut self, rows: usize, way: usize) {
        vectorized!(self.own.0[0].simd(), {
            let (rows, down, right) = (rows.min(MOST_WORDS), DOWN, RIGHT);
            for row in 0..rows {
                let spans = Spans::of(
                    #[inline(always)]
                    |steps| along(self.own.get(row, steps * down), steps * right),
                    #[inline(always)]
                    |steps| along(self.free.get(row, steps * down), steps * right),
                );
                self.spans.set(row, spans);
            }
            for row in 0..rows {
                self.points[row].add(Threats::of(
                    #[inline(always)]
                    |steps| self.spans.get(row, steps * down).along(steps * right),
                ));
                let next = self.spans.get(row, down).along(right);
                self.open_threes[way].set(row, self.spans.get(row, 0).open_threes(next));
            }
        })
    }

    /// Counts the threes whose straight four can be made on a cell that is not spoilt. Of the two empty
    /// cells of an open three, the stone takes one and the straight four the other.
    #[inline(never)]
    fn add_real_threes<const DOWN: i32, const RIGHT: i32>(&mut self, rows: usize, way: usize) {
        vectorized!(self.own.0[0].simd(), {
            let (rows, down, right) = (rows.min(MOST_WORDS), DOWN, RIGHT);
            for row in 0..rows {
                let [a, b, c, d] = next_four(&self.spoilt, row, [down, right]);
                let threes = self.open_threes[way].get(row, 0);
                self.sound[0].set(row, threes & !(a | b | c | d));
                self.sound[1].set(row, threes & !(a & b | c & d | (a | b) & (c | d)));
            }
            for row in 0..rows {
                let [a, b, c, d] = next_four(&self.sound[0], row, [-down, -right]);
                let [e, f, g, h] = next_four(&self.sound[1], row, [-down, -right]);
                self.real_threes[row]
                    .add(a | b | c | d | (e | f | g | h) & self.spoilt.get(row, 0));
            }
        })
    }
}

/// Shows each cell of a row what lies one to four steps on.
#[inline(always)]
fn next_four<V: Vector>(set: &Plane<V>, row: usize, [down, right]: [i32; 2]) -> [V; 4] {
    [
        along(set.get(row, down), right),
        along(set.get(row, 2 * down), 2 * right),
        along(set.get(row, 3 * down), 3 * right),
        along(set.get(row, 4 * down), 4 * right),
    ]
}

/// Those of some `cells` of a row that are no fouls, and not too tangled to tell.
#[cold]
#[inline(never)]
fn fair_cells<V: Vector>(
    rules: Rules,
    group: &[Sides<V>],
    seconds: u64,
    row: usize,
    mut cells: V,
) -> V {
    let mut stones = Rows::new(rules.size());
    for lane in 0..V::LANES {
        let (player, columns) = (player(seconds, lane), cells.word(lane));
        if columns != 0 {
            WordPerRow::read(rules, (group, lane), player, &mut stones);
        }
        for col in each_lane(columns) {
            let cell = rules.size().cell_from_top(col as u16, row as u16).expect("it is empty");
            if rules.foul(&stones, player, cell, renju::MAX_STEPS) != Ok(None) {
                cells.set_word(lane, cells.word(lane) ^ 1 << col);
            }
        }
    }
    cells
}
