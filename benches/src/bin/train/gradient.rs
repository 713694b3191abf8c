//! The network in floating point, forwards and backwards. The engine's `weights.rs` draws it.

use crate::samples::Sample;
use kinarow_engine::tuning::{self, CEILING, HIDDEN, LANES, POOLING, ROWS, VIEW, Weights};
use std::array::from_fn;
use std::sync::LazyLock;

/// How much the choice of moves counts, beside the value.
const POLICY_WEIGHT: f32 = 0.1;
/// The logits are fitted as if they were so much larger. A policy that learns from its own choices
/// grows too sure of them, and the search is stronger with a flatter one.
const SHARPNESS: f32 = 1.25;

static FLIPPED: LazyLock<[usize; ROWS]> = LazyLock::new(|| from_fn(tuning::flipped));

/// How far the network is off in one sample. Each is 0 if the sample has no target for it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Loss {
    /// The square of the error in the expected score.
    pub(crate) value: f32,
    /// Minus the logarithm of the chance that it gave to the chosen move.
    pub(crate) choice: f32,
}

/// Adds the sample's gradient to `gradient`. `cells` is scratch space.
#[allow(clippy::needless_range_loop, reason = "an iterator that is not inlined loses the vectors")]
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn backward(
    weights: &Weights,
    sample: &Sample,
    gradient: &mut Weights,
    cells: &mut Vec<[f32; LANES]>,
) -> Loss {
    let (inputs, flipped, mut loss) = (&sample.inputs, &*FLIPPED, Loss::default());
    let (head, head_gradient) = (&weights.heads[inputs.head], &mut gradient.heads[inputs.head]);
    let rows_by_cell = || {
        let mut rest = &inputs.rows[..];
        inputs.counts.iter().map(move |&count| rest.split_off(..count.into()).unwrap_or_default())
    };

    cells.clear();
    let mut sums = [0.0; LANES];
    for rows in rows_by_cell() {
        let [mut own, mut other] = [weights.bias; 2];
        for &row in rows {
            add(&mut own, 1.0, &weights.rows[usize::from(row)]);
            add(&mut other, 1.0, &weights.rows[flipped[usize::from(row)]]);
        }
        let mut cell = [0.0; LANES];
        for lane in 0..VIEW {
            (cell[lane], cell[VIEW + lane]) =
                (own[lane].clamp(0.0, CEILING), other[lane].clamp(0.0, CEILING));
        }
        add(&mut sums, POOLING, &cell);
        cells.push(cell);
    }
    let mut hidden = [0.0; HIDDEN];
    inputs.presence.iter().for_each(|&feature| add(&mut hidden, 1.0, &head.presence[feature]));
    for lane in 0..LANES {
        add(&mut hidden, sums[lane], &head.hidden[lane]);
    }
    let hidden = hidden.map(|unit| unit.max(0.0));

    let mut by_hidden = [0.0; HIDDEN];
    if let Some(value) = sample.value {
        let error = expected(dot(&hidden, &head.value)) - value;
        loss.value = error * error;
        add(&mut head_gradient.value, error, &hidden);
        add(&mut by_hidden, error, &head.value);
    }
    let (mut policy, mut by_logit) = (head.policy_bias, Vec::new());
    if let Some(choice) = sample.choice {
        for unit in 0..HIDDEN {
            add(&mut policy, hidden[unit], &head.policy[unit]);
        }
        by_logit.reserve(inputs.choices.len());
        for (cell, (_, features)) in cells.iter().zip(&inputs.choices) {
            let more: f32 =
                features.iter().map(|&feature| head.move_features[usize::from(feature)]).sum();
            by_logit.push(dot(cell, &policy) + more);
        }
        loss.choice = into_errors(&mut by_logit, choice);
        let mut by_policy = [0.0; LANES];
        for ((cell, (_, features)), &error) in cells.iter().zip(&inputs.choices).zip(&by_logit) {
            add(&mut by_policy, error, cell);
            features
                .iter()
                .for_each(|&feature| head_gradient.move_features[usize::from(feature)] += error);
        }
        add(&mut head_gradient.policy_bias, 1.0, &by_policy);
        for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
            add(&mut head_gradient.policy[unit], hidden[unit], &by_policy);
            by_hidden[unit] += dot(&by_policy, &head.policy[unit]);
        }
    }

    let by_hidden = from_fn(|unit| if hidden[unit] > 0.0 { by_hidden[unit] } else { 0.0 });
    inputs
        .presence
        .iter()
        .for_each(|&feature| add(&mut head_gradient.presence[feature], 1.0, &by_hidden));
    let mut by_any_cell = [0.0; LANES];
    for lane in 0..LANES {
        add(&mut head_gradient.hidden[lane], sums[lane], &by_hidden);
        by_any_cell[lane] = POOLING * dot(&by_hidden, &head.hidden[lane]);
    }
    let mut by_bias = [0.0; VIEW];
    for (index, (cell, rows)) in cells.iter().zip(rows_by_cell()).enumerate() {
        let mut by_cell = by_any_cell;
        add(&mut by_cell, by_logit.get(index).copied().unwrap_or(0.0), &policy);
        let passed = |lane: usize| {
            if (cell[lane] > 0.0) & (cell[lane] < CEILING) { by_cell[lane] } else { 0.0 }
        };
        let [mut own, mut other] = [[0.0; VIEW]; 2];
        for lane in 0..VIEW {
            (own[lane], other[lane]) = (passed(lane), passed(VIEW + lane));
        }
        add(&mut by_bias, 1.0, &own);
        add(&mut by_bias, 1.0, &other);
        for &row in rows {
            add(&mut gradient.rows[usize::from(row)], 1.0, &own);
            add(&mut gradient.rows[flipped[usize::from(row)]], 1.0, &other);
        }
    }
    add(&mut gradient.bias, 1.0, &by_bias);
    loss
}

