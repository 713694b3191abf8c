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

use crate::{Board, Move, Outcome, Player, key};
use alloc::vec::Vec;
pub use check::{Breach, Violation, check};
use core::fmt::Debug;
use core::hash::Hash;
pub use history::{History, NotLegal};

/// A position of a game for two, with no chance and nothing hidden. Every [`Board`] is one.
///
/// It holds all that play depends on: the stones, the side to move, captures, stones left in a turn.
/// Equal positions must play alike. It holds no history, since moves are taken back by copying.
pub trait Playable: Clone + Eq + Hash {
    /// One step of play. A turn may be several.
    type Move: Copy + Eq + Debug;

    /// Each legal move, once. There are some if and only if there is no [`result`](Self::result).
    fn legal_moves(&self) -> impl Iterator<Item = Self::Move>;

    /// Plays a move. It is only ever given one of the [`legal_moves`](Self::legal_moves).
    fn apply(&mut self, mv: Self::Move);

    /// The side to move. It may be the one that moved last.
    fn mover(&self) -> Player;

    /// How the game ended; `None` while it goes on.
    fn result(&self) -> Option<Outcome>;

    /// A hint for the engine: how good a move looks, as a weight above 0. It tries a move of twice
    /// the weight about twice as often, until it knows better.
    fn hint(&self, _mv: Self::Move) -> f32 {
        1.0
    }

    /// A copy with the move played.
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.apply(mv);
        next
    }
}

/// A point that the board refuses as [`Tangled`](crate::renju::Tangled) is no move here.
impl<B: Board> Playable for B {
    type Move = Move;

    fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let (rules, mover) = (self.rules(), self.to_move());
        let cells = self
            .legal_cells()
            .filter(move |&cell| rules.foul(self, mover, cell, crate::renju::MAX_STEPS).is_ok());
        cells
            .map(Move::Place)
            .chain((rules.allows_pass() && self.outcome().is_none()).then_some(Move::Pass))
    }

    fn apply(&mut self, mv: Move) {
        _ = self.play_move(mv);
    }

    fn mover(&self) -> Player {
        self.to_move()
    }

    fn result(&self) -> Option<Outcome> {
        self.outcome()
    }
}

/// A random game that is still going after so many moves is given up.
pub const MAX_PLAYOUT: usize = 10_000;

/// The number of ways to play just so many moves. Comparing it with a count from elsewhere is the
/// best test of rules.
pub fn perft(game: &impl Playable, moves: u32) -> u64 {
    match moves {
        0 => 1,
        1 => game.legal_moves().count() as u64,
        _ => game.legal_moves().map(|mv| perft(&game.after(mv), moves - 1)).sum(),
    }
}

/// How one game of random moves ends; `None` if not within [`MAX_PLAYOUT`]. The same seed gives the
/// same game.
pub fn playout(game: &impl Playable, seed: u64) -> Option<Outcome> {
    let (mut game, mut moves) = (game.clone(), Vec::new());
    for number in 0..MAX_PLAYOUT {
        moves.clear();
        game.legal_moves().for_each(|mv| moves.push(mv));
        let Some(mv) = draw(&moves, seed, number) else { break };
        game.apply(mv);
    }
    game.result()
}

/// The `number`th random move of the game with this seed.
fn draw<M: Copy>(moves: &[M], seed: u64, number: usize) -> Option<M> {
    let roll = key::mix(key::mix(seed).wrapping_add(number as u64)) >> 32;
    moves.get(((roll * moves.len() as u64) >> 32) as usize).copied()
}
