//! The network in play. As in NNUE, a move updates an accumulator: only the cells in its reach, and
//! only when an evaluation is needed.
//!
//! The loops are plain, and are compiled once for each width of vector. They sum in a fixed order,
//! so every processor gets the same numbers.

use super::change::Change;
use super::features::{self, POLICY_FEATURES, ROWS};
use super::point::{POINTS, Point};
use super::weights::{self, CEILING, HIDDEN, Head, LANES, POOLING, UNIT, VIEW, Weights};
use kinarow_core::{Player, Rules};
use multiversion::multiversion;

/// The integer that stands for 1 in a cell's numbers. At the ceiling, the change in the 41 cells
/// that a move reaches still fits 16 bits.
const ONE: i16 = 256;

/// A cell as black sees it, and then as white does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Lanes([i16; LANES]);

/// Those of all empty cells, clipped and added up.
type Sums = [i32; LANES];

impl Lanes {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn zip(&self, other: &Self, join: impl Fn(i16, i16) -> i16) -> Self {
        Self(std::array::from_fn(|lane| join(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    fn clipped(&self) -> Self {
        Self(self.0.map(clip))
    }
}

#[inline(always)]
fn clip(lane: i16) -> i16 {
    lane.clamp(0, CEILING as i16 * ONE)
}

/// The weights, laid out for play under one rule.
pub(super) struct Network {
    rows: Box<[Lanes]>,
    bias: Lanes,
    /// By side to move, with their lanes in the order of the colours.
    heads: Box<[Head; 2]>,
    /// By side to move, in [`UNIT`]s.
    pub(super) move_features: [[i32; POLICY_FEATURES]; 2],
}

impl Network {
    pub(super) fn new(rules: Rules, weights: &Weights) -> Self {
        let lanes = |views: [&[f32; VIEW]; 2]| {
            let weight = |lane: usize| views[lane / VIEW][lane % VIEW];
            Lanes(std::array::from_fn(|lane| (weight(lane) * f32::from(ONE)).round() as i16))
        };
        let row = |row| match features::is_blank(row) {
            true => Lanes::ZERO,
            false => lanes([&weights.rows[row], &weights.rows[features::flipped(row)]]),
        };
        let rows = (0..ROWS).map(row).collect();
        let mut heads = Player::ALL.map(|mover| weights.heads[weights::head_index(rules, mover)]);
        let white = &mut heads[Player::Second];
        white.hidden.rotate_left(VIEW);
        white
            .policy
            .iter_mut()
            .chain([&mut white.policy_bias])
            .for_each(|row| row.rotate_left(VIEW));
        let move_features = heads
            .each_ref()
            .map(|head| head.move_features.map(|weight| (weight * UNIT as f32) as i32));
        Self { rows, bias: lanes([&weights.bias; 2]), heads: heads.into(), move_features }
    }
}

/// What the network makes of a whole position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Evaluation {
    hidden: [f32; HIDDEN],
    /// The log-odds that the side to move wins.
    pub(super) value: f32,
}

/// The numbers of each empty cell, after the moves that have been [applied](Self::apply). A move is
/// given as its changes, of which the first is that of the stone's own cell.
pub(super) struct Accumulator<'a> {
    network: &'a Network,
    cells: Box<[Lanes]>,
    sums: Sums,
    /// For each move: the sums before it, and the length that `replaced` had.
    history: Vec<(Sums, usize)>,
    /// Cells as they were before a move changed them.
    replaced: Vec<(Point, Lanes)>,
}

impl<'a> Accumulator<'a> {
    /// From each empty cell, with the rows that it sees.
    pub(super) fn new(
        network: &'a Network,
        empty: impl Iterator<Item = (Point, impl Iterator<Item = usize>)>,
    ) -> Self {
        let (mut cells, mut sums) = (vec![Lanes::ZERO; POINTS].into_boxed_slice(), [0; LANES]);
        for (point, rows) in empty {
            let add = |sum: Lanes, row: usize| sum.zip(&network.rows[row], i16::wrapping_add);
            cells[point.index()] = rows.fold(network.bias, add);
            sums = widen(&sums, &cells[point.index()].clipped());
        }
        Self { network, cells, sums, history: Vec::new(), replaced: Vec::new() }
    }

    /// How many moves have been applied.
    pub(super) fn applied(&self) -> usize {
        self.history.len()
    }

    pub(super) fn apply(&mut self, changes: &[Change]) {
        self.history.push((self.sums, self.replaced.len()));
        self.sums = sums_after::<true>(self, changes);
    }

    pub(super) fn undo(&mut self) {
        let Some((sums, kept)) = self.history.pop() else { return };
        self.sums = sums;
        restore(&mut self.cells, &self.replaced[kept..]);
        self.replaced.truncate(kept);
    }

    /// The evaluation after one more move, if any. Most positions are leaves, so it is not applied.
    pub(super) fn evaluation(
        &mut self,
        changes: &[Change],
        mover: Player,
        presence: [usize; 2],
    ) -> Evaluation {
        let sums = sums_after::<false>(self, changes);
        evaluation(&self.network.heads[mover], &sums, presence)
    }

