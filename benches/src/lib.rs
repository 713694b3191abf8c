//! What the benchmarks share.

pub mod gomocup;
mod lockstep;

pub use lockstep::Lockstep;

/// A measured number, to three significant digits or the nearest whole number.
pub fn figure(number: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|&limit| number < limit).count();
    format!("{number:.decimals$}")
}

/// The examples in the README are tests.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/custom.md")]
#[doc = include_str!("../../docs/rules.md")]
struct Readme;
