//! The rules of [`kinarow_core`] at full speed.
//!
//! ```
//! use kinarow_bitboard::{Board, ConnectFour, Outcome, Player};
//!
//! let mut board = ConnectFour::default();
//! for col in [3, 4, 3, 4, 3, 4] {
//!     board.drop_in(col)?;
//! }
//! assert_eq!(board.drop_in(3)?, Some(Outcome::Win(Player::First)));
//! # Ok::<(), kinarow_bitboard::PlayError>(())
//! ```
//!
//! | Board | Serves | How it judges |
//! | --- | --- | --- |
//! | [`TicTacToe`], [`ConnectFour`], [`Gomoku`] | its own preset | fixed at compile time; `Copy`, no heap |
//! | [`Masks`] | sides up to 8 | precomputed win masks; `Copy`, no heap |
//! | [`Lines`] | sides up to 64 | a word for each row, column and diagonal |
//! | [`Planes`] | every size | word-wise operations on packed planes |
//! | [`AnyBoard`] | every size | any of the above, chosen at run time |
//!
//! The three general boards play every variant, renju included. To judge positions that have no
//! last move, one at a time or by the slice, see [`RawStones`] and [`BitPlanes`].
//!
//! # Features
//!
//! The crate is `no_std`. `alloc` adds [`Lines`], [`Planes`], [`BitPlanes`] and [`AnyBoard`]. `std`,
//! the default, implies it and detects AVX2 at run time. `serde` turns on core's.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "alloc")]
mod any_board;
#[cfg(feature = "alloc")]
mod bit_planes;
mod bits;
mod fixed;
mod line_words;
#[cfg(feature = "alloc")]
mod lines;
mod masks;
#[cfg(feature = "alloc")]
mod planes;
mod raw;
mod simd;
#[cfg(feature = "alloc")]
mod strategy_name;

pub use fixed::connect_four::ConnectFour;
pub use fixed::connect_four_stones::ConnectFourStones;
pub use fixed::gomoku::{Gomoku, GomokuStones};
pub use fixed::tictactoe::{TicTacToe, TicTacToeStones};
#[doc(no_inline)]
pub use kinarow_core::{Board, Cell, Outcome, PlayError, Player, Rules};
pub use masks::Masks;
pub use raw::RawStones;
#[cfg(feature = "alloc")]
pub use {
    any_board::{AnyBoard, BoardVisitor},
    bit_planes::BitPlanes,
    lines::Lines,
    planes::Planes,
    strategy_name::{ParseStrategyError, Strategy},
};

/// The [`Store`](kinarow_core::strategy::Store)s behind the boards. You rarely need to name them.
pub mod stores {
    pub use crate::fixed::{
        connect_four::ConnectFourStore, gomoku::GomokuStore, tictactoe::TicTacToeStore,
    };
    pub use crate::masks::MaskStore;
    #[cfg(feature = "alloc")]
    pub use crate::{lines::LineStore, planes::PlaneStore};
}
