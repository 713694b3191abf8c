//! A whole board in one word.
//!
//! Without gravity a cell's bit is its action. With it the bottom row comes first, so that a stone
//! lands on the lowest set bit of its column.
//!
//! ```text
//! 0 1  2  3      under gravity    8 9 10 11
//! 4 5  6  7                       4 5  6  7
//! 8 9 10 11                       0 1  2  3
//! ```

use super::layout::{Job, Layout, Sides, doublings, empty, exact, stones, unblocked};
use super::status::Events;
use super::vector::{Vector, low_bits};
use crate::expand::Shuffle;
use fearless_simd::Simd;
use kinarow_core::RuleWord::{Blockable, Exact, Gravity, Misere, Stones, Wrap};
use kinarow_core::{Cell, Direction, Rules};
use std::cmp::Reverse;

#[derive(Clone)]
pub(super) struct Packed<V> {
    rules: Rules,
    actions: Actions<V>,
    runs: Runs<V>,
    /// For as many games as fill 64 bits.
    shuffles: [Shuffle; 2],
}

#[derive(Clone, Copy)]
struct Actions<V> {
    count: V,
    /// The cells that action 0 may fill.
    first: V,
}

#[derive(Clone)]
enum Runs<V> {
    Few(FewSpans),
    UpToFour(PlainRuns<V, 2>),
    UpToEight(PlainRuns<V, 3>),
    /// The directions that have room for a run.
    Other(Vec<Way<V>>),
}

/// Up to eight spans on up to twelve cells, as in tic-tac-toe, with no gravity and where every run counts. For the stones on
/// each four cells, a table has a bit for each span that lacks none of those cells.
#[derive(Clone, Copy)]
struct FewSpans([[u8; 16]; 3]);

impl FewSpans {
    fn new(rules: Rules) -> Option<Self> {
        if !rules.uses_only(&[Misere, Stones, Wrap]) || rules.size().area() > 12 {
            return None;
        }
        let mut tables = [[0; 16]; 3];
        let spans =
            rules.size().cells().flat_map(|cell| Direction::ALL.map(|way| rules.span(cell, way)));
        for (index, span) in spans.flatten().enumerate() {
            let (flag, cells) = (
                1u8.checked_shl(index as u32)?,
                span.fold(0, |cells, cell| cells | 1 << bit(rules, cell)),
            );
            for (table, shift) in tables.iter_mut().zip([0, 4, 8]) {
                (0..16)
                    .filter(|own| cells >> shift & 15 & !own == 0)
                    .for_each(|own: usize| table[own] |= flag);
            }
        }
        Some(Self(tables))
    }

    /// A bit for each span that is full.
    #[inline(always)]
    fn lines<V: Vector>(&self, own: V) -> V {
        let ([low, middle, high], four_cells) = (self.0, own.of(15));
        (own & four_cells).look_up(low)
            & (own >> 4 & four_cells).look_up(middle)
            & (own >> 8).look_up(high)
    }
}

/// Every run counts and none crosses a seam, so a step is a plain shift.
#[derive(Clone, Copy)]
struct PlainRuns<V, const DOUBLINGS: usize> {
    /// For each direction, the shift of each doubling, the longest first.
    shifts: [[u32; DOUBLINGS]; 4],
    /// The cells from which the first shift crosses no edge. The later ones stay within its reach, so
    /// they cross none either.
    starts: [V; 4],
}

#[derive(Clone)]
struct Way<V> {
    doublings: Vec<Look<V>>,
    /// From the start of a run, to the cells just before and after it.
    ends: [Look<V>; 2],
}

/// Shows each cell what lies some steps on from it. A seam cuts the board into pieces, each with its
/// own shifts down and up.
#[derive(Clone)]
struct Look<V>(Vec<(V, [u32; 2])>);

impl<V: Vector> Look<V> {
    fn new(simd: V::Simd, rules: Rules, direction: Direction, steps: i32) -> Self {
        let mut pieces: Vec<(u64, [u32; 2])> = Vec::new();
        for cell in rules.size().cells() {
            let Some(seen) = rules.step(cell, direction, steps) else { continue };
            let (from, to) = (bit(rules, cell), bit(rules, seen));
            let shifts = [to.saturating_sub(from), from.saturating_sub(to)];
            match pieces.iter_mut().find(|piece| piece.1 == shifts) {
                Some((cells, _)) => *cells |= 1 << from,
                None => pieces.push((1 << from, shifts)),
            }
        }
        Self(pieces.into_iter().map(|(cells, shifts)| (V::splat(simd, cells), shifts)).collect())
    }

