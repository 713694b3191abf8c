//! A node's policy in 16 bits a move. Most nodes are never searched below, so the softmax is put off
//! until one is.

use multiversion::multiversion;
use std::f32::consts::LOG2_E;
use wide::f32x8;

/// How unlikely a move is beside the likeliest: its weight is `2 ^ -(cost / 1024)`.
pub(crate) type Cost = u16;

/// A move that is illegal, or has a node already.
pub(crate) const ABSENT: Cost = Cost::MAX;
const STEPS_A_BIT: f32 = 1024.0;
const MOST_STEPS: f32 = (ABSENT - 1) as f32;
/// Adding this rounds a number, and leaves it in the low bits. Unlike `round`, that vectorises.
const ROUNDER: f32 = 12_582_912.0;

/// Writes the costs of the legal moves. It gives false if a logit is NaN or plus infinity.
#[inline(always)]
pub(crate) fn write_costs(logits: &[f32], mask: &[bool], costs: &mut [Cost]) -> bool {
    // A loop over a few moves is all start and remainder. Two windows of four, which may overlap, are not.
    if costs.len() <= 8
        && let Some(logits) = ends(logits)
        && let Some(mask) = ends(mask)
    {
        let is_legal =
            f32x8::from(mask.map(|is_legal| f32::from_bits(u32::from(is_legal).wrapping_neg())));
        let logits = f32x8::from(logits);
        let most = is_legal.select(logits, f32x8::splat(f32::MIN)).fast_reduce_max().max(f32::MIN);
        let steps =
            ((f32x8::splat(most) - logits) * (LOG2_E * STEPS_A_BIT)).fast_min(MOST_STEPS.into());
        let rounded = is_legal.select(steps, f32::from(ABSENT).into()) + ROUNDER;
        let (own, last) = (rounded.to_array().map(|bits| bits.to_bits() as Cost), costs.len() - 4);
        costs[..4].copy_from_slice(&own[..4]);
        costs[last..].copy_from_slice(&own[4..]);
        return logits.simd_lt(f32x8::splat(f32::INFINITY)).all();
    }
    write_any_costs(logits, mask, costs)
}

/// The first four values and the last four.
#[inline(always)]
fn ends<T: Copy>(values: &[T]) -> Option<[T; 8]> {
    let (&[a, b, c, d], &[e, f, g, h]) = (values.first_chunk()?, values.last_chunk()?);
    Some([a, b, c, d, e, f, g, h])
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn write_any_costs(logits: &[f32], mask: &[bool], costs: &mut [Cost]) -> bool {
    // Integers in the order of the floats, and back. Only their maximum vectorises.
    let ordered = |bits: i32| bits ^ (bits >> 31 & i32::MAX);
    let (least, mut are_valid) = (ordered(f32::MIN.to_bits() as i32), true);
    let mut most = least;
    for (&logit, &is_legal) in logits.iter().zip(mask) {
        are_valid &= logit < f32::INFINITY;
        most = most.max(if is_legal { ordered(logit.to_bits() as i32) } else { least });
    }
    let most = f32::from_bits(ordered(most) as u32);
    for ((cost, &logit), &is_legal) in costs.iter_mut().zip(logits).zip(mask) {
        *cost = if is_legal { rounded((most - logit) * (LOG2_E * STEPS_A_BIT)) } else { ABSENT };
    }
    are_valid
}

#[inline(always)]
fn rounded(steps: f32) -> Cost {
    (if steps < MOST_STEPS { steps } else { MOST_STEPS } + ROUNDER).to_bits() as Cost
}

/// The cost of a weight up to 1.
pub(crate) fn cost(weight: f32) -> Cost {
    rounded((-weight.log2() * STEPS_A_BIT).max(0.0))
}

/// It is 0 only for an absent move.
#[inline(always)]
pub(crate) fn weight(cost: Cost) -> f32 {
    let weight = exp2(f32::from(cost) * (-1.0 / STEPS_A_BIT));
    if cost == ABSENT { 0.0 } else { weight }
}

/// The number of moves, and the sum of their weights.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn total(costs: &[Cost]) -> (u32, f32) {
    let ((whole, rest), mut last, mut sums) = (costs.as_chunks(), [ABSENT; 16], [0.0; 16]);
    last[..rest.len()].copy_from_slice(rest);
    for chunk in whole.iter().chain([&last]) {
        for lane in 0..16 {
            sums[lane] += weight(chunk[lane]);
        }
    }
    (costs.iter().map(|&cost| u32::from(cost != ABSENT)).sum(), sums.iter().sum())
}

/// The first of the likeliest moves.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn likeliest(costs: &[Cost]) -> usize {
    let mut best = (u32::MAX, 0);
    for (index, chunk) in costs.chunks(1 << 16).enumerate() {
        let mut least = u32::MAX;
        for (place, &cost) in (0..chunk.len() as u32).zip(chunk) {
            least = least.min(u32::from(cost) << 16 | place);
        }
        best = best.min((least >> 16, index << 16 | usize::from(least as u16)));
    }
    best.1
}

/// `2 ^ x` for `x` from -126 to 0, to seven digits. It vectorises, and is the same on every processor.
#[inline(always)]
pub(crate) fn exp2(x: f32) -> f32 {
    let whole = x + ROUNDER;
    let part = x - (whole - ROUNDER);
    // Taylor's series of 2 ^ part, which is within a half of 0.
    let terms = [1.333_355_8e-3, 9.618_129e-3, 5.550_411e-2, 0.240_226_5, 1.0 / LOG2_E, 1.0];
    let power = terms.iter().fold(1.540_353e-4, |sum: f32, term| sum * part + term);
    f32::from_bits(power.to_bits().wrapping_add(whole.to_bits() << 23))
}
