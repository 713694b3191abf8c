use crate::stones::Move;
use alloc::{string::String, vec::Vec};

/// A remark on one move of a game, such as a review makes and a record keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Note {
    /// The move's place in the game, from 1.
    pub number: usize,
    /// What there is to say.
    pub comment: String,
    /// How bad the move is, if it is.
    pub mark: Option<Mark>,
    /// A line that could have been played in its place.
    pub variation: Vec<Move>,
}

/// The marks that commentaries give to moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `?!`
    Doubtful,
    /// `?`
    Bad,
    /// `??`
    VeryBad,
}
