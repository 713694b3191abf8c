//! What a search returns.

use crate::score::Score;
use kinarow_core::Move;

/// The engine's choice in a position, and what it expects.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Analysis<M = Move> {
    /// A legal move: one stone or, under renju, perhaps a pass.
    pub best: M,
    /// How the side to move stands.
    pub score: Score,
    /// The moves that the engine expects, starting with [`best`](Self::best). They are legal, and
    /// may stop short of the end that the score foresees.
    pub line: Vec<M>,
    /// The last round of deepening that was finished; 0 if none was, or if the move came from
    /// the solver or a forced win.
    pub depth: u32,
    /// The positions that were searched.
    pub nodes: u64,
}

impl Analysis {
    /// A choice with no line behind it.
    pub(crate) fn of(best: impl Into<Move>, score: Score) -> Self {
        let best = best.into();
        Self { best, score, line: vec![best], depth: 0, nodes: 0 }
    }
}

/// The game has ended, so there is no move to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the game is already over")]
#[non_exhaustive]
pub struct GameOver;
