//! A node's policy in 16 bits a move. Most nodes are never searched below, so the softmax is put off
//! until one is.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8, u16x8, u32x4, u32x8};
use std::f32::consts::LOG2_E;

/// How unlikely a move is beside the likeliest: its weight is `2 ^ -(cost / 1024)`.
pub(crate) type Cost = u16;
/// The costs of eight moves. A policy is padded to a whole number of these.
pub(crate) type Costs = [Cost; 8];

/// A move that is illegal, has a node already, or is padding.
pub(crate) const ABSENT: Cost = Cost::MAX;
const STEPS_A_BIT: f32 = 1024.0;
const MOST_STEPS: f32 = (ABSENT - 1) as f32;
/// Adding this rounds a number, and leaves it in the low bits. Unlike `round`, that vectorises.
const ROUNDER: f32 = 12_582_912.0;

/// Appends the costs of the legal moves. It gives false if a logit is NaN or plus infinity.
#[inline(always)]
pub(crate) fn push_costs<S: Simd>(
    simd: S,
    logits: &[f32],
    mask: &[bool],
    policies: &mut Vec<Costs>,
) -> bool {
    // A loop over a few moves is all start and remainder. Two windows of four, which may overlap, are not.
    let moves = logits.len();
    if !(4..=8).contains(&moves) {
        return push_any_costs(logits, mask, policies);
    }
    let window = |start: usize| {
        let booleans = std::array::from_fn(|at| u8::from(mask[start..][..4][at]));
        (u32::from_le_bytes(booleans), &logits[start..][..4])
    };
    let [(first_bits, first), (last_bits, last)] = [window(0), window(moves - 4)];
    let bits = u32x4::splat(simd, first_bits).combine(u32x4::splat(simd, last_bits));
    let is_illegal =
        (bits & u32x8::block_splat([1, 1 << 8, 1 << 16, 1 << 24].simd_into(simd))).simd_eq(0);
    let logits = f32x4::from_slice(simd, first).combine(f32x4::from_slice(simd, last));
    let least = f32x8::splat(simd, f32::MIN);
    let most = is_illegal.select(least, logits.max(least)).reduce_max();
    let steps = ((most - logits) * (LOG2_E * STEPS_A_BIT)).min(MOST_STEPS);
    let rounded = is_illegal.select(f32x8::splat(simd, ABSENT.into()), steps) + ROUNDER;
    let (first, last) = rounded.bitcast::<u32x8<S>>().split();
    let (own, costs) = (first.narrow(last).to_array(), policies.push_mut([ABSENT; 8]));
    costs[..4].copy_from_slice(&own[..4]);
    costs[moves - 4..moves].copy_from_slice(&own[4..]);
    logits.simd_lt(f32::INFINITY).all_true()
}

#[inline(never)]
fn push_any_costs(logits: &[f32], mask: &[bool], policies: &mut Vec<Costs>) -> bool {
    let start = policies.len();
    policies.resize(start + logits.len().div_ceil(8), [ABSENT; 8]);
    dispatch!(Level::new(), _ => write_costs(logits, mask, policies[start..].as_flattened_mut()))
}

#[inline(always)]
fn write_costs(logits: &[f32], mask: &[bool], costs: &mut [Cost]) -> bool {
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

#[inline(always)]
fn weights<S: Simd>(simd: S, costs: &Costs) -> f32x8<S> {
    let mut weights = [0.0; 8];
    for lane in 0..8 {
        weights[lane] = weight(costs[lane]);
    }
    weights.simd_into(simd)
}

/// The priors of a whole policy.
pub(crate) fn priors(costs: &Costs) -> [f32; 8] {
    dispatch!(Level::new(), simd => {
        let weights = weights(simd, costs);
        (weights / weights.reduce_sum()).to_array()
    })
}

/// The number of moves, and the sum of their weights.
pub(crate) fn total(costs: &[Costs]) -> (u32, f32) {
    dispatch!(Level::new(), simd => {
        let mut sums = f32x8::splat(simd, 0.0);
        for costs in costs {
            sums += weights(simd, costs);
        }
        (costs.as_flattened().iter().map(|&cost| u32::from(cost != ABSENT)).sum(), sums.reduce_sum())
    })
}

/// The first of the likeliest moves.
pub(crate) fn likeliest(costs: &[Costs]) -> usize {
    dispatch!(Level::new(), simd => {
        let least = costs.as_flattened().iter().fold(ABSENT, |least, &cost| least.min(cost));
        for (index, &costs) in costs.iter().enumerate() {
            if let lanes @ 1.. = u16x8::simd_from(simd, costs).simd_eq(least).to_bitmask() {
                return 8 * index + lanes.trailing_zeros() as usize;
            }
        }
        0
    })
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
