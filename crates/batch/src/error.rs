use crate::path::Path;
use kinarow_core::{ActionError, Rules};

/// Why a [`Batch`](crate::Batch) refused. A refusal changes no game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The first action that cannot be played.
    #[error("game {game}, action {action}: {cause}")]
    Illegal {
        /// The game's index.
        game: usize,
        /// Its action.
        action: u32,
        /// Why it was refused.
        cause: ActionError,
    },
    /// A slice is too long or too short for the batch.
    #[error("expected {expected} values for this batch, but got {found}")]
    Length {
        /// The length that it must have.
        expected: usize,
        /// The length that it has.
        found: usize,
    },
    /// The games to copy and their places are not as many.
    #[error("{from} games cannot be copied to {to} places")]
    Unpaired {
        /// The number of games.
        from: usize,
        /// The number of places.
        to: usize,
    },
    /// The batch has fewer games.
    #[error("there is no game {game}: the batch has {games}, counted from 0")]
    NoSuchGame {
        /// The index that was asked for.
        game: usize,
        /// The number of games.
        games: usize,
    },
    /// A position has other rules than the batch, which has these.
    #[error("the position is not of the batch's rules, {0}")]
    OtherRules(Rules),
    /// No game can start from a position that is finished.
    #[error("the position is of a game that is already over")]
    GameOver,
    /// A match is played in pairs of games, at least one.
    #[error("a match needs an even number of games above 0, not {0}")]
    NoPairs(usize),
    /// Every random opening of so many moves that was tried ended the game.
    #[error("no opening of {0} moves was found that leaves the game open")]
    NoOpening(usize),
    /// The system does not give the memory for so many games.
    #[error("there is not enough memory for {0} games of this size")]
    TooLarge(usize),
    /// The processor lacks this path, or the path does not serve the rules.
    #[error("the path {0:?} does not serve these rules on this processor")]
    Unsupported(Path),
    /// The system does not give so many threads.
    #[error("{0} threads cannot be started")]
    Threads(usize),
}
