//! The rules of k-in-a-row games on any board: tic-tac-toe, gomoku, renju, omok, caro, Connect Four and
//! Connect6.
//!
//! ```
//! use kinarow_core::{Board, Grid, Outcome, Player};
//!
//! let mut board = Grid::new("tictactoe".parse()?);
//! for name in ["a1", "a2", "b2", "a3"] {
//!     assert_eq!(board.play(name.parse()?)?, None);
//! }
//! assert_eq!(board.play("c3".parse()?)?, Some(Outcome::Win(Player::First)));
//! assert_eq!(board.to_string(), "\
//! 3  O  . [X]
//! 2  O [X] .
//! 1 [X] .  .
//!    a  b  c");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | name a game | [`Rules`] |
//! | play it | the [`Board`] trait on a [`Grid`] |
//! | keep a history, with undo and redo | [`Game`] |
//! | report the result | [`Summary`] for programs, [`Sentence`] for people |
//! | start from a given position | [`Setup`] |
//! | invent rules of your own, such as captures | [`custom`], on an [`Arrangement`] |
//! | open as tournaments do | [`swap2`] |
//! | judge loose stones with no last move | [`judge`], or the baseline [`scan`] |
//! | find forbidden points | [`Board::forbidden`], or [`renju`] for loose stones |
//! | write a faster board | [`strategy`] |
//!
//! `use kinarow_core::prelude::*` brings both traits and the common types into scope.
//!
//! # Features
//!
//! The crate is `no_std`. `alloc` adds the types that own heap memory ([`Grid`], [`Game`],
//! [`Arrangement`], [`Setup`], [`counters`]); `std`, the default, implies it. `serde` stores values
//! in their text notation and validates them on the way back.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod action;
#[cfg(feature = "alloc")]
mod arrangement;
mod board;
mod cell;
#[cfg(feature = "alloc")]
pub mod counters;
#[cfg(feature = "alloc")]
pub mod custom;
mod diagram;
mod error;
mod excerpt;
#[cfg(feature = "alloc")]
mod game;
#[cfg(feature = "alloc")]
mod grid;
mod judge;
mod key;
mod moves;
#[cfg(feature = "alloc")]
mod note;
mod outcome;
mod player;
mod position;
pub mod renju;
mod rules;
mod run;
pub mod scan;
mod sentence;
#[cfg(all(feature = "serde", feature = "alloc"))]
mod serde_game;
#[cfg(feature = "serde")]
mod serde_text;
#[cfg(feature = "alloc")]
mod setup;
mod size;
mod stones;
mod store;
#[cfg(feature = "alloc")]
mod summary;
mod surface;
#[cfg(feature = "alloc")]
pub mod swap2;
mod symmetry;
mod turn;
mod typed;
mod validate;
#[cfg(feature = "alloc")]
mod winning;

pub use action::ActionError;
pub use board::{Board, Undo};
pub use cell::{Cell, Direction, ParseCellError};
pub use diagram::{Diagram, Frame};
pub use error::{LimitError, PlayError, SetupError, UndoError, Unsupported};
pub use judge::judge;
pub use moves::Move;
pub use outcome::{Outcome, Reason, Verdict};
pub use player::Player;
pub use rules::{RuleWord, Rules, RulesError, RulesErrorKind, RulesSpec, Variant};
pub use run::{Beyond, Run};
pub use sentence::Sentence;
pub use size::Size;
pub use stones::{Stones, Window};
pub use symmetry::Symmetry;
pub use turn::Turn;
pub use typed::ParseMoveError;
#[cfg(feature = "alloc")]
pub use {
    arrangement::Arrangement,
    game::{Game, IllegalMove},
    grid::{Grid, Scan},
    note::{Mark, Note},
    setup::Setup,
    summary::Summary,
    winning::Winning,
};

/// The two halves of every board: a [`Store`](strategy::Store) finds runs, and a
/// [`Position`](strategy::Position) applies the rules to it. Needed only to write a new strategy.
pub mod strategy {
    #[cfg(feature = "alloc")]
    pub use crate::grid::{GridStore, ScanStore};
    pub use crate::position::Position;
    pub use crate::store::Store;
}

/// The two traits, and the types that nearly every program needs.
pub mod prelude {
    pub use crate::{Board, Cell, Move, Outcome, Player, Rules, Stones};
}