    #[inline(always)]
    fn at(&self, set: V) -> V {
        let mut seen = set.of(0);
        for &(cells, [down, up]) in &self.0 {
            seen = seen | set >> down << up & cells;
        }
        seen
    }
}

impl<V: Vector, const DOUBLINGS: usize> PlainRuns<V, DOUBLINGS> {
    fn new(simd: V::Simd, rules: Rules) -> Option<Self> {
        let k = rules.k();
        if !rules.uses_only(&[Gravity, Misere, Stones]) || k > 1 << DOUBLINGS {
            return None;
        }
        let mut distances = Vec::from_iter(doublings(k));
        distances.sort_unstable_by_key(|&steps| Reverse(steps));
        let (mut starts, mut shifts) = ([0; 4], [[0; DOUBLINGS]; 4]);
        for (way, direction) in Direction::ALL.into_iter().enumerate() {
            let longest = distances.first().copied().unwrap_or(0);
            let ends = |cell| {
                Some(
                    [cell, rules.step(cell, direction, longest as i32)?].map(|end| bit(rules, end)),
                )
            };
            for [from, to] in rules.size().cells().filter_map(ends) {
                starts[way] |= 1 << from.min(to);
                for (shift, steps) in shifts[way].iter_mut().zip(&distances) {
                    *shift = from.abs_diff(to) / longest * steps;
                }
            }
        }
        Some(Self { starts: starts.map(|bits| V::splat(simd, bits)), shifts })
    }

    /// A cell of each run that ends the game.
    #[inline(always)]
    fn lines(&self, own: V) -> V {
        let mut lines = own.of(0);
        for way in 0..4 {
            let mut runs = own & own >> self.shifts[way][0] & self.starts[way];
            for &shift in &self.shifts[way][1..] {
                runs = runs & runs >> shift;
            }
            lines = lines | runs;
        }
        lines
    }
}

impl<V: Vector> Way<V> {
    fn new(simd: V::Simd, rules: Rules, direction: Direction) -> Option<Self> {
        rules.size().cells().find_map(|cell| rules.span(cell, direction).map(drop))?;
        let (k, look) = (rules.k(), |steps| Look::new(simd, rules, direction, steps));
        // A run that fills its ring has no ends.
        let has_ends = rules.ring(direction) != Some(k.into());
        Some(Self {
            doublings: doublings(k).map(|steps| look(steps as i32)).collect(),
            ends: [-1, k.into()].map(|steps| if has_ends { look(steps) } else { Look(Vec::new()) }),
        })
    }

    /// A cell of each run that ends the game.
    #[inline(always)]
    fn lines(ways: &[Self], rules: Rules, [own, other]: [V; 2]) -> V {
        let mut lines = own.of(0);
        for Self { doublings, ends: [before, after] } in ways {
            let mut runs = own;
            for look in doublings {
                runs = runs & look.at(runs);
            }
            if rules.is_exact() {
                runs = exact(runs, [before.at(own), after.at(own)]);
            }
            if rules.is_blockable() {
                runs = unblocked(runs, [before.at(other), after.at(other)]);
            }
            lines = lines | runs;
        }
        lines
    }
}

impl<V: Vector> Actions<V> {
    /// The empty cells that an action may fill, and the lowest of them.
    #[inline(always)]
    fn stone(self, actions: V, empty: V) -> [V; 2] {
        let open = self.first.up_by(actions) & actions.is_below(self.count) & empty;
        [open, open & (open.of(0) - open)]
    }

    #[inline(always)]
    fn play(self, simd: V::Simd, job: impl Job<V>, lines: impl Fn([V; 2]) -> V) {
        play(
            simd,
            job,
            #[inline(always)]
            move |actions, empty| self.stone(actions, empty),
            lines,
        );
    }
}

/// [`Actions::stone`] with no gravity, on a board that leaves the top bit to the actions that are too large.
#[inline(always)]
fn plain_stone<V: Vector>(actions: V, empty: V) -> [V; 2] {
    [actions.of(1).up_by(actions.least(actions.of(u64::from(V::BITS) - 1))) & empty; 2]
}

