//! Picks the fastest board for some rules, and measures whether the pick is right.
//!
//! ```
//! use kinarow_bench::{Board, Strategy, pick};
//!
//! let mut board = pick("19x19,k=5".parse()?);
//! assert_eq!(board.strategy(), Strategy::Lines);
//! board.play("j10".parse()?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Tiers`] holds the two boundaries behind [`pick`], and [`AnyBoard::new`] forces a strategy. A
//! [`Measurement`] times the strategies on a [`Workload`], and [`Tiers::fitted_to`] turns some into
//! the boundaries that suit the machine.

mod measurement;
mod rounds;
mod tiers;
mod timers;
mod workload;

pub use kinarow_bitboard::{AnyBoard, BoardVisitor, ParseStrategyError, Strategy};
#[doc(no_inline)]
pub use kinarow_core::{Board, Cell, Outcome, PlayError, Player, Rules};
pub use measurement::{Job, Measurement};
pub use rounds::{Rounds, Spread};
pub use tiers::{Tiers, pick};
pub use workload::Workload;
