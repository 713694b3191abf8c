use crate::board::Board;
use crate::rules::Outcome;
use crate::stones::{MAX_STEPS, Move, Player};
use core::fmt::Debug;
use core::hash::Hash;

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
            .filter(move |&cell| rules.foul(self, mover, cell, MAX_STEPS).is_ok());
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
