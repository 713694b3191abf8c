//! A position as a value: copying, equality and hashing.

use super::Position;
use super::state::Status;
use crate::board::Store;
use crate::rules::Turn;
use core::hash::{Hash, Hasher};

impl<S> Position<S> {
    /// What equality and hashing look at.
    fn identity(&self) -> (&S, Turn, Status) {
        (&self.store, self.state.turn, self.state.status)
    }
}

/// The empty board of a strategy whose rules are fixed.
impl<S: Store + Default> Default for Position<S> {
    #[inline]
    fn default() -> Self {
        Self::from_empty(S::default())
    }
}

impl<S: Clone> Clone for Position<S> {
    #[inline]
    fn clone(&self) -> Self {
        Self { store: self.store.clone(), state: self.state }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.store.clone_from(&source.store);
        self.state = source.state;
    }
}

impl<S: Copy> Copy for Position<S> {}

impl<S: Store> PartialEq for Position<S> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<S: Store> Eq for Position<S> {}

impl<S: Store> Hash for Position<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}
