//! The search for five in a row.
//!
//! From the bottom up: `line` holds the stones, `shape` and `threat` say what a stone would
//! make, and the `network` judges those `features` by its trained `weights`. `model` has the tables
//! of all that, and `field` keeps it up to date.
//! On that stand `moves`, the main `search`, the `forcing` searches and the `root`.

#[cfg_attr(not(feature = "unstable-tuning"), allow(unreachable_pub))]
mod features;
mod field;
mod forcing;
mod line;
mod model;
mod moves;
mod network;
mod root;
mod search;
mod shape;
mod threat;
#[cfg(feature = "unstable-tuning")]
pub mod tuning;
#[cfg_attr(not(feature = "unstable-tuning"), allow(unreachable_pub))]
mod weights;

pub(crate) use root::{search, serves};
