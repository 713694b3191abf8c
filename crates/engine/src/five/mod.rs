//! The search for five in a row.
//!
//! From the bottom up: `line` holds the stones, `shape` and `threat` say what a stone would make, and
//! the `network` turns those `features` into a value and a policy by its trained `weights`. `patterns`
//! has the tables of the shapes, `model` is the file of the weights, and `state` keeps all that up to
//! date by each move's `change`s. On that stand `moves`, the main `search` with its `history`
//! and its `team` of threads, the VCF and VCT of `threat_search`, and the `root`.

mod change;
#[cfg_attr(not(feature = "unstable-tuning"), allow(unreachable_pub))]
mod features;
mod history;
mod line;
#[cfg_attr(not(feature = "unstable-tuning"), allow(unreachable_pub))]
mod model;
mod moves;
mod network;
mod patterns;
mod point;
mod root;
mod search;
mod shape;
mod state;
mod team;
mod threat;
mod threat_search;
#[cfg(feature = "unstable-tuning")]
pub mod tuning;
#[cfg_attr(not(feature = "unstable-tuning"), allow(unreachable_pub))]
mod weights;

pub(crate) use model::OwnModel;
pub use model::{Model, ModelError};
pub(crate) use root::{WINDOW_SIDE, search, serves};
