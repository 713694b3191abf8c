//! The network in floating point, forwards and backwards. The engine's `weights.rs` draws it.

use crate::lessons::Lesson;
use kinarow_engine::tuning::{self, CEILING, HIDDEN, LANES, POOLING, ROWS, VIEW, Weights};
use std::array::from_fn;
use std::sync::LazyLock;

/// How much the choice of moves counts, beside the value.
const APPEAL_WEIGHT: f32 = 0.25;

static FLIPPED: LazyLock<[usize; ROWS]> = LazyLock::new(|| from_fn(tuning::flipped));

/// How far the network is off in one lesson. Each is 0 if the lesson does not teach it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Loss {
    /// The square of the error in the expected score.
    pub(crate) value: f32,
    /// Minus the logarithm of the chance that it gave to the chosen move.
    pub(crate) choice: f32,
}

/// Adds the lesson's gradient to `slope`. `cells` is scratch space.
#[allow(clippy::needless_range_loop, reason = "an iterator that is not inlined loses the vectors")]
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn learn(
    weights: &Weights,
    lesson: &Lesson,
    slope: &mut Weights,
    cells: &mut Vec<[f32; LANES]>,
) -> Loss {
    let (sight, flipped, mut loss) = (&lesson.sight, &*FLIPPED, Loss::default());
    let (head, head_slope) = (&weights.heads[sight.head], &mut slope.heads[sight.head]);
    let rows_by_cell = || {
        let mut rest = &sight.rows[..];
        sight.counts.iter().map(move |&count| rest.split_off(..count.into()).unwrap_or_default())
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
    sight.presence.iter().for_each(|&feature| add(&mut hidden, 1.0, &head.presence[feature]));
    for lane in 0..LANES {
        add(&mut hidden, sums[lane], &head.hidden[lane]);
    }
    let hidden = hidden.map(|unit| unit.max(0.0));

    let mut by_hidden = [0.0; HIDDEN];
    if let Some(value) = lesson.value {
        let error = 1.0 / (1.0 + (-dot(&hidden, &head.value)).exp()) - value;
        loss.value = error * error;
        add(&mut head_slope.value, error, &hidden);
        add(&mut by_hidden, error, &head.value);
    }
    let (mut taste, mut by_appeal) = (head.plain_taste, Vec::new());
    if let Some(choice) = lesson.choice {
        for unit in 0..HIDDEN {
            add(&mut taste, hidden[unit], &head.taste[unit]);
        }
        by_appeal.reserve(sight.choices.len());
        for (cell, (_, features)) in cells.iter().zip(&sight.choices) {
            let more: f32 = features.iter().map(|&feature| head.appeal[usize::from(feature)]).sum();
            by_appeal.push(dot(cell, &taste) + more);
        }
        loss.choice = into_errors(&mut by_appeal, choice);
        let mut by_taste = [0.0; LANES];
        for ((cell, (_, features)), &error) in cells.iter().zip(&sight.choices).zip(&by_appeal) {
            add(&mut by_taste, error, cell);
            features.iter().for_each(|&feature| head_slope.appeal[usize::from(feature)] += error);
        }
        add(&mut head_slope.plain_taste, 1.0, &by_taste);
        for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
            add(&mut head_slope.taste[unit], hidden[unit], &by_taste);
            by_hidden[unit] += dot(&by_taste, &head.taste[unit]);
        }
    }

    let by_hidden = from_fn(|unit| if hidden[unit] > 0.0 { by_hidden[unit] } else { 0.0 });
    sight
        .presence
        .iter()
        .for_each(|&feature| add(&mut head_slope.presence[feature], 1.0, &by_hidden));
    let mut by_any_cell = [0.0; LANES];
    for lane in 0..LANES {
        add(&mut head_slope.hidden[lane], sums[lane], &by_hidden);
        by_any_cell[lane] = POOLING * dot(&by_hidden, &head.hidden[lane]);
    }
    let mut by_bias = [0.0; VIEW];
    for (index, (cell, rows)) in cells.iter().zip(rows_by_cell()).enumerate() {
        let mut by_cell = by_any_cell;
        add(&mut by_cell, by_appeal.get(index).copied().unwrap_or(0.0), &taste);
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
            add(&mut slope.rows[usize::from(row)], 1.0, &own);
            add(&mut slope.rows[flipped[usize::from(row)]], 1.0, &other);
        }
    }
    add(&mut slope.bias, 1.0, &by_bias);
    loss
}

/// Turns the appeals into the loss's gradient by each, and returns the loss.
fn into_errors(appeals: &mut [f32], choice: usize) -> f32 {
    let top = appeals.iter().copied().fold(f32::MIN, f32::max);
    // Smaller shares would make numbers so tiny that the processor slows down.
    appeals.iter_mut().for_each(|appeal| *appeal = (*appeal - top).max(-25.0).exp());
    let total: f32 = appeals.iter().sum();
    let loss = -(appeals[choice] / total).ln();
    appeals[choice] -= total;
    appeals.iter_mut().for_each(|share| *share *= APPEAL_WEIGHT / total);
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
    use kinarow_engine::tuning::Probe;

    #[test]
    fn it_computes_what_the_engine_does() {
        let (weights, mut probe) = (Weights::trained(), Probe::new(&Grid::new(Rules::RENJU)));
        for name in "h8 i9 j9 a1 g10 h10 j8 k8 j7".split(' ') {
            probe.play(name.parse().unwrap());
            let value = Some(1.0 / (1.0 + (-probe.value()).exp()));
            let lesson = Lesson { sight: probe.sight().unwrap(), value, choice: None };
            let loss = learn(&weights, &lesson, &mut Weights::zero(), &mut Vec::new());
            assert!(loss.value.sqrt() < 0.02, "after {name}: {}", loss.value.sqrt());
        }
    }
}
