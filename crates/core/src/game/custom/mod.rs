//! Rules of your own. Implement [`Playable`], and there is a [`History`], [`perft`], random
//! [`playout`]s and a conformance [`check`]; `kinarow-solver` and `kinarow-engine` add exact values
//! and an opponent.
//!
//! ```
//! use kinarow_core::custom::{self, Playable};
//! use kinarow_core::{Outcome, Player};
//!
//! /// The sides take one or two stones off a heap, and who takes the last one wins.
//! #[derive(Clone, PartialEq, Eq, Hash)]
//! struct Heap(u8, Player);
//!
//! impl Playable for Heap {
//!     type Move = u8;
//!
//!     fn legal_moves(&self) -> impl Iterator<Item = u8> {
//!         1..=self.0.min(2)
//!     }
//!     fn apply(&mut self, taken: u8) {
//!         *self = Heap(self.0 - taken, self.1.opponent());
//!     }
//!     fn mover(&self) -> Player {
//!         self.1
//!     }
//!     fn result(&self) -> Option<Outcome> {
//!         (self.0 == 0).then_some(Outcome::Win(self.1.opponent()))
//!     }
//! }
//!
//! custom::check(&Heap(9, Player::First), 100)?;
//! assert_eq!(custom::perft(&Heap(9, Player::First), 3), 8);
//! # Ok::<(), custom::Violation<u8>>(())
//! ```

mod check;
mod history;
mod playable;
mod playout;

pub use check::{Breach, Violation, check};
pub use history::{History, NotLegal};
pub use playable::Playable;
pub use playout::{MAX_PLAYOUT, perft, playout};