    /// Calls `visit` with each of these points, and the network's part of its policy logit in [`UNIT`]s.
    pub(super) fn logits(
        &self,
        (mover, evaluation): (Player, &Evaluation),
        points: impl Iterator<Item = Point>,
        visit: impl FnMut(Point, i32),
    ) {
        logits(&self.network.heads[mover], evaluation, &self.cells, points, visit);
    }
}

#[inline(always)]
fn widen(sums: &Sums, more: &Lanes) -> Sums {
    std::array::from_fn(|lane| sums[lane] + i32::from(more.0[lane]))
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn sums_after<const APPLIES: bool>(state: &mut Accumulator, changes: &[Change]) -> Sums {
    let Some((stone, neighbours)) = changes.split_first() else { return state.sums };
    let (rows, cells) = (&state.network.rows[..ROWS], &mut state.cells[..POINTS]);
    let mut gain = Lanes::ZERO.zip(&cells[stone.point.index()].clipped(), i16::wrapping_sub);
    for &Change { point, rays, shapes, .. } in neighbours {
        let old = cells[point.index()];
        let row = |row: u16| &rows[usize::from(row)];
        let parts = [(row(rays[0]), row(rays[1])), (row(shapes[0]), row(shapes[1]))];
        let mut new = Lanes::ZERO;
        // One loop for it all: WebAssembly would run one for each step, through memory.
        for lane in 0..LANES {
            let exchange = |sum: i16, (from, to): (&Lanes, &Lanes)| {
                sum.wrapping_sub(from.0[lane]).wrapping_add(to.0[lane])
            };
            new.0[lane] = exchange(exchange(old.0[lane], parts[0]), parts[1]);
            gain.0[lane] = gain.0[lane].wrapping_add(clip(new.0[lane]) - clip(old.0[lane]));
        }
        if APPLIES {
            state.replaced.push((point, old));
            cells[point.index()] = new;
        }
    }
    widen(&state.sums, &gain)
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn restore(cells: &mut [Lanes], replaced: &[(Point, Lanes)]) {
    for (point, lanes) in replaced {
        cells[point.index()] = *lanes;
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn evaluation(head: &Head, sums: &Sums, presence: [usize; 2]) -> Evaluation {
    let inputs = sums.map(|sum| sum as f32 * (POOLING / f32::from(ONE)));
    // Two running sums need not wait for each other.
    let mut halves = presence.map(|feature| head.presence[feature]);
    for lane in 0..VIEW {
        add_scaled(&mut halves[0], inputs[lane], &head.hidden[lane]);
        add_scaled(&mut halves[1], inputs[VIEW + lane], &head.hidden[VIEW + lane]);
    }
    // In WebAssembly, `max` is a call.
    let rectified = |sum: f32| if sum > 0.0 { sum } else { 0.0 };
    let hidden: [f32; HIDDEN] =
        std::array::from_fn(|unit| rectified(halves[0][unit] + halves[1][unit]));
    let mut parts = [0.0; 8];
    for (units, weights) in hidden.as_chunks::<8>().0.iter().zip(head.value.as_chunks::<8>().0) {
        parts = std::array::from_fn(|part| parts[part] + units[part] * weights[part]);
    }
    Evaluation { hidden, value: parts.iter().sum() }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn logits<P: Iterator<Item = Point>, V: FnMut(Point, i32)>(
    head: &Head,
    evaluation: &Evaluation,
    cells: &[Lanes],
    points: P,
    mut visit: V,
) {
    // A hidden unit that is 0 adds nothing.
    let (mut active, mut count) = ([0; HIDDEN], 0);
    for unit in 0..HIDDEN {
        active[count % HIDDEN] = unit;
        count += usize::from(evaluation.hidden[unit] > 0.0);
    }
    let mut policy = head.policy_bias;
    // A half at a time fits the registers of the narrowest vectors.
    for (view, half) in policy.as_chunks_mut::<VIEW>().0.iter_mut().enumerate() {
        let mut sums = *half;
        for &unit in &active[..count] {
            add_scaled(&mut sums, evaluation.hidden[unit], &head.policy[unit].as_chunks().0[view]);
        }
        *half = sums;
    }
    // Adding this leaves a small number, rounded, in the low bits. A cast would not be vectorized.
    const ROUNDER: f32 = (3 << 22) as f32;
    let policy =
        policy.map(|lane| (lane.clamp(-15.0, 15.0) * UNIT as f32 + ROUNDER).to_bits() as i16);
    for point in points {
        visit(point, clipped_dot(&cells[..POINTS][point.index()], &policy) / i32::from(ONE));
    }
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline(always)]
fn clipped_dot(lanes: &Lanes, weights: &[i16; LANES]) -> i32 {
    let pairs = lanes.0.iter().zip(weights);
    pairs.map(|(&lane, &weight)| i32::from(clip(lane)) * i32::from(weight)).sum()
}

/// The compiler does not find WebAssembly's instruction for this.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn clipped_dot(lanes: &Lanes, weights: &[i16; LANES]) -> i32 {
    use std::arch::wasm32::*;
    let vector = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
    let (floor, ceiling, mut sum) = (i16x8_splat(0), i16x8_splat(clip(i16::MAX)), i32x4_splat(0));
    for (lanes, weights) in lanes.0.as_chunks().0.iter().zip(weights.as_chunks().0) {
        let clipped = i16x8_min(i16x8_max(vector(lanes), floor), ceiling);
        sum = i32x4_add(sum, i32x4_dot_i16x8(clipped, vector(weights)));
    }
    let low = i32x4_extract_lane::<0>(sum) + i32x4_extract_lane::<1>(sum);
    low + i32x4_extract_lane::<2>(sum) + i32x4_extract_lane::<3>(sum)
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], factor: f32, more: &[f32; N]) {
    for lane in 0..N {
        sum[lane] += factor * more[lane];
    }
}
