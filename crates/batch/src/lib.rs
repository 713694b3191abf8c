//! Thousands of k-in-a-row games in one step, under any rules.
//!
//! ```
//! use kinarow_batch::{Batch, Rules, Verdict};
//!
//! let mut batch = Batch::new(Rules::CONNECT4, 2);
//! for actions in [[3, 0], [4, 1], [3, 2], [4, 3], [3, 4], [4, 5]] {
//!     batch.step(&actions)?;
//! }
//! assert_eq!(batch.step(&[3, 6])?, [Verdict::First, Verdict::Ongoing]);
//! # Ok::<(), kinarow_batch::BatchError>(())
//! ```
//!
//! [`Rules::action_count`] says how actions are numbered. The feature `threads` spreads large
//! batches over several cores.

mod batch;
mod boards;
mod error;
mod expand;
mod history;
mod lanes;
mod matches;
mod path;
mod random;
mod rows;
mod shard;
mod workers;

pub use batch::{Batch, Results, Snapshot};
pub use error::BatchError;
#[doc(no_inline)]
pub use kinarow_core::{Fouls, Rules, Verdict};
pub use matches::{Match, MatchResult, Score, random_openings};
pub use path::Path;

/// The example in the manual is a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/batch.md")]
struct Manual;
