use super::playable::Playable;
use crate::rules::Outcome;
use alloc::{vec, vec::Vec};

/// A game of your own with its moves, so that they can be taken back and played again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<G: Playable> {
    /// The start, and the position after each move, whether it stands or was taken back.
    positions: Vec<G>,
    moves: Vec<G::Move>,
    /// How many of the moves stand.
    played: usize,
}

/// A move that is not among the legal ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("that is not a legal move")]
#[non_exhaustive]
pub struct NotLegal;

impl<G: Playable> History<G> {
    /// A game that starts from this position.
    pub fn new(start: G) -> Self {
        Self { positions: vec![start], moves: Vec::new(), played: 0 }
    }

    /// The current position.
    pub fn position(&self) -> &G {
        &self.positions[self.played]
    }

    /// The moves that led to it, in order.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves[..self.played]
    }

    /// Plays a move if it is legal, and forgets the moves that could be redone.
    pub fn play(&mut self, mv: G::Move) -> Result<Option<Outcome>, NotLegal> {
        self.position().legal_moves().find(|&legal| legal == mv).ok_or(NotLegal)?;
        self.positions.truncate(self.played + 1);
        self.moves.truncate(self.played);
        self.positions.push(self.position().after(mv));
        self.moves.push(mv);
        self.played += 1;
        Ok(self.position().result())
    }

    /// Takes the last move back and returns it; `None` at the start.
    pub fn undo(&mut self) -> Option<G::Move> {
        self.played = self.played.checked_sub(1)?;
        Some(self.moves[self.played])
    }

    /// Plays again the move last taken back, and returns it; `None` if there is none.
    pub fn redo(&mut self) -> Option<G::Move> {
        self.moves.get(self.played).copied().inspect(|_| self.played += 1)
    }
}
