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
//! | keep variations, comments, an [`Opening`] and an [`Ending`] | [`GameTree`] |
//! | report the result | [`Summary`] for programs, [`Sentence`] for people |
//! | start from a given position, or among obstacles | [`Setup`], [`Board::block`] |
//! | play in three dimensions, or on hexagons | [`LineGame`] |
//! | say what a move does | [`Explanation`] |
//! | find threats in a search of your own | [`spans`] |
//! | invent rules of your own, such as captures | [`custom`], on an [`Arrangement`] |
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

// Each folder uses only those before it: geometry, stones, rules, judge, board, game, text.
mod board;
mod excerpt;
#[cfg(feature = "alloc")]
mod game;
mod geometry;
mod judge;
mod rules;
mod stones;
mod text;

#[doc(hidden)]
pub use board::splitmix;
pub use board::{Board, SetupError, Undo, UndoError, Unsupported};
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub use game::{LineGame, LineGameError, LinePlayError};
pub use geometry::{Cell, Direction, LimitError, ParseCellError, Size, Symmetry};
pub use judge::{judge, scan};
pub use rules::{
    ActionError, EndedBy, Ending, Outcome, ParseMoveError, Reason, RuleWord, Rules, RulesError,
    RulesErrorKind, RulesSpec, Turn, Variant, Verdict, renju,
};
pub use stones::{Beyond, Move, PlayError, Player, Run, Stones, Window};
pub use text::{Diagram, Frame, Sentence};
#[cfg(feature = "alloc")]
pub use {
    board::{Grid, Scan, Setup, Winning},
    game::{
        Choice, Game, GameTree, IllegalMove, Mark, Node, Note, Opening, ParseOpeningError, Seat,
        StandardOpening, Step, StepError, custom, swap2,
    },
    game::{Element, Encoding, Explanation, Fouls, ParsePlaneError, Plane, Shape, Threat},
    judge::{counters, spans},
    stones::Arrangement,
    text::Summary,
};

/// The two halves of every board: a [`Store`](strategy::Store) finds runs, and a
/// [`Position`](strategy::Position) applies the rules to it. Needed only to write a new strategy.
pub mod strategy {
    pub use crate::board::{Position, Store};
    #[cfg(feature = "alloc")]
    pub use crate::{
        board::{GridStore, ScanStore},
        stones::BlockedCells,
    };
}

/// The two traits, and the types that nearly every program needs.
pub mod prelude {
    pub use crate::{Board, Cell, Move, Outcome, Player, Rules, Stones};
}
