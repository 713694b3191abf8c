//! The threat search, which proves short wins on boards too large to search move by move.
//!
//! It asks whether the *attacker* wins within so many stones. Threats narrow the moves down, and a
//! stone that adds to no span in time is dealt with by passing in its place. Every run and every foul
//! is judged by core, on the stones as they stand.

mod forced;
mod fours;
mod key;
mod search;
mod state;

pub(crate) use fours::{Fours, stone_count};
use kinarow_core::RuleWord::{Blockable, Exact, Omok, Renju, Stones, Wrap};
use kinarow_core::Rules;
pub(crate) use search::{Attacks, Search};

/// The search recurses once for each stone.
pub(crate) const MAX_STONES: u32 = 64;
/// The most cells of all spans together, which it keeps two lists of.
const MAX_SPAN_CELLS: usize = 1 << 23;

pub(crate) fn serves_words(rules: Rules) -> bool {
    rules.uses_only(&[Exact, Blockable, Stones, Renju, Wrap, Omok])
}

pub(crate) fn serves(rules: Rules) -> bool {
    serves_words(rules)
        && rules.k() <= u8::MAX.into()
        && rules.size().area() <= MAX_SPAN_CELLS / 4 / usize::from(rules.k())
}
