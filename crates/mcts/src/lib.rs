//! Monte Carlo tree search that also proves wins and losses.
//!
//! `Search` grows a tree for each game of a batch, by PUCT or by Gumbel search, and hands all their
//! leaves at once to your network. It needs the feature `batch`, which is on by default. [`Playouts`]
//! grows the same kind of tree by random playouts, for one game under any rules.

#![cfg_attr(not(feature = "batch"), allow(dead_code))]

mod forest;
mod gumbel;
mod playouts;
mod policy;
mod puct;
mod rule;
#[cfg(feature = "batch")]
mod search;

pub use playouts::Playouts;
#[cfg(feature = "batch")]
pub use search::{Found, Leaves, Method, Run, Search, SearchError, Settings};

/// The example in the manual is a test.
#[cfg(all(doctest, feature = "batch"))]
#[doc = include_str!("../../../docs/search.md")]
struct Manual;
