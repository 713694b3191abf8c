//! A word for each row, the top row first, with a cell's column as its bit.
//!
//! One pass over the rows places the stone and gathers the four lines through it, a word each. Every
//! rule then looks at those words alone.

use super::fouls::{self, Points, Spans, Threats};
use super::layout::{Job, Layout, Sides, doublings, empty, exact, player, stones, unblocked};
use super::status::Events;
use super::vector::{Vector, each_lane, vectorized};
use crate::rows::Rows;
use fearless_simd::Simd;
use kinarow_core::RuleWord::{Blockable, Exact, Gravity, Misere, Omok, Renju, Stones};
use kinarow_core::{Rules, renju};

const CACHE_LINE: usize = 64;

#[derive(Clone)]
pub(super) struct WordPerRow<V> {
    rules: Rules,
    /// For each row, its bit in the word of a column.
    row_bits: Vec<V>,
    /// The width's reciprocal, rounded up, with as many [`fraction_bits`] as a word has room for.
    reciprocal: u64,
    doublings: Vec<u32>,
}

/// The cell that an action stands for. If there is none, the row is the one below the board.
#[derive(Clone, Copy)]
struct Aim<V> {
    row: V,
    col: V,
}

/// Gathers the lines through a cell, row by row: the row, the column and the two diagonals.
///
/// A diagonal has one cell in each column, so it keeps their bits. Its mask turns round the word by a
/// bit for each row, and so also picks up a second diagonal. The board has fewer rows than a word has
/// bits, which leaves a gap between the two.
struct Lines<V> {
    words: [V; 4],
    /// The cell's bit in the word of its column, and in the other three.
    row: V,
    col: V,
    diagonals: [V; 2],
}

impl<V: Vector> Lines<V> {
    #[inline(always)]
    fn through(Aim { row, col }: Aim<V>) -> Self {
        let (one, last) = (row.of(1), row.of(u64::from(V::BITS) - 1));
        let diagonals = [one.up_by((col - row) & last), one.up_by((col + row) & last)];
        Self { words: [row.of(0); 4], row: one.up_by(row), col: one.up_by(col & last), diagonals }
    }

    /// Adds the `cells` of the next row, which has this `bit`.
    #[inline(always)]
    fn push(&mut self, cells: V, bit: V) {
        let ([across, down, falling, rising], [right, left]) = (self.words, self.diagonals);
        self.words = [
            self.row.equals(bit).choose(cells, across),
            down + (bit & !(cells & self.col).is_zero()),
            falling | cells & right,
            rising | cells & left,
        ];
        self.diagonals = [right.turn_up(), left >> 1 | left << (V::BITS - 1)];
    }
}

impl<V: Vector> WordPerRow<V> {
    #[inline(always)]
    fn aim(&self, group: &[Sides<V>], actions: V) -> Aim<V> {
        let (size, one) = (self.rules.size(), actions.of(1));
        let width = actions.of(size.width().into());
        if self.rules.has_gravity() {
            let column = one.up_by(actions) & actions.is_below(width);
            let mut row = actions.of(size.height().into());
            for (index, &sides) in group.iter().enumerate() {
                row = (empty(sides) & column).is_zero().choose(row, row.of(index as u64));
            }
            return Aim { row, col: actions };
        }
        let number = actions.least(actions.of(size.area() as u64));
        let row = (number * number.of(self.reciprocal)) >> fraction_bits::<V>();
        Aim { row, col: number - row * width }
    }

    /// The lines through a cell, of one side's stones.
    #[inline(always)]
    fn stone_lines(&self, group: &[Sides<V>], aim: Aim<V>, side: usize) -> [V; 4] {
        let mut lines = Lines::through(aim);
        for (&sides, &bit) in group.iter().zip(&self.row_bits) {
            lines.push(stones(sides)[side], bit);
        }
        lines.words
    }

    /// See [`Job::run`].
    #[inline(always)]
    fn play(&self, group: &mut [Sides<V>], actions: V, seconds: u64) -> Events<u64> {
        let aim = self.aim(group, actions);
        let mut lines = Lines::through(aim);
        for (sides, &bit) in group.iter_mut().zip(&self.row_bits) {
            sides[0].prefetch_ahead();
            if size_of::<V>() >= CACHE_LINE {
                sides[1].prefetch_ahead();
            }
            let [own, other] = [sides[0] ^ lines.col & lines.row.equals(bit), sides[1]];
            *sides = [other, own];
            lines.push(stones([own, other])[0], bit);
        }
        let mut events = Events {
            // Flipping the mover's bit gives a stone of the mover's only on a cell that was empty.
            placed: (lines.words[0] & lines.col).nonzero_lanes(),
            line: self.line_lanes(group, aim, lines.words),
            ..Events::default()
        };
        // One row with an empty cell nearly always settles that the board is not full.
        if empty(group[group.len() / 2]).zero_lanes() != 0 {
            events.full = self.open_columns(group).zero_lanes();
        }
        if self.rules.allows_pass() {
            events.passed = (actions ^ actions.of(self.rules.size().area() as u64)).zero_lanes();
        }
        if fouls::has_any(self.rules) {
            let suspects = self.suspects(group, aim, lines.words, 0) & events.placed;
            let suspects = suspects & fouls::restricted(self.rules, seconds);
            if suspects != 0 {
                let [foul, tangled] = self.test(group, aim, seconds, suspects);
                (events.foul, events.placed) = (foul, events.placed & !tangled);
            }
        }
        events
    }

