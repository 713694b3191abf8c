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
//! An answer is a proof. There is no opening book, the table stores whole keys, and a search that
//! reaches a limit of its [`Query`] answers [`Unknown`].

mod custom;
mod driver;
mod general;
mod glance;
mod gravity;
mod mnk;
mod pages;
mod prover;
mod query;
mod report;
mod score;
mod short;
mod solution;
mod solver;
mod spans;
mod table;
mod team;
mod tictactoe;
mod within;
mod worker;

pub use query::Query;
pub use report::{Report, TooManyMoves};
pub use solution::{MoveValue, Solution, Unknown};
pub use solver::Solver;
pub use within::{ForcedWin, Within};
