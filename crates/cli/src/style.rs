//! How results are laid out.

use kinarow_core::{Move, Size};

/// A larger board would only flood the terminal.
const MAX_DRAWN_SIDE: u16 = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Json,
    /// A board and some sentences, for a single game.
    Board,
    /// A line for each game, and a tally.
    Line,
}

impl Style {
    pub(crate) fn of(json: bool, is_single: impl FnOnce() -> bool) -> Self {
        match json {
            true => Self::Json,
            false if is_single() => Self::Board,
            false => Self::Line,
        }
    }
}

pub(crate) fn is_drawn(size: Size) -> bool {
    size.longer_side() <= MAX_DRAWN_SIDE
}

/// Such as `1 stone` or `12 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `h8 i9 pass`.
pub(crate) fn spaced(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
