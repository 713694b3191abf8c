//! Verdicts that need no board: on loose stones, and from counters.

#[cfg(feature = "alloc")]
pub mod counters;
pub mod scan;
mod whole;

pub use whole::judge;
#[cfg(feature = "alloc")]
pub mod spans;