/// The score that these log-odds promise. The system's `exp` could differ from one machine to the next.
pub(crate) fn expected(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

/// Turns the logits into the loss's gradient by each, and returns the loss.
fn into_errors(logits: &mut [f32], choice: usize) -> f32 {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    // Smaller shares would make numbers so tiny that the processor slows down.
    logits
        .iter_mut()
        .for_each(|logit| *logit = libm::expf((SHARPNESS * (*logit - top)).max(-25.0)));
    let total: f32 = logits.iter().sum();
    let loss = -(logits[choice] / total).ln();
    logits[choice] -= total;
    logits.iter_mut().for_each(|share| *share *= POLICY_WEIGHT * SHARPNESS / total);
    loss
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], factor: f32, more: &[f32; N]) {
    for lane in 0..N {
        sum[lane] += factor * more[lane];
    }
}

#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut parts = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for part in 0..16 {
            parts[part] += a[part] * b[part];
        }
    }
    (0..4).map(|part| parts[part] + parts[part + 4] + (parts[part + 8] + parts[part + 12])).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use kinarow_core::{Grid, Rules};
    use kinarow_engine::Model;
    use kinarow_engine::tuning::{Probe, Tables};

    #[test]
    fn it_computes_what_the_engine_does() {
        let tables = Tables::new(Rules::RENJU, &Model::default());
        let (weights, mut probe) =
            (Weights::of(&Model::default()), Probe::new(&tables, &Grid::new(Rules::RENJU)));
        for name in "h8 i9 j9 a1 g10 h10 j8 k8 j7".split(' ') {
            probe.play(name.parse().unwrap());
            let value = Some(expected(probe.value()));
            let sample = Sample { inputs: probe.inputs().unwrap(), value, choice: None };
            let loss = backward(&weights, &sample, &mut Weights::zero(), &mut Vec::new());
            assert!(loss.value.sqrt() < 0.02, "after {name}: {}", loss.value.sqrt());
        }
    }
}
