//! What a search returns.

use crate::score::Score;
use kinarow_core::Move;

/// The engine's choice in a position, and what it expects. With the `serde` feature it serializes
/// with the keys `best`, `score` (as it prints), `expected`, `proved`, `line`, `depth` and `nodes`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Analysis<M = Move> {
    /// A legal move: one stone or, under renju, perhaps a pass.
    pub best: M,
    /// How the side to move stands.
    pub score: Score,
    /// Whether the score is a proof of the result, and not just what the engine believes.
    pub is_proved: bool,
    /// The moves that the engine expects, starting with [`best`](Self::best). They are legal, and
    /// may stop short of the end that the score foresees.
    pub line: Vec<M>,
    /// The last iteration of the search that was finished; 0 if none was, or if the move came from
    /// the solver or a forced win.
    pub depth: u32,
    /// The positions that were searched.
    pub nodes: u64,
}

impl<M: Copy> Analysis<M> {
    /// A choice with no line behind it.
    pub(crate) fn of(best: M, score: Score) -> Self {
        Self::along(vec![best], score)
    }

    /// The first move of a line.
    pub(crate) fn along(line: Vec<M>, score: Score) -> Self {
        Self { best: line[0], score, is_proved: false, line, depth: 0, nodes: 0 }
    }

    pub(crate) fn proved(self) -> Self {
        Self { is_proved: true, ..self }
    }
}

#[cfg(feature = "serde")]
impl<M: serde::Serialize> serde::Serialize for Analysis<M> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut keys = serializer.serialize_struct("Analysis", 7)?;
        keys.serialize_field("best", &self.best)?;
        keys.serialize_field("score", &self.score.to_string())?;
        keys.serialize_field("expected", &self.score.expected())?;
        keys.serialize_field("proved", &self.is_proved)?;
        keys.serialize_field("line", &self.line)?;
        keys.serialize_field("depth", &self.depth)?;
        keys.serialize_field("nodes", &self.nodes)?;
        keys.end()
    }
}

/// The game has ended, so there is no move to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the game is already over")]
#[non_exhaustive]
pub struct GameOver;
