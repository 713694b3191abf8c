//! What a position knows beside its stones.

use crate::board::store::Store;
use crate::geometry::{Cell, Size};
use crate::rules::{Outcome, Reason, Turn};

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) empty_count: u32,
    pub(super) turn: Turn,
    pub(super) status: Status,
    /// The status before the game ended.
    pub(super) in_play: Status,
    /// A cell of the board: if the reason is a line, one on all the winning lines. Equality ignores it.
    pub(super) crossing: Cell,
}

/// A move tests this once, so a board without blocked cells pays nothing for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Status {
    Plain,
    WithBlockedCells,
    Ended(Outcome, Reason),
}

impl State {
    #[inline]
    pub(super) fn start(size: Size) -> Self {
        Self {
            empty_count: size.area() as u32,
            turn: Turn::START,
            status: Status::Plain,
            in_play: Status::Plain,
            crossing: Cell::new(0, 0),
        }
    }

    /// The state of a game that goes on.
    pub(super) fn of(store: &impl Store, stone_count: usize, turn: Turn) -> Self {
        let (size, blocked) = (store.size(), store.blocked_count());
        let status = if blocked > 0 { Status::WithBlockedCells } else { Status::Plain };
        let empty_count = (size.area() - stone_count - blocked) as u32;
        Self { empty_count, turn, status, in_play: status, ..Self::start(size) }
    }
}
