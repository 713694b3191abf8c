//! Picks the fastest board for some rules, and measures whether the pick is right. Core's types are
//! re-exported.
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
//! [`Tiers`] holds the two boundaries behind [`pick`], and [`AnyBoard::new`] forces a strategy.

mod tiers;

pub use kinarow_bitboard::{AnyBoard, BoardVisitor, Strategy};
pub use kinarow_core::*;
pub use tiers::{Tiers, pick};