    /// After a move, the lanes in which the mover's `own` lines have a run that ends the game.
    #[inline(always)]
    fn line_lanes(&self, group: &[Sides<V>], aim: Aim<V>, own: [V; 4]) -> u64 {
        let (k, mut runs) = (u32::from(self.rules.k()), own);
        for &distance in &self.doublings {
            for runs in &mut runs {
                *runs = *runs & *runs >> distance;
            }
        }
        if self.rules.is_exact() {
            for way in 0..4 {
                runs[way] = exact(runs[way], [own[way] << 1, own[way] >> k]);
            }
        }
        if self.rules.is_blockable() && any(runs) != 0 {
            let other = self.stone_lines(group, aim, 0);
            for way in 0..4 {
                runs[way] = unblocked(runs[way], [other[way] << 1, other[way] >> k]);
            }
        }
        any(runs)
    }

    /// The lanes in which a stone on the cell has the shape of a foul, whether or not it is in its
    /// side's `own` lines yet.
    #[inline(never)]
    fn suspects(&self, group: &[Sides<V>], aim: Aim<V>, own: [V; 4], other_side: usize) -> u64 {
        vectorized!(aim.row.simd(), {
            let mut free = Lines::through(aim);
            for (sides, &bit) in group.iter().zip(&self.row_bits) {
                free.push(!sides[other_side], bit);
            }
            let mut points = Points::none(aim.row.simd());
            for (way, cell) in [free.col, free.row, free.col, free.col].into_iter().enumerate() {
                let spans = Spans::of(
                    #[inline(always)]
                    |steps| fouls::along(own[way] & !cell, steps),
                    #[inline(always)]
                    |steps| fouls::along(free.words[way], steps),
                );
                let threats = Threats::of(
                    #[inline(always)]
                    |steps| spans.along(steps),
                );
                points.add(threats.at(cell));
            }
            (points.sure_fouls(self.rules) | points.double_threes()).nonzero_lanes()
        })
    }

    /// After a move, the `suspects` whose stone is a foul, and those where that is too tangled to tell.
    #[cold]
    #[inline(never)]
    fn test(&self, group: &[Sides<V>], aim: Aim<V>, seconds: u64, suspects: u64) -> [u64; 2] {
        let (rules, mut stones, mut found) = (self.rules, Rows::new(self.rules.size()), [0; 2]);
        for lane in each_lane(suspects) {
            let mover = player(seconds, lane);
            Self::read(rules, (group, lane), mover.opponent(), &mut stones);
            let cell =
                rules.size().cell_from_top(aim.col.word(lane) as u16, aim.row.word(lane) as u16);
            let foul = rules.foul(&stones, mover, cell.expect("it was played"), renju::MAX_STEPS);
            found[usize::from(foul.is_err())] |= u64::from(foul != Ok(None)) << lane;
        }
        found
    }
}

impl<V: Vector> Layout<V> for WordPerRow<V> {
    const IS_ONE_WORD: bool = false;

    fn serves(rules: Rules) -> bool {
        let [width, height, k] =
            [rules.size().width(), rules.size().height(), rules.k()].map(u32::from);
        rules.uses_only(&[Exact, Blockable, Gravity, Misere, Stones, Renju, Omok])
            && width <= V::BITS
            && height.max(k) < V::BITS
    }

    fn new(simd: V::Simd, rules: Rules) -> Self {
        Self {
            rules,
            row_bits: (0..rules.size().height()).map(|row| V::splat(simd, 1 << row)).collect(),
            reciprocal: (1u64 << fraction_bits::<V>()).div_ceil(rules.size().width().into()),
            doublings: doublings(rules.k()).collect(),
        }
    }

    #[inline(always)]
    fn locate(rules: Rules, row: u16) -> (usize, u32) {
        (usize::from(rules.size().height() - 1 - row), 0)
    }

    fn with_play(&self, simd: V::Simd, job: impl Job<V>) {
        simd.vectorize(
            #[inline(always)]
            || {
                job.run::<false>(
                    #[inline(always)]
                    |group, actions, seconds| self.play(group, actions, seconds),
                )
            },
        )
    }

    #[inline(always)]
    fn open_columns(&self, group: &[Sides<V>]) -> V {
        let mut open = empty(group[0]);
        for &sides in group {
            open = open | empty(sides);
        }
        open
    }

    #[inline(always)]
    fn suspect_fouls(&self, group: &[Sides<V>], actions: V) -> u64 {
        let aim = self.aim(group, actions);
        self.suspects(group, aim, self.stone_lines(group, aim, 0), 1)
    }
}

/// With so many, a product with the reciprocal fits a word and divides every action exactly.
#[inline(always)]
fn fraction_bits<V: Vector>() -> u32 {
    V::BITS - V::BITS.ilog2()
}

#[inline(always)]
fn any<V: Vector>([across, down, falling, rising]: [V; 4]) -> u64 {
    (across | down | falling | rising).nonzero_lanes()
}
