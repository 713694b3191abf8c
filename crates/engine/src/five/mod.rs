//! The search for five in a row.
//!
//! From the bottom up: `line` holds the stones, `shape` and `threat` say what a stone would
//! make, `model` joins that with the tuned `weights`, and `field` keeps it all up to date.
//! On that stand `moves`, the main `search`, the `forcing` searches and the `root`.

mod field;
mod forcing;
mod line;
mod memo;
mod model;
mod moves;
mod point;
mod root;
mod search;
mod shape;
mod threat;
#[cfg(feature = "unstable-tuning")]
pub mod tuning;
mod weights;

pub(crate) use root::{Searcher, serves};
