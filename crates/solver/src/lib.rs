//! Exact values of k-in-a-row positions under every rule set: who wins with best play, in how many
//! stones, and by which move.
//!
//! ```
//! use kinarow_core::{Board, Grid, Outcome, Player};
//! use kinarow_solver::{Query, Solver};
//!
//! let mut board = Grid::new("tictactoe".parse()?);
//! board.play("b2".parse()?)?;
//! board.play("b1".parse()?)?;
//!
//! let solution = Solver::new().solve(&board, Query::new())?;
//! assert_eq!(solution.outcome, Outcome::Win(Player::First));
//! assert_eq!(solution.plies, Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An answer is a proof. The table stores whole keys, the [`Book`] for Connect Four holds only what
//! this solver has proved, and a search that reaches its [`Limit`] answers [`Unknown`].

mod abdada;
mod allocation;
mod book;
mod continuous;
mod custom;
mod driver;
mod general;
mod gravity;
#[cfg(feature = "serde")]
mod keys;
mod limit;
mod lines;
mod meter;
mod mnk;
mod prover;
mod query;
mod roomy;
mod score;
mod solution;
mod solver;
mod table;
mod threats;
mod tictactoe;
mod tree;
mod win_search;
mod within;
mod worker;

pub use book::{Book, BookError};
pub use continuous::{By, ByError};
#[cfg(feature = "unstable-book-maker")]
pub use gravity::maker as book_maker;
pub use limit::Limit;
pub use meter::{LimitReached, Meter};
pub use query::{Query, TooManyMoves};
pub use solution::{MoveValue, Solution, Unknown};
pub use solver::Solver;
pub use tree::WinTree;
pub use within::{ForcedWin, MoveWithin, Within};