/// Runs a job, where `stone` is as [`Actions::stone`], and `lines` finds the runs
/// that end the game among each side's stones.
#[inline(always)]
fn play<V: Vector>(
    simd: V::Simd,
    job: impl Job<V>,
    stone: impl Fn(V, V) -> [V; 2],
    lines: impl Fn([V; 2]) -> V,
) {
    simd.vectorize(
        #[inline(always)]
        move || {
            job.run::<true>(
                #[inline(always)]
                move |group, actions, _| {
                    let [own, other] = group[0];
                    let [open, stone] = stone(actions, empty([own, other]));
                    group[0] = [other, own | stone];
                    Events {
                        placed: open.nonzero_lanes(),
                        line: lines(stones([own | stone, other])).nonzero_lanes(),
                        full: empty([own | stone, other]).zero_lanes(),
                        ..Events::default()
                    }
                },
            )
        },
    )
}

impl<V: Vector> Layout<V> for Packed<V> {
    const IS_ONE_WORD: bool = true;

    fn serves(rules: Rules) -> bool {
        rules.uses_only(&[Exact, Blockable, Gravity, Misere, Stones, Wrap])
            && rules.size().area() <= V::BITS as usize
    }

    fn new(simd: V::Simd, rules: Rules) -> Self {
        let rows = if rules.has_gravity() { rules.size().height() } else { 1 };
        let column = (0..rows).fold(0, |bits, row| bits | 1 << (row * rules.size().width()));
        let actions = Actions {
            count: V::splat(simd, rules.action_count().into()),
            first: V::splat(simd, column),
        };
        let ways =
            || Direction::ALL.into_iter().filter_map(|way| Way::new(simd, rules, way)).collect();
        let runs = (FewSpans::new(rules).map(Runs::Few))
            .or_else(|| PlainRuns::new(simd, rules).map(Runs::UpToFour))
            .or_else(|| PlainRuns::new(simd, rules).map(Runs::UpToEight))
            .unwrap_or_else(|| Runs::Other(ways()));
        let (size, games) = (rules.size(), (0..64).step_by(V::BITS as usize));
        let cells = (0..size.height())
            .rev()
            .flat_map(|row| (0..size.width()).map(move |col| bit(rules, Cell { col, row })));
        let observed = games
            .clone()
            .flat_map(|game| cells.clone().flat_map(move |cell| [game + cell, 64 + game + cell]));
        let masked = games.flat_map(|game| game..game + rules.action_count());
        Self { rules, actions, runs, shuffles: [Shuffle::new(observed), Shuffle::new(masked)] }
    }

    #[inline(always)]
    fn locate(rules: Rules, row: u16) -> (usize, u32) {
        (0, bit(rules, Cell::new(0, row)))
    }

    #[allow(clippy::redundant_closure, reason = "a function that is passed on is not inlined")]
    fn with_play(&self, simd: V::Simd, job: impl Job<V>) {
        let (rules, actions) = (self.rules, self.actions);
        match self.runs {
            Runs::Few(_) if const { V::BITS > 16 } => {
                unreachable!("twelve cells fit the narrowest word")
            }
            Runs::Few(spans) => play(
                simd,
                job,
                #[inline(always)]
                |actions: V, empty| plain_stone(actions, empty),
                #[inline(always)]
                move |[own, _]| spans.lines(own),
            ),
            Runs::UpToFour(runs) => actions.play(
                simd,
                job,
                #[inline(always)]
                move |[own, _]| runs.lines(own),
            ),
            Runs::UpToEight(runs) => actions.play(
                simd,
                job,
                #[inline(always)]
                move |[own, _]| runs.lines(own),
            ),
            Runs::Other(ref ways) => actions.play(
                simd,
                job,
                #[inline(always)]
                move |stones| Way::lines(ways, rules, stones),
            ),
        }
    }

    #[inline(always)]
    fn open_columns(&self, group: &[Sides<V>]) -> V {
        let (size, mut open) = (self.rules.size(), empty(group[0]));
        let mut shift = u32::from(size.width());
        while shift < size.area() as u32 {
            (open, shift) = (open | open >> shift, 2 * shift);
        }
        open & open.of(low_bits(size.width().into()))
    }

    fn shuffles(&self) -> [&Shuffle; 2] {
        self.shuffles.each_ref()
    }
}

#[inline(always)]
fn bit(rules: Rules, Cell { col, row }: Cell) -> u32 {
    let rows_before = if rules.has_gravity() { row } else { rules.size().height() - 1 - row };
    u32::from(rows_before * rules.size().width() + col)
}
