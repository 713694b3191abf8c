//! Gradient descent on the weights, with a step size for each (AdaGrad).

use kinarow_engine::tuning::{FEATURES, UNIT, Weights};
use std::array;

const SETS: usize = 3;

#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    squared_gradients: f32,
}

impl Parameter {
    fn step(&mut self, gradient: f32, rate: f32) {
        self.squared_gradients += gradient * gradient;
        // The constant keeps a feature that is seldom seen from leaping.
        self.value -= rate * gradient / (self.squared_gradients + 1.0).sqrt();
    }
}

/// Each weight is a part common to all sets plus a part of the set's own, so that renju's few games
/// need only teach what is different about renju.
pub(crate) struct Learner {
    common: [Parameter; FEATURES],
    own: [[Parameter; FEATURES]; SETS],
}

impl Learner {
    pub(crate) fn new() -> Self {
        Self { common: [Parameter::default(); _], own: [[Parameter::default(); _]; _] }
    }

    pub(crate) fn weight(&self, set: usize, feature: usize) -> f32 {
        self.common[feature].value + self.own[set][feature].value
    }

    pub(crate) fn step(&mut self, set: usize, feature: usize, gradient: f32, rate: f32) {
        self.common[feature].step(gradient, rate);
        self.own[set][feature].step(gradient, rate / 2.0);
    }

    /// Makes the steps large again, for new data.
    pub(crate) fn restart(&mut self) {
        for parameter in self.common.iter_mut().chain(self.own.as_flattened_mut()) {
            parameter.squared_gradients = 0.0;
        }
    }

    pub(crate) fn weights(&self) -> Weights {
        array::from_fn(|set| {
            array::from_fn(|feature| (self.weight(set, feature) * UNIT as f32).round() as i16)
        })
    }
}
