//! Gradient descent, by Adam.

use crate::gradient;
use crate::samples::Sample;
use kinarow_engine::tuning::Weights;
use rayon::prelude::*;

const BATCH: usize = 512;
/// The threads share a batch in so many parts, however many they are, so that its sums are the same.
const PARTS: usize = 4;
/// The first step size. It falls in a straight line to 0.
const RATE: f32 = 0.005;
/// Draws each weight towards 0, so that what is seldom seen counts for little.
const DECAY: f32 = 0.02;
/// No weight goes past this, so that a cell's thirteen parts fit the engine's integers.
const MOST: f32 = 8.0;

pub(crate) fn random_weights(rng: &mut fastrand::Rng) -> Box<Weights> {
    let mut weights = Weights::zero();
    weights.as_mut_slice().fill_with(|| 0.2 * (rng.f32() - 0.5));
    weights
}

pub(crate) fn fit(
    weights: &mut Weights,
    samples: &mut [&Sample],
    epochs: usize,
    rng: &mut fastrand::Rng,
) {
    let [mut mean, mut square] = [(); 2].map(|()| Weights::zero());
    let mut parts = [(); PARTS].map(|()| (Weights::zero(), Vec::new()));
    let (steps, mut step) = (epochs * samples.len().div_ceil(BATCH), 0);
    for _ in 0..epochs {
        rng.shuffle(samples);
        for batch in samples.chunks(BATCH) {
            let shares = batch.par_chunks(BATCH / PARTS).zip(&mut parts);
            shares.for_each(|(share, (gradient, cells))| {
                share
                    .iter()
                    .for_each(|sample| _ = gradient::backward(weights, sample, gradient, cells));
            });
            let [(gradient, _), others @ ..] = &mut parts;
            for (other, _) in others {
                for (sum, more) in gradient.as_mut_slice().iter_mut().zip(other.as_mut_slice()) {
                    *sum += std::mem::take(more);
                }
            }
            step += 1;
            // The first steps are small, since the size of the gradients is not known yet.
            let rate = RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / 500.0).min(1.0);
            let averages = mean.as_mut_slice().iter_mut().zip(square.as_mut_slice());
            let all = weights.as_mut_slice().iter_mut().zip(gradient.as_mut_slice()).zip(averages);
            for ((weight, gradient), (mean, square)) in all {
                // The small constant keeps the averages clear of the slow, tiny numbers.
                let gradient = std::mem::take(gradient) + 1e-12;
                *mean += 0.1 * (gradient - *mean);
                *square += 0.002 * (gradient * gradient - *square);
                let change = *mean / (square.sqrt() + 1e-3) + DECAY * *weight;
                *weight = (*weight - rate * change).clamp(-MOST, MOST);
            }
            weights.bias = weights.bias.map(|bias| bias.min(0.0));
        }
    }
}

pub(crate) fn test(weights: &Weights, samples: &[Sample]) -> String {
    let (mut gradient, mut cells, mut sums) = (Weights::zero(), Vec::new(), [0.0; 2]);
    for sample in samples {
        let loss = gradient::backward(weights, sample, &mut gradient, &mut cells);
        sums = [sums[0] + f64::from(loss.value), sums[1] + f64::from(loss.choice)];
    }
    let values = samples.iter().filter(|sample| sample.value.is_some()).count() as f64;
    let choices = samples.iter().filter(|sample| sample.choice.is_some()).count() as f64;
    let errors = [
        (values > 0.0).then(|| format!("value error {:.4}", (sums[0] / values).sqrt())),
        (choices > 0.0).then(|| format!("choice loss {:.3}", sums[1] / choices)),
    ];
    errors.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
