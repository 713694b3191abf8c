//! The boards whose rules are fixed at compile time.

pub(crate) mod connect_four;
pub(crate) mod connect_four_stones;
pub(crate) mod gomoku;
pub(crate) mod tictactoe;

use kinarow_core::{Rules, Unsupported};

pub(crate) const UNSUPPORTED: Unsupported = Unsupported::new(
    "fixed",
    "tictactoe, connect4 and gomoku, each unchanged and on its own board",
);

/// An empty store, if `asked` is exactly its `own` rules.
#[inline]
fn only_for<S: Default>(own: Rules, asked: Rules) -> Result<S, Unsupported> {
    if asked == own { Ok(S::default()) } else { Err(UNSUPPORTED) }
}
